//! Random queries, boards and placements, saved in random ways, read back the same.

use fastrand::Rng;
use queencount::read::Settings;
use queencount::{Board, Problem, Queens, Result, Square, read};

use crate::saving::{joiner, pick, save};

fn seeds() -> impl Iterator<Item = (u64, Rng)> {
    (0..1000).map(|seed| (seed, Rng::with_seed(seed)))
}

fn random_board(rng: &mut Rng, rows: u64, cols: u64) -> Board {
    let mut board = Board::new(rows, cols).unwrap();
    for index in 0..rows * cols {
        let square = Square::new(index / cols, index % cols);
        match rng.u8(..6) {
            0 | 1 => board.block(square).unwrap(),
            2 => board.place(square).unwrap(),
            _ => {}
        }
    }
    board
}

/// A batch of boards, with the lines of its file.
fn random_grids(rng: &mut Rng) -> (Vec<Board>, Vec<String>) {
    let (join, free, hole) = (joiner(rng, true), pick(rng, &[".", "_"]), pick(rng, &["#", "X"]));
    let (mut boards, mut lines) = (Vec::new(), Vec::new());
    for _ in 0..rng.u8(1..4) {
        let (rows, cols) = (rng.u64(1..7), rng.u64(1..7));
        let board = random_board(rng, rows, cols);
        // A blank line may stand inside a grid, if the rows on both sides are as wide.
        let is_as_wide = boards.last().is_some_and(|last: &Board| last.cols() == cols);
        let has_size = is_as_wide || rng.bool();
        if !has_size || rng.bool() {
            lines.extend(
                pick(rng, &[&[""][..], &["", "Échiquier no. 2"]]).iter().map(|&s| s.into()),
            );
        }
        if has_size && rows == cols && rng.bool() {
            lines.push(rows.to_string());
        } else if has_size {
            lines.push(format!("{rows}{}{cols}", pick(rng, &[" ", "x", " x ", ","])));
        }
        let cell = |square| match square {
            _ if board.placed().any(|queen| queen == square) => "Q".to_owned(),
            _ if board.blocked().any(|blocked| blocked == square) => hole.to_owned(),
            _ => free.to_owned(),
        };
        for row in 0..rows {
            lines.push(join(&(0..cols).map(|col| cell(Square::new(row, col))).collect::<Vec<_>>()));
        }
        boards.push(board);
    }
    lines.extend(rng.bool().then(|| "0".into()));
    (boards, lines)
}

fn queens_in(file: &[u8]) -> Result<Vec<Vec<Square>>> {
    let placements = Settings::new().queens(Queens::All).placements(file);
    placements.map(|placement| Ok(placement?.queens().to_vec())).collect()
}

fn boards_in(file: &[u8]) -> Result<Vec<Board>> {
    Ok(Settings::new().boards(file)?.collect())
}

#[test]
fn queries() {
    for (seed, mut rng) in seeds() {
        let join = joiner(&mut rng, false);
        let mut lines = Vec::from_iter(rng.bool().then(|| join(&["n".into(), "k".into()])));
        let mut queries = Vec::new();
        for _ in 0..rng.u8(1..5) {
            let (n, k) = (rng.u64(..=10u64.pow(18)) >> rng.u8(..64), rng.u64(..30));
            lines.extend(pick(&mut rng, &[None, Some(""), Some("# 1 2")]).map(String::from));
            lines.push(join(&[n.to_string(), k.to_string()]) + pick(&mut rng, &["", " # 3"]));
            queries.push(Problem::new(Board::new(n, n).unwrap(), Queens::Exactly(k)));
        }
        let read: Result<_> = read::queries(save(&mut rng, &lines).as_slice()).collect();
        assert_eq!(read, Ok(queries), "seed {seed}: {lines:?}");
    }
}

#[test]
fn grids() {
    for (seed, mut rng) in seeds() {
        let (boards, lines) = random_grids(&mut rng);
        let file = save(&mut rng, &lines);
        // Where no Q has come, an X may be the queen.
        if boards[0].placed().len() > 0 {
            let queens = boards.iter().map(|board| board.placed().collect()).collect();
            assert_eq!(queens_in(&file), Ok(queens), "seed {seed}: {lines:?}");
        }
        assert_eq!(boards_in(&file), Ok(boards), "seed {seed}: {lines:?}");
    }
}

#[test]
fn param_files() {
    for (seed, mut rng) in seeds() {
        let n = rng.u64(..7);
        let board = random_board(&mut rng, n, n);
        let (equals, comma) =
            (pick(&mut rng, &["=", " = ", " be "]), pick(&mut rng, &[",", ",\n"]));
        let last = pick(&mut rng, &["", comma]);
        let list = |squares: Vec<Square>, first| {
            let pair = |s: &Square| format!("[{}, {}]", s.row() + first, s.col() + first);
            format!("[{}{last}]", squares.iter().map(pair).collect::<Vec<_>>().join(comma))
        };
        let mut lettings = [
            format!("letting n{equals}{n} $ the side"),
            format!("letting blocks{equals}{}", list(board.blocked().collect(), 1)),
            format!("letting init{equals}{}", list(board.placed().collect(), 0)),
        ];
        rng.shuffle(&mut lettings);
        let head = pick(&mut rng, &["", "language ESSENCE' 1.0\n", "$ ...\n", "A title\n"]);
        let lines: Vec<_> =
            (head.to_owned() + &lettings.join("\n")).lines().map(Into::into).collect();
        let read = boards_in(&save(&mut rng, &lines));
        assert_eq!(read, Ok(vec![board]), "seed {seed}: {lines:?}");
    }
}

#[test]
fn lines_of_columns() {
    for (seed, mut rng) in seeds() {
        let join = joiner(&mut rng, false);
        let mut lines = Vec::from_iter(rng.bool().then(|| "Some placements".to_owned()));
        let mut placements = Vec::new();
        for _ in 0..rng.u8(1..5) {
            let side = rng.u64(2..12);
            let columns: Vec<_> = (0..side).map(|_| rng.u64(..=side)).collect();
            lines.push(join(&columns.iter().map(u64::to_string).collect::<Vec<_>>()));
            let queens = (0..).zip(columns).filter(|&(_, column)| column > 0);
            placements.push(queens.map(|(row, column)| Square::new(row, column - 1)).collect());
        }
        assert_eq!(queens_in(&save(&mut rng, &lines)), Ok(placements), "seed {seed}: {lines:?}");
    }
}
