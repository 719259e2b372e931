//! The connected sums on squares with edges. `docs/methods/formula.md` gives the argument in full.
//!
//! Each pattern's layings have a proved denominator, whose degree says how many successive values
//! fix all the others. Ehrhart's reciprocity gives half of those for nothing. So a pattern is
//! counted on small boards only. Patterns with one denominator are added up as a *batch*, and its
//! recurrence carries the batch's values as far as the whole sum needs.

use std::ops::Add;

use num_bigint::BigInt;
use num_traits::Zero;
use rustc_hash::FxHashMap;

use super::super::Formula;
use super::super::denominator::Denominator;
use super::super::fraction::Fraction;
use super::Sums;
use super::assembly::{self, SPARE_BOARDS, failure, greatest};
use crate::job::{Cost, Stop, Stopped, Subtotals, add_up};
use crate::methods::patterns::{MAX_POINTS, SquareSum};
use crate::problem::LineRules;

/// The room in the subtotals of the sum for each number of queens: for periods, and for boards.
/// These prove nothing. If either were too small, the derivation would fail.
const ROOM: [(usize, usize); MAX_POINTS + 1] =
    [(0, 0), (1, 4), (1, 4), (2, 8), (4, 12), (8, 20), (16, 40), (32, 100), (64, 448)];

/// For each denominator and number of leaves, the weighted layings on the boards from 1 x 1 up.
type Batches = FxHashMap<(Denominator, u32), Vec<BigInt>>;

pub(super) struct OnPlane {
    rules: LineRules,
    sums: Vec<SquareSum>,
}

impl OnPlane {
    pub fn new(rules: LineRules, k: usize) -> Self {
        Self { rules, sums: (1..=k).map(|queens| SquareSum::new(queens, rules)).collect() }
    }
}

/// The subtotals are the number of units that failed a check, a power for each period from 1, and
/// the values from n = 1 of the sum's even part and then of its odd part.
impl Sums for OnPlane {
    fn width(&self, queens: usize) -> usize {
        1 + ROOM[queens].0 + 2 * ROOM[queens].1
    }

    fn part(&self, queens: usize, part: (usize, usize), stop: &Stop) -> Result<Subtotals, Stopped> {
        let mut batches = Batches::default();
        for term in self.sums[queens - 1].terms(part, stop)? {
            let batch = batches.entry((Denominator(term.powers()), term.leaves));
            let sums = batch.or_insert_with_key(|key| vec![BigInt::ZERO; boards_needed(&key.0)]);
            let layings = term.layings(sums.len(), stop)?;
            for (sum, layings) in sums.iter_mut().rev().zip(layings) {
                *sum += BigInt::from(layings) * term.weight;
            }
        }

        let subtotals = add_batches(batches, ROOM[queens], stop)?;
        Ok(subtotals.unwrap_or_else(|| failure(self.width(queens))))
    }

    fn words(&self, queens: usize) -> Vec<u64> {
        let stop = Stop::default();
        let terms = self.sums[queens - 1].terms((0, 1), &stop).into_iter().flatten();
        terms.flat_map(|term| term.words()).collect()
    }

    fn cost(&self, queens: usize) -> Cost {
        let (seconds, shared_bytes) = match queens - usize::from(!self.rules.is_classic()) {
            ..=5 => (0.02, 2 << 20),
            6 => (0.2, 5 << 20),
            7 => (7.0, 64 << 20),
            _ => (500.0, 2 << 30),
        };
        Cost { seconds, shared_bytes, thread_bytes: 4 << 20 }
    }

    fn assemble(&self, subtotals: &[&[BigInt]]) -> Option<Formula> {
        let (mut denominators, mut values) = (Vec::new(), Vec::new());
        for (subtotals, &(periods, boards)) in subtotals.iter().zip(&ROOM[1..]) {
            let (failures, rest) = subtotals.split_first()?;
            let (powers, parts) = rest.split_at(periods);
            let denominator = Denominator(powers.iter().map(greatest).collect());
            if !failures.is_zero() || boards < boards_needed(&denominator) {
                return None;
            }
            values.push(parts.split_at(boards));
            denominators.push(denominator);
        }
        assembly::formula(&denominators, 0, |j, len| {
            let mut sum = extend(values[j].0, 0, &denominators[j], len)?;
            add_up(&mut sum, &extend(values[j].1, 1, &denominators[j], len)?);
            Some(sum)
        })
    }
}

