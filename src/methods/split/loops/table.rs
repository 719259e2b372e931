//! Loops over tables of counts: sums over subsets, and transposes.

use bytemuck::{cast, cast_mut};

use super::dot::{DotProduct, Factors};
use crate::simd::{Kernel, LANES, Picks, Simd, Vector, array, dispatch};

/// How far ahead of a product its factors are fetched from memory, in vectors.
const FACTORS_AHEAD: usize = 48;

/// Makes each entry of one table the sum of some entries of another, divided by a whole number.
#[derive(Debug)]
pub(crate) struct ZetaStep {
    /// The entries to add, `fan_in` for each result.
    sources: Vec<u16>,
    /// The same, where an entry is one vector.
    picks: Picks,
    fan_in: usize,
    divisor: ExactDivisor,
}

/// An odd number with this inverse modulo 2^32, times 2^`shift`.
#[derive(Clone, Copy, Debug)]
struct ExactDivisor {
    inverse: u32,
    shift: u32,
}

impl ExactDivisor {
    #[inline(always)]
    fn divide<S: Simd>(self, simd: S, sum: S::Value) -> S::Value {
        let sum = if self.inverse == 1 { sum } else { simd.mul(sum, simd.splat(self.inverse)) };
        if self.shift == 0 { sum } else { simd.shift_right(sum, self.shift) }
    }
}

impl ZetaStep {
    /// Every sum must be a multiple of `divisor`. A sum may wrap, so long as the quotient times
    /// the divisor's largest power of two fits in 32 bits.
    pub fn new(sources: Vec<u16>, fan_in: usize, divisor: u32) -> Self {
        let shift = divisor.trailing_zeros();
        let odd = divisor >> shift;
        // An odd number is its own inverse modulo 8, and each round of Newton's doubles the bits.
        let refine = |x: u32, _| x.wrapping_mul(2_u32.wrapping_sub(odd.wrapping_mul(x)));
        let divisor = ExactDivisor { inverse: (0..4).fold(odd, refine), shift };
        Self { picks: Picks::new(&sources), sources, fan_in, divisor }
    }

    /// The number of results.
    pub fn len(&self) -> usize {
        self.sources.len() / self.fan_in
    }

