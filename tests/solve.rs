//! `solve` finds a placement exactly where the oracle has one, and goes far beyond the oracle.

#[path = "solve/export.rs"]
mod export;
mod oracle;

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use fastrand::Rng;
use oracle::{Grid, boards};
use queencount::{
    Board, Counter, ErrorKind, Piece, Placement, Problem, Queens, Solver, Square, Turn,
};

const PIECES: [Piece; 3] = [Piece::Queen, Piece::SemiQueen, Piece::Amazon];

fn solver(board: &Board, k: u64) -> Solver {
    Counter::new().plan_solution(&Problem::new(board.clone(), Queens::Exactly(k))).unwrap()
}

/// Whether there is a placement, which must be valid.
#[track_caller]
fn is_solved(board: &Board, k: u64) -> bool {
    solver(board, k).run().unwrap().inspect(|placement| check(board, k, placement)).is_some()
}

#[track_caller]
fn check(board: &Board, k: u64, placement: &Placement) {
    let queens = placement.queens();
    assert_eq!((queens.len() as u64, placement.attack_on(board)), (k, Ok(None)));
    assert!(queens.iter().all(|queen| queen.row() < board.rows() && queen.col() < board.cols()));
    assert!(queens.iter().all(|&queen| !board.is_blocked(queen)));
    assert!(board.placed().all(|queen| queens.binary_search(&queen).is_ok()));
}

fn agrees_with_the_oracle(grid: Grid) {
    let board = grid.board();
    for (k, count) in (0..).zip(grid.counts().into_iter().chain([0])) {
        assert_eq!(is_solved(&board, k), count > 0, "k = {k}, {grid:?}");
    }
}

/// A square board whose last `rows` rows have only the squares that `is_free` accepts.
fn cramped(side: u64, rows: u64, is_free: impl Fn(u64, u64) -> bool) -> Board {
    let mut board = Board::new(side, side).unwrap();
    for (row, col) in (0..rows).flat_map(|row| (0..side).map(move |col| (row, col))) {
        if !is_free(row, col) {
            board.block(Square::new(side - rows + row, col)).unwrap();
        }
    }
    board
}

/// A square board with each square free at this rate in a thousand.
fn holed(seed: u64, side: u64, rate: u32) -> Board {
    let mut rng = Rng::with_seed(seed);
    let is_free: Vec<_> = (0..side * side).map(|_| rng.u32(..1000) < rate).collect();
    cramped(side, side, |row, col| is_free[(row * side + col) as usize])
}

#[test]
fn small_boards() {
    boards::plain(7).chain(boards::random(5, 7).take(300)).for_each(agrees_with_the_oracle);
}

#[test]
fn every_piece_on_every_surface() {
    let grids = boards::plain(6).chain(boards::random(7, 7).take(60));
    grids.flat_map(Grid::variants).for_each(agrees_with_the_oracle);
}

#[test]
fn a_plain_torus_holds_as_many_as_its_count_says() {
    for (side, piece) in (1..=12).flat_map(|side| PIECES.map(|piece| (side, piece))) {
        let board = Board::new(side, side).unwrap().torus().with_piece(piece);
        // Semi-queens are far too many to count on the larger ones.
        for k in (side.saturating_sub(2)..=side).filter(|_| side < 9 || piece != Piece::SemiQueen) {
            let problem = Problem::new(board.clone(), Queens::Exactly(k));
            let count = Counter::new().threads(1).plan(&problem).unwrap().run().unwrap().total();
            assert_eq!(is_solved(&board, k), count != 0.into(), "{k} on {board}");
        }
    }
}

#[test]
fn large_variants() {
    let huge = 10_u64.pow(18);
    for piece in PIECES {
        let board = |rows, cols| Board::new(rows, cols).unwrap().with_piece(piece);
        assert!(is_solved(&board(3000, 3000), 3000));
        for (rows, cols, k) in [
            (1001, 1001, 1001),
            (1000, 1000, 900),
            (300, 900, 280),
            (huge, huge, 500),
            (huge, 40, 30),
        ] {
            assert!(is_solved(&board(rows, cols).torus(), k), "{k} {piece}s on {rows}x{cols}");
        }
        assert!(
            !is_solved(&board(huge, huge).torus(), huge) && !is_solved(&board(huge, 6).torus(), 3)
        );
        let is_semi = piece == Piece::SemiQueen;
        assert_eq!(is_solved(&board(999, 999).torus(), 999), is_semi);
        assert_eq!(is_solved(&board(100, 100).torus(), 99), is_semi);

        let mut marked = board(1009, 1009).torus();
        marked.place(Square::new(5, 7)).unwrap();
        marked.place(Square::new(400, 90)).unwrap();
        marked.block(Square::new(0, 0)).unwrap();
        assert!(is_solved(&marked, 1009));
    }
}

