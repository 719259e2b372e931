//! A run of boards, each inside the next, that one walk counts on together.

/// Boards from the largest down: each has a column fewer than the last and, among squares, a row
/// fewer too.
#[derive(Clone, Copy, Debug)]
pub(super) struct Boards {
    /// The rows and columns of the largest.
    largest: [i64; 2],
    len: usize,
    squares: bool,
}

impl Boards {
    /// The squares of every size from `side` down to 1.
    pub fn squares(side: usize) -> Self {
        Self { largest: [side as i64; 2], len: side, squares: true }
    }

    /// The board of `rows` and `cols` and the next narrower ones, `len` in all.
    pub fn narrowing(rows: u64, cols: u64, len: usize) -> Self {
        Self { largest: [rows as i64, cols as i64], len, squares: false }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn are_squares(&self) -> bool {
        self.squares
    }

    /// The rows and columns of a board.
    pub fn sides(&self, board: usize) -> [i64; 2] {
        let ([rows, cols], less) = (self.largest, board as i64);
        [if self.squares { rows - less } else { rows }, cols - less]
    }

    /// Multiplies the layings on each board for so many points that share only a column, and so many
    /// that share only a row. Each of the first can take any row, and each of the second any column.
    pub fn hang_leaves(&self, leaves: [u32; 2], layings: &mut [i128]) {
        for (board, layings) in layings.iter_mut().enumerate() {
            for (side, leaves) in self.sides(board).into_iter().zip(leaves) {
                *layings *= i128::from(side).pow(leaves);
            }
        }
    }

    /// The number of the smallest board that a box of this height and width fits. It must fit the
    /// largest.
    pub fn tightest(&self, [height, width]: [i64; 2]) -> usize {
        let spread = if self.squares { width.max(height) } else { width };
        ((self.largest[1] - 1 - spread) as usize).min(self.len - 1)
    }
}
