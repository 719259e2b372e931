//! Any number of any piece on a small plain torus, by all its symmetries. `docs/methods/torus.md` is the guide.
//!
//! A *triple* is three queens who leave each other alone. Shifts and linear maps ([`steps`]) sort
//! the triples into orbits, which are ranked ([`cut`]). A placement belongs to the first orbit that
//! it holds a triple of, and if it holds t of that orbit, each gets 1 / t of it. All triples of an
//! orbit get the same in total, so the [`search`](mod@search) starts from one, and shuts out earlier orbits.
//!
//! On 17 x 17 there are 64 orbits, and nine queens hold 84 triples. So t is seldom above 3, and
//! the search visits only a few of the 36,992 images that a placement has.

mod cut;
mod search;
mod steps;

use std::ops::RangeInclusive;

use num_bigint::BigInt;
use num_integer::Integer;

use self::cut::{TripleCut, Unit};
use self::search::Search;
use crate::job::{
    Context, Cost, Digest, Job, Stop, Stopped, Subtotals, Task, Unfit, Units, Worker,
};
use crate::methods::Pick;

/// So at most 32 queens fit, and the ranks take 2 MB.
const MAX_SQUARES: u128 = 1024;

/// Subtotals are fractions, with this many binary places. Each is a sum of under 2^13 quotients that
/// are rounded up, and there are at most 2^17 units. So the total's first 32 places are zeros.
const PLACES: usize = 64;

pub(crate) fn job(task: &Task) -> Result<Box<dyn Job>, Unfit> {
    search(task, Pick::Usual)
}

pub(crate) fn twin(task: &Task) -> Result<Box<dyn Job>, Unfit> {
    search(task, Pick::Twin)
}

/// Whether the task is within its limits.
pub(crate) fn fits(Task { area, ks }: &Task) -> bool {
    area.is_plain() && area.size() <= MAX_SQUARES && *ks.end() >= 3
}

pub(crate) fn cutting(task: &Task) -> Cost {
    let pairs = if fits(task) { task.area.size().pow(2) as u64 } else { 0 };
    Cost { seconds: 1e-3 + 2e-8 * pairs as f64, shared_bytes: 2 * pairs, thread_bytes: 0 }
}

fn search(task @ Task { area, ks }: &Task, pick: Pick) -> Result<Box<dyn Job>, Unfit> {
    if !fits(task) {
        let limits =
            format!("three queens or more, on a plain torus of up to {MAX_SQUARES} squares");
        return Err(Unfit(format!("by triples needs {limits}")));
    }
    let cut = TripleCut::new(area.rules(), pick)
        .ok_or_else(|| Unfit("by triples needs a torus with more symmetries".into()))?;
    let sizes = cut.sizes(area.rules(), *ks.end());
    let ks = *ks.start() as usize..=*ks.end() as usize;
    Ok(Box::new(Triples { units: cut::units(&sizes), size: sizes.iter().sum(), cut, ks }))
}

struct Triples {
    cut: TripleCut,
    units: Vec<Unit>,
    /// About how many placements are visited.
    size: f64,
    ks: RangeInclusive<usize>,
}

impl Triples {
    /// Fewer queens hold no triple, and are counted on sight.
    fn searched(&self) -> RangeInclusive<usize> {
        3.max(*self.ks.start())..=*self.ks.end()
    }
}

impl Units for Triples {
    fn units(&self) -> usize {
        self.units.len()
    }

    fn weights(&self) -> Vec<u64> {
        self.units.iter().map(|unit| unit.weight).collect()
    }

    fn width(&self) -> usize {
        self.searched().count()
    }

    fn worker(&self, _: Context) -> Box<dyn Worker + '_> {
        Box::new(TriplesWorker { job: self, search: Search::new(&self.cut, self.searched()) })
    }
}

impl Job for Triples {
    fn cost(&self) -> Cost {
        let squares = self.cut.steps.len() as u64;
        let each_unit = 2e-6 + 2e-8 * squares as f64;
        Cost {
            seconds: 1.2e-8 * self.size + each_unit * self.units.len() as f64,
            shared_bytes: 2 * squares.pow(2) + size_of_val(&self.units[..]) as u64,
            thread_bytes: 4 * squares.pow(2) + (1 << 19),
        }
    }

    fn describe(&self, digest: &mut Digest) {
        digest.add(self.cut.orbits.iter().flat_map(|orbit| orbit.steps.map(u64::from)));
        digest.add(self.units.iter().map(|unit| unit.rank.into()));
    }

    fn finish(&self, sums: Subtotals) -> Option<Vec<BigInt>> {
        let squares = self.cut.steps.len();
        let few = [1, squares, squares * self.cut.steps.safe().count() / 2];
        let whole = |sum: BigInt| {
            let (count, fraction) = sum.div_mod_floor(&(BigInt::from(1) << PLACES));
            (fraction.bits() <= 32).then_some(count)
        };
        let few = few.into_iter().skip(*self.ks.start()).map(|count| Some(count.into()));
        few.chain(sums.into_iter().map(whole)).collect()
    }
}

struct TriplesWorker<'a> {
    job: &'a Triples,
    search: Search<'a>,
}

impl Worker for TriplesWorker<'_> {
    fn count(&mut self, unit: usize, stop: &Stop) -> Result<Subtotals, Stopped> {
        let (cut, unit) = (&self.job.cut, self.job.units[unit]);
        // A triple gives six pairs of steps, and a pair of steps can start on any square.
        let triples = cut.steps.len() * cut.orbits[usize::from(unit.rank) - 1].images / 6;
        let share = |(ties, &placements): (usize, &u64)| {
            ((BigInt::from(placements) * triples) << PLACES).div_ceil(&ties.into())
        };
        let subtotal = |by_ties: &Vec<u64>| {
            by_ties.iter().enumerate().filter(|&(_, &found)| found > 0).map(share).sum()
        };
        Ok(self.search.count(unit, stop)?[self.job.searched()].iter().map(subtotal).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::{Piece, Rules, Surface};

    fn queens(side: u64) -> Rules {
        Rules::new(Piece::Queen, Surface::Torus, [side; 2], &[])
    }

    /// No count that is quick enough for a stored file has orbits of several parts.
    #[test]
    fn parts_add_up_and_never_change() {
        let (cut, mut digest) =
            (TripleCut::new(&queens(13), Pick::Usual).unwrap(), Digest::default());
        for ks in [3..=13, 5..=5, 10..=10] {
            let mut search = Search::new(&cut, ks.clone());
            let mut found = |part, parts| {
                let unit = Unit { rank: 2, part, parts, weight: 1 };
                search.count(unit, &Stop::default()).unwrap()[ks.clone()].concat()
            };
            let parts = [0, 1, 2].map(|part| found(part, 3));
            let sums = (0..parts[0].len()).map(|i| parts.iter().map(|part| part[i]).sum());
            assert_eq!(sums.collect::<Vec<u64>>(), found(0, 1));
            assert!(parts.iter().all(|part| part.iter().any(|&found| found > 0)));
            digest.add(parts.concat());
        }
        let sizes = TripleCut::new(&queens(19), Pick::Usual).unwrap().sizes(&queens(19), 19);
        digest.add(cut::units(&sizes).iter().flat_map(|unit| [unit.parts as u64, unit.weight]));
        assert_eq!(digest.finish(), 2_550_537_327);
    }
}
