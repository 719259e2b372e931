//! Estimates the size of a tree from a sample of each level.
//!
//! The children of one level's sample tell how large the next level is, and a sample of those
//! children goes on. This is Knuth's estimate with many probes in step (Rubinstein's "stochastic
//! enumeration"): probes that hit a dead end are replaced, so deep levels are seen. The few nodes
//! with much room left hold most of a tree, so they are picked more often and stand for fewer.
//!
//! Only `+ - * /` touch a float, so every CPU gets the same figures.

use super::tree::{Tree, Visitor};
use crate::job::Stopped;

/// The most nodes sampled on a level, and about what sampling may cost.
const MAX_SAMPLE: usize = 256;
const BUDGET_NANOS: u64 = 10_000_000;

/// Thirty million years. Past this, sampling ends with its budget, and the estimate is a floor.
const HOPELESS_NANOS: f64 = 1e24;
/// Past this, sampling ends before a float can overflow.
const MAX_NANOS: f64 = 1e150;

/// The estimated figures for all nodes at one depth.
pub(super) struct Level {
    pub nodes: f64,
    pub nanos: f64,
}

pub(super) struct Profile {
    /// From the root down.
    pub levels: Vec<Level>,
    /// The memory that the nodes on one path hold.
    pub path_bytes: u64,
    /// What taking the sample cost.
    spent_nanos: u64,
}

impl Profile {
    pub fn of<T: Tree>(tree: &mut T, root: &T::Node) -> Self {
        // A single probe shows how many the budget allows.
        let probe = Self::sampled(tree, root, 1);
        match (BUDGET_NANOS / probe.spent_nanos) as usize {
            0 | 1 => probe,
            affordable => Self::sampled(tree, root, affordable.min(MAX_SAMPLE)),
        }
    }

    pub fn nanos(&self) -> f64 {
        self.levels.iter().map(|level| level.nanos).sum()
    }

    fn sampled<T: Tree>(tree: &mut T, root: &T::Node, size: usize) -> Self {
        let mut profile = Self { levels: Vec::new(), path_bytes: 0, spent_nanos: 0 };
        let mut picked: Vec<(f64, T::Node)>;
        let mut sample = vec![(1.0, root)];
        loop {
            let census = Pass::over(tree, &sample, None);
            let nodes = sample.iter().map(|(stands_for, _)| stands_for).sum();
            let bytes = sample.iter().map(|(_, node)| T::bytes(node)).max().unwrap_or(0);
            profile.levels.push(Level { nodes, nanos: census.level_nanos });
            profile.path_bytes += bytes as u64;
            profile.spent_nanos += 2 * census.sample_nanos;
            let limit = if profile.spent_nanos > BUDGET_NANOS { HOPELESS_NANOS } else { MAX_NANOS };
            if census.length == 0.0 || profile.nanos() > limit {
                return profile;
            }
            picked = Pass::over(tree, &sample, Some(census.length / size as f64)).picked;
            sample = picked.iter().map(|(stands_for, node)| (*stands_for, node)).collect();
        }
    }
}

/// Lays the children of a sample end to end, each as long as its promise times the nodes that its
/// parent stands for. Given a stride, it keeps the child at one point in each stride.
struct Pass<Node> {
    stride: Option<f64>,
    /// Of the node that is open, and of its next child.
    stands_for: f64,
    promise: f64,
    /// The sums so far.
    length: f64,
    level_nanos: f64,
    sample_nanos: u64,
    points: u64,
    /// Each with the nodes that it stands for.
    picked: Vec<(f64, Node)>,
}

impl<Node> Pass<Node> {
    fn over<T>(tree: &mut T, sample: &[(f64, &Node)], stride: Option<f64>) -> Self
    where
        T: Tree<Node = Node>,
    {
        let mut pass = Self {
            stride,
            stands_for: 0.0,
            promise: 1.0,
            length: 0.0,
            level_nanos: 0.0,
            sample_nanos: 0,
            points: 0,
            picked: Vec::new(),
        };
        for &(stands_for, node) in sample {
            pass.stands_for = stands_for;
            tree.open(node, &mut pass).expect("a pass never stops");
        }
        pass
    }
}

/// Where a point lies, in strides. From the middle of the first, it moves within its stride by the
/// golden ratio, so as not to follow any column.
fn point(index: u64) -> f64 {
    index as f64 + ((500 + 619 * index) % 1000) as f64 / 1000.0
}

impl<T: Tree> Visitor<T> for Pass<T::Node> {
    fn spend(&mut self, nanos: usize) {
        self.level_nanos += self.stands_for * nanos as f64;
        self.sample_nanos += nanos as u64;
    }

    /// The promise is (rows + queens) choose queens. Any guess would do; a good one cuts the error.
    fn expect(&mut self, queens: usize, rows: usize) {
        self.promise = (1..=queens.min(12)).map(|i| (rows + i) as f64 / i as f64).product();
    }

    fn child(&mut self, _: &mut T, make: impl FnOnce() -> T::Node) -> Result<(), Stopped> {
        self.length += self.stands_for * self.promise;
        let Some(stride) = self.stride else { return Ok(()) };
        let before = self.points;
        while point(self.points) * stride < self.length {
            self.points += 1;
        }
        if self.points > before {
            self.picked.push(((self.points - before) as f64 * stride / self.promise, make()));
        }
        Ok(())
    }
}
