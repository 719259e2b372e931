//! With no setting, every way to write a placement gets its verdict, and never a wrong one.

use fastrand::Rng;
use queencount::read::{Checked, Settings};
use queencount::{Board, Problem, Queens, Result, Square, Verdict, list};

use crate::saving::pick;

/// Each row's column, from 0.
type Line = Vec<Option<u64>>;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Notation {
    Columns,
    Csv,
    List,
    Variables,
    Digits,
    Wrapped,
    Pairs,
    Tuples,
    Facts,
    Squares,
    Chess,
    Matrix,
    FlatMatrix,
    NestedMatrix,
    Frame,
    Grid(char, char),
    Fen,
    Dimacs,
}

const NOTATIONS: [Notation; 22] = {
    use Notation::*;
    [
        Columns,
        Csv,
        List,
        Variables,
        Digits,
        Wrapped,
        Pairs,
        Tuples,
        Facts,
        Squares,
        Chess,
        Matrix,
        FlatMatrix,
        NestedMatrix,
        Frame,
        Grid('Q', '.'),
        Grid('X', '.'),
        Grid('O', '.'),
        Grid('*', '-'),
        Grid('1', '.'),
        Fen,
        Dimacs,
    ]
};

fn joined<T: ToString>(items: impl IntoIterator<Item = T>, between: &str) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(between)
}

fn write(notation: Notation, columns: &Line, base: u64) -> String {
    use Notation::*;
    let n = columns.len() as u64;
    let numbers =
        Vec::from_iter(columns.iter().map(|col| col.map_or(-1, |col| col as i64) + base as i64));
    let queens = || (0..n).zip(columns).filter_map(|(row, col)| Some((row, (*col)?)));
    let pairs = |write: fn(u64, u64) -> String| {
        queens().map(move |(row, col)| write(row + base, col + base))
    };
    let rows = |queen: char, free: char, between| {
        let cell = move |at: u64, col: &Option<u64>| if Some(at) == *col { queen } else { free };
        columns.iter().map(move |col| joined((0..n).map(|at| cell(at, col)), between))
    };
    match notation {
        Columns => joined(numbers, " "),
        Csv => joined(numbers, ","),
        List => format!("{numbers:?}"),
        Variables => format!(
            "[{}]",
            joined((1..).zip(numbers).map(|(i, col)| format!("Q_{i} = {col}")), ",\n ")
        ),
        Digits => joined(numbers, ""),
        Wrapped => {
            joined(numbers.chunks(numbers.len().div_ceil(2)).map(|line| joined(line, " ")), "\n")
        }
        Pairs => joined(pairs(|row, col| format!("{row} {col}")), "\n"),
        Tuples => format!("[{}]", joined(pairs(|row, col| format!("({row}, {col})")), ", ")),
        Facts => joined(pairs(|row, col| format!("queen({row},{col})")), " "),
        Squares => joined(queens().map(|(row, col)| Square::new(row, col)), " "),
        Chess => joined(
            queens().map(|(row, col)| format!("{}{}", (b'a' + col as u8) as char, n - row)),
            " ",
        ),
        Matrix => joined(rows('1', '0', " "), "\n"),
        FlatMatrix => joined(rows('1', '0', " "), " "),
        NestedMatrix => format!("[[{}]]", joined(rows('1', '0', ", "), "],\n [")),
        Frame => {
            let rows =
                (base..).zip(rows('1', '0', "  ")).map(|(label, row)| format!("{label}  {row}"));
            format!("   {}\n{}", joined(base..base + n, "  "), joined(rows, "\n"))
        }
        Grid(queen, free) => joined(rows(queen, free, " "), "\n"),
        Fen => joined(rows('Q', '.', ""), "/"),
        Dimacs => {
            let literal = |at: u64| {
                if columns[(at / n) as usize] == Some(at % n) {
                    at as i64 + 1
                } else {
                    -(at as i64) - 1
                }
            };
            format!("v {} 0", joined((0..n * n).map(literal), " "))
        }
    }
}

/// By trying every pair.
fn verdict(columns: &Line) -> Verdict {
    let queens =
        Vec::from_iter((0..).zip(columns).filter_map(|(row, col)| Some(Square::new(row, (*col)?))));
    let attacks =
        |a: Square, b: Square| [0, b.row() - a.row()].contains(&a.col().abs_diff(b.col()));
    let attack = queens.iter().enumerate().find_map(|(index, &queen)| {
        Some(Verdict::Attack(*queens[..index].iter().find(|&&it| attacks(it, queen))?, queen))
    });
    let is_short = queens.len() < columns.len();
    attack.unwrap_or(if is_short { Verdict::Queens(queens.len() as u64) } else { Verdict::Valid })
}

fn verdicts(text: &str) -> Result<Vec<Verdict>> {
    Settings::new().check(text.as_bytes()).map(|checked| Ok(checked?.verdict)).collect()
}

fn solutions(n: u64) -> Vec<Line> {
    let all = list(&Problem::new(Board::new(n, n).unwrap(), Queens::Exactly(n))).unwrap();
    all.take(400).map(|it| it.queens().iter().map(|queen| Some(queen.col())).collect()).collect()
}

/// A solution, a permutation, or a solution with a queen moved along her row or taken off.
fn random_columns(rng: &mut Rng, solutions: &[Line]) -> Line {
    let mut columns = solutions[rng.usize(..solutions.len())].clone();
    let (n, row) = (columns.len() as u64, rng.usize(..columns.len()));
    match rng.u8(..4) {
        0 => {}
        1 => rng.shuffle(&mut columns),
        2 => columns[row] = Some(rng.u64(..n)),
        _ => columns[row] = None,
    }
    columns
}

