//! Any bytes give boards or an error, and a board reads back the same once drawn.

#![no_main]

use queencount::Board;
use queencount::read::{Numbers, Settings};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The length chooses `--as` and `--regions`, so that a seed is a plain file.
    let settings = Settings::new().numbers(Numbers::ALL.get(bytes.len() % 16).copied());
    let settings = settings.regions(bytes.len() % 16 == 15);
    let Ok(boards) = settings.boards(bytes) else { return };
    let board = boards.last().expect("there is at least one board");
    let is_small = [board.rows(), board.cols()].iter().all(|side| (1..=32).contains(side));
    if is_small && board.regions().is_none() {
        assert!(Settings::new().boards(draw(&board).as_slice()).unwrap().eq([board]));
    }
});

fn draw(board: &Board) -> Vec<u8> {
    let mut grid = vec![vec![b'.'; board.cols() as usize]; board.rows() as usize];
    let blocked = board.blocked().map(|square| (square, b'#'));
    for (square, cell) in blocked.chain(board.placed().map(|square| (square, b'Q'))) {
        grid[square.row() as usize][square.col() as usize] = cell;
    }
    grid.join(&b'\n')
}
