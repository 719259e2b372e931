//! The units of `search-triples-1` and its twin. **This file is frozen:** checkpoints and shards
//! depend on it.
//!
//! The orbits of triples are put in order, the largest first, since those leave the others least to
//! find. A unit is an orbit, and a part of the ways to add a fourth and a fifth queen to its triple.

use std::cmp::Reverse;

use super::steps::{Map, StepId, Steps};
use crate::methods::Pick;
use crate::problem::Rules;

/// An orbit's place in the order, from 1. Three queens who clash have rank 0.
pub(super) type Rank = u16;

/// A unit has about this many placements to visit, unless that would make too many units.
const UNIT_SIZE: f64 = (1 << 26) as f64;
const MOST_PARTS: f64 = (1 << 16) as f64;

pub(super) struct Orbit {
    /// From a queen of its least triple to the other two.
    pub steps: [StepId; 2],
    /// How many such pairs of steps all its triples give.
    pub images: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Unit {
    pub rank: Rank,
    pub part: usize,
    pub parts: usize,
    pub weight: u64,
}

pub(super) struct TripleCut {
    pub steps: Steps,
    pub orbits: Vec<Orbit>,
    /// For each two steps, the rank of the top left square and their ends.
    ranks: Vec<Rank>,
}

impl TripleCut {
    /// `None` if the orbits are too many to rank.
    pub fn new(rules: &Rules, pick: Pick) -> Option<Self> {
        let steps = Steps::new(rules);
        let safe: Vec<_> = steps.safe().collect();
        let maps = if safe.is_empty() { Vec::new() } else { steps.maps() };
        let mut cut = Self { ranks: vec![0; steps.len().pow(2)], steps, orbits: Vec::new() };
        let mut orbits = Vec::new();
        for (nth, &a) in safe.iter().enumerate() {
            for &b in &safe[nth + 1..] {
                let Self { steps, .. } = &cut;
                let is_new = cut.ranks(a)[usize::from(b)] == 0;
                if is_new && steps.is_safe(steps.between(steps.end(a), steps.end(b))) {
                    orbits.push(Orbit { steps: [a, b], images: cut.rank(&maps, [a, b], 1) });
                }
            }
        }
        if pick == Pick::Twin {
            orbits.reverse();
        }
        orbits.sort_by_key(|orbit| Reverse(orbit.images));
        for (nth, orbit) in orbits.iter().enumerate() {
            cut.rank(&maps, orbit.steps, Rank::try_from(nth + 1).ok()?);
        }
        Some(Self { orbits, ..cut })
    }

    /// Gives a rank to each image of a triple, from each of its queens. Says how many that changed.
    fn rank(&mut self, maps: &[Map], triple: [StepId; 2], rank: Rank) -> usize {
        let (steps, mut changed) = (&self.steps, 0);
        for &map in maps {
            let [a, b] = triple.map(|step| steps.end(steps.apply(map, step)));
            for [from, x, y] in [[0, a, b], [a, b, 0], [b, 0, a]] {
                let [x, y] = [x, y].map(|to| usize::from(steps.between(from, to)));
                for at in [x * steps.len() + y, y * steps.len() + x] {
                    changed += usize::from(std::mem::replace(&mut self.ranks[at], rank) != rank);
                }
            }
        }
        changed
    }

    /// The ranks of the triples with this step from one queen to another, by the step to the third.
    #[inline(always)]
    pub fn ranks(&self, step: StepId) -> &[Rank] {
        &self.ranks[usize::from(step) * self.steps.len()..][..self.steps.len()]
    }

    /// For each orbit, about how many placements of up to `most` queens its search visits, were
    /// lines, leaps and earlier orbits to shut squares independently. Every CPU rounds this alike.
    pub fn sizes(&self, rules: &Rules, most: u64) -> Vec<f64> {
        let power = |base: f64, times: u64| (0..times).map(|_| base.max(0.0)).product::<f64>();
        let squares = self.steps.len() as f64;
        let unattacked = |queens: u64| {
            let lines = |family| (1.0 - queens as f64 / rules.lines_in(family) as f64).max(0.0);
            let leaps = power(1.0 - rules.leap_steps().len() as f64 / squares, queens);
            squares * leaps * (0..rules.families()).map(lines).product::<f64>()
        };
        let unattacked: Vec<_> = (0..most).map(unattacked).collect();
        let all: usize = self.orbits.iter().map(|orbit| orbit.images).sum();
        let mut left = all;
        let size = |orbit: &Orbit| {
            let (share, mut placements, mut size) = (left as f64 / all as f64, 1.0, 1.0);
            left -= orbit.images;
            let mut unshut = power(share, 3);
            for queens in 3..most {
                placements *= unattacked[queens as usize] * unshut / (queens - 2) as f64;
                size += placements;
                unshut *= power(share, queens);
            }
            size
        };
        self.orbits.iter().map(size).collect()
    }
}

/// The units of orbits with these [sizes](TripleCut::sizes).
pub(super) fn units(sizes: &[f64]) -> Vec<Unit> {
    let each = UNIT_SIZE.max(sizes.iter().sum::<f64>() / MOST_PARTS);
    let of_orbit = |(&size, rank): (&f64, Rank)| {
        let parts = (size / each) as usize + 1;
        let weight = (size / parts as f64 / each * UNIT_SIZE) as u64 + OVERHEAD;
        (0..parts).map(move |part| Unit { rank, part, parts, weight })
    };
    sizes.iter().zip(1..=Rank::MAX).flat_map(of_orbit).collect()
}

/// What a unit weighs before it has visited anything.
const OVERHEAD: u64 = 1000;
