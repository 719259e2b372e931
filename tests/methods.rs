//! Each method, with each kernel, equals the oracle.

mod oracle;

use std::thread;

use oracle::{Cell, Grid, boards};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use queencount::{Counter, ErrorKind, Kernel, Method, Problem, Queens};

const METHODS: [Method; 4] = [Method::Search, Method::Split, Method::Patterns, Method::Formula];

/// A case estimated above this is left out, to keep the tests quick.
const MAX_SECONDS: f64 = 0.02;

/// Checks every k, singly and at once. Each method must take at least its floor of cases.
fn check(grids: impl Iterator<Item = Grid>, floors: [usize; 4]) {
    let cases: Vec<_> = grids.flat_map(cases).collect();
    let check_one = |method: Method, kernel: Kernel, floor: usize| {
        let counter = Counter::new().method(method).kernel(kernel).threads(1);
        let ran = cases.iter().filter(|(problem, counts)| run(&counter, problem, counts)).count();
        println!("{method} with the {kernel} kernel: {ran} of {} cases", cases.len());
        assert!(ran >= floor, "{method} took only {ran} cases");
    };
    thread::scope(|scope| {
        for (method, floor) in METHODS.into_iter().zip(floors) {
            for kernel in Kernel::available() {
                scope.spawn(move || check_one(method, kernel, floor));
            }
        }
    });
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
    check(boards::plain(8), [260, 250, 90, 35]);
}

#[test]
fn every_way_to_block_a_tiny_board() {
    let grids = (0..1 << 9).map(|mask: u32| {
        let mut grid = Grid::plain(3, 3);
        grid.blocked = grid.cells().filter(|(row, col)| mask >> (3 * row + col) & 1 == 1).collect();
        grid
    });
    check(grids, [1500, 1500, 0, 0]);
}

#[test]
fn random_boards() {
    check(boards::random(1, 9).take(300), [1000, 1000, 50, 50]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// A failure here shrinks to a smallest board.
    #[test]
    fn any_small_board(
        (rows, cols) in (1..=8_u64, 1..=8_u64),
        marks in prop::collection::vec((0..8_u64, 0..8_u64, prop::bool::weighted(0.1)), 0..20),
    ) {
        let mut grid = Grid::plain(rows, cols);
        for (row, col, is_queen) in marks {
            let marked = if is_queen { &mut grid.placed } else { &mut grid.blocked };
            marked.insert((row % rows, col % cols));
        }
        grid.blocked = &grid.blocked - &grid.placed;
        let cases = cases(grid);
        for method in METHODS.into_iter().chain([Method::Strip, Method::Groups]) {
            for kernel in Kernel::available() {
                let counter = Counter::new().method(method).kernel(kernel).threads(1);
                cases.iter().for_each(|(problem, counts)| _ = run(&counter, problem, counts));
            }
        }
    }
}

#[test]
fn symmetric_boards_with_empty_lines() {
    let grids = (7..=10).flat_map(|side| (1..side / 2).map(move |line| (side, line))).map(
        |(side, line)| {
            let mut grid = Grid::plain(side, side);
            let is_empty = |at: u64| at == line || at == side - 1 - line;
            grid.blocked =
                grid.cells().filter(|&(row, col)| is_empty(row) || is_empty(col)).collect();
            grid
        },
    );
    check(grids, [80, 80, 0, 0]);
}

#[test]
fn boards_about_as_wide_as_a_mask() {
    let sides = [31, 32, 33, 63, 64, 65].into_iter();
    let grids = sides.flat_map(|side| [Grid::plain(3, side), Grid::plain(side, 2)]);
    check(grids, [40, 10, 10, 0]);
}

#[test]
fn wide_boards_with_few_free_squares() {
    check(boards::sparse(2, 14).take(20), [100, 0, 0, 0]);
}

/// Queens on (r, 2r mod n) solve a board whose side n is prime to 6.
#[test]
fn a_huge_board_with_few_open_lines_is_a_small_problem() {
    let (side, open) = (5005, [3, 4, 700, 701, 2502, 2503, 5004]);
    let solution = |row: u64| (row, 2 * row % side);
    let mut grid = Grid::plain(side, side);
    grid.placed = (0..side).filter(|row| !open.contains(row)).map(solution).collect();

    // Try every choice of a column, or none, for each open row.
    let apart = |a: Cell, b: Cell| a.1 != b.1 && a.0.abs_diff(b.0) != a.1.abs_diff(b.1);
    let mut additions = vec![Vec::new()];
    for row in open {
        let cells = open.map(|other| (row, solution(other).1)).into_iter();
        let earlier = additions.clone();
        for cell in cells.filter(|&cell| grid.placed.iter().all(|&queen| apart(queen, cell))) {
            let safe = earlier.iter().filter(|queens| queens.iter().all(|&q| apart(q, cell)));
            additions.extend(safe.map(|queens| [&queens[..], &[cell]].concat()));
        }
    }
    let mut expected = vec![0; side as usize + 1];
    additions.iter().for_each(|added| expected[grid.placed.len() + added.len()] += 1);

    assert!(run(&Counter::new(), &Problem::new(grid.board(), Queens::All), &expected));
    let full = Problem::new(grid.board(), Queens::Exactly(side));
    assert!(run(&Counter::new(), &full, &expected[side as usize..]));
    assert_eq!(queencount::list(&full).unwrap().count() as u128, expected[side as usize]);
}

/// These are too large for the oracle, and large enough for the split's units to hold many
/// choices of rows, with ties among their keys.
#[test]
fn the_split_equals_search_on_full_boards_with_holes() {
    let mut solved = 0;
    let with_holes = (10..=13).flat_map(|side| boards::with_holes(side, side).take(4));
    for (i, mut grid) in with_holes.enumerate() {
        // Half of those without symmetry also get a queen, whose lines drop out of the tables.
        if i % 4 == 0 {
            let square = grid.cells().filter(|cell| !grid.blocked.contains(cell)).nth(25 + i);
            grid.placed.extend(square);
        }
        let problem = Problem::new(grid.board(), Queens::Exactly(grid.rows));
        let count = |counter: Counter| counter.plan(&problem).unwrap().run().unwrap().total();
        let expected = count(Counter::new().method(Method::Search));
        for kernel in Kernel::available() {
            assert_eq!(
                count(Counter::new().method(Method::Split).kernel(kernel)),
                expected,
                "{grid:?}"
            );
        }
        solved += usize::from(expected.to_u128() > Some(0));
    }
    assert!(solved >= 12, "{solved}");
}
