//! The operations on AVX-512, where a vector is one register.

#![allow(unsafe_code)]

mod words;

use std::arch::x86_64::*;

use once_cell::race::OnceBool;

use bytemuck::cast;

use super::avx2::Avx2;
use super::operations::{LANES, Simd, Vector, array, on_registers, sixteen_times, transposed};

/// Proof that the CPU has AVX-512 F, BW, DQ, VBMI, BITALG and VPOPCNTDQ, and all that [`Avx2`] needs.
#[derive(Clone, Copy)]
pub(crate) struct Avx512(());

impl Simd for Avx512 {
    type Value = __m512i;

    #[inline]
    fn new() -> Option<Self> {
        // Every call to a loop asks, so the answer is kept.
        static PRESENT: OnceBool = OnceBool::new();
        let is_present = PRESENT.get_or_init(|| {
            Avx2::new().is_some()
                && is_x86_feature_detected!("avx512f")
                && is_x86_feature_detected!("avx512bw")
                && is_x86_feature_detected!("avx512dq")
                && is_x86_feature_detected!("avx512vbmi")
                && is_x86_feature_detected!("avx512bitalg")
                && is_x86_feature_detected!("avx512vpopcntdq")
        });
        is_present.then_some(Self(()))
    }

    #[inline(always)]
    fn enable<T>(self, body: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,popcnt,avx512f,avx512bw,avx512dq")]
        #[target_feature(enable = "avx512vbmi,avx512bitalg,avx512vpopcntdq")]
        fn enabled<T>(body: impl FnOnce() -> T) -> T {
            body()
        }
        // SAFETY: `self` proves that the CPU has these features.
        unsafe { enabled(body) }
    }

    on_registers! {
        fn and(a: __m512i, b: __m512i) -> __m512i { _mm512_and_si512(a, b) }
        fn or(a: __m512i, b: __m512i) -> __m512i { _mm512_or_si512(a, b) }
        fn add(a: __m512i, b: __m512i) -> __m512i { _mm512_add_epi32(a, b) }
        fn mul(a: __m512i, b: __m512i) -> __m512i { _mm512_mullo_epi32(a, b) }

        fn shift_left(a: __m512i, bits: u32) -> __m512i {
            _mm512_sllv_epi32(a, _mm512_set1_epi32(bits as i32))
        }

        fn shift_right(a: __m512i, bits: u32) -> __m512i {
            _mm512_srlv_epi32(a, _mm512_set1_epi32(bits as i32))
        }

        fn equal(a: __m512i, b: __m512i) -> u16 { _mm512_cmpeq_epi32_mask(a, b) }

        fn compress(a: __m512i, kept: u16, to: &mut [u32; LANES]) {
            *to = cast(_mm512_maskz_compress_epi32(kept, a));
        }

        fn pick_bytes(from: &Vector, places: &Vector, wanted: u64, to: &mut Vector) {
            *to = cast(_mm512_mask_permutexvar_epi8(cast(*to), wanted, cast(*places), cast(*from)));
        }

        fn prefetch(vector: &Vector) { _mm_prefetch::<_MM_HINT_T0>(vector.0.as_ptr().cast()) }

        fn add_products(sums: [__m512i; 2], a: __m512i, b: __m512i) -> [__m512i; 2] {
            let even = _mm512_mul_epu32(a, b);
            let odd = _mm512_mul_epu32(_mm512_srli_epi64::<32>(a), _mm512_srli_epi64::<32>(b));
            [_mm512_add_epi64(sums[0], even), _mm512_add_epi64(sums[1], odd)]
        }

        fn add_bytes(a: __m512i, b: __m512i) -> (__m512i, Option<__m512i>) {
            let sum = _mm512_add_epi8(a, b);
            let wrapped = _mm512_cmplt_epu8_mask(sum, b);
            (sum, (wrapped != 0).then_some(_mm512_maskz_set1_epi8(wrapped, 1)))
        }

        fn byte_products(a: __m512i, b: __m512i, weights: __m512i) -> __m512i {
            let low = _mm512_set1_epi16(0xff);
            let even = _mm512_maddubs_epi16(a, _mm512_and_si512(low, weights));
            let odd = _mm512_maddubs_epi16(a, _mm512_andnot_si512(low, weights));
            let even = _mm512_madd_epi16(even, _mm512_and_si512(b, low));
            _mm512_add_epi32(even, _mm512_madd_epi16(odd, _mm512_srli_epi16::<8>(b)))
        }

        fn add_ones(counts: __m512i, values: [__m512i; 3]) -> __m512i {
            let two = _mm512_add_epi8(_mm512_popcnt_epi8(values[0]), _mm512_popcnt_epi8(values[1]));
            _mm512_adds_epu8(counts, _mm512_add_epi8(two, _mm512_popcnt_epi8(values[2])))
        }

        fn any_byte_is_full(vectors: &[Vector; LANES]) -> bool {
            let mut most = _mm512_setzero_si512();
            for &vector in vectors {
                most = _mm512_max_epu8(most, cast(vector));
            }
            _mm512_cmpeq_epi8_mask(most, _mm512_set1_epi8(-1)) != 0
        }

        fn widen(bytes: &[u8; LANES]) -> __m512i { _mm512_cvtepu8_epi32(cast(*bytes)) }

        fn transpose_bytes(rows: &[Vector; 16], columns: &mut [Vector; 64], nth: usize) {
            let rows: [__m512i; 16] = array!(i => cast(rows[i]); 16);
            let turned = transposed!(rows, [1 2 3 4], _mm512_unpacklo_epi8, _mm512_unpackhi_epi8);
            sixteen_times!(i => {
                *columns[i].quarter(nth) = _mm512_castsi512_si128(turned[i]);
                *columns[16 + i].quarter(nth) = _mm512_extracti32x4_epi32::<1>(turned[i]);
                *columns[32 + i].quarter(nth) = _mm512_extracti32x4_epi32::<2>(turned[i]);
                *columns[48 + i].quarter(nth) = _mm512_extracti32x4_epi32::<3>(turned[i]);
            });
        }

        fn transpose_words(rows: [__m512i; 4]) -> [__m512i; 4] {
            transposed!(rows, [1 2], _mm512_unpacklo_epi32, _mm512_unpackhi_epi32)
        }
    }
}
