//! Loops over tables of counts: sums over subsets, transposes and dot products.

use super::Kernel;
use super::vector::{Simd, array};

/// The counts in a cell.
pub(crate) const LANES: usize = 16;

/// Sixteen counts that go through the same sums, each in its own *lane*. It fills a cache line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(64))]
pub(crate) struct Cell(pub [u32; LANES]);

// SAFETY: a cell is 64 bytes of integers: it has no padding, and any bits are a valid one.
#[allow(unsafe_code)]
unsafe impl bytemuck::Zeroable for Cell {}
// SAFETY: as above.
#[allow(unsafe_code)]
unsafe impl bytemuck::Pod for Cell {}

impl Cell {
    #[inline(always)]
    pub(super) fn flatten(cells: &mut [Self]) -> &mut [u32] {
        bytemuck::cast_slice_mut(cells)
    }

    #[inline(always)]
    pub(super) fn load<S: Simd>(&self, simd: S) -> [S::Vector; 2] {
        let halves = self.0.as_chunks().0;
        [simd.load(&halves[0]), simd.load(&halves[1])]
    }

    #[inline(always)]
    pub(super) fn store<S: Simd>(&mut self, simd: S, [low, high]: [S::Vector; 2]) {
        let halves = self.0.as_chunks_mut().0;
        (halves[0], halves[1]) = (simd.words(low), simd.words(high));
    }
}

/// Makes each cell of one table the sum of some cells of another, divided by a whole number.
#[derive(Debug)]
pub(crate) struct Step {
    /// The cells to add, `fan_in` for each result.
    sources: Vec<u16>,
    fan_in: usize,
    /// The divisor is an odd number with this inverse modulo 2^32, times 2^`shift`.
    inverse: u32,
    shift: u32,
}

impl Step {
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
}

impl Kernel {
    pub(crate) fn lift(self, step: &Step, from: &[Cell], to: &mut [Cell]) {
        dispatch!(self, simd => match step.fan_in {
            // With the length known, the inner loop unrolls.
            2 => lift(simd, step, 2, from, to),
            3 => lift(simd, step, 3, from, to),
            4 => lift(simd, step, 4, from, to),
            5 => lift(simd, step, 5, from, to),
            6 => lift(simd, step, 6, from, to),
            7 => lift(simd, step, 7, from, to),
            8 => lift(simd, step, 8, from, to),
            fan_in => lift(simd, step, fan_in, from, to),
        });
    }

    /// Turns the sixteen cells `from[rows[..]]` on their side: their counts in lane i become the
    /// cell `to[places[i]]`. Lanes without a place are dropped.
    pub(crate) fn transpose(
        self,
        from: &[Cell],
        rows: &[usize; LANES],
        to: &mut [Cell],
        places: &[u16],
    ) {
        dispatch!(self, simd => {
            let mut turned = [[[0; 4]; 4]; LANES];
            for (down, rows) in rows.as_chunks::<4>().0.iter().enumerate() {
                let cells: [&[[u32; 4]]; 4] = array!(i => from[rows[i]].0.as_chunks().0; 4);
                for across in 0..4 {
                    let tile = simd.transpose(array!(i => cells[i][across]; 4));
                    for i in 0..4 {
                        turned[4 * across + i][down] = tile[i];
                    }
                }
            }
            for (&place, cell) in places.iter().zip(&turned) {
                to[usize::from(place)] = bytemuck::cast(*cell);
            }
        });
    }

    /// Adds to each lane's sum the products of `a` and `b`, of which there are at most 2^16.
    pub(crate) fn add_products(self, sums: &mut [u128; LANES], a: &[Cell], b: &[Cell]) {
        dispatch!(self, simd => {
            sums.iter_mut().zip(dot(simd, a, b)).for_each(|(sum, products)| *sum += products);
        });
    }
}

#[inline(always)]
fn lift<S: Simd>(simd: S, step: &Step, fan_in: usize, from: &[Cell], to: &mut [Cell]) {
    let (inverse, divides, shift) = (simd.splat(step.inverse), step.inverse != 1, step.shift);
    for (cell, sources) in to.iter_mut().zip(step.sources.chunks_exact(fan_in)) {
        let mut sum = from[usize::from(sources[0])].load(simd);
        for &source in &sources[1..] {
            let [low, high] = from[usize::from(source)].load(simd);
            sum = [simd.add(sum[0], low), simd.add(sum[1], high)];
        }
        if divides {
            sum = [simd.mul(sum[0], inverse), simd.mul(sum[1], inverse)];
        }
        cell.store(simd, [simd.shift_right(sum[0], shift), simd.shift_right(sum[1], shift)]);
    }
}

#[inline(always)]
fn dot<S: Simd>(simd: S, a: &[Cell], b: &[Cell]) -> [u128; LANES] {
    assert!(a.len() == b.len() && a.len() <= 1 << 16);
    let (mut sums, mut seen) = ([simd.no_sums(); 2], simd.splat(0));
    for (a, b) in a.iter().zip(b) {
        let (a, b) = (a.load(simd), b.load(simd));
        for half in 0..2 {
            sums[half] = simd.add_products(sums[half], a[half], b[half]);
            seen = simd.or(seen, simd.or(a[half], b[half]));
        }
    }
    // 2^16 products of 24-bit counts fit in 64 bits. Larger counts are rare, and take the long way.
    if !simd.any(simd.shift_right(seen, 24)) {
        let sums = [simd.sums(sums[0]), simd.sums(sums[1])];
        array!(lane => sums[lane / 8][lane % 8].into(); LANES)
    } else {
        let product = |lane: usize, (a, b): (&Cell, &Cell)| {
            u128::from(u64::from(a.0[lane]) * u64::from(b.0[lane]))
        };
        array!(lane => a.iter().zip(b).map(|pair| product(lane, pair)).sum(); LANES)
    }
}
