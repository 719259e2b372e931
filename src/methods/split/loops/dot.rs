//! Dot products of 32-bit counts.

use bytemuck::cast;

use crate::simd::{Kernel, LANES, Simd, Vector, array, dispatch};

/// How several small counts share a word, side by side.
///
/// Sums and exact quotients of such words are those of each field, so long as the results fit their
/// fields. With 16 bits each, (3, 9) + (5, 7) is (8, 16), and half of that is (4, 8).
#[derive(Clone, Copy)]
pub(crate) struct Fields {
    pub count: usize,
    pub bits: u32,
}

impl Fields {
    /// For counts from 0 to `most`, which is at least 1.
    pub fn new(most: u32, at_most: usize) -> Self {
        let bits = most.ilog2() + 1;
        Self { count: at_most.min((u32::BITS / bits) as usize), bits }
    }

    /// By what factor a word stays below 2^32, with `most` in every field.
    pub fn headroom(self, most: u32) -> u64 {
        let word: u32 = (0..self.count as u32).map(|nth| most << (nth * self.bits)).sum();
        (u32::MAX / word).into()
    }

    pub fn nth(self, vectors: &[Vector], nth: usize) -> Factors<'_> {
        Factors {
            vectors,
            shift: nth as u32 * self.bits,
            mask: u32::MAX >> (u32::BITS - self.bits),
        }
    }
}

/// One of the [`Fields`] in each word of some vectors.
#[derive(Clone, Copy)]
pub(crate) struct Factors<'a> {
    pub(super) vectors: &'a [Vector],
    shift: u32,
    mask: u32,
}

/// In each lane, a sum of products of counts.
///
/// Counts are nearly always below 2^24, and 2^16 products of those fit in 64 bits, which vectors
/// can add. Anything else is added in 128 bits.
#[derive(Clone, Default)]
pub(crate) struct DotProduct {
    /// 64-bit sums: the even lanes', then the odd lanes'.
    narrow: [Vector; 2],
    /// The most products that each of those holds.
    products: usize,
    wide: [u128; LANES],
}

/// The 64-bit sums while a loop adds to them, and every bit that a count has had.
pub(super) struct NarrowSums<S: Simd> {
    simd: S,
    sums: [S::Value; 2],
    seen: S::Value,
    /// Where the second factors lie in their words.
    shift: u32,
    mask: S::Value,
}

impl<S: Simd> NarrowSums<S> {
    #[inline(always)]
    pub fn add(&mut self, a: S::Value, b: &Vector) {
        let simd = self.simd;
        let b = simd.and(simd.shift_right(simd.load(b), self.shift), self.mask);
        self.sums = simd.add_products(self.sums, a, b);
        self.seen = simd.or(self.seen, simd.or(a, b));
    }
}

impl DotProduct {
    const NARROW_PRODUCTS: usize = 1 << 16;

    /// Adds the products of `a` and `b`, of which there are at most 2^16.
    pub fn add(&mut self, kernel: Kernel, a: &[Vector], b: Factors) {
        let is_narrow = dispatch!(kernel, simd => {
            let mut narrow = self.open(simd, a.len(), b);
            for (a, b) in a.iter().zip(b.vectors) {
                narrow.add(simd.load(a), b);
            }
            self.close(narrow)
        });
        if !is_narrow {
            self.add_wide(a, b);
        }
    }

    /// Makes room for this many more products.
    #[inline(always)]
    pub(super) fn open<S: Simd>(
        &mut self,
        simd: S,
        products: usize,
        factors: Factors,
    ) -> NarrowSums<S> {
        assert!(products <= Self::NARROW_PRODUCTS);
        if self.products + products > Self::NARROW_PRODUCTS {
            *self = Self { wide: self.sums(), ..Self::default() };
        }
        self.products += products;
        NarrowSums {
            simd,
            sums: array!(i => simd.load(&self.narrow[i]); 2),
            seen: simd.splat(0),
            shift: factors.shift,
            mask: simd.splat(factors.mask),
        }
    }

    /// Keeps the sums, and says so. If a count was too large, its loop's products must be given to
    /// [`add_wide`](Self::add_wide) instead.
    #[inline(always)]
    pub(super) fn close<S: Simd>(
        &mut self,
        NarrowSums { simd, sums, seen, .. }: NarrowSums<S>,
    ) -> bool {
        let is_narrow = !simd.any(simd.shift_right(seen, 24));
        if is_narrow {
            self.narrow = array!(i => simd.store(sums[i]); 2);
        }
        is_narrow
    }

    pub(super) fn add_wide(&mut self, a: &[Vector], Factors { vectors, shift, mask }: Factors) {
        for (a, b) in a.iter().zip(vectors) {
            for (lane, sum) in self.wide.iter_mut().enumerate() {
                *sum += u128::from(u64::from(a.0[lane]) * u64::from(b.0[lane] >> shift & mask));
            }
        }
    }

    pub fn sums(&self) -> [u128; LANES] {
        let narrow: [[u64; LANES / 2]; 2] = cast(self.narrow);
        std::array::from_fn(|lane| self.wide[lane] + u128::from(narrow[lane % 2][lane / 2]))
    }
}
