//! The connected patterns on a number of leaping pieces, each with its weight.
//!
//! The leaps are multiplied in first, a point at a time, and then the families of lines. A term with
//! two points on one line of a family that is still to come is 0, and is dropped at once.

use rustc_hash::FxHashMap;

use super::super::catalogue::{expand, gather};
use super::super::cut::pluck_straight_leaves;
use super::plucked::Plucked;
use super::tied::Tied;
use crate::job::{Cost, Stop, Stopped};
use crate::problem::{Direction, Rules, Symmetry};

/// On 6 points the absolute weights add up to at most 720^4 for the lines. For the leaps, each of
/// 2^15 graphs has a spanning forest with one of 64 leaps on each of 5 edges. That is under 2^83.
type Terms<T> = Vec<(T, i128)>;

type Map = fn(Tied) -> Tied;

pub(super) struct Catalogue {
    pub queens: usize,
    pub rules: Rules,
    /// Whether it has the patterns without a leap too.
    pub is_whole: bool,
}

impl Catalogue {
    /// The connected patterns, sorted. Those that a symmetry of the board shows to have the same
    /// layings are listed once, with the sum of their weights.
    pub fn patterns(&self, stop: &Stop) -> Result<Terms<Plucked>, Stopped> {
        let mut terms = self.bodies(stop)?;
        let directions = self.directions();
        for last in (1..directions.len()).rev() {
            terms = gather(&terms, stop, |tied, add| {
                let grown = self.times_apart(tied, directions[last], &directions[..last]);
                grown.for_each(|(grown, times)| add(relabel(grown), times));
            })?;
            // A half turn keeps every family, and so the factors to come.
            terms =
                gather(&terms, stop, |tied, add| add(tied.min(relabel(tied.half_turned())), 1))?;
        }
        let terms = gather(&terms, stop, |stem, add| {
            let grown = self.times_apart(stem, directions[0], &[]);
            let connected = grown.filter(|(tied, _)| tied.pattern().is_connected());
            connected.for_each(|(tied, times)| add(self.plucked(tied.boxed()), times));
        })?;
        let mut terms = gather(&terms, stop, |term, add| {
            add(Plucked { tied: self.least_image(term.tied, Tied::boxed), ..term }, 1);
        })?;
        terms.sort_unstable();
        Ok(terms)
    }

    fn directions(&self) -> &'static [Direction] {
        self.rules.directions().expect("the scheme takes no other lines")
    }

    /// The terms of "no two points are a leap apart".
    fn bodies(&self, stop: &Stop) -> Result<Terms<Tied>, Stopped> {
        let mut terms = vec![(Tied::apart(1), 1)];
        for new in 1..self.queens {
            terms.iter_mut().for_each(|(tied, _)| *tied = tied.with(new));
            let is_peaceful = |tied: &Tied| keeps_apart(tied, self.directions(), new + 1);
            for old in 0..new {
                terms = gather(&terms, stop, |tied, add| {
                    add(tied, 1);
                    let leapt =
                        self.rules.leap_steps().iter().map(|&leap| tied.fixed(old, new, leap));
                    leapt.flatten().filter(is_peaceful).for_each(|leapt| add(leapt, -1));
                })?;
            }
            terms = gather(&terms, stop, |tied, add| add(self.least_image(tied, |same| same), 1))?;
        }
        terms.retain(|(tied, _)| self.is_whole || *tied != Tied::apart(self.queens));
        Ok(terms)
    }

    /// The terms of a pattern times "no two share a line of `family`", with the `later` to come.
    fn times_apart(
        &self,
        tied: Tied,
        family: Direction,
        later: &[Direction],
    ) -> impl Iterator<Item = (Tied, i128)> {
        let join = |tied: Tied, other, last| {
            let joined = tied.joined(family, other, last)?;
            (joined.keeps_apart(family, last) && keeps_apart(&joined, later, self.queens))
                .then_some(joined)
        };
        let mut sums = FxHashMap::default();
        expand(tied, self.queens, 1, &join, &mut sums);
        sums.into_iter().filter(|&(_, weight)| weight != 0).map(|(tied, n)| (tied, n.into()))
    }

    /// Such a leaf is on the very row or column of a point that stays, so it is on the board
    /// wherever the rest is.
    fn plucked(&self, tied: Tied) -> Plucked {
        let ((rest, [columns, rows]), sides) =
            (pluck_straight_leaves(tied.pattern()), self.rules.sides());
        let leaves = if sides[0] == sides[1] { [columns + rows, 0] } else { [columns, rows] };
        Plucked { tied: tied.relabelled(rest), leaves }
    }

    /// The least of a pattern's images under the board's symmetries, each in the `form` of the list.
    fn least_image(&self, tied: Tied, form: Map) -> Tied {
        let mut images = vec![tied, tied.half_turned()];
        let others: [(_, Map); 2] =
            [(Symmetry::FlipCols, Tied::mirrored), (Symmetry::Transpose, Tied::transposed)];
        for (_, image) in others.into_iter().filter(|(symmetry, _)| self.rules.has(*symmetry)) {
            images = images.into_iter().flat_map(|tied| [tied, image(tied)]).collect();
        }
        images.into_iter().map(form).map(relabel).min().unwrap_or(tied)
    }
}

fn relabel(tied: Tied) -> Tied {
    tied.relabelled(tied.pattern())
}

fn keeps_apart(tied: &Tied, families: &[Direction], count: usize) -> bool {
    families.iter().all(|&family| tied.keeps_apart(family, count))
}

/// About how many patterns there are on this many pieces, and what it costs to list them. The
/// constants are measured, and the table is for amazons on a square.
pub(crate) fn cost(rules: &Rules, queens: usize) -> (f64, Cost) {
    let ([rows, cols], leaps) = (rules.sides(), rules.leap_steps().len().max(1) as f64);
    let per_piece = [0.37, 0.74, 1.0][rules.diagonals()] * (leaps / 8.0).sqrt();
    let on_square = [1.0, 1.0, 4.0, 16.0, 150.0, 2200.0, 68_000.0][queens];
    let images = if rows == cols { 1.0 } else { 2.0 };
    let patterns = on_square * images * per_piece.powi(queens as i32 - 2);
    let shared_bytes = (1100.0 * patterns) as u64;
    (patterns, Cost { seconds: 3e-5 * patterns, shared_bytes, thread_bytes: 0 })
}
