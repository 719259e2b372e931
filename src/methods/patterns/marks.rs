//! One or two more queens on a board of any size, with a few blocked squares and placed queens.
//!
//! Two queens need only the free squares on each line: all pairs, less the pairs on one line. And
//! lines need not be visited. Take the placed queens' lines and the edges, and call the points where
//! two cross, and the holes, *events*. From one event to the next, every second line has the same
//! number of free squares more than the last. So a few lines give the sum over all of them.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use num_bigint::BigInt;

use super::exponential::counts;
use super::extrapolate::extrapolate;
use crate::job::{Context, Cost, Digest, Job, Stop, Stopped, Subtotals, Units, Worker};
use crate::problem::{Board, Direction, Square, Step};

const MOST_ADDED: u64 = 2;

/// The events grow as the square of the placed queens.
const MOST_PLACED: usize = 256;

/// The job that has a count for each of the `ks`, placed queens included, if the board is in reach.
pub(crate) fn job(board: &Board, ks: RangeInclusive<u64>) -> Option<Box<dyn Job>> {
    let (rules, placed) = (board.rules(), board.placed().len());
    let directions = rules.directions().filter(|_| rules.is_flat())?;
    if placed > MOST_PLACED || *ks.end() > placed as u64 + MOST_ADDED || board.attack().is_some() {
        return None;
    }
    let point = |square: Square| [square.row() as i64, square.col() as i64];
    let lines_of = |[row, col]: Step| directions.iter().map(move |&f| (f, f.form(row, col)));
    let leapt_to = board.placed().flat_map(|queen| rules.leaps(queen));
    let marks = Marks {
        sides: rules.sides().map(|side| side as i64),
        lines: board.placed().map(point).flat_map(lines_of).collect(),
        holes: board.blocked().chain(leapt_to).map(point).collect(),
    };
    let leaps = rules.leap_steps().to_vec();
    Some(Box::new(FewMarks { marks, directions, leaps, placed: placed as u64, ks }))
}

/// One unit. Its subtotals are the connected sums for one queen and for two.
struct FewMarks {
    marks: Marks,
    directions: &'static [Direction],
    leaps: Vec<Step>,
    placed: u64,
    ks: RangeInclusive<u64>,
}

impl Units for FewMarks {
    fn units(&self) -> usize {
        1
    }

    fn width(&self) -> usize {
        MOST_ADDED as usize
    }

    fn worker(&self, _: Context) -> Box<dyn Worker + '_> {
        Box::new(self)
    }
}

impl Job for FewMarks {
    fn cost(&self) -> Cost {
        let lines = self.marks.lines.len() as f64 + 4.0;
        let events =
            (lines * lines + self.marks.holes.len() as f64) * (1 + self.leaps.len()) as f64;
        let thread_bytes = 200 * (lines * lines) as u64 + 200 * self.marks.holes.len() as u64;
        Cost { seconds: 2e-7 * events * (30.0 + lines), shared_bytes: 0, thread_bytes }
    }

    fn describe(&self, _: &mut Digest) {}

    fn finish(&self, sums: Subtotals) -> Option<Vec<BigInt>> {
        let counts = counts(&sums)?;
        let count = |k: u64| k.checked_sub(self.placed).map(|added| counts[added as usize].clone());
        Some(self.ks.clone().map(|k| count(k).unwrap_or_default()).collect())
    }
}

impl Worker for &FewMarks {
    fn count(&mut self, _: usize, stop: &Stop) -> Result<Subtotals, Stopped> {
        let size = |marks: &Marks| marks.sum(Direction::Row, |free| free, stop);
        let squares = size(&self.marks)?;
        // The ordered pairs of squares that clash. A square does so with itself.
        let mut clashing = squares.clone();
        for &family in self.directions {
            clashing += self.marks.sum(family, |free| free * (free - 1), stop)?;
        }
        for &leap in &self.leaps {
            clashing += size(&self.marks.overlap(leap))?;
        }
        Ok(vec![squares, -clashing])
    }
}

/// A family, and the value of its [form](Direction::form).
type Line = (Direction, i64);

/// A rectangle without some lines and some squares, which may lie outside it. Its sides are at
/// most 10^18, and no number here is above 6 times that, so none wraps.
struct Marks {
    sides: [i64; 2],
    lines: BTreeSet<Line>,
    holes: Vec<Step>,
}

