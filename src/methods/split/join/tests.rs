//! The forms of the join in blocks, on every kernel, against pairs tested square by square.

use std::collections::BTreeMap;

use super::*;
use crate::bits::members;
use crate::methods::split::loops::MAX_SPARSE_QUEENS;
use crate::methods::split::sets::{self, LineSet};
use crate::problem::Area;
use crate::simd::{LANES, Vector};

type Squares = Vec<(usize, usize)>;

fn peaceful(a: &[(usize, usize)], b: &[(usize, usize)]) -> bool {
    a.iter().all(|p| b.iter().all(|q| p.1 != q.1 && p.0.abs_diff(q.0) != p.1.abs_diff(q.1)))
}

/// The placements on a sub-board's `rows`, in the whole board's squares, each after the rank of its
/// columns. Every line must have a free square.
fn naive(masks: &[u64], corner: usize, rows: LineSet) -> Vec<(usize, Squares)> {
    let mut found = vec![Squares::new()];
    for row in members(rows).map(|row| 2 * row + corner / 2) {
        let free = || members(masks[row]).filter(|col| col % 2 == corner % 2);
        let pairs = found.iter().flat_map(|queens| free().map(move |col| (queens, [(row, col)])));
        found = pairs
            .filter(|(old, new)| peaceful(old, new))
            .map(|(old, new)| [old, &new[..]].concat())
            .collect();
    }
    let class = |queens: &Squares| {
        let mut cols = Vec::from_iter(queens.iter().map(|(_, col)| col / 2));
        cols.sort_unstable();
        cols.into_iter().zip(1..).map(|(col, nth)| sets::binomial(col, nth)).sum()
    };
    found.into_iter().map(|queens| (class(&queens), queens)).collect()
}

/// Joins `rows` of the sub-board `corner` to any `queens` of the rows `among` of its partner.
/// Returns the number of listed placements, and the largest cell.
fn check(
    masks: &[u64],
    cols: usize,
    corner: usize,
    rows: LineSet,
    among: LineSet,
    queens: usize,
) -> (usize, u32) {
    let area = Area::plain(masks.len() as u64, cols as u64);
    let (boards, stop) = (SubBoard::from_masks(masks, &area), Stop::default());
    let (board, partner) = (&boards[corner], &boards[corner ^ 3]);
    let listed_cols = Vec::from_iter(sets::of_size(board.cols(), sets::size(rows)));
    let packed_cols = Vec::from_iter(sets::of_size(partner.cols(), queens));
    let packed_rows = Vec::from_iter(sets::subsets(among, queens));

    let (all_listed, mut expected) = (naive(masks, corner, rows), BTreeMap::new());
    let mut all_packed = 0;
    for (packed, q) in packed_rows.iter().flat_map(|&rows| naive(masks, corner ^ 3, rows)) {
        all_packed += 1;
        for (listed, _) in all_listed.iter().filter(|(_, p)| peaceful(p, &q)) {
            *expected.entry((packed, *listed)).or_insert(0) += 1;
        }
    }

    // Keys are taken as eagerly as can be, so that small sides have some.
    let tuning = Tuning { keys_from: 1, ..Tuning::default() };
    let forms = [Form::Dense(4), Form::Dense(8), Form::Sparse].into_iter();
    let forms = forms.take(2 + usize::from(sets::size(rows) <= MAX_SPARSE_QUEENS));
    let ways = Kernel::available().flat_map(|kernel| forms.clone().map(move |form| (kernel, form)));
    // With little room, both sides come in several batches.
    let little = (all_listed.len().max(all_packed) / 5).max(20);
    let rooms = [(1 << 30, usize::MAX), (little, 0)];
    for ((kernel, form), (largest_batch, room)) in ways.flat_map(|way| rooms.map(|r| (way, r))) {
        let mut joiner =
            Joiner::new(kernel, &boards, Tuning { largest_batch, ..tuning }, usize::MAX);
        let listed = joiner.list(Selection::new(corner, vec![rows], &listed_cols), &stop).unwrap();
        let selection = Selection::new(corner ^ 3, packed_rows.clone(), &packed_cols);
        let packed = joiner.pack(selection, form, room, &stop).unwrap();
        let size = [packed_cols.len(), listed_cols.len()];
        let mut room = vec![Vector::splat(7); ByteTable::room(size)];
        let mut table = ByteTable::new(&mut room, size, &stop);
        for classes in [0..size[1] / 3, size[1] / 3..size[1]] {
            joiner
                .join(&mut [(&listed, &mut table)], classes, (&packed, Share::ALL), &stop)
                .unwrap();
        }
        let (mut counts, mut tile) = (BTreeMap::new(), vec![Vector::ZERO; size[0]]);
        for nth in 0..size[1].div_ceil(LANES) {
            table.widen(kernel, nth, (0, 0), &mut tile);
            for (row, lanes) in tile.iter().enumerate() {
                let cells = (nth * LANES..).zip(lanes.0).filter(|cell| cell.1 > 0);
                counts.extend(cells.map(|(col, count)| ((row, col), count)));
            }
        }
        assert!(counts == expected, "{form:?} with {kernel} on {masks:?}");
    }
    (all_listed.len(), expected.into_values().max().unwrap_or(0))
}

