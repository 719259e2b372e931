//! The inner loops: the terms of one word `d` with 64 words `e` at a time, each in its own lane.
//!
//! A term can have 180 bits, but nearly all have under 100. So each sum is kept twice: modulo 2^64,
//! which gives its low bits, and as a float, which gives the rest. If a float says about 3 x 2^64
//! and the low bits say 17, the sum is 3 x 2^64 + 17. A third sum bounds the float's error, and a
//! lane where that is too large is done again with big integers.
//!
//! The loops are plain ones over the lanes, which the compiler turns into each kernel's vectors.

use std::ops::RangeInclusive;

use num_bigint::BigInt;

use super::words::{Orbit, Ring, Word};
use crate::bits::members;
use crate::simd::Kernel;

/// Six row sums, none above the side, then have a product that fits in an `i32`.
pub(super) const MAX_SIDE: usize = 35;

pub(super) const LANES: usize = 64;

/// The most words `d` in one call to [`Terms::add`].
pub(super) const BATCH: usize = 512;

/// The largest [`Terms::magnitude`] to trust. A term is rounded at most 70 times as it is made, and
/// [`BATCH`] times as it is added, each time by one part in 2^53. A sum is then off by under 2^62.
const TRUSTED: f64 = (1_u128 << 105) as f64;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Lanes<T>([T; LANES]);

/// Sets each lane of `$lanes` to `$value`. Unlike a closure, it is compiled for the kernel.
macro_rules! each_lane {
    ($lane:ident: $($lanes:expr => $value:expr),+) => {
        for $lane in 0..LANES {
            $($lanes.0[$lane] = $value;)+
        }
    };
}

/// An integer in each lane, as its low bits and its rough size.
#[derive(Clone, Copy)]
struct Twice {
    low: Lanes<i64>,
    rough: Lanes<f64>,
}

impl Twice {
    const ZERO: Self = Self { low: Lanes([0; LANES]), rough: Lanes([0.0; LANES]) };
    const ONE: Self = Self { low: Lanes([1; LANES]), rough: Lanes([1.0; LANES]) };

    /// For a lane whose float is off by less than 2^62.
    fn exact(&self, lane: usize) -> i128 {
        let low = self.low.0[lane];
        let high = (self.rough.0[lane] - low as f64) / (1_u128 << 64) as f64;
        (i128::from(high.round() as i64) << 64) + i128::from(low)
    }
}

/// One thread's buffers.
pub(super) struct Terms {
    ring: Ring,
    ks: RangeInclusive<usize>,
    kernel: Kernel,
    /// Twice each sign of `e`, and all of them again, so that no index need wrap.
    signs: [Lanes<i8>; 2 * MAX_SIDE],
    /// The row sums, padded with ones.
    rows: [Lanes<i8>; 36],
    /// The products of each two rows, and of each six.
    twos: [Lanes<i16>; 18],
    sixes: [Lanes<i32>; 6],
    /// For each k, the sum of the terms.
    sums: Vec<Twice>,
    /// A bound on each of the `sums`, had no sign in them been negative.
    magnitude: Lanes<f64>,
    /// Room for the coefficients of one term.
    polynomial: Vec<Twice>,
}

impl Terms {
    pub fn new(ring: Ring, ks: RangeInclusive<usize>, kernel: Kernel) -> Self {
        Self {
            signs: [Lanes([0; LANES]); _],
            rows: [Lanes([1; LANES]); _],
            twos: [Lanes([1; LANES]); _],
            sixes: [Lanes([1; LANES]); _],
            sums: vec![Twice::ZERO; ks.clone().count()],
            magnitude: Lanes([0.0; LANES]),
            polynomial: vec![Twice::ONE; ks.end() + 1],
            ring,
            ks,
            kernel,
        }
    }

