//! Trees: the parts of a pattern that hang on it by a single line and hold no cycle.
//!
//! How many ways a tree can be laid depends only on where that line is. So a tree is summed away,
//! from its leaves inwards, into one number for each position of the line.

use super::pattern::{FAMILIES, Pattern, Points};
use super::ruling::Ruling;
use crate::bits::members;
use crate::job::{Stop, Stopped};
use crate::problem::Direction;

/// A point on a line, and the trees that hang on its other lines.
pub(super) struct Tree {
    /// The family of the line that it hangs on.
    family: Direction,
    branches: Vec<Tree>,
    pub points: Points,
}

impl Tree {
    /// Every tree that hangs on the line of `family` through `anchor`, with the anchor left out.
    pub fn hanging(pattern: &Pattern, anchor: usize, family: Direction) -> Vec<Self> {
        let mates = pattern.mates(anchor, family);
        let grow = |root| Self::grow(pattern, root, family, &mut (mates | 1 << anchor));
        members(mates).filter_map(grow).collect()
    }

    /// The tree from `root` outwards, unless a line leads back to a point that has been `seen`.
    fn grow(pattern: &Pattern, root: usize, family: Direction, seen: &mut Points) -> Option<Self> {
        let mut tree = Self { family, branches: Vec::new(), points: 1 << root };
        for other in FAMILIES.into_iter().filter(|&other| other != family) {
            let mates = pattern.mates(root, other);
            if mates & *seen != 0 {
                return None;
            }
            *seen |= mates;
            for mate in members(mates) {
                let branch = Self::grow(pattern, mate, other, seen)?;
                tree.points |= branch.points;
                tree.branches.push(branch);
            }
        }
        Some(tree)
    }

    pub fn is_leaf(&self) -> bool {
        self.branches.is_empty()
    }

    /// For each line of its family on a board, the ways to lay the tree with its root on the line.
    pub fn layings(&self, sides: [i64; 2], stop: &Stop) -> Result<Vec<u64>, Stopped> {
        if self.is_leaf() {
            return Ok(lengths(self.family, sides));
        }
        let branches =
            self.branches.iter().map(|tree| Ok((tree.family, tree.layings(sides, stop)?)));
        let branches = branches.collect::<Result<Vec<_>, _>>()?;
        let mut layings = vec![0; Ruling::new(self.family, sides).len()];
        let mut ways = vec![0; sides[1] as usize];
        for row in 0..sides[0] {
            stop.check()?;
            ways.fill(1);
            for (family, branch) in &branches {
                let lines = Ruling::new(*family, sides).along(row);
                ways.iter_mut().zip(lines).for_each(|(ways, line)| *ways *= branch[line]);
            }
            let lines = Ruling::new(self.family, sides).along(row);
            ways.iter().zip(lines).for_each(|(ways, line)| layings[line] += ways);
        }
        Ok(layings)
    }
}

/// The squares on each line of a family.
fn lengths(family: Direction, [rows, cols]: [i64; 2]) -> Vec<u64> {
    match family {
        Direction::Row => vec![cols as u64; rows as usize],
        Direction::Column => vec![rows as u64; cols as usize],
        Direction::Rising | Direction::Falling => {
            (1..rows + cols).map(|i| i.min(rows + cols - i).min(rows).min(cols) as u64).collect()
        }
    }
}
