//! A torus with one mark, a hole or a placed queen, by the count of the plain torus.
//!
//! All N squares are alike, so each holds a queen equally often: in k / N of the placements of k
//! queens. Of the 10 placements of five on 5 x 5, 2 have a queen on a1, and 8 leave it empty.

use std::ops::RangeInclusive;

use num_bigint::BigInt;

use super::placed::placed_queens;
use crate::job::{Context, Cost, Digest, Job, Subtotals, Task, Units, Worker, divide_exactly};
use crate::problem::{Area, Rules, Square};

/// A task with one mark, as a task with none.
#[derive(Clone)]
pub(crate) struct Mark {
    pub plain: Task,
    is_queen: bool,
    /// Those of the task with the mark, which do not count a placed queen.
    ks: RangeInclusive<u64>,
}

impl Mark {
    pub fn of(Task { area, ks }: &Task) -> Option<Self> {
        if !area.rules().is_homogeneous() || area.is_plain() {
            return None;
        }
        let whole = Area::whole(area.rules().clone());
        let missing = whole.size() - area.size();
        let is_queen = missing > 1;
        if is_queen && !(is_one_queens(area.rules(), missing) && placed_queens(area, 1).is_some()) {
            return None;
        }
        let most = ks.end() + u64::from(is_queen);
        let fewest = if *ks.start() == 0 { 0 } else { most };
        let plain_ks = fewest..=most.min(whole.capacity());
        let plain = (!plain_ks.is_empty()).then_some(Task { area: whole, ks: plain_ks })?;
        Some(Self { plain, is_queen, ks: ks.clone() })
    }

    /// The job of the task with the mark, from that of the plain one.
    pub fn job(&self, plain: Box<dyn Job>) -> Box<dyn Job> {
        Box::new(Marked { mark: self.clone(), plain })
    }
}

/// Whether one queen takes just so many squares, her own among them.
fn is_one_queens(rules: &Rules, missing: u128) -> bool {
    let [rows, cols] = rules.sides();
    // This spares a large board with few free squares from being listed.
    let on_lines = (0..rules.families()).map(|f| u128::from(rows * cols) / rules.lines_in(f));
    if missing > on_lines.sum::<u128>() + rules.leap_steps().len() as u128 {
        return false;
    }
    let squares = (0..rows).flat_map(|row| (0..cols).map(move |col| Square::new(row, col)));
    squares.filter(|&square| rules.clash(Square::new(0, 0), square)).count() as u128 == missing
}

/// It has the units and the subtotals of the plain job.
struct Marked {
    mark: Mark,
    plain: Box<dyn Job>,
}

impl Units for Marked {
    fn units(&self) -> usize {
        self.plain.units()
    }

    fn weights(&self) -> Vec<u64> {
        self.plain.weights()
    }

    fn width(&self) -> usize {
        self.plain.width()
    }

    fn max_threads(&self) -> usize {
        self.plain.max_threads()
    }

    fn worker(&self, context: Context) -> Box<dyn Worker + '_> {
        self.plain.worker(context)
    }
}

impl Job for Marked {
    fn cost(&self) -> Cost {
        self.plain.cost()
    }

    fn describe(&self, digest: &mut Digest) {
        self.plain.describe(digest);
    }

    fn finish(&self, sums: Subtotals) -> Option<Vec<BigInt>> {
        let (Mark { plain, is_queen, ks }, counts) = (&self.mark, self.plain.finish(sums)?);
        let count = |k: u64| {
            let k = k + u64::from(*is_queen);
            let all = counts.get((k - plain.ks.start()) as usize).cloned().unwrap_or_default();
            let on_mark = divide_exactly(&(&all * k), plain.area.size())?;
            Some(if *is_queen { on_mark } else { all - on_mark })
        };
        ks.clone().map(count).collect()
    }
}
