//! The squares that are left once blocked squares and placed queens are taken out.

use super::{Board, LineRules, Occupancy, Rules, Square, SquareSet, Symmetry};
use crate::error::{Error, Result};

/// The free squares of a board, within their bounding box. Unless the rules are
/// [flat](Rules::is_flat), the box is the whole board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Area {
    rows: u64,
    cols: u64,
    /// Where the box's top left square lies on the board.
    origin: Square,
    /// Relative to the box. `None` if the whole box is free, however large.
    free: Option<SquareSet>,
    /// For the squares of the box.
    rules: Rules,
}

impl Area {
    /// The most squares that are ever listed, or sifted to cut an area from a board.
    pub const MAX_SQUARES: u128 = 1 << 22;

    /// A plain rectangle in the classic game.
    pub fn plain(rows: u64, cols: u64) -> Self {
        Self::whole(Rules::new(Default::default(), Default::default(), [rows, cols], &[]))
    }

    pub fn whole(rules: Rules) -> Self {
        let [rows, cols] = rules.sides();
        Self { rows, cols, origin: Square::new(0, 0), free: None, rules }
    }

    /// The squares of `board` that are neither blocked nor attacked by a placed queen.
    pub fn of(board: &Board) -> Result<Self> {
        let (whole, placed) = (Self::whole(board.rules().most_wrapped()), board.placed().len());
        if board.blocked().len() == 0 && placed == 0 {
            return Ok(whole);
        }
        let open = board.rules().sides().map(|side| side.saturating_sub(placed as u64));
        if open.contains(&0) {
            return Ok(Self::whole(whole.rules.resized([0, 0])));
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
        let taken = Occupancy::of(board.rules(), board.placed(), 0);
        let open_cols: Vec<_> = (0..board.cols()).filter(|&col| !taken.holds_col(col)).collect();
        let free = (0..board.rows())
            .filter(|&row| !taken.holds_row(row))
            .flat_map(|row| open_cols.iter().map(move |&col| Square::new(row, col)))
            .filter(|&square| !board.is_blocked(square) && !taken.attacks(square));
        Ok(whole.part(&SquareSet::of(board.cols(), free)))
    }

    /// The area of these squares of the box.
    pub fn part(&self, free: &SquareSet) -> Self {
        let Some(top) = free.iter().next().map(Square::row) else {
            return Self::whole(self.rules.resized([0, 0]));
        };
        if !self.rules.is_flat() {
            let has_holes = (free.len() as u128) < u128::from(self.rows) * u128::from(self.cols);
            return Self {
                free: has_holes.then(|| free.clone()),
                rules: self.rules.clone(),
                ..*self
            };
        }
        let (left, right, bottom) =
            free.iter().fold((u64::MAX, 0, 0), |(left, right, _), square| {
                (left.min(square.col()), right.max(square.col()), square.row())
            });
        let (rows, cols) = (bottom - top + 1, right - left + 1);
        let in_box = free.iter().map(|square| Square::new(square.row() - top, square.col() - left));
        let has_holes = (free.len() as u128) < u128::from(rows) * u128::from(cols);
        let free = has_holes.then(|| SquareSet::of(cols, in_box));
        let rules = self.rules.resized([rows, cols]);
        Self { rows, cols, origin: self.on_board(Square::new(top, left)), free, rules }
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
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// For a scheme that takes [no other rules](Rules::lines_only).
    pub fn line_rules(&self) -> LineRules {
        self.rules.lines_only().expect("the scheme takes no other rules")
    }

    /// Whether the whole box is free.
    pub fn is_plain(&self) -> bool {
        self.free.is_none()
    }

    /// The free squares, or `None` if the area is plain.
    pub fn free(&self) -> Option<&SquareSet> {
        self.free.as_ref()
    }

    /// The number of free squares.
    pub fn size(&self) -> u128 {
        self.free().map_or(u128::from(self.rows) * u128::from(self.cols), |free| free.len() as u128)
    }

    /// The free squares in reading order, unless they or their lines are too many.
    pub fn squares(&self) -> Option<impl Iterator<Item = Square>> {
        let mut free = self.free().map(SquareSet::iter);
        let nth = move |i: u64| match &mut free {
            Some(free) => free.next().expect("there are `size` free squares"),
            None => Square::new(i / self.cols, i % self.cols),
        };
        let listable = self.size() <= Self::MAX_SQUARES
            && self.rows.max(self.cols) < 1 << 30
            && self.rules.has_spots();
        listable.then(|| (0..self.size() as u64).map(nth))
    }

    /// Whether a square of the box is free.
    pub fn holds(&self, square: Square) -> bool {
        self.free().is_none_or(|free| free.contains(square))
    }

    /// The same squares with rows and columns swapped, where that keeps the rules.
    pub fn transposed(&self) -> Self {
        let swap = |square: Square| Square::new(square.col(), square.row());
        let free = self.free().map(|free| SquareSet::of(self.rows, free.iter().map(swap)));
        let rules = self.rules.resized([self.cols, self.rows]);
        Self { rows: self.cols, cols: self.rows, origin: swap(self.origin), free, rules }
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

    /// Whether `symmetry` maps the free squares, and the rules, onto themselves.
    pub fn has(&self, symmetry: Symmetry) -> bool {
        let keeps = |free: &SquareSet| {
            let image = |square| symmetry.apply(square, self.rows, self.cols);
            free.iter().all(|square| self.holds(image(square)))
        };
        self.rules.has(symmetry) && self.free().is_none_or(keeps)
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
