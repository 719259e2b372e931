//! Numbered lines, whatever their ends.

use std::fmt::Display;
use std::io::{self, Read};
use std::mem;

use crate::encoding::{CodeUnits, Encoding};
use crate::error::{Error, Result};

/// The longest line, and the largest board file.
pub(super) const MAX_BYTES: usize = 16 << 20;

/// What a spreadsheet saves for a broken cell. Taken for a comment, it would hide its line.
const SHEET_ERRORS: [&str; 7] =
    ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"];

/// The refusal of more than [`MAX_BYTES`].
pub(super) fn too_large(what: impl Display) -> Error {
    Error::out_of_reach(format!("{what} is over the limit of {} MiB", MAX_BYTES >> 20))
}

/// A line, without its end, or a part of the input that stands for one.
#[derive(Default)]
pub(super) struct Line {
    pub number: u64,
    /// How many characters of the input's line stand before the text.
    pub indent: usize,
    pub origin: Origin,
    /// It holds line feeds where it was joined from several lines of the input.
    pub text: String,
}

/// Where a [`Line`] comes from.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Origin {
    /// A whole line of the input.
    #[default]
    Whole,
    /// A list in brackets, or what follows a label.
    Part,
    /// A part in which two numbers can only be a square, such as `(0, 1)`.
    Tuple,
}

impl Line {
    /// An error at a byte offset into the line.
    pub fn error(&self, offset: usize, cause: impl Display) -> Error {
        self.locate(offset, Error::input(cause.to_string()))
    }

    /// Adds the place to an error that knows only its cause.
    pub fn locate(&self, offset: usize, error: Error) -> Error {
        let before = &self.text[..offset];
        let number = self.number + before.matches('\n').count() as u64;
        let (indent, start) =
            before.rsplit_once('\n').map_or((self.indent, before), |(_, last)| (0, last));
        let column = indent + start.chars().count() + 1;
        Error::new(error.kind(), format!("line {number}, column {column}: {error}"))
    }

    /// The text before a comment, which runs from `mark` to the end of the line.
    pub fn before_comment(&self, mark: char) -> &str {
        let (before, comment) = self.text.split_at(self.text.find(mark).unwrap_or(self.text.len()));
        if SHEET_ERRORS.iter().any(|error| comment.starts_with(error)) {
            &self.text
        } else {
            before
        }
    }

    pub fn drop_comment(&mut self, mark: char) {
        self.text.truncate(self.before_comment(mark).len());
    }

    /// Drops the text before a byte offset. Errors still name the right column.
    pub fn drop_label(&mut self, end: usize) {
        self.indent += self.text.drain(..end).count();
        self.origin = Origin::Part;
    }
}

/// Waits for nothing beyond the line that it returns, so that a program can ask and then listen.
pub(super) struct Lines<R> {
    /// Until the first line is asked for, when `units` takes it over.
    input: Option<R>,
    units: Option<CodeUnits<R>>,
    number: u64,
    after_return: bool,
    /// Lines that were read ahead. The next one is the last.
    put_back: Vec<Line>,
}

impl<R: Read> Lines<R> {
    pub fn new(input: R) -> Self {
        Self {
            input: Some(input),
            units: None,
            number: 0,
            after_return: false,
            put_back: Vec::new(),
        }
    }

    /// The next line, or `None` at the end of the input.
    pub fn read(&mut self) -> Result<Option<Line>> {
        if let Some(line) = self.put_back.pop() {
            return Ok(Some(line));
        }
        self.number += 1;
        let number = self.number;
        let unreadable = |error: io::Error| match error.kind() {
            io::ErrorKind::FileTooLarge => too_large(format_args!("line {number}")),
            _ => Error::input(format!("cannot read line {number}: {error}")),
        };
        let Some(mut text) = self.read_text().map_err(unreadable)? else { return Ok(None) };
        // Files that were joined carry their byte order marks along, so any line may have one.
        text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
        Ok(Some(Line { number, text, ..Line::default() }))
    }

    /// The next line that has a word outside its comment, without the comment.
    pub fn read_filled(&mut self, comment: char) -> Result<Option<Line>> {
        while let Some(mut line) = self.read()? {
            line.drop_comment(comment);
            if line.words().next().is_some() {
                return Ok(Some(line));
            }
        }
        Ok(None)
    }

    /// Makes `line` the next one again.
    pub fn put_back(&mut self, line: Line) {
        self.put_back.push(line);
    }

    /// What fits no character becomes U+FFFD: harmless in a title, an error anywhere else.
    fn read_text(&mut self) -> io::Result<Option<String>> {
        const CR: u16 = b'\r' as u16;
        const LF: u16 = b'\n' as u16;
        if let Some(input) = self.input.take() {
            self.units = Some(CodeUnits::new(input)?);
        }
        let Some(units) = &mut self.units else { return Ok(None) };
        // CR CR LF is one line end too: Windows makes it of a CR LF written in text mode.
        if mem::take(&mut self.after_return) && !units.skip(&[LF])? {
            units.skip(&[CR, LF])?;
        }
        let (mut narrow, mut wide) = (Vec::new(), Vec::new());
        let end = loop {
            match units.read()? {
                end @ (None | Some(CR | LF)) => break end,
                Some(unit) if units.encoding == Encoding::Utf8 => narrow.push(unit as u8),
                Some(unit) => wide.push(unit),
            }
            if narrow.len() + wide.len() > MAX_BYTES {
                return Err(io::ErrorKind::FileTooLarge.into());
            }
        };
        self.after_return = end == Some(CR);
        wide.extend(mem::take(&mut units.is_torn).then_some(char::REPLACEMENT_CHARACTER as u16));
        let text = match String::from_utf8(narrow) {
            _ if !wide.is_empty() => String::from_utf16_lossy(&wide),
            Ok(text) => text,
            Err(error) => String::from_utf8_lossy(error.as_bytes()).into_owned(),
        };
        Ok(Some(text).filter(|text| end.is_some() || !text.is_empty()))
    }
}
