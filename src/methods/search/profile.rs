//! Estimates the size of a tree from a sample of each level.
//!
//! The children of one level's sample tell how large the next level is, and a sample of those
//! children goes on. This is Knuth's estimate with many probes in step (Rubinstein's "stochastic
//! enumeration"): probes that hit a dead end are replaced, so deep levels are seen. The few nodes
//! with much room left hold most of a tree, so they are picked more often and stand for fewer.
//!
//! Only `+ - * /` touch a float, so every CPU gets the same figures.

use super::frozen::sampling::*;
use super::tree::{SearchTree, Visitor};
use crate::job::Stopped;

/// The estimated figures for all nodes at one depth.
pub(super) struct Level {
    pub nodes: f64,
    pub steps: f64,
}

pub(super) struct Profile {
    /// From the root down.
    pub levels: Vec<Level>,
    /// The memory that the nodes on one path hold.
    pub path_bytes: u64,
    /// Whether sampling reached the leaves. It gives up on a tree that nobody could search.
    pub is_whole: bool,
    /// What taking the sample cost.
    spent_steps: u64,
}

impl Profile {
    pub fn of<T: SearchTree>(tree: &mut T, root: &T::Node) -> Self {
        // A single probe shows how many the budget allows.
        let probe = Self::sampled(tree, root, 1);
        match (BUDGET_STEPS / probe.spent_steps) as usize {
            0 | 1 => probe,
            affordable => Self::sampled(tree, root, affordable.min(MAX_SAMPLE)),
        }
    }

    pub fn steps(&self) -> f64 {
        self.levels.iter().map(|level| level.steps).sum()
    }

    fn sampled<T: SearchTree>(tree: &mut T, root: &T::Node, size: usize) -> Self {
        let mut profile =
            Self { levels: Vec::new(), path_bytes: 0, is_whole: false, spent_steps: 0 };
        let mut picked: Vec<(f64, T::Node)>;
        let mut sample = vec![(1.0, root)];
        loop {
            let census = Pass::over(tree, &sample, None);
            let nodes = sample.iter().map(|(stands_for, _)| stands_for).sum();
            let bytes = sample.iter().map(|(_, node)| T::bytes(node)).max().unwrap_or(0);
            profile.levels.push(Level { nodes, steps: census.level_steps });
            profile.path_bytes += bytes as u64;
            profile.spent_steps += 2 * census.sample_steps;
            let limit = if profile.spent_steps > BUDGET_STEPS { HOPELESS_STEPS } else { MAX_STEPS };
            profile.is_whole = census.length == 0.0;
            if profile.is_whole || profile.steps() > limit {
                return profile;
            }
            picked = Pass::over(tree, &sample, Some(census.length / size as f64)).picked;
            sample = picked.iter().map(|(stands_for, node)| (*stands_for, node)).collect();
        }
    }
}

/// One pass over the children of a level's sample, which picks the next level's by systematic
/// sampling: each child's chance is in proportion to its weight.
///
/// A child's weight is the guessed size of its subtree, times the nodes that its parent stands for.
/// Put the weights end to end on a line, and mark one point in each stride of it. With weights
/// 1, 6, 1 and a stride of 4, points at 2 and 6 both pick the second child, which then stands for
/// 8 / 6 times as many nodes as its parent. A pass without a stride only measures the line.
struct Pass<Node> {
    stride: Option<f64>,
    /// How many nodes the open one stands for.
    stands_for: f64,
    /// The guessed size of its next child's subtree.
    guess: f64,
    /// The weights so far.
    length: f64,
    level_steps: f64,
    sample_steps: u64,
    points: u64,
    /// Each with the nodes that it stands for.
    picked: Vec<(f64, Node)>,
}

impl<Node> Pass<Node> {
    fn over<T>(tree: &mut T, sample: &[(f64, &Node)], stride: Option<f64>) -> Self
    where
        T: SearchTree<Node = Node>,
    {
        let mut pass = Self {
            stride,
            stands_for: 0.0,
            guess: 1.0,
            length: 0.0,
            level_steps: 0.0,
            sample_steps: 0,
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

/// Where a point lies, in strides: 0.5, 1.119, 2.738, and so on. Its place within the stride moves
/// by the golden ratio, since evenly spaced points could all fall in one column of the board.
fn point(index: u64) -> f64 {
    index as f64 + ((500 + 619 * index) % 1000) as f64 / 1000.0
}

impl<T: SearchTree> Visitor<T> for Pass<T::Node> {
    fn spend(&mut self, steps: usize) {
        self.level_steps += self.stands_for * steps as f64;
        self.sample_steps += steps as u64;
    }

    /// Guesses a subtree's size as (rows + queens) choose queens. Any guess leaves the estimate
    /// unbiased; a good one lowers its variance.
    fn expect(&mut self, queens: usize, rows: usize) {
        self.guess = (1..=queens.min(12)).map(|i| (rows + i) as f64 / i as f64).product();
    }

    fn child(&mut self, tree: &mut T, make: impl FnOnce(&T) -> T::Node) -> Result<(), Stopped> {
        self.length += self.stands_for * self.guess;
        let Some(stride) = self.stride else { return Ok(()) };
        let before = self.points;
        while point(self.points) * stride < self.length {
            self.points += 1;
        }
        if self.points > before {
            self.picked.push(((self.points - before) as f64 * stride / self.guess, make(tree)));
        }
        Ok(())
    }
}
