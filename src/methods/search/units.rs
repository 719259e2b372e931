//! A tree as a job.
//!
//! Subtrees differ wildly in size, and no cheap guess tells by how much. So the nodes at one depth
//! are dealt to the units in turn, like cards: each unit gets many, from all over the tree, and the
//! units come out alike. Unit 0 also takes the placements above that depth.

use std::ops::RangeInclusive;

use num_bigint::BigInt;

use super::anchor::Anchor;
use super::frozen::units::*;
use super::profile::Profile;
use super::tree::{SearchTree, Visitor};
use crate::job::{Context, Cost, Digest, Job, Stop, Stopped, Subtotals, Units, Worker};

pub(super) struct Search<T: SearchTree> {
    tree: T,
    root: T::Node,
    ks: RangeInclusive<usize>,
    /// The depth of the nodes that are dealt; the root's children are at 1.
    depth: usize,
    units: usize,
    /// The sampled number of nodes at each depth, which any change to the tree would move.
    shape: Vec<f64>,
    cost: Cost,
    /// A queen that stands before the search begins, and is not among `ks`.
    anchor: Option<Anchor>,
}

impl<T: SearchTree> Search<T> {
    pub fn new(mut tree: T, root: T::Node, ks: RangeInclusive<usize>) -> Self {
        let profile = Profile::of(&mut tree, &root);
        let (depth, units) = cut(&profile);
        let cost = Cost {
            seconds: if profile.is_whole {
                profile.steps() * T::STEP_SECONDS
            } else {
                f64::INFINITY
            },
            shared_bytes: (tree.table_bytes() + tree.scratch_bytes() + T::bytes(&root)) as u64,
            thread_bytes: tree.scratch_bytes() as u64 + profile.path_bytes,
        };
        let shape = profile.levels.iter().map(|level| level.nodes).collect();
        Self { tree, root, ks, depth, units, shape, cost, anchor: None }
    }

    pub fn anchored(self, anchor: Option<Anchor>) -> Self {
        Self { anchor, ..self }
    }
}

/// The least depth that allows the most units, and their number.
fn cut(profile: &Profile) -> (usize, usize) {
    let total = profile.steps();
    let (mut best, mut above) = ((1, 1), profile.levels[0].steps);
    for (depth, level) in profile.levels.iter().enumerate().skip(1) {
        let units = (level.nodes / MIN_SUBTREES_A_UNIT)
            .min(total * MAX_OVERHEAD / above)
            .min(total / MIN_UNIT_STEPS)
            .min(MAX_UNITS);
        // An odd number is less apt to fall in step with the columns.
        let units = units as usize | 1;
        if units > best.1 {
            best = (depth, units);
        }
        above += level.steps;
    }
    best
}

impl<T: SearchTree> Units for Search<T> {
    fn units(&self) -> usize {
        self.units
    }

    fn width(&self) -> usize {
        self.ks.clone().count()
    }

    fn worker(&self, _: Context) -> Box<dyn Worker + '_> {
        Box::new(Searcher { search: self, tree: self.tree.clone() })
    }
}

impl<T: SearchTree> Job for Search<T> {
    fn cost(&self) -> Cost {
        self.cost
    }

    fn describe(&self, digest: &mut Digest) {
        digest.add([self.depth as u64]);
        digest.add(self.shape.iter().map(|nodes| nodes.to_bits()));
    }

    fn finish(&self, sums: Subtotals) -> Option<Vec<BigInt>> {
        match &self.anchor {
            Some(anchor) => anchor.counts(sums),
            None => Some(sums),
        }
    }
}

struct Searcher<'a, T: SearchTree> {
    search: &'a Search<T>,
    tree: T,
}

impl<T: SearchTree> Worker for Searcher<'_, T> {
    fn count(&mut self, unit: usize, stop: &Stop) -> Result<Subtotals, Stopped> {
        let Search { root, ks, depth, units, .. } = self.search;
        let mut counts = vec![0; ks.end() + 1];
        counts[0] = u128::from(unit == 0);
        let walk = Adder { counts, stop };
        let mut deal = Deal { walk, unit, units: *units, turn: 0, levels_left: *depth };
        self.tree.open(root, &mut deal)?;
        Ok(deal.walk.counts[ks.clone()].iter().map(|&count| count.into()).collect())
    }
}

/// Adds up whole subtrees.
struct Adder<'a> {
    /// By k. A node adds under 2^44 (the pairs among 2^22 squares), so a count wraps only after
    /// 2^84 nodes: hundreds of millions of years.
    counts: Vec<u128>,
    stop: &'a Stop,
}

