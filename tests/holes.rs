//! Patterns on boards with holes and placed queens, against the oracle and the other methods.

mod oracle;

use std::ops::ControlFlow;

use fastrand::Rng;
use oracle::{Grid, boards};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use queencount::{Board, Counter, ErrorKind, Kernel, Method, Problem, Queens, Square};

fn by(method: Method) -> Counter {
    Counter::new().method(method).threads(1)
}

fn count(counter: &Counter, board: &Board, k: u64) -> u128 {
    let plan = counter.plan(&Problem::new(board.clone(), Queens::Exactly(k))).unwrap();
    plan.run().unwrap().total().to_u128().unwrap()
}

/// A board on which each square is blocked with this chance.
fn scattered(rows: u64, cols: u64, percent: u8, seed: u64) -> Grid {
    let (mut grid, mut rng) = (Grid::plain(rows, cols), Rng::with_seed(seed));
    grid.blocked = grid.cells().filter(|_| rng.u8(0..100) < percent).collect();
    grid
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 60,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn scattered_holes_equal_the_oracle(
        rows in 2..=9_u64, cols in 2..=9_u64, percent in 1..70_u8, seed: u64, k in 1..=4_u64,
    ) {
        let grid = scattered(rows, cols, percent, seed);
        let expected = grid.counts().get(k as usize).copied().unwrap_or(0);
        prop_assert_eq!(count(&by(Method::Patterns), &grid.board(), k), expected);
    }
}

/// Most of these boards have a symmetry, which spares some patterns, and some have placed queens.
#[test]
fn symmetric_boards_equal_the_oracle_with_every_kernel() {
    for kernel in Kernel::available() {
        let counter = by(Method::Patterns).kernel(kernel);
        for grid in boards::random(2, 9).filter(|grid| grid.rows.min(grid.cols) >= 6).take(12) {
            let (board, counts) = (grid.board(), grid.counts());
            for k in [2, 3, 5] {
                assert_eq!(count(&counter, &board, k), counts[k as usize], "{kernel} {grid:?}");
            }
        }
    }
}

#[test]
fn every_k_at_once_equals_the_oracle() {
    let grid = scattered(5, 11, 15, 3);
    let plan = by(Method::Patterns).plan(&Problem::new(grid.board(), Queens::All)).unwrap();
    assert_eq!(plan.scheme().unwrap().to_string(), "patterns-holes-1");
    let counts: Vec<_> = plan.run().unwrap().iter().map(|(_, n)| n.to_u128().unwrap()).collect();
    assert_eq!(counts, grid.counts());
}

#[test]
fn larger_boards_equal_the_split() {
    for (rows, cols, k) in [(19, 22, 4), (18, 17, 5), (10, 11, 6)] {
        let board = scattered(rows, cols, 10, k).board();
        assert_eq!(count(&by(Method::Patterns), &board, k), count(&by(Method::Split), &board, k));
    }
}

#[test]
#[ignore = "takes about a minute"]
fn six_and_seven_queens_equal_the_split() {
    for (rows, cols, k) in [(24, 26, 6), (17, 16, 7)] {
        let board = scattered(rows, cols, 10, k).board();
        assert_eq!(count(&by(Method::Patterns), &board, k), count(&by(Method::Split), &board, k));
    }
}

/// A column of bits takes several words here.
#[test]
fn tall_boards_equal_the_search() {
    for (rows, cols, percent, k) in [(150, 140, 95, 3), (129, 7, 30, 3), (70, 90, 95, 4)] {
        let board = scattered(rows, cols, percent, 5).board();
        assert_eq!(count(&by(Method::Patterns), &board, k), count(&by(Method::Search), &board, k));
    }
}

