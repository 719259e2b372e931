//! What the counts alone would not show. They meet the oracle in `tests/`.

use num_bigint::BigInt;

use super::full::Full;
use super::partial::Partial;
use super::shape::Room;
use super::*;
use crate::job::{Context, Stop, Subtotals, Units};
use crate::problem::{Region, Square, SquareSet};
use crate::simd::Kernel;

fn subtotals(job: &dyn Job, kernel: Kernel, units: impl Iterator<Item = usize>) -> Vec<Subtotals> {
    let mut worker = job.worker(Context::new(kernel));
    units.map(|unit| worker.count(unit, &Stop::default()).unwrap()).collect()
}

fn job(task: &Task) -> Result<Box<dyn Job>, Unfit> {
    full(task).or_else(|_| partial(task))
}

#[test]
fn a_subtotal_depends_on_neither_the_kernel_nor_the_units_before_it() {
    for n in [12, 13] {
        let region = Region::plain(n, n);
        let jobs: [&dyn Job; 2] =
            [&Full::new(&region, n as usize).unwrap(), &Partial::new(&region, 9..=9).unwrap()];
        for job in jobs {
            let forwards = subtotals(job, Kernel::Portable, 0..job.units());
            for kernel in Kernel::available() {
                let backwards = subtotals(job, kernel, (0..job.units()).rev());
                assert!(backwards.iter().rev().eq(&forwards), "{n} with {kernel}");
            }
        }
    }
}

#[test]
fn a_table_too_large_for_its_cells_is_done_in_passes() {
    let job = || Partial::new(&Region::plain(12, 11), 0..=11).unwrap();
    let all = |job: Partial| subtotals(&job, Kernel::fastest(), 0..job.units());
    assert_eq!(all(job().with_cell_limit(500)), all(job()));
}

#[test]
fn a_total_passes_64_bits() {
    // Q(29), as pnqueens reports it. Odd boards count each placement six times.
    let count: BigInt = 28_898_919_943_828_158_328_u128.into();
    let job = Full::new(&Region::plain(29, 29), 29).unwrap();
    assert_eq!(job.finish(vec![&count * 6]), Some(vec![count.clone()]));
    assert_eq!(job.finish(vec![&count * 6 + 1]), None);
}

#[test]
fn no_listed_side_has_too_many_queens() {
    for n in 24..=MAX_SIDE {
        let region = Region::plain(n, n);
        for [a, c, d, b] in Room::new(&region, &shape::sub_boards(&region, 0)).shapes(|_| true) {
            // The partial split lists the smaller side of a colour, and the full split either one.
            let is_full = a + b + c + d == n as usize;
            let listed = if is_full { a.max(b).max(c).max(d) } else { a.min(b).max(c.min(d)) };
            assert!(listed <= join::Listed::MAX_QUEENS, "{n}: {a} {b} {c} {d}");
        }
    }
    // Here one sub-board has all thirteen queens.
    let squares = (0..13).flat_map(|i| (0..13).map(move |j| Square::new(2 * i, 2 * j)));
    let job =
        job(&Task { region: Region::around(&SquareSet::of(32, squares)), ks: 13..=13 }).unwrap();
    assert_eq!(subtotals(&*job, Kernel::fastest(), 0..job.units()), [[73_712.into()]]);
}

#[test]
fn the_largest_board_is_planned_and_the_next_refused() {
    let task = |n| Task { region: Region::plain(n, n), ks: n..=n };
    let largest = job(&task(MAX_SIDE)).unwrap();
    assert!(largest.weights().into_iter().try_fold(0_u64, u64::checked_add).is_some());
    assert!(job(&task(MAX_SIDE + 1)).is_err());
}

/// Files hold subtotals by unit, and shards are dealt by weight: a change to these figures needs
/// new scheme names. The boards are too large for a stored file to be counted again.
#[test]
fn the_cuts_of_large_boards_stay_as_released() {
    let cut = |rows, cols, ks| {
        let weights = job(&Task { region: Region::plain(rows, cols), ks }).unwrap().weights();
        let digest = weights
            .iter()
            .fold(0_u64, |digest, &weight| digest.wrapping_mul(31).wrapping_add(weight));
        format!("{} {digest:x}", weights.len())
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
            "822 bfce6ba27c34738c",
            "56683 fa42a8bb8f3c2ed8",
            "2637 6a726c732e84c92",
            "1981 fa544b98248219b0",
            "198 6d4691aa63815f70"
        ]
    );
}
