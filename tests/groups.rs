//! The groups method, against the oracle and the other methods.

mod oracle;

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use fastrand::Rng;
use oracle::{Cell, Grid, boards};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use queencount::{Board, Counter, ErrorKind, Method, Problem, Queens, Square};

fn by(method: Method) -> Counter {
    Counter::new().method(method).threads(1)
}

fn counts(counter: &Counter, board: &Board, queens: Queens) -> Vec<u128> {
    let counts = counter.plan(&Problem::new(board.clone(), queens)).unwrap().run().unwrap();
    counts.iter().map(|(_, count)| count.to_u128().unwrap()).collect()
}

/// A board on which only these squares are free.
fn with_free(rows: u64, cols: u64, free: impl IntoIterator<Item = Cell>) -> Board {
    let (mut board, free) = (Board::new(rows, cols).unwrap(), BTreeSet::from_iter(free));
    for (row, col) in Grid::plain(rows, cols).cells().filter(|cell| !free.contains(cell)) {
        board.block(Square::new(row, col)).unwrap();
    }
    board
}

/// A square board with about this many free squares, anywhere.
fn scattered(side: u64, free: usize, seed: u64) -> Board {
    let mut rng = Rng::with_seed(seed);
    with_free(side, side, (0..free).map(|_| (rng.u64(0..side), rng.u64(0..side))))
}

/// Two blocks of 8 x 8, the second this far down and across.
fn two_blocks(down: u64, across: u64) -> Board {
    let pairs = Grid::plain(8, 8).cells().map(|(r, c)| [(r, c), (r + down, c + across)]);
    with_free(down + 8, across + 8, pairs.flatten())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn sparse_boards_equal_the_oracle(seed: u64, free in 3..24_usize, k in 1..6_usize) {
        let grid = boards::sparse(seed, free).next().unwrap();
        let (board, expected) = (grid.board(), grid.counts());
        prop_assert_eq!(&counts(&by(Method::Groups), &board, Queens::All), &expected);
        let one = counts(&by(Method::Groups), &board, Queens::Exactly(k as u64));
        prop_assert_eq!(one, [expected.get(k).copied().unwrap_or(0)]);
    }
}

/// These are mostly one group, and the fuller ones are cut into branches.
#[test]
fn crowded_boards_equal_the_oracle_for_each_k() {
    let (counter, mut branched) = (by(Method::Groups), 0);
    for grid in boards::random(4, 8).take(80).chain(boards::with_holes(4, 8).take(6)) {
        for (k, expected) in (0..).zip(grid.counts()) {
            match counter.plan(&Problem::new(grid.board(), Queens::Exactly(k))) {
                Ok(plan) => {
                    branched += usize::from(plan.units() > 1);
                    assert_eq!(plan.run().unwrap().total().to_u128(), Some(expected), "{grid:?}");
                }
                // What is left may be a plain rectangle.
                Err(error) => assert_eq!(error.kind(), ErrorKind::OutOfReach),
            }
        }
    }
    assert!(branched >= 20, "only {branched} counts had several units");
}

#[test]
fn larger_boards_equal_the_split() {
    for (side, free) in [(12, 80), (15, 70)] {
        let board = scattered(side, free, side);
        let [groups, split] =
            [Method::Groups, Method::Split].map(|m| counts(&by(m), &board, Queens::All));
        assert_eq!(groups, split);
    }
}

/// The graph takes several words of bits, and each polynomial is cut short.
#[test]
fn few_queens_on_a_large_group_equal_the_patterns() {
    let board = scattered(120, 200, 2);
    for k in [2, 3] {
        let [groups, patterns] =
            [Method::Groups, Method::Patterns].map(|m| counts(&by(m), &board, Queens::Exactly(k)));
        assert_eq!(groups, patterns);
    }
}

/// Each square shares a line with the one before it and with no other, so the placements are the
/// subsets of a path with no two neighbours. They number a Fibonacci number, here above 2^64.
#[test]
fn a_path_of_squares_gives_a_fibonacci_number() {
    let (mut path, mut rng) = (vec![(0, 0)], Rng::with_seed(3));
    let attacks = |(a, b): Cell, (c, d): Cell| a == c || b == d || a.abs_diff(c) == b.abs_diff(d);
    while let [earlier @ .., last] = &path[..]
        && path.len() < 150
    {
        let to = rng.u64(0..400);
        let next = if path.len() % 2 == 0 { (last.0, to) } else { (to, last.1) };
        if next != *last && earlier.iter().all(|&square| !attacks(square, next)) {
            path.push(next);
        }
    }
    let fibonacci = path.iter().fold((1, 1), |(with, without), _| (with + without, with)).0;
    let counts = counts(&Counter::new(), &with_free(400, 400, path), Queens::All);
    assert_eq!(counts.iter().sum::<u128>(), fibonacci);
    assert!(fibonacci > u128::from(u64::MAX));
}

#[test]
fn two_far_blocks_multiply() {
    let block = Grid::plain(8, 8).counts();
    let mut expected = vec![0; 29];
    for (i, j) in Grid::plain(9, 9).cells().map(|(i, j)| (i as usize, j as usize)) {
        expected[i + j] += block[i] * block[j];
    }
    for threads in [1, 4] {
        let counter = by(Method::Groups).threads(threads);
        assert_eq!(counts(&counter, &two_blocks(20, 50), Queens::All), expected);
        assert_eq!(counts(&counter, &two_blocks(20, 50), Queens::Exactly(5)), [expected[5]]);
    }
}

#[test]
fn the_planner_picks_groups_for_many_queens_on_few_squares() {
    for board in [scattered(300, 120, 5), scattered(100, 120, 5), two_blocks(20, 50)] {
        let plan = Counter::new().plan(&Problem::new(board, Queens::All)).unwrap();
        assert_eq!(plan.method(), Method::Groups);
    }
}

#[test]
fn plain_boards_and_one_large_group_are_refused() {
    for board in [Board::new(9, 9).unwrap(), scattered(30, 2000, 6), scattered(100, 900, 6)] {
        let error = by(Method::Groups).plan(&Problem::new(board, Queens::All)).err().unwrap();
        assert_eq!(error.kind(), ErrorKind::OutOfReach);
    }
}

#[test]
fn a_long_count_says_so_and_can_be_stopped() {
    let plan = by(Method::Groups).plan(&Problem::new(scattered(100, 170, 7), Queens::All)).unwrap();
    assert!(plan.seconds() > 30.0);
    let tally = plan.run_with(|_| ControlFlow::Break(()));
    assert_eq!(tally.err().unwrap().kind(), ErrorKind::Incomplete);
}