#[test]
fn random_sides() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut with_pairs = 0;
    for _ in 0..60 {
        let (rows, cols, corner) = (random.usize(2..=14), random.usize(2..=14), random.usize(..4));
        let mut masks: Vec<_> =
            (0..rows).map(|_| 1 | random.u64(..1 << cols) | random.u64(..1 << cols)).collect();
        masks[random.usize(..rows)] = (1 << cols) - 1;
        let (own, among) = (random.u32(..1 << (rows / 2)), random.u32(..1 << (rows / 2)));
        let own = if sets::size(own) > cols / 2 { 0 } else { own };
        let queens = random.usize(..=sets::size(among).min(cols / 2));
        with_pairs += usize::from(check(&masks, cols, corner, own, among, queens).1 > 0);
    }
    assert!(with_pairs >= 40, "{with_pairs}");
}

/// A board of side 32 with its extra row for sliding uses all 64 diagonals, and all 16 columns.
#[test]
fn the_corners_of_the_largest_board() {
    let masks = [u32::MAX.into(); 33];
    assert!(check(&masks, 32, 0, 1 | 1 << 16, 1 | 1 << 15, 2).1 > 0);
    assert!(check(&masks, 32, 2, 1 | 1 << 15, 1 | 1 << 16, 2).1 > 0);
}

/// Sixteen queens fill a [`ColumnCode`](crate::methods::split::loops::ColumnCode).
#[test]
fn a_queen_on_every_line_of_the_largest_sub_board() {
    let solution = |row: usize| (2 * row + 1) % 16 - row / 8;
    let mask = |row: usize| {
        if row.is_multiple_of(2) { 1 << (2 * solution(row / 2)) | 1 << 14 } else { 0xaaaa_aaaa }
    };
    assert!(check(&Vec::from_iter((0..32).map(mask)), 32, 0, 0xffff, 0xffff, 1).1 > 0);
}

#[test]
fn sides_are_long_enough_for_a_tree_of_keys() {
    assert!(check(&[(1 << 18) - 1; 18], 18, 0, 0b1_0010_1001, 0b1_0110_1011, 3).0 > 1000);
}

/// From nine queens on, the columns take a second word.
#[test]
fn ten_listed_queens() {
    let solution = [0, 2, 5, 7, 9, 4, 8, 1, 3, 6];
    let both_ways = |col: usize| 1 << (2 * col) | 1 << (18 - 2 * col) | 1 << 8;
    let mask =
        |row: usize| if row.is_multiple_of(2) { both_ways(solution[row / 2]) } else { 0xa_aaaa };
    assert!(check(&Vec::from_iter((0..20).map(mask)), 20, 0, 0x3ff, 0x3ff, 1).1 > 0);
}

#[test]
fn a_cell_passes_16_bits() {
    assert!(check(&[0x3ff; 32], 10, 0, 1 | 1 << 15, 0xffff, 5).1 > u16::MAX.into());
}
