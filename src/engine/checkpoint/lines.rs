//! A file's lines, whatever an editor or another system did to its encoding and spacing.
//!
//! It streams, since a file can hold millions of units, and it knows where each line starts, so
//! that a torn one can be cut off.

use std::fs::File;
use std::io;

use crate::encoding::{CodeUnits, Encoding};

/// A line that is neither blank nor a comment.
pub(super) struct FileLine {
    pub number: u64,
    /// The offset of its first byte.
    pub start: u64,
    /// Its words, one space apart.
    pub text: String,
    /// Whether a line end follows it.
    pub ended: bool,
}

pub(super) struct FileLines {
    units: CodeUnits<File>,
    pub encoding: Encoding,
    /// The offset after the last whole character.
    pub offset: u64,
    last: char,
    number: u64,
}

impl FileLines {
    pub fn new(file: File) -> io::Result<Self> {
        let units = CodeUnits::new(file)?;
        Ok(Self { encoding: units.encoding, offset: units.offset, units, last: '\n', number: 1 })
    }

    /// Whether what has been read stops in the middle of a line.
    pub fn mid_line(&self) -> bool {
        !matches!(self.last, '\n' | '\r')
    }

    /// The next line. It breaks off once it is longer than `limit`.
    pub fn next(&mut self, limit: usize) -> io::Result<Option<FileLine>> {
        loop {
            let (number, start, mut text) = (self.number, self.offset, String::new());
            let ended = loop {
                match self.character()? {
                    None => break false,
                    Some('\n' | '\r') => break true,
                    Some(_) if text.starts_with('#') => {}
                    Some(_) if text.len() > limit => break false,
                    Some(' ' | '\t') if text.is_empty() || text.ends_with(' ') => {}
                    Some(' ' | '\t') => text.push(' '),
                    Some(other) => text.push(other),
                }
            };
            text.truncate(text.trim_end_matches(' ').len());
            if !text.is_empty() && !text.starts_with('#') {
                return Ok(Some(FileLine { number, start, text, ended }));
            } else if !ended {
                return Ok(None);
            }
        }
    }

    /// Outside comments a sound file is all ASCII, so nothing else needs decoding.
    fn character(&mut self) -> io::Result<Option<char>> {
        let Some(code) = self.units.read()? else { return Ok(None) };
        let character = char::from_u32(code.into()).filter(char::is_ascii).unwrap_or('\u{fffd}');
        self.number += u64::from(character == '\r' || (character == '\n' && self.last != '\r'));
        self.offset = self.units.offset;
        self.last = character;
        Ok(Some(character))
    }
}
