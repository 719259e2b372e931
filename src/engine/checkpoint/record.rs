//! The line for one finished unit.

use std::fmt;
use std::time::Duration;

use num_traits::ToPrimitive;

use super::Header;
use crate::job::Subtotals;

pub(crate) struct Record {
    pub unit: usize,
    pub time: Duration,
    pub subtotals: Subtotals,
}

impl Record {
    pub(super) fn parse(text: &str, header: &Header) -> Result<Self, String> {
        let mut words = text.split(' ');
        let fields = (|| {
            words.next().filter(|&word| word == "unit")?;
            let unit = words.next()?.parse().ok()?;
            let time = Duration::from_micros(words.next()?.strip_suffix("us")?.parse().ok()?);
            let subtotals = words.map(|word| word.parse().ok()).collect::<Option<_>>()?;
            Some(Self { unit, time, subtotals })
        })();
        let record = fields.ok_or("expected `unit`, its number, its time and its subtotals")?;
        let (unit, width) = (record.unit, record.subtotals.len());
        if unit >= header.cut.units {
            Err(format!("there is no unit {unit} among {}", header.cut.units))
        } else if width != header.cut.width {
            Err(format!("unit {unit} has {width} subtotals, not {}", header.cut.width))
        } else {
            Ok(record)
        }
    }
}

/// Whether a run could have begun to write `line`, as a record or as its own line. Any other line
/// is somebody's remark, and must not be cut off as torn.
pub(super) fn is_begun(line: &str) -> bool {
    // A power cut leaves zeros or half a character, and DOS a mark for the end of the file.
    let line = line.replace(['\0', '\u{fffd}', '\x1a'], "");
    let (text, checksum) = line.split_once(" [").unwrap_or((&line, ""));
    let is_of =
        |word: &str, signs: &str| word.chars().all(|c| c.is_ascii_digit() || signs.contains(c));
    is_of(checksum, "abcdef")
        && match text.trim_end().split(' ').collect::<Vec<_>>()[..] {
            [first] => "unit".starts_with(first) || "run".starts_with(first),
            ["unit", ref numbers @ ..] => numbers.iter().all(|number| is_of(number, "-us")),
            ["run", version] | ["run", version, _] => is_of(version, "."),
            _ => false,
        }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "unit {} {}us", self.unit, self.time.as_micros())?;
        // Printing a big integer allocates, which would show in a run of short units.
        self.subtotals.iter().try_for_each(|subtotal| match subtotal.to_i64() {
            Some(small) => write!(f, " {small}"),
            None => write!(f, " {subtotal}"),
        })
    }
}
