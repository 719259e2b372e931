//! Exact samples of boards that need a queen on every open row and column.
//!
//! Give each node of the search tree some *tickets*: one for a finished placement, and for any
//! other node at least as many as its children have together. Draw one of the root's tickets, and
//! follow it down. It reaches a placement, or it is one that no child took, and we draw again.
//! Each placement has exactly one ticket, so all are equally likely.
//!
//! The fewer tickets to spare, the fewer draws. A node gets the product of f(r) over the columns
//! without a queen, where r is the column's number of free squares, f(1) = 1, and
//! f(r + 1) >= f(r) exp(1 / (e f(r))). This is Huber's bound on a permanent. To see that the
//! children never have more, let x be the sum of 1 / f(r - 1) over the columns that are free in the
//! next row. Each of those loses a square, so the children have at most x exp(-x / e) of their
//! parent's tickets, and that is at most 1.

mod table;

use std::f64::consts::E;

pub(super) use table::TicketTable;

use crate::bits::members;
use crate::problem::{AttackTable, Occupancy, Square};
use crate::study::sampling::rooks::Rooks;

const MAX_SIDE: usize = 64;

/// The search tree. It fills the open rows in a fixed order, and numbers the open columns from 0.
pub(crate) struct TicketTree {
    rows: Vec<u32>,
    cols: Vec<u32>,
    root: Node,
    /// With a word for each column, and a bit for each row.
    attacks: AttackTable,
    /// f(r), for each r.
    factors: [f64; MAX_SIDE + 1],
}

#[derive(Clone)]
struct Node {
    /// The columns without a queen.
    cols: u64,
    /// For each column, the rows in which it is free.
    free: [u64; MAX_SIDE],
}

impl TicketTree {
    /// `None` unless each open line needs a queen, and they and the tickets fit their integers.
    pub(super) fn new(rooks: &Rooks) -> Option<Self> {
        let [rows, cols] = rooks.listed()?;
        if rooks.queens > MAX_SIDE || [rows.len(), cols.len()] != [rooks.queens; 2] {
            return None;
        }
        // The rows that lose the most tickets come first, so that the table takes those losses.
        let unsorted = Self::in_order(rooks, rows.into(), cols.into());
        let kept = |row| unsorted.children(&unsorted.root, row).map(|child| child.1).sum::<u128>();
        unsorted.tickets(&unsorted.root).checked_mul(2)?;
        let mut order: Vec<_> = (0..rows.len()).collect();
        order.sort_by_cached_key(|&row| kept(row));
        Some(Self::in_order(rooks, order.into_iter().map(|row| rows[row]).collect(), cols.into()))
    }

    fn in_order(rooks: &Rooks, rows: Vec<u32>, cols: Vec<u32>) -> Self {
        let (board, rules) = (&rooks.board, rooks.board.rules());
        let column =
            |&col: &u32| rows.iter().map(|&row| Square::new(row.into(), col.into())).collect();
        let words: Vec<Vec<_>> = cols.iter().map(column).collect();
        let placed = Occupancy::of(rules, board.placed(), 0);
        let is_free = |at| !board.is_blocked(at) && !placed.attacks(at);
        let mut root = Node { cols: u64::MAX >> (MAX_SIDE - cols.len()), free: [0; MAX_SIDE] };
        for (free, squares) in root.free.iter_mut().zip(&words) {
            *free = squares.iter().rfold(0, |mask, &at| mask << 1 | u64::from(is_free(at)));
        }

        let mut factors = [0.0; MAX_SIDE + 1];
        factors[1] = 1.0;
        for r in 1..MAX_SIDE {
            // This exceeds exp(t) by far more than any product is rounded, and needs no library
            // function that platforms round differently.
            let t = 1.0 / (E * factors[r]);
            factors[r + 1] = factors[r] * (1.0 + t + 0.6 * t * t);
        }
        Self { rows, cols, root, attacks: AttackTable::new(rules, &words), factors }
    }

    fn side(&self) -> usize {
        self.rows.len()
    }

    fn spared(&self, row: usize, col: usize) -> &[u64] {
        self.attacks.spared((col, row))
    }

    fn place(&self, node: &mut Node, row: usize, col: usize) {
        node.cols &= !(1 << col);
        node.free.iter_mut().zip(self.spared(row, col)).for_each(|(free, spared)| *free &= spared);
    }

    /// The node with queens on these columns of the first rows.
    fn node(&self, path: &[u8]) -> Node {
        let mut node = self.root.clone();
        path.iter().enumerate().for_each(|(row, &col)| self.place(&mut node, row, col.into()));
        node
    }

    /// Rounding down keeps the children within their parent's tickets. It saturates.
    #[inline(always)]
    fn bound(&self, cols: u64, free: impl Fn(usize) -> u64) -> u128 {
        let factor = |col| self.factors[free(col).count_ones() as usize];
        members(cols).map(factor).product::<f64>() as u128
    }

    fn tickets(&self, node: &Node) -> u128 {
        self.bound(node.cols, |col| node.free[col])
    }

    /// Each column that is free in `row`, with the tickets of the child that has a queen there.
    fn children(&self, node: &Node, row: usize) -> impl Iterator<Item = (usize, u128)> {
        let is_free = |col: usize| node.free[col] >> row & 1;
        let free = members(node.cols).fold(0, |free, col| free | is_free(col) << col);
        members(free).map(move |col| {
            let spared = self.spared(row, col);
            (col, self.bound(node.cols & !(1 << col), |other| node.free[other] & spared[other]))
        })
    }

    /// The child that has this one of `node`'s tickets, and which of its own tickets that is.
    fn follow(&self, node: &Node, row: usize, mut ticket: u128) -> Option<(usize, u128)> {
        self.children(node, row).find_map(|(col, tickets)| match ticket.checked_sub(tickets) {
            Some(rest) => {
                ticket = rest;
                None
            }
            None => Some((col, ticket)),
        })
    }
}