impl<T: SearchTree> Visitor<T> for Adder<'_> {
    fn found(&mut self, k: usize, count: impl FnOnce() -> u64) -> Result<(), Stopped> {
        self.counts[k] += u128::from(count());
        Ok(())
    }

    fn child(&mut self, tree: &mut T, make: impl FnOnce(&T) -> T::Node) -> Result<(), Stopped> {
        self.stop.check()?;
        let node = make(tree);
        tree.open(&node, self)?;
        tree.recycle(node);
        Ok(())
    }
}

/// Goes through the top of the tree, and walks the subtrees that fall to one unit.
struct Deal<'a> {
    walk: Adder<'a>,
    unit: usize,
    units: usize,
    /// The unit that gets the next subtree.
    turn: usize,
    levels_left: usize,
}

impl<T: SearchTree> Visitor<T> for Deal<'_> {
    fn found(&mut self, k: usize, count: impl FnOnce() -> u64) -> Result<(), Stopped> {
        if self.unit == 0 { Visitor::<T>::found(&mut self.walk, k, count) } else { Ok(()) }
    }

    fn child(&mut self, tree: &mut T, make: impl FnOnce(&T) -> T::Node) -> Result<(), Stopped> {
        if self.levels_left > 1 {
            self.walk.stop.check()?;
            self.levels_left -= 1;
            let node = make(tree);
            tree.open(&node, self)?;
            self.levels_left += 1;
        } else {
            if self.turn == self.unit {
                self.walk.child(tree, make)?;
            }
            self.turn = if self.turn + 1 == self.units { 0 } else { self.turn + 1 };
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::super::lists::Lists;
    use super::super::rows::Rows;
    use super::super::spots::Orbit;
    use super::*;
    use crate::job::add_up;
    use crate::problem::Area;
    use crate::simd::Kernel;

    fn by_rows(side: u64, ks: RangeInclusive<usize>) -> Search<Rows> {
        Search::new(Rows::new(&Area::plain(side, side), ks.clone()).unwrap(), Rows::ROOT, ks)
    }

    fn by_lists(side: u64, ks: RangeInclusive<usize>) -> Search<Lists> {
        let area = Area::plain(side, side);
        let spots = area.squares().unwrap().map(|s| area.rules().spot(s));
        let (tree, root) = Lists::new(spots.collect(), Orbit::Single, None, ks.clone());
        Search::new(tree, root, ks)
    }

    fn count(job: &dyn Job, unit: usize) -> Subtotals {
        job.worker(Context::new(Kernel::Portable)).count(unit, &Stop::default()).unwrap()
    }

    fn sum(job: &dyn Job) -> Subtotals {
        let mut sums = vec![BigInt::ZERO; job.width()];
        (0..job.units()).for_each(|unit| add_up(&mut sums, &count(job, unit)));
        sums
    }

    #[test]
    fn both_trees_give_the_same_sums_however_they_are_cut() {
        for ks in [0..=7, 2..=2, 4..=4, 6..=6, 7..=7] {
            let expected = sum(&by_rows(7, ks.clone()));
            for (depth, units) in [(1, 1), (1, 5), (2, 3), (3, 11), (9, 2)] {
                assert_eq!(sum(&Search { depth, units, ..by_rows(7, ks.clone()) }), expected);
                assert_eq!(sum(&Search { depth, units, ..by_lists(7, ks.clone()) }), expected);
            }
        }
    }

    /// Files hold subtotals by unit: a change to these figures needs a new scheme name.
    #[test]
    fn the_cuts_stay_as_released() {
        let cut = |job: &dyn Job| format!("{} {}", job.units(), count(job, 1)[0]);
        let by_rows = [cut(&by_rows(13, 13..=13)), cut(&by_rows(12, 7..=7))];
        let by_lists = [cut(&by_lists(13, 13..=13)), cut(&by_lists(12, 7..=7))];
        assert_eq!(by_rows, ["35 1833", "143 1677168"]);
        assert_eq!(by_lists, ["27 2793", "145 2153399"]);
    }

    #[test]
    fn an_endless_unit_stops_when_asked() {
        let stop = Stop::default();
        stop.request();
        for job in [&by_rows(40, 0..=40) as &dyn Job, &by_lists(40, 40..=40)] {
            assert!(job.cost().seconds > 1e20);
            assert!(job.worker(Context::new(Kernel::Portable)).count(0, &stop).is_err());
        }
    }
}
