//! Counts for consecutive lengths, and the polynomial that continues them.

use num_bigint::BigInt;

use crate::methods::patterns::extrapolate;

pub(crate) struct ByLength {
    pub first_length: u64,
    /// For each length, the counts for each k from 0.
    pub counts: Vec<Vec<BigInt>>,
}

impl ByLength {
    /// The counts at a length, from the first on. Beyond the table, the count of k queens comes
    /// from the last k + 1 lengths, which must be [settled](super::settled_length).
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
