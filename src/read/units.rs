//! UTF-8 and UTF-16 as one stream of code units, in which line ends can be found undecoded.

use std::io::{self, BufReader, Bytes, Read};
use std::iter::Fuse;

use crate::encoding::Encoding;

pub(super) struct Units<R> {
    bytes: Fuse<Bytes<BufReader<R>>>,
    /// Unknown until two bytes have been read.
    encoding: Option<Encoding>,
    /// The next unit is the last.
    put_back: Vec<u16>,
}

impl<R: Read> Units<R> {
    pub fn new(input: R) -> Self {
        Self { bytes: BufReader::new(input).bytes().fuse(), encoding: None, put_back: Vec::new() }
    }

    pub fn read(&mut self) -> io::Result<Option<u16>> {
        if let Some(unit) = self.put_back.pop() {
            return Ok(Some(unit));
        }
        let Some(first) = self.bytes.next().transpose()? else { return Ok(None) };
        if let Some(Encoding::Utf8) = self.encoding {
            return Ok(Some(first.into()));
        }
        let second = self.bytes.next().transpose()?;
        let encoding = *self.encoding.get_or_insert_with(|| {
            second.map_or(Encoding::Utf8, |second| Encoding::of(&[first, second]))
        });
        Ok(Some(match (encoding, second) {
            (Encoding::Utf8, _) => {
                self.put_back.extend(second.map(u16::from));
                first.into()
            }
            (_, Some(second)) => encoding.join([first, second]),
            (_, None) => char::REPLACEMENT_CHARACTER as u16,
        }))
    }

    /// Skips these ASCII characters if they come next, and tells whether they did.
    pub fn skip(&mut self, expected: &[u8]) -> io::Result<bool> {
        let Some((&first, rest)) = expected.split_first() else { return Ok(true) };
        let unit = self.read()?;
        let found = unit == Some(first.into()) && self.skip(rest)?;
        self.put_back.extend(unit.filter(|_| !found));
        Ok(found)
    }

    /// What fits no character becomes U+FFFD: harmless in a title, an error anywhere else.
    pub fn decode(&self, units: &[u16]) -> String {
        if let Some(Encoding::Utf16Le | Encoding::Utf16Be) = self.encoding {
            return String::from_utf16_lossy(units);
        }
        let bytes: Vec<_> = units.iter().map(|&unit| unit as u8).collect();
        String::from_utf8_lossy(&bytes).into_owned()
    }
}
