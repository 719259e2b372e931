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

use super::Rules;

impl Rules {
    /// A bound on the queens that fit. Holes, leaps and further lines only lower the truth.
    pub fn most_queens(&self) -> u64 {
        let [n, cols] = self.sides();
        // A square cylinder has the diagonals of a torus.
        let short = match self.diagonals() {
            _ if n != cols || self.period().is_none() => 0,
            2 if n.is_multiple_of(3) || n.is_multiple_of(4) => 2,
            1.. => 1 - n % 2,
            0 => 0,
        };
        self.capacity().min(n.saturating_sub(short))
    }
}
