//! Each loop at the edge of its integer width, on every kernel that this CPU runs.

use std::array::from_fn;

use super::*;
use crate::job::Stop;
use crate::simd::{Kernel, LANES, Vector};

#[test]
fn products_are_exact_on_both_sides_of_64_bits() {
    for kernel in Kernel::available() {
        for count in [(1 << 24) - 1, 1 << 24, u32::MAX] {
            let counts = vec![Vector(from_fn(|lane| count - lane as u32)); 1 << 16];
            let mut products = DotProduct::default();
            products.add(kernel, &counts, &counts);
            let (copy, mut to) = (ZetaStep::new(vec![0; 1 << 16], 1, 1), counts.clone());
            copy.run_and_multiply(kernel, &counts, &mut to, &counts, &mut products);
            assert_eq!(products.sums(), counts[0].0.map(|count| u128::from(count).pow(2) << 17));
        }
    }
}

#[test]
fn products_of_bytes_are_exact_past_32_bits() {
    let (full, weights) = ([Vector::splat(u32::MAX); 600], [Vector::splat(0x7f7f_7f7f); 2]);
    for kernel in Kernel::available() {
        assert_eq!(
            weighted_dot(kernel, [&full, &full], &[0; 300], &weights),
            600 * 64 * 255 * 255 * 127
        );
    }
}

#[test]
fn a_zeta_step_divides_sums_that_pass_32_bits() {
    for kernel in Kernel::available() {
        for divisor in 1..=16_u32 {
            let largest = u32::MAX >> divisor.trailing_zeros();
            let from = [Vector::splat(7), Vector(from_fn(|lane| largest - lane as u32))];
            let step = ZetaStep::new(vec![1; divisor as usize], divisor as usize, divisor);
            let [mut all, mut row] = [[Vector::ZERO]; 2];
            step.run(kernel, &from, &mut all);
            step.run_row(kernel, 0, &from, &mut row);
            assert_eq!([all, row], [[from[1]]; 2], "dividing by {divisor}");
        }
    }
}

/// What `3 * threes` placements that clash with nothing add to a cell that starts at `before`,
/// against a full block of one class.
fn cell_after(kernel: Kernel, is_dense: bool, threes: usize, before: u32) -> u32 {
    let (stop, mut room) = (Stop::default(), vec![Vector::ZERO; ByteTable::room(1, 1)]);
    let mut table = ByteTable::new(&mut room, [1, 1], &stop);
    before.to_le_bytes().into_iter().for_each(|digit| cells_mut(table.push_digit())[0] = digit);
    let classes = vec![0; if is_dense { BLOCK_BYTES } else { 512 }].into();
    let (block, masks) =
        (BitBlock { slices: [Vector::splat(u32::MAX)].into(), classes }, &mut PairMasks::default());
    if is_dense {
        let list = Threes {
            columns: vec![1; 3 * threes],
            cells: vec![0; threes],
            starts: vec![0, threes],
        };
        add_dense(kernel, masks, &[], (&list, 0..1), &block, &mut table).unwrap();
    } else {
        let list = (&vec![0; 3 * threes][..], &[ColumnCode::empty(0)][..], &[0][..]);
        add_sparse(kernel, (masks, &mut Survivors::new()), &[], list, &block, &mut table).unwrap();
    }
    let mut counts = [Vector([0; LANES])];
    table.widen(kernel, 0, 0, &mut counts);
    counts[0].0[0]
}

#[test]
fn both_loops_carry_through_every_digit() {
    for kernel in Kernel::available() {
        // A byte of the dense loop is full after eleven threes, and a sparse batch after 86.
        for (is_dense, threes) in [1, 10, 11, 100].into_iter().flat_map(|n| [(true, n), (false, n)])
        {
            let added = 3 * 512 * threes as u32;
            for before in [0, (1 << 24) - 1, u32::MAX - added] {
                assert_eq!(cell_after(kernel, is_dense, threes, before), before + added);
            }
        }
    }
}

#[test]
#[should_panic(expected = "32 bits")]
fn the_dense_loop_never_wraps_a_cell() {
    cell_after(Kernel::fastest(), true, 1, u32::MAX - 3 * 512 + 1);
}

#[test]
#[should_panic(expected = "32 bits")]
fn the_sparse_loop_never_wraps_a_cell() {
    cell_after(Kernel::fastest(), false, 1, u32::MAX - 3 * 512 + 1);
}

#[test]
fn a_cell_with_room_for_two_words_carries_into_the_second() {
    let (stop, mut room) = (Stop::default(), vec![Vector::ZERO; 2 * ByteTable::room(1, 1)]);
    let mut table = ByteTable::new(&mut room, [1, 1], &stop);
    (0..4).for_each(|_| cells_mut(table.push_digit())[0] = u8::MAX);
    assert!(table.fits_words());
    let slices = [Vector::splat(u32::MAX)].into();
    let block = BitBlock { slices, classes: vec![0; BLOCK_BYTES].into() };
    let list = Threes { columns: vec![1; 3], cells: vec![0], starts: vec![0, 1] };
    let masks = &mut PairMasks::default();
    add_dense(Kernel::fastest(), masks, &[], (&list, 0..1), &block, &mut table).unwrap();
    let digits = table.digits_mut().enumerate();
    let cell: u64 = digits.map(|(nth, digit)| u64::from(cells_mut(digit)[0]) << (8 * nth)).sum();
    assert_eq!((cell, table.fits_words()), (u64::from(u32::MAX) + 3 * 512, false));
}

#[test]
fn clearing_a_table_heeds_a_request_to_stop() {
    let (stop, mut room) = (Stop::default(), vec![Vector::splat(1); ByteTable::room(1, 1)]);
    stop.request();
    assert!(ByteTable::new(&mut room, [1, 1], &stop).grow_to(1).is_err());
    assert_eq!(room[0], Vector::splat(1));
}
