//! Exact sums of the terms of some words `d` with some words `e`, each `e` in a lane of its own.
//!
//! A term can have 180 bits, but nearly all have under 100. So each sum is kept twice: modulo 2^64,
//! which gives its low bits, and as a float, which gives the rest. If a float says about 3 x 2^64
//! and the low bits say 17, the sum is 3 x 2^64 + 17. A third sum bounds the float's error, and a
//! lane where that is too large is done again with big integers.

use std::ops::RangeInclusive;

use num_bigint::BigInt;

use super::lanes::{BATCH, LANES, Sums};
use super::polynomials::{Polynomials, symmetric};
use super::products::Products;
use super::words::{Orbit, Ring};
use crate::simd::Kernel;

/// One thread's buffers.
pub(super) struct Terms {
    ring: Ring,
    ks: RangeInclusive<usize>,
    kernel: Kernel,
    sums: Sums,
    products: Box<Products>,
    polynomials: Polynomials,
}

impl Terms {
    pub fn new(ring: Ring, ks: RangeInclusive<usize>, kernel: Kernel) -> Self {
        let (products, polynomials) = (Products::new(), Polynomials::new(&ks));
        Self { sums: Sums::new(ks.clone().count()), ring, ks, kernel, products, polynomials }
    }

    /// For each k, adds the k-th symmetric polynomial of the row sums to `totals`, for each `d` and
    /// each `e`, times their orbits' sizes. The `ds` have one size.
    pub fn add(&mut self, ds: &[Orbit], es: &[Orbit], totals: &mut [BigInt]) {
        assert!(ds.len() <= BATCH && es.len() <= LANES);
        let Self { ring, ks, kernel, sums, .. } = self;
        let words = std::array::from_fn(|lane| es.get(lane).map_or(0, |e| e.word));
        sums.clear();
        if *ks.start() == ring.side {
            self.products.sum(*kernel, ring, ds, &words, sums);
        } else {
            self.polynomials.sum(*kernel, ring, ds, &words, sums);
        }
        // 32 lanes, sizes below 2^11 and trusted sums, which are below 2^106, fit.
        let mut trusted = vec![0_i128; totals.len()];
        for (lane, e) in es.iter().enumerate() {
            match self.sums.exact(lane) {
                Some(sums) => (trusted.iter_mut().zip(sums))
                    .for_each(|(total, sum)| *total += sum * i128::from(e.size)),
                None => ds.iter().for_each(|&d| self.add_slowly(d, e, totals)),
            }
        }
        for (total, sum) in totals.iter_mut().zip(trusted) {
            *total += BigInt::from(sum) * ds[0].size;
        }
    }

    fn add_slowly(&self, d: Orbit, e: &Orbit, totals: &mut [BigInt]) {
        let rows = self.ring.rotations(e.word).map(|e| self.ring.row_sum(d.word, e));
        for (total, term) in totals.iter_mut().zip(symmetric(rows, &self.ks)) {
            *total += term * d.size * e.size;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    /// Words with few minus signs have the largest terms, so some lanes are trusted and some are not.
    #[test]
    fn the_lanes_equal_big_integers_on_the_largest_sides() {
        let (mut rng, mut ways) = (fastrand::Rng::with_seed(35), BTreeSet::new());
        for side in [23, 25, 29, 30, 31, 35] {
            let (ring, full) = (Ring::new(side), side..=side);
            let mut word =
                |minuses| rng.choose_multiple(0..side, minuses).iter().map(|i| 1 << i).sum();
            let wholes = [0, 4, 7, side / 2].map(|minuses| (minuses, full.clone()));
            for (minuses, ks) in wholes.into_iter().chain([(9, 0..=side), (1, 20..=20)]) {
                let ds = Vec::from_iter((0..11).map(|_| Orbit { word: word(minuses), size: 420 }));
                let es = (0..30).map(|i| Orbit { word: word(i % 18), size: 840 - i as u16 });
                let (es, width) = (Vec::from_iter(es), ks.clone().count());
                let (mut slow, terms) = (
                    vec![BigInt::ZERO; width],
                    Terms::new(ring.clone(), ks.clone(), Kernel::Portable),
                );
                es.iter().for_each(|e| ds.iter().for_each(|&d| terms.add_slowly(d, e, &mut slow)));
                for kernel in Kernel::available() {
                    let mut terms = Terms::new(ring.clone(), ks.clone(), kernel);
                    let mut quick = vec![BigInt::ZERO; width];
                    terms.add(&ds, &es, &mut quick);
                    assert_eq!(quick, slow, "{ks:?} on {side} with {kernel}");
                    let passes_low_bits =
                        |lane| Some(terms.sums.exact(lane)?.any(|sum| sum.abs() >> 64 > 0));
                    ways.extend((0..es.len()).map(|lane| (ks == full, passes_low_bits(lane))));
                }
            }
        }
        assert_eq!(ways.len(), 6, "{ways:?}");
    }
}
