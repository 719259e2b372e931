//! What the JSON of all commands shares. A count is a string, since most readers round numbers
//! above 2^53.

use std::fmt::Display;
use std::io::{self, Write};

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::ser::{CompactFormatter, Formatter};
use serde_json::value::RawValue;

use crate::cli::args::Question;
use crate::{Piece, Problem, Queens, Surface};

/// A list that is written as its items come, one to a line.
#[derive(Default)]
pub struct List {
    is_open: bool,
}

impl List {
    pub fn push(&mut self, out: &mut impl Write, item: &impl Serialize) -> io::Result<()> {
        out.write_all(if std::mem::replace(&mut self.is_open, true) { b",\n" } else { b"[" })?;
        Ok(serde_json::to_writer(out, item)?)
    }

    /// A list with no item leaves nothing behind, as befits a command that failed at once.
    pub fn close(&self, out: &mut impl Write) -> io::Result<()> {
        if self.is_open { writeln!(out, "]") } else { Ok(()) }
    }
}

/// Writes a whole document. Each row of a table in it starts a line.
pub fn write(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    value.serialize(&mut serde_json::Serializer::with_formatter(&mut *out, RowPerLine(0)))?;
    writeln!(out)
}

/// It holds the number of lists that are open.
struct RowPerLine(usize);

impl Formatter for RowPerLine {
    fn begin_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        if self.0 > 0 {
            writeln!(out)?;
        }
        self.0 += 1;
        CompactFormatter.begin_array(out)
    }

    fn end_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.0 -= 1;
        CompactFormatter.end_array(out)
    }
}

/// A string: the value as it prints.
pub struct Text<T>(pub T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

/// A number with just these digits, however many.
pub struct Digits(pub String);

impl Serialize for Digits {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let number: &RawValue = serde_json::from_str(&self.0).map_err(serde::ser::Error::custom)?;
        number.serialize(serializer)
    }
}

/// A list of what the function gives, which is never held in memory.
pub struct Lazy<F>(pub F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Lazy<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

/// The first keys of a record, for one of a question's values of K.
pub struct SizeAndK<'a>(pub &'a Question, pub Queens);

impl Serialize for SizeAndK<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (&Self(question, k), mut keys) = (self, serializer.serialize_map(None)?);
        keys.serialize_entry("rows", &question.problem.board().rows())?;
        keys.serialize_entry("cols", &question.problem.board().cols())?;
        match k {
            Queens::Exactly(_) => keys.serialize_entry("k", &Digits(question.written(k)))?,
            _ => keys.serialize_entry("k", &Text(k))?,
        }
        keys.end()
    }
}

/// The keys for all that sets a problem apart from the plain one.
pub struct Conditions<'a>(pub &'a Problem);

impl Serialize for Conditions<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (problem, board, mut keys) = (self.0, self.0.board(), serializer.serialize_map(None)?);
        if let word @ (Queens::Max | Queens::Min) = problem.queens() {
            keys.serialize_entry(&Text(word), &true)?;
        }
        if problem.is_maximal() {
            keys.serialize_entry("maximal", &true)?;
        }
        if problem.is_unique() {
            keys.serialize_entry("unique", &true)?;
        }
        if let Some(turn) = problem.turn() {
            keys.serialize_entry("symmetric", &Text(turn))?;
        }
        if board.surface() != Surface::Plane {
            keys.serialize_entry(&Text(board.surface()), &true)?;
        }
        if let Some(regions) = board.regions() {
            keys.serialize_entry("regions", &Lazy(|| regions.rows()))?;
        }
        if board.piece() != Piece::Queen {
            keys.serialize_entry("piece", &Text(board.piece()))?;
        }
        if board.blocked().len() > 0 {
            keys.serialize_entry("blocked", &Lazy(|| board.blocked().map(Text)))?;
        }
        if board.placed().len() > 0 {
            keys.serialize_entry("placed", &Lazy(|| board.placed().map(Text)))?;
        }
        keys.end()
    }
}
