//! Bounds on the denominators of quasi-polynomials, and those of their sums and products.

use std::ops::{Add, Mul};

use num_integer::Integer;

use super::fraction::Factor;

/// For each period from 1 up, the most that its cyclotomic polynomial's power can be.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Denominator(pub Vec<usize>);

impl Denominator {
    pub fn of_polynomial(degree: usize) -> Self {
        Self(vec![degree + 1])
    }

    /// That of a polynomial of this degree, times any function of this period.
    pub fn of_wave(period: usize, degree: usize) -> Self {
        Self((1..=period).map(|j| if period.is_multiple_of(j) { degree + 1 } else { 0 }).collect())
    }

    pub fn factors(&self) -> Vec<Factor> {
        self.powers().map(|(period, power)| Factor::new(period, power)).collect()
    }

    /// How many successive terms fix a quasi-polynomial.
    pub fn degree(&self) -> usize {
        self.powers().map(|(period, power)| totient(period) * power).sum()
    }

    fn powers(&self) -> impl Iterator<Item = (usize, usize)> {
        (1..).zip(self.0.iter().copied()).filter(|&(_, power)| power > 0)
    }
}

/// Euler's totient, which is the degree of the period's cyclotomic polynomial.
pub(super) fn totient(period: usize) -> usize {
    (1..=period).filter(|i| i.gcd(&period) == 1).count()
}

/// That of a sum.
impl Add for Denominator {
    type Output = Self;

    fn add(mut self, other: Self) -> Self {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        self.0.iter_mut().zip(other.0).for_each(|(power, other)| *power = other.max(*power));
        self
    }
}

/// That of a product. A factor of power p stands for waves of its period and of degree p - 1, and
/// when waves are multiplied, their degrees add.
impl Mul for &Denominator {
    type Output = Denominator;

    fn mul(self, other: Self) -> Denominator {
        let pairs = self.powers().flat_map(|one| other.powers().map(move |other| (one, other)));
        let waves = pairs.map(|((i, p), (j, q))| Denominator::of_wave(i.lcm(&j), p + q - 2));
        waves.fold(Denominator::default(), Denominator::add)
    }
}
