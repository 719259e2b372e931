//! Board files: grids, or CSPLib's parameters.

use std::io::Read;

use super::grid::Grid;
use super::lines::{Lines, MAX_BYTES, too_large};
use super::param;
use super::row::{Cell, Mark};
use crate::board::Board;
use crate::error::{Error, Result};

/// Reads a board file: one or more grids, or a CSPLib `.param` file. It gives at least one board.
///
/// `star` says what a `*` stands for; left out, it is blocked. `note` is told, in words for
/// people, of each thing that was assumed, such as that meaning of `*` or a title line.
///
/// ```
/// use queencount::{Square, read};
///
/// let boards = read::boards("Q..\n..#\n".as_bytes(), None, |note| eprintln!("{note}"))?;
/// assert_eq!((boards[0].rows(), boards[0].cols()), (2, 3));
/// assert!(boards[0].blocked().eq([Square::new(1, 2)]));
/// # Ok::<(), queencount::Error>(())
/// ```
///
/// # Errors
///
/// [`Input`](crate::ErrorKind::Input) for a fault anywhere in the file, and
/// [`OutOfReach`](crate::ErrorKind::OutOfReach) for a file of more than 16 MiB.
pub fn boards(
    input: impl Read,
    star: Option<Cell>,
    mut note: impl FnMut(&str),
) -> Result<Vec<Board>> {
    let mut file = Vec::new();
    let read = input.take(MAX_BYTES as u64 + 1).read_to_end(&mut file);
    if read.map_err(|error| Error::input(format!("cannot be read: {error}")))? > MAX_BYTES {
        return Err(too_large("the board file"));
    }
    let lines = || Lines::new(file.as_slice());
    if param::is_param(lines())? {
        Ok(vec![param::board(lines(), &mut note)?])
    } else {
        grids(lines(), star, &mut note)
    }
}

fn grids(
    mut lines: Lines<&[u8]>,
    star: Option<Cell>,
    note: &mut impl FnMut(&str),
) -> Result<Vec<Board>> {
    let (mut boards, mut has_star) = (Vec::new(), false);
    while let Some(grid) = Grid::read(&mut lines, note)? {
        let (mut board, star) = (Board::new(grid.rows, grid.cols)?, star.unwrap_or(Cell::Blocked));
        grid.squares(Cell::Blocked, star).try_for_each(|square| board.block(square))?;
        grid.squares(Cell::Queen, star).try_for_each(|square| board.place(square))?;
        has_star |= grid.has(Mark::Star);
        boards.push(board);
    }
    if boards.is_empty() {
        return Err(Error::input("there is no board in it"));
    }
    if has_star && star.is_none() {
        note("* is read as a blocked square; --star free or --star queen says otherwise");
    }
    if boards.len() > 1 && boards.iter().all(|board| board.rows() == 1) {
        note("blank lines keep the rows apart, so each row is read as a board of its own");
    }
    Ok(boards)
}