/// Each placement on a plain board either leaves a square empty or has a queen on it.
#[test]
fn a_hole_and_a_queen_add_up_to_the_plain_board() {
    for (side, k, row, col) in [(300, 3, 0, 0), (300, 3, 64, 200), (70, 4, 0, 9), (30, 5, 15, 11)] {
        let plain = Board::new(side, side).unwrap();
        let (mut hole, mut queen) = (plain.clone(), plain.clone());
        hole.block(Square::new(row, col)).unwrap();
        queen.place(Square::new(row, col)).unwrap();
        let parts = [hole, queen].map(|board| count(&by(Method::Patterns), &board, k));
        assert_eq!(parts[0] + parts[1], count(&by(Method::Formula), &plain, k));
    }
}

#[test]
fn the_planner_picks_patterns_for_few_queens() {
    for (side, k) in [(100, 5), (40, 6), (200, 3), (36, 4)] {
        let problem = Problem::new(scattered(side, side, 10, 6).board(), Queens::Exactly(k));
        assert_eq!(Counter::new().plan(&problem).unwrap().method(), Method::Patterns);
    }
}

#[test]
fn a_board_whose_layings_could_pass_64_bits_is_refused() {
    let problem = Problem::new(scattered(260, 260, 1, 7).board(), Queens::Exactly(7));
    let error = by(Method::Patterns).plan(&problem).err().unwrap();
    assert_eq!(error.kind(), ErrorKind::OutOfReach);
}

#[test]
fn a_long_count_can_be_stopped() {
    let problem = Problem::new(scattered(600, 600, 1, 8).board(), Queens::Exactly(5));
    let tally = by(Method::Patterns).plan(&problem).unwrap().run_with(|_| ControlFlow::Break(()));
    assert_eq!(tally.err().unwrap().kind(), ErrorKind::Incomplete);
}

fn by_few_marks() -> Counter {
    Counter::new().scheme("patterns-marks-1".parse().unwrap())
}

#[test]
fn few_marks_equal_the_oracle() {
    let mut rng = Rng::with_seed(9);
    for grid in boards::random(9, 7).take(200) {
        let Grid { piece, leapers, .. } = boards::with_rules(grid.clone(), &mut rng);
        let grid = Grid { piece, leapers, ..grid };
        for (k, expected) in (0..=grid.placed.len() as u64 + 2).zip(grid.counts()) {
            assert_eq!(count(&by_few_marks(), &grid.board(), k), expected, "{k} on {grid:?}");
        }
    }
}

/// These have long stretches between their events.
#[test]
fn few_marks_equal_the_search_on_larger_boards() {
    let mut rng = Rng::with_seed(10);
    for piece in ["queen", "amazon", "semi-queen+leaper:3,20", "rook"].repeat(8) {
        let (rows, cols) = (rng.u64(20..70), rng.u64(20..70));
        let mut board = Board::new(rows, cols).unwrap().with_piece(piece.parse().unwrap());
        for is_queen in [true, true, true, false, false] {
            let square = Square::new(rng.u64(..rows), rng.u64(..cols));
            let _ = if is_queen { board.place(square) } else { board.block(square) };
        }
        let k = board.placed().len() as u64 + 2;
        assert_eq!(count(&by_few_marks(), &board, k), count(&by(Method::Search), &board, k));
    }
}

#[test]
fn a_hole_and_a_queen_add_up_on_the_largest_boards() {
    let side = 10_u64.pow(18);
    for (rows, cols, row, col) in
        [(3000, 3000, 2999, 0), (side, side, 0, side - 1), (side - 7, side, side / 3, 5)]
    {
        let plain = Board::new(rows, cols).unwrap().with_piece("amazon".parse().unwrap());
        let (mut hole, mut queen) = (plain.clone(), plain.clone());
        hole.block(Square::new(row, col)).unwrap();
        queen.place(Square::new(row, col)).unwrap();
        let [plain, hole, queen] = [plain, hole, queen].map(|board| {
            Counter::new()
                .plan(&Problem::new(board, Queens::Exactly(2)))
                .unwrap()
                .run()
                .unwrap()
                .total()
        });
        assert_eq!(&hole + &queen, plain);
    }
}
