//! The zeta transform: from counts by the exact set of lines in use, to counts within each larger
//! set.
//!
//! All the sets in a table have one size, the *base*, and are in order of [rank](sets::of_size).
//! Summing over the subsets with one line fewer takes a table up one size: {1, 2, 3} gets the sum
//! of {1, 2}, {1, 3} and {2, 3}. A second such step reaches {1} from {1, 2, 3} in two ways, and
//! the jth in j, so it divides by j, exactly. Far from the middle sizes it is cheaper to sum over
//! the base's sets at once.

use super::loops::{DotProduct, Factors, ZetaStep};
use super::sets::{self, LineSet, binomial};
use super::tuning::Tuning;
use crate::job::{Stop, Stopped};
use crate::simd::{Kernel, Vector};

/// The way from the base to each wanted size. It is cheap to make.
#[derive(Clone, Debug)]
pub(super) struct ZetaPlan {
    len: usize,
    base: usize,
    legs: Vec<Leg>,
}

/// From sets of one size to those of another. It starts from the base, or where the last ended.
#[derive(Clone, Copy, Debug)]
struct Leg {
    from: usize,
    to: usize,
    is_wanted: bool,
}

impl ZetaPlan {
    /// From sets of `base` among `len` lines to each of `sizes`.
    pub fn new(
        len: usize,
        base: usize,
        sizes: impl IntoIterator<Item = usize>,
        tuning: &Tuning,
    ) -> Self {
        let cost =
            |leg: Leg| binomial(len, leg.to) * (binomial(leg.to, leg.from) + tuning.write_cost);
        let (mut legs, mut at) = (Vec::new(), base);
        for to in sizes.into_iter().collect::<std::collections::BTreeSet<_>>() {
            let direct = Leg { from: base, to, is_wanted: true };
            let steps = (at..to).map(|from| Leg { from, to: from + 1, is_wanted: from + 1 == to });
            if to == base || cost(direct) <= steps.clone().map(cost).sum() {
                legs.push(direct);
            } else {
                legs.extend(steps);
            }
            at = to;
        }
        Self { len, base, legs }
    }

    /// The plan, if its [`headroom`](Self::headroom) is at most this; or else one that needs none.
    pub fn within_headroom(mut self, headroom: u64) -> Self {
        if self.headroom() > headroom {
            self.legs.retain(|leg| leg.is_wanted);
            self.legs.iter_mut().for_each(|leg| leg.from = self.base);
        }
        self
    }

    fn working_legs(&self) -> impl Iterator<Item = Leg> {
        self.legs.iter().copied().filter(|leg| leg.from != leg.to)
    }

    /// How many entries one transform reads, and how many it writes.
    pub fn reads_and_writes(&self) -> [usize; 2] {
        let writes = |leg: Leg| binomial(self.len, leg.to);
        let reads = |leg: Leg| writes(leg) * binomial(leg.to, leg.from);
        [self.working_legs().map(reads).sum(), self.working_legs().map(writes).sum()]
    }

    /// The most entries that one leg writes.
    pub fn widest(&self) -> usize {
        self.working_legs().map(|leg| binomial(self.len, leg.to)).max().unwrap_or(0)
    }

    /// The rows that [`Zeta::run_rows`] needs in each of its two rooms, which it writes in turn.
    pub fn kept_rows(&self) -> [usize; 2] {
        let mut rows = [0; 2];
        for (i, leg) in self.legs.iter().enumerate().filter(|(_, leg)| leg.to != self.base) {
            let is_kept = self.legs.get(i + 1).is_some_and(|next| next.from != self.base);
            let room = &mut rows[(i + 1) % 2];
            *room = (*room).max(if is_kept { binomial(self.len, leg.to) } else { 1 });
        }
        rows
    }

    /// The results, times this, must fit in 32 bits: see [`ZetaStep::new`].
    pub fn headroom(&self) -> u64 {
        self.legs.iter().map(|&leg| 1 << self.divisor(leg).trailing_zeros()).max().unwrap_or(1)
    }

    fn divisor(&self, leg: Leg) -> u32 {
        if leg.from == self.base { 1 } else { (leg.to - self.base) as u32 }
    }

    pub fn prepare(&self) -> Zeta {
        self.prepare_on(|size| sets::of_size(self.len, size).collect())
    }

