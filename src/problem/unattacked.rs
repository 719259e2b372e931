//! The free squares that some queens leave unattacked, on a board of any size.

use std::ops::Range;

use super::{Board, Occupancy, Square};
use crate::bits::members;
use crate::error::{Error, Result};

/// The most runs of 64 squares that are looked at for one answer: those of 2^18 x 2^18.
const MAX_WORDS: u128 = 1 << 30;

impl Board {
    /// The first free square that none of these peaceful `queens` stands on or attacks. `None` if
    /// they are maximal.
    pub(crate) fn first_unattacked(&self, queens: &[Square]) -> Result<Option<Square>> {
        if queens.len() as u64 >= self.rules().capacity() {
            return Ok(None);
        }
        let taken = Occupancy::of(self.rules(), queens.iter().copied(), 0);
        let open_rows = (0..self.rows()).filter(|&row| !taken.holds_row(row));
        let starts = open_rows.flat_map(|row| runs(0..self.cols()).map(move |run| (row, run)));
        for ((row, run), looked_at) in starts.zip(0..) {
            if looked_at == MAX_WORDS {
                let message =
                    format!("no square is unattacked above row {row}; the rest are too many");
                return Err(Error::out_of_reach(message));
            }
            if let Some(square) = self.unattacked_in(&taken, row, run) {
                return Ok(Some(square));
            }
        }
        Ok(None)
    }

    /// The first free square in these columns of a row that is not attacked.
    pub(crate) fn unattacked_in(
        &self,
        taken: &Occupancy,
        row: u64,
        cols: Range<u64>,
    ) -> Option<Square> {
        runs(cols).find_map(|Range { start, end }| {
            let spared = taken.spared(Square::new(row, start), u64::MAX >> (64 - (end - start)));
            let mut spared = members(spared).map(|bit| Square::new(row, start + bit as u64));
            spared.find(|&square| !self.is_blocked(square))
        })
    }
}

/// The columns, 64 at a time.
fn runs(cols: Range<u64>) -> impl Iterator<Item = Range<u64>> {
    cols.clone().step_by(64).map(move |start| start..cols.end.min(start + 64))
}
