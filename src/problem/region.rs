//! The squares that are left once blocked squares and placed queens are taken out.

use super::{Attacks, Board, Family, Rules, Square, SquareSet, Symmetry, Variant};
use crate::error::{Error, Result};

/// The free squares of a board, within their bounding box. On a torus the box is the whole board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Region {
    rows: u64,
    cols: u64,
    /// Where the box's top left square lies on the board.
    origin: Square,
    /// Relative to the box. `None` if the whole box is free, however large.
    free: Option<SquareSet>,
    variant: Variant,
}

impl Region {
    /// The most squares that are ever listed, or sifted to cut a region from a board.
    pub const MAX_SQUARES: u128 = 1 << 22;

    /// A plain rectangle in the classic game.
    pub fn plain(rows: u64, cols: u64) -> Self {
        Self::whole(Variant::CLASSIC, rows, cols)
    }

    pub fn whole(variant: Variant, rows: u64, cols: u64) -> Self {
        Self { rows, cols, origin: Square::new(0, 0), free: None, variant }
    }

    /// The squares of `board` that are neither blocked nor attacked by a placed queen.
    pub fn of(board: &Board) -> Result<Self> {
        let whole = Self::whole(board.variant(), board.rows(), board.cols());
        if board.blocked().len() == 0 && board.placed().len() == 0 {
            return Ok(whole);
        }
        let mut attacks = Attacks::new(board.rules());
        board.placed().for_each(|queen| attacks.add(queen));
        let open = [
            board.rows() - attacks.lines_held(Family::Row),
            board.cols() - attacks.lines_held(Family::Column),
        ];
        if open.contains(&0) {
            return Ok(Self::whole(board.variant(), 0, 0));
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
        let open_cols: Vec<_> =
            (0..board.cols()).filter(|&col| !attacks.holds(Family::Column, col)).collect();
        let free = (0..board.rows())
            .filter(|&row| !attacks.holds(Family::Row, row))
            .flat_map(|row| open_cols.iter().map(move |&col| Square::new(row, col)))
            .filter(|&square| !board.is_blocked(square) && attacks.attacker(square).is_none());
        Ok(whole.part(&SquareSet::of(board.cols(), free)))
    }

    /// The region of these squares of the box.
    pub fn part(&self, free: &SquareSet) -> Self {
        let variant = self.variant;
        let Some(top) = free.iter().next().map(Square::row) else {
            return Self::whole(variant, 0, 0);
        };
        if variant.is_torus {
            let has_holes = (free.len() as u128) < u128::from(self.rows) * u128::from(self.cols);
            return Self { free: has_holes.then(|| free.clone()), ..*self };
        }
        let (left, right, bottom) =
            free.iter().fold((u64::MAX, 0, 0), |(left, right, _), square| {
                (left.min(square.col()), right.max(square.col()), square.row())
            });
        let (rows, cols) = (bottom - top + 1, right - left + 1);
        let in_box = free.iter().map(|square| Square::new(square.row() - top, square.col() - left));
        let has_holes = (free.len() as u128) < u128::from(rows) * u128::from(cols);
        let free = has_holes.then(|| SquareSet::of(cols, in_box));
        Self { rows, cols, origin: self.on_board(Square::new(top, left)), free, variant }
    }

    pub fn rows(&self) -> u64 {
        self.rows
    }

    pub fn cols(&self) -> u64 {
        self.cols
    }

    /// Where a square of the box lies on the board.
    pub fn on_board(&self, square: Square) -> Square {
        Square::new(self.origin.row() + square.row(), self.origin.col() + square.col())
    }

    /// For the squares of the box.
    pub fn rules(&self) -> Rules {
        Rules::new(self.variant, self.rows, self.cols)
    }

    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// Whether the whole box is free.
    pub fn is_plain(&self) -> bool {
        self.free.is_none()
    }

    /// The free squares, or `None` if the region is plain.
    pub fn free(&self) -> Option<&SquareSet> {
        self.free.as_ref()
    }

    /// The number of free squares.
    pub fn size(&self) -> u128 {
        self.free().map_or(u128::from(self.rows) * u128::from(self.cols), |free| free.len() as u128)
    }

    /// The free squares in reading order, unless they are too many or a side reaches 2^30.
    pub fn squares(&self) -> Option<impl Iterator<Item = Square>> {
        let mut free = self.free().map(SquareSet::iter);
        let nth = move |i: u64| match &mut free {
            Some(free) => free.next().expect("there are `size` free squares"),
            None => Square::new(i / self.cols, i % self.cols),
        };
        let listable = self.size() <= Self::MAX_SQUARES && self.rows.max(self.cols) < 1 << 30;
        listable.then(|| (0..self.size() as u64).map(nth))
    }

    /// Whether a square of the box is free.
    pub fn holds(&self, square: Square) -> bool {
        self.free().is_none_or(|free| free.contains(square))
    }

    /// The same squares with rows and columns swapped.
    pub fn transposed(&self) -> Self {
        let swap = |square: Square| Square::new(square.col(), square.row());
        let free = self.free().map(|free| SquareSet::of(self.rows, free.iter().map(swap)));
        Self { rows: self.cols, cols: self.rows, origin: swap(self.origin), free, ..*self }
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
        for square in free.iter() {
            masks[square.row() as usize] |= 1 << square.col();
        }
        Some(masks)
    }

    /// Whether `symmetry` maps the free squares, and the moves, onto themselves.
    pub fn has(&self, symmetry: Symmetry) -> bool {
        let keeps = |free: &SquareSet| {
            let image = |square| symmetry.apply(square, self.rows, self.cols);
            free.iter().all(|square| self.holds(image(square)))
        };
        let fits = symmetry.fits(self.rows, self.cols) && self.variant.has(symmetry);
        fits && self.free().is_none_or(keeps)
    }

    /// A bound on the queens that fit: the rows or the columns with a free square, if fewer.
    pub fn capacity(&self) -> u64 {
        let most = self.rules().capacity();
        let Some(free) = &self.free else { return most };
        let mut used = [self.rows, self.cols].map(|side| vec![false; side as usize]);
        for square in free.iter() {
            used[0][square.row() as usize] = true;
            used[1][square.col() as usize] = true;
        }
        let [rows, cols] = used.map(|lines| lines.into_iter().filter(|&used| used).count());
        most.min(rows.min(cols) as u64)
    }
}