#[test]
fn far_pieces_attack_the_corner_across_the_edges_of_a_torus() {
    for (side, piece) in
        [100, 10_u64.pow(18)].into_iter().flat_map(|side| PIECES.map(|piece| (side, piece)))
    {
        let mut board = Board::new(side, side).unwrap().torus().with_piece(piece);
        for (row, col) in
            [(side - 1, side - 1), (side - 2, 4), (7, side - 2), (side - 20, side - 17)]
        {
            board.place(Square::new(row, col)).unwrap();
        }
        for seed in 0..100 {
            check(&board, 9, &solver(&board, 9).seed(seed).run().unwrap().unwrap());
        }
    }
}

#[test]
fn a_turn_is_refused() {
    let problem = Problem::new(Board::new(4, 4).unwrap(), Queens::Exactly(4)).symmetric(Turn::Half);
    assert_eq!(Counter::new().plan_solution(&problem).unwrap_err().kind(), ErrorKind::Input);
}

#[test]
fn wide_boards_with_few_free_squares() {
    boards::sparse(6, 10).take(10).for_each(agrees_with_the_oracle);
}

#[test]
fn tight_boards_are_solved_where_their_count_is_above_zero() {
    let mut solved = 0;
    for board in (0..30).map(|seed| holed(seed, 22, 270)) {
        let problem = Problem::new(board.clone(), Queens::Exactly(22));
        let count = Counter::new().threads(1).plan(&problem).unwrap().run().unwrap().total();
        assert_eq!(is_solved(&board, 22), count != 0.into(), "{board:?}");
        solved += usize::from(count != 0.into());
    }
    assert!((5..25).contains(&solved), "{solved}");
}

#[test]
fn large_plain_boards() {
    let side = 10_u64.pow(18);
    for (rows, cols, k) in
        [(50_000, 50_000, 50_000), (999, 1000, 999), (side, 40, 40), (side, side, 500)]
    {
        assert!(is_solved(&Board::new(rows, cols).unwrap(), k));
    }
}

#[test]
fn queens_given_at_random_are_completed() {
    let mut rng = Rng::with_seed(8);
    for (side, given) in [(200, 100), (1000, 850), (10_000, 5000)] {
        let (mut board, mut held) = (Board::new(side, side).unwrap(), BTreeSet::new());
        while board.placed().len() < given {
            let (row, col) = (rng.u64(..side), rng.u64(..side));
            let lines = [(0, row), (1, col), (2, row + col), (3, side + row - col)];
            if !lines.iter().any(|line| held.contains(line)) {
                held.extend(lines);
                board.place(Square::new(row, col)).unwrap();
            }
        }
        assert!(is_solved(&board, side));
    }
}

#[test]
fn far_queens_still_attack_the_corner_that_is_searched() {
    let side = 10_u64.pow(18);
    let mut board = Board::new(side, side).unwrap();
    for (row, col) in [(side - 1, side - 1), (side - 9, 1), (2, side - 30), (side - 20, side - 17)]
    {
        board.place(Square::new(row, col)).unwrap();
    }
    for seed in 0..50 {
        check(&board, 9, &solver(&board, 9).seed(seed).run().unwrap().unwrap());
    }
}

#[test]
fn a_few_cramped_rows_decide_a_board_of_any_size() {
    for side in [300, 5000] {
        // Too few columns, which matching sees; and 3 x 3, which only a search does.
        for (rows, cols) in [(3, 2), (20, 19), (3, 3)] {
            let board = cramped(side, rows, |_, col| col < cols);
            assert!(!is_solved(&board, side) && is_solved(&board, side - 1), "{rows} x {cols}");
        }
        assert!(is_solved(&cramped(side, 8, |_, col| col < 8), side));
    }
}

