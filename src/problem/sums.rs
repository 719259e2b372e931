//! Proves by sums that queens cannot fill a square torus, after Pólya, or miss by one, after Monsky.
//!
//! Let S = 0 + 1 + ... + (n - 1), and Q the sum of those squares. With n queens, the rows x, the
//! columns y and the diagonals x + y each take every value modulo n. So S + S = S modulo n, which
//! needs an odd n. With x - y too, (x + y)² + (x - y)² = 2x² + 2y² gives 2Q = 4Q. Since
//! 2Q = n (n - 1) (2n - 1) / 3, that needs an n that 3 does not divide.
//!
//! With n - 1 queens, shift the empty row and column to 0. By the first sum, both empty diagonals
//! are S. For odd n that is 0, and one more queen fits. For even n it is n / 2, and the squares hold
//! modulo 2n. They give 2Q + n² / 2 = 0, which needs an n that neither 3 nor 4 divides.

use super::{Board, Family, Variant};

impl Variant {
    /// A bound on the queens that fit on an n x n torus. Holes and leaps only lower the truth.
    pub fn most_on_torus(self, n: u64) -> u64 {
        let has_both = self.families().contains(&Family::Falling);
        let is_two_short = has_both && (n.is_multiple_of(3) || n.is_multiple_of(4));
        n.saturating_sub(if is_two_short { 2 } else { 1 - n % 2 })
    }
}

impl Board {
    /// A bound on the queens that fit, placed ones included.
    pub(crate) fn most_queens(&self) -> u64 {
        match self.is_torus() && self.rows() == self.cols() {
            true => self.variant().most_on_torus(self.rows()),
            false => self.rules().capacity(),
        }
    }
}
