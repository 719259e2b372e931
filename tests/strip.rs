//! The strip method against the oracle and the other methods. `few_queens` has its published counts.

mod oracle;

use std::ops::ControlFlow;

use fastrand::Rng;
use oracle::{Grid, HALF_TURN, Kind, boards};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use queencount::{Board, Count, Counter, Counts, ErrorKind, Method, Problem, Queens, Square, Turn};

const LONGEST: u64 = 1_000_000_000_000_000_000;

fn by(method: Method) -> Counter {
    Counter::new().method(method)
}

fn count(counter: &Counter, board: &Board, queens: Queens) -> Vec<Count> {
    listed(&counter.plan(&Problem::new(board.clone(), queens)).unwrap().run().unwrap())
}

fn listed(counts: &Counts) -> Vec<Count> {
    counts.iter().map(|(_, count)| count.clone()).collect()
}

fn marked(rows: u64, cols: u64, blocked: &[(u64, u64)], placed: &[(u64, u64)]) -> Grid {
    let placed = placed.iter().copied().collect();
    Grid {
        rows,
        cols,
        blocked: &blocked.iter().copied().collect() - &placed,
        placed,
        ..Grid::default()
    }
}

fn check_against_the_oracle(grid: &Grid) {
    let expected: Vec<_> = grid.counts().into_iter().map(Count::from).collect();
    let (strip, board) = (by(Method::Strip), grid.board());
    assert_eq!(count(&strip, &board, Queens::All), expected, "{grid:?}");
    for (k, expected) in (0..).zip(expected) {
        assert_eq!(count(&strip, &board, Queens::Exactly(k)), [expected], "k = {k} on {grid:?}");
    }
}

/// Up to `rows` by `cols`, with a few holes and placed queens, so that equal columns form runs.
fn thin_grids(rows: u64, cols: u64) -> impl Strategy<Value = Grid> {
    (1..=rows, 1..=cols).prop_flat_map(|(rows, cols)| {
        let cells = |most| prop::collection::vec((0..rows, 0..cols), 0..=most);
        (cells(4), cells(2))
            .prop_map(move |(blocked, placed)| marked(rows, cols, &blocked, &placed))
    })
}

fn transposed(grid: &Grid) -> Grid {
    let [blocked, placed] = [&grid.blocked, &grid.placed]
        .map(|cells| cells.iter().map(|&(row, col)| (col, row)).collect());
    Grid { rows: grid.cols, cols: grid.rows, blocked, placed, ..Grid::default() }
}

#[test]
fn small_boards_equal_the_oracle() {
    let all = boards::plain(7).chain(boards::random(13, 7).take(300));
    all.for_each(|grid| check_against_the_oracle(&grid));
}

/// The same squares for a random piece, with edges and without regions.
fn with_piece(grid: Grid, rng: &mut Rng) -> Grid {
    let grid = boards::with_rules(grid, rng);
    Grid { is_torus: false, is_cylinder: false, regions: Vec::new(), ..grid }
}

/// Long enough for the sweep to leap, lying or standing, and with up to two holes.
fn long_grids(seed: u64) -> impl Iterator<Item = Grid> {
    let mut rng = Rng::with_seed(seed);
    std::iter::repeat_with(move || {
        let (rows, cols) = rng.choice([(2, 40), (3, 30), (4, 18)]).unwrap();
        let cols = rng.u64(cols / 2..cols);
        let holes: Vec<_> = (0..rng.u8(..3)).map(|_| (rng.u64(..rows), rng.u64(..cols))).collect();
        let grid = marked(rows, cols, &holes, &[]);
        with_piece(if rng.bool() { grid } else { transposed(&grid) }, &mut rng)
    })
}

#[test]
fn any_piece_equals_the_oracle() {
    let mut rng = Rng::with_seed(14);
    let small = boards::random(14, 7).take(150).map(|grid| with_piece(grid, &mut rng));
    small.chain(long_grids(14).take(40)).for_each(|grid| check_against_the_oracle(&grid));
}

#[test]
fn leapers_on_a_cylinder_equal_the_oracle() {
    for (grid, leap) in boards::random(15, 6).take(60).zip([(1, 1), (1, 2), (2, 5)].iter().cycle())
    {
        let (piece, leapers) = (Kind::Rook, vec![*leap]);
        check_against_the_oracle(&Grid { is_cylinder: true, piece, leapers, ..grid });
    }
}

/// Their states have 2, 4 and 16 words.
#[test]
fn pieces_with_a_long_reach_equal_search() {
    for (piece, rows, cols) in [
        ("rook+leaper:1,30", 4, 50),
        ("queen+leaper:2,70", 3, 150),
        ("semi-queen+rider:1,70", 3, 300),
    ] {
        let board = Board::new(rows, cols).unwrap().with_piece(piece.parse().unwrap());
        let [strip, search] =
            [Method::Strip, Method::Search].map(|method| count(&by(method), &board, Queens::All));
        assert_eq!(strip, search, "{piece}");
    }
}

