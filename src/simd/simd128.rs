//! The operations on WebAssembly's SIMD, where a vector is four registers.

use std::arch::wasm32::*;

use bytemuck::{cast, cast_ref};

use super::operations::{LANES, Simd, Vector, array, sixteen_times, transposed};

/// A module cannot ask what its runtime has, so this exists only in builds for `+simd128`.
#[derive(Clone, Copy)]
pub(crate) struct Simd128;

type Quarters = [v128; 4];

/// For each set of a register's words, the swizzle that brings them to the front.
const TO_FRONT: [[u32; 4]; 16] = {
    let mut swizzles = [[0; 4]; 16];
    let mut index = 0;
    while index < 64 {
        let (kept, word) = (index / 4, index as u32 % 4);
        if kept >> word & 1 == 1 {
            let place = (kept as u32 % (1 << word)).count_ones() as usize;
            swizzles[kept][place] = 0x0302_0100 + word * 0x0404_0404;
        }
        index += 1;
    }
    swizzles
};

impl Simd for Simd128 {
    type Value = Quarters;

    #[inline]
    fn new() -> Option<Self> {
        Some(Self)
    }

    #[inline(always)]
    fn splat(self, word: u32) -> Quarters {
        [u32x4_splat(word); 4]
    }

    #[inline(always)]
    fn and(self, a: Quarters, b: Quarters) -> Quarters {
        array!(i => v128_and(a[i], b[i]); 4)
    }

    #[inline(always)]
    fn or(self, a: Quarters, b: Quarters) -> Quarters {
        array!(i => v128_or(a[i], b[i]); 4)
    }

    #[inline(always)]
    fn add(self, a: Quarters, b: Quarters) -> Quarters {
        array!(i => u32x4_add(a[i], b[i]); 4)
    }

    #[inline(always)]
    fn mul(self, a: Quarters, b: Quarters) -> Quarters {
        array!(i => u32x4_mul(a[i], b[i]); 4)
    }

    #[inline(always)]
    fn shift_left(self, a: Quarters, bits: u32) -> Quarters {
        array!(i => u32x4_shl(a[i], bits); 4)
    }

    #[inline(always)]
    fn shift_right(self, a: Quarters, bits: u32) -> Quarters {
        array!(i => u32x4_shr(a[i], bits); 4)
    }

    #[inline(always)]
    fn any(self, [a, b, c, d]: Quarters) -> bool {
        v128_any_true(v128_or(v128_or(a, b), v128_or(c, d)))
    }

    #[inline(always)]
    fn equal(self, a: Quarters, b: Quarters) -> u16 {
        let [a, b, c, d] = array!(i => u32x4_eq(a[i], b[i]); 4);
        i8x16_bitmask(i8x16_narrow_i16x8(i16x8_narrow_i32x4(a, b), i16x8_narrow_i32x4(c, d)))
    }

    #[inline(always)]
    fn compress(self, a: Quarters, kept: u16, to: &mut [u32; LANES]) {
        let mut len = 0;
        for (i, quarter) in a.into_iter().enumerate() {
            let kept = usize::from(kept) >> (4 * i) & 15;
            let words: [u32; 4] = cast(u8x16_swizzle(quarter, cast(TO_FRONT[kept])));
            to[len..len + 4].copy_from_slice(&words);
            len += kept.count_ones() as usize;
        }
    }

    #[inline(always)]
    fn add_products(self, [even, odd]: [Quarters; 2], a: Quarters, b: Quarters) -> [Quarters; 2] {
        let a: Quarters = array!(i => u32x4_shuffle::<0, 2, 1, 3>(a[i], a[i]); 4);
        let b: Quarters = array!(i => u32x4_shuffle::<0, 2, 1, 3>(b[i], b[i]); 4);
        [
            array!(i => u64x2_add(even[i], u64x2_extmul_low_u32x4(a[i], b[i])); 4),
            array!(i => u64x2_add(odd[i], u64x2_extmul_high_u32x4(a[i], b[i])); 4),
        ]
    }

