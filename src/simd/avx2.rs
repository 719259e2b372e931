//! The operations on AVX2, where a vector is two registers.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use once_cell::race::OnceBool;

use bytemuck::{cast, cast_ref};

use super::operations::{LANES, Simd, Vector, array, on_registers, sixteen_times, transposed};

/// Proof that the CPU has AVX2, BMI1 and POPCNT.
#[derive(Clone, Copy)]
pub(crate) struct Avx2(());

type Halves = [__m256i; 2];

/// The set bits of each nibble, once for each 128 bits of a register.
const ONES: [[u8; 16]; 2] = [[0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4]; 2];

/// For each byte, the places of its set bits: a byte each, lowest first.
static PLACES: [i64; 256] = {
    let (mut places, mut byte) = ([0; 256], 1_usize);
    while byte < 256 {
        places[byte] = places[byte & (byte - 1)] << 8 | byte.trailing_zeros() as i64;
        byte += 1;
    }
    places
};

/// For each byte, the bits that three values have set in its low nibble, and in its high one.
///
/// AVX2 cannot count bits, so they are looked up. A carry-save adder first turns the three values
/// into two: the bits worth one, and those worth two.
#[inline]
#[target_feature(enable = "avx2")]
fn ones_by_nibble([a, b, c]: [__m256i; 3]) -> [__m256i; 2] {
    let odd = _mm256_xor_si256(a, b);
    let twos = _mm256_or_si256(_mm256_and_si256(a, b), _mm256_and_si256(odd, c));
    let (ones, nibble, table) = (_mm256_xor_si256(odd, c), _mm256_set1_epi8(0x0f), cast(ONES));
    let count = |ones, twos| {
        let twos =
            _mm256_shuffle_epi8(_mm256_add_epi8(table, table), _mm256_and_si256(twos, nibble));
        _mm256_add_epi8(_mm256_shuffle_epi8(table, _mm256_and_si256(ones, nibble)), twos)
    };
    [count(ones, twos), count(_mm256_srli_epi16::<4>(ones), _mm256_srli_epi16::<4>(twos))]
}

impl Simd for Avx2 {
    type Value = Halves;

    #[inline]
    fn new() -> Option<Self> {
        // Every call to a loop asks, so the answer is kept.
        static PRESENT: OnceBool = OnceBool::new();
        let is_present = PRESENT.get_or_init(|| {
            is_x86_feature_detected!("avx2")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("popcnt")
        });
        is_present.then_some(Self(()))
    }

    #[inline(always)]
    fn enable<T>(self, body: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,popcnt")]
        fn enabled<T>(body: impl FnOnce() -> T) -> T {
            body()
        }
        // SAFETY: `self` proves that the CPU has these features.
        unsafe { enabled(body) }
    }