/// A unit's subtotals, unless a check fails or the room is too small.
fn add_batches(
    batches: Batches,
    (periods, boards): (usize, usize),
    stop: &Stop,
) -> Result<Option<Subtotals>, Stopped> {
    let with_leaves =
        |(own, leaves): &(Denominator, u32)| own * &Denominator::of_polynomial(*leaves as usize);
    let whole = batches.keys().map(with_leaves).fold(Denominator::default(), Denominator::add);
    // Extending a sequence is costly, so each batch is extended only to the boards that settle the
    // unit's sum. Reciprocity needs one sign, so that sum is kept as an even and an odd part.
    let mut parts = [(); 2].map(|()| vec![BigInt::ZERO; boards_needed(&whole)]);
    for ((denominator, leaves), counted) in batches {
        stop.check()?;
        let dimension = denominator.0[0] - 1;
        let sums = &mut parts[(dimension + leaves as usize) % 2];
        let Some(values) = extend(&counted, dimension, &denominator, sums.len() + 1) else {
            return Ok(None);
        };
        for (n, value) in values.into_iter().enumerate().skip(1) {
            sums[n - 1] += value * (n as u128).pow(leaves);
        }
    }
    let Some(powers) = assembly::powers(&whole, periods) else { return Ok(None) };
    let mut subtotals = [vec![BigInt::ZERO], powers].concat();
    for (parity, part) in parts.iter().enumerate() {
        let Some(values) = extend(part, parity, &whole, boards + 1) else { return Ok(None) };
        subtotals.extend(values.into_iter().skip(1));
    }
    Ok(Some(subtotals))
}

/// With reciprocity, s boards give 2 s + 1 successive values.
fn boards_needed(denominator: &Denominator) -> usize {
    denominator.degree() / 2 + SPARE_BOARDS
}

/// The first `len` values from n = 0 of a quasi-polynomial f, given those `counted` from n = 1,
/// and that f(-n) = (-1)^`dimension` f(n) and f(0) = 0. `None` if they break the recurrence.
fn extend(
    counted: &[BigInt],
    dimension: usize,
    denominator: &Denominator,
    len: usize,
) -> Option<Vec<BigInt>> {
    let mirror = |value: &BigInt| if dimension.is_multiple_of(2) { value.clone() } else { -value };
    let mirrored = counted.iter().rev().map(mirror);
    let terms: Vec<_> = mirrored.chain([BigInt::ZERO]).chain(counted.iter().cloned()).collect();
    let fraction = Fraction::through(&terms, denominator.factors())?;
    Some(fraction.series(counted.len() + len).split_off(counted.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// An odd quasi-polynomial of degree 3, from n = 0 to `last`.
    fn values(last: i64) -> Vec<BigInt> {
        let value = |n: i64| n.pow(3) + n * (n % 2) + n * i64::from(n % 3 == 0);
        (0..=last).map(|n| value(n).into()).collect()
    }

    fn denominator() -> Denominator {
        Denominator(vec![4, 2, 2])
    }

    fn counted() -> Vec<BigInt> {
        values(boards_needed(&denominator()) as i64).split_off(1)
    }

    /// Far more boards than a derivation counts, and for each pattern alone.
    #[test]
    fn every_pattern_on_five_queens_obeys_its_bound() {
        let (sum, stop) = (SquareSum::new(5, LineRules::CLASSIC), &Stop::default());
        for term in sum.terms((0, 1), stop).unwrap() {
            let denominator = Denominator(term.powers());
            let layings = term.layings(boards_needed(&denominator) + 12, stop).unwrap();
            let counted: Vec<_> = layings.into_iter().rev().map(BigInt::from).collect();
            assert!(extend(&counted, denominator.0[0] - 1, &denominator, 0).is_some());
        }
    }

    #[test]
    fn a_batch_is_carried_far() {
        assert_eq!(extend(&counted(), 3, &denominator(), 101), Some(values(100)));
    }

    #[test]
    fn a_denominator_that_is_too_small_is_caught() {
        assert_eq!(extend(&counted(), 3, &Denominator(vec![4, 2, 1]), 101), None);
    }

    #[test]
    fn the_last_board_is_checked_against_the_others() {
        let mut counted = counted();
        *counted.last_mut().unwrap() += 1;
        assert_eq!(extend(&counted, 3, &denominator(), 101), None);
    }
}
