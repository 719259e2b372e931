//! Finds the recurrence of one share of a connected sum, from its first terms.
//!
//! A share f of dimension d counts lattice points, so it is a quasi-polynomial of degree d, and
//! Ehrhart's reciprocity gives f(-n) = (-1)^d f(n) and f(0) = 0. That doubles the terms. What is
//! left to find is which periods occur, and to what degree: the powers of the cyclotomic
//! polynomials whose product sends the terms to 0.

use num_bigint::BigInt;
use num_traits::Zero;

use super::fraction::{Factor, Fraction};
use super::polynomial::Polynomial;

/// How many independent checks a recurrence must pass.
const SPARE_CHECKS: usize = 5;

/// A quasi-polynomial, as the generating function of its values from n = -`lead` on.
pub(super) struct Fit {
    fraction: Fraction,
    lead: usize,
}

impl Fit {
    /// Fits a share of `dimension` to its `values` at n = 1, 2, 3, ...
    pub fn new(values: &[BigInt], dimension: usize) -> Option<Self> {
        let mirror =
            |value: &BigInt| if dimension.is_multiple_of(2) { value.clone() } else { -value };
        let mirrored = values.iter().rev().map(mirror);
        let terms: Vec<_> = mirrored.chain([BigInt::ZERO]).chain(values.iter().cloned()).collect();
        let factors = search(&terms, 1, dimension + 1)?;
        Some(Self { fraction: Fraction::through(&terms, factors)?, lead: values.len() })
    }

    /// The values at n = 0, 1, 2, ...
    pub fn values(&self, len: usize) -> Vec<BigInt> {
        self.fraction.series(self.lead + len).split_off(self.lead)
    }

    pub fn longest_period(&self) -> usize {
        self.fraction.factors.last().map_or(1, |factor| factor.period)
    }
}

/// Factors from `period` on that send `terms` to 0 with checks to spare. Their powers start at
/// `most` or below and never rise, which keeps the search short: longer periods are rarer.
fn search(terms: &[BigInt], period: usize, most: usize) -> Option<Vec<Factor>> {
    if terms.iter().all(Zero::is_zero) {
        return Some(Vec::new());
    }
    let base = Polynomial::cyclotomic(period);
    let mut rest = terms.to_vec();
    for power in 1..=most {
        // The terms are still symmetric, so each check comes twice.
        if rest.len() < base.degree() + 2 * SPARE_CHECKS {
            break;
        }
        let len = rest.len();
        rest = (&base * &Polynomial::new(rest)).series(len).split_off(base.degree());
        if let Some(mut factors) = search(&rest, period + 1, power) {
            factors.insert(0, Factor { period, base, power });
            return Some(factors);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    /// An odd quasi-polynomial of degree 3, whose recurrence has order 4 + 2 + 2 * 2.
    fn values(len: i64) -> Vec<BigInt> {
        let value = |n: i64| n.pow(3) + n * (n % 2) + n * i64::from(n % 3 == 0);
        (0..=len).map(|n| value(n).into()).collect()
    }

    #[test]
    fn a_fit_predicts_later_values() {
        let fit = Fit::new(&values(10)[1..], 3).unwrap();
        assert_eq!(fit.values(101), values(100));
        assert_eq!(fit.longest_period(), 3);
    }

    #[test]
    fn four_spare_checks_are_too_few() {
        assert!(Fit::new(&values(9)[1..], 3).is_none());
    }

    #[test]
    fn any_wrong_value_spoils_the_fit() {
        for wrong in 1..=10 {
            let mut values = values(10);
            values[wrong] += 1;
            assert!(Fit::new(&values[1..], 3).is_none());
        }
    }
}
