//! Finished counts, of any size.

use std::fmt;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

/// An exact count, of any size. It prints in decimal.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(pub(crate) BigUint);

impl Count {
    /// The count as a machine integer, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        self.0.to_u128()
    }
}

impl From<u128> for Count {
    fn from(count: u128) -> Self {
        Self(count.into())
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl fmt::Debug for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The whole answer to a [`Problem`](crate::Problem): one count for each k that it asks about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counts {
    first_k: u64,
    counts: Vec<Count>,
}

impl Counts {
    pub(crate) fn new(first_k: u64, counts: impl IntoIterator<Item = BigUint>) -> Self {
        Self { first_k, counts: counts.into_iter().map(Count).collect() }
    }

    /// The count for `k` queens, if the problem asked for it.
    pub fn get(&self, k: u64) -> Option<&Count> {
        self.counts.get(usize::try_from(k.checked_sub(self.first_k)?).ok()?)
    }

    /// Each k with its count, in ascending order of k.
    pub fn iter(&self) -> impl Iterator<Item = (u64, &Count)> {
        self.counts.iter().enumerate().map(|(i, count)| (self.first_k + i as u64, count))
    }

    /// The sum of the counts. For a single k, that is its count.
    pub fn total(&self) -> Count {
        Count(self.counts.iter().map(|count| &count.0).sum())
    }
}
