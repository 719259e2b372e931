//! Each loop at the edge of its integer width, on every kernel that this CPU runs.

use std::array::from_fn;
use std::collections::BTreeMap;

use super::*;
use crate::bits::members;
use crate::job::Stop;
use crate::simd::{Kernel, LANES, Vector};

#[test]
fn products_are_exact_on_both_sides_of_64_bits() {
    for kernel in Kernel::available() {
        for count in [(1 << 24) - 1, 1 << 24, u32::MAX] {
            let counts = vec![Vector(from_fn(|lane| count - lane as u32)); 1 << 16];
            let mut products = DotProduct::default();
            let factors = Fields::new(u32::MAX, 1).nth(&counts, 0);
            products.add(kernel, &counts, factors);
            let (copy, mut to) = (ZetaStep::new(vec![0; 1 << 16], 1, 1), counts.clone());
            copy.run_and_multiply(kernel, &counts, &mut to, factors, &mut products);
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

#[test]
fn fields_are_multiplied_apart() {
    let fields = Fields::new(1000, 4);
    assert_eq!((fields.count, fields.headroom(1000)), (3, 4));
    let words = [Vector::splat(7 | 1000 << 10 | 999 << 20)];
    for (kernel, count) in Kernel::available().flat_map(|kernel| [(kernel, 3), (kernel, u32::MAX)])
    {
        for (nth, field) in [7, 1000, 999].into_iter().enumerate() {
            let mut products = DotProduct::default();
            products.add(kernel, &[Vector::splat(count)], fields.nth(&words, nth));
            assert_eq!(products.sums(), [u128::from(count) * field; LANES]);
        }
    }
}

/// What this many placements of no queens add to a cell that starts at `before`, against a full
/// block of one class, in groups of this size. The table has room for one digit only.
fn cell_after(kernel: Kernel, group: usize, len: usize, before: u32) -> u64 {
    let (stop, mut room) = (Stop::default(), [Vector::ZERO]);
    let mut table = ByteTable::new(&mut room, [1, 1], &stop);
    before.to_le_bytes().into_iter().for_each(|digit| cells_mut(table.push_digit())[0] = digit);
    let classes = vec![0; BLOCK / group];
    let block = BitBlock::new(kernel, 0, ([&[0; BLOCK]; 2], 0), &classes);
    let (mut list, masks) = (List::default(), &mut PairMasks::default());
    list.reserve(3, len);
    list.planes[CODE].fill(ColumnCode::empty(0).words(0)[CODE]);
    if group > 1 {
        let mut threes = Threes::default();
        threes.fill(kernel, (&list, &Sixteens::new(&[0, len])), 0..1, 0);
        add_dense(
            kernel,
            (masks, &mut Tallies::new()),
            &[],
            (&threes, &(0..1)),
            &block,
            &mut table,
        )
        .unwrap();
    } else {
        let buffers = (masks, &mut *Survivors::new());
        add_sparse(kernel, buffers, &[], (&list, 0..len), &block, &mut table).unwrap();
    }
    let digits = table.digits_mut().enumerate();
    let cell = digits.map(|(nth, digit)| u64::from(cells_mut(digit)[0]) << (8 * nth)).sum();
    assert_eq!(table.fits_words(), cell <= u32::MAX.into());
    cell
}

#[test]
fn both_loops_carry_through_every_digit_and_past_32_bits() {
    for kernel in Kernel::available() {
        // A tally of the dense loop is full after 32 placements or 64, and a sparse round after 64.
        let lens = [1, 30, 32, 63, 64, 65, 600].into_iter();
        for (group, len) in lens.flat_map(|len| [(1, len), (4, len), (8, len)]) {
            let added = (BLOCK * len) as u32;
            for before in [0, (1 << 24) - 1, u32::MAX - added, u32::MAX] {
                let after = u64::from(before) + u64::from(added);
                assert_eq!(cell_after(kernel, group, len, before), after);
            }
        }
    }
}

#[test]
fn clearing_a_table_heeds_a_request_to_stop() {
    let (stop, mut room) = (Stop::default(), vec![Vector::splat(1); ByteTable::room([1, 1])]);
    stop.request();
    assert!(ByteTable::new(&mut room, [1, 1], &stop).grow_to(1).is_err());
    assert_eq!(room[0], Vector::splat(1));
}

/// One class on each side has more placements than 16 bits can count, and their cell passes 32.
#[test]
fn a_lookup_equals_testing_every_pair_of_sets() {
    let (mut random, stop) = (fastrand::Rng::with_seed(1), Stop::default());
    let diagonals = 0xf000_0ff0_u32;
    let mut class = |size: usize, len: usize, kinds: usize| {
        let set = |_| random.choose_multiple(members(diagonals), size).iter().map(|d| 1 << d).sum();
        let kinds: Vec<u32> = (0..kinds).map(set).collect();
        Vec::from_iter(kinds.iter().copied().cycle().take(len))
    };
    let packed = Vec::from_iter((0..70).map(|nth| match nth {
        5 => (nth, class(1, 200_000, 9)),
        _ => (nth, class(4, nth as usize, 30)),
    }));
    let listed = [class(3, 70_000, 7), class(3, 0, 1), class(3, 50, 40)];

    let repeats = |sets: &[u32]| {
        let mut repeats = BTreeMap::new();
        sets.iter().for_each(|&set| *repeats.entry(set).or_insert(0_u64) += 1);
        repeats
    };
    let pairs = |row: usize, col: usize| -> u64 {
        let (packed, listed) = (repeats(&packed[row].1), repeats(&listed[col]));
        let all = packed.iter().flat_map(|p| listed.iter().map(move |l| (p, l)));
        all.filter(|(p, l)| p.0 & l.0 == 0).map(|(p, l)| p.1 * l.1).sum()
    };
    assert!(pairs(5, 0) > u32::MAX.into());

    for kernel in Kernel::available() {
        let lookup = Lookup::new(kernel, &packed, (diagonals, 3), &stop).unwrap();
        let ranked = Vec::from_iter(listed.iter().enumerate().map(|(class, sets)| RankedClass {
            table: 0,
            class,
            ranks: sets.iter().map(|&set| lookup.rank(set)).collect(),
        }));
        let mut room = [Vector::ZERO; 70];
        let mut table = ByteTable::new(&mut room, [70, 3], &stop);
        lookup.add(kernel, (&ranked, 0..3), &mut [&mut table], &stop).unwrap();
        for (row, col) in (0..70 * 3).map(|cell| (cell / 3, cell % 3)) {
            let digits = table.digits_mut().map(|digit| cells_mut(digit)[row * CELLS + col]);
            let count: u64 = digits.zip(0..).map(|(x, nth)| u64::from(x) << (8 * nth)).sum();
            assert_eq!(count, pairs(row, col), "{row}, {col} with {kernel}");
        }
    }
}
