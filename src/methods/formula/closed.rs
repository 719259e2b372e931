//! Closed forms, as the counts on a torus have them: polynomials in n, each of which is added only
//! if some number divides n.

use std::collections::BTreeMap;
use std::ops::{Add, Mul};

use num_bigint::BigInt;
use num_integer::Integer;

use super::denominator::{Denominator, totient};
use super::fraction::Fraction;
use super::polynomial::Polynomial;
use crate::job::divide_exactly;

/// For each d, the polynomial that is added if d divides n. None is 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct DivisorSum(pub BTreeMap<usize, Polynomial>);

impl DivisorSum {
    /// `coefficient` n^`power`, if `divisor` divides n.
    pub fn term(divisor: usize, power: usize, coefficient: BigInt) -> Self {
        let mut coefficients = vec![BigInt::ZERO; power];
        coefficients.push(coefficient);
        Self::default().plus(divisor, Polynomial::new(coefficients))
    }

    /// gcd(e, n), which is the sum of Euler's totient over the common divisors of e and n.
    pub fn gcd(e: usize) -> Self {
        let divisors = (1..=e).filter(|&d| e.is_multiple_of(d));
        divisors.map(|d| Self::term(d, 0, totient(d).into())).fold(Self::default(), Self::add)
    }

    fn plus(mut self, divisor: usize, polynomial: Polynomial) -> Self {
        let sum = self.0.remove(&divisor).unwrap_or_default() + polynomial;
        self.0.extend((!sum.is_zero()).then_some((divisor, sum)));
        self
    }
}

impl Add for DivisorSum {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        other.0.into_iter().fold(self, |sum, (divisor, polynomial)| sum.plus(divisor, polynomial))
    }
}

impl Mul for &DivisorSum {
    type Output = DivisorSum;

    fn mul(self, other: Self) -> DivisorSum {
        let pairs = self.0.iter().flat_map(|one| other.0.iter().map(move |other| (one, other)));
        pairs.fold(DivisorSum::default(), |sum, ((d, p), (e, q))| sum.plus(d.lcm(e), p * q))
    }
}

/// The count of k queens, as that of labelled queens over the ways to label them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct ClosedForm {
    pub labelled: DivisorSum,
    pub labellings: usize,
}

impl ClosedForm {
    /// `None` if it is not whole.
    pub fn term(&self, n: u64) -> Option<BigInt> {
        let added = self.labelled.0.iter().filter(|&(&d, _)| n.is_multiple_of(d as u64));
        divide_exactly(&added.map(|(_, polynomial)| polynomial.at(n)).sum(), self.labellings)
    }

    /// The generating function. `None` if some term is not whole.
    pub fn fraction(&self) -> Option<Fraction> {
        let waves = self.labelled.0.iter().map(|(&d, p)| Denominator::of_wave(d, p.degree()));
        let denominator = waves.fold(Denominator::default(), Denominator::add);
        let terms: Option<Vec<_>> =
            (0..denominator.degree() as u64).map(|n| self.term(n)).collect();
        Fraction::through(&terms?, denominator.factors())
    }
}