    /// For each k, adds the k-th symmetric polynomial of the row sums to `totals`, for each `d` and
    /// each `e`, times their orbits' sizes. The `ds` have one size, and one number of minus signs.
    pub fn add(&mut self, ds: &[Orbit], es: &[Orbit], totals: &mut [BigInt]) {
        assert!(ds.len() <= BATCH && es.len() <= LANES);
        self.kernel.enable(
            #[inline(always)]
            || self.sum(ds, es),
        );
        // 64 lanes, sizes below 2^11 and sums up to `TRUSTED` fit.
        let mut trusted = vec![0_i128; totals.len()];
        for (lane, e) in es.iter().enumerate() {
            if self.magnitude.0[lane] <= TRUSTED {
                for (total, sum) in trusted.iter_mut().zip(&self.sums) {
                    *total += sum.exact(lane) * i128::from(e.size);
                }
            } else {
                ds.iter().for_each(|&d| self.add_slowly(d, e, totals));
            }
        }
        totals
            .iter_mut()
            .zip(trusted)
            .for_each(|(total, sum)| *total += BigInt::from(sum) * ds[0].size);
    }

    fn add_slowly(&self, d: Orbit, e: &Orbit, totals: &mut [BigInt]) {
        let side = self.ring.side as i32;
        let rows = self.ring.rotations(e.word).map(|e| side - 2 * (d.word ^ e).count_ones() as i32);
        for (total, term) in totals.iter_mut().zip(symmetric(rows, &self.ks)) {
            *total += term * d.size * e.size;
        }
    }

    #[inline(always)]
    fn sum(&mut self, ds: &[Orbit], es: &[Orbit]) {
        let mut last = ds[0].word;
        self.begin(last, es);
        for &Orbit { word: d, .. } in ds {
            // Neighbours in a sorted list differ by a minus sign or two that have moved.
            for (from, to) in members(last & !d).zip(members(d & !last)) {
                let moved = self.signs[from..].iter().zip(&self.signs[to..]);
                for (row, (from, to)) in self.rows[..self.ring.side].iter_mut().zip(moved) {
                    let mut sum = *row;
                    each_lane!(i: sum => sum.0[i] + from.0[i] - to.0[i]);
                    *row = sum;
                }
            }
            last = d;
            if *self.ks.start() == self.ring.side {
                self.add_product();
            } else {
                self.add_polynomial();
            }
        }
    }

    #[inline(always)]
    fn begin(&mut self, d: Word, es: &[Orbit]) {
        let (side, mut words) = (self.ring.side, [0; LANES]);
        words.iter_mut().zip(es).for_each(|(word, e)| *word = e.word);
        for place in 0..side {
            each_lane!(i: self.signs[place] => 2 - 4 * (words[i] >> place & 1) as i8);
            self.signs[side + place] = self.signs[place];
        }
        for (nth, row) in self.rows[..side].iter_mut().enumerate() {
            let mut sum = Lanes([0; LANES]);
            each_lane!(i: sum => side as i8 - 2 * words[i].count_ones() as i8);
            for place in members(d) {
                each_lane!(i: sum => sum.0[i] - self.signs[nth + place].0[i]);
            }
            *row = sum;
        }
        self.sums.fill(Twice::ZERO);
        self.magnitude = Lanes([0.0; LANES]);
    }

    /// For k = n, the term is the product of the rows. Narrow integers take it most of the way.
    #[inline(always)]
    fn add_product(&mut self) {
        let used = self.ring.side.div_ceil(6);
        for (two, [a, b]) in self.twos[..3 * used].iter_mut().zip(self.rows.as_chunks().0) {
            each_lane!(i: two => i16::from(a.0[i]) * i16::from(b.0[i]));
        }
        for (six, [a, b, c]) in self.sixes[..used].iter_mut().zip(self.twos.as_chunks().0) {
            each_lane!(i: six => i32::from(a.0[i]) * i32::from(b.0[i]) * i32::from(c.0[i]));
        }
        let ([a, b, rest @ ..], mut product) = (&self.sixes, Twice::ZERO);
        each_lane!(i:
            product.low => i64::from(a.0[i]) * i64::from(b.0[i]),
            product.rough => f64::from(a.0[i]) * f64::from(b.0[i])
        );
        for [a, b] in &rest.as_chunks().0[..(used - 1) / 2] {
            each_lane!(i:
                product.low => product.low.0[i].wrapping_mul(i64::from(a.0[i]) * i64::from(b.0[i])),
                product.rough => product.rough.0[i] * (f64::from(a.0[i]) * f64::from(b.0[i]))
            );
        }
        let sum = &mut self.sums[0];
        each_lane!(i:
            sum.low => sum.low.0[i].wrapping_add(product.low.0[i]),
            sum.rough => sum.rough.0[i] + product.rough.0[i],
            self.magnitude => self.magnitude.0[i] + product.rough.0[i].abs()
        );
    }

