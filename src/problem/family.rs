//! Families of lines. A family puts each square on one line, and a line holds one queen at most.
//!
//! Most lines are what a rider reaches by repeating a step. Joined edges add the board's sides as
//! further steps. Whatever these are, they come down to two: one that goes `down` and `across`, and
//! one of `period` squares along a row. So follow the first up to the top `down` rows, and the
//! square that it arrives on, modulo the period, numbers the line.
//!
//! ```text
//! 0 1 0 1 0 1     On a 4 x 6 torus, four steps (1, -1) come back to their row four columns
//! 1 0 1 0 1 0     away. With the row's own 6, that makes a period of 2. So there are just
//! 0 1 0 1 0 1     two rising diagonals, of twelve squares each.
//! 1 0 1 0 1 0
//! ```

use num_integer::Integer;

use super::{Regions, Square, Step, Surface};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Family {
    Rows(u64),
    Ridden(Ride),
    Regions(Regions),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Ride {
    down: u64,
    across: u64,
    /// If the step goes to the right, the board's columns. They are then counted from the right.
    mirror: Option<u64>,
    period: Option<u64>,
    /// At most 255 times the rows and the columns together: a `u64` would be too small.
    lines: u128,
}

impl Family {
    /// The lines of a `step` that does not lead upwards.
    pub fn along([down, across]: Step, surface: Surface, rows: u64, cols: u64) -> Self {
        if down == 0 {
            return Self::Rows(rows);
        }
        let (mut down, mut across) = (i128::from(down), i128::from(across));
        let [wraps_down, wraps_across] = surface.wraps();
        let mut period = i128::from(cols);
        if wraps_down {
            // So many steps lead the fewest rows down, and so many others back to the same row.
            let least = down.extended_gcd(&rows.into());
            period = period.gcd(&(i128::from(rows) / least.gcd * across));
            (down, across) = (least.gcd, least.x * across % period.max(1));
        }
        let (period, mirror) =
            (wraps_across.then_some(period as u64), (across > 0).then_some(cols));
        let (down, across) = (down as u64, across.unsigned_abs() as u64);
        let unwrapped = || {
            let laps = u128::from(rows.saturating_sub(1) / down);
            laps * u128::from(across) + u128::from(cols) + u128::from(mirror.is_some())
        };
        let lines = period.map_or_else(unwrapped, u128::from) * u128::from(down);
        Self::Ridden(Ride { down, across, mirror, period, lines })
    }

    /// Each line's number is below this. A few numbers may have no square.
    #[inline(always)]
    pub fn lines(&self) -> u128 {
        match self {
            Self::Rows(rows) => (*rows).into(),
            Self::Ridden(ride) => ride.lines,
            Self::Regions(regions) => regions.count().into(),
        }
    }

    /// The number of the square's line.
    #[inline]
    pub fn line(&self, square: Square) -> u128 {
        let &Ride { down, across, mirror, period, .. } = match self {
            Self::Rows(_) => return square.row().into(),
            Self::Regions(regions) => return regions.of(square).into(),
            Self::Ridden(ride) => ride,
        };
        let (laps, top) = if down == 1 { (square.row(), 0) } else { square.row().div_rem(&down) };
        let col = mirror.map_or(square.col(), |cols| cols - square.col());
        let col = u128::from(laps) * u128::from(across) + u128::from(col);
        let wrapped = period.filter(|&period| col >= period.into());
        wrapped.map_or(col, |period| col % u128::from(period)) * u128::from(down) + u128::from(top)
    }

    /// By how much the line's number changes from each square to the next on its right, if that is
    /// always 1 or always -1.
    pub fn slope(&self) -> Option<i8> {
        match self {
            Self::Ridden(ride @ Ride { down: 1, period: None, .. }) => {
                Some(if ride.mirror.is_some() { -1 } else { 1 })
            }
            _ => None,
        }
    }
}
