//! Ears: chains of points that meet the rest of a pattern only at their two ends.
//!
//! ```text
//! a . . . . d      b and c form an ear. It starts on a's column and ends on d's.
//! . . . . . .      Its layings depend only on where those two columns are,
//! b . . . . c      so they are a matrix, with an entry for each pair of columns.
//! ```
//!
//! A point with two shared lines is such a matrix itself: 1 where the lines cross on a free square.
//! An ear is the product of its points' matrices, which costs n^3 for each, however long the ear.

use std::ops::Range;

use super::super::pattern::{Pattern, Points};
use super::super::ruling::Ruling;
use super::grid::{FreeGrid, LineWeights};
use super::overlay::PairTable;
use crate::bits::members;
use crate::job::{Stop, Stopped};
use crate::problem::Direction;

/// How many starting lines go through the product together.
const BATCH: usize = 16;

/// For each starting line of a batch, the ways to reach one line.
type Ways = [u64; BATCH];

/// A point of an ear, with the families of the lines by which the chain enters and leaves it.
#[derive(Clone, Copy)]
struct Link {
    point: usize,
    enters: Direction,
    leaves: Direction,
}

/// At least two links. Each shares the line that it leaves by with the next, and with no other.
#[derive(Clone)]
pub(super) struct Ear(Vec<Link>);

impl Ear {
    /// The longest ear among the `core` points, such that both its end lines keep a core point.
    /// The pattern's other points are in earlier ears.
    pub fn longest(pattern: Pattern, core: Points) -> Option<Self> {
        let link = |point: usize, enters: Direction| {
            let is_link = core >> point & 1 == 1 && pattern.lines_shared(point, !0) == 2;
            let leaves = pattern.shared_by(point).find(|&family| family != enters)?;
            is_link.then_some(Link { point, enters, leaves })
        };
        let firsts = members(core)
            .flat_map(|point| pattern.shared_by(point).filter_map(move |f| link(point, f)));
        let mut longest: Option<Self> = None;
        for mut last in firsts {
            let mut ear = Self(vec![last]);
            while let mates = pattern.mates(last.point, last.leaves)
                && mates.is_power_of_two()
                && mates & ear.points() == 0
                && let Some(next) = link(mates.trailing_zeros() as usize, last.leaves)
            {
                ear.0.push(next);
                last = next;
                let is_longer = longest.as_ref().is_none_or(|other| ear.0.len() > other.0.len());
                if is_longer && ear.anchors(pattern, core & !ear.points()).is_some() {
                    longest = Some(ear.clone());
                }
            }
        }
        longest
    }

    pub fn points(&self) -> Points {
        self.0.iter().map(|link| 1 << link.point).sum()
    }

    /// For each end, a point of the `core` on its line, and that line's family.
    fn anchors(&self, pattern: Pattern, core: Points) -> Option<[(usize, Direction); 2]> {
        let anchor = |end: usize, family: Direction| {
            members(pattern.mates(end, family) & core).next().map(|point| (point, family))
        };
        let (first, last) = (self.0.first()?, self.0.last()?);
        Some([anchor(first.point, first.enters)?, anchor(last.point, last.leaves)?])
    }

    /// The ear's layings for each pair of end lines.
    pub fn matrix(
        &self,
        pattern: Pattern,
        core: Points,
        weights: &[LineWeights],
        grid: &FreeGrid,
        stop: &Stop,
    ) -> Result<PairTable, Stopped> {
        let anchors = self.anchors(pattern, core).expect("a later ear leaves these lines a point");
        let mut matrix = PairTable::zeros(anchors, grid);
        let step = |link: &Link| Step {
            squares: grid.table(&weights[link.point]),
            from: grid.ruling(link.enters),
            to: grid.ruling(link.leaves),
        };
        let steps: Vec<_> = self.0.iter().map(step).collect();
        let starts = steps[0].from.len();
        for first in (0..starts).step_by(BATCH) {
            stop.check()?;
            let batch = first..starts.min(first + BATCH);
            let begun = steps[0].begin(&batch, grid);
            let ends = steps[1..].iter().fold(begun, |ways, step| step.advance(&ways, grid));
            for (end, ways) in ends.iter().enumerate() {
                batch.clone().zip(ways).for_each(|(start, &ways)| matrix.set([start, end], ways));
            }
        }
        Ok(matrix)
    }
}

/// One link as a matrix: each square leads from one of its lines to another, with its weight.
struct Step {
    squares: Vec<u64>,
    from: Ruling,
    to: Ruling,
}

impl Step {
    /// The ways to reach each line, from each line of the batch.
    fn begin(&self, batch: &Range<usize>, grid: &FreeGrid) -> Vec<Ways> {
        let mut reached = vec![[0; BATCH]; self.to.len()];
        for (row, squares) in (0..).zip(self.squares.chunks(grid.stride())) {
            let (leftmost, cols) = (self.from.line([row, 0]), grid.sides[1]);
            let on_batch = match self.from.across {
                0 if batch.contains(&leftmost) => 0..cols,
                0 => 0..0,
                _ => {
                    let col = |line: usize| (line as i64 - leftmost as i64).clamp(0, cols);
                    col(batch.start)..col(batch.end)
                }
            };
            for col in on_batch {
                let start = self.from.line([row, col]) - batch.start;
                reached[self.to.line([row, col])][start] = squares[col as usize];
            }
        }
        reached
    }

    /// The ways to reach each line, one link further on.
    fn advance(&self, before: &[Ways], grid: &FreeGrid) -> Vec<Ways> {
        let mut reached = vec![[0; BATCH]; self.to.len()];
        grid.kernel.enable(
            #[inline(always)]
            || {
                for (row, squares) in (0..).zip(self.squares.chunks(grid.stride())) {
                    let lines = self.from.along(row).zip(self.to.along(row));
                    for ((from, to), &weight) in lines.zip(squares) {
                        let (before, reached) = (before[from], &mut reached[to]);
                        let pairs = reached.iter_mut().zip(before);
                        match weight {
                            0 => {}
                            1 => pairs.for_each(|(reached, before)| *reached += before),
                            _ => pairs.for_each(|(reached, before)| *reached += weight * before),
                        }
                    }
                }
            },
        );
        reached
    }
}
