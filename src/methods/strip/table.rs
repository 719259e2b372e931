//! Counts for consecutive lengths, and the polynomial that continues them.

use num_bigint::BigInt;

use crate::methods::patterns::extrapolate;

/// From this many equal columns on, a count of `queens` queens on `rows` rows is a polynomial in
/// their number, of degree `queens` at most. Any columns may stand before and after them.
///
/// Put the queens on distinct rows, and use inclusion and exclusion over the pairs that attack. A
/// connected group of attackers is rigid. If its ends are w columns apart, then once the run has w
/// columns, each further one adds the same number of places for the group. And w is at most the
/// length of a path through the group, whose steps are as long as their rows are apart. Such a
/// path covers each row's distance from the middle row twice at most.
pub(crate) fn settled_length(rows: u64, queens: u64) -> u64 {
    (0..queens.min(rows)).map(|queen| rows - 1 - queen / 2 * 2).fold(0, u64::saturating_add)
}

pub(crate) struct ByLength {
    pub first_length: u64,
    /// For each length, the counts for each k from 0.
    pub counts: Vec<Vec<BigInt>>,
}

impl ByLength {
    /// The counts at a length, from the first on. Beyond the table, the count of k queens comes
    /// from the last k + 1 lengths, which must be [settled](settled_length).
    pub fn counts(&self, length: u64) -> Vec<BigInt> {
        let place = length - self.first_length;
        if place < self.counts.len() as u64 {
            return self.counts[place as usize].clone();
        }
        let far = |k: usize| {
            let start = self.counts.len() - k - 1;
            let values = self.counts[start..].iter().map(|by_k| by_k[k].clone()).collect();
            extrapolate(values, place - start as u64)
        };
        (0..self.counts[0].len()).map(far).collect()
    }
}
