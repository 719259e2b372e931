//! How the bounds on connected sums pass through subtotals, and how those sums become a formula.

use std::iter::repeat;

use num_bigint::BigInt;

use super::super::Formula;
use super::super::denominator::Denominator;
use super::super::fraction::Fraction;
use crate::job::Subtotals;
use crate::methods::patterns::{counts, labelled};

/// Boards beyond those that fix a batch. Their values must obey its recurrence.
pub(super) const SPARE_BOARDS: usize = 1;

/// Terms beyond those that fix the formula. They cost next to nothing.
const SPARE_TERMS: usize = 8;

const DIGIT_BITS: usize = 8;

/// A bound is the greatest over all units, but subtotals can only be added. So a unit writes p as
/// 256^p. With fewer than 256 units no digit carries, and the sum's length tells the [`greatest`].
pub(super) fn digit(place: usize) -> BigInt {
    BigInt::from(1) << (place * DIGIT_BITS)
}

pub(super) fn greatest(digits: &BigInt) -> usize {
    digits.bits().saturating_sub(1) as usize / DIGIT_BITS
}

/// A [`digit`] for each of so many `periods`. `None` if the denominator has more.
pub(super) fn powers(denominator: &Denominator, periods: usize) -> Option<Subtotals> {
    let powers = denominator.0.iter().copied().chain(repeat(0)).take(periods);
    (denominator.0.len() <= periods).then(|| powers.map(digit).collect())
}

/// The subtotals of a unit that failed a check. The first counts such units.
pub(super) fn failure(width: usize) -> Subtotals {
    [1.into()].into_iter().chain(repeat(BigInt::ZERO)).take(width).collect()
}

/// The formula for k queens, from the connected sums for 1 to k. They are quasi-polynomials `from`
/// some n on, with these `denominators`, and `sum(i, len)` gives the first values of the i-th.
pub(super) fn formula(
    denominators: &[Denominator],
    from: usize,
    sum: impl Fn(usize, usize) -> Option<Vec<BigInt>>,
) -> Option<Formula> {
    let whole = labelled::<Denominator>(denominators, |_| Denominator::of_polynomial(0)).pop()?;
    let len = from + whole.degree() + SPARE_TERMS;
    let sums: Vec<_> = (0..denominators.len()).map(|i| sum(i, len)).collect::<Option<_>>()?;
    let count = |n: usize| counts(&Vec::from_iter(sums.iter().map(|sum| sum[n].clone())))?.pop();
    let counts: Vec<_> = (0..len).map(count).collect::<Option<_>>()?;
    Fraction::through_late(&counts, from, whole.factors()).map(Formula::new)
}
