//! The text encodings that files come in, and the one reader for all of them.

use std::io::{self, BufReader, Bytes, Read};
use std::iter::Fuse;

/// We write UTF-8, but a file may come from Windows in UTF-16.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Encoding {
    #[default]
    Utf8,
    Utf16Le,
    Utf16Be,
}

impl Encoding {
    /// The encoding of a text that starts with these bytes; two are enough.
    fn of(start: &[u8]) -> Self {
        // Without a byte order mark, UTF-16 shows by the zero half of its first character.
        match start {
            [0xff, 0xfe, ..] | [1..=0xff, 0, ..] => Self::Utf16Le,
            [0xfe, 0xff, ..] | [0, 1..=0xff, ..] => Self::Utf16Be,
            _ => Self::Utf8,
        }
    }

    /// Two bytes of UTF-16 as one code unit.
    fn join(self, bytes: [u8; 2]) -> u16 {
        if self == Self::Utf16Be { u16::from_be_bytes(bytes) } else { u16::from_le_bytes(bytes) }
    }

    pub fn encode(self, text: &str) -> Vec<u8> {
        match self {
            Self::Utf8 => text.into(),
            Self::Utf16Le => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Be => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}

/// UTF-8 or UTF-16 as one stream of code units. ASCII is the same in both, so line ends can be
/// found before anything is decoded. It never waits for more input than it is asked for.
pub(crate) struct CodeUnits<R> {
    bytes: Fuse<Bytes<BufReader<R>>>,
    pub encoding: Encoding,
    /// The number of bytes in the units that were taken, and in the byte order mark.
    pub offset: u64,
    /// Whether the input ended in the middle of a unit.
    pub is_torn: bool,
    /// The next unit is the last.
    put_back: Vec<u16>,
}

impl<R: Read> CodeUnits<R> {
    /// Reads two bytes to tell the encoding, and skips a byte order mark.
    pub fn new(input: R) -> io::Result<Self> {
        let mut bytes = BufReader::new(input).bytes().fuse();
        let start = bytes.by_ref().take(2).collect::<io::Result<Vec<_>>>()?;
        let encoding = Encoding::of(&start);
        let (put_back, mark): (_, &[u16]) = match encoding {
            Encoding::Utf8 => {
                (start.into_iter().rev().map(u16::from).collect(), &[0xef, 0xbb, 0xbf])
            }
            utf16 => (vec![utf16.join([start[0], start[1]])], &[0xfeff]),
        };
        let mut units = Self { bytes, encoding, offset: 0, is_torn: false, put_back };
        units.skip(mark)?;
        Ok(units)
    }

    #[inline]
    pub fn read(&mut self) -> io::Result<Option<u16>> {
        let mut byte = || self.bytes.next().transpose();
        let unit = match (self.put_back.pop(), self.encoding) {
            (Some(unit), _) => Some(unit),
            (None, Encoding::Utf8) => byte()?.map(u16::from),
            (None, utf16) => {
                let (first, second) = (byte()?, byte()?);
                self.is_torn |= first.is_some() && second.is_none();
                first.zip(second).map(|bytes| utf16.join(bytes.into()))
            }
        };
        self.offset += unit.map_or(0, |_| self.width());
        Ok(unit)
    }

    /// Skips these units if they come next, and tells whether they did.
    pub fn skip(&mut self, expected: &[u16]) -> io::Result<bool> {
        let Some((&first, rest)) = expected.split_first() else { return Ok(true) };
        let Some(unit) = self.read()? else { return Ok(false) };
        let found = unit == first && self.skip(rest)?;
        if !found {
            self.put_back.push(unit);
            self.offset -= self.width();
        }
        Ok(found)
    }

    fn width(&self) -> u64 {
        if self.encoding == Encoding::Utf8 { 1 } else { 2 }
    }
}
