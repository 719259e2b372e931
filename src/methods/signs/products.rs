//! The terms for k = n: the products of the row sums.
//!
//! A row sum is linear in `d`. So `d` is read as digits of five signs, and what each digit adds to
//! each row is looked up. Neighbours in a sorted list differ only in their two lowest digits, so a
//! row sum takes two additions. Then the narrowest integers go first: three sums fit in 16 bits,
//! and six in 32.

use super::lanes::{LANES, Lanes, Sums, Twice};
use super::words::{MAX_SIDE, Orbit, Ring, Word};
use crate::simd::Kernel;

const DIGIT_BITS: usize = 5;
const DIGITS: usize = 1 << DIGIT_BITS;

/// One row's sums for all lanes, two to a word: lane i's plus 256 times lane i + 16's.
type Row = [i16; LANES / 2];

/// Added to a row, it keeps the low byte's sum from borrowing from the high byte's.
const BIAS: i16 = 64;

/// The words `d` that are multiplied out together, and their terms.
const WORDS: usize = 8;
const TERMS: usize = WORDS * LANES;

#[repr(align(64))]
pub(super) struct Products {
    /// What the minus signs of a lowest digit add to each row. For a higher digit, the same holds
    /// of later rows, so the rows come twice.
    by_digit: [[Row; 2 * MAX_SIDE]; DIGITS],
    /// The rows for a `d` with no minus sign, and for the high digits of the one in hand.
    all_plus: Row,
    high: [Row; MAX_SIDE],
    /// The products of each few rows, padded with ones, and of each two of those.
    shorts: [Lanes<i16, TERMS>; 18],
    factors: [Lanes<i32, TERMS>; 9],
    /// Each lane's sum, in [`WORDS`] parts.
    sum: Twice<TERMS>,
    magnitude: Lanes<f64, TERMS>,
}

impl Products {
    pub fn new() -> Box<Self> {
        Box::new(Self {
            by_digit: [[[0; _]; _]; _],
            all_plus: [0; _],
            high: [[0; _]; _],
            shorts: [Lanes([1; _]); _],
            factors: [Lanes([1; _]); _],
            sum: Twice::ZERO,
            magnitude: Lanes([0.0; _]),
        })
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
        kernel.enable(
            #[inline(always)]
            || {
                self.tabulate(ring, es);
                match ring.side {
                    ..=24 => self.multiply_all::<3, 4>(ring, ds, sums),
                    25..=30 => self.multiply_all::<3, 5>(ring, ds, sums),
                    // Three row sums could pass 16 bits on the largest sides.
                    _ => self.multiply_all::<2, 9>(ring, ds, sums),
                }
            },
        );
    }

    #[inline(always)]
    fn tabulate(&mut self, ring: &Ring, es: &[Word; LANES]) {
        let (side, (first, second)) = (ring.side, es.split_at(LANES / 2));
        for i in 0..LANES / 2 {
            let [low, high] = [first[i], second[i]].map(|e| ring.row_sum(0, e) as i16);
            self.all_plus[i] = BIAS + low + 256 * high;
        }
        for row in 0..side {
            let turned = |e: Word| 4 * (e >> row & 1) as i16 - 2;
            for i in 0..LANES / 2 {
                self.by_digit[1][row][i] = turned(first[i]) + 256 * turned(second[i]);
            }
        }
        self.by_digit[1].copy_within(..side, side);
        for digit in 2..DIGITS {
            // It is its lowest sign, and the rest a row later.
            let (before, [rows, ..]) = self.by_digit.split_at_mut(digit) else { unreachable!() };
            let (lowest, rest) = (&before[digit % 2], &before[digit / 2][1..]);
            for (row, (lowest, rest)) in rows[..side].iter_mut().zip(lowest.iter().zip(rest)) {
                *row = plus(lowest, rest);
            }
            rows.copy_within(..side, side);
        }
    }

