//! Plain rooks, on any surface. Their lines are all alike, so a product counts them.
//!
//! On r x c, choose k rows and give each a column: R(r, c, k) = C(r, k) c! / (c - k)!. Holes are
//! taken out by inclusion and exclusion. If j rooks can stand on the holes in h(j) ways, the count is
//! the sum of (-1)^j h(j) R(r - j, c - j, k - j). Two on 3 x 3 with a hole: 18 - 1 x 4 = 14.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use num_bigint::BigInt;

use crate::bits::members;
use crate::job::{
    Context, Cost, Digest, Job, Stop, Stopped, Subtotals, Task, Unfit, Units, Worker,
};
use crate::problem::{Area, Rules, Square};

/// The rooks on so many holes then have fewer than 2^64 placements.
const MAX_HOLES: u128 = 63;
const MAX_HOLED_COLS: usize = 16;

pub(in crate::methods) fn takes(rules: &Rules) -> bool {
    rules.families() == 2 && !rules.has_leaps()
}

pub(in crate::methods) fn job(Task { area, ks }: &Task) -> Result<Box<dyn Job>, Unfit> {
    let why = || format!("takes rooks with at most {MAX_HOLES} holes in {MAX_HOLED_COLS} columns");
    Ok(Box::new(Rooks::new(area, ks.clone()).ok_or_else(|| Unfit(why()))?))
}

/// One unit, whose subtotals are the counts.
struct Rooks {
    /// The rows and the columns that have a free square.
    sides: [u64; 2],
    /// For each of those rows, its holes, as a set of the columns that have any.
    holes: Vec<usize>,
    holed_cols: usize,
    ks: RangeInclusive<u64>,
}

impl Rooks {
    fn new(area: &Area, ks: RangeInclusive<u64>) -> Option<Self> {
        let Some(free) = area.free() else {
            let sides = [area.rows(), area.cols()];
            return Some(Self { sides, holes: Vec::new(), holed_cols: 0, ks });
        };
        let [rows, cols] =
            [Square::row, Square::col].map(|line| BTreeSet::from_iter(free.iter().map(line)));
        if rows.len() as u128 * cols.len() as u128 - area.size() > MAX_HOLES {
            return None;
        }
        let is_hole = |&row: &u64, &col: &u64| !area.holds(Square::new(row, col));
        let holed =
            Vec::from_iter(cols.iter().filter(|col| rows.iter().any(|row| is_hole(row, col))));
        let holes_in =
            |row| (0..holed.len()).filter(|&i| is_hole(row, holed[i])).map(|i| 1 << i).sum();
        (holed.len() <= MAX_HOLED_COLS).then(|| Self {
            sides: [rows.len() as u64, cols.len() as u64],
            holes: rows.iter().map(holes_in).filter(|&holes| holes != 0).collect(),
            holed_cols: holed.len(),
            ks,
        })
    }

    /// For each j, the ways to put j rooks on holes.
    fn on_holes(&self) -> Vec<u64> {
        let mut by_cols = vec![0; 1 << self.holed_cols];
        by_cols[0] = 1;
        for holes in &self.holes {
            for cols in (0..by_cols.len()).rev() {
                let before = members((cols & holes) as u32).map(|col| by_cols[cols ^ 1 << col]);
                by_cols[cols] += before.sum::<u64>();
            }
        }
        let mut ways = vec![0; self.holed_cols + 1];
        (0_u32..).zip(by_cols).for_each(|(cols, more)| ways[cols.count_ones() as usize] += more);
        ways
    }
}

impl Units for Rooks {
    fn units(&self) -> usize {
        1
    }

    fn width(&self) -> usize {
        (self.ks.end() - self.ks.start()) as usize + 1
    }

    fn worker(&self, _: Context) -> Box<dyn Worker + '_> {
        Box::new(self)
    }
}

impl Job for Rooks {
    fn cost(&self) -> Cost {
        let k = *self.ks.end() as f64;
        let bytes = k * self.sides.iter().map(|&side| (side as f64).log2()).sum::<f64>() / 8.0;
        let on_holes = (self.holes.len() << self.holed_cols) as f64;
        Cost {
            seconds: 1e-5 + 1e-8 * on_holes + 1e-9 * (self.holed_cols + 1) as f64 * k * bytes,
            shared_bytes: 0,
            thread_bytes: ((self.width() + 4) as f64 * bytes + f64::from(1 << 20)) as u64,
        }
    }

    fn describe(&self, _: &mut Digest) {}
}

impl Worker for &Rooks {
    fn count(&mut self, _: usize, stop: &Stop) -> Result<Subtotals, Stopped> {
        let ([rows, cols], mut counts) = (self.sides, vec![BigInt::ZERO; self.width()]);
        for (j, ways) in (0..).zip(self.on_holes()) {
            let mut term = if j % 2 == 0 { BigInt::from(ways) } else { -BigInt::from(ways) };
            for k in j..=*self.ks.end() {
                stop.check()?;
                if let Some(nth) = k.checked_sub(*self.ks.start()) {
                    counts[nth as usize] += &term;
                }
                term = term * (rows - k) * (cols - k) / (k - j + 1);
            }
        }
        Ok(counts)
    }
}
