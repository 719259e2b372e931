//! The operations on AVX2.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::vector::Simd;

/// Proof that the CPU has AVX2, BMI1 and POPCNT: only [`Avx2::new`] makes one.
#[derive(Clone, Copy)]
pub(super) struct Avx2(());

impl Avx2 {
    #[inline]
    pub fn new() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }

    /// Calls `body` from a function compiled for these instructions, for it to be inlined into.
    #[inline(always)]
    pub fn enable<T>(self, body: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,popcnt")]
        fn enabled<T>(body: impl FnOnce() -> T) -> T {
            body()
        }
        // SAFETY: `self` proves that the CPU has the three features.
        unsafe { enabled(body) }
    }
}

/// Defines methods whose bodies are intrinsics that work on registers and touch no memory.
macro_rules! on_registers {
    ($(fn $name:ident $(<const $n:ident: u8>)? ($($arg:ident: $t:ty),*) -> $out:ty $body:block)*) => {$(
        #[inline(always)]
        fn $name $(<const $n: u8>)? (self, $($arg: $t),*) -> $out {
            // SAFETY: such an intrinsic needs only that the CPU has it, which `self` proves.
            unsafe { $body }
        }
    )*};
}

impl Simd for Avx2 {
    type Vector = __m256i;
    /// The sums of the even words, and of the odd words.
    type Sums = [__m256i; 2];

    #[inline(always)]
    fn load(self, words: &[u32; 8]) -> __m256i {
        cast(*words)
    }

    #[inline(always)]
    fn words(self, vector: __m256i) -> [u32; 8] {
        cast(vector)
    }

    #[inline(always)]
    fn no_sums(self) -> [__m256i; 2] {
        [self.splat(0); 2]
    }

    #[inline(always)]
    fn sums(self, sums: [__m256i; 2]) -> [u64; 8] {
        let [even, odd]: [[u64; 4]; 2] = cast(sums);
        [even[0], odd[0], even[1], odd[1], even[2], odd[2], even[3], odd[3]]
    }

    on_registers! {
        fn and(a: __m256i, b: __m256i) -> __m256i { _mm256_and_si256(a, b) }
        fn or(a: __m256i, b: __m256i) -> __m256i { _mm256_or_si256(a, b) }
        fn xor(a: __m256i, b: __m256i) -> __m256i { _mm256_xor_si256(a, b) }
        fn add(a: __m256i, b: __m256i) -> __m256i { _mm256_add_epi32(a, b) }
        fn mul(a: __m256i, b: __m256i) -> __m256i { _mm256_mullo_epi32(a, b) }

        fn shift_right(a: __m256i, bits: u32) -> __m256i {
            _mm256_srl_epi32(a, _mm_cvtsi32_si128(bits as i32))
        }

        fn count_ones<const WEIGHT: u8>(a: __m256i) -> __m256i {
            let ones: __m256i = cast(const { nibble_counts(WEIGHT) });
            let nibble = _mm256_set1_epi8(0x0f);
            let low = _mm256_and_si256(a, nibble);
            let high = _mm256_and_si256(_mm256_srli_epi16::<4>(a), nibble);
            _mm256_add_epi8(_mm256_shuffle_epi8(ones, low), _mm256_shuffle_epi8(ones, high))
        }

        fn any(a: __m256i) -> bool { _mm256_testz_si256(a, a) == 0 }

        fn zero_words(a: __m256i) -> u8 {
            let zero = _mm256_cmpeq_epi32(a, _mm256_setzero_si256());
            _mm256_movemask_ps(_mm256_castsi256_ps(zero)) as u8
        }

        fn add_products(sums: [__m256i; 2], a: __m256i, b: __m256i) -> [__m256i; 2] {
            let even = _mm256_mul_epu32(a, b);
            let odd = _mm256_mul_epu32(_mm256_srli_epi64::<32>(a), _mm256_srli_epi64::<32>(b));
            [_mm256_add_epi64(sums[0], even), _mm256_add_epi64(sums[1], odd)]
        }

        fn transpose(rows: [[u32; 4]; 4]) -> [[u32; 4]; 4] {
            let [a, b, c, d]: [__m128i; 4] = cast(rows);
            let (ab_low, ab_high) = (_mm_unpacklo_epi32(a, b), _mm_unpackhi_epi32(a, b));
            let (cd_low, cd_high) = (_mm_unpacklo_epi32(c, d), _mm_unpackhi_epi32(c, d));
            cast([
                _mm_unpacklo_epi64(ab_low, cd_low),
                _mm_unpackhi_epi64(ab_low, cd_low),
                _mm_unpacklo_epi64(ab_high, cd_high),
                _mm_unpackhi_epi64(ab_high, cd_high),
            ])
        }
    }
}

/// `weight` times the set bits of each nibble, once for each half of a vector.
const fn nibble_counts(weight: u8) -> [u8; 32] {
    let mut counts = [0; 32];
    let mut i = 0;
    while i < 32 {
        counts[i] = weight * (i % 16).count_ones() as u8;
        i += 1;
    }
    counts
}