    /// With so many `ROWS` to a short, and so many `FACTORS` to a term.
    #[inline(always)]
    fn multiply_all<const ROWS: usize, const FACTORS: usize>(
        &mut self,
        ring: &Ring,
        ds: &[Orbit],
        sums: &mut Sums,
    ) {
        (self.sum, self.magnitude) = (Twice::ZERO, Lanes([0.0; _]));
        let mut high = None;
        for ds in ds.chunks(WORDS) {
            for (nth, d) in ds.iter().enumerate() {
                // A least word's lowest sign never changes, so it goes to the top.
                let d = ring.rotated(d.word, 1);
                if high.replace(d >> (2 * DIGIT_BITS)) != high {
                    self.add_high_digits(ring.side, d);
                }
                let lowest = &self.by_digit[d as usize % DIGITS];
                let second = &self.by_digit[(d >> DIGIT_BITS) as usize % DIGITS][DIGIT_BITS..];
                let parts = [&self.high[..], lowest, second].map(|rows| &rows[..ring.side]);
                multiply_rows::<ROWS>(parts[0], parts[1], parts[2], &mut self.shorts, nth);
            }
            self.shorts[0].0[ds.len() * LANES..].fill(0);
            self.multiply_shorts::<FACTORS>();
        }
        let Twice { low, rough } = &mut sums.by_k[0];
        for first in (0..WORDS).map(|nth| nth * LANES) {
            for i in 0..LANES {
                low.0[i] = low.0[i].wrapping_add(self.sum.low.0[first + i]);
                rough.0[i] += self.sum.rough.0[first + i];
                sums.magnitude.0[i] += self.magnitude.0[first + i];
            }
        }
    }

    #[inline(always)]
    fn add_high_digits(&mut self, side: usize, d: Word) {
        self.high[..side].fill(self.all_plus);
        for place in (2 * DIGIT_BITS..side).step_by(DIGIT_BITS) {
            let added = &self.by_digit[(d >> place) as usize % DIGITS][place..];
            for (row, added) in self.high[..side].iter_mut().zip(added) {
                *row = plus(row, added);
            }
        }
    }

    /// Each loop has one width of number, which the compiler needs to fill its vectors.
    #[inline(always)]
    fn multiply_shorts<const FACTORS: usize>(&mut self) {
        for (factor, [a, b]) in self.factors[..FACTORS].iter_mut().zip(self.shorts.as_chunks().0) {
            for i in 0..TERMS {
                factor.0[i] = i32::from(a.0[i]) * i32::from(b.0[i]);
            }
        }
        let factors = &self.factors[..FACTORS];
        for i in 0..TERMS {
            let term = factors.iter().fold(1.0, |term, factor| term * f64::from(factor.0[i]));
            self.sum.rough.0[i] += term;
            self.magnitude.0[i] += term.abs();
        }
        for (i, sum) in self.sum.low.0.iter_mut().enumerate() {
            let both = |two: &[Lanes<i32, TERMS>]| two.iter().map(|x| i64::from(x.0[i])).product();
            *sum = sum.wrapping_add(factors.chunks(2).map(both).fold(1, i64::wrapping_mul));
        }
    }
}

#[inline(always)]
fn plus(a: &Row, b: &Row) -> Row {
    let mut sum = *a;
    sum.iter_mut().zip(b).for_each(|(sum, b)| *sum += b);
    sum
}

/// Fills the `nth` word's part of the shorts, from rows that are given in three parts.
#[inline(always)]
fn multiply_rows<const ROWS: usize>(
    a: &[Row],
    b: &[Row],
    c: &[Row],
    shorts: &mut [Lanes<i16, TERMS>; 18],
    nth: usize,
) {
    let [a, b, c] = [a, b, c].map(<[Row]>::as_chunks::<ROWS>);
    for (short, ((a, b), c)) in shorts.iter_mut().zip(a.0.iter().zip(b.0).zip(c.0)) {
        short.0.as_chunks_mut().0[nth % WORDS] = product([a, b, c]);
    }
    if !a.1.is_empty() {
        shorts[a.0.len()].0.as_chunks_mut().0[nth % WORDS] = product([a.1, b.1, c.1]);
    }
}

/// In each lane, the product of some rows.
#[inline(always)]
fn product([a, b, c]: [&[Row]; 3]) -> [i16; LANES] {
    let mut product = [1; LANES];
    for ((a, b), c) in a.iter().zip(b).zip(c) {
        for i in 0..LANES / 2 {
            let both = a[i] + b[i] + c[i];
            product[i] *= (both & 0xff) - BIAS;
            product[i + LANES / 2] *= both >> 8;
        }
    }
    product
}
