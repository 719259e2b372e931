//! Board files: grids, or CSPLib's parameters.

use std::io::Read;
use std::iter;

use super::grid::Grid;
use super::lines::{Lines, MAX_BYTES, too_large};
use super::param;
use super::row::{Cell, Mark};
use crate::error::{Error, Result};
use crate::problem::Board;

/// Reads a board file: one or more grids, or a CSPLib `.param` file. It gives at least one board.
///
/// `star` says what a `*` stands for; left out, it is blocked. In a file where `*` marks free
/// squares, `.` marks blocked ones. `note` is told, in words for people, of each such assumption.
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
    let grids: Vec<_> =
        iter::from_fn(|| Grid::read(&mut lines, note).transpose()).collect::<Result<_>>()?;
    if grids.is_empty() {
        return Err(Error::input("there is no board in it"));
    }
    if may_be_one(&grids) {
        note(&format!("this is read as {} boards, since a blank line ends a grid", grids.len()));
    }
    let has = |mark| grids.iter().any(|grid| grid.has(mark));
    if star.is_none() && has(Mark::Star) {
        note("* is read as a blocked square; --star free or --star queen says otherwise");
    }
    // Those who write * for a free square write . for a blocked one.
    let mut dot = Cell::Free;
    if star == Some(Cell::Free) && has(Mark::Star) && has(Mark::Dot) {
        note("since * is a free square, . is read as a blocked one");
        dot = Cell::Blocked;
    }
    grids.iter().map(|grid| board(grid, star.unwrap_or(Cell::Blocked), dot)).collect()
}

/// Whether stray blank lines may have cut up one grid: into single rows, or strips of a square.
fn may_be_one(grids: &[Grid]) -> bool {
    let rows: u64 = grids.iter().map(|grid| grid.rows).sum();
    grids.len() > 1 && grids.iter().all(|grid| grid.rows == 1 || grid.cols == rows)
}

fn board(grid: &Grid, star: Cell, dot: Cell) -> Result<Board> {
    let mut board = Board::new(grid.rows, grid.cols)?;
    grid.squares(Cell::Blocked, star, dot).try_for_each(|square| board.block(square))?;
    grid.squares(Cell::Queen, star, dot).try_for_each(|square| board.place(square))?;
    Ok(board)
}
