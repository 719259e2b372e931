//! What the counts alone would not show. They meet the oracle in `tests/`.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::cut::{MAX_SIDE, PartialCut, ShapeTerm};
use super::full::FullSplit;
use super::pages::Pages;
use super::partial::PartialSplit;
use super::sub_board::SubBoard;
use super::*;
use crate::job::{Context, SideBySide, Stop, Subtotals, Units, add_up};
use crate::methods::Pick;
use crate::problem::{Area, Board, Piece, Square, SquareSet};
use crate::simd::Kernel;

fn subtotals(job: &dyn Job, kernel: Kernel, units: impl Iterator<Item = usize>) -> Vec<Subtotals> {
    subtotals_in(job, Context::new(kernel), units)
}

fn subtotals_in(
    job: &dyn Job,
    context: Context,
    units: impl Iterator<Item = usize>,
) -> Vec<Subtotals> {
    let mut worker = job.worker(context);
    units.map(|unit| worker.count(unit, &Stop::default()).unwrap()).collect()
}

fn job(task: &Task, tuning: Tuning) -> Box<dyn Job> {
    match FullSplit::new(task, Pick::Usual, tuning) {
        Ok(full) => Box::new(full),
        Err(_) => Box::new(PartialSplit::new(task, Pick::Usual, tuning).unwrap()),
    }
}

fn plain(rows: u64, cols: u64, ks: std::ops::RangeInclusive<u64>) -> Task {
    Task { area: Area::plain(rows, cols), ks }
}

/// The squares of `side` x `side` that `is_free` accepts.
fn area(side: u64, is_free: impl Fn(u64, u64) -> bool) -> Area {
    let free = (0..side * side).filter(|i| is_free(i / side, i % side));
    Area::plain(side, side)
        .part(&SquareSet::of(side, free.map(|i| Square::new(i / side, i % side))))
}

fn semi_queens(side: u64, change: impl FnOnce(&Board) -> Board) -> Area {
    Area::of(&change(&Board::new(side, side).unwrap().with_piece(Piece::SemiQueen))).unwrap()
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
    let eager = Tuning {
        sparse_below: 0.0,
        fours_below: f64::INFINITY,
        keys_from: 1,
        lookup_from: 0.0,
        sieve_stage: 2,
        largest_batch: 1000,
        remembered_bytes: 0,
        copies_from_pairs: 0.0,
        most_fields: 1,
        write_cost: 0,
    };
    let sparse = Tuning {
        sparse_below: 2.0,
        lookup_from: f64::INFINITY,
        largest_batch: 3000,
        remembered_bytes: 20_000,
        most_fields: 32,
        write_cost: 100,
        ..eager
    };
    let eights = Tuning { fours_below: 0.0, copies_from_pairs: f64::INFINITY, ..eager };
    let holed = |ks| Task { area: area(12, |row, col| (row * 7 + col * col) % 11 != 3), ks };
    let mut tasks = vec![holed(12..=12), holed(9..=9), plain(9, 12, 0..=9), plain(11, 11, 0..=11)];
    tasks.extend((4..=14).map(|n| plain(n, n, n..=n)));
    tasks.extend((4..=15).map(|n| Task { area: semi_queens(n, Board::clone), ks: n..=n }));
    let holed = |board: &Board| {
        let mut board = board.clone();
        (0..12).for_each(|row| board.block(Square::new(row, row * row % 12)).unwrap());
        board
    };
    for area in [semi_queens(12, holed), semi_queens(12, |board| board.clone().torus())] {
        tasks.push(Task { area, ks: 12..=12 });
    }
    // Copies slide and mirror columns, which each of these boards allows in a way of its own.
    let torus = Area::of(&Board::new(10, 10).unwrap().torus()).unwrap();
    for area in [torus, semi_queens(9, Board::clone), semi_queens(10, Board::clone)] {
        tasks.push(Task { area, ks: 0..=9 });
    }
    tasks.extend([plain(12, 12, 0..=12), plain(7, 13, 0..=7), plain(12, 7, 0..=7)]);
    for task in tasks {
        let [usual, others @ ..] = [Tuning::default(), eager, sparse, eights].map(|tuning| {
            let job = job(&task, tuning);
            (job.weights(), digest(&*job), subtotals(&*job, Kernel::fastest(), 0..job.units()))
        });
        assert!(others.iter().all(|other| *other == usual), "{task:?}");
    }
}

/// The limits go from tiles of one cell, with nothing kept, up to little effect.
#[test]
fn no_limit_on_memory_changes_a_subtotal() {
    let holed = |ks| Task { area: area(12, |row, col| (row * 7 + col * col) % 11 != 3), ks };
    let semi = |ks| Task { area: semi_queens(11, Board::clone), ks };
    let small = [holed(12..=12), holed(9..=9), semi(11..=11), semi(8..=8), plain(12, 12, 12..=12)];
    let large = [plain(15, 15, 15..=15), plain(16, 16, 16..=16), plain(13, 14, 0..=13)];
    let tasks =
        small.iter().map(|task| (task, 0)).chain(large.iter().map(|task| (task, 100 << 10)));
    for ((task, least), sparse_below) in tasks.flat_map(|task| [(task, 0.0), (task, 0.02)]) {
        let tuning =
            Tuning { sparse_below, lookup_from: 0.0, copies_from_pairs: 0.0, ..Tuning::default() };
        let [unlimited, limits @ ..] = [1 << 40, least, 2 * least + 20_000, 1 << 20].map(|bytes| {
            let (job, memory) = (job(task, tuning), cost::WORKER_BYTES as u64 + bytes);
            let units = (0..job.units()).step_by(job.units().div_ceil(4));
            subtotals_in(&*job, Context { memory, ..Context::new(Kernel::fastest()) }, units)
        });
        assert!(limits.iter().all(|limited| *limited == unlimited), "{task:?}");
    }
}

