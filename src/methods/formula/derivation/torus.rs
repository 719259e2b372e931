//! The connected sums on square tori. Each is a closed form from the start, so no board is counted.

use std::ops::Add;

use num_bigint::BigInt;

use super::super::Formula;
use super::super::closed::{ClosedForm, DivisorSum};
use super::Sums;
use crate::job::{Cost, Stop, Stopped, Subtotals};
use crate::methods::patterns::{TorusSum, labelled, labellings};
use crate::problem::LineRules;

pub(super) struct OnTorus {
    rules: LineRules,
    sums: Vec<TorusSum>,
}

impl OnTorus {
    pub fn new(rules: LineRules, k: usize) -> Self {
        Self { rules, sums: (1..=k).map(|queens| TorusSum::new(queens, rules)).collect() }
    }
}

/// How many powers of n a connected sum has, from the 0th on.
fn powers(queens: usize) -> usize {
    queens + 2
}

/// The subtotals are the polynomials' coefficients, for each divisor from 1 to 2^queens.
impl Sums for OnTorus {
    fn width(&self, queens: usize) -> usize {
        powers(queens) << queens
    }

    fn part(&self, queens: usize, part: (usize, usize), stop: &Stop) -> Result<Subtotals, Stopped> {
        let terms =
            self.sums[queens - 1].part(part, stop)?.into_iter().map(|(solutions, weight)| {
                let free = DivisorSum::term(1, solutions.free, weight.into());
                solutions.divisors.iter().fold(free, |term, &e| &term * &DivisorSum::gcd(e))
            });
        let mut subtotals = vec![BigInt::ZERO; self.width(queens)];
        for (divisor, polynomial) in terms.fold(DivisorSum::default(), DivisorSum::add).0 {
            let room = subtotals.chunks_mut(powers(queens)).nth(divisor - 1);
            let room = room.expect("every catalogue has been run, and has no larger divisor");
            room.clone_from_slice(&polynomial.series(powers(queens)));
        }
        Ok(subtotals)
    }

    fn words(&self, queens: usize) -> Vec<u64> {
        self.sums[queens - 1].words().collect()
    }

    fn cost(&self, queens: usize) -> Cost {
        let (seconds, shared_bytes) = match queens - usize::from(self.rules.directions().len() < 4)
        {
            ..=5 => (0.01, 1 << 20),
            6 => (0.1, 2 << 20),
            7 => (2.0, 8 << 20),
            _ => (100.0, 100 << 20),
        };
        Cost { seconds, shared_bytes, thread_bytes: 2 << 20 }
    }

    fn assemble(&self, subtotals: &[&[BigInt]]) -> Option<Formula> {
        let sum = |(subtotals, queens): (&&[BigInt], usize)| {
            let term = |(place, coefficient): (usize, &BigInt)| {
                let (divisor, power) = (place / powers(queens) + 1, place % powers(queens));
                DivisorSum::term(divisor, power, coefficient.clone())
            };
            subtotals.iter().enumerate().map(term).fold(DivisorSum::default(), DivisorSum::add)
        };
        let sums: Vec<_> = subtotals.iter().zip(1..).map(sum).collect();
        let labelled = labelled::<DivisorSum>(&sums, |c| DivisorSum::term(1, 0, c.into())).pop()?;
        let closed = ClosedForm { labelled, labellings: labellings(sums.len()) };
        // A wrong subtotal would nearly always leave some count a fraction.
        closed.fraction().map(|_| Formula::closed(closed))
    }
}
