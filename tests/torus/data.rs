//! `data/torus.csv` agrees with what is published, and its quick rows can be counted again.

use queencount::{Counter, Method, Problem, Queens};

use crate::{by, counts, square};

/// The piece, the side, k and the count.
fn cells() -> Vec<(&'static str, u64, u64, u128)> {
    let mut lines = include_str!("../../data/torus.csv").lines();
    assert_eq!(lines.next(), Some("piece,n,k,count,command,seconds,checked_by"));
    let cell = |line: &'static str| match line.split(',').collect::<Vec<_>>()[..] {
        [piece, n, k, count, _, _, _] => {
            (piece, n.parse().unwrap(), k.parse().unwrap(), count.parse().unwrap())
        }
        _ => panic!("{line}"),
    };
    lines.map(cell).collect()
}

#[test]
fn published_cells_agree() {
    let (published, mut checked) = (include_str!("../published/variants.tsv"), 0);
    for (piece, n, k, count) in cells() {
        let start = format!("{piece}\ttorus\t{n}\t{n}\t{k}\tall\t");
        for rest in published.lines().filter_map(|line| line.strip_prefix(&start)) {
            assert!(rest.starts_with(&format!("{count}\t")), "{start}{rest}");
            checked += 1;
        }
    }
    assert!(checked >= 20, "{checked}");
}

#[test]
fn cells_of_few_queens_equal_the_formulas() {
    for (piece, n, k, count) in cells().into_iter().filter(|cell| cell.2 <= 8) {
        let board = square(n, piece.parse().unwrap()).torus();
        assert_eq!(counts(&by(Method::Formula), &board, Queens::Exactly(k)), [count], "{n} {k}");
    }
}

#[test]
fn quick_rows_are_counted_again() {
    let mut checked = 0;
    for row in cells().chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
        let board = square(row[0].1, row[0].0.parse().unwrap()).torus();
        if Counter::new().plan(&Problem::new(board.clone(), Queens::All)).unwrap().seconds() < 0.02
        {
            let again = counts(&Counter::new(), &board, Queens::All);
            assert!(row.iter().all(|&(_, _, k, count)| again[k as usize] == count), "{row:?}");
            checked += 1;
        }
    }
    assert!(checked >= 6, "{checked}");
}

/// They are too slow to count again. But on the torus, A003111 gives congruences, after Ian Wanless.
/// On the plane, the ratio of a count to the one before it rises in even steps.
#[test]
fn the_largest_counts_of_semi_queens_fit_the_smaller() {
    let published = |n: u128| -> f64 {
        let start = format!("semi-queen\tplane\t{n}\t{n}\t{n}\tall\t");
        let mut lines = include_str!("../published/variants.tsv").lines();
        let rest = lines.find_map(|line| line.strip_prefix(&start)).unwrap();
        rest.split('\t').next().unwrap().parse().unwrap()
    };
    for line in include_str!("../../data/semi-queens.csv").lines().skip(1) {
        let cells = Vec::from_iter(line.split(','));
        let [n, count]: [u128; 2] = [1, 2].map(|i| cells[i].parse().unwrap());
        if cells[0] == "torus" {
            let (fixing_a_square, is_prime) = (count / n, (2..n).all(|m| n % m != 0));
            assert_eq!([count % n, count % 2], [0, 1], "{line}");
            assert_eq!(fixing_a_square % n, if is_prime { n - 2 } else { 0 }, "{line}");
        } else {
            let [a, b, c] = [3, 2, 1].map(|back| published(n - back));
            assert!((count as f64 / c - (2.0 * c / b - b / a)).abs() < 1e-3, "{line}");
        }
    }
}
