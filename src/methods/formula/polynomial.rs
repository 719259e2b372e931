//! Polynomials in x with integer coefficients, and the power series that their quotients give.

use std::ops::{Add, Mul, Rem};

use num_bigint::BigInt;
use num_traits::{One, Signed, ToPrimitive, Zero};

/// Coefficients, lowest power first. The last is never 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Polynomial(Vec<BigInt>);

impl Polynomial {
    pub fn new(mut coefficients: Vec<BigInt>) -> Self {
        while coefficients.pop_if(|last| last.is_zero()).is_some() {}
        Self(coefficients)
    }

    pub fn one() -> Self {
        Self(vec![BigInt::one()])
    }

    /// The factor of 1 - x^period that divides no such polynomial of a shorter period.
    pub fn cyclotomic(period: usize) -> Self {
        let whole = Self::new(vec![1.into(), (-1).into()]).at_power(period);
        let shorter = (1..period).filter(|&shorter| period.is_multiple_of(shorter));
        shorter.fold(whole, |rest, shorter| rest.div_rem(&Self::cyclotomic(shorter)).0)
    }

    pub fn coefficients(&self) -> &[BigInt] {
        &self.0
    }

    pub fn degree(&self) -> usize {
        self.0.len().saturating_sub(1)
    }

    pub fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    /// The value at `x`.
    pub fn at(&self, x: u64) -> BigInt {
        self.0.iter().rev().fold(BigInt::ZERO, |value, coefficient| value * x + coefficient)
    }

    /// The polynomial with x^power in place of x.
    pub fn at_power(&self, power: usize) -> Self {
        let mut spread = vec![BigInt::ZERO; self.degree() * power + 1];
        for (place, coefficient) in spread.iter_mut().step_by(power).zip(&self.0) {
            place.clone_from(coefficient);
        }
        Self::new(spread)
    }

    /// Quotient and remainder, for a divisor whose highest coefficient is 1 or -1.
    pub fn div_rem(&self, divisor: &Self) -> (Self, Self) {
        let (highest, lower) = divisor.0.split_last().expect("the divisor is not 0");
        debug_assert!(highest.abs().is_one());
        let mut rest = self.0.clone();
        let mut quotient = Vec::new();
        while rest.len() > lower.len() {
            let term = rest.pop().unwrap_or_default() * highest;
            let start = rest.len() - lower.len();
            add_multiple(&mut rest[start..], &-&term, lower);
            quotient.push(term);
        }
        quotient.reverse();
        (Self::new(quotient), Self::new(rest))
    }

    /// The first `len` coefficients, as the start of a power series.
    pub fn series(&self, len: usize) -> Vec<BigInt> {
        (0..len).map(|power| self.0.get(power).cloned().unwrap_or_default()).collect()
    }

    /// Divides the start of a power series by this polynomial, whose lowest coefficient is 1.
    pub fn divide_series(&self, series: &mut [BigInt]) {
        debug_assert!(self.0[0].is_one());
        for power in 0..series.len() {
            let term = -&series[power];
            add_multiple(&mut series[power + 1..], &term, &self.0[1..]);
        }
    }
}

/// Adds `factor` times `terms` to `sums`, as far as both reach.
fn add_multiple(sums: &mut [BigInt], factor: &BigInt, terms: &[BigInt]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        // Cyclotomic polynomials are made of these three, and a product would allocate.
        match term.to_i8() {
            Some(0) => {}
            Some(1) => *sum += factor,
            Some(-1) => *sum -= factor,
            _ => *sum += factor * term,
        }
    }
}

impl Add for Polynomial {
    type Output = Self;

    fn add(mut self, other: Self) -> Self {
        self.0.resize(self.0.len().max(other.0.len()), BigInt::ZERO);
        self.0.iter_mut().zip(other.0).for_each(|(sum, term)| *sum += term);
        Self::new(self.0)
    }
}

impl Mul for &Polynomial {
    type Output = Polynomial;

    #[expect(clippy::suspicious_arithmetic_impl, reason = "degrees add")]
    fn mul(self, other: Self) -> Polynomial {
        let mut product = vec![BigInt::ZERO; self.0.len() + other.degree()];
        for (power, factor) in self.0.iter().enumerate() {
            add_multiple(&mut product[power..], factor, &other.0);
        }
        Polynomial::new(product)
    }
}

impl Mul<&BigInt> for &Polynomial {
    type Output = Polynomial;

    fn mul(self, factor: &BigInt) -> Polynomial {
        Polynomial::new(self.0.iter().map(|coefficient| coefficient * factor).collect())
    }
}

impl Rem for &Polynomial {
    type Output = Polynomial;

    fn rem(self, divisor: Self) -> Polynomial {
        self.div_rem(divisor).1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn polynomial(coefficients: &[i32]) -> Polynomial {
        Polynomial::new(coefficients.iter().map(|&coefficient| coefficient.into()).collect())
    }

    #[test]
    fn cyclotomic_polynomials_start_with_one() {
        assert_eq!(Polynomial::cyclotomic(1), polynomial(&[1, -1]));
        assert_eq!(Polynomial::cyclotomic(2), polynomial(&[1, 1]));
        assert_eq!(Polynomial::cyclotomic(12), polynomial(&[1, 0, -1, 0, 1]));
    }

    #[test]
    fn division_undoes_multiplication() {
        let (quotient, remainder) = (polynomial(&[3, 0, -7, 2]), polynomial(&[5, -4]));
        let divisor = polynomial(&[1, 2, -1]);
        let whole = &quotient * &divisor + remainder.clone();
        assert_eq!(whole.div_rem(&divisor), (quotient, remainder));
    }
}
