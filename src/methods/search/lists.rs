//! Search over lists of spots, for areas that are mostly blocked or wider than a mask.
//!
//! A node lists the spots that are still open, so its cost follows what is left of the board and
//! not the board's size. Where every open row, column or region must take a queen, it branches on
//! the one with the fewest spots. Otherwise it branches on where the next queen down stands.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use super::frozen::lists::*;
use super::loads::{Loads, pairs_among};
use super::spots::{Orbit, double_clashes, leapt_to, peaceful_pairs, square};
use super::tree::{SearchTree, Visitor};
use crate::job::Stopped;
use crate::problem::{Rules, Spot};

#[derive(Clone)]
pub(super) struct Lists {
    orbit: Orbit,
    /// Outside the classic game, where the spots are single squares in reading order.
    rules: Option<Rules>,
    fewest: usize,
    most: usize,
    /// Scratch space: the spots on each line, by family.
    loads: [Loads; 4],
}

pub(super) struct ListNode {
    /// In ascending order of row.
    open: Vec<Spot>,
    /// How many spots were sifted to make that list.
    sifted: usize,
    taken: usize,
}

impl ListNode {
    /// The child that takes `spot`, and goes on among `rest`.
    fn taking(&self, spot: Spot, rest: &[Spot], tree: &Lists) -> Self {
        let (mut open, sifted) = tree.orbit.spared(rest, spot);
        if let Some(rules) = &tree.rules {
            for family in spot.len()..rules.families() {
                let line = rules.line_in(family, square(spot));
                open.retain(|&other| rules.line_in(family, square(other)) != line);
            }
            while let Some(at) = { leapt_to(&open, spot, rules).next() } {
                open.remove(at);
            }
        }
        Self { open, sifted, taken: self.taken + 1 }
    }
}

impl Lists {
    /// The tree and its root. `spots` come in ascending order of row; `ks` counts spots.
    pub fn new(
        spots: Vec<Spot>,
        orbit: Orbit,
        rules: Option<Rules>,
        ks: RangeInclusive<usize>,
    ) -> (Self, ListNode) {
        let loads = std::array::from_fn(|family| Loads::new(&spots, family));
        let tree = Self { orbit, rules, fewest: *ks.start(), most: *ks.end(), loads };
        (tree, ListNode { sifted: spots.len(), open: spots, taken: 0 })
    }

    fn tally(&mut self, open: &[Spot]) {
        self.loads.iter_mut().for_each(|tally| tally.count(open));
    }

    fn can_count_pairs(&self, open: &[Spot]) -> bool {
        if let Some(rules) = &self.rules {
            return rules.families() <= self.loads.len() && open.len() >= WORTH_SORTING_VARIANTS;
        }
        self.orbit == Orbit::Single || self.orbit == Orbit::Pair && open.len() >= WORTH_SORTING
    }

    /// Counts the ways to take two more spots without visiting them, by inclusion and exclusion:
    /// all pairs, less the pairs that share a line, plus those that share two and were taken twice.
    fn report_pairs(
        &mut self,
        node: &ListNode,
        visitor: &mut impl Visitor<Self>,
    ) -> Result<(), Stopped> {
        let (open, paired) = (&node.open, self.orbit == Orbit::Pair);
        if let Some(rules) = &self.rules {
            visitor.spend(VARIANT_SORT_STEPS * open.len());
            return visitor.found(node.taken + 2, || peaceful_pairs(open, rules));
        }
        visitor.spend(if paired { SORT_STEPS } else { TALLY_STEPS } * open.len());
        visitor.found(node.taken + 2, || {
            self.tally(open);
            let clashes: u64 = self.loads.iter().map(Loads::clashes).sum();
            let doubles = if paired { double_clashes(open) } else { 0 };
            pairs_among(open.len() as u64) + doubles - clashes
        })
    }