    /// Multiplies out the product of 1 + x times each row.
    #[inline(always)]
    fn add_polynomial(&mut self) {
        let mut bound = Lanes([1.0; LANES]);
        self.polynomial[1..].fill(Twice::ZERO);
        for (nth, row) in self.rows[..self.ring.side].iter().enumerate() {
            let mut factor = Twice::ZERO;
            each_lane!(i:
                factor.low => row.0[i].into(),
                factor.rough => row.0[i].into(),
                bound => bound.0[i] * (1.0 + factor.rough.0[i].abs())
            );
            for k in needed(nth, self.ring.side, &self.ks).rev() {
                let [below, at] = &mut self.polynomial[k - 1..=k] else { unreachable!() };
                each_lane!(i:
                    at.low => at.low.0[i].wrapping_add(below.low.0[i].wrapping_mul(factor.low.0[i])),
                    at.rough => at.rough.0[i] + below.rough.0[i] * factor.rough.0[i]
                );
            }
        }
        for (sum, term) in self.sums.iter_mut().zip(&self.polynomial[*self.ks.start()..]) {
            each_lane!(i:
                sum.low => sum.low.0[i].wrapping_add(term.low.0[i]),
                sum.rough => sum.rough.0[i] + term.rough.0[i]
            );
        }
        each_lane!(i: self.magnitude => self.magnitude.0[i] + bound.0[i]);
    }
}

/// The coefficients that the `nth` of so many factors changes, and that can still reach `ks`.
#[inline(always)]
pub(super) fn needed(
    nth: usize,
    factors: usize,
    ks: &RangeInclusive<usize>,
) -> std::ops::Range<usize> {
    (ks.start() + nth + 1).saturating_sub(factors).max(1)..(nth + 1).min(*ks.end()) + 1
}

/// For each k, the sum of the products of every k of these numbers.
pub(super) fn symmetric(
    numbers: impl ExactSizeIterator<Item = i32>,
    ks: &RangeInclusive<usize>,
) -> Vec<BigInt> {
    let (factors, mut polynomial) = (numbers.len(), vec![BigInt::ZERO; ks.end() + 1]);
    polynomial[0] = 1.into();
    for (nth, number) in numbers.enumerate() {
        for k in needed(nth, factors, ks).rev() {
            let product = &polynomial[k - 1] * number;
            polynomial[k] += product;
        }
    }
    polynomial.split_off(*ks.start())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Words with few minus signs have the largest terms, so some lanes are trusted and some are not.
    #[test]
    fn the_lanes_equal_big_integers_on_the_largest_side() {
        let (mut rng, ring) = (fastrand::Rng::with_seed(35), Ring::new(MAX_SIDE));
        let mut word =
            |minuses| rng.choose_multiple(0..MAX_SIDE, minuses).iter().map(|i| 1 << i).sum();
        let (mut untrusted, mut above_low_bits) = (0, 0);
        for (minuses, ks) in [(0, 35..=35), (7, 35..=35), (17, 35..=35), (9, 0..=35), (1, 30..=30)]
        {
            let ds: Vec<_> = (0..5).map(|_| Orbit { word: word(minuses), size: 420 }).collect();
            let es: Vec<_> =
                (0..50).map(|i| Orbit { word: word(i % 18), size: 840 - i as u16 }).collect();
            for kernel in Kernel::available() {
                let mut terms = Terms::new(ring.clone(), ks.clone(), kernel);
                let [mut quick, mut slow] =
                    [(); 2].map(|()| vec![BigInt::ZERO; ks.clone().count()]);
                terms.add(&ds, &es, &mut quick);
                es.iter().for_each(|e| ds.iter().for_each(|&d| terms.add_slowly(d, e, &mut slow)));
                assert_eq!(quick, slow, "{ks:?} with {kernel}");
                let sizes = &terms.magnitude.0[..es.len()];
                untrusted += sizes.iter().filter(|&&size| size > TRUSTED).count();
                above_low_bits +=
                    sizes.iter().filter(|size| (1e22..TRUSTED).contains(size)).count();
            }
        }
        assert!(untrusted >= 10 && above_low_bits >= 10, "{untrusted} {above_low_bits}");
    }
}
