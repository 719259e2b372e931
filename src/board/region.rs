//! The squares that are left once blocked squares and placed queens are taken out.

use rustc_hash::FxHashSet;

use super::{Board, Square, Symmetry};
use crate::error::{Error, Result};

/// The most crossings of open rows with open columns that a region may be cut from.
const MAX_CROSSINGS: u128 = 1 << 22;

/// The free squares of a board, within their bounding box.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Region {
    rows: u64,
    cols: u64,
    /// Where the box's top left square lies on the board.
    origin: Square,
    /// In reading order, relative to the box. `None` if the whole box is free, however large.
    free: Option<Vec<Square>>,
}

impl Region {
    pub fn plain(rows: u64, cols: u64) -> Self {
        Self { rows, cols, origin: Square::new(0, 0), free: None }
    }

    /// The squares of `board` that are neither blocked nor on a line with a placed queen.
    pub fn of(board: &Board) -> Result<Self> {
        if board.blocked.is_empty() && board.placed.is_empty() {
            return Ok(Self::plain(board.rows, board.cols));
        }
        let [rows, cols, rising, falling] = [0, 1, 2, 3].map(|family| {
            board.placed().map(|queen| queen.lines()[family]).collect::<FxHashSet<_>>()
        });
        let open = [board.rows - rows.len() as u64, board.cols - cols.len() as u64];
        if open.contains(&0) {
            return Ok(Self::plain(0, 0));
        }
        if u128::from(open[0]) * u128::from(open[1]) > MAX_CROSSINGS {
            return Err(Error::out_of_reach(format!(
                "{} open rows by {} open columns is over the limit of {MAX_CROSSINGS} squares \
                 for a board with blocked squares or placed queens",
                open[0], open[1]
            )));
        }
        let open_cols: Vec<_> = (0..board.cols).filter(|col| !cols.contains(col)).collect();
        let free = (0..board.rows)
            .filter(|row| !rows.contains(row))
            .flat_map(|row| open_cols.iter().map(move |&col| Square::new(row, col)))
            .filter(|square| {
                let [_, _, up, down] = square.lines();
                !rising.contains(&up) && !falling.contains(&down) && !board.blocked.contains(square)
            });
        Ok(Self::around(free.collect()))
    }

    /// The region of these squares, which come in reading order.
    pub fn around(mut free: Vec<Square>) -> Self {
        let (Some(&first), Some(&last)) = (free.first(), free.last()) else {
            return Self::plain(0, 0);
        };
        let (left, right) = free.iter().fold((u64::MAX, 0), |(left, right), square| {
            (left.min(square.col()), right.max(square.col()))
        });
        let (rows, cols) = (last.row() - first.row() + 1, right - left + 1);
        for square in &mut free {
            *square = Square::new(square.row() - first.row(), square.col() - left);
        }
        let whole = free.len() as u128 == u128::from(rows) * u128::from(cols);
        Self { rows, cols, origin: Square::new(first.row(), left), free: (!whole).then_some(free) }
    }

    pub fn rows(&self) -> u64 {
        self.rows
    }

    pub fn cols(&self) -> u64 {
        self.cols
    }

    pub fn origin(&self) -> Square {
        self.origin
    }

    /// The free squares in reading order, or `None` if the region is a plain rectangle.
    pub fn free(&self) -> Option<&[Square]> {
        self.free.as_deref()
    }

    /// One mask of free columns for each row, if neither side is above 64.
    pub fn masks(&self) -> Option<Vec<u64>> {
        if self.rows > 64 || self.cols > 64 {
            return None;
        }
        let Some(free) = &self.free else {
            let full = u64::MAX.unbounded_shr(64 - self.cols as u32);
            return Some(vec![full; self.rows as usize]);
        };
        let mut masks = vec![0; self.rows as usize];
        for square in free {
            masks[square.row() as usize] |= 1 << square.col();
        }
        Some(masks)
    }

    /// Whether `symmetry` maps the free squares onto themselves.
    pub fn has(&self, symmetry: Symmetry) -> bool {
        let keeps = |free: &[Square]| {
            let image = |&square| symmetry.apply(square, self.rows, self.cols);
            free.iter().all(|square| free.binary_search(&image(square)).is_ok())
        };
        symmetry.fits(self.rows, self.cols) && self.free().is_none_or(keeps)
    }

    /// A bound on the queens that fit: the rows or the columns with a free square, if fewer.
    pub fn capacity(&self) -> u64 {
        let Some(free) = &self.free else { return self.rows.min(self.cols) };
        let rows = free.chunk_by(|a, b| a.row() == b.row()).count();
        let cols = free.iter().map(|square| square.col()).collect::<FxHashSet<_>>().len();
        rows.min(cols) as u64
    }
}