#[test]
fn a_table_too_large_for_its_counts_is_done_in_shares() {
    let task = plain(14, 13, 8..=8);
    let tuning = Tuning { copies_from_pairs: 0.0, ..Tuning::default() };
    let job = || PartialSplit::new(&task, Pick::Usual, tuning).unwrap();
    let all = |job: PartialSplit, memory| {
        let context = Context { memory, ..Context::new(Kernel::fastest()) };
        subtotals_in(&job, context, (0..job.units()).step_by(5))
    };
    let expected = all(job(), u64::MAX);
    for memory in [u64::MAX, 0] {
        assert_eq!(all(job().with_cell_limit(20_000), memory), expected);
    }
}

/// One unit of eleven semi-queens on the largest torus: three on each sub-board but one. No oracle
/// reaches it, so it is held to a random sample. To lose a carry would be to lose over 3%.
#[test]
fn a_subtotal_passes_64_bits() {
    let task = Task { area: semi_queens(32, |board| board.clone().torus()), ks: 11..=11 };
    let cut = PartialCut::new(&task, Pick::Usual).unwrap();
    let number = cut.units.iter().position(|unit| unit.rows == 0b1011).unwrap();
    let (unit, case) = (cut.units[number], &cut.cases[cut.units[number].case]);
    let [ShapeTerm { b: 3, c: 3, d: 2, weight }] = case.terms[..] else {
        panic!("{:?}", case.terms)
    };

    // Random rooks in that shape, with the lead on the unit's rows.
    let (mut random, tries) = (fastrand::Rng::with_seed(1), 1_000_000);
    let mut is_peaceful = || {
        let mut free = [2, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
        random.shuffle(&mut free);
        let near_rows = [0, 1, 3, free[0], free[1], free[2]].map(|row| 2 * row);
        let [far_rows, near_cols, far_cols] = [1, 0, 1].map(|parity| {
            let mut lines: [usize; 16] = std::array::from_fn(|line| 2 * line + parity);
            random.shuffle(&mut lines);
            lines
        });
        let rows = near_rows.iter().chain(&far_rows[..5]);
        let cols = near_cols[..3].iter().chain(&far_cols[..6]).chain(&near_cols[3..5]);
        rows.zip(cols).fold(0_u32, |on, (row, col)| on | 1 << ((row + col) % 32)).count_ones() == 11
    };
    let peaceful = (0..tries).filter(|_| is_peaceful()).count() as f64 / f64::from(tries);
    let rows = (sets::binomial(13, 3) * sets::binomial(16, 3) * sets::binomial(13, 2)) as f64;
    let rooks = rows * sets::falling(16, 5) * sets::falling(16, 6);
    let expected = rooks * peaceful * f64::from(unit.weight * weight);

    let job = partial(&task).unwrap();
    let subtotal = &subtotals(&*job, Kernel::fastest(), [number].into_iter())[0][0];
    assert!(subtotal.bits() > 64, "{subtotal}");
    assert!(
        (subtotal.to_f64().unwrap() / expected - 1.0).abs() < 0.01,
        "{subtotal}, not {expected}"
    );
}

#[test]
fn a_total_that_does_not_divide_is_refused() {
    let (job, mut sums) = (job(&plain(9, 9, 9..=9), Tuning::default()), vec![BigInt::ZERO]);
    let units = subtotals(&*job, Kernel::fastest(), 0..job.units());
    units.iter().for_each(|unit| add_up(&mut sums, unit));
    assert_eq!(job.finish(sums.clone()), Some(vec![352.into()]));
    assert_eq!(job.finish(vec![&sums[0] + 1]), None);
}

#[test]
fn one_sub_board_may_hold_all_the_queens() {
    let task = Task { area: area(25, |row, col| row % 2 == 0 && col % 2 == 0), ks: 13..=13 };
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
fn semi_queens_are_refused_only_where_rooks_might_not_fit() {
    let [near, .., far] = SubBoard::of(&semi_queens(24, Board::clone), 0);
    let fits = |(a, b)| bounds::smallest_share_fits([&near, &far], a, b, u32::MAX.into());
    assert_eq!([(10, 5), (11, 1), (12, 0)].map(fits), [true, false, true]);

    let triangle = semi_queens(22, |board| {
        let (mut board, squares) =
            (board.clone(), (0..22).flat_map(|r| (0..r).map(move |c| (r, c))));
        squares.for_each(|(row, col)| board.block(Square::new(row, col)).unwrap());
        board
    });
    assert!(partial(&Task { area: triangle, ks: 0..=22 }).is_ok());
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
