//! Loops over tables of counts: sums over subsets, transposes and dot products.

use bytemuck::{cast, cast_mut};

use crate::simd::{Kernel, LANES, Simd, Vector, array, dispatch};

/// Makes each entry of one table the sum of some entries of another, divided by a whole number.
#[derive(Debug)]
pub(crate) struct ZetaStep {
    /// The entries to add, `fan_in` for each result.
    sources: Vec<u16>,
    fan_in: usize,
    /// The divisor is an odd number with this inverse modulo 2^32, times 2^`shift`.
    inverse: u32,
    shift: u32,
}

impl ZetaStep {
    /// Every sum must be a multiple of `divisor`. A sum may wrap, so long as the quotient times
    /// the divisor's largest power of two fits in 32 bits.
    pub fn new(sources: Vec<u16>, fan_in: usize, divisor: u32) -> Self {
        let shift = divisor.trailing_zeros();
        let odd = divisor >> shift;
        // An odd number is its own inverse modulo 8, and each round of Newton's doubles the bits.
        let refine = |x: u32, _| x.wrapping_mul(2_u32.wrapping_sub(odd.wrapping_mul(x)));
        Self { sources, fan_in, inverse: (0..4).fold(odd, refine), shift }
    }

    /// The number of results.
    pub fn len(&self) -> usize {
        self.sources.len() / self.fan_in
    }

    /// Works out every result, where an entry is one vector.
    pub fn run(&self, kernel: Kernel, from: &[Vector], to: &mut [Vector]) {
        dispatch!(kernel, simd => match self.fan_in {
            // With the length known, the inner loop unrolls.
            2 => self.run_with(simd, 2, from, to),
            3 => self.run_with(simd, 3, from, to),
            4 => self.run_with(simd, 4, from, to),
            5 => self.run_with(simd, 5, from, to),
            6 => self.run_with(simd, 6, from, to),
            7 => self.run_with(simd, 7, from, to),
            8 => self.run_with(simd, 8, from, to),
            fan_in => self.run_with(simd, fan_in, from, to),
        });
    }

    #[inline(always)]
    fn run_with<S: Simd>(&self, simd: S, fan_in: usize, from: &[Vector], to: &mut [Vector]) {
        for (result, sources) in to.iter_mut().zip(self.sources.chunks_exact(fan_in)) {
            let mut sum = simd.load(&from[usize::from(sources[0])]);
            for &source in &sources[1..] {
                sum = simd.add(sum, simd.load(&from[usize::from(source)]));
            }
            *result = self.divide(simd, sum);
        }
    }

    /// Works out the `nth` result, where an entry is a row as long as `to`.
    pub fn run_row(&self, kernel: Kernel, nth: usize, from: &[Vector], to: &mut [Vector]) {
        let sources = &self.sources[nth * self.fan_in..][..self.fan_in];
        dispatch!(kernel, simd => {
            let len = to.len();
            let (fours, rest) = to.as_chunks_mut::<4>();
            for (i, four) in fours.iter_mut().enumerate() {
                self.add_rows(simd, sources, &from[4 * i..], len, four);
            }
            for (i, one) in rest.iter_mut().enumerate() {
                let one = std::array::from_mut(one);
                self.add_rows(simd, sources, &from[len / 4 * 4 + i..], len, one);
            }
        });
    }

    #[inline(always)]
    fn add_rows<S: Simd, const WIDTH: usize>(
        &self,
        simd: S,
        sources: &[u16],
        from: &[Vector],
        row_len: usize,
        to: &mut [Vector; WIDTH],
    ) {
        let mut sums = [simd.splat(0); WIDTH];
        for &source in sources {
            let row = &from[usize::from(source) * row_len..][..WIDTH];
            sums = array!(i => simd.add(sums[i], simd.load(&row[i])); WIDTH);
        }
        for i in 0..WIDTH {
            to[i] = self.divide(simd, sums[i]);
        }
    }

    #[inline(always)]
    fn divide<S: Simd>(&self, simd: S, mut sum: S::Value) -> Vector {
        if self.inverse != 1 {
            sum = simd.mul(sum, simd.splat(self.inverse));
        }
        simd.store(simd.shift_right(sum, self.shift))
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

/// In each lane, a sum of products of counts.
///
/// Counts are nearly always below 2^24, and 2^16 products of those fit in 64 bits, which vectors
/// can add. Anything else is added in 128 bits.
#[derive(Clone, Default)]
pub(crate) struct DotProduct {
    /// 64-bit sums: the even lanes', then the odd lanes'.
    narrow: [Vector; 2],
    /// How many products each of those holds.
    products: usize,
    wide: [u128; LANES],
}

impl DotProduct {
    const NARROW_PRODUCTS: usize = 1 << 16;

    /// Adds the products of `a` and `b`, of which there are at most 2^16.
    pub fn add(&mut self, kernel: Kernel, a: &[Vector], b: &[Vector]) {
        assert!(a.len() == b.len() && a.len() <= Self::NARROW_PRODUCTS);
        if self.products + a.len() > Self::NARROW_PRODUCTS {
            *self = Self { wide: self.sums(), ..Self::default() };
        }
        let is_narrow = dispatch!(kernel, simd => {
            let (mut sums, mut seen) = (array!(i => simd.load(&self.narrow[i]); 2), simd.splat(0));
            for (a, b) in a.iter().zip(b) {
                let (a, b) = (simd.load(a), simd.load(b));
                sums = simd.add_products(sums, a, b);
                seen = simd.or(seen, simd.or(a, b));
            }
            let is_narrow = !simd.any(simd.shift_right(seen, 24));
            if is_narrow {
                self.narrow = array!(i => simd.store(sums[i]); 2);
            }
            is_narrow
        });
        if is_narrow {
            self.products += a.len();
            return;
        }
        for (a, b) in a.iter().zip(b) {
            for (lane, sum) in self.wide.iter_mut().enumerate() {
                *sum += u128::from(u64::from(a.0[lane]) * u64::from(b.0[lane]));
            }
        }
    }

    pub fn sums(&self) -> [u128; LANES] {
        let narrow: [[u64; LANES / 2]; 2] = cast(self.narrow);
        std::array::from_fn(|lane| self.wide[lane] + u128::from(narrow[lane % 2][lane / 2]))
    }
}
