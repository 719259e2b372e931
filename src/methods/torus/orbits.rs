//! Counting each orbit of placements once, by its size.
//!
//! A placement *holds* an opening if any three of its queens are an image of it. So do all others
//! in its orbit, and the orbit belongs to the first opening that it holds. The search from an
//! opening therefore shuts each square that would complete an earlier one. It still meets an orbit
//! once for each way that it holds this opening, about ten times, and counts only the least.
//!
//! The units' subtotals follow from these rules, so they are as frozen as the [`cut`].

use std::cmp::Ordering;

use super::cut::{self, TorusCut};
use super::geometry::{ByPoint, MAX_SIDE, Point};
use super::sieve::Sieve;
use crate::bits::members;

/// The orbits that belong to one opening.
pub(super) struct OpeningOrbits<'a> {
    cut: &'a TorusCut,
    sieve: Option<&'a Sieve>,
    pub opening: usize,
    /// For the step from one queen to another, the steps from the first to the squares that
    /// complete an earlier opening with them.
    thirds: ByPoint<Vec<Point>>,
    /// For each map, the steps that it takes to the opening's second queen and to its third.
    sources: Vec<[Point; 2]>,
}

impl<'a> OpeningOrbits<'a> {
    pub fn new(cut: &'a TorusCut, sieve: Option<&'a Sieve>, opening: usize) -> Self {
        let (torus, mut thirds) = (cut.torus, ByPoint::<Vec<Point>>::new(cut.torus));
        for &earlier in &cut.openings[..opening] {
            cut::images(torus, &cut.maps, earlier)
                .for_each(|[second, third]| thirds[second].push(third));
        }
        let [_, second, third] = cut.openings[opening];
        let sources = cut.maps.iter().map(|map| [second, third].map(|to| torus.source(map, to)));
        Self { cut, sieve, opening, thirds, sources: sources.collect() }
    }

    /// For each row, the columns that complete an earlier opening with `queen` and one of `others`.
    pub fn shut(&self, queen: Point, others: &[Point]) -> [u64; MAX_SIDE] {
        let (torus, mut shut) = (self.cut.torus, [0; MAX_SIDE]);
        for &other in others {
            for &third in &self.thirds[torus.step(queen, other)] {
                let [row, col] = torus.add(queen, third);
                shut[usize::from(row)] |= 1 << col;
            }
        }
        shut
    }

    /// How many placements of its orbit pass the sieve, if this is the least of those in it that
    /// begin with the opening. Otherwise 0.
    pub fn weight(&self, queens: &[Point]) -> usize {
        let torus = self.cut.torus;
        // For each step, the queens from whom it leads to a queen.
        let mut starts = ByPoint::<u64>::new(torus);
        for (nth, &from) in queens.iter().enumerate() {
            queens.iter().for_each(|&to| starts[torus.step(from, to)] |= 1 << nth);
        }
        let (own, mut fixing) = (columns(queens.iter().copied()), 0);
        for (map, &[second, third]) in self.cut.maps.iter().zip(&self.sources) {
            for first in members(starts[second] & starts[third]) {
                let image = |&queen: &Point| torus.apply(map, torus.step(queens[first], queen));
                match columns(queens.iter().map(image)).cmp(&own) {
                    Ordering::Less => return 0,
                    Ordering::Equal => fixing += 1,
                    Ordering::Greater => {}
                }
            }
        }
        let all = queens.len().pow(2) * self.cut.maps.len();
        self.sieve.map_or(all, |sieve| sieve.passes(torus, &self.cut.maps, queens)) / fixing
    }
}

/// Each row's column.
fn columns(queens: impl Iterator<Item = Point>) -> [u8; MAX_SIDE] {
    let mut columns = [0; MAX_SIDE];
    queens.for_each(|[row, col]| columns[usize::from(row)] = col);
    columns
}
