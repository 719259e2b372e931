//! Every way to fill a narrow area's last few rows, where each must take a queen.
//!
//! Most of a walk's steps are in these rows, and most of its time goes on guessing wrongly whether
//! a row has another safe square. So they are filled breadth first, in a loop with no such branch.
//! Parents keep their order, and so do their children, which is the order of a listing.

use std::hint::select_unpredictable;

use super::masks::Masks;
use crate::problem::Square;

/// One byte of a word holds each row's column.
const MAX_ROWS: usize = 8;

/// The most ways to give the rows different columns, which bounds the memory.
const MAX_WAYS: u64 = 1 << 16;

#[derive(Clone, Copy, Default)]
struct Ending {
    masks: Masks,
    /// The safe squares of the next row.
    safe: u64,
    /// The columns so far, the latest in the lowest byte.
    cols: u64,
}

pub(super) struct Endings {
    /// From the bottom: each row, and its free squares.
    rows: Vec<(u64, u64)>,
    /// `found[next..len]` are still to be taken. They fill the lowest `filled` rows.
    found: Vec<Ending>,
    next: usize,
    len: usize,
    filled: usize,
    spare: Vec<Ending>,
}

impl Endings {
    /// From an area's rows, the lowest first, and how many of its columns will stay empty.
    pub fn new(rows: impl Iterator<Item = (u64, u64)>, empty_cols: u64) -> Self {
        let ways = (1..).scan(1, |ways, rows| {
            *ways *= empty_cols + rows;
            (*ways <= MAX_WAYS).then_some(())
        });
        let rows = rows.zip(ways).map(|(row, ())| row).take(MAX_ROWS).collect();
        let buffer = vec![Ending::default()];
        Self { rows, found: buffer.clone(), next: 0, len: 0, filled: 0, spare: buffer }
    }

    /// Whether it can fill so many rows, and that is worth it.
    pub fn takes(&self, rows: usize) -> bool {
        (3..=self.rows.len()).contains(&rows)
    }

    /// Fills the lowest `rows` rows in every way, below the `masks` of `row`. Returns the steps.
    pub fn find(&mut self, masks: Masks, row: u64, rows: usize) -> usize {
        let (top, free) = self.rows[rows - 1];
        let masks = masks.down(top - row);
        let root = Ending { masks, safe: free & !masks.word(), cols: 0 };
        self.found[0] = root;
        (self.next, self.len, self.filled) = (0, usize::from(root.safe != 0), rows);
        let mut steps = 0;
        for rank in (0..rows).rev() {
            let parents = &self.found[..self.len];
            let children: usize =
                parents.iter().map(|parent| parent.safe.count_ones() as usize).sum();
            if self.spare.len() < children {
                self.spare.resize(children, Ending::default());
            }
            let next_row = rank.checked_sub(1).map(|below| self.rows[below]);
            self.len = extend(parents, self.rows[rank].0, next_row, &mut self.spare);
            std::mem::swap(&mut self.found, &mut self.spare);
            steps += children;
        }
        steps
    }

    /// The next one's queens, from the top.
    pub fn take(&mut self) -> Option<impl Iterator<Item = Square>> {
        let cols = self.found[..self.len].get(self.next)?.cols.to_le_bytes();
        self.next += 1;
        let queens = self.rows[..self.filled].iter().zip(cols).rev();
        Some(queens.map(|(&(row, _), col)| Square::new(row, col.into())))
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }
}

/// Gives each parent a queen on `row` in every way, and keeps the children that have a safe square
/// on the `next` row, if there is one. Returns their number.
fn extend(
    parents: &[Ending],
    row: u64,
    next: Option<(u64, u64)>,
    children: &mut [Ending],
) -> usize {
    let (next_row, free) = next.unwrap_or((row, 0));
    let (mut read, mut written, mut untried) = (0, 0, 0);
    while let Some(parent) = parents.get(read) {
        untried = select_unpredictable(untried == 0, parent.safe, untried);
        let col = untried.trailing_zeros().into();
        untried &= untried - 1;
        read += usize::from(untried == 0);
        let mut masks = parent.masks;
        masks.toggle(col);
        masks = masks.down(next_row - row);
        let safe = free & !masks.word();
        children[written] = Ending { masks, safe, cols: parent.cols << 8 | col };
        written += usize::from((safe != 0) | next.is_none());
    }
    written
}
