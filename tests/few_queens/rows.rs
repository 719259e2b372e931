//! Formulas for a fixed number of rows, against published ones and the other methods.

use num_bigint::BigInt;
use queencount::{ErrorKind, Formula, Method, Queens};

use crate::algebra::{evaluate, published};
use crate::{LONGEST, by_patterns, counts};

/// OEIS A172449, 8 queens on 8 x n. Vaclav Kotesovec, 2010. The polynomial holds for n >= 31.
const EIGHT_POLYNOMIAL: &str = "n^8 - 84*n^7 + 3378*n^6 - 85078*n^5 + 1467563*n^4 - 17723656*n^3
    + 145910074*n^2 - 745654756*n + 1802501048";
const EIGHT_SERIES: &str = "x^8*(-72*x^31 + 360*x^30 - 360*x^29 - 1320*x^28 + 4208*x^27 - 9064*x^26
    + 28358*x^25 - 65290*x^24 + 80160*x^23 - 41550*x^22 - 19482*x^21 + 62314*x^20 - 43912*x^19
    - 81620*x^18 + 228424*x^17 - 261720*x^16 + 248114*x^15 - 336290*x^14 + 460564*x^13 - 453438*x^12
    + 288474*x^11 - 135252*x^10 + 80270*x^9 - 85476*x^8 + 49676*x^7 - 23614*x^6 - 4768*x^5 - 1794*x^4
    - 4344*x^3 - 1546*x^2 - 238*x - 92)/(x-1)^9";

fn term(formula: &Formula, n: u64) -> BigInt {
    formula.count(n).to_string().parse().unwrap()
}

#[test]
fn polynomials_equal_the_published_ones() {
    for (k, from) in (3..).zip([3, 7, 11, 17, 23, 31]) {
        let expected = |n| match k {
            8 => evaluate(EIGHT_POLYNOMIAL, 0, n).number(),
            _ => published(&format!("strips {k}"), 0, n).number(),
        };
        let formula = Formula::for_rows(k, k).unwrap();
        let polynomial = formula.polynomial().unwrap();
        assert_eq!(
            (polynomial.holds_from(), polynomial.coefficients().len() as u64),
            (from, k + 1)
        );
        assert_ne!(term(&formula, from - 1), expected(from - 1));
        for n in (from..from + 20).chain([LONGEST]) {
            assert_eq!(evaluate(&polynomial.to_string(), 0, n).number(), expected(n));
            assert_eq!(term(&formula, n), expected(n), "{k}x{n}");
        }
        assert_eq!(counts(Method::Strip, LONGEST, k, Queens::Exactly(k)), [expected(LONGEST)]);
    }
}

#[test]
fn eight_rows_have_the_published_generating_function() {
    let (formula, expected) = (Formula::for_rows(8, 8).unwrap(), evaluate(EIGHT_SERIES, 0, 0));
    assert_eq!(evaluate(&formula.to_string(), 0, 0).series(100), expected.series(100));
    assert_eq!(Vec::from_iter((0..100).map(|n| term(&formula, n))), expected.series(100));
}

/// Boards of over 32 rows are counted one by one.
#[test]
fn few_queens_on_many_rows_equal_patterns() {
    for (k, rows) in [(0, 0), (0, 50), (1, 1), (1, 40), (2, 9), (2, 100), (3, 20), (3, 41), (4, 7)]
    {
        let formula = Formula::for_rows(k, rows).unwrap();
        for n in [0, 1, 5, 31, 32, 45, 77, 1000] {
            assert_eq!(term(&formula, n), by_patterns(rows, n, k), "{rows}x{n} {k}");
        }
    }
}

#[test]
fn more_queens_than_rows_give_zero() {
    let formula = Formula::for_rows(u64::MAX, 3).unwrap();
    assert_eq!((formula.to_string(), term(&formula, 100)), ("(0)/(1)".into(), BigInt::ZERO));
    assert_eq!(formula.polynomial().unwrap().to_string(), "0");
}

#[test]
fn too_many_rows_are_refused() {
    for (k, rows) in [(2, LONGEST), (LONGEST, LONGEST), (30, 30)] {
        assert_eq!(Formula::for_rows(k, rows).unwrap_err().kind(), ErrorKind::OutOfReach);
    }
}

/// At every length that the split takes, as `docs/results.md` says.
#[test]
#[ignore = "slow without --release"]
fn nine_to_eleven_rows_equal_the_split() {
    for k in 9..=11 {
        let formula = Formula::for_rows(k, k).unwrap();
        for n in k..=32 {
            let split = counts(Method::Split, k, n, Queens::Exactly(k));
            assert_eq!(split, [term(&formula, n)], "{k}x{n}");
        }
    }
}
