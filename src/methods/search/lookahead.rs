//! Tells a listing whether the queens so far can be completed.
//!
//! A listing must go from the top row down, where a dead end shows late. The search over lists is
//! free to take the tightest line first, and so finds out far sooner.

use super::lists::{Lists, Node};
use super::spots::{self, Orbit};
use super::tree::{Tree, Visitor};
use crate::job::Stopped;
use crate::problem::{Region, Rules, Square};

/// Each queen keeps a list of the squares left to it, so larger regions go without.
const MAX_SQUARES: u128 = 1 << 15;

pub(crate) struct Lookahead {
    tree: Lists,
    rules: Rules,
    /// What is open before the first queen, before the second, and so on.
    path: Vec<Node>,
}

impl Lookahead {
    /// For placements of exactly `k` queens, above 0. `None` if the region is too large.
    pub fn new(region: &Region, k: usize) -> Option<Self> {
        let spots = spots::of_region(region, MAX_SQUARES)?;
        let (tree, root) = Lists::new(spots, Orbit::Single, k..=k);
        Some(Self { tree, rules: region.rules(), path: vec![root] })
    }

    /// Keeps the first `kept` queens, adds `queen` below them, and tells if the rest still fit.
    pub fn admits(&mut self, kept: usize, queen: Square) -> bool {
        self.path.truncate(kept + 1);
        self.path.push(self.path[kept].below(spots::of_square(queen, self.rules)));
        self.can_finish()
    }

    /// Whether the queens so far, who are not yet all, can be completed.
    pub fn can_finish(&mut self) -> bool {
        self.path.last().is_some_and(|node| self.tree.open(node, &mut StopAtFirst).is_err())
    }
}

struct StopAtFirst;

impl Visitor<Lists> for StopAtFirst {
    fn found(&mut self, _: usize, count: impl FnOnce() -> u64) -> Result<(), Stopped> {
        if count() > 0 { Err(Stopped) } else { Ok(()) }
    }

    fn child(&mut self, tree: &mut Lists, make: impl FnOnce() -> Node) -> Result<(), Stopped> {
        tree.open(&make(), self)
    }
}
