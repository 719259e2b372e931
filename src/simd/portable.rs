//! The operations in plain Rust, which the compiler maps to the vectors that every CPU has.

use bytemuck::{cast, cast_ref};

use super::operations::{LANES, Simd, Vector, array};

#[derive(Clone, Copy)]
pub(crate) struct Portable;

type Words = [u32; LANES];

impl Simd for Portable {
    type Value = Words;

    fn new() -> Option<Self> {
        Some(Self)
    }

    #[inline(always)]
    fn and(self, a: Words, b: Words) -> Words {
        array!(i => a[i] & b[i]; LANES)
    }

    #[inline(always)]
    fn or(self, a: Words, b: Words) -> Words {
        array!(i => a[i] | b[i]; LANES)
    }

    #[inline(always)]
    fn add(self, a: Words, b: Words) -> Words {
        array!(i => a[i].wrapping_add(b[i]); LANES)
    }

    #[inline(always)]
    fn mul(self, a: Words, b: Words) -> Words {
        array!(i => a[i].wrapping_mul(b[i]); LANES)
    }

    #[inline(always)]
    fn shift_left(self, a: Words, bits: u32) -> Words {
        array!(i => a[i] << bits; LANES)
    }

    #[inline(always)]
    fn shift_right(self, a: Words, bits: u32) -> Words {
        array!(i => a[i] >> bits; LANES)
    }

    #[inline(always)]
    fn equal(self, a: Words, b: Words) -> u16 {
        let mut mask = 0;
        for i in 0..LANES {
            mask |= u16::from(a[i] == b[i]) << i;
        }
        mask
    }

    #[inline(always)]
    fn add_products(self, sums: [Words; 2], a: Words, b: Words) -> [Words; 2] {
        let sums: [[u64; LANES / 2]; 2] = cast(sums);
        cast::<[[u64; LANES / 2]; 2], _>(array!(parity => array!(i => {
            let product = u64::from(a[2 * i + parity]) * u64::from(b[2 * i + parity]);
            sums[parity][i].wrapping_add(product)
        }; LANES / 2); 2))
    }

    #[inline(always)]
    fn add_bytes(self, a: Words, b: Words) -> (Words, Option<Words>) {
        // The low seven bits of each byte cannot carry out of it.
        const TOP: u32 = 0x8080_8080;
        let sum: Words = array!(i => ((a[i] & !TOP) + (b[i] & !TOP)) ^ (a[i] ^ b[i]) & TOP; LANES);
        let carry = array!(i => ((a[i] & b[i] | (a[i] | b[i]) & !sum[i]) & TOP) >> 7; LANES);
        (sum, (carry.iter().fold(0, |any, word| any | word) != 0).then_some(carry))
    }

    #[inline(always)]
    fn byte_products(self, a: Words, b: Words, weights: Words) -> Words {
        let mut sums = [0; LANES];
        for shift in [0, 8, 16, 24] {
            for i in 0..LANES {
                sums[i] +=
                    (a[i] >> shift & 255) * (b[i] >> shift & 255) * (weights[i] >> shift & 255);
            }
        }
        sums
    }

    #[inline(always)]
    fn add_ones(self, counts: Words, [a, b, c]: [Words; 3]) -> Words {
        let ones: Words = array!(i => {
            // A carry-save adder, and then at most 12 in each nibble.
            let odd = a[i] ^ b[i];
            let (ones, twos) = (odd ^ c[i], a[i] & b[i] | odd & c[i]);
            let nibbles = ones_by_nibble(ones) + 2 * ones_by_nibble(twos);
            (nibbles & 0x0f0f_0f0f) + (nibbles >> 4 & 0x0f0f_0f0f)
        }; LANES);
        let [counts, ones]: [[u8; 64]; 2] = cast([counts, ones]);
        cast::<[u8; 64], _>(array!(i => counts[i].saturating_add(ones[i]); 64))
    }

    #[inline(always)]
    fn any_byte_is_full(self, vectors: &[Vector; LANES]) -> bool {
        let bytes: &[u8] = bytemuck::cast_slice(vectors);
        bytes.iter().fold(0, |most, &byte| most.max(byte)) == u8::MAX
    }

    #[inline(always)]
    fn widen(self, bytes: &[u8; LANES]) -> Words {
        array!(i => bytes[i].into(); LANES)
    }

    #[inline(always)]
    fn transpose_bytes(self, rows: &[Vector; 16], columns: &mut [Vector; 64], nth: usize) {
        let rows: &[[u8; 64]; 16] = cast_ref(rows);
        for (i, column) in columns.iter_mut().enumerate() {
            *column.quarter::<[u8; 16]>(nth) = array!(j => rows[j][i]; 16);
        }
    }

    #[inline(always)]
    fn transpose_words(self, rows: [Words; 4]) -> [Words; 4] {
        array!(i => array!(lane => rows[lane % 4][lane / 4 * 4 + i]; LANES); 4)
    }
}

#[inline(always)]
fn ones_by_nibble(word: u32) -> u32 {
    let pairs = word - (word >> 1 & 0x5555_5555);
    (pairs & 0x3333_3333) + (pairs >> 2 & 0x3333_3333)
}
