//! Numbered lines, whatever their ends.

use std::io::{self, BufRead, BufReader, Read};
use std::mem;
use std::string::FromUtf8Error;

use encoding_rs_io::DecodeReaderBytes;

use crate::check::Sides;
use crate::error::{Error, Result};

/// The longest line, and the largest board file.
pub(super) const MAX_BYTES: usize = 16 << 20;

/// What a spreadsheet saves for a broken cell. Taken for a comment, it would hide its line.
const SHEET_ERRORS: [&str; 7] =
    ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"];

/// The refusal of more than [`MAX_BYTES`].
pub(super) fn too_large(what: &str) -> Error {
    Error::out_of_reach(format!("{what} is over the limit of {} MiB", MAX_BYTES >> 20))
}

/// A fault of a whole line, or of the position that starts on it.
pub(super) fn line_error(number: u64, cause: impl Into<String>) -> Error {
    on_line(number, Error::input(cause))
}

/// Adds that place to an error that knows only its cause.
pub(super) fn on_line(number: u64, error: Error) -> Error {
    Line { number, ..Line::default() }.locate(0, error)
}

/// A line, without its end, or a part of the input that stands for one.
#[derive(Default)]
pub(super) struct Line {
    pub number: u64,
    /// How many characters of the input's line stand before the text.
    pub indent: usize,
    pub origin: Origin,
    /// The size that was last stated in words, such as `n = 8`, above the text or before it.
    pub stated: Option<Sides>,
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
    pub fn error(&self, cause: impl Into<String>) -> Error {
        self.locate(0, Error::input(cause))
    }

    /// Adds the place of a byte offset to an error that knows only its cause.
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
        let is_cell = SHEET_ERRORS.iter().any(|error| comment.starts_with(error));
        if is_cell { &self.text } else { before }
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
    input: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    number: u64,
    /// Whether the last line ended in a CR, and how many more came after it with no LF.
    after_return: bool,
    returns: u64,
    /// Once the input has ended it is left alone, since a terminal would wait for more.
    has_ended: bool,
    /// Lines that were read ahead. The next one is the last.
    put_back: Vec<Line>,
}

impl<R: Read> Lines<R> {
    pub fn new(input: R) -> Self {
        let input = BufReader::with_capacity(1 << 16, DecodeReaderBytes::new(input));
        let put_back = Vec::new();
        Self { input, number: 0, after_return: false, returns: 0, has_ended: false, put_back }
    }

    /// The next line, or `None` at the end of the input. What fits no character becomes U+FFFD,
    /// which only a title may hold.
    pub fn read(&mut self) -> Result<Option<Line>> {
        if let Some(line) = self.put_back.pop() {
            return Ok(Some(line));
        }
        self.number += 1;
        let number = self.number;
        let unreadable = |why| Error::input(format!("cannot read line {number}: {why}"));
        let Some(bytes) = self.read_bytes().map_err(unreadable)? else { return Ok(None) };
        if bytes.len() > MAX_BYTES {
            return Err(too_large(&format!("line {number}")));
        } else if bytes.contains(&0) {
            let cause = "this is no text, or it is UTF-16 without its byte order mark";
            return Err(line_error(number, cause));
        }
        let lossy = |error: FromUtf8Error| String::from_utf8_lossy(error.as_bytes()).into_owned();
        let mut text = String::from_utf8(bytes).unwrap_or_else(lossy);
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

    /// Whether more text is at hand, without waiting for it.
    pub fn has_arrived(&self) -> bool {
        !self.put_back.is_empty() || !self.input.buffer().trim_ascii_start().is_empty()
    }

    /// A line ends in LF, with any CRs before it, or in a CR alone.
    fn read_bytes(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut bytes = Vec::new();
        while !self.has_ended && bytes.len() <= MAX_BYTES {
            let buffer = match self.input.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                buffer => buffer?,
            };
            match (buffer.first(), mem::take(&mut self.after_return)) {
                (None, _) => self.has_ended = true,
                (Some(b'\r'), true) => (self.returns, self.after_return) = (self.returns + 1, true),
                (Some(b'\n'), true) => self.returns = 0,
                _ if self.returns > 0 => {
                    self.returns -= 1;
                    return Ok(Some(bytes));
                }
                _ => {
                    let end = buffer.iter().position(|byte| matches!(byte, b'\r' | b'\n'));
                    let len = end.unwrap_or(buffer.len());
                    bytes.extend_from_slice(&buffer[..len]);
                    self.after_return = buffer.get(len) == Some(&b'\r');
                    self.input.consume(len + usize::from(end.is_some()));
                    if end.is_some() {
                        return Ok(Some(bytes));
                    }
                    continue;
                }
            }
            self.input.consume(usize::from(!self.has_ended));
        }
        Ok(Some(bytes).filter(|bytes| !bytes.is_empty()))
    }
}