#[test]
fn published_variants() {
    let tables = [include_str!("published/variants.tsv"), include_str!("published/pieces.tsv")];
    let mut checked = 0;
    for line in tables.into_iter().flat_map(str::lines) {
        let cells: Vec<_> = line.split('\t').collect();
        let [piece, surface, rows, cols, k, "all", expected, _] = cells[..] else { continue };
        let board = Board::new(rows.parse().unwrap(), cols.parse().unwrap()).unwrap();
        let board = board.with_surface(surface.parse().unwrap()).with_piece(piece.parse().unwrap());
        let problem = Problem::new(board, k.parse().map_or(Queens::Total, Queens::Exactly));
        if let Some(plan) = by(Method::Strip).plan(&problem).ok().filter(|p| p.seconds() < 0.01) {
            assert_eq!(plan.run().unwrap().total().to_string(), expected, "{line}");
            checked += 1;
        }
    }
    assert!(checked >= 300, "{checked}");
}

fn by_scheme(name: &str, problem: &Problem) -> Vec<Count> {
    let plan = Counter::new().scheme(name.parse().unwrap()).plan(problem).unwrap();
    listed(&plan.run().unwrap())
}

#[test]
fn halves_equal_the_oracle() {
    let mut rng = Rng::with_seed(16);
    let small = boards::plain(7).chain(boards::random(16, 7).take(80));
    let small = small.map(|grid| if rng.bool() { grid } else { with_piece(grid, &mut rng) });
    for grid in small.chain(long_grids(16).take(15)) {
        let all = Problem::new(grid.board(), Queens::All);
        let turned = all.clone().symmetric(Turn::Half);
        for (problem, turn, unique) in [
            (all.unique(), None, true),
            (turned.clone().unique(), Some(HALF_TURN), true),
            (turned, Some(HALF_TURN), false),
        ] {
            let expected = grid.tally(&grid.select(turn, unique)).into_iter().map(Count::from);
            assert_eq!(
                by_scheme("strip-halves-1", &problem),
                Vec::from_iter(expected),
                "{problem:?}"
            );
        }
    }
}

/// The sweep leaps between the holes, and the plain boards come from the polynomial.
#[test]
fn halves_of_long_boards_equal_search() {
    for (rows, cols, piece, holes) in [
        (8, 90, Kind::Queen, &[][..]),
        (7, 151, Kind::Queen, &[(1, 30), (3, 74)]),
        (7, 121, Kind::Amazon, &[]),
        (6, 200, Kind::SemiQueen, &[(0, 50)]),
    ] {
        let board = Grid { piece, ..marked(rows, cols, holes, &[]) }.board();
        let problem = Problem::new(board, Queens::All).symmetric(Turn::Half);
        let searched = by(Method::Search).plan(&problem).unwrap().run().unwrap();
        assert_eq!(by_scheme("strip-halves-1", &problem), listed(&searched), "{problem:?}");
    }
}

