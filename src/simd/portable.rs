//! The operations in plain Rust, which the compiler maps to the vectors that every CPU has.

use super::vector::{Simd, array};

#[derive(Clone, Copy)]
pub(super) struct Portable;

type Words = [u32; 8];

impl Simd for Portable {
    type Vector = Words;
    type Sums = [u64; 8];

    #[inline(always)]
    fn load(self, words: &Words) -> Words {
        *words
    }

    #[inline(always)]
    fn words(self, vector: Words) -> Words {
        vector
    }

    #[inline(always)]
    fn and(self, a: Words, b: Words) -> Words {
        array!(i => a[i] & b[i]; 8)
    }

    #[inline(always)]
    fn or(self, a: Words, b: Words) -> Words {
        array!(i => a[i] | b[i]; 8)
    }

    #[inline(always)]
    fn xor(self, a: Words, b: Words) -> Words {
        array!(i => a[i] ^ b[i]; 8)
    }

    #[inline(always)]
    fn add(self, a: Words, b: Words) -> Words {
        array!(i => a[i].wrapping_add(b[i]); 8)
    }

    #[inline(always)]
    fn mul(self, a: Words, b: Words) -> Words {
        array!(i => a[i].wrapping_mul(b[i]); 8)
    }

    #[inline(always)]
    fn shift_right(self, a: Words, bits: u32) -> Words {
        array!(i => a[i] >> bits; 8)
    }

    #[inline(always)]
    fn count_ones<const WEIGHT: u8>(self, a: Words) -> Words {
        array!(i => {
            let pairs = a[i] - (a[i] >> 1 & 0x5555_5555);
            let nibbles = (pairs & 0x3333_3333) + (pairs >> 2 & 0x3333_3333);
            ((nibbles + (nibbles >> 4)) & 0x0f0f_0f0f) * u32::from(WEIGHT)
        }; 8)
    }

    #[inline(always)]
    fn any(self, a: Words) -> bool {
        a != [0; 8]
    }

    #[inline(always)]
    fn zero_words(self, a: Words) -> u8 {
        let mut mask = 0;
        for (i, word) in a.into_iter().enumerate() {
            mask |= u8::from(word == 0) << i;
        }
        mask
    }

    #[inline(always)]
    fn no_sums(self) -> [u64; 8] {
        [0; 8]
    }

    #[inline(always)]
    fn add_products(self, sums: [u64; 8], a: Words, b: Words) -> [u64; 8] {
        array!(i => sums[i].wrapping_add(u64::from(a[i]) * u64::from(b[i])); 8)
    }

    #[inline(always)]
    fn sums(self, sums: [u64; 8]) -> [u64; 8] {
        sums
    }

    #[inline(always)]
    fn transpose(self, rows: [[u32; 4]; 4]) -> [[u32; 4]; 4] {
        array!(i => [rows[0][i], rows[1][i], rows[2][i], rows[3][i]]; 4)
    }
}