#[test]
fn any_number_of_queens_is_refused() {
    for queens in [Queens::All, Queens::Total] {
        let refusal =
            Counter::new().plan_solution(&Problem::new(Board::new(8, 8).unwrap(), queens));
        assert!(
            refusal.is_err_and(|e| e.kind() == ErrorKind::Input && e.to_string().contains("a K"))
        );
    }
}

#[test]
fn a_seed_decides_the_placement() {
    let solver = solver(&Board::new(30, 30).unwrap(), 30);
    assert_eq!(solver.run(), solver.clone().seed(0).run());
    assert_ne!(solver.run(), solver.clone().seed(1).run());
}

#[test]
fn a_hard_board_shows_progress_and_stops_when_told() {
    let mut shown = Vec::new();
    let stopped = solver(&holed(1, 150, 55), 150).run_with(|progress| {
        shown.push(progress.fraction());
        if shown.len() < 3 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert_eq!(stopped.unwrap_err().kind(), ErrorKind::Incomplete);
    assert!(shown.is_sorted() && shown[2] < 1.0, "{shown:?}");
}

#[test]
fn what_does_not_fit_is_refused() {
    let refusal = |side, counter: Counter| {
        let problem = Problem::new(Board::new(side, side).unwrap(), Queens::Exactly(side));
        counter.plan_solution(&problem).unwrap_err().kind()
    };
    assert_eq!(refusal(1_000_000, Counter::new().memory(1 << 20)), ErrorKind::OutOfReach);
    assert_eq!(refusal(1 << 40, Counter::new()), ErrorKind::OutOfReach);
}

#[cfg(feature = "cli")]
mod common;

#[cfg(feature = "cli")]
mod command_line {
    use crate::common::{Ran, feed, queencount, run};

    #[test]
    fn the_only_placement_is_printed_as_list_prints_it() {
        for format in ["text", "grid", "json"] {
            let args = format!("4 --block b4 --format {format}");
            run(&format!("solve {args}")).prints(&run(&format!("list {args}")).stdout);
        }
        assert!(run("solve 8 --format svg").stdout.contains("A placement of 8 queens on 8 × 8"));
        feed("check -", run("solve 3000 --seed 4 --threads 2 --memory 64M").stdout)
            .prints("valid\n");
    }

    #[test]
    fn none_is_exit_code_1_with_a_note_and_no_output() {
        run("solve 3 --format json").fails(1).says("there is no placement");
        run("solve 8 9").fails(1);
        run("solve 1000 --torus").fails(1).says("there is no placement");
        run("solve 8 --place a1,h8").fails(1).says("attack each other");
        assert_eq!(run("solve 3 --quiet").fails(1).stderr, "");
    }

    #[test]
    fn several_boards_get_a_line_each() {
        let folder = tempfile::tempdir().unwrap();
        for (name, grid) in [("a", ".#.\n#..\n"), ("b", "#..\n#..\n"), ("c", "..#\n...\n")] {
            std::fs::write(folder.path().join(name), grid).unwrap();
        }
        let solve = |args| Ran::of(queencount(&format!("solve {args}")).current_dir(&folder));
        solve("a c").prints("a 1 3\nc 1 3\n");
        let ran = solve("a b c 2");
        assert_eq!((ran.code, ran.stdout.as_str()), (Some(1), "a 1 3\nb none\nc 1 3\n"));
        let ran = solve("a missing c");
        assert_eq!((ran.says("missing").code, ran.stdout.as_str()), (Some(2), "a 1 3\n"));
        solve("a b --format grid").fails(2).says("a line each");
        assert_eq!(solve("1..3").stdout, "1 1\n2 none\n3 none\n");
        assert_eq!(feed("solve -", ".#.\n#..\n\n#..\n#..\n").stdout, "1 3\nnone\n");
    }

    #[test]
    fn every_other_end_has_its_own_exit_code() {
        run("solve 8 6..8 --maximal").fails(2).says("a number of queens");
        run("solve 1000000 --memory 1M").fails(3).says("memory");
        let hard = format!("{:#}", super::holed(1, 150, 55));
        feed("solve - --timeout 200ms", hard).fails(4).says("out of time");
    }
}
