//! Any bytes give boards or an error, and a board reads back the same once drawn.

#![no_main]

use queencount::Board;
use queencount::read::{self, Numbers, Settings};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The length chooses `--as`, so that a seed is a plain file.
    let settings = Settings::new().numbers(Numbers::ALL.get(bytes.len() % 16).copied());
    let Ok(boards) = settings.boards(bytes, |_| ()) else { return };
    let boards: Vec<_> = boards.collect();
    let board = &boards[0];
    if [board.rows(), board.cols()].iter().all(|side| (1..=32).contains(side)) {
        assert_eq!(read::boards(draw(board).as_slice(), None, |_| ()).unwrap(), boards[..1]);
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
