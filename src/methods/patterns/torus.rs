//! A connected sum on every square torus at once.
//!
//! On an n x n torus, a pattern's layings are the solutions of its equations modulo n. Whole row
//! and column operations keep their number, and bring them to the form e x = 0, with one unknown
//! each. Such an equation has gcd(e, n) solutions, and an unknown in none has n. So two points on
//! both diagonals, which leave 2 x = 0 and two free unknowns, have n^2 gcd(2, n) layings.

use rustc_hash::FxHashMap;

use super::catalogue::{Catalogue, Weight};
use super::equations::equations;
use super::pattern::Pattern;
use crate::job::{Shared, Stop, Stopped};
use crate::problem::LineRules;

pub(crate) struct TorusSum {
    catalogue: Catalogue,
    /// The whole catalogue would not fit in memory, so each part completes some of its stems.
    stems: Shared<(Pattern, Weight)>,
}

/// The number n^`free` times gcd(e, n) for each e of the `divisors`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Solutions {
    pub free: usize,
    /// Ascending, and above 1.
    pub divisors: Vec<usize>,
}

impl TorusSum {
    pub fn new(queens: usize, rules: LineRules) -> Self {
        Self { catalogue: Catalogue { queens, rules, square: true }, stems: Shared::new() }
    }

    /// Part i of n of the sum, as weighted terms.
    pub fn part(
        &self,
        part: (usize, usize),
        stop: &Stop,
    ) -> Result<FxHashMap<Solutions, Weight>, Stopped> {
        let mut sum = FxHashMap::default();
        for (stem, weight) in self.stems(part, stop)? {
            stop.check()?;
            for (pattern, times) in self.catalogue.complete(stem) {
                *sum.entry(solutions(pattern)).or_default() += weight * times;
            }
        }
        Ok(sum)
    }

    /// The stems in their order, as numbers for a digest.
    pub fn words(&self) -> impl Iterator<Item = u64> {
        let stems: Vec<_> = self.stems((0, 1), &Stop::default()).into_iter().flatten().collect();
        stems.into_iter().flat_map(|(stem, weight)| stem.words().into_iter().chain([weight as u64]))
    }

    fn stems(
        &self,
        part: (usize, usize),
        stop: &Stop,
    ) -> Result<impl Iterator<Item = (Pattern, Weight)>, Stopped> {
        self.stems.part(part, || {
            let mut stems = self.catalogue.stems(stop)?;
            stems.sort_unstable();
            Ok(stems)
        })
    }
}

/// Brings the equations to diagonal form, by Euclid's algorithm on their rows and columns.
fn solutions(pattern: Pattern) -> Solutions {
    let (unknowns, mut rows) = equations(pattern);
    let mut solutions = Solutions { free: unknowns, divisors: Vec::new() };
    while let Some(mut row) = rows.pop() {
        let entries = (0..unknowns).filter(|&column| row[column] != 0);
        let Some(column) = entries.min_by_key(|&column| row[column].abs()) else { continue };
        for other in &mut rows {
            while other[column] != 0 {
                let times = other[column] / row[column];
                for (entry, step) in other[..unknowns].iter_mut().zip(row) {
                    let exact = i64::from(*entry) - i64::from(times) * i64::from(step);
                    *entry = exact.try_into().expect("the entries stay small");
                }
                if other[column] != 0 {
                    std::mem::swap(&mut row, other);
                }
            }
        }
        // The pivot is alone in its column now, so column operations change only its own row.
        let pivot = row[column].abs();
        if pivot == 1 || row.iter().all(|entry| entry % pivot == 0) {
            solutions.free -= 1;
            solutions.divisors.extend((pivot > 1).then_some(pivot as usize));
        } else {
            row = row.map(|entry| entry % pivot);
            row[column] = pivot;
            rows.push(row);
        }
    }
    solutions.divisors.sort_unstable();
    solutions
}
