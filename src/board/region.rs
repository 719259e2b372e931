//! The squares that are left once blocked squares and placed queens are taken out.

use rustc_hash::FxHashSet;

use super::{Board, Square, Symmetry};
use crate::error::{Error, Result};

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
    /// The most squares that are ever listed, or sifted to cut a region from a board.
    pub const MAX_SQUARES: u128 = 1 << 22;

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
        if u128::from(open[0]) * u128::from(open[1]) > Self::MAX_SQUARES {
            return Err(Error::out_of_reach(format!(
                "{} open rows by {} open columns is over the limit of {} squares \
                 for a board with blocked squares or placed queens",
                open[0],
                open[1],
                Self::MAX_SQUARES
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

    /// The number of free squares.
    pub fn size(&self) -> u128 {
        self.free().map_or(u128::from(self.rows) * u128::from(self.cols), |free| free.len() as u128)
    }

    /// The free squares in reading order, unless they are too many or a side reaches 2^30.
    pub fn squares(&self) -> Option<impl Iterator<Item = Square>> {
        let nth = |i: u64| match self.free() {
            Some(free) => free[i as usize],
            None => Square::new(i / self.cols, i % self.cols),
        };
        let listable = self.size() <= Self::MAX_SQUARES && self.rows.max(self.cols) < 1 << 30;
        listable.then(|| (0..self.size() as u64).map(nth))
    }

    /// Whether a square of the box is free.
    pub fn holds(&self, square: Square) -> bool {
        self.free().is_none_or(|free| free.binary_search(&square).is_ok())
    }

    /// The same squares with rows and columns swapped.
    pub fn transposed(&self) -> Self {
        let swap = |square: &Square| Square::new(square.col(), square.row());
        let free = self.free().map(|free| {
            let mut swapped: Vec<_> = free.iter().map(swap).collect();
            swapped.sort_unstable();
            swapped
        });
        Self { rows: self.cols, cols: self.rows, origin: swap(&self.origin), free }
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
            free.iter().all(|square| self.holds(image(square)))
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