    /// The line of `families` with the fewest spots, as its family and number.
    fn tightest_line(
        &mut self,
        open: &[Spot],
        families: impl Iterator<Item = usize> + Clone,
    ) -> Option<(usize, u32)> {
        self.tally(open);
        let tightest = families.clone().filter_map(|f| Some((self.loads[f].tightest()?, f)));
        let ((fewest, line), family) = tightest.min()?;
        if fewest > MAX_TIE_SPOTS {
            return Some((family, line));
        }
        // Among equally tight lines, take the one whose spots attack the most other spots. On
        // blocked boards that leaves a tree of a third the size.
        let mut attacks = Vec::with_capacity(open.len());
        for family in families {
            for spot in open.iter().filter(|spot| self.loads[family].beside(spot) == fewest) {
                let attacked: u32 = self.loads.iter().map(|tally| tally.beside(spot)).sum();
                attacks.push(((family, spot[family]), attacked));
            }
        }
        attacks.sort_unstable();
        let total = |line: &&[(_, u32)]| Reverse(line.iter().map(|spot| spot.1).sum::<u32>());
        attacks.chunks(fewest as usize).min_by_key(total).map(|line| line[0].0)
    }
}

impl SearchTree for Lists {
    type Node = ListNode;

    const STEP_SECONDS: f64 = super::tuning::LISTS_STEP_SECONDS;

    fn open(&mut self, node: &ListNode, visitor: &mut impl Visitor<Self>) -> Result<(), Stopped> {
        let open = node.open.as_slice();
        let (needed, allowed) = (self.fewest.saturating_sub(node.taken), self.most - node.taken);
        visitor.spend(NODE_STEPS + SIFT_STEPS * node.sifted);
        if needed <= 1 {
            visitor.found(node.taken + 1, || open.len() as u64)?;
        }

        // Placements with one more spot are reported. All others need two more at least.
        let at_least = needed.max(2);
        if allowed.min(open.len()) < at_least {
            return Ok(());
        }
        if allowed == 2 && self.can_count_pairs(open) {
            return self.report_pairs(node, visitor);
        }
        visitor.spend(GLANCE_STEPS * open.len());
        // These families may have few enough lines that each must take a queen.
        let scarce = 0..2 + usize::from(self.rules.as_ref().is_some_and(Rules::has_regions));
        let [rows, cols] = [0, 1].map(|family| self.loads[family].glance(open));
        let glances =
            [rows, cols, if scarce.len() > 2 { self.loads[2].glance(open) } else { cols }];
        let (rows, room) = (rows.lines, rows.lines.min(cols.lines).min(glances[2].lines));
        if room < at_least {
            return Ok(());
        }
        if room == 2 && self.can_count_pairs(open) {
            return self.report_pairs(node, visitor);
        }

        let must_fill = scarce.filter(|&family| glances[family].lines == needed);
        let mut branch = must_fill.clone().find_map(|f| Some((f, glances[f].lonely?)));
        if branch.is_none() && room == needed {
            visitor.spend(2 * TALLY_STEPS * open.len());
            branch = self.tightest_line(open, must_fill);
        }
        if let Some((family, line)) = branch {
            visitor.expect(needed - 1, rows - 1);
            for &spot in open.iter().filter(|spot| spot[family] == line) {
                visitor.child(self, |tree| node.taking(spot, open, tree))?;
            }
        } else {
            let mut below = open;
            let by_row = open.chunk_by(|a, b| a[0] == b[0]);
            for (row, rows_below) in by_row.zip((at_least - 1..rows).rev()) {
                below = &below[row.len()..];
                visitor.expect(allowed - 1, rows_below);
                for &spot in row {
                    visitor.child(self, |tree| node.taking(spot, below, tree))?;
                }
            }
        }
        Ok(())
    }

    fn scratch_bytes(&self) -> usize {
        self.loads.iter().map(Loads::bytes).sum()
    }

    fn bytes(node: &ListNode) -> usize {
        node.sifted * size_of::<Spot>()
    }
}