    #[inline(always)]
    fn add_bytes(self, a: Quarters, b: Quarters) -> (Quarters, Option<Quarters>) {
        let sum: Quarters = array!(i => u8x16_add(a[i], b[i]); 4);
        // A sum that wrapped is less than either part.
        let lack: Quarters = array!(i => u8x16_sub_sat(b[i], sum[i]); 4);
        (sum, self.any(lack).then(|| array!(i => u8x16_min(lack[i], u8x16_splat(1)); 4)))
    }

    #[inline(always)]
    fn byte_products(self, a: Quarters, b: Quarters, weights: Quarters) -> Quarters {
        // A byte times a weight fits the signed 16 bits that the dot product takes.
        array!(i => {
            let (a, b, weights) = (by_parity(a[i]), by_parity(b[i]), by_parity(weights[i]));
            let [even, odd] = array!(p => i32x4_dot_i16x8(a[p], i16x8_mul(b[p], weights[p])); 2);
            u32x4_add(even, odd)
        }; 4)
    }

    #[inline(always)]
    fn add_ones(self, counts: Quarters, [a, b, c]: [Quarters; 3]) -> Quarters {
        // A carry-save adder spares one of three counts, which are dear on x86.
        array!(i => {
            let odd = v128_xor(a[i], b[i]);
            let ones = u8x16_popcnt(v128_xor(odd, c[i]));
            let twos = u8x16_popcnt(v128_or(v128_and(a[i], b[i]), v128_and(odd, c[i])));
            u8x16_add_sat(counts[i], u8x16_add(ones, u8x16_add(twos, twos)))
        }; 4)
    }

    #[inline(always)]
    fn any_byte_is_full(self, vectors: &[Vector; LANES]) -> bool {
        let mut most = u8x16_splat(0);
        for &[a, b, c, d] in cast_ref::<_, [Quarters; LANES]>(vectors) {
            most = u8x16_max(most, u8x16_max(u8x16_max(a, b), u8x16_max(c, d)));
        }
        !u8x16_all_true(v128_not(most))
    }

    #[inline(always)]
    fn widen(self, bytes: &[u8; LANES]) -> Quarters {
        let bytes = cast(*bytes);
        let halves = [u16x8_extend_low_u8x16(bytes), u16x8_extend_high_u8x16(bytes)];
        cast::<[[v128; 2]; 2], _>(
            array!(i => [u32x4_extend_low_u16x8(halves[i]), u32x4_extend_high_u16x8(halves[i])]; 2),
        )
    }

    #[inline(always)]
    fn transpose_bytes(self, rows: &[Vector; 16], columns: &mut [Vector; 64], nth: usize) {
        let low = u8x16_shuffle::<0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23>;
        let high = u8x16_shuffle::<8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31>;
        let rows: &[Quarters; 16] = cast_ref(rows);
        for (quarter, columns) in columns.as_chunks_mut::<16>().0.iter_mut().enumerate() {
            let turned = transposed!(array!(i => rows[i][quarter]; 16), [1 2 3 4], low, high);
            sixteen_times!(i => *columns[i].quarter(nth) = turned[i]);
        }
    }

    #[inline(always)]
    fn transpose_words(self, rows: [Quarters; 4]) -> [Quarters; 4] {
        let (low, high) = (u32x4_shuffle::<0, 4, 1, 5>, u32x4_shuffle::<2, 6, 3, 7>);
        let quarters: [Quarters; 4] = array!(quarter => {
            transposed!(array!(i => rows[i][quarter]; 4), [1 2], low, high)
        }; 4);
        array!(i => array!(quarter => quarters[quarter][i]; 4); 4)
    }
}

/// The even bytes and the odd bytes, each in 16 bits.
#[inline(always)]
fn by_parity(bytes: v128) -> [v128; 2] {
    [v128_and(bytes, u16x8_splat(255)), u16x8_shr(bytes, 8)]
}
