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
