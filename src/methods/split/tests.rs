//! What the counts alone would not show. They meet the oracle in `tests/`.

use num_bigint::BigInt;

use super::cut::MAX_SIDE;
use super::full::FullSplit;
use super::pages::Pages;
use super::partial::PartialSplit;
use super::sub_board::SubBoard;
use super::tuning::KeyTuning;
use super::*;
use crate::job::{Context, SideBySide, Stop, Subtotals, Units, add_up};
use crate::problem::{Piece, Region, Square, SquareSet, Variant};
use crate::simd::Kernel;

fn subtotals(job: &dyn Job, kernel: Kernel, units: impl Iterator<Item = usize>) -> Vec<Subtotals> {
    let mut worker = job.worker(Context::new(kernel));
    units.map(|unit| worker.count(unit, &Stop::default()).unwrap()).collect()
}

fn job(task: &Task, tuning: Tuning) -> Box<dyn Job> {
    match FullSplit::new(task, tuning) {
        Ok(full) => Box::new(full),
        Err(_) => Box::new(PartialSplit::new(task, tuning).unwrap()),
    }
}

fn plain(rows: u64, cols: u64, ks: std::ops::RangeInclusive<u64>) -> Task {
    Task { region: Region::plain(rows, cols), ks }
}

/// The squares of `side` x `side` that `is_free` accepts.
fn region(side: u64, is_free: impl Fn(u64, u64) -> bool) -> Region {
    let free = (0..side * side).filter(|i| is_free(i / side, i % side));
    Region::plain(side, side)
        .part(&SquareSet::of(side, free.map(|i| Square::new(i / side, i % side))))
}

fn digest(job: &dyn Job) -> u32 {
    SideBySide(vec![job]).digest()
}

#[test]
fn a_subtotal_depends_on_neither_the_kernel_nor_the_units_before_it() {
    for (n, k) in [(12, 12), (13, 13), (12, 9), (11, 8)] {
        let job = job(&plain(n, n, k..=k), Tuning::default());
        let forwards = subtotals(&*job, Kernel::Portable, 0..job.units());
        for kernel in Kernel::available() {
            let backwards = subtotals(&*job, kernel, (0..job.units()).rev());
            assert!(backwards.iter().rev().eq(&forwards), "{k} on {n} with {kernel}");
        }
    }
}

#[test]
fn tuning_changes_no_unit_digest_or_subtotal() {
    let keys = KeyTuning { smallest_bin: 2, spare: 1, fewest_blocks: 1 };
    let eager = Tuning {
        sparse_below: 0.0,
        dense_keys: keys,
        sparse_keys: keys,
        keeps_lists_up_to: 0,
        remembered_bytes: 0,
        copies_from_queens: 0,
        write_cost: 0,
    };
    let sparse = Tuning { sparse_below: 2.0, remembered_bytes: 20_000, write_cost: 100, ..eager };
    let holed = |ks| Task { region: region(12, |row, col| (row * 7 + col * col) % 11 != 3), ks };
    let mut tasks = vec![holed(12..=12), holed(9..=9), plain(9, 12, 0..=9), plain(11, 11, 0..=11)];
    tasks.extend((4..=14).map(|n| plain(n, n, n..=n)));
    for task in tasks {
        let [usual, eager, sparse] = [Tuning::default(), eager, sparse].map(|tuning| {
            let job = job(&task, tuning);
            (job.weights(), digest(&*job), subtotals(&*job, Kernel::fastest(), 0..job.units()))
        });
        assert!(usual == eager && usual == sparse, "{task:?}");
    }
}

#[test]
fn a_table_too_large_for_its_counts_is_done_in_shares() {
    let task = plain(14, 13, 8..=8);
    let job = || PartialSplit::new(&task, Tuning::default()).unwrap();
    let all = |job: PartialSplit| subtotals(&job, Kernel::fastest(), (0..job.units()).step_by(5));
    assert_eq!(all(job().with_cell_limit(20_000)), all(job()));
}

