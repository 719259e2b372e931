//! Most tickets would be lost in the first rows. So the nodes some rows down are listed once, and
//! a draw starts from their tickets.

use fastrand::Rng;

use super::{MAX_SIDE, TicketTree};
use crate::engine::Runner;
use crate::error::Result;
use crate::job::Cost;
use crate::problem::Square;
use crate::study::sampling::random::stream;
use crate::study::sampling::sample::draw::Draw;

/// The most nodes of one level that the table is meant to hold.
const MAX_NODES: f64 = 1e6;
/// The table is made as deep as is best for this many samples.
const TYPICAL_SAMPLES: f64 = 100.0;
const MAX_PROBES: usize = 2000;
const BATCH_DRAWS: usize = 2000;
/// For each row of the board, the time to list one node, and to follow one ticket.
const NODE_SECONDS: f64 = 3e-9;
const DRAW_SECONDS: f64 = 12e-9;

/// The nodes of one depth that have tickets.
pub(crate) struct TicketTable<'a> {
    tree: &'a TicketTree,
    depth: usize,
    /// The columns of each node's queens, end to end.
    paths: Vec<u8>,
    /// Each node's first ticket, and then the number of tickets.
    starts: Vec<u128>,
    /// The node that has every 2^`shift`th ticket. A binary search would miss the cache ten times.
    guide: Vec<u32>,
    shift: u32,
}

impl<'a> TicketTable<'a> {
    /// The best depth for the table, and the cost of a typical sample with it. `None` if no probe
    /// finds a placement, so that there may be none.
    ///
    /// This is Knuth's estimate of a tree's size, from probes that follow tickets which no node
    /// has lost.
    pub fn forecast(tree: &TicketTree) -> Option<(usize, Cost)> {
        let (side, mut rng) = (tree.side(), stream(0, 0));
        let probes = (5 * side * side).min(MAX_PROBES);
        // For each depth, its tickets and its nodes.
        let mut levels = vec![(0.0, 0.0); side];
        for _ in 0..probes {
            let (mut node, mut stands_for) = (tree.root.clone(), 1.0 / probes as f64);
            for (row, level) in levels.iter_mut().enumerate() {
                let kept: u128 = tree.children(&node, row).map(|child| child.1).sum();
                let ticket = rng.u128(..kept.max(1));
                let Some((col, _)) = tree.follow(&node, row, ticket) else { break };
                tree.place(&mut node, row, col);
                level.0 += stands_for * kept as f64;
                stands_for *= kept as f64 / tree.tickets(&node) as f64;
                level.1 += stands_for;
            }
        }
        let placements = Some(levels[side - 1].0).filter(|&placements| placements > 0.0)?;
        let mut listed = 0.0;
        let costs = (1..).zip(levels).take_while(|(_, level)| level.1 <= MAX_NODES);
        let costs = costs.map(|(depth, (tickets, nodes))| {
            listed += nodes;
            let seconds =
                listed * NODE_SECONDS / TYPICAL_SAMPLES + tickets / placements * DRAW_SECONDS;
            let shared_bytes = listed as u64 * (24 + depth as u64) + tree.attacks.bytes() as u64;
            (depth, Cost { seconds: seconds * side as f64, shared_bytes, thread_bytes: 0 })
        });
        costs.min_by(|one, other| one.1.seconds.total_cmp(&other.1.seconds))
    }

    pub(in crate::study::sampling) fn new(
        tree: &'a TicketTree,
        depth: usize,
        runner: &Runner,
    ) -> Result<Self> {
        let (paths, starts) = (Vec::new(), vec![0, tree.tickets(&tree.root)]);
        let mut table = Self { tree, depth: 0, paths, starts, guide: Vec::new(), shift: 0 };
        // The depth is from a forecast, which may have missed most of a level.
        while table.depth < depth && table.nodes() as f64 <= MAX_NODES {
            table.deepen(runner)?;
        }
        table.shift = (table.tickets() / table.nodes().max(1) as u128).max(1).ilog2();
        for node in 0..table.nodes() {
            let marks = table.starts[node + 1].div_ceil(1 << table.shift);
            table.guide.resize(marks as usize, node as u32);
        }
        Ok(table)
    }