    /// Works out every result, where an entry is one vector.
    pub fn run(&self, kernel: Kernel, from: &[Vector], to: &mut [Vector]) {
        dispatch!(kernel, simd => self.each(simd, from, to, #[inline(always)] |_, _| {}));
    }

    /// The same, and adds to `sum` the results' products with the first `factors`. In one
    /// loop, the wait for those to come from memory is spent on adding.
    pub fn run_and_multiply(
        &self,
        kernel: Kernel,
        from: &[Vector],
        to: &mut [Vector],
        factors: Factors,
        sum: &mut DotProduct,
    ) {
        let all = factors.vectors;
        let is_narrow = dispatch!(kernel, simd => {
            let mut narrow = sum.open(simd, to.len(), factors);
            self.each(simd, from, to, #[inline(always)] |i, entry| {
                all.get(i + FACTORS_AHEAD).inspect(|later| simd.prefetch(later));
                narrow.add(entry, &all[i]);
            });
            sum.close(narrow)
        });
        if !is_narrow {
            sum.add_wide(to, factors);
        }
    }

    #[inline(always)]
    fn each<S: Simd>(
        &self,
        simd: S,
        from: &[Vector],
        to: &mut [Vector],
        visit: impl FnMut(usize, S::Value),
    ) {
        // With the fan-in known, the inner loop unrolls.
        match self.fan_in {
            3 => self.each_of(simd, 3, from, to, visit),
            4 => self.each_of(simd, 4, from, to, visit),
            5 => self.each_of(simd, 5, from, to, visit),
            6 => self.each_of(simd, 6, from, to, visit),
            7 => self.each_of(simd, 7, from, to, visit),
            8 => self.each_of(simd, 8, from, to, visit),
            fan_in => self.each_of(simd, fan_in, from, to, visit),
        }
    }

    #[inline(always)]
    fn each_of<S: Simd>(
        &self,
        simd: S,
        fan_in: usize,
        from: &[Vector],
        to: &mut [Vector],
        mut visit: impl FnMut(usize, S::Value),
    ) {
        let divisor = self.divisor;
        for (i, (result, sources)) in to.iter_mut().zip(self.picks.chunks(from, fan_in)).enumerate()
        {
            let mut sum = simd.load(sources.get(0));
            for nth in 1..fan_in {
                sum = simd.add(sum, simd.load(sources.get(nth)));
            }
            sum = divisor.divide(simd, sum);
            *result = simd.store(sum);
            visit(i, sum);
        }
    }

    /// Works out the `nth` result, where an entry is a row as long as `to`.
    pub fn run_row(&self, kernel: Kernel, nth: usize, from: &[Vector], to: &mut [Vector]) {
        let (sources, len) = (&self.sources[nth * self.fan_in..][..self.fan_in], to.len());
        dispatch!(kernel, simd => {
            let (rows, (fours, rest)) = ((sources, from, len), to.as_chunks_mut::<4>());
            for (i, four) in fours.iter_mut().enumerate() {
                self.add_rows::<_, 4>(simd, rows, 4 * i, four);
            }
            match rest {
                [_] => self.add_rows::<_, 1>(simd, rows, len - 1, rest),
                [_, _] => self.add_rows::<_, 2>(simd, rows, len - 2, rest),
                [_, _, _] => self.add_rows::<_, 3>(simd, rows, len - 3, rest),
                _ => {}
            }
        });
    }

    /// For so many vectors of rows of this length, from the `first` on.
    #[inline(always)]
    fn add_rows<S: Simd, const WIDTH: usize>(
        &self,
        simd: S,
        (sources, from, len): (&[u16], &[Vector], usize),
        first: usize,
        to: &mut [Vector],
    ) {
        let mut sums = [simd.splat(0); WIDTH];
        for &source in sources {
            let row = &from[usize::from(source) * len + first..][..WIDTH];
            sums = array!(i => simd.add(sums[i], simd.load(&row[i])); WIDTH);
        }
        for i in 0..WIDTH {
            to[i] = simd.store(self.divisor.divide(simd, sums[i]));
        }
    }
}

/// Starts to bring `vectors` into the cache.
pub(crate) fn prefetch(kernel: Kernel, vectors: &[Vector]) {
    dispatch!(kernel, simd => for vector in vectors {
        simd.prefetch(vector);
    });
}

/// Transposes the 16 x 16 counts `from[rows[..]]` into `to`. If that has fewer than sixteen
/// vectors, the last lanes are dropped.
pub(crate) fn transpose(kernel: Kernel, from: &[Vector], rows: &[usize; LANES], to: &mut [Vector]) {
    dispatch!(kernel, simd => match to.first_chunk_mut() {
        Some(to) => transpose_into(simd, from, rows, to),
        None => {
            let mut all = [Vector::ZERO; LANES];
            transpose_into(simd, from, rows, &mut all);
            to.copy_from_slice(&all[..to.len()]);
        }
    });
}

#[inline(always)]
fn transpose_into<S: Simd>(
    simd: S,
    from: &[Vector],
    rows: &[usize; LANES],
    to: &mut [Vector; LANES],
) {
    let to: &mut [[[u32; 4]; 4]; LANES] = cast_mut(to);
    for (down, rows) in rows.as_chunks::<4>().0.iter().enumerate() {
        let turned = simd.transpose_words(array!(i => simd.load(&from[rows[i]]); 4));
        for (i, quarters) in cast::<_, [[[u32; 4]; 4]; 4]>(turned).into_iter().enumerate() {
            for (across, quarter) in quarters.into_iter().enumerate() {
                to[4 * across + i][down] = quarter;
            }
        }
    }
}
