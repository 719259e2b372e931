//! Patterns and formulas against published formulas, the other methods, and each other.

mod algebra;
#[path = "../common/mod.rs"]
mod common;
mod derivation;
mod leaps;
#[path = "../oracle/mod.rs"]
mod oracle;
mod rows;
mod variants;

use algebra::{evaluate, published};
use num_bigint::BigInt;
use queencount::{
    Board, Counter, Error, ErrorKind, Formula, Method, Piece, Plan, Problem, Queens, Square,
};

const LONGEST: u64 = 1_000_000_000_000_000_000;

fn plan(method: Method, rows: u64, cols: u64, queens: Queens) -> Result<Plan, Error> {
    Counter::new().method(method).plan(&Problem::new(Board::new(rows, cols)?, queens))
}

fn counts(method: Method, rows: u64, cols: u64, queens: Queens) -> Vec<BigInt> {
    let counts = plan(method, rows, cols, queens).unwrap().run().unwrap();
    counts.iter().map(|(_, count)| count.to_string().parse().unwrap()).collect()
}

fn by_patterns(rows: u64, cols: u64, k: u64) -> BigInt {
    counts(Method::Patterns, rows, cols, Queens::Exactly(k)).remove(0)
}

fn by_formula(n: u64, k: u64) -> BigInt {
    counts(Method::Formula, n, n, Queens::Exactly(k)).remove(0)
}

#[test]
fn formulas_equal_the_published_ones() {
    for k in 2..=6 {
        for (n, count) in (0..).zip(published(&format!("squares {k}"), 0, 0).series(2001)) {
            assert_eq!(by_formula(n, k), count, "n = {n}, k = {k}");
        }
    }
}

#[test]
fn six_queens_equal_the_closed_form_on_huge_boards() {
    let mut random = fastrand::Rng::with_seed(6);
    for n in (0..100).map(|_| random.u64(..LONGEST)).chain([LONGEST]) {
        assert_eq!(by_formula(n, 6), published("closed 6", 0, n).number(), "n = {n}");
    }
}

#[test]
fn seven_and_eight_queens_equal_the_published_terms() {
    let mut checked = Vec::new();
    for line in include_str!("../published/counts.tsv").lines() {
        if let [rows, cols, k @ ("7" | "8"), count, _] = line.split('\t').collect::<Vec<_>>()[..]
            && rows == cols
        {
            checked.push((rows, k));
            let ours = by_formula(rows.parse().unwrap(), k.parse().unwrap());
            assert_eq!(ours.to_string(), count, "{line}");
        }
    }
    assert!(
        checked.len() >= 35 && checked.contains(&("20", "7")) && checked.contains(&("17", "8"))
    );
}

#[test]
fn seven_and_eight_queens_have_the_conjectured_denominators() {
    for (k, degree) in [(7, 197), (8, 477)] {
        let conjectured = published(&format!("denominator {k}"), 0, 0).above;
        let negated: Vec<_> = conjectured.iter().map(|coefficient| -coefficient).collect();
        assert_eq!(negated.len(), degree + 1);
        assert_eq!(Formula::stored(k).unwrap().denominator_coefficients(), negated);
    }
}

#[test]
fn eight_queens_have_the_conjectured_leading_terms() {
    // On this side the three terms are whole, and a slip in one would dwarf all that follows them.
    let n = 120_960 * 10u64.pow(12);
    let rest = by_formula(n, 8) - published("leading 8", 0, n).number();
    assert!(rest.magnitude() < (BigInt::from(n).pow(13) * 10u8).magnitude());
}

#[test]
fn seven_and_eight_queens_obey_their_recurrences_on_huge_boards() {
    for k in [7, 8] {
        let denominator = Formula::stored(k).unwrap().denominator_coefficients();
        let terms = (0..).zip(denominator).map(|(back, c)| c * by_formula(LONGEST - back, k));
        assert_eq!(terms.sum::<BigInt>(), BigInt::ZERO);
    }
}

