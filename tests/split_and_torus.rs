//! The split for semi-queens and tori, and the search of a full torus.

mod oracle;
mod torus;

use std::ops::ControlFlow;

use oracle::{Grid, Kind, boards};
use queencount::{Board, Counter, ErrorKind, Kernel, Method, Piece, Problem, Queens};

fn counts(counter: &Counter, board: &Board, queens: Queens) -> Vec<u128> {
    let plan = counter.plan(&Problem::new(board.clone(), queens)).unwrap();
    plan.run().unwrap().iter().map(|(_, count)| count.to_u128().unwrap()).collect()
}

fn by(method: Method) -> Counter {
    Counter::new().method(method).threads(1)
}

fn by_scheme(name: &str) -> Counter {
    Counter::new().scheme(name.parse().unwrap()).threads(1)
}

fn square(side: u64, piece: Piece) -> Board {
    Board::new(side, side).unwrap().with_piece(piece)
}

fn keeps_colours_apart(grid: &Grid) -> bool {
    grid.piece != Kind::Amazon && (!grid.is_torus || (grid.rows | grid.cols).is_multiple_of(2))
}

#[test]
fn the_split_equals_the_oracle_on_every_kernel() {
    let grids = boards::plain(6).chain(boards::random(15, 7).take(40));
    let tori = boards::random(16, 8).take(60).flat_map(Grid::variants).filter(|grid| grid.is_torus);
    let mut checked = 0;
    for grid in grids.flat_map(Grid::variants).chain(tori).filter(keeps_colours_apart) {
        let (board, expected) = (grid.board(), grid.counts());
        for kernel in Kernel::available() {
            let split = by(Method::Split).kernel(kernel);
            assert_eq!(counts(&split, &board, Queens::All), expected, "{kernel} on {grid:?}");
            for (k, &count) in (0..).zip(&expected) {
                let found = counts(&split, &board, Queens::Exactly(k));
                assert_eq!(found, [count], "{k} with {kernel} on {grid:?}");
            }
        }
        checked += usize::from(expected.get(3) > Some(&0));
    }
    assert!(checked >= 40, "{checked}");
}

/// These are large enough for copied cells, and for ties among the necklaces.
#[test]
fn the_split_equals_search_on_full_boards_of_semi_queens() {
    for side in 9..=11 {
        let plain = Grid::plain(side, side);
        // The half turn and both transposes keep these, and no mirror does.
        let blocked = [(0, 2), (2, 0), (side - 1, side - 3), (side - 3, side - 1)].into();
        let grids = [Grid { blocked, ..plain.clone() }, plain].into_iter();
        for grid in grids.chain(boards::with_holes(side, side).take(2)) {
            let (board, k) = (grid.board().with_piece(Piece::SemiQueen), Queens::Exactly(side));
            let expected = counts(&by(Method::Search), &board, k);
            for kernel in Kernel::available() {
                let full = by_scheme("split-full-1").kernel(kernel);
                assert_eq!(counts(&full, &board, k), expected, "{kernel} on {grid:?}");
            }
        }
    }
}

#[test]
fn the_split_equals_search_on_larger_tori() {
    let tori = [
        (10, 10, Piece::Queen),
        (10, 10, Piece::SemiQueen),
        (8, 16, Piece::Queen),
        (18, 6, Piece::SemiQueen),
    ];
    for (rows, cols, piece) in tori {
        let board = Board::new(rows, cols).unwrap().with_piece(piece).torus();
        let [split, search] =
            [Method::Split, Method::Search].map(|method| counts(&by(method), &board, Queens::All));
        assert_eq!(split, search, "{piece}s on {rows} x {cols}");
    }
}

#[test]
fn the_split_equals_published_counts() {
    let published = [
        ("A099152", square(13, Piece::SemiQueen), 13, 40_071_743),
        ("A099152", square(14, Piece::SemiQueen), 14, 367_854_835),
        ("A202657", square(14, Piece::SemiQueen), 6, 2_935_757_573),
        ("A178722", square(16, Piece::Queen).torus(), 6, 4_811_118_592),
        ("A173775", square(22, Piece::Queen).torus(), 5, 29_919_532_544),
    ];
    for (source, board, k, count) in published {
        assert_eq!(counts(&by(Method::Split), &board, Queens::Exactly(k)), [count], "{source}");
    }
}

#[test]
fn the_split_says_why_it_refuses() {
    let odd = Board::new(6, 9).unwrap().torus();
    for (board, why) in [(square(8, Piece::Amazon), "does not take amazons"), (odd, "odd side")] {
        let error = by(Method::Split).plan(&Problem::new(board, Queens::Exactly(3))).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::OutOfReach);
        assert!(error.to_string().contains(why), "{error}");
    }
}

#[test]
fn a_full_torus_equals_the_oracle_or_is_refused() {
    let squares = boards::random(16, 6).take(30).chain(boards::plain(7));
    let squares = squares.filter(|grid| grid.rows == grid.cols && grid.rows > 1);
    let mut with_units = 0;
    for grid in squares.flat_map(Grid::variants).filter(|grid| grid.is_torus) {
        let problem = Problem::new(grid.board(), Queens::Exactly(grid.rows));
        match by_scheme("search-torus-1").plan(&problem) {
            Ok(plan) => {
                assert_eq!(plan.run().unwrap().total().to_u128(), grid.counts().pop(), "{grid:?}");
                with_units += usize::from(plan.units() > 0);
            }
            Err(error) => assert_eq!(error.kind(), ErrorKind::OutOfReach, "{error}"),
        }
    }
    assert!(with_units >= 5, "{with_units}");
}

fn check_full_tori(piece: Piece, published: &[(u64, u128)]) {
    for &(side, count) in published {
        let found = counts(
            &by_scheme("search-torus-1"),
            &square(side, piece).torus(),
            Queens::Exactly(side),
        );
        assert_eq!(found, [count], "{side} {piece}s");
    }
}

/// From A051906 for queens, and A006717 for semi-queens.
#[test]
fn full_tori_equal_published_counts() {
    check_full_tori(Piece::Queen, &[(13, 4524), (17, 140_692), (19, 820_496), (21, 0), (32, 0)]);
    check_full_tori(
        Piece::SemiQueen,
        &[(9, 2025), (11, 37_851), (13, 1_030_367), (15, 36_362_925)],
    );
}

#[test]
#[ignore = "takes about a minute"]
fn large_full_tori_equal_published_counts() {
    check_full_tori(Piece::Queen, &[(23, 128_850_048), (25, 1_957_725_000)]);
    check_full_tori(Piece::SemiQueen, &[(17, 1_606_008_513)]);
}

#[test]
fn a_huge_full_torus_with_no_placement_needs_no_work() {
    for side in [10_u64.pow(18), 10_u64.pow(18) - 1] {
        assert_eq!(
            counts(&Counter::new(), &square(side, Piece::Queen).torus(), Queens::Exactly(side)),
            [0]
        );
    }
}

#[test]
fn the_largest_full_torus_has_many_units_and_can_be_stopped() {
    let problem = Problem::new(square(31, Piece::Queen).torus(), Queens::Exactly(31));
    let plan = Counter::new().threads(1).plan(&problem).unwrap();
    assert_eq!(plan.scheme().unwrap().to_string(), "search-torus-1");
    assert!(plan.units() > 5000, "{}", plan.units());
    // The first look comes before any unit is begun.
    let mut looks = [ControlFlow::Continue(())].into_iter();
    let stopped = plan.run_with(|_| looks.next().unwrap_or(ControlFlow::Break(())));
    assert_eq!(stopped.unwrap_err().kind(), ErrorKind::Incomplete);
}