#[test]
fn the_planner_takes_halves_for_long_boards() {
    for piece in ["queen", "amazon"] {
        let board = Board::new(8, LONGEST).unwrap().with_piece(piece.parse().unwrap());
        let problem = Problem::new(board, Queens::Exactly(8));
        for problem in [problem.clone().unique(), problem.symmetric(Turn::Half)] {
            let scheme = Counter::new().plan(&problem).unwrap().scheme();
            assert_eq!(scheme.unwrap().to_string(), "strip-halves-1");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 60,
        rng_seed: RngSeed::Fixed(13),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn long_boards_equal_the_oracle(grid in prop_oneof![thin_grids(3, 60), thin_grids(4, 32)]) {
        check_against_the_oracle(&grid);
        let [along, across] = [&grid, &transposed(&grid)].map(Grid::board);
        let strip = by(Method::Strip);
        prop_assert_eq!(count(&strip, &along, Queens::All), count(&strip, &across, Queens::All));
    }

    #[test]
    fn every_length_at_once_equals_each_alone(grid in thin_grids(6, 9), more in 0..50_u64, edge in 0..3) {
        let board = |more| {
            let longer = Grid { cols: grid.cols + more, ..grid.clone() };
            let upside_down = |cells: &std::collections::BTreeSet<_>| {
                cells.iter().map(|&(row, col)| (row, longer.cols - 1 - col)).collect()
            };
            let [blocked, placed] = [&grid.blocked, &grid.placed].map(upside_down);
            match edge {
                0 => longer.board(),
                1 => transposed(&longer).board(),
                _ => transposed(&Grid { blocked, placed, ..longer }).board(),
            }
        };
        let lengths = Counter::new().plan_lengths(&board(0), &board(more), u64::MAX).unwrap();
        let at_once: Vec<_> = lengths.run_with(|_| ControlFlow::Continue(())).unwrap().collect();
        prop_assert_eq!(at_once.len() as u64, more + 1);
        for (more, counts) in (0..).zip(&at_once) {
            let mut alone = count(&by(Method::Strip), &board(more), Queens::All);
            alone.resize(alone.len().max(counts.iter().count()), Count::default());
            prop_assert_eq!(listed(counts), alone);
        }
    }
}

/// All columns are alike here, but sets of rows cannot be moved up or down.
#[test]
fn boards_that_lack_whole_rows_equal_the_oracle() {
    for (rows, cols, lacking) in [(4, 5, &[1][..]), (5, 14, &[1, 2]), (6, 9, &[2, 4])] {
        let mut grid = Grid::plain(rows, cols);
        grid.blocked = grid.cells().filter(|(row, _)| lacking.contains(row)).collect();
        check_against_the_oracle(&grid);
        check_against_the_oracle(&transposed(&grid));
    }
}

#[test]
fn boards_beyond_the_oracle_equal_the_split() {
    let holes = [(0, 0), (3, 5), (4, 5), (7, 16)];
    for grid in [marked(9, 17, &[], &[]), marked(8, 20, &holes, &[]), marked(19, 9, &[], &[(6, 4)])]
    {
        let [strip, split] = [Method::Strip, Method::Split]
            .map(|method| count(&by(method), &grid.board(), Queens::All));
        assert_eq!(strip, split, "{grid:?}");
    }
}

#[test]
fn few_queens_on_wide_boards_equal_patterns() {
    for (rows, cols, k) in [(32, 33, 3), (32, LONGEST, 3), (1000, 17, 4), (12, 45, 5)] {
        let board = Board::new(rows, cols).unwrap();
        let [strip, patterns] = [Method::Strip, Method::Patterns]
            .map(|method| count(&by(method), &board, Queens::Exactly(k)));
        assert_eq!(strip, patterns, "{rows}x{cols} {k}");
    }
}

/// A placement has a queen on a square or not. The plain board takes no leap and the others do, in
/// counts of one, two and three words.
#[test]
fn a_hole_and_a_queen_on_a_long_board_add_up() {
    for (rows, cols, cell) in [(6, 500, (2, 250)), (7, 5000, (0, 17)), (8, 70_000, (5, 60_000))] {
        let [plain, hole, queen] = [(&[][..], &[][..]), (&[cell], &[]), (&[], &[cell])]
            .map(|(blocked, placed)| marked(rows, cols, blocked, placed).board())
            .map(|board| count(&by(Method::Strip), &board, Queens::All));
        for k in 0..=rows as usize {
            assert_eq!(&hole[k] + &queen[k], plain[k], "{rows} rows");
        }
    }
}

#[test]
fn threads_do_not_change_a_count() {
    let problem = Problem::new(Board::new(10, 10).unwrap(), Queens::Exactly(10));
    let plan = by(Method::Strip).threads(2).plan(&problem).unwrap();
    assert_eq!((plan.threads(), plan.run().unwrap().total()), (2, 724.into()));
}

#[test]
fn a_run_shows_its_progress_and_stops() {
    let problem = Problem::new(Board::new(12, 100).unwrap(), Queens::All);
    let plan = by(Method::Strip).threads(1).memory(4 << 30).plan(&problem).unwrap();
    let stopped = plan.run_with(|progress| match progress.fraction() > 0.0 {
        true => ControlFlow::Break(()),
        false => ControlFlow::Continue(()),
    });
    assert_eq!(stopped.unwrap_err().kind(), ErrorKind::Incomplete);
}

#[test]
fn the_planner_takes_strip_for_thin_boards() {
    let mut holed = Board::new(50, 9).unwrap();
    holed.block(Square::new(20, 3)).unwrap();
    for board in [Board::new(8, 33).unwrap(), Board::new(LONGEST, 10).unwrap(), holed] {
        let plan = Counter::new().plan(&Problem::new(board, Queens::All)).unwrap();
        assert_eq!(plan.method(), Method::Strip);
    }
}

#[test]
fn what_does_not_fit_is_refused_when_it_is_planned() {
    for (rows, k, cause) in [(11, 11, "memory"), (33, 2, "at most 32"), (32, 32, "strip")] {
        let problem = Problem::new(Board::new(rows, LONGEST).unwrap(), Queens::Exactly(k));
        let error = by(Method::Strip).memory(50 << 20).plan(&problem).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::OutOfReach);
        assert!(error.to_string().contains(cause), "{error}");
    }
    let unrelated = [(4, 5), (5, 6)].map(|(rows, cols)| Board::new(rows, cols).unwrap());
    let error = Counter::new().plan_lengths(&unrelated[0], &unrelated[1], 4).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Input);
}
