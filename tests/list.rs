//! Listings equal the oracle's, line for line.

mod oracle;

use std::ops::ControlFlow;

use oracle::{Grid, Line, boards};
use queencount::{Board, Counter, ErrorKind, Placement, Problem, Queens, Square, Turn, list};

fn cells(placement: &Placement) -> impl Iterator<Item = (u64, u64)> {
    placement.queens().iter().map(|queen| (queen.row(), queen.col()))
}

fn lines(grid: &Grid, problem: &Problem) -> impl Iterator<Item = Line> {
    list(problem).unwrap().map(|placement| grid.line(cells(&placement)))
}

fn check(grid: Grid) {
    check_selection(&grid, None);
}

fn check_turns(grid: Grid) {
    check_selection(&grid, Some((Turn::Half, oracle::HALF_TURN)));
    if grid.rows == grid.cols {
        check_selection(&grid, Some((Turn::Quarter, oracle::QUARTER_TURN)));
    }
}

fn check_selection(grid: &Grid, turn: Option<(Turn, u8)>) {
    for unique in [false, true] {
        let expected = grid.select(turn.map(|turn| turn.1), unique);
        let listed = |queens| {
            let problem = Problem::new(grid.board(), queens);
            let problem = turn.iter().map(|turn| turn.0).fold(problem, Problem::symmetric);
            lines(grid, &if unique { problem.unique() } else { problem }).collect::<Vec<_>>()
        };
        assert_eq!(listed(Queens::All), expected, "unique: {unique}, {turn:?}, {grid:?}");
        for k in 0..=grid.rows.min(grid.cols) + 1 {
            let of_k = expected.iter().filter(|line| oracle::queens(line) as u64 == k);
            let of_k: Vec<_> = of_k.cloned().collect();
            assert_eq!(
                listed(Queens::Exactly(k)),
                of_k,
                "unique: {unique}, {turn:?}, k = {k}, {grid:?}"
            );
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
fn every_piece_on_every_surface() {
    let grids = boards::plain(4)
        .chain(boards::random(5, 6).take(40))
        .chain(boards::periodic(6, 6).take(10));
    let wide = [Grid::plain(2, 66), Grid::plain(65, 2)];
    grids.chain(wide).flat_map(Grid::variants).for_each(check);
}

#[test]
fn symmetric_placements() {
    boards::plain(6).chain(boards::random(7, 7).take(40)).for_each(check_turns);
    let grids =
        boards::plain(5).chain(boards::random(8, 6).take(25)).chain(boards::periodic(9, 6).take(5));
    grids.flat_map(Grid::variants).for_each(check_turns);
    let oblong =
        Problem::new(Board::new(4, 5).unwrap(), Queens::Exactly(3)).symmetric(Turn::Quarter);
    assert_eq!(list(&oblong).unwrap_err().kind(), ErrorKind::Input);
}

/// These are too large for the oracle to list, but not for it to judge.
#[test]
fn large_variants_give_as_many_valid_placements_as_are_counted() {
    let mut rng = fastrand::Rng::with_seed(2);
    let cases = [
        (70, 70, 3, None),
        (67, 134, 3, None),
        (64, 64, 3, None),
        (66, 66, 4, Some(Turn::Half)),
        (69, 69, 9, Some(Turn::Quarter)),
        (13, 13, 13, Some(Turn::Quarter)),
        (11, 11, 11, Some(Turn::Half)),
    ];
    for (rows, cols, k, turn) in cases {
        let mut grid = Grid::plain(rows, cols);
        if rows > 60 {
            let images: &[u8] = if rows == cols && turn.is_some() { &[0, 3, 5, 6] } else { &[0] };
            grid.blocked = grid.cells().collect();
            for nth in 0..24 / images.len() {
                // Many lie near an edge, where leaps and diagonals wrap.
                let mut at = |side| {
                    if nth % 3 == 0 { rng.u64(..side) } else { (side - 3 + rng.u64(..6)) % side }
                };
                let cell = (at(rows), at(cols));
                for &symmetry in images {
                    let image = grid.map(symmetry, cell);
                    grid.blocked.remove(&image);
                }
            }
        }
        for grid in grid.variants() {
            let problem = Problem::new(grid.board(), Queens::Exactly(k));
            let problem = turn.into_iter().fold(problem, Problem::symmetric);
            let listed: Vec<_> = list(&problem).unwrap().collect();
            let count = Counter::new().threads(1).plan(&problem).unwrap().run().unwrap().total();
            assert_eq!(
                count.to_u128(),
                Some(listed.len() as u128),
                "{rows}x{cols}, {:?}",
                grid.piece
            );
            assert!(listed.iter().all(|placement| grid.is_peaceful(cells(placement))));
            assert!(
                listed
                    .iter()
                    .map(|placement| grid.line(cells(placement)))
                    .is_sorted_by(|a, b| a < b)
            );
        }
    }
}

#[test]
fn looking_ahead_keeps_to_the_variant() {
    let mut rng = fastrand::Rng::with_seed(4);
    let mut grid = Grid::plain(23, 23);
    // This line suits every piece on either surface.
    grid.blocked =
        grid.cells().filter(|&(row, col)| col != 3 * row % 23 && rng.u32(..100) >= 22).collect();
    for grid in grid.variants() {
        let problem = Problem::new(grid.board(), Queens::Exactly(23));
        let first =
            |counter: Counter| counter.plan_listing(&problem).unwrap().take(30).collect::<Vec<_>>();
        let helped = first(Counter::new());
        assert!(
            !helped.is_empty() && helped == first(Counter::new().memory(0)),
            "{:?}",
            grid.piece
        );
    }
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
fn a_large_blocked_board_starts_at_its_bottom_left() {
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

#[test]
fn plain_boards_on_either_side_of_a_word() {
    [(2, 63), (2, 64), (2, 65), (2, 129), (70, 2)]
        .into_iter()
        .for_each(|(rows, cols)| check(Grid::plain(rows, cols)));
}

#[test]
fn looking_ahead_passes_over_no_placement() {
    let mut rng = fastrand::Rng::with_seed(9);
    for (rows, cols, k, percent) in
        [(22, 22, 22, 27), (22, 22, 21, 12), (22, 70, 22, 2), (70, 22, 22, 1)]
    {
        let mut grid = Grid::plain(rows, cols);
        // Even columns and then odd ones are a placement, so there is something to pass over.
        let is_kept = |row, col| row < 22 && col == (2 * row + 1) % 23;
        let is_blocked = |&(row, col): &_| !is_kept(row, col) && rng.u32(..100) >= percent;
        grid.blocked = grid.cells().filter(is_blocked).collect();
        let problem = Problem::new(grid.board(), Queens::Exactly(k));
        let first = |counter: Counter| {
            counter.plan_listing(&problem).unwrap().take(300).collect::<Vec<_>>()
        };
        let helped = first(Counter::new());
        assert!(!helped.is_empty(), "{rows} x {cols}");
        // With no memory there is no look-ahead.
        assert_eq!(helped, first(Counter::new().memory(0)));
    }
}

#[test]
fn a_large_board_with_a_few_cramped_lines_ends_at_once() {
    type Blocks = fn(u64, u64) -> bool;
    let boards: [(u64, Blocks); 6] = [
        (300, |row, col| row >= 297 && col >= 2),
        (300, |row, col| col >= 297 && row >= 2),
        (300, |row, col| row >= 297 && col >= 3),
        (300, |row, col| row >= 260 && col >= 39),
        (300, |row, col| row >= 280 && !(300..319).contains(&(row + col))),
        (299, |row, col| {
            row >= 297 && col >= 3 || (150..153).contains(&row) && !(40..43).contains(&col)
        }),
    ];
    for (k, blocks) in boards {
        let mut grid = Grid::plain(300, 300);
        grid.blocked = grid.cells().filter(|&(row, col)| blocks(row, col)).collect();
        assert_eq!(list(&Problem::new(grid.board(), Queens::Exactly(k))).unwrap().next(), None);
    }
}

#[test]
fn a_listing_that_finds_nothing_shows_progress_and_can_be_stopped() {
    let mut placements =
        list(&Problem::new(Board::new(500, 500).unwrap(), Queens::Exactly(500))).unwrap();
    let mut shown = Vec::new();
    let stopped = placements.next_with(|progress| {
        shown.push(progress.fraction());
        if shown.len() < 3 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert_eq!(stopped.unwrap_err().kind(), ErrorKind::Incomplete);
    assert!(shown.is_sorted() && shown[2] > 0.0 && shown[2] < 0.01, "{shown:?}");
}

#[test]
fn a_stopped_listing_goes_on_where_it_was() {
    let mut placements = list(&Problem::new(Board::new(1, 2).unwrap(), Queens::All)).unwrap();
    assert!(placements.next_with(|_| ControlFlow::Break(())).is_err());
    assert_eq!(placements.next_with(|_| ControlFlow::Continue(())), Ok(Some(&[][..])));
    assert_eq!(placements.last().unwrap().queens(), [Square::new(0, 1)]);
}

#[cfg(feature = "cli")]
mod common;

#[cfg(feature = "cli")]
mod command_line {
    use crate::common::run;

    #[test]
    fn long_gaps_and_large_columns_are_printed_in_full() {
        run("list 20x1 1 --limit 1").prints(&format!("{}1\n", "0 ".repeat(19)));
        let columns: String = (1..=120).map(|col| format!("{col}\n")).collect();
        run("list 1x120").prints(&columns);
        let grid = format!("# Q {}# {}.\n", ". ".repeat(9), ". ".repeat(17));
        run("list 1x30 --block a1,l1 --limit 1 --format grid").prints(&grid);
    }

    #[test]
    fn variants_and_turns() {
        run("list 5 --torus --unique").prints("1 3 5 2 4\n");
        run("list 2 --piece semi-queen").prints("1 2\n");
        run("list 5 --symmetric quarter-turn").prints("2 5 3 1 4\n4 1 3 5 2\n");
        run("list 1000 --torus").prints("");
        run("list 4x5 --symmetric quarter-turn").fails(2).says("square");
        run("list 3000 2 --symmetric half-turn").fails(3).says("limited");
    }

    #[test]
    fn a_time_out_leaves_whole_lines_and_nothing_that_looks_finished() {
        run("list 500 --timeout 100ms").fails(4).says("out of time");
        let ran = run("list 17 --timeout 100ms");
        assert_eq!(ran.code, Some(4));
        assert!(ran.stdout.split_inclusive('\n').all(|line| line.len() == 42));
        assert!(!run("list 17 --timeout 100ms --format json").stdout.ends_with("]]\n"));
    }

    #[test]
    #[cfg(unix)]
    fn a_signal_ends_it_while_it_searches_or_waits_for_its_reader_or_prints_one_line() {
        use std::io::Read;
        use std::os::unix::process::ExitStatusExt;
        use std::process::{Command, Stdio};

        use crate::common::{Ran, queencount};

        for (args, is_read) in
            [("list 500", true), ("list 100 3", false), ("list 1000000000000000 1", true)]
        {
            let mut command = queencount(&format!("{args} --progress"));
            command.stdout(if is_read { Stdio::null() } else { Stdio::piped() });
            let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
            // The first line of progress says that it has begun.
            child.stderr.as_mut().unwrap().read_exact(&mut [0]).unwrap();
            std::thread::sleep(std::time::Duration::from_millis(100));
            let kill = format!("kill -INT {}", child.id());
            Ran::of(Command::new("sh").args(["-c", &kill])).prints("");
            assert_eq!(child.wait().unwrap().signal(), Some(libc::SIGINT), "{args}");
        }
    }
}