#[test]
fn a_printed_formula_means_its_coefficients_and_its_counts() {
    for k in 0..=8 {
        let formula = Formula::stored(k).unwrap();
        assert_eq!(formula.count(LONGEST).to_string(), by_formula(LONGEST, k).to_string());
        assert_eq!(formula.polynomial().is_some(), k < 2);
        let printed = evaluate(&formula.to_string(), 0, 0);
        assert_eq!(printed.above, formula.numerator_coefficients());
        assert_eq!(printed.below, formula.denominator_coefficients());
        assert_eq!(printed.series(100), Vec::from_iter((0..100).map(|n| by_formula(n, k))));
    }
}

#[test]
fn patterns_equal_the_formulas_on_squares() {
    for (n, k) in [(LONGEST, 1), (LONGEST, 2), (100_001, 3), (301, 4), (47, 5), (13, 6)] {
        assert_eq!(by_patterns(n, n, k), by_formula(n, k), "n = {n}, k = {k}");
    }
}

#[test]
fn patterns_equal_search_on_rectangles() {
    let thin = (1..=5).flat_map(|rows| (1..=23).map(move |cols| (rows, cols, Queens::All)));
    let others = [(13, 9, 5), (7, 31, 5), (20, 17, 4), (11, 8, 6)];
    for (rows, cols, queens) in thin.chain(others.map(|(r, c, k)| (r, c, Queens::Exactly(k)))) {
        let [patterns, search] =
            [Method::Patterns, Method::Search].map(|method| counts(method, rows, cols, queens));
        assert_eq!(patterns, search, "{rows}x{cols} {queens}");
    }
}

#[test]
fn patterns_equal_the_split_on_rectangles() {
    for (rows, cols, k) in [(17, 20, 4), (19, 14, 5), (12, 15, 6)] {
        let split = counts(Method::Split, rows, cols, Queens::Exactly(k));
        assert_eq!([by_patterns(rows, cols, k)], split[..], "{rows}x{cols} {k}");
    }
}

#[test]
fn three_queens_equal_the_formula_for_rectangles() {
    let small = (3..=20).flat_map(|m| (m..=45).map(move |n| (m, n)));
    for (m, n) in small.chain([(1000, 1501), (999, 1997), (1001, 100_000)]) {
        assert_eq!(by_patterns(n, m, 3), published("rectangles 3", m, n).number(), "{m}x{n}");
    }
}

fn check_strips(k: u64, lengths: &[u64]) {
    for &n in lengths {
        assert_eq!(
            by_patterns(k, n, k),
            published(&format!("strips {k}"), 0, n).number(),
            "{k}x{n}"
        );
    }
}

#[test]
fn strips_equal_their_formulas() {
    for k in 3..=5 {
        check_strips(k, &[11, 12, 21, 22, 1000, LONGEST]);
    }
    check_strips(6, &[LONGEST]);
}

#[test]
#[ignore = "slow without --release"]
fn seven_queens_on_a_strip_equal_their_formula() {
    check_strips(7, &[LONGEST]);
}

#[test]
#[ignore = "slow without --release"]
fn seven_and_eight_queens_equal_the_split_beyond_the_published_terms() {
    for (n, k) in [(21, 7), (22, 7)].into_iter().chain((18..=24).map(|n| (n, 8))) {
        let split = counts(Method::Split, n, n, Queens::Exactly(k));
        assert_eq!(split, [by_formula(n, k)], "n = {n}, k = {k}");
    }
}

#[test]
fn what_is_out_of_reach_is_refused() {
    let mut holed = Board::new(9, 9).unwrap();
    holed.block(Square::new(3, 4)).unwrap();
    let holed = Problem::new(holed, Queens::Exactly(3));
    let mut errors = vec![Formula::stored(9).err(), Formula::derive(u64::MAX, 1).err()];
    errors.push(Counter::new().method(Method::Formula).plan(&holed).err());
    errors.push(Formula::stored_for(2, Piece::Amazon, true).err());
    for (method, too_many) in [(Method::Patterns, 8), (Method::Formula, 9)] {
        errors.push(plan(method, 9, 9, Queens::Exactly(too_many)).err());
        errors
            .extend((3..=7).map(|k| plan(method, LONGEST - 1, LONGEST, Queens::Exactly(k)).err()));
    }
    for error in errors {
        assert_eq!(error.unwrap().kind(), ErrorKind::OutOfReach);
    }
}