impl Marks {
    /// The free squares from which `step` leads to a free square, moved into the top left corner.
    fn overlap(&self, step: Step) -> Self {
        let corners = [step.map(|length| (-length).max(0)), step.map(|length| length.max(0))];
        let line = |&(f, at): &Line| corners.map(|[row, col]| (f, at - f.form(row, col)));
        let hole = |hole: &Step| corners.map(|[row, col]| [hole[0] - row, hole[1] - col]);
        Self {
            sides: [0, 1].map(|axis| (self.sides[axis] - step[axis].abs()).max(0)),
            lines: self.lines.iter().flat_map(line).collect(),
            holes: self.holes.iter().flat_map(hole).collect(),
        }
    }

    /// The sum, over a family's lines, of a polynomial in the line's free squares. That must be
    /// quadratic at most, and 0 at 0.
    fn sum(
        &self,
        family: Direction,
        term: fn(i128) -> i128,
        stop: &Stop,
    ) -> Result<BigInt, Stopped> {
        let mut holes = BTreeMap::<i64, Vec<Step>>::new();
        for &hole in &self.holes {
            holes.entry(family.form(hole[0], hole[1])).or_default().push(hole);
        }
        let term = |at: i64| term(self.free((family, at), holes.get(&at)).into());
        let mut events = self.crossings(family);
        events.extend(holes.keys());

        let mut sum: BigInt = events.iter().map(|&event| BigInt::from(term(event))).sum();
        for (&event, &next) in events.iter().zip(events.iter().skip(1)) {
            stop.check()?;
            for first in [event + 1, event + 2] {
                // The running sum of a quadratic is a cubic, which four values fix.
                let (lines, mut running) = ((next - first + 1) / 2, vec![BigInt::ZERO]);
                for nth in 0..lines.min(3) {
                    running.push(&running[nth as usize] + term(first + 2 * nth));
                }
                sum += extrapolate(running, lines as u64);
            }
        }
        Ok(sum)
    }

    /// The family's lines through the points where any two marked lines or edges cross.
    fn crossings(&self, family: Direction) -> BTreeSet<i64> {
        let edges = [Direction::Row, Direction::Column].into_iter().zip(self.sides);
        let edges = edges.flat_map(|(family, side)| [(family, 0), (family, side - 1)]);
        let lines: Vec<_> = self.lines.iter().copied().chain(edges).collect();
        let pairs = lines.iter().flat_map(|&one| lines.iter().map(move |&other| (one, other)));
        // A crossing between squares is an event for the lines on both sides of it.
        let beside = |[row, col]: Step| {
            let twice = family.form(row, col);
            [twice.div_euclid(2), (twice + 1).div_euclid(2)]
        };
        pairs.filter_map(|(one, other)| twice_crossing(one, other)).flat_map(beside).collect()
    }

    /// The free squares of a line, which has these `holes`.
    fn free(&self, line @ (family, at): Line, holes: Option<&Vec<Step>>) -> i64 {
        let [rows, cols] = self.sides;
        let length = match family {
            _ if self.lines.contains(&line) => 0,
            Direction::Row => cols * i64::from((0..rows).contains(&at)),
            Direction::Column => rows * i64::from((0..cols).contains(&at)),
            Direction::Rising => rows.min(at + 1) - (at + 1 - cols).max(0),
            Direction::Falling => rows.min(at + cols) - at.max(0),
        };
        if length <= 0 {
            return 0;
        }
        let crossed = self.lines.iter().filter_map(|&marked| twice_crossing(line, marked));
        let crossed = crossed.filter(|twice| twice[0] % 2 == 0).map(|twice| twice.map(|x| x / 2));
        let mut taken: Vec<_> = crossed.chain(holes.into_iter().flatten().copied()).collect();
        taken.retain(|[row, col]| (0..rows).contains(row) && (0..cols).contains(col));
        taken.sort_unstable();
        taken.dedup();
        length - taken.len() as i64
    }
}

/// Twice the row and the column where two lines cross, by Cramer's rule. `None` if they are parallel.
fn twice_crossing((one, e): Line, (other, f): Line) -> Option<Step> {
    let [[a, b], [c, d]] = [one, other].map(|family| [family.form(1, 0), family.form(0, 1)]);
    (one != other).then(|| [e * d - b * f, a * f - e * c].map(|x| x * (2 / (a * d - b * c))))
}
