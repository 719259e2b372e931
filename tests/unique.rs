//! Counts of symmetry classes equal the oracle's.

mod oracle;

use oracle::{Grid, boards};
use queencount::{Counter, Problem, Queens};

fn classes(grid: &Grid, queens: Queens) -> Vec<u128> {
    let plan = Counter::new().plan(&Problem::new(grid.board(), queens).unique()).unwrap();
    plan.run().unwrap().iter().map(|(_, count)| count.to_u128().unwrap()).collect()
}

fn check(grid: Grid) {
    let expected = grid.class_counts();
    assert_eq!(classes(&grid, Queens::All), expected, "{grid:?}");
    for (k, &count) in (0..).zip(expected.iter().chain([&0])) {
        assert_eq!(classes(&grid, Queens::Exactly(k)), [count], "k = {k}, {grid:?}");
    }
}

#[test]
fn small_plain_boards() {
    boards::plain(8).for_each(check);
}

#[test]
fn random_boards() {
    boards::random(5, 8).take(400).for_each(check);
}

#[test]
fn wide_boards_with_few_free_squares() {
    boards::sparse(6, 12).take(10).for_each(check);
}

#[test]
fn the_centre_taken_or_blocked() {
    for side in [1, 5, 7] {
        let centre = [(side / 2, side / 2)];
        check(Grid { placed: centre.into(), ..Grid::plain(side, side) });
        check(Grid { blocked: centre.into(), ..Grid::plain(side, side) });
    }
}

#[test]
fn placed_queens_that_keep_only_the_turns() {
    let placed = [(0, 3), (3, 10), (10, 7), (7, 0)].into();
    check(Grid { placed, ..Grid::plain(11, 11) });
}