#[test]
fn random_placements_get_their_verdicts() {
    use Notation::*;
    let (solutions, mut wrong) = (Vec::from_iter((4..=12).map(solutions)), Vec::new());
    for seed in 0..30_000 {
        let rng = &mut Rng::with_seed(seed);
        let (notation, base, size) =
            (pick(rng, &NOTATIONS), rng.u64(..2), rng.usize(..solutions.len()));
        let all = Vec::from_iter(
            (0..pick(rng, &[1, 1, 3])).map(|_| random_columns(rng, &solutions[size])),
        );
        let (n, is_short) = (all[0].len() as u64, all.iter().any(|it| it.contains(&None)));
        if notation == Digits && (n > 9 || (base == 0 && is_short)) {
            continue;
        }
        let (has_size, has_title) = (rng.bool() && ![Frame, Facts].contains(&notation), rng.bool());
        let size_line = pick(rng, &["8\n", "8\n", "n = 8\n", "8 queens\n"]);
        let text = joined(
            (1..).zip(&all).map(|(number, columns)| {
                let title = if has_title { format!("Solution {number}:\n") } else { String::new() };
                let size =
                    if has_size { size_line.replace('8', &n.to_string()) } else { String::new() };
                format!("{title}{size}{}\n", write(notation, columns, base))
            }),
            "\n",
        );

        // A text that lacks the first or the last row or column may not show its base or its size.
        let has = |columns: &Line, col| columns.contains(&Some(col));
        let shows_all =
            |it: &Line| has(it, 0) && has(it, n - 1) && it[0].and(it[n as usize - 1]).is_some();
        let is_drawn = matches!(
            notation,
            Matrix | FlatMatrix | NestedMatrix | Frame | Grid(..) | Fen | Dimacs
        );
        let is_plain = is_drawn || all.iter().all(shows_all);
        // With no size, only their being a permutation tells wrapped lines from several placements.
        let is_permutation = |it: &Line| n > 4 && (0..n).all(|col| has(it, col));
        let is_in_doubt = notation == Wrapped && !has_size && !all.iter().all(is_permutation);
        let expected = Vec::from_iter(all.iter().map(verdict));
        // One that lacks a queen may be a solution of another size, or from 0.
        let agree = |read: &Verdict, expected: &Verdict| {
            read.is_valid() == expected.is_valid() || matches!(expected, Verdict::Queens(_))
        };
        let is_right = match verdicts(&text) {
            // The verdicts are right until an error has the remedy. Lines that are each on their
            // own board may get one each, but never `valid`.
            _ if is_in_doubt => {
                let read = Vec::from_iter(Settings::new().check(text.as_bytes()));
                let is_right = |(index, read): (usize, &Result<Checked>)| match read {
                    Ok(checked) => expected
                        .get(index)
                        .map_or(!checked.verdict.is_valid(), |it| agree(&checked.verdict, it)),
                    Err(error) => error.to_string().contains("--size"),
                };
                read.iter().enumerate().all(is_right)
                    && (read.len() >= all.len() || read.last().is_some_and(Result::is_err))
            }
            Ok(read) if is_plain => read == expected,
            Ok(read) => {
                read.len() == all.len()
                    && read.iter().zip(&expected).all(|(read, expected)| agree(read, expected))
            }
            Err(_) => !is_plain,
        };
        if !is_right {
            wrong.push(format!(
                "seed {seed}: {text:?} gives {:?}, not {expected:?}",
                verdicts(&text)
            ));
        }
    }
    assert!(wrong.is_empty(), "{} in all\n{}", wrong.len(), joined(wrong.iter().take(40), "\n"));
}

#[test]
fn of_all_permutations_of_eight_columns_92_are_valid() {
    let mut all: Vec<Line> = vec![vec![]];
    for _ in 0..8 {
        let longer = |start: Line| {
            let new = Vec::from_iter((0..8).map(Some).filter(|col| !start.contains(col)));
            new.into_iter().map(move |col| [&start[..], &[col]].concat())
        };
        all = all.into_iter().flat_map(longer).collect();
    }
    let expected = Vec::from_iter(all.iter().map(verdict));
    assert_eq!((all.len(), expected.iter().filter(|it| it.is_valid()).count()), (40_320, 92));
    for (base, notation) in (0..2).flat_map(|base| NOTATIONS.map(|notation| (base, notation))) {
        let has_base = write(notation, &all[0], 0) != write(notation, &all[0], 1);
        if has_base || base == 0 {
            let between = if matches!(notation, Notation::Grid(..)) { "\n\n" } else { "\n" };
            let text = joined(all.iter().map(|columns| write(notation, columns, base)), between);
            let read = verdicts(&text);
            assert!(
                read.as_ref() == Ok(&expected),
                "{notation:?} from {base}: {:?}",
                read.map(|it| it.len())
            );
        }
    }
}

#[test]
fn a_line_of_millions_of_queens_gets_its_attack() {
    let attack = Verdict::Attack(Square::new(0, 1), Square::new(1, 1));
    assert_eq!(
        verdicts(&"2 ".repeat(2_500_000))
            .map(|all| all.len() == 1 && matches!(all[0], Verdict::Attack(..))),
        Ok(true)
    );
    assert_eq!(verdicts("2 2 2"), Ok(vec![attack]));
}
