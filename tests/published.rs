//! The counts that others published, in `tests/published/` with their sources.
//!
//! The slow cells are in ignored tests: `cargo test --release --test published -- --ignored`.
//! `QUEENCOUNT_TEST_SECONDS` lowers the estimate up to which that takes a variant.

use queencount::{Board, Counter, ErrorKind, Kernel, Method, Problem, Queens, Square};

const QUICK_SECONDS: f64 = 0.02;
const SLOW_SECONDS: f64 = 20.0;
const QUICK_VARIANT_SECONDS: f64 = 0.002;
const SLOW_VARIANT_SECONDS: f64 = 60.0;

/// A problem and its published count.
type Cell = (Problem, &'static str);

fn table<const N: usize>(text: &'static str) -> impl Iterator<Item = [&'static str; N]> {
    text.lines().skip(1).map(|line| line.split('\t').collect::<Vec<_>>().try_into().unwrap())
}

fn number(text: &str) -> u64 {
    text.parse().unwrap()
}

fn queens(text: &str) -> Queens {
    if text == "total" { Queens::Total } else { Queens::Exactly(number(text)) }
}

fn square_board(side: &str) -> Board {
    Board::new(number(side), number(side)).unwrap()
}

fn plain_boards() -> impl Iterator<Item = Cell> {
    table(include_str!("published/counts.tsv")).map(|[rows, cols, k, count, _]| {
        (Problem::new(Board::new(number(rows), number(cols)).unwrap(), queens(k)), count)
    })
}

/// Every square above the main diagonal is blocked.
fn triangular_boards() -> impl Iterator<Item = Cell> {
    table(include_str!("published/triangular_board.tsv")).map(|[side, k, count, _]| {
        let mut board = square_board(side);
        for col in 0..board.cols() {
            (0..col).for_each(|row| board.block(Square::new(row, col)).unwrap());
        }
        (Problem::new(board, queens(k)), count)
    })
}

fn first_queens() -> impl Iterator<Item = Cell> {
    table(include_str!("published/first_queen_fixed.tsv")).map(|[side, col, count, _]| {
        let mut board = square_board(side);
        board.place(Square::new(0, number(col) - 1)).unwrap();
        (Problem::new(board, queens(side)), count)
    })
}

/// The cells of each OEIS entry, from its smallest board up.
fn variants() -> Vec<Vec<Cell>> {
    entries(include_str!("published/variants.tsv"))
}

fn pieces() -> Vec<Vec<Cell>> {
    entries(include_str!("published/pieces.tsv"))
}

fn entries(text: &'static str) -> Vec<Vec<Cell>> {
    let cell = |&[piece, surface, rows, cols, k, which, count, _]: &[&'static str; 8]| {
        let board = Board::new(number(rows), number(cols)).unwrap();
        let board = board.with_surface(surface.parse().unwrap());
        let problem = Problem::new(board.with_piece(piece.parse().unwrap()), queens(k));
        match which {
            "all" => (problem, count),
            "unique" => (problem.unique(), count),
            turn => (problem.symmetric(turn.parse().unwrap()), count),
        }
    };
    let rows: Vec<_> = table(text).collect();
    let entries = rows.chunk_by(|a: &[_; 8], b| a[7] == b[7]);
    entries.map(|rows| rows.iter().map(cell).collect()).collect()
}

/// The table's other rows, on what each turn fixes, are tested beside the code that counts them.
fn classes() -> impl Iterator<Item = Cell> {
    let rows = table(include_str!("published/symmetry.tsv")).filter(|row| row[2] == "classes");
    rows.map(|[side, k, _, count, _]| (Problem::new(square_board(side), queens(k)).unique(), count))
}

/// Checks the cells that `counter` expects to count within `seconds`, and tells how many they are.
fn check(counter: &Counter, cells: impl Iterator<Item = Cell>, seconds: f64) -> usize {
    let mut checked = 0;
    for (problem, count) in cells {
        match counter.plan(&problem) {
            Ok(plan) if plan.seconds() <= seconds => {
                let total = plan.run().unwrap().total();
                assert_eq!(total.to_string(), count, "{} on {problem:?}", plan.method());
                checked += 1;
            }
            Ok(_) => {}
            Err(error) => assert_eq!(error.kind(), ErrorKind::OutOfReach, "{error}"),
        }
    }
    checked
}

/// Checks the first `cells` of a table, however long they take.
fn check_first(cells: usize, table: impl Iterator<Item = Cell>) {
    assert_eq!(check(&Counter::new(), table.take(cells), f64::INFINITY), cells);
}

fn check_plain_boards(method: Method, kernel: Kernel, at_least: usize) {
    let counter = Counter::new().method(method).kernel(kernel);
    let checked = check(&counter, plain_boards(), QUICK_SECONDS);
    println!("{method} with the {kernel} kernel: {checked} cells");
    assert!(checked >= at_least, "{method} took only {checked} cells");
}

#[test]
fn plain_boards_by_search() {
    check_plain_boards(Method::Search, Kernel::Portable, 250);
}

#[test]
fn plain_boards_by_split() {
    std::thread::scope(|scope| {
        for kernel in Kernel::available() {
            scope.spawn(move || check_plain_boards(Method::Split, kernel, 250));
        }
    });
}

#[test]
fn plain_boards_by_patterns() {
    check_plain_boards(Method::Patterns, Kernel::Portable, 250);
}

#[test]
fn plain_boards_by_formula() {
    check_plain_boards(Method::Formula, Kernel::Portable, 250);
}

#[test]
fn triangular_boards_to_side_12() {
    check_first(13, triangular_boards());
}

#[test]
fn every_first_queen() {
    check_first(first_queens().count(), first_queens());
}

#[test]
fn classes_to_side_12() {
    check_first(12, classes());
}

/// Planning takes time too, so an entry is left at its first cell that is not cheap.
#[test]
fn cheap_variants() {
    let counter = Counter::new().threads(1);
    let is_checked =
        |cell: &Cell| check(&counter, [cell.clone()].into_iter(), QUICK_VARIANT_SECONDS) == 1;
    let checked =
        variants().into_iter().map(|entry| entry.into_iter().take_while(is_checked).count());
    let checked: Vec<_> = checked.collect();
    assert!(checked.iter().all(|&cells| cells >= 4), "{checked:?}");
    assert!(checked.iter().sum::<usize>() >= 350, "{checked:?}");
}

fn check_pieces(side: u64) -> usize {
    let cells = pieces().concat().into_iter().filter(|cell| cell.0.board().rows() <= side);
    assert_eq!(check(&Counter::new(), cells.clone(), f64::INFINITY), cells.clone().count());
    cells.count()
}

#[test]
fn pieces_to_side_9() {
    assert_eq!(check_pieces(9), 147);
}

#[test]
#[ignore = "slow"]
fn pieces_to_side_13() {
    assert_eq!(check_pieces(13), 199);
}

#[test]
#[ignore = "slow"]
fn slow_variants() {
    let given = std::env::var("QUEENCOUNT_TEST_SECONDS").ok();
    let seconds = given.map_or(SLOW_VARIANT_SECONDS, |seconds| seconds.parse().unwrap());
    let cells = variants().concat();
    let checked = check(&Counter::new(), cells.iter().cloned(), seconds);
    println!("{checked} of {} cells are estimated at {seconds} s or less", cells.len());
    assert!(checked >= if seconds < SLOW_VARIANT_SECONDS { 1 } else { 550 });
}

#[test]
#[ignore = "slow"]
fn slow_plain_boards() {
    assert!(check(&Counter::new(), plain_boards(), SLOW_SECONDS) >= 350);
}

#[test]
#[ignore = "slow"]
fn triangular_boards_to_side_19() {
    check_first(20, triangular_boards());
}

#[test]
#[ignore = "slow"]
fn classes_to_side_19() {
    check_first(19, classes());
}