    /// `of_size` gives the sets in a table, in their order. It may leave out any that are in no
    /// larger set that it gives.
    pub fn prepare_on(&self, of_size: impl Fn(usize) -> Vec<LineSet>) -> Zeta {
        let mut ranks = vec![0; 1 << self.len];
        let mut step = |leg: Leg| {
            // There are at most C(16, 8) sets of one size.
            (0..).zip(of_size(leg.from)).for_each(|(i, set)| ranks[set as usize] = i);
            let subsets =
                |set: LineSet| sets::subsets(set, leg.from).map(|subset| ranks[subset as usize]);
            let sources = of_size(leg.to).into_iter().flat_map(subsets).collect();
            ZetaStep::new(sources, binomial(leg.to, leg.from), self.divisor(leg))
        };
        let legs = self.legs.iter().map(|&leg| (leg, (leg.to != self.base).then(|| step(leg))));
        Zeta { base: self.base, legs: legs.collect() }
    }
}

/// A plan with its steps worked out. A leg that stays at the base has none.
pub(super) struct Zeta {
    base: usize,
    legs: Vec<(Leg, Option<ZetaStep>)>,
}

impl Zeta {
    /// The table of the last wanted size. Each of `scratch` has room for the
    /// [widest](ZetaPlan::widest) leg.
    pub fn run<'a>(
        &self,
        kernel: Kernel,
        base: &'a [Vector],
        [mut last, mut next]: [&'a mut [Vector]; 2],
    ) -> &'a [Vector] {
        let mut len = None;
        for (leg, step) in self.legs.iter().filter_map(|(leg, step)| Some((leg, step.as_ref()?))) {
            step.run(
                kernel,
                if leg.from == self.base { base } else { last },
                &mut next[..step.len()],
            );
            (last, next, len) = (next, last, Some(step.len()));
        }
        len.map_or(base, |len| &last[..len])
    }

    /// For each wanted size in ascending order, takes a table of factors from `terms`, and adds to
    /// its sum their products with the transform of `base`.
    pub fn multiply<'a>(
        &self,
        kernel: Kernel,
        base: &[Vector],
        [mut last, mut next]: [&mut [Vector]; 2],
        mut terms: impl Iterator<Item = (Factors<'a>, &'a mut DotProduct)>,
    ) {
        for (leg, step) in &self.legs {
            let term = leg.is_wanted.then(|| terms.next().expect("one for each wanted size"));
            let from = if leg.from == self.base { base } else { &*last };
            match (step, term) {
                (None, term) => {
                    term.into_iter().for_each(|(factors, sum)| sum.add(kernel, base, factors))
                }
                (Some(step), None) => step.run(kernel, from, &mut next[..step.len()]),
                (Some(step), Some((factors, sum))) => {
                    step.run_and_multiply(kernel, from, &mut next[..step.len()], factors, sum);
                }
            }
            std::mem::swap(&mut last, &mut next);
        }
    }

    /// The transform where each set has a row of `width` vectors. `visit` is shown each wanted row as
    /// soon as it is made, while it is in the cache, after the size and the rank of its set.
    pub fn run_rows(
        &self,
        kernel: Kernel,
        (base, width): (&[Vector], usize),
        [mut last, mut next]: [&mut [Vector]; 2],
        stop: &Stop,
        mut visit: impl FnMut(usize, usize, &[Vector]),
    ) -> Result<(), Stopped> {
        for (i, (leg, step)) in self.legs.iter().enumerate() {
            // Rows that no leg reads again all go to one place, which stays in the cache.
            let is_kept = self.legs.get(i + 1).is_some_and(|(next, _)| next.from != self.base);
            for rank in 0..step.as_ref().map_or(base.len() / width, ZetaStep::len) {
                stop.check()?;
                let row = match step {
                    None => &base[rank * width..][..width],
                    Some(step) => {
                        let row = &mut next[if is_kept { rank * width } else { 0 }..][..width];
                        step.run_row(
                            kernel,
                            rank,
                            if leg.from == self.base { base } else { last },
                            row,
                        );
                        row
                    }
                };
                if leg.is_wanted {
                    visit(leg.to, rank, row);
                }
            }
            std::mem::swap(&mut last, &mut next);
        }
        Ok(())
    }
}
