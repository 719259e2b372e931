//! Each loop at the edge of its integer width, on every kernel that this CPU runs.

use super::*;

fn kernels() -> impl Iterator<Item = Kernel> {
    Kernel::available().inspect(|kernel| println!("the {kernel} kernel ran"))
}

#[test]
fn products_are_exact_on_both_sides_of_64_bits() {
    for kernel in kernels() {
        for count in [(1 << 24) - 1, 1 << 24, u32::MAX] {
            let cells = vec![Cell(std::array::from_fn(|lane| count - lane as u32)); 1 << 16];
            let mut sums = [1; LANES];
            kernel.add_products(&mut sums, &cells, &cells);
            let expected = cells[0].0.map(|count| 1 + (u128::from(count).pow(2) << 16));
            assert_eq!(sums, expected);
        }
    }
}

#[test]
fn a_lift_divides_sums_that_pass_32_bits() {
    for kernel in kernels() {
        for divisor in 1..=16_u32 {
            let largest = u32::MAX >> divisor.trailing_zeros();
            let from = [Cell([7; LANES]), Cell(std::array::from_fn(|lane| largest - lane as u32))];
            let step = Step::new(vec![1; divisor as usize], divisor as usize, divisor);
            let mut to = [Cell::default()];
            kernel.lift(&step, &from, &mut to);
            assert_eq!(to[0], from[1], "dividing by {divisor}");
        }
    }
}

/// A trie of placements that clash with nothing, and a vector that is full.
fn everyone_survives(placements: usize) -> (Trie, [Bits; 1]) {
    let paths = vec![Slot::new(0); 2 * placements.next_multiple_of(64)];
    (Trie { nodes: Vec::new(), parts: 2, paths }, [Bits([u32::MAX; 8])])
}

#[test]
fn runs_of_every_length_fit_their_bytes() {
    for kernel in kernels() {
        for len in 1..=Run::MAX as u8 {
            let (trie, layer) = everyone_survives(len.into());
            let (mut tallies, mut row) = ([Tally::default()], [Cell([9; LANES]); 2]);
            let runs = [Run { class: 0, len }];
            kernel.tally_layer(&mut Slots::new(), &trie, &runs, &layer, &mut tallies);
            kernel.spill(&mut tallies, &mut row, 2, true);
            assert_eq!(row, [Cell([8 * u32::from(len); LANES]); 2]);
        }
    }
}

/// The cell that `placements` times 256 survivors leave, if it starts at `before`.
fn sparse_cell(kernel: Kernel, placements: usize, before: u32) -> u32 {
    let (trie, planes) = everyone_survives(placements);
    let block =
        Block { trie: &trie, classes: &vec![0; placements], planes: &planes, lanes: &[0; _] };
    let (mut candidates, mut row) = (vec![u64::MAX; placements / 64], [Cell([before; LANES])]);
    kernel.tally_block(&mut Slots::new(), &mut Sieve::new(), &block, &mut candidates, &mut row, 1);
    row[0].0[0]
}

#[test]
fn the_sieve_numbers_placements_past_16_bits_and_fills_a_cell() {
    let placements = (1 << 16) + 64;
    for kernel in kernels() {
        assert_eq!(sparse_cell(kernel, placements, u32::MAX - 256 * placements as u32), u32::MAX);
    }
}

#[test]
#[should_panic(expected = "32 bits")]
fn the_sieve_never_wraps_a_cell() {
    sparse_cell(Kernel::fastest(), 64, u32::MAX - 256 * 64 + 1);
}
