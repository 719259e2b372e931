//! Eight sets of 64 in one register.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::Avx512;
use crate::bits::words::{MAX_WORDS, Words};
use crate::simd::operations::on_registers;

impl Words for Avx512 {
    const LEN: usize = 8;
    type Words = __m512i;

    #[inline(always)]
    fn read(self, from: &[u64; MAX_WORDS]) -> __m512i {
        cast(*from)
    }

    on_registers! {
        fn repeat(word: u64) -> __m512i { _mm512_set1_epi64(word as i64) }

        fn write(a: __m512i, kept: u8, to: &mut [u64; MAX_WORDS]) {
            *to = cast(_mm512_maskz_compress_epi64(kept, a));
        }

        fn both(a: __m512i, b: __m512i) -> __m512i { _mm512_and_si512(a, b) }
        fn without(a: __m512i, b: __m512i) -> __m512i { _mm512_andnot_si512(b, a) }

        fn without_lowest(a: __m512i) -> __m512i {
            _mm512_and_si512(a, _mm512_sub_epi64(a, _mm512_set1_epi64(1)))
        }

        fn or_else(a: __m512i, b: __m512i) -> __m512i {
            _mm512_mask_blend_epi64(_mm512_test_epi64_mask(a, a), b, a)
        }

        fn at_lowest(table: &[u64; 64], a: __m512i) -> __m512i {
            let below = _mm512_andnot_si512(a, _mm512_sub_epi64(a, _mm512_set1_epi64(1)));
            let index = _mm512_popcnt_epi64(below);
            // A permutation takes four bits of the index, and a blend takes one.
            let parts: [__m512i; 8] = cast(*table);
            let first = _mm512_permutex2var_epi64(parts[0], index, parts[1]);
            let second = _mm512_permutex2var_epi64(parts[2], index, parts[3]);
            let third = _mm512_permutex2var_epi64(parts[4], index, parts[5]);
            let fourth = _mm512_permutex2var_epi64(parts[6], index, parts[7]);
            let has_16 = _mm512_test_epi64_mask(index, _mm512_set1_epi64(16));
            let has_32 = _mm512_test_epi64_mask(index, _mm512_set1_epi64(32));
            let low = _mm512_mask_blend_epi64(has_16, first, second);
            _mm512_mask_blend_epi64(has_32, low, _mm512_mask_blend_epi64(has_16, third, fourth))
        }

        fn not_empty(a: __m512i) -> u8 { _mm512_test_epi64_mask(a, a) }

        fn as_many(a: __m512i, b: __m512i) -> u8 {
            _mm512_cmpge_epu64_mask(_mm512_popcnt_epi64(a), _mm512_popcnt_epi64(b))
        }
    }
}
