//! The generating functions of quasi-polynomials: fractions with cyclotomic denominators.

use num_bigint::BigInt;

use super::polynomial::Polynomial;

/// A power of the cyclotomic polynomial of one period.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Factor {
    pub period: usize,
    pub base: Polynomial,
    pub power: usize,
}

impl Factor {
    pub fn new(period: usize, power: usize) -> Self {
        Self { period, base: Polynomial::cyclotomic(period), power }
    }

    pub fn degree(&self) -> usize {
        self.base.degree() * self.power
    }
}

/// `polynomial` times all the factors.
pub(super) fn multiply(polynomial: Polynomial, factors: &[Factor]) -> Polynomial {
    bases(factors).fold(polynomial, |product, base| &product * base)
}

/// Each factor's base, as often as its power says.
fn bases(factors: &[Factor]) -> impl Iterator<Item = &Polynomial> {
    factors.iter().flat_map(|factor| std::iter::repeat_n(&factor.base, factor.power))
}

/// A numerator over factors of ascending periods.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Fraction {
    pub numerator: Polynomial,
    pub factors: Vec<Factor>,
}

impl Fraction {
    /// The fraction over `factors` whose series starts with `terms`, if there is one, in lowest
    /// terms. The factors' degree says how many terms fix it; each further one is a check.
    pub fn through(terms: &[BigInt], factors: Vec<Factor>) -> Option<Self> {
        Self::through_late(terms, 0, factors)
    }

    /// The same, where the terms are a quasi-polynomial only `from` some place on. So many more fix it.
    pub fn through_late(terms: &[BigInt], from: usize, factors: Vec<Factor>) -> Option<Self> {
        let product = multiply(Polynomial::new(terms.to_vec()), &factors);
        let numerator = Polynomial::new(product.series(terms.len()));
        let degree = from + factors.iter().map(Factor::degree).sum::<usize>();
        (numerator.coefficients().len() <= degree).then(|| Self { numerator, factors }.reduced())
    }

    pub fn reduced(mut self) -> Self {
        for factor in &mut self.factors {
            while factor.power > 0 {
                let (quotient, remainder) = self.numerator.div_rem(&factor.base);
                if !remainder.is_zero() {
                    break;
                }
                self.numerator = quotient;
                factor.power -= 1;
            }
        }
        self.factors.retain(|factor| factor.power > 0);
        self
    }

    /// The fraction as a polynomial, plus a fraction whose numerator has the lower degree.
    pub fn split_off_polynomial(&self) -> (Polynomial, Self) {
        let (polynomial, numerator) = self.numerator.div_rem(&self.denominator());
        (polynomial, Self { numerator, factors: self.factors.clone() })
    }

    pub fn denominator(&self) -> Polynomial {
        multiply(Polynomial::one(), &self.factors)
    }

    /// The first `len` terms of the power series.
    pub fn series(&self, len: usize) -> Vec<BigInt> {
        let mut series = self.numerator.series(len);
        bases(&self.factors).for_each(|base| base.divide_series(&mut series));
        series
    }
}
