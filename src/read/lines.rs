//! Numbered lines, whatever their ends.

use std::fmt::Display;
use std::io::{self, Read};

use super::units::Units;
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

/// A line, without its end.
pub(super) struct Line {
    pub number: u64,
    pub text: String,
}

impl Line {
    /// An error at a byte offset into the line.
    pub fn error(&self, offset: usize, cause: impl Display) -> Error {
        self.locate(offset, Error::input(cause.to_string()))
    }

    /// Adds the place to an error that knows only its cause.
    pub fn locate(&self, offset: usize, error: Error) -> Error {
        let column = self.text[..offset].chars().count() + 1;
        Error::new(error.kind(), format!("line {}, column {column}: {error}", self.number))
    }

    /// Drops a comment, which runs from `mark` to the end of the line.
    fn without_comment(mut self, mark: char) -> Self {
        let start = self.text.find(mark).unwrap_or(self.text.len());
        if !SHEET_ERRORS.iter().any(|error| self.text[start..].starts_with(error)) {
            self.text.truncate(start);
        }
        self
    }

    /// The note that this line is skipped as a title.
    pub fn title_note(&self) -> String {
        format!("line {} is taken as a title and skipped", self.number)
    }
}

/// Waits for nothing beyond the line that it returns, so that a program can ask and then listen.
pub(super) struct Lines<R> {
    units: Units<R>,
    number: u64,
    after_return: bool,
    /// Lines that were read ahead. The next one is the last.
    put_back: Vec<Line>,
}

impl<R: Read> Lines<R> {
    pub fn new(input: R) -> Self {
        Self { units: Units::new(input), number: 0, after_return: false, put_back: Vec::new() }
    }

    /// The next line, or `None` at the end of the input.
    pub fn read(&mut self) -> Result<Option<Line>> {
        if let Some(line) = self.put_back.pop() {
            return Ok(Some(line));
        }
        self.number += 1;
        let number = self.number;
        let unreadable = |error| Error::input(format!("cannot read line {number}: {error}"));
        let Some(units) = self.read_units().map_err(unreadable)? else { return Ok(None) };
        if units.len() > MAX_BYTES {
            return Err(too_large(format_args!("line {number}")));
        }
        let mut text = self.units.decode(&units);
        // Files that were joined carry their byte order marks along, so any line may have one.
        text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
        Ok(Some(Line { number, text }))
    }

    /// The next line that has a word outside its comment, without the comment.
    pub fn read_filled(&mut self, comment: char) -> Result<Option<Line>> {
        while let Some(line) = self.read()? {
            let line = line.without_comment(comment);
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

    fn read_units(&mut self) -> io::Result<Option<Vec<u16>>> {
        // CR CR LF is one line end too: Windows makes it of a CR LF written in text mode.
        if std::mem::take(&mut self.after_return) && !self.units.skip(b"\n")? {
            self.units.skip(b"\r\n")?;
        }
        let mut line = Vec::new();
        while line.len() <= MAX_BYTES {
            let Some(unit) = self.units.read()? else {
                return Ok(Some(line).filter(|line| !line.is_empty()));
            };
            self.after_return = unit == u16::from(b'\r');
            if self.after_return || unit == u16::from(b'\n') {
                break;
            }
            line.push(unit);
        }
        Ok(Some(line))
    }
}