/// No board whose count passes 64 bits is quick, so a small board's subtotals are added up as often
/// as it takes. The loops' own tests take each narrower sum to its limit.
#[test]
fn a_total_passes_64_bits() {
    let (job, mut sums) = (job(&plain(9, 9, 9..=9), Tuning::default()), vec![BigInt::ZERO]);
    subtotals(&*job, Kernel::fastest(), 0..job.units())
        .iter()
        .for_each(|unit| add_up(&mut sums, unit));
    for _ in 0..64 {
        let again = sums.clone();
        add_up(&mut sums, &again);
    }
    assert_eq!(job.finish(sums.clone()), Some(vec![BigInt::from(352_u128 << 64)]));
    assert_eq!(job.finish(vec![&sums[0] + 1]), None);
}

#[test]
fn one_sub_board_may_hold_all_the_queens() {
    let task = Task { region: region(25, |row, col| row % 2 == 0 && col % 2 == 0), ks: 13..=13 };
    assert!(full(&task).is_err() && partial_may_win(&task));
    let job = partial(&task).unwrap();
    assert_eq!(subtotals(&*job, Kernel::fastest(), 0..job.units()), [[73_712.into()]]);
}

#[test]
fn the_largest_board_is_planned_and_the_next_refused() {
    let task = |n| plain(n, n, n..=n);
    let largest = full(&task(MAX_SIDE)).unwrap();
    assert!(largest.weights().into_iter().try_fold(0_u64, u64::checked_add).is_some());
    assert!(full(&task(MAX_SIDE + 1)).is_err() && partial(&task(MAX_SIDE + 1)).is_err());
}

#[test]
fn semi_queens_get_the_room_that_rooks_would_need() {
    let semi = Variant { piece: Piece::SemiQueen, is_torus: false };
    let [board, ..] = SubBoard::of(&Region::whole(semi, 24, 24), 0);
    assert_eq!(
        [(8, 8), (9, 8), (12, 12)].map(|(a, b)| bounds::cell_words(&board, a, b)),
        [1, 2, 2]
    );
    let fits = |(a, b)| bounds::smallest_share_fits(&board, a, b, u32::MAX.into());
    assert_eq!([(10, 5), (11, 1), (12, 0)].map(fits), [true, false, true]);
}

#[test]
fn tables_that_no_system_has_room_for_stop_the_worker() {
    let mut pages = Pages::default();
    assert!(pages.tables([usize::MAX / 256]).is_err() && pages.tables([usize::MAX, 1]).is_err());
    assert_eq!(pages.tables([3, 0]).unwrap().map(|table| table.len()), [3, 0]);
}

/// Files hold subtotals by unit, and shards are dealt by weight: a change to these figures needs
/// new scheme names. The boards are too large for a stored file to be counted again.
#[test]
fn the_cuts_of_large_boards_stay_as_released() {
    let cut = |rows, cols, ks| {
        let job = job(&plain(rows, cols, ks), Tuning::default());
        let weights = job
            .weights()
            .into_iter()
            .fold(0_u64, |hash, weight| hash.wrapping_mul(31).wrapping_add(weight));
        format!("{} {weights:x} {:x}", job.units(), digest(&*job))
    };
    let cuts = [
        cut(22, 22, 22..=22),
        cut(27, 27, 27..=27),
        cut(21, 21, 0..=21),
        cut(22, 22, 11..=11),
        cut(14, 25, 10..=10),
    ];
    assert_eq!(
        cuts,
        [
            "822 bfce6ba27c34738c 81e6fc0d",
            "56683 fa42a8bb8f3c2ed8 16628dbb",
            "2637 6a726c732e84c92 e3a5dcd0",
            "1981 fa544b98248219b0 ffaf67a3",
            "198 6d4691aa63815f70 a1143701"
        ]
    );
}
