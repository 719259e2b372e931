//! Listings equal the oracle's, line for line.

mod oracle;

use oracle::{Grid, Line, boards};
use queencount::{Board, ErrorKind, Placement, Problem, Queens, list};

fn cells(placement: &Placement) -> impl Iterator<Item = (u64, u64)> {
    placement.queens().iter().map(|queen| (queen.row(), queen.col()))
}

fn lines(grid: &Grid, problem: &Problem) -> impl Iterator<Item = Line> {
    list(problem).unwrap().map(|placement| grid.line(cells(&placement)))
}

fn check(grid: Grid) {
    for (unique, expected) in [(false, grid.placements()), (true, grid.classes())] {
        let listed = |queens| {
            let problem = Problem::new(grid.board(), queens);
            lines(&grid, &if unique { problem.unique() } else { problem }).collect::<Vec<_>>()
        };
        assert_eq!(listed(Queens::All), expected, "unique: {unique}, {grid:?}");
        for k in 0..=grid.rows.min(grid.cols) + 1 {
            let of_k = expected.iter().filter(|line| oracle::queens(line) as u64 == k);
            let of_k: Vec<_> = of_k.cloned().collect();
            assert_eq!(listed(Queens::Exactly(k)), of_k, "unique: {unique}, k = {k}, {grid:?}");
        }
    }
}

fn first(rows: u64, cols: u64, k: u64) -> Placement {
    let problem = Problem::new(Board::new(rows, cols).unwrap(), Queens::Exactly(k));
    list(&problem).unwrap().next().unwrap()
}

#[test]
fn small_plain_boards() {
    boards::plain(7).for_each(check);
}

#[test]
fn random_boards() {
    boards::random(3, 7).take(300).for_each(check);
}

#[test]
fn wide_boards_with_few_free_squares() {
    boards::sparse(4, 10).take(10).for_each(check);
}

#[test]
fn the_first_of_25_queens_is_the_first_that_plain_backtracking_finds() {
    fn complete(cols: &mut Vec<u64>) -> bool {
        let row = cols.len() as u64;
        for col in 0..25 {
            if (0..).zip(&*cols).all(|(r, c)| ![0, row - r].contains(&c.abs_diff(col))) {
                cols.push(col);
                if cols.len() == 25 || complete(cols) {
                    return true;
                }
                cols.pop();
            }
        }
        false
    }
    let mut expected = Vec::new();
    assert!(complete(&mut expected));
    assert!(cells(&first(25, 25, 25)).eq((0..).zip(expected)));
}

#[test]
fn a_huge_board_starts_at_its_bottom_left() {
    let side = 10_u64.pow(18);
    assert!(cells(&first(side, side, 3)).eq([(side - 3, 0), (side - 2, 2), (side - 1, 4)]));
    assert!(cells(&first(side, 2, 2)).eq([(side - 3, 0), (side - 1, 1)]));
}

#[test]
fn a_large_blocked_board_is_listed_without_looking_ahead() {
    let mut grid = Grid::plain(200, 200);
    grid.blocked.extend([(197, 0), (199, 0)]);
    let mut placements = list(&Problem::new(grid.board(), Queens::Exactly(3))).unwrap();
    assert!(cells(&placements.next().unwrap()).eq([(197, 1), (198, 3), (199, 5)]));
}

#[test]
fn a_finished_listing_stays_finished() {
    let mut placements = list(&Problem::new(Board::new(2, 3).unwrap(), Queens::Total)).unwrap();
    assert_eq!(placements.by_ref().count(), 9);
    assert_eq!(placements.next(), None);
}

#[test]
fn more_queens_than_memory_holds_are_refused() {
    let problem = Problem::new(Board::new(1 << 40, 1 << 40).unwrap(), Queens::Exactly(1 << 39));
    assert_eq!(list(&problem).unwrap_err().kind(), ErrorKind::OutOfReach);
}
