//! Every operation of every kernel that this CPU runs, against plain arithmetic.

use std::array::from_fn;
use std::io::Write;

use bytemuck::cast;

use super::*;

/// Random bytes, among which 0 and 255 are common.
fn random(random: &mut fastrand::Rng) -> Vector {
    let bytes: [u8; 64] = from_fn(|_| [0, 255, random.u8(..), random.u8(..)][random.usize(..4)]);
    cast(bytes)
}

fn bytes(vector: Vector) -> [u8; 64] {
    cast(vector)
}

#[test]
fn every_operation_is_as_described() {
    for kernel in Kernel::available() {
        let mut rng = fastrand::Rng::with_seed(1);
        for round in 0..200 {
            let rows: [Vector; 16] = from_fn(|_| random(&mut rng));
            dispatch!(kernel, simd => {
                check_words(simd, rows[0], rows[1], round % 32, rng.u16(..));
                check_bytes(simd, [rows[0], rows[1], rows[2], rows[3]]);
                check_matrices(simd, &rows, round as usize);
            });
        }
        // The harness does not capture this, so every log says which kernels were tested.
        writeln!(std::io::stderr(), "the {kernel} kernel ran").unwrap();
    }
}

fn check_words<S: Simd>(simd: S, a: Vector, b: Vector, bits: u32, kept: u16) {
    let (x, y) = (simd.load(&a), simd.load(&b));
    let each = |result, expected: &dyn Fn(u32, u32) -> u32| {
        assert_eq!(simd.store(result).0, from_fn(|i| expected(a.0[i], b.0[i])));
    };
    each(simd.and(x, y), &|a, b| a & b);
    each(simd.or(x, y), &|a, b| a | b);
    each(simd.add(x, y), &u32::wrapping_add);
    each(simd.mul(x, y), &u32::wrapping_mul);
    each(simd.shift_left(x, bits), &|a, _| a << bits);
    each(simd.shift_right(x, bits), &|a, _| a >> bits);

    let is_kept = |i: usize| kept >> i & 1 == 1;
    let partly = Vector(from_fn(|i| a.0[i] ^ u32::from(!is_kept(i)) << bits));
    assert_eq!(simd.equal(x, simd.load(&partly)), kept);
    let one_bit = Vector(from_fn(|i| u32::from(i == usize::from(kept % 16)) << bits));
    assert!(simd.any(simd.load(&one_bit)) && !simd.any(simd.splat(0)));
    let mut compressed = [0; LANES];
    simd.compress(x, kept, &mut compressed);
    assert!(
        compressed.starts_with(&Vec::from_iter((0..LANES).filter(|&i| is_kept(i)).map(|i| a.0[i])))
    );

    let before: [[u64; 8]; 2] = cast([b, a]);
    let sums: [[u64; 8]; 2] = cast(simd.add_products([y, x], x, y).map(|sums| simd.store(sums)));
    for i in 0..LANES {
        let product = u64::from(a.0[i]) * u64::from(b.0[i]);
        assert_eq!(sums[i % 2][i / 2], before[i % 2][i / 2].wrapping_add(product));
    }
}

fn check_bytes<S: Simd>(simd: S, vectors: [Vector; 4]) {
    let ([a, b, c, d], [x, y, z, w]) =
        (vectors.map(bytes), vectors.map(|vector| simd.load(&vector)));
    let (sum, carry) = simd.add_bytes(x, y);
    assert_eq!(bytes(simd.store(sum)), from_fn(|i| a[i].wrapping_add(b[i])));
    assert_eq!(
        bytes(simd.store(carry.unwrap())),
        from_fn(|i| u8::from(a[i].overflowing_add(b[i]).1))
    );
    assert!(simd.add_bytes(x, simd.load(&cast(a.map(|a| !a)))).1.is_none());

    let ones = |i: usize| (b[i].count_ones() + c[i].count_ones() + d[i].count_ones()) as u8;
    assert_eq!(
        bytes(simd.store(simd.add_ones(x, [y, z, w]))),
        from_fn(|i| a[i].saturating_add(ones(i)))
    );

    let by_nibble = simd.add_ones_by_nibble([x, y], [y, z, w]);
    for (sums, (before, nibble)) in by_nibble.into_iter().zip([(a, 0x0f), (b, 0xf0)]) {
        let ones = |i: usize| [b, c, d].map(|x| (x[i] & nibble).count_ones() as u8).iter().sum();
        assert_eq!(bytes(simd.store(sums)), from_fn(|i| before[i].saturating_add(ones(i))));
    }

    let weights = c.map(|c| c / 2);
    let product = |i: usize| u32::from(a[i]) * u32::from(b[i]) * u32::from(weights[i]);
    let products = simd.store(simd.byte_products(x, y, simd.load(&cast(weights))));
    assert_eq!(products.0, from_fn(|i| (4 * i..4 * i + 4).map(product).sum::<u32>()));

    let (places, wanted, mut picked) = (b.map(|b| b % 64), cast::<_, [u64; 8]>(c)[0], vectors[3]);
    simd.pick_bytes(&vectors[0], &cast(places), wanted, &mut picked);
    let pick = |i: usize| if wanted >> i & 1 == 1 { a[usize::from(places[i])] } else { d[i] };
    assert_eq!(bytes(picked), from_fn(pick));

    assert_eq!(simd.store(simd.widen(a.first_chunk().unwrap())).0, from_fn(|i| u32::from(a[i])));
}

fn check_matrices<S: Simd>(simd: S, rows: &[Vector; 16], round: usize) {
    let mut columns = [Vector::ZERO; 64];
    simd.transpose_bytes(rows, &mut columns, round % 4);
    for (i, column) in columns.into_iter().enumerate() {
        assert_eq!(
            bytes(column),
            from_fn(|j| if j / 16 == round % 4 { bytes(rows[j % 16])[i] } else { 0 })
        );
    }

    let turned = simd.transpose_words(from_fn(|i| simd.load(&rows[i])));
    for (i, turned) in turned.into_iter().enumerate() {
        assert_eq!(simd.store(turned).0, from_fn(|lane| rows[lane % 4].0[lane / 4 * 4 + i]));
    }

    let mut nearly_full = rows.map(|row| bytes(row).map(|byte| byte.min(254)));
    assert!(!simd.any_byte_is_full(&cast(nearly_full)));
    nearly_full[round % 16][round * 7 % 64] = 255;
    assert!(simd.any_byte_is_full(&cast(nearly_full)));
}
