//! The terms for any k: the coefficients of the product of 1 + x times each row sum.

use std::ops::{Range, RangeInclusive};

use num_bigint::BigInt;

use super::lanes::{LANES, Lanes, Sums, Twice};
use super::words::{Orbit, Ring, Word};
use crate::simd::Kernel;

pub(super) struct Polynomials {
    ks: RangeInclusive<usize>,
    /// Room for the coefficients of one term.
    coefficients: Vec<Twice>,
}

impl Polynomials {
    pub fn new(ks: &RangeInclusive<usize>) -> Self {
        Self { ks: ks.clone(), coefficients: vec![Twice::ONE; ks.end() + 1] }
    }

    /// Adds the terms of all `ds` to `sums`.
    pub fn sum(
        &mut self,
        kernel: Kernel,
        ring: &Ring,
        ds: &[Orbit],
        es: &[Word; LANES],
        sums: &mut Sums,
    ) {
        let rotated = |by| Lanes(es.map(|e| ring.rotated(e, by)));
        let rows = Vec::from_iter((0..ring.side).map(rotated));
        kernel.enable(
            #[inline(always)]
            || {
                for d in ds {
                    self.add(ring, d.word, &rows, sums);
                }
            },
        );
    }

    /// `rows` has each rotation of the words `e`.
    #[inline(always)]
    fn add(&mut self, ring: &Ring, d: Word, rows: &[Lanes<Word>], sums: &mut Sums) {
        let (mut factor, mut bound) = (Twice::<LANES>::ZERO, Lanes([1.0; LANES]));
        self.coefficients[1..].fill(Twice::ZERO);
        for (nth, es) in rows.iter().enumerate() {
            for i in 0..LANES {
                let sum = ring.row_sum(d, es.0[i]);
                (factor.low.0[i], factor.rough.0[i]) = (sum.into(), sum.into());
                bound.0[i] *= 1.0 + factor.rough.0[i].abs();
            }
            for k in needed(nth, rows.len(), &self.ks).rev() {
                let [below, at] = &mut self.coefficients[k - 1..=k] else { unreachable!() };
                for i in 0..LANES {
                    let low = below.low.0[i].wrapping_mul(factor.low.0[i]);
                    at.low.0[i] = at.low.0[i].wrapping_add(low);
                    at.rough.0[i] += below.rough.0[i] * factor.rough.0[i];
                }
            }
        }
        for (sum, term) in sums.by_k.iter_mut().zip(&self.coefficients[*self.ks.start()..]) {
            for i in 0..LANES {
                sum.low.0[i] = sum.low.0[i].wrapping_add(term.low.0[i]);
                sum.rough.0[i] += term.rough.0[i];
            }
        }
        for i in 0..LANES {
            sums.magnitude.0[i] += bound.0[i];
        }
    }
}

/// The coefficients that the `nth` of so many factors changes, and that can still reach `ks`.
#[inline(always)]
pub(super) fn needed(nth: usize, factors: usize, ks: &RangeInclusive<usize>) -> Range<usize> {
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
