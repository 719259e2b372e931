//! Dot products of 32-bit counts.

use bytemuck::cast;

use crate::simd::{Kernel, LANES, Simd, Vector, array, dispatch};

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
}

impl<S: Simd> NarrowSums<S> {
    #[inline(always)]
    pub fn add(&mut self, a: S::Value, b: &Vector) {
        let (simd, b) = (self.simd, self.simd.load(b));
        self.sums = simd.add_products(self.sums, a, b);
        self.seen = simd.or(self.seen, simd.or(a, b));
    }
}

impl DotProduct {
    const NARROW_PRODUCTS: usize = 1 << 16;

    /// Adds the products of `a` and `b`, of which there are at most 2^16.
    pub fn add(&mut self, kernel: Kernel, a: &[Vector], b: &[Vector]) {
        let is_narrow = dispatch!(kernel, simd => {
            let mut narrow = self.open(simd, a.len());
            for (a, b) in a.iter().zip(b) {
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
    pub(super) fn open<S: Simd>(&mut self, simd: S, products: usize) -> NarrowSums<S> {
        assert!(products <= Self::NARROW_PRODUCTS);
        if self.products + products > Self::NARROW_PRODUCTS {
            *self = Self { wide: self.sums(), ..Self::default() };
        }
        self.products += products;
        NarrowSums { simd, sums: array!(i => simd.load(&self.narrow[i]); 2), seen: simd.splat(0) }
    }

    /// Keeps the sums, and says so. If a count was too large, its loop's products must be given to
    /// [`add_wide`](Self::add_wide) instead.
    #[inline(always)]
    pub(super) fn close<S: Simd>(
        &mut self,
        NarrowSums { simd, sums, seen }: NarrowSums<S>,
    ) -> bool {
        let is_narrow = !simd.any(simd.shift_right(seen, 24));
        if is_narrow {
            self.narrow = array!(i => simd.store(sums[i]); 2);
        }
        is_narrow
    }

    pub(super) fn add_wide(&mut self, a: &[Vector], b: &[Vector]) {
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
