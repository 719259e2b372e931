//! Patterns and formulas for pieces that leap.

use std::ops::ControlFlow;

use queencount::{Board, Count, Counter, Formula, Method, Piece, Problem, Queens};

use crate::LONGEST;
use crate::oracle::{Grid, boards};

fn count(method: Method, piece: Piece, [rows, cols]: [u64; 2], k: u64) -> Count {
    let board = Board::new(rows, cols).unwrap().with_piece(piece);
    let plan = Counter::new().method(method).plan(&Problem::new(board, Queens::Exactly(k)));
    plan.unwrap().run().unwrap().total()
}

fn derive(k: u64, piece: Piece) -> Formula {
    let plan = Counter::new().plan_derivation(k, piece, false, None).unwrap();
    plan.run_with(|_| ControlFlow::Continue(())).unwrap().formula().unwrap()
}

#[test]
fn patterns_equal_the_oracle() {
    let mut rng = fastrand::Rng::with_seed(17);
    for _ in 0..60 {
        let sides = [rng.u64(1..=7), rng.u64(1..=9)];
        let Grid { piece, leapers, .. } = boards::with_rules(Grid::plain(1, 1), &mut rng);
        let grid = Grid { piece, leapers, ..Grid::plain(sides[0], sides[1]) };
        for (k, expected) in (0..=4).zip(grid.counts()) {
            let counted = count(Method::Patterns, grid.board().piece(), sides, k);
            assert_eq!(counted, expected.into(), "{k} on {grid:?}");
        }
    }
}

#[test]
fn patterns_equal_the_strip_beyond_the_oracle() {
    for (piece, sides, k) in [
        ("amazon", [11, 14], 5),
        ("empress", [9, LONGEST], 5),
        ("rook", [20, 31], 5),
        ("semi-queen+king", [300, 13], 4),
        ("queen+leaper:2,16", [3, LONGEST], 3),
    ] {
        let by = |method| count(method, piece.parse().unwrap(), sides, k);
        assert_eq!(by(Method::Patterns), by(Method::Strip), "{piece}");
    }
}

/// With six pieces, some points are tied in all four families with gaps that fit no step.
#[test]
#[ignore = "slow without --release"]
fn six_amazons_by_patterns_equal_the_strip() {
    let by = |method| count(method, Piece::Amazon, [12, 17], 6);
    assert_eq!(by(Method::Patterns), by(Method::Strip));
}

/// These boards are far beyond those that a derivation counts.
#[test]
fn derived_formulas_equal_patterns() {
    for piece in ["amazon", "rook", "rook+king", "semi-queen+leaper:1,3", "queen+leaper:15,16"] {
        let piece: Piece = piece.parse().unwrap();
        for (k, far) in [(2, LONGEST), (3, 10_001), (4, 302)] {
            let formula = derive(k, piece);
            for n in [1, 5, 18, far] {
                assert_eq!(formula.count(n), count(Method::Patterns, piece, [n, n], k), "{piece}");
            }
        }
    }
}

#[test]
fn the_amazons_formulas_equal_search() {
    for (n, k) in (0..=13).flat_map(|n| (0..=6).map(move |k| (n, k))) {
        let by = |method| count(method, Piece::Amazon, [n, n], k);
        assert_eq!(by(Method::Formula), by(Method::Search), "{k} on {n}");
    }
}

/// This board is beyond the n from which the formula is one quasi-polynomial.
#[test]
#[ignore = "slow without --release"]
fn six_amazons_equal_the_strip() {
    let formula = Formula::stored_for(6, Piece::Amazon, false).unwrap();
    assert_eq!(formula.count(17), count(Method::Strip, Piece::Amazon, [17, 17], 6));
}

#[test]
fn the_amazons_formulas_are_derived_afresh() {
    for k in 0..=5 {
        assert_eq!(Ok(derive(k, Piece::Amazon)), Formula::stored_for(k, Piece::Amazon, false));
    }
}

#[test]
#[ignore = "slow without --release"]
fn six_amazons_are_derived_afresh() {
    assert_eq!(Ok(derive(6, Piece::Amazon)), Formula::stored_for(6, Piece::Amazon, false));
}

#[test]
fn the_planner_derives_a_formula_that_is_not_stored() {
    let board = Board::new(LONGEST, LONGEST).unwrap().with_piece(Piece::Empress);
    let plan = Counter::new().plan(&Problem::new(board, Queens::Exactly(4))).unwrap();
    assert_eq!(plan.run().unwrap().total(), derive(4, Piece::Empress).count(LONGEST));
}
