//! The connected sums on squares, for a piece that leaps. `docs/methods/formula.md` gives the argument.
//!
//! A pattern's layings are a quasi-polynomial only from some n on, and reciprocity is lost. But that
//! n and the denominator both have proved bounds. So the boards up to that n, and as many more as
//! the denominator's degree, fix all the others.

use std::ops::Add;

use num_bigint::BigInt;
use num_traits::Zero;
use rustc_hash::FxHashMap;

use super::super::Formula;
use super::super::denominator::Denominator;
use super::super::fraction::Fraction;
use super::Sums;
use super::assembly::{self, SPARE_BOARDS, digit, failure, greatest};
use crate::job::{Cost, Stop, Stopped, Subtotals};
use crate::methods::patterns::leaps::{self, KnownPowers, LeapSum, MAX_LEAPERS};
use crate::problem::Rules;

/// The room in the subtotals of the sum for each number of pieces: for periods, for boards, and for
/// further boards with each square of the longest leap. If it were too small, the derivation would fail.
const ROOM: [(usize, usize, usize); MAX_LEAPERS + 1] =
    [(0, 0, 0), (1, 8, 0), (1, 8, 2), (2, 16, 4), (4, 24, 8), (8, 48, 16), (16, 96, 32)];

pub(super) struct WithLeaps {
    rules: Rules,
    sums: Vec<LeapSum>,
}

impl WithLeaps {
    pub fn new(rules: &Rules, k: usize) -> Self {
        let sums = (1..=k).map(|queens| LeapSum::new(queens, rules, true)).collect();
        Self { rules: rules.clone(), sums }
    }

    /// For periods, and for values from n = 0.
    fn room(&self, queens: usize) -> (usize, usize) {
        let (periods, boards, per_square) = ROOM[queens];
        (periods, boards + per_square * leaps::longest_leap(&self.rules) as usize)
    }
}

/// The subtotals are the number of units that failed a check, the n from which the sum is a
/// quasi-polynomial, a power for each period from 1, and the values from n = 0.
impl Sums for WithLeaps {
    fn width(&self, queens: usize) -> usize {
        2 + self.room(queens).0 + self.room(queens).1
    }

    fn part(&self, queens: usize, part: (usize, usize), stop: &Stop) -> Result<Subtotals, Stopped> {
        let (mut batches, mut known) = (FxHashMap::default(), KnownPowers::default());
        for (term, weight) in self.sums[queens - 1].terms(part, stop)? {
            let (powers, from) = term.bounds(&mut known);
            let denominator = Denominator(powers);
            let len = from + denominator.degree() + SPARE_BOARDS;
            let batch = batches.entry((denominator, from, term.leaves[0]));
            let sums = batch.or_insert_with(|| vec![BigInt::ZERO; len]);
            for (sum, layings) in sums.iter_mut().rev().zip(term.layings(len - 1, stop)?) {
                *sum += BigInt::from(layings) * weight;
            }
        }

        let (periods, len) = self.room(queens);
        let (mut whole, mut latest, mut sums) =
            (Denominator::default(), 0, vec![BigInt::ZERO; len]);
        for ((denominator, from, leaves), counted) in batches {
            stop.check()?;
            let Some(values) = extend(&counted, from, &denominator, len) else {
                return Ok(failure(self.width(queens)));
            };
            for ((sum, value), n) in sums.iter_mut().zip(values).zip(0_u128..) {
                *sum += value * n.pow(leaves);
            }
            whole = whole.add(&denominator * &Denominator::of_polynomial(leaves as usize));
            latest = latest.max(from);
        }
        let Some(powers) = assembly::powers(&whole, periods) else {
            return Ok(failure(self.width(queens)));
        };
        Ok([BigInt::ZERO, digit(latest)].into_iter().chain(powers).chain(sums).collect())
    }

    fn words(&self, queens: usize) -> Vec<u64> {
        self.sums[..queens].iter().flat_map(LeapSum::words).collect()
    }

    fn cost(&self, queens: usize) -> Cost {
        let (patterns, listing) = leaps::cost(&self.rules, queens);
        let per_piece = 1.0 + leaps::longest_leap(&self.rules) as f64 / 8.0;
        let counting = 4e-5 * patterns * per_piece.powi(queens as i32 - 4);
        Cost { seconds: 3e-3 + listing.seconds + counting, thread_bytes: 4 << 20, ..listing }
    }

    fn assemble(&self, subtotals: &[&[BigInt]]) -> Option<Formula> {
        let (mut denominators, mut values, mut latest) = (Vec::new(), Vec::new(), 0);
        for (subtotals, queens) in subtotals.iter().zip(1..) {
            let [failures, from, rest @ ..] = subtotals else { return None };
            let (powers, counted) = rest.split_at(self.room(queens).0);
            failures.is_zero().then_some(())?;
            denominators.push(Denominator(powers.iter().map(greatest).collect()));
            values.push((counted, greatest(from)));
            latest = latest.max(greatest(from));
        }
        let sum = |j: usize, len| extend(values[j].0, values[j].1, &denominators[j], len);
        assembly::formula(&denominators, latest, sum)
    }
}

/// The first `len` values of a sequence that is a quasi-polynomial `from` some n on, given the first
/// that were `counted`. `None` if those are too few, or break the recurrence.
fn extend(
    counted: &[BigInt],
    from: usize,
    denominator: &Denominator,
    len: usize,
) -> Option<Vec<BigInt>> {
    (counted.len() >= from + denominator.degree()).then_some(())?;
    Some(Fraction::through_late(counted, from, denominator.factors())?.series(len))
}
