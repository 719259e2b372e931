//! A file's lines, whatever an editor or another system did to its encoding and spacing.
//!
//! It streams, since a file can hold millions of units, and it knows where each line starts, so
//! that a torn one can be cut off. Offsets are into the [decoded] text.

use std::io::{self, BufReader, Bytes, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

/// The text as UTF-8, with no byte order mark. Without one, the bytes stay as they are.
pub(super) fn decoded(file: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file)
}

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

pub(super) struct FileLines<'a> {
    bytes: Bytes<BufReader<Box<dyn Read + 'a>>>,
    /// The number of bytes that were read.
    pub offset: u64,
    /// Where the last comment so far starts.
    pub last_comment: Option<u64>,
    last: u8,
    number: u64,
}

impl<'a> FileLines<'a> {
    pub fn new(file: impl Read + 'a) -> Self {
        let bytes = BufReader::new(Box::new(decoded(file)) as Box<dyn Read>).bytes();
        Self { bytes, offset: 0, last_comment: None, last: b'\n', number: 1 }
    }

    /// Whether what has been read stops in the middle of a line.
    pub fn mid_line(&self) -> bool {
        !matches!(self.last, b'\n' | b'\r')
    }

    /// The next line. It breaks off once it is longer than `limit`.
    pub fn next(&mut self, limit: usize) -> io::Result<Option<FileLine>> {
        loop {
            let (number, start, mut text) = (self.number, self.offset, Vec::new());
            let ended = loop {
                match self.byte()? {
                    None => break false,
                    Some(b'\n' | b'\r') => break true,
                    Some(_) if text.starts_with(b"#") => {}
                    Some(_) if text.len() > limit => break false,
                    Some(b' ' | b'\t') if text.is_empty() || text.ends_with(b" ") => {}
                    Some(b' ' | b'\t') => text.push(b' '),
                    Some(other) => text.push(other),
                }
            };
            text.pop_if(|last| *last == b' ');
            if text.starts_with(b"#") {
                self.last_comment = Some(start);
            } else if !text.is_empty() {
                let text = String::from_utf8_lossy(&text).into_owned();
                return Ok(Some(FileLine { number, start, text, ended }));
            }
            if !ended {
                return Ok(None);
            }
        }
    }

    fn byte(&mut self) -> io::Result<Option<u8>> {
        let Some(byte) = self.bytes.next().transpose()? else { return Ok(None) };
        self.number += u64::from(byte == b'\r' || (byte == b'\n' && self.last != b'\r'));
        (self.offset, self.last) = (self.offset + 1, byte);
        Ok(Some(byte))
    }
}
