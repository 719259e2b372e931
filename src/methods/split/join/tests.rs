//! Both forms of the join, on every kernel, against pairs tested square by square.

use super::*;
use crate::methods::split::sets::{self, Classes, Set};
use crate::methods::split::sub_board::SubBoard;

type Queens = Vec<(usize, usize)>;

fn peaceful(a: &[(usize, usize)], b: &[(usize, usize)]) -> bool {
    a.iter().all(|p| b.iter().all(|q| p.1 != q.1 && p.0.abs_diff(q.0) != p.1.abs_diff(q.1)))
}

/// The placements on a sub-board's `rows`, in the whole board's squares, each with its class.
fn naive(masks: &[u64], corner: usize, rows: Set, classes: &Classes) -> Vec<(usize, Queens)> {
    let mut found = vec![Queens::new()];
    for row in members(rows).map(|row| 2 * row + corner / 2) {
        let free = || members(masks[row]).filter(|col| col % 2 == corner % 2);
        let pairs = found.iter().flat_map(|queens| free().map(move |col| (queens, [(row, col)])));
        found = pairs
            .filter(|(old, new)| peaceful(old, new))
            .map(|(old, new)| [old, &new[..]].concat())
            .collect();
    }
    let class = |queens: &Queens| classes.of(queens.iter().map(|(_, col)| 1 << (col / 2)).sum());
    found.into_iter().map(|queens| (class(&queens).unwrap().into(), queens)).collect()
}

/// Joins `rows` of the sub-board `corner` to any `queens` of the rows `among` of its partner.
/// Returns the largest cell.
fn check(masks: &[u64], cols: usize, corner: usize, rows: Set, among: Set, queens: usize) -> u32 {
    let (boards, stop) = (SubBoard::all(masks, cols), Stop::default());
    let (board, other) = (&boards[corner], &boards[corner ^ 3]);
    let classes = Classes::by_rank(board.cols(), sets::size(rows));
    let lanes = Classes::by_rank(other.cols(), queens);
    let mut expected = std::collections::BTreeMap::new();
    let listed = naive(masks, corner, rows, &classes);
    for (lane, q) in
        sets::subsets(among, queens).flat_map(|rows| naive(masks, corner ^ 3, rows, &lanes))
    {
        for (class, _) in listed.iter().filter(|(_, p)| peaceful(p, &q)) {
            *expected.entry((*class, lane)).or_insert(0) += 1;
        }
    }
    for kernel in Kernel::available() {
        for form in [Form::Dense, Form::Sparse] {
            let listed = Listed::new(board, rows, &classes, form, &stop).unwrap();
            let packed = Packable::new(other, sets::subsets(among, queens), &lanes, &stop)
                .unwrap()
                .pack(other, form);
            let mut joiner = Joiner::new(kernel);
            let table = joiner.join(&listed, &packed, &stop).unwrap();
            let counts = packed.lanes().iter().enumerate().flat_map(|(lane, &class)| {
                let column = table.column(lane / LANES).enumerate();
                column.map(move |(row, cell)| ((row, usize::from(class)), cell.0[lane % LANES]))
            });
            let counts: std::collections::BTreeMap<_, _> =
                counts.filter(|count| count.1 > 0).collect();
            assert!(counts == expected, "{form:?} with {kernel} on {masks:?}");
        }
    }
    expected.into_values().max().unwrap_or(0)
}

#[test]
fn random_sides() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut with_pairs = 0;
    for _ in 0..60 {
        let (rows, cols, corner) = (random.usize(2..=14), random.usize(2..=14), random.usize(..4));
        let masks: Vec<_> =
            (0..rows).map(|_| random.u64(..1 << cols) | random.u64(..1 << cols)).collect();
        let (own, among) = (random.u32(..1 << (rows / 2)), random.u32(..1 << (rows / 2)));
        let own = if sets::size(own) > cols / 2 { 0 } else { own };
        let queens = random.usize(..=sets::size(among).min(cols / 2));
        with_pairs += usize::from(check(&masks, cols, corner, own, among, queens) > 0);
    }
    assert!(with_pairs >= 40, "{with_pairs}");
}

/// A board of side 32 with its extra row for sliding uses all 64 diagonals, and all 16 columns.
#[test]
fn the_corners_of_the_largest_board() {
    let masks = [u32::MAX.into(); 33];
    assert!(check(&masks, 32, 0, 1 | 1 << 16, 1 | 1 << 15, 2) > 0);
    assert!(check(&masks, 32, 2, 1 | 1 << 15, 1 | 1 << 16, 2) > 0);
}

/// Twelve queens are the most that a side of 32 lists. Few free squares keep it quick.
#[test]
fn the_most_queens_in_a_trie() {
    let cols = |row: usize| [row % 16 + 1 - row / 16, row * 3 / 2 % 16, (row * 5 / 2 + 7) % 16];
    let mask = |row| cols(row).into_iter().fold(1 << 31, |mask, col| mask | 1 << (2 * col));
    let masks: Vec<u64> = (0..32).map(mask).collect();
    assert!(check(&masks, 32, 0, 0b1111_0110_0110_1111, 0xffff, 1) > 0);
}

#[test]
fn a_cell_passes_16_bits() {
    assert!(check(&[0x2af; 32], 10, 0, 1 | 1 << 15, 0xffff, 5) > u16::MAX.into());
}
