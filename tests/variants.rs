//! Every piece on every surface equals the oracle, by every method that takes it.

mod oracle;

use std::collections::HashMap;

use oracle::{Grid, HALF_TURN, QUARTER_TURN, boards};
use queencount::{Counter, ErrorKind, Problem, Queens, Turn};

/// A case estimated above this is left out, to keep the tests quick.
const MAX_SECONDS: f64 = 0.003;

/// Each method with its own choice of a scheme, and then each scheme of search.
fn counters() -> Vec<(&'static str, Counter)> {
    let counter = || Counter::new().threads(1);
    let methods = ["split", "strip", "patterns", "formula", "groups"];
    let methods = methods.map(|name| (name, counter().method(name.parse().unwrap())));
    let schemes = ["search-rows-1", "search-lists-1"];
    let schemes = schemes.map(|name| (name, counter().scheme(name.parse().unwrap())));
    methods.into_iter().chain(schemes).chain([("the planner", counter())]).collect()
}

/// Every k singly, one too many, and all at once, with the expected counts.
fn cases(counts: &[u128]) -> impl Iterator<Item = (Queens, Vec<u128>)> {
    let singly = (0..).zip(counts.iter().chain([&0])).map(|(k, &n)| (Queens::Exactly(k), vec![n]));
    singly.chain([(Queens::All, counts.to_vec())])
}

/// The counts, unless the counter refuses, or takes longer than `seconds`.
fn count(counter: &Counter, problem: &Problem, seconds: f64) -> Option<Vec<u128>> {
    let plan = match counter.plan(problem) {
        Ok(plan) => Some(plan).filter(|plan| plan.seconds() <= seconds)?,
        Err(error) if error.kind() == ErrorKind::OutOfReach => return None,
        Err(error) => panic!("{error} on {problem:?}"),
    };
    Some(plan.run().unwrap().iter().map(|(_, count)| count.to_u128().unwrap()).collect())
}

/// Search must take every case, and groups every torus with holes.
fn check(grids: impl Iterator<Item = Grid>, counters: &[(&str, Counter)]) {
    for grid in grids.flat_map(Grid::variants) {
        for (queens, expected) in cases(&grid.counts()) {
            let problem = Problem::new(grid.board(), queens);
            for (name, counter) in counters {
                let must = name.starts_with("search")
                    || *name == "groups" && grid.is_torus && !grid.blocked.is_empty();
                match count(counter, &problem, if must { f64::MAX } else { MAX_SECONDS }) {
                    Some(counts) => assert_eq!(counts, expected, "{name} on {problem:?}"),
                    None => assert!(!must, "{name} refuses {problem:?}"),
                }
            }
        }
    }
}

#[test]
fn small_plain_boards() {
    check(
        boards::plain(6).chain([Grid::plain(7, 7), Grid::plain(4, 8), Grid::plain(9, 6)]),
        &counters(),
    );
}

#[test]
fn random_boards() {
    check(boards::random(11, 8).take(40), &counters());
}

#[test]
fn wide_boards() {
    let mut counters = counters();
    counters.retain(|(name, _)| name.starts_with("search") || *name == "groups");
    check(
        boards::sparse(12, 14).take(2).chain([Grid::plain(2, 66), Grid::plain(3, 12)]),
        &counters,
    );
}

/// The classes, the placements that each turn fixes, and their classes.
fn check_symmetry(grids: impl Iterator<Item = Grid>) {
    let counter = Counter::new().threads(1);
    let turns = [None, Some((Turn::Half, HALF_TURN)), Some((Turn::Quarter, QUARTER_TURN))];
    for grid in grids {
        let turns = &turns[..if grid.rows == grid.cols { 3 } else { 2 }];
        for (turn, unique) in turns.iter().flat_map(|&turn| [(turn, false), (turn, true)]).skip(1) {
            let expected = grid.tally(&grid.select(turn.map(|turn| turn.1), unique));
            for (queens, expected) in cases(&expected) {
                let problem = Problem::new(grid.board(), queens);
                let problem = turn.into_iter().fold(problem, |p, turn| p.symmetric(turn.0));
                let problem = if unique { problem.unique() } else { problem };
                assert_eq!(count(&counter, &problem, f64::MAX), Some(expected), "{problem:?}");
            }
        }
    }
}

fn with_variants(grid: Grid) -> impl Iterator<Item = Grid> {
    grid.clone().variants().chain([grid])
}

#[test]
fn symmetry_on_plain_boards() {
    let sides =
        [(6, 6), (4, 8), (6, 4), (3, 6), (5, 7)].map(|(rows, cols)| Grid::plain(rows, cols));
    let small = boards::plain(5).filter(|grid| grid.rows.abs_diff(grid.cols) < 3);
    check_symmetry(small.chain(sides).flat_map(with_variants));
}

#[test]
fn symmetry_on_random_boards() {
    check_symmetry(boards::random(13, 6).take(30).flat_map(with_variants));
    check_symmetry(boards::sparse(14, 12).take(2).flat_map(with_variants));
}

#[test]
fn symmetry_on_tori_whose_marks_repeat() {
    let grids = boards::periodic(15, 6).take(20).flat_map(Grid::variants);
    check_symmetry(grids.filter(|grid| grid.is_torus));
}

/// With so many squares, the search over lists counts its last two queens without a visit.
#[test]
fn pairs_on_large_boards() {
    let lists = Counter::new().scheme("search-lists-1".parse().unwrap());
    for (rows, cols) in [(24, 24), (20, 30), (2, 280), (4, 142)] {
        for grid in (Grid { blocked: [(1, 1)].into(), ..Grid::plain(rows, cols) }).variants() {
            let free: Vec<_> = grid.cells().filter(|cell| !grid.blocked.contains(cell)).collect();
            // An attack depends only on the step between the two cells.
            let mut attacks = HashMap::new();
            let pairs = free.iter().flat_map(|&a| free.iter().map(move |&b| (a, b)));
            let peaceful = pairs.filter(|&(a, b)| {
                let step = || (b.0 - a.0, b.1.wrapping_sub(a.1));
                a.0 < b.0 && !*attacks.entry(step()).or_insert_with(|| grid.attacks(a, b))
            });
            let (problem, expected) =
                (Problem::new(grid.board(), Queens::Exactly(2)), peaceful.count());
            assert_eq!(
                count(&lists, &problem, f64::MAX),
                Some(vec![expected as u128]),
                "{problem:?}"
            );
        }
    }
}

#[test]
fn many_lengths_at_once_are_for_queens_alone() {
    for grid in Grid::plain(4, 4).variants() {
        let (shortest, longest) = (grid.board(), Grid { cols: 9, ..grid }.board());
        let refusal = Counter::new().plan_lengths(&shortest, &longest, 4).unwrap_err();
        assert_eq!(refusal.kind(), ErrorKind::OutOfReach);
    }
}
