//! The exponential formula, which leads from the connected sums to the counts.
//!
//! In any pattern on k labelled queens, the last queen is connected to j - 1 of the others, and the
//! remaining k - j form a pattern of their own.

use std::ops::{Add, Mul};

use num_bigint::BigInt;
use num_integer::binomial;

use crate::job::divide_exactly;

/// The placements of 0 to k labelled queens, from the connected sums for 1 to k. They may be
/// numbers, or anything else that adds and multiplies; `constant` makes one from a number.
pub(crate) fn labelled<T>(connected: &[T], constant: impl Fn(usize) -> T) -> Vec<T>
where
    T: Add<Output = T>,
    for<'a> &'a T: Mul<Output = T>,
{
    let mut labelled = vec![constant(1)];
    for k in 1..=connected.len() {
        let term =
            |j: usize| &(&constant(binomial(k - 1, j - 1)) * &connected[j - 1]) * &labelled[k - j];
        let sum = (1..k).map(term).fold(term(k), T::add);
        labelled.push(sum);
    }
    labelled
}

/// The ways to label `k` queens.
pub(crate) fn labellings(k: usize) -> usize {
    (1..=k).product()
}

/// The counts for 0 to k queens on a board, from its connected sums for 1 to k. `None` if they
/// are not whole.
pub(crate) fn counts(connected: &[BigInt]) -> Option<Vec<BigInt>> {
    let labelled = labelled::<BigInt>(connected, BigInt::from);
    labelled.iter().enumerate().map(|(k, count)| divide_exactly(count, labellings(k))).collect()
}
