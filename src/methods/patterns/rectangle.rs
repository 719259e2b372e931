//! The job of counting on one plain rectangle.

use std::ops::RangeInclusive;

use num_bigint::BigInt;

use super::boards::Boards;
use super::catalogue::Catalogue;
use super::connected::ConnectedSum;
use super::exponential::counts;
use super::extrapolate::extrapolate;
use super::leaps::{self, LeapSum, MAX_LEAPERS};
use super::slide::widest;
use super::{cost, few_queens, up_to};
use crate::job::{
    Context, Cost, Digest, Job, Stop, Stopped, Subtotals, Task, Unfit, Units, Worker, add_up,
};
use crate::problem::{LineRules, Rules};

/// The connected sums for fewer queens have closed forms, which serve boards of any size.
const FEWEST_WALKED: usize = 3;

pub(crate) fn job(task: &Task) -> Result<Box<dyn Job>, Unfit> {
    let area = &task.area;
    if area.free().is_some() {
        return Err(Unfit("takes only plain rectangles".into()));
    }
    let (rows, cols) = (area.rows().min(area.cols()), area.rows().max(area.cols()));
    let rules = area.rules().resized([rows, cols]);
    let needs_leap_sums = rules.lines_only().is_none();
    let ks = if needs_leap_sums { up_to(MAX_LEAPERS, task)? } else { few_queens(task)? };
    let queens = *ks.end();
    let sum = |queens| {
        let catalogue = |rules| Catalogue { queens, rules, square: rows == cols };
        let lines = line_rules(&rules).map(catalogue).map(ConnectedSum::new);
        let leaps = needs_leap_sums.then(|| LeapSum::new(queens, &rules, lines.is_none()));
        Sum { queens, lines, leaps }
    };
    let sums = (FEWEST_WALKED..=queens).map(sum).collect();
    let job = Rectangle { rows, cols, rules, ks, sums };
    if queens >= FEWEST_WALKED && job.boards(queens).sides(0)[1] > widest(queens) {
        return Err(too_wide(queens));
    }
    Ok(Box::new(job))
}

/// The piece without its leaps, if it has a diagonal.
fn line_rules(rules: &Rules) -> Option<LineRules> {
    (rules.diagonals() > 0).then(|| LineRules { has_falling: rules.diagonals() == 2, wraps: false })
}

pub(super) fn too_wide(queens: usize) -> Unfit {
    let side = widest(queens);
    Unfit(format!("takes {queens} queens only on thin boards or up to a side of {side}"))
}

/// A unit is one part of every connected sum, and its subtotals are those parts.
struct Rectangle {
    /// No more than the columns.
    rows: u64,
    cols: u64,
    rules: Rules,
    ks: RangeInclusive<usize>,
    sums: Vec<Sum>,
}

/// A connected sum: the patterns of lines alone, and all others. A rook's are among the others.
struct Sum {
    queens: usize,
    lines: Option<ConnectedSum>,
    leaps: Option<LeapSum>,
}

impl Rectangle {
    /// The boards that settle the connected sum for j queens.
    ///
    /// Queens that are linked by columns and diagonals lie within (j - 1) (rows - 1) columns of
    /// each other, and such clusters slide sideways freely. So from that width on the sum is a
    /// polynomial in the columns, of degree j, and j + 1 narrow boards stand in for a wide one.
    /// A leap that is longer than rows - 1 takes its place.
    fn boards(&self, queens: usize) -> Boards {
        let link = (self.rows - 1).max(leaps::longest_leap(&self.rules));
        let enough = (queens as u64 - 1) * link + queens as u64;
        if self.cols > enough {
            Boards::narrowing(self.rows, enough, queens + 1)
        } else {
            Boards::narrowing(self.rows, self.cols, 1)
        }
    }

    fn part(&self, sum: &Sum, unit: usize, stop: &Stop) -> Result<BigInt, Stopped> {
        let (boards, part) = (self.boards(sum.queens), (unit, self.units()));
        let mut parts = vec![BigInt::ZERO; boards.len()];
        if let Some(lines) = &sum.lines {
            add_up(&mut parts, &lines.part(part, &boards, stop)?);
        }
        if let Some(leaps) = &sum.leaps {
            add_up(&mut parts, &leaps.part(part, &boards, stop)?);
        }
        let narrowest = boards.sides(boards.len() - 1)[1] as u64;
        Ok(extrapolate(parts.into_iter().rev().collect(), self.cols - narrowest))
    }

    /// The connected sums for one queen and for two: the squares, and minus the ordered pairs of
    /// squares that share a line or are a leap apart.
    fn first_sums(&self) -> [BigInt; FEWEST_WALKED - 1] {
        let [rows, cols] = &[self.rows, self.cols].map(BigInt::from);
        let straight: BigInt = rows * cols * (rows + cols - 1);
        let diagonal: BigInt = rows * (rows - 1) * (3 * cols - rows - 1) / 3;
        let starts = |&[down, across]: &[i64; 2]| {
            BigInt::from(self.rows.saturating_sub(down.unsigned_abs()))
                * self.cols.saturating_sub(across.unsigned_abs())
        };
        let leaps: BigInt = self.rules.leap_steps().iter().map(starts).sum();
        [rows * cols, -(straight + diagonal * self.rules.diagonals() + leaps)]
    }
}

impl Units for Rectangle {
    fn units(&self) -> usize {
        // Each part should hold some of the costliest patterns, of which few queens have few.
        [0, 0, 0, 1, 4, 8, 32, 128][*self.ks.end()]
    }

    fn width(&self) -> usize {
        self.sums.len()
    }

    fn worker(&self, _: Context) -> Box<dyn Worker + '_> {
        Box::new(self)
    }
}

impl Job for Rectangle {
    fn cost(&self) -> Cost {
        let sums = self.sums.iter().map(|sum| (sum.queens, self.boards(sum.queens)));
        let lines = line_rules(&self.rules).map(|rules| cost::cost(sums.clone(), rules));
        let with_leaps = sums.filter(|_| self.rules.lines_only().is_none());
        with_leaps.fold(lines.unwrap_or_default(), |sum, (queens, boards)| {
            cost::with_leaps(sum, &self.rules, queens, &boards)
        })
    }

    fn describe(&self, digest: &mut Digest) {
        for sum in &self.sums {
            let boards = self.boards(sum.queens);
            digest.add((0..boards.len()).flat_map(|board| boards.sides(board)).map(|n| n as u64));
            sum.lines.iter().for_each(|lines| lines.describe(digest));
            sum.leaps.iter().for_each(|leaps| digest.add(leaps.words()));
        }
    }

    fn finish(&self, sums: Subtotals) -> Option<Vec<BigInt>> {
        let connected: Vec<_> = self.first_sums().into_iter().chain(sums).collect();
        Some(counts(&connected)?[self.ks.clone()].to_vec())
    }
}

impl Worker for &Rectangle {
    fn count(&mut self, unit: usize, stop: &Stop) -> Result<Subtotals, Stopped> {
        self.sums.iter().map(|sum| self.part(sum, unit, stop)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::Area;
    use crate::simd::Kernel;

    /// Checkpoints hold these. If they change, so must the scheme's name.
    #[test]
    fn units_keep_their_subtotals() {
        let job = job(&Task { area: Area::plain(6, 9), ks: 5..=5 }).unwrap();
        let subtotals =
            job.worker(Context::new(Kernel::fastest())).count(1, &Stop::default()).unwrap();
        assert_eq!(job.units(), 8);
        assert_eq!(subtotals, [17_172, -349_476, 118_679_432].map(BigInt::from));
    }
}
