//! Patterns and formulas for semi-queens and on the torus.

use num_bigint::BigInt;
use queencount::{Board, Counter, Formula, Method, Piece, Problem, Queens};

use crate::LONGEST;
use crate::algebra::evaluate;
use crate::oracle::{Grid, Kind, boards};

/// Each piece, and whether it is on a torus.
pub const WITH_FORMULAS: [(Piece, bool); 4] = [
    (Piece::Queen, false),
    (Piece::Queen, true),
    (Piece::SemiQueen, false),
    (Piece::SemiQueen, true),
];

fn count(method: Method, board: Board, k: u64) -> String {
    let plan = Counter::new().method(method).plan(&Problem::new(board, Queens::Exactly(k)));
    plan.unwrap().run().unwrap().total().to_string()
}

fn square(n: u64, piece: Piece, is_torus: bool) -> Board {
    let board = Board::new(n, n).unwrap().with_piece(piece);
    if is_torus { board.torus() } else { board }
}

#[test]
fn formulas_equal_the_published_terms() {
    let mut checked = 0;
    for line in include_str!("../published/variants.tsv").lines().skip(1) {
        let cells: Vec<_> = line.split('\t').collect();
        let [piece, surface, n, cols, k, "all", count, _] = cells[..] else { continue };
        let formula =
            Formula::stored_for(k.parse().unwrap(), piece.parse().unwrap(), surface == "torus");
        if let Some(formula) = formula.ok().filter(|_| n == cols) {
            assert_eq!(formula.count(n.parse().unwrap()).to_string(), count, "{line}");
            checked += 1;
        }
    }
    assert!(checked >= 200, "{checked}");
}

fn formulas_equal_search(piece: Piece, is_torus: bool, sides: std::ops::RangeInclusive<u64>) {
    for (n, k) in sides.flat_map(|n| (0..=8).map(move |k| (n, k))) {
        let by = |method| count(method, square(n, piece, is_torus), k);
        assert_eq!(by(Method::Formula), by(Method::Search), "{k} on {n}, {piece} {is_torus}");
    }
}

#[test]
fn formulas_equal_search_on_small_boards() {
    for (piece, is_torus) in WITH_FORMULAS {
        formulas_equal_search(piece, is_torus, 0..=if is_torus { 10 } else { 9 });
    }
}

#[test]
#[ignore = "slow without --release"]
fn formulas_equal_search_on_larger_tori() {
    formulas_equal_search(Piece::Queen, true, 11..=17);
    formulas_equal_search(Piece::SemiQueen, true, 11..=13);
}

#[test]
fn a_printed_formula_for_a_torus_means_its_counts() {
    for k in 0..=5 {
        let formula = Formula::stored_for(k, Piece::Queen, true).unwrap();
        for (n, term) in (0..).zip(evaluate(&formula.to_string(), 0, 0).series(150)) {
            assert_eq!(term.to_string(), count(Method::Formula, square(n, Piece::Queen, true), k));
        }
    }
}

/// The two derivations share no argument. `docs/methods/formula.md` says why they must meet here.
#[test]
fn at_minus_one_the_plane_equals_the_torus_of_a_large_prime() {
    for (piece, k) in (1..=8).flat_map(|k| [(Piece::Queen, k), (Piece::SemiQueen, k)]) {
        let [plane, torus] =
            [false, true].map(|torus| Formula::stored_for(k, piece, torus).unwrap());
        // The recurrence, run one step back from n = 0.
        let mut recurrence = plane.denominator_coefficients();
        let last = recurrence.pop().unwrap();
        let term = |n| plane.count(n).to_string().parse::<BigInt>().unwrap();
        let known: BigInt = (0..).zip(recurrence.iter().rev()).map(|(n, c)| c * term(n)).sum();

        let closed = torus.closed_form().unwrap();
        let (sum, labellings) = closed[1..].rsplit_once(")/").unwrap();
        let for_primes = sum.split("+(n%").next().unwrap().replace('n', "(0-1)");
        let on_torus = evaluate(&format!("({for_primes})/{labellings}"), 0, 0).number();
        assert_eq!(-known / last, on_torus, "{k} {piece}");
    }
}

/// A placement has n^2 shifts, and each has k queens to put on the first square.
#[test]
fn counts_on_a_huge_torus_are_multiples_of_its_squares() {
    for (n, k) in (LONGEST - 20..=LONGEST).flat_map(|n| (1..=8).map(move |k| (n, k))) {
        let count: BigInt =
            count(Method::Formula, square(n, Piece::Queen, true), k).parse().unwrap();
        assert_eq!(count * k % (u128::from(n) * u128::from(n)), 0.into(), "{k} on {n}");
    }
}

#[test]
fn patterns_for_semi_queens_equal_the_oracle() {
    for grid in boards::random(15, 6).take(60).chain(boards::plain(5)) {
        let grid = Grid { piece: Kind::SemiQueen, ..grid };
        for (k, expected) in (0..=5).zip(grid.counts()) {
            assert_eq!(count(Method::Patterns, grid.board(), k), expected.to_string(), "{grid:?}");
        }
    }
}

#[test]
fn patterns_for_semi_queens_equal_the_other_methods_on_larger_boards() {
    for (n, k) in [(LONGEST, 2), (1001, 3), (40, 5), (17, 6)] {
        let by = |method| count(method, square(n, Piece::SemiQueen, false), k);
        assert_eq!(by(Method::Patterns), by(Method::Formula), "{k} on {n}");
    }
    let holed = boards::with_holes(15, 10).take(2);
    for grid in holed.chain([Grid::plain(5, 31), Grid::plain(13, 8)]) {
        let by = |method| count(method, Grid { piece: Kind::SemiQueen, ..grid.clone() }.board(), 5);
        assert_eq!(by(Method::Patterns), by(Method::Search), "{grid:?}");
    }
}
