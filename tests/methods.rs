//! Each method, with each kernel, equals the oracle.

mod oracle;

use oracle::{Grid, boards};
use queencount::{Counter, ErrorKind, Kernel, Method, Problem, Queens};

const METHODS: [Method; 4] = [Method::Search, Method::Split, Method::Patterns, Method::Formula];

/// A case estimated above this is left out, to keep the tests quick.
const MAX_SECONDS: f64 = 0.02;

/// Checks every k, singly and at once. Each of `expected` must take at least so many cases.
fn check(grids: impl Iterator<Item = Grid>, expected: &[(Method, usize)]) {
    let cases: Vec<_> = grids.flat_map(cases).collect();
    for method in METHODS {
        for kernel in Kernel::available() {
            let counter = Counter::new().method(method).kernel(kernel).threads(1);
            let ran =
                cases.iter().filter(|(problem, counts)| run(&counter, problem, counts)).count();
            println!("{method} with the {kernel} kernel: {ran} of {} cases", cases.len());
            let floor = expected.iter().find(|(m, _)| *m == method).map_or(0, |&(_, floor)| floor);
            assert!(ran >= floor, "{method} took only {ran} cases");
        }
    }
}

fn cases(grid: Grid) -> Vec<(Problem, Vec<u128>)> {
    let (board, counts) = (grid.board(), grid.counts());
    let singly = (0..).zip(counts.iter().chain([&0])).map(|(k, &n)| (Queens::Exactly(k), vec![n]));
    let cases = singly.chain([(Queens::All, counts.clone())]);
    cases.map(|(queens, counts)| (Problem::new(board.clone(), queens), counts)).collect()
}

/// Whether the method itself counted: it may refuse, or the answer may be plain without it.
fn run(counter: &Counter, problem: &Problem, expected: &[u128]) -> bool {
    let plan = match counter.plan(problem) {
        Ok(plan) if plan.seconds() <= MAX_SECONDS => plan,
        Ok(_) => return false,
        Err(error) if error.kind() == ErrorKind::OutOfReach => return false,
        Err(error) => panic!("{error} on {problem:?}"),
    };
    let counts: Vec<_> = plan.run().unwrap().iter().map(|(_, n)| n.to_u128().unwrap()).collect();
    assert_eq!(counts, expected, "{} with {} on {problem:?}", plan.method(), plan.kernel());
    plan.units() > 0
}

#[test]
fn small_plain_boards() {
    check(boards::plain(8), &[(Method::Search, 260)]);
}

#[test]
fn every_way_to_block_a_tiny_board() {
    let grids = (0..1 << 9).map(|mask: u32| {
        let mut grid = Grid::plain(3, 3);
        grid.blocked = grid.cells().filter(|(row, col)| mask >> (3 * row + col) & 1 == 1).collect();
        grid
    });
    check(grids, &[(Method::Search, 1500)]);
}

#[test]
fn random_boards() {
    check(boards::random(1, 9).take(400), &[(Method::Search, 1000)]);
}

#[test]
fn boards_about_as_wide_as_a_mask() {
    let sides = [31, 32, 33, 63, 64, 65].into_iter();
    let grids = sides.flat_map(|side| [Grid::plain(3, side), Grid::plain(side, 2)]);
    check(grids, &[(Method::Search, 40)]);
}

#[test]
fn wide_boards_with_few_free_squares() {
    check(boards::sparse(2, 14).take(30), &[(Method::Search, 150)]);
}
