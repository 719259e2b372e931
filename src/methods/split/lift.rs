//! The lift: from counts by the exact set of lines in use, to counts within each larger set.
//!
//! Summing over the subsets with one line fewer takes a table up one size. After j such steps each
//! original set has been reached in j! orders, so step j divides by j, exactly. Far from the middle
//! sizes it is cheaper to sum over the original sets at once.

use super::sets::{self, Classes, binomial};
use crate::simd::{Cell, Kernel, Step};

/// The way from sets of size `base` among `len` lines to each wanted size.
#[derive(Clone, Debug)]
pub(super) struct Route {
    len: usize,
    base: usize,
    legs: Vec<Leg>,
}

/// It starts from the base, or from where the last leg ended.
#[derive(Clone, Copy, Debug)]
struct Leg {
    from: usize,
    to: usize,
    wanted: bool,
}

impl Route {
    pub fn new(len: usize, base: usize, wanted: impl IntoIterator<Item = usize>) -> Self {
        let mut wanted: Vec<_> = wanted.into_iter().collect();
        wanted.sort_unstable();
        wanted.dedup();
        let mut route = Self { len, base, legs: Vec::new() };
        let mut at = base;
        for to in wanted {
            let direct = Leg { from: base, to, wanted: true };
            let steps = (at..to).map(|from| Leg { from, to: from + 1, wanted: from + 1 == to });
            if to == base
                || route.additions(direct) <= steps.clone().map(|leg| route.additions(leg)).sum()
            {
                route.legs.push(direct);
            } else {
                route.legs.extend(steps);
            }
            at = to;
        }
        route
    }

    fn additions(&self, Leg { from, to, .. }: Leg) -> usize {
        // Writing a result costs about as much as two additions.
        if from == to { 0 } else { binomial(self.len, to) * (binomial(to, from) + 2) }
    }

    /// The additions of cells in one lift.
    pub fn cost(&self) -> f64 {
        self.legs.iter().map(|&leg| self.additions(leg) as f64).sum()
    }

    /// The results of a lift, times this, must fit in 32 bits.
    pub fn headroom(&self) -> u64 {
        self.legs.iter().map(|&leg| 1 << self.divisor(leg).trailing_zeros()).max().unwrap_or(1)
    }

    fn divisor(&self, leg: Leg) -> u32 {
        if leg.from == self.base { 1 } else { (leg.to - self.base) as u32 }
    }

    pub fn prepare(&self) -> Lift {
        let step = |leg: Leg| {
            let ranks = Classes::by_rank(self.len, leg.from);
            let subsets =
                sets::of_size(self.len, leg.to).flat_map(|set| sets::subsets(set, leg.from));
            let sources = subsets.filter_map(|subset| ranks.of(subset)).collect();
            Step::new(sources, binomial(leg.to, leg.from), self.divisor(leg))
        };
        let legs = self.legs.iter().map(|&leg| (leg, (leg.to != self.base).then(|| step(leg))));
        Lift { base: self.base, legs: legs.collect() }
    }
}

/// A route with its steps worked out.
pub(super) struct Lift {
    base: usize,
    legs: Vec<(Leg, Option<Step>)>,
}

/// The last leg's results, and room for the next one's.
pub(super) type Scratch = [Vec<Cell>; 2];

impl Lift {
    /// Lifts `base`, which is by rank, and shows `visit` each wanted size with its sums by rank.
    pub fn run(
        &self,
        kernel: Kernel,
        base: &[Cell],
        scratch: &mut Scratch,
        mut visit: impl FnMut(usize, &[Cell]),
    ) {
        let [last, next] = scratch;
        for (leg, step) in &self.legs {
            let Some(step) = step else {
                visit(leg.to, base);
                continue;
            };
            next.resize(next.len().max(step.len()), Cell::default());
            let results = &mut next[..step.len()];
            kernel.lift(step, if leg.from == self.base { base } else { last }, results);
            if leg.wanted {
                visit(leg.to, results);
            }
            std::mem::swap(last, next);
        }
    }
}