    on_registers! {
        fn and(a: Halves, b: Halves) -> Halves { array!(i => _mm256_and_si256(a[i], b[i]); 2) }
        fn or(a: Halves, b: Halves) -> Halves { array!(i => _mm256_or_si256(a[i], b[i]); 2) }
        fn add(a: Halves, b: Halves) -> Halves { array!(i => _mm256_add_epi32(a[i], b[i]); 2) }
        fn mul(a: Halves, b: Halves) -> Halves { array!(i => _mm256_mullo_epi32(a[i], b[i]); 2) }

        fn shift_left(a: Halves, bits: u32) -> Halves {
            array!(i => _mm256_sllv_epi32(a[i], _mm256_set1_epi32(bits as i32)); 2)
        }

        fn shift_right(a: Halves, bits: u32) -> Halves {
            array!(i => _mm256_srlv_epi32(a[i], _mm256_set1_epi32(bits as i32)); 2)
        }

        fn any(a: Halves) -> bool {
            let either = _mm256_or_si256(a[0], a[1]);
            _mm256_testz_si256(either, either) == 0
        }

        fn equal(a: Halves, b: Halves) -> u16 {
            let [low, high] = array!(i => {
                _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(a[i], b[i])))
            }; 2);
            (low | high << 8) as u16
        }

        fn compress(a: Halves, kept: u16, to: &mut [u32; LANES]) {
            let kept = kept.to_le_bytes();
            let [low, high]: [[u32; 8]; 2] = array!(i => {
                let places = _mm_cvtsi64_si128(PLACES[usize::from(kept[i])]);
                cast(_mm256_permutevar8x32_epi32(a[i], _mm256_cvtepu8_epi32(places)))
            }; 2);
            to[..8].copy_from_slice(&low);
            to[kept[0].count_ones() as usize..][..8].copy_from_slice(&high);
        }

        // A shuffle picks among sixteen bytes, so each quarter of `from` has its turn.
        fn pick_bytes(from: &Vector, places: &Vector, wanted: u64, to: &mut Vector) {
            let quarters: &[__m128i; 4] = cast_ref(from);
            let quarters: [__m256i; 4] = array!(i => _mm256_broadcastsi128_si256(quarters[i]); 4);
            let (places, old): (Halves, Halves) = (cast(*places), cast(*to));
            let bits = _mm256_set1_epi64x(i64::from_le_bytes([1, 2, 4, 8, 16, 32, 64, 128]));
            let eighths = cast([[0_u8; 8], [1; 8], [2; 8], [3; 8]]);
            *to = cast::<Halves, _>(array!(half => {
                let place = places[half];
                let picked = array!(i => _mm256_shuffle_epi8(quarters[i], place); 4);
                let (odd, high) = (_mm256_slli_epi16::<3>(place), _mm256_slli_epi16::<2>(place));
                let picked = array!(i => _mm256_blendv_epi8(picked[2 * i], picked[2 * i + 1], odd); 2);
                let picked = _mm256_blendv_epi8(picked[0], picked[1], high);
                let wanted = _mm256_set1_epi32((wanted >> (32 * half)) as i32);
                let wanted = _mm256_and_si256(_mm256_shuffle_epi8(wanted, eighths), bits);
                _mm256_blendv_epi8(old[half], picked, _mm256_cmpeq_epi8(wanted, bits))
            }; 2));
        }

        fn prefetch(vector: &Vector) { _mm_prefetch::<_MM_HINT_T0>(vector.0.as_ptr().cast()) }

        fn add_products(sums: [Halves; 2], a: Halves, b: Halves) -> [Halves; 2] {
            let even = array!(i => _mm256_add_epi64(sums[0][i], _mm256_mul_epu32(a[i], b[i])); 2);
            let odd = array!(i => {
                let (a, b) = (_mm256_srli_epi64::<32>(a[i]), _mm256_srli_epi64::<32>(b[i]));
                _mm256_add_epi64(sums[1][i], _mm256_mul_epu32(a, b))
            }; 2);
            [even, odd]
        }

        fn add_bytes(a: Halves, b: Halves) -> (Halves, Option<Halves>) {
            let sum = array!(i => _mm256_add_epi8(a[i], b[i]); 2);
            // A sum that wrapped is below b.
            let below: Halves = array!(i => _mm256_subs_epu8(b[i], sum[i]); 2);
            let any = _mm256_or_si256(below[0], below[1]);
            let carry = array!(i => _mm256_min_epu8(below[i], _mm256_set1_epi8(1)); 2);
            (sum, (_mm256_testz_si256(any, any) == 0).then_some(carry))
        }

        fn byte_products(a: Halves, b: Halves, weights: Halves) -> Halves {
            let low = _mm256_set1_epi16(0xff);
            array!(i => {
                let even = _mm256_maddubs_epi16(a[i], _mm256_and_si256(low, weights[i]));
                let odd = _mm256_maddubs_epi16(a[i], _mm256_andnot_si256(low, weights[i]));
                let even = _mm256_madd_epi16(even, _mm256_and_si256(b[i], low));
                _mm256_add_epi32(even, _mm256_madd_epi16(odd, _mm256_srli_epi16::<8>(b[i])))
            }; 2)
        }

        fn add_ones(counts: Halves, values: [Halves; 3]) -> Halves {
            array!(half => {
                let [low, high] = ones_by_nibble(array!(i => values[i][half]; 3));
                _mm256_adds_epu8(counts[half], _mm256_add_epi8(low, high))
            }; 2)
        }

        fn add_ones_by_nibble(counts: [Halves; 2], values: [Halves; 3]) -> [Halves; 2] {
            let ones = array!(half => ones_by_nibble(array!(i => values[i][half]; 3)); 2);
            array!(i => array!(half => _mm256_adds_epu8(counts[i][half], ones[half][i]); 2); 2)
        }

        fn any_byte_is_full(vectors: &[Vector; LANES]) -> bool {
            let mut most = _mm256_setzero_si256();
            for &[low, high] in cast_ref::<_, [Halves; LANES]>(vectors) {
                most = _mm256_max_epu8(most, _mm256_max_epu8(low, high));
            }
            _mm256_movemask_epi8(_mm256_cmpeq_epi8(most, _mm256_set1_epi8(-1))) != 0
        }

        fn widen(bytes: &[u8; LANES]) -> Halves {
            let eights: [i64; 2] = cast(*bytes);
            array!(i => _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(eights[i])); 2)
        }

        fn transpose_bytes(rows: &[Vector; 16], columns: &mut [Vector; 64], nth: usize) {
            let rows: &[Halves; 16] = cast_ref(rows);
            for (half, columns) in columns.as_chunks_mut::<32>().0.iter_mut().enumerate() {
                let rows = array!(i => rows[i][half]; 16);
                let turned =
                    transposed!(rows, [1 2 3 4], _mm256_unpacklo_epi8, _mm256_unpackhi_epi8);
                sixteen_times!(i => {
                    *columns[i].quarter(nth) = _mm256_castsi256_si128(turned[i]);
                    *columns[16 + i].quarter(nth) = _mm256_extracti128_si256::<1>(turned[i]);
                });
            }
        }

        fn transpose_words(rows: [Halves; 4]) -> [Halves; 4] {
            let halves: [[__m256i; 4]; 2] = array!(half => {
                let rows = array!(i => rows[i][half]; 4);
                transposed!(rows, [1 2], _mm256_unpacklo_epi32, _mm256_unpackhi_epi32)
            }; 2);
            array!(i => [halves[0][i], halves[1][i]]; 4)
        }
    }
}