    fn tickets(&self) -> u128 {
        self.starts[self.nodes()]
    }

    fn nodes(&self) -> usize {
        self.starts.len() - 1
    }

    fn path(&self, node: usize) -> &[u8] {
        &self.paths[node * self.depth..][..self.depth]
    }

    fn deepen(&mut self, runner: &Runner) -> Result<()> {
        let (mut paths, mut starts, mut total) = (Vec::new(), vec![0], 0);
        for path in (0..self.nodes()).map(|node| self.path(node)) {
            runner.check()?;
            let node = self.tree.node(path);
            for (col, tickets) in self.tree.children(&node, self.depth).filter(|child| child.1 > 0)
            {
                paths.extend(path);
                paths.push(col as u8);
                total += tickets;
                starts.push(total);
            }
        }
        (self.depth, self.paths, self.starts) = (self.depth + 1, paths, starts);
        Ok(())
    }

    /// The node that has this ticket, and which of its own tickets that is.
    fn locate(&self, ticket: u128) -> (usize, u128) {
        let mut node = self.guide[(ticket >> self.shift) as usize] as usize;
        while self.starts[node + 1] <= ticket {
            node += 1;
        }
        (node, ticket - self.starts[node])
    }

    /// The placement that has this ticket of a listed node, if any has.
    fn redeem(&self, (listed, mut ticket): (usize, u128)) -> Option<Vec<Square>> {
        let (tree, mut node) = (self.tree, self.tree.node(self.path(listed)));
        let mut path = [0; MAX_SIDE];
        path[..self.depth].copy_from_slice(self.path(listed));
        for (row, entry) in path.iter_mut().enumerate().take(tree.side()).skip(self.depth) {
            let col;
            (col, ticket) = tree.follow(&node, row, ticket)?;
            tree.place(&mut node, row, col);
            *entry = col as u8;
        }
        let queen =
            |(&row, col): (&u32, u8)| Square::new(row.into(), tree.cols[col as usize].into());
        Some(tree.rows.iter().zip(path).map(queen).collect())
    }
}

impl Draw for TicketTable<'_> {
    fn batch(&self, most: usize, rng: &mut Rng, _: &Runner) -> Result<Vec<Vec<Square>>> {
        // All are looked up first, so that their cache misses overlap.
        let draw = |_| self.locate(rng.u128(..self.tickets()));
        let tickets: Vec<_> = (0..BATCH_DRAWS).map(draw).collect();
        Ok(tickets.into_iter().filter_map(|ticket| self.redeem(ticket)).take(most).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::Board;
    use crate::study::sampling::rooks::Rooks;
    use crate::study::sampling::tests::{boards, listed, variants};

    #[test]
    fn each_placement_has_exactly_one_ticket() {
        let mut checked = 0;
        for board in
            boards(8).take(150).chain([Board::new(8, 8).unwrap()]).chain(variants(7).take(100))
        {
            let rooks = Rooks::new(&board, board.rows(), Default::default()).unwrap();
            let Some(tree) = rooks.as_ref().and_then(TicketTree::new) else { continue };
            for depth in [0, 1, tree.side() / 2, tree.side()] {
                let table =
                    Runner::unwatched(|runner| TicketTable::new(&tree, depth, runner)).unwrap();
                let redeemed = (0..table.tickets()).filter_map(|at| table.redeem(table.locate(at)));
                let mut redeemed: Vec<_> = redeemed.collect();
                redeemed.iter_mut().for_each(|queens| queens.sort());
                redeemed.sort();
                assert_eq!(redeemed, listed(&board, board.rows()), "{board:?}");
                checked += redeemed.len();
            }
        }
        assert!(checked > 1000, "{checked}");
    }
}
