//! Estimates the size of a tree from a sample of each level.
//!
//! The children of an even sample of one level tell how much larger the next level is, and an even
//! sample of those children goes on. This is Knuth's estimate with many probes in step (Rubinstein's
//! "stochastic enumeration"): the probes that hit a dead end are replaced, so deep levels are seen.
//! Only `+ - * /` touch a float, so every CPU gets the same figures.

use super::tree::{Tree, Visitor};
use crate::methods::Stopped;

/// The most nodes sampled on a level, and about what sampling may cost.
const MAX_SAMPLE: usize = 256;
const BUDGET_NANOS: u64 = 10_000_000;

/// Thirty million years. Past this, sampling ends with its budget, and the estimate is a floor.
const HOPELESS_NANOS: f64 = 1e24;
/// Past this, sampling ends before a float can overflow.
const MAX_NANOS: f64 = 1e200;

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
        let mut picked;
        let (mut sample, mut nodes, mut total) = (std::slice::from_ref(root), 1.0, 0.0);
        loop {
            let Census { children, nanos } = show(tree, sample, Census::default());
            let stands_for = nodes / sample.len() as f64;
            profile.levels.push(Level { nodes, nanos: stands_for * nanos as f64 });
            profile.path_bytes += sample.iter().map(T::bytes).max().unwrap_or(0) as u64;
            profile.spent_nanos += 2 * nanos;
            total += stands_for * nanos as f64;
            let limit = if profile.spent_nanos > BUDGET_NANOS { HOPELESS_NANOS } else { MAX_NANOS };
            if children == 0 || total > limit {
                return profile;
            }
            nodes = stands_for * children as f64;
            picked = show(tree, sample, Picker::new(children, size as u64)).picked;
            sample = &picked;
        }
    }
}

fn show<T: Tree, V: Visitor<T>>(tree: &mut T, nodes: &[T::Node], mut visitor: V) -> V {
    let shown = nodes.iter().try_for_each(|node| tree.open(node, &mut visitor));
    shown.expect("no visitor here stops");
    visitor
}

/// Counts children and cost.
#[derive(Default)]
struct Census {
    children: u64,
    nanos: u64,
}

impl<T: Tree> Visitor<T> for Census {
    fn spend(&mut self, nanos: usize) {
        self.nanos += nanos as u64;
    }

    fn child(&mut self, _: &mut T, _: impl FnOnce() -> T::Node) -> Result<(), Stopped> {
        self.children += 1;
        Ok(())
    }
}

/// Cuts the children into equal stretches, and keeps one from each.
struct Picker<Node> {
    /// The places of the children to keep, last first.
    wanted: Vec<u64>,
    seen: u64,
    picked: Vec<Node>,
}

impl<Node> Picker<Node> {
    fn new(children: u64, size: u64) -> Self {
        let size = size.min(children);
        let place = |stretch: u64| {
            let [start, end] = [stretch, stretch + 1].map(|stretch| stretch * children / size);
            // From the middle on, in steps of the golden ratio, so as not to follow any column.
            let thousandths = (500 + 619 * stretch) % 1000;
            start + (end - start) * thousandths / 1000
        };
        Self { wanted: (0..size).rev().map(place).collect(), seen: 0, picked: Vec::new() }
    }
}

impl<T: Tree> Visitor<T> for Picker<T::Node> {
    fn child(&mut self, _: &mut T, make: impl FnOnce() -> T::Node) -> Result<(), Stopped> {
        if self.wanted.pop_if(|place| *place == self.seen).is_some() {
            self.picked.push(make());
        }
        self.seen += 1;
        Ok(())
    }
}
