//! Derives the formula for k queens from the patterns method's counts on small squares.
//!
//! Fitting T(n,7) itself would take some two hundred boards. But it follows from the connected
//! sums. Each of those is cut into *shares*, one for the patterns of each dimension, and each share
//! is fitted alone. The shares that are costly to count have short periods, so small boards settle
//! them.

use num_bigint::BigInt;

use super::fit::Fit;
use super::fraction::{Factor, Fraction};
use super::series::Formula;
use super::stored::within_reach;
use crate::error::{Error, ErrorKind, Result};
use crate::job::{Context, Estimate, Stop, Stopped, Subtotals, Units, Worker, add_up};
use crate::methods::patterns::{Boards, ConnectedSum, MAX_QUEENS, counts};

/// Terms beyond those that fix the final fraction. They cost next to nothing.
const FINAL_CHECKS: usize = 50;

/// The squares that the shares of j queens are counted on, from dimension 2 up. These sizes only
/// bound the work: where one is too small, its fit fails.
fn boards(queens: usize) -> Vec<Boards> {
    let sides: &[usize] = match queens {
        MAX_QUEENS => &[8, 70, 70, 54, 41, 25, 16],
        _ => &[8, 32, 32, 26, 20, 14],
    };
    sides[..queens].iter().map(|&side| Boards::squares(side)).collect()
}

/// A unit counts a slice of the patterns of every connected sum. It has one subtotal for each
/// number of queens, each dimension and each board, nested in that order.
pub(crate) struct Derivation {
    sums: Vec<ConnectedSum>,
}

impl Derivation {
    pub fn new(k: u64) -> Result<Self> {
        let sums = (1..=within_reach(k)?).map(|queens| ConnectedSum::new(queens, true));
        Ok(Self { sums: sums.collect() })
    }

    /// Measured. The time and the memory are nearly all for the most queens.
    pub fn estimate(&self) -> Estimate {
        let (seconds, shared_bytes) = match self.sums.len() {
            ..=5 => (0.02, 1 << 20),
            6 => (0.5, 5 << 20),
            _ => (40.0, 64 << 20),
        };
        Estimate { seconds, shared_bytes, thread_bytes: 1 << 20 }
    }

    /// The formula, from the sum over every unit.
    pub fn formula(&self, sums: Subtotals) -> Result<Formula> {
        let mut sums = sums.into_iter();
        let mut fits = Vec::new();
        for queens in 1..=self.sums.len() {
            for (boards, dimension) in boards(queens).into_iter().zip(2..) {
                let mut values: Vec<_> = sums.by_ref().take(boards.len()).collect();
                values.reverse();
                let what = format!("the patterns of dimension {dimension} on {queens} queens");
                fits.push((queens, Fit::new(&values, dimension).ok_or_else(|| no_fit(&what))?));
            }
        }
        assemble(self.sums.len(), &fits).map(Formula::new).ok_or_else(|| no_fit("the counts"))
    }
}

fn no_fit(what: &str) -> Error {
    Error::new(ErrorKind::Mismatch, format!("no recurrence fits {what} with checks to spare"))
}

/// T(n,k) as one fraction, from the fitted shares, each beside its number of queens.
///
/// The fits give as many terms as one likes. So start from a denominator that is ample for degree
/// 2k and every period seen, and let the fraction reduce.
fn assemble(k: usize, fits: &[(usize, Fit)]) -> Option<Fraction> {
    let longest = fits.iter().map(|(_, fit)| fit.longest_period()).max().unwrap_or(1);
    let ample: Vec<_> = (1..=longest).map(|period| Factor::new(period, 2 * k + 1)).collect();
    let len = ample.iter().map(Factor::degree).sum::<usize>() + FINAL_CHECKS;
    let mut connected = vec![vec![BigInt::ZERO; len]; k];
    for (queens, fit) in fits {
        add_up(&mut connected[queens - 1], &fit.values(len));
    }
    let term =
        |n: usize| counts(&Vec::from_iter(connected.iter().map(|sum| sum[n].clone())))?.pop();
    Fraction::through(&(0..len).map(term).collect::<Option<Vec<_>>>()?, ample)
}

impl Units for Derivation {
    fn units(&self) -> usize {
        128
    }

    fn width(&self) -> usize {
        self.sums.iter().flat_map(|sum| boards(sum.queens())).map(|boards| boards.len()).sum()
    }

    fn worker(&self, _: Context) -> Box<dyn Worker + '_> {
        Box::new(self)
    }
}

impl Worker for &Derivation {
    fn count(&mut self, unit: usize, stop: &Stop) -> Result<Subtotals, Stopped> {
        let mut subtotals = Vec::new();
        for sum in &self.sums {
            subtotals.extend(sum.part((unit, self.units()), &boards(sum.queens()), stop)?.concat());
        }
        Ok(subtotals)
    }
}
