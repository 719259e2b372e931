//! The operations on Arm's NEON, where a vector is four registers.

#![allow(unsafe_code)]

use std::arch::aarch64::*;

use bytemuck::{cast, cast_ref};

use super::operations::{LANES, Simd, Vector, array, on_registers, sixteen_times, transposed};

/// Proof that the CPU has NEON.
#[derive(Clone, Copy)]
pub(crate) struct Neon(());

type Quarters = [uint32x4_t; 4];
type ByteQuarters = [uint8x16_t; 4];

impl Simd for Neon {
    type Value = Quarters;

    /// Every ordinary 64-bit Arm target is compiled for NEON throughout.
    #[inline]
    fn new() -> Option<Self> {
        cfg!(target_feature = "neon").then_some(Self(()))
    }

    on_registers! {
        fn and(a: Quarters, b: Quarters) -> Quarters { array!(i => vandq_u32(a[i], b[i]); 4) }
        fn or(a: Quarters, b: Quarters) -> Quarters { array!(i => vorrq_u32(a[i], b[i]); 4) }
        fn add(a: Quarters, b: Quarters) -> Quarters { array!(i => vaddq_u32(a[i], b[i]); 4) }
        fn mul(a: Quarters, b: Quarters) -> Quarters { array!(i => vmulq_u32(a[i], b[i]); 4) }

        fn shift_left(a: Quarters, bits: u32) -> Quarters {
            array!(i => vshlq_u32(a[i], vdupq_n_s32(bits as i32)); 4)
        }

        fn shift_right(a: Quarters, bits: u32) -> Quarters {
            array!(i => vshlq_u32(a[i], vdupq_n_s32(-(bits as i32))); 4)
        }

        fn equal(a: Quarters, b: Quarters) -> u16 {
            let bits: Quarters = cast::<[u32; LANES], _>(array!(lane => 1 << lane; LANES));
            let set: Quarters = array!(i => vandq_u32(vceqq_u32(a[i], b[i]), bits[i]); 4);
            vaddvq_u32(vorrq_u32(vorrq_u32(set[0], set[1]), vorrq_u32(set[2], set[3]))) as u16
        }

        fn add_products(sums: [Quarters; 2], a: Quarters, b: Quarters) -> [Quarters; 2] {
            let [[even, odd], [a, b]]: [[[uint64x2_t; 4]; 2]; 2] = cast([sums, [a, b]]);
            let even: [_; 4] = array!(i => vmlal_u32(even[i], vmovn_u64(a[i]), vmovn_u64(b[i])); 4);
            let odd: [_; 4] =
                array!(i => vmlal_u32(odd[i], vshrn_n_u64::<32>(a[i]), vshrn_n_u64::<32>(b[i])); 4);
            cast([even, odd])
        }

        fn add_bytes(a: Quarters, b: Quarters) -> (Quarters, Option<Quarters>) {
            let [a, b]: [ByteQuarters; 2] = cast([a, b]);
            let sum: ByteQuarters = array!(i => vaddq_u8(a[i], b[i]); 4);
            let carry: ByteQuarters = array!(i => vshrq_n_u8::<7>(vcltq_u8(sum[i], b[i])); 4);
            let any = vorrq_u8(vorrq_u8(carry[0], carry[1]), vorrq_u8(carry[2], carry[3]));
            (cast(sum), (vmaxvq_u8(any) != 0).then_some(cast(carry)))
        }

        fn byte_products(a: Quarters, b: Quarters, weights: Quarters) -> Quarters {
            let [a, b, weights]: [ByteQuarters; 3] = cast([a, b, weights]);
            array!(i => {
                let low = vmull_u8(vget_low_u8(a[i]), vget_low_u8(b[i]));
                let products = [low, vmull_high_u8(a[i], b[i])];
                let weights = [vmovl_u8(vget_low_u8(weights[i])), vmovl_high_u8(weights[i])];
                let [low, high] = array!(half => {
                    let (products, weights) = (products[half], weights[half]);
                    let first = vmull_u16(vget_low_u16(products), vget_low_u16(weights));
                    vpaddq_u32(first, vmull_high_u16(products, weights))
                }; 2);
                vpaddq_u32(low, high)
            }; 4)
        }

        fn add_ones(counts: Quarters, values: [Quarters; 3]) -> Quarters {
            let counts: ByteQuarters = cast(counts);
            let [a, b, c]: [ByteQuarters; 3] = cast(values);
            cast::<ByteQuarters, _>(array!(i => {
                let two = vaddq_u8(vcntq_u8(a[i]), vcntq_u8(b[i]));
                vqaddq_u8(counts[i], vaddq_u8(two, vcntq_u8(c[i])))
            }; 4))
        }

        fn any_byte_is_full(vectors: &[Vector; LANES]) -> bool {
            let mut most = vdupq_n_u8(0);
            for &[a, b, c, d] in cast_ref::<_, [ByteQuarters; LANES]>(vectors) {
                most = vmaxq_u8(most, vmaxq_u8(vmaxq_u8(a, b), vmaxq_u8(c, d)));
            }
            vmaxvq_u8(most) == u8::MAX
        }

        fn widen(bytes: &[u8; LANES]) -> Quarters {
            let bytes = cast(*bytes);
            let (low, high) = (vmovl_u8(vget_low_u8(bytes)), vmovl_high_u8(bytes));
            let (first, third) = (vmovl_u16(vget_low_u16(low)), vmovl_u16(vget_low_u16(high)));
            [first, vmovl_high_u16(low), third, vmovl_high_u16(high)]
        }

        fn transpose_bytes(rows: &[Vector; 16], columns: &mut [Vector; 64], nth: usize) {
            let rows: &[ByteQuarters; 16] = cast_ref(rows);
            for (quarter, columns) in columns.as_chunks_mut::<16>().0.iter_mut().enumerate() {
                let rows = array!(i => rows[i][quarter]; 16);
                let turned = transposed!(rows, [1 2 3 4], vzip1q_u8, vzip2q_u8);
                sixteen_times!(i => *columns[i].quarter(nth) = turned[i]);
            }
        }

        fn transpose_words(rows: [Quarters; 4]) -> [Quarters; 4] {
            let quarters: [Quarters; 4] = array!(quarter => {
                transposed!(array!(i => rows[i][quarter]; 4), [1 2], vzip1q_u32, vzip2q_u32)
            }; 4);
            array!(i => array!(quarter => quarters[quarter][i]; 4); 4)
        }
    }
}
