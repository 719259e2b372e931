//! Bytes to numbered lines, whatever the encoding and the line ends.

use std::fmt::Display;
use std::io::{self, BufReader, Bytes, Read};

use crate::error::{Error, Result};

/// The most bytes in a line, and in a board file.
pub(super) const MAX_BYTES: usize = 16 << 20;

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
}

#[derive(Clone, Copy, PartialEq)]
enum Encoding {
    Utf8,
    Utf16Little,
    Utf16Big,
}

impl Encoding {
    /// Without a byte order mark, UTF-16 shows by the zero half of its first character.
    fn of(start: &[u8]) -> Self {
        match start {
            [0xff, 0xfe] | [1..=0xff, 0] => Self::Utf16Little,
            [0xfe, 0xff] | [0, 1..=0xff] => Self::Utf16Big,
            _ => Self::Utf8,
        }
    }

    /// Bytes that fit no character become U+FFFD: harmless in a title, an error anywhere else.
    fn decode(self, bytes: &[u8]) -> String {
        if self == Self::Utf8 {
            return String::from_utf8_lossy(bytes).into_owned();
        }
        String::from_utf16_lossy(&bytes.chunks(2).map(|unit| self.value(unit)).collect::<Vec<_>>())
    }

    fn unit_bytes(self) -> usize {
        if self == Self::Utf8 { 1 } else { 2 }
    }

    fn value(self, unit: &[u8]) -> u16 {
        match (self, unit) {
            (Self::Utf8, &[byte]) => byte.into(),
            (Self::Utf16Little, &[low, high]) | (Self::Utf16Big, &[high, low]) => {
                u16::from_le_bytes([low, high])
            }
            _ => char::REPLACEMENT_CHARACTER as u16,
        }
    }
}

/// Reads no further than the line that it returns, so that a program can ask and wait.
pub(super) struct Lines<R> {
    /// The first two bytes, last first, once they have told the encoding.
    start: Vec<u8>,
    rest: std::iter::Fuse<Bytes<BufReader<R>>>,
    encoding: Option<Encoding>,
    number: u64,
    after_return: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(input: R) -> Self {
        let rest = BufReader::new(input).bytes().fuse();
        Self { start: Vec::new(), rest, encoding: None, number: 0, after_return: false }
    }

    /// The next line, or `None` at the end of the input.
    pub fn read(&mut self) -> Result<Option<Line>> {
        self.number += 1;
        let number = self.number;
        let (encoding, bytes) = match self.read_bytes() {
            Ok(Some(line)) => line,
            Ok(None) => return Ok(None),
            Err(error) => return Err(Error::input(format!("cannot read line {number}: {error}"))),
        };
        if bytes.len() > MAX_BYTES {
            return Err(too_large(format_args!("line {number}")));
        }
        let mut text = encoding.decode(&bytes);
        // Files that were joined carry their byte order marks along, so any line may have one.
        text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
        Ok(Some(Line { number, text }))
    }

    fn read_bytes(&mut self) -> io::Result<Option<(Encoding, Vec<u8>)>> {
        let encoding = self.encoding()?;
        let mut line = Vec::new();
        while line.len() <= MAX_BYTES {
            let end = line.len();
            for _ in 0..encoding.unit_bytes() {
                line.extend(self.start.pop().map(Ok).or_else(|| self.rest.next()).transpose()?);
            }
            if line.len() == end {
                return Ok((end > 0).then_some((encoding, line)));
            }
            let unit = encoding.value(&line[end..]);
            let [is_return, is_feed] = [b'\r', b'\n'].map(|byte| unit == u16::from(byte));
            let after_return = std::mem::replace(&mut self.after_return, is_return);
            if is_return || is_feed {
                line.truncate(end);
                if !(is_feed && after_return) {
                    break;
                }
            }
        }
        Ok(Some((encoding, line)))
    }

    fn encoding(&mut self) -> io::Result<Encoding> {
        if let Some(encoding) = self.encoding {
            return Ok(encoding);
        }
        self.start = self.rest.by_ref().take(2).collect::<io::Result<_>>()?;
        let encoding = *self.encoding.insert(Encoding::of(&self.start));
        self.start.reverse();
        Ok(encoding)
    }
}

/// The refusal of more than [`MAX_BYTES`].
pub(super) fn too_large(what: impl Display) -> Error {
    Error::out_of_reach(format!("{what} is over the limit of {} MiB", MAX_BYTES >> 20))
}
