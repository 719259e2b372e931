//! Cuts a pattern into a core, which is walked, and what hangs on it, which is summed away.

use super::boards::Boards;
use super::lattice::Lattice;
use super::pattern::{DIAGONAL, Pattern};
use super::trees::Tree;
use super::{lattice, slide};
use crate::bits::members;
use crate::job::{Stop, Stopped};
use crate::problem::Direction;

pub(super) struct CutPattern {
    core: Pattern,
    /// The core's point whose rising diagonal holds the trees.
    anchor: usize,
    trees: Vec<Tree>,
    /// How many points shared only a column, and how many only a row.
    leaves: [u32; 2],
}

impl CutPattern {
    /// The cheapest cut of a connected pattern, for counting on `boards`.
    pub fn new(pattern: Pattern, boards: &Boards) -> Self {
        let (pattern, leaves) = pluck_straight_leaves(pattern);
        let uncut =
            Self { core: pattern, anchor: pattern.first_point(), trees: Vec::new(), leaves };
        if pattern.leaves() == 0 {
            return uncut;
        }
        let loops = uncut.loops();
        // A mirror image has as many layings, and turns the falling diagonals into rising ones.
        let images = [pattern, pattern.swapped(DIAGONAL)];
        let cuts = images.into_iter().flat_map(|image| {
            members(image.points()).map(move |anchor| Self::at(image, anchor, leaves))
        });
        // Time grows as the side to this power: that of the walk, or of the costliest tree. A run
        // of square boards adds one to a tree's, since it is summed again for each board.
        let cost = |cut: &Self| {
            let walked = loops - (pattern.points() ^ cut.core.points()).count_ones() as usize;
            let summed =
                |tree: &Tree| 1 + usize::from(!tree.is_leaf()) + usize::from(boards.are_squares());
            cut.trees.iter().map(summed).fold(walked, usize::max)
        };
        cuts.fold(uncut, |best, cut| std::cmp::min_by_key(best, cut, cost))
    }

    fn at(pattern: Pattern, anchor: usize, leaves: [u32; 2]) -> Self {
        let trees = Tree::hanging(&pattern, anchor, Direction::Rising);
        let hanging = trees.iter().flat_map(|tree| members(tree.points));
        Self { core: hanging.fold(pattern, Pattern::without), anchor, trees, leaves }
    }

    /// How many nested loops walk the core.
    fn loops(&self) -> usize {
        lattice::basis(&self.core, self.anchor).len()
    }

    /// The whole pattern's layings on each board.
    pub fn layings(&self, boards: &Boards, stop: &Stop) -> Result<Vec<i128>, Stopped> {
        let lattice = Lattice { start: None, basis: lattice::basis(&self.core, self.anchor) };
        let mut layings = if self.trees.is_empty() {
            slide::bare(&lattice, boards, stop)?
        } else {
            slide::with_trees(&lattice, &self.trees, boards, stop)?
        };
        boards.hang_leaves(self.leaves, &mut layings);
        Ok(layings)
    }
}

/// Takes off points that share only a column, or only a row, until none is left; and counts them.
pub(super) fn pluck_straight_leaves(mut pattern: Pattern) -> (Pattern, [u32; 2]) {
    let mut leaves = [0; 2];
    loop {
        let straight = members(pattern.leaves()).find_map(|point| {
            let holds = |&family: &Direction| pattern.mates(point, family) != 0;
            Some((point, [Direction::Column, Direction::Row].iter().position(holds)?))
        });
        let Some((point, axis)) = straight else { return (pattern, leaves) };
        pattern = pattern.without(point);
        leaves[axis] += 1;
    }
}
