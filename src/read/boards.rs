//! Board files, which are read whole before any board is given.

use std::io::{Cursor, Read};

use super::lines::{MAX_BYTES, too_large};
use super::notation::row::{Cell, Mark};
use super::notes::{Notes, Strips};
use super::param;
use super::position::Position;
use super::sequence::{Purpose, Sequence};
use super::settings::Settings;
use crate::error::{Error, Result};
use crate::problem::Board;

/// Reading takes at most this many bytes for each byte of the file.
const MEMORY_PER_BYTE: u64 = 12;

/// Reads a board file: grids, facts, FEN or lists, or a CSPLib `.param` file. It gives at least
/// one board. [`Settings::boards`] gives them one at a time.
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
pub fn boards(input: impl Read, star: Option<Cell>, note: impl FnMut(&str)) -> Result<Vec<Board>> {
    Ok(Settings::new().star(star).boards(input, note)?.collect())
}

impl Settings {
    /// As [`boards`](super::boards()), but only the file and one board are held in memory.
    ///
    /// # Errors
    ///
    /// As for `boards`, and [`OutOfReach`](crate::ErrorKind::OutOfReach) for a file that is too
    /// large for the [memory](Self::memory).
    pub fn boards<R: Read, N: FnMut(&str)>(
        self,
        input: R,
        mut note: N,
    ) -> Result<impl ExactSizeIterator<Item = Board> + use<R, N>> {
        let file = self.load(input)?;
        let Survey { mut only, count, dot, mut notes } = if param::is_param(&file)? {
            let mut notes = Notes::default();
            let only = Some(param::board(&file, &mut notes)?);
            Survey { only, count: 1, dot: Cell::Free, notes }
        } else {
            self.survey(&file)?
        };
        notes.finish();
        notes.tell(&mut note);
        // Millions of tiny boards would take far more room than their file, so it is read again.
        let file = if only.is_some() { Vec::new() } else { file };
        let mut again = Sequence::new(Cursor::new(file), Purpose::Boards, self.numbers);
        Ok((0..count).map(move |_| {
            let read_again = || board(&again.read().ok()??, self.star, dot).ok();
            only.take().or_else(read_again).expect("the file was read once without a fault")
        }))
    }

    fn load(self, input: impl Read) -> Result<Vec<u8>> {
        let affordable = self.memory.map_or(u64::MAX, |memory| memory / MEMORY_PER_BYTE);
        let (limit, mut file) = (affordable.min(MAX_BYTES as u64), Vec::new());
        let read = input.take(limit + 1).read_to_end(&mut file);
        match read.map_err(|error| Error::input(format!("cannot be read: {error}")))? as u64 {
            len if len <= limit => Ok(file),
            _ if limit < affordable => Err(too_large("the board file")),
            _ => Err(Error::out_of_reach(format!(
                "the board file has over {limit} bytes, and reading it may take {MEMORY_PER_BYTE} times its size, which is over the memory limit"
            ))),
        }
    }

    /// Reads the whole file, to find its faults and what its marks stand for.
    fn survey(self, file: &[u8]) -> Result<Survey> {
        let mut sequence = Sequence::new(file, Purpose::Boards, self.numbers);
        let (mut first, mut strips) = (None, Strips::default());
        let [mut has_star, mut has_dot, mut has_dark] = [false; 3];
        while let Some(position) = sequence.read()? {
            match &position {
                Position::Grid(grid) => {
                    strips.see(grid.rows, grid.cols);
                    has_star |= grid.has(Mark::Star);
                    has_dot |= grid.has(Mark::Dot);
                    has_dark |= grid.has(Mark::Dark);
                }
                // Unlike a grid, a list can put a queen on a blocked square.
                Position::Listed(listed)
                    if listed.queens.is_empty() || listed.blocked.is_empty() => {}
                Position::Listed(_) => drop(board(&position, None, Cell::Free)?),
            }
            first = (sequence.count == 1).then_some(position);
        }
        let (mut notes, mut dot) = (sequence.notes, Cell::Free);
        strips.note(&mut notes);
        if self.star.is_none() && has_star {
            notes.add("* is read as a blocked square; --star free or --star queen says otherwise");
        }
        // Those who write * for a free square write . for a blocked one.
        if self.star == Some(Cell::Free) && has_star && has_dot {
            notes.add("since * is a free square, . is read as a blocked one");
            dot = Cell::Blocked;
        }
        if has_dark {
            notes.add("dark squares are read as free ones; # is a blocked square");
        }
        let only = first.map(|position| board(&position, self.star, dot)).transpose()?;
        Ok(Survey { only, count: sequence.count as usize, dot, notes })
    }
}

struct Survey {
    /// The board, if there is just one.
    only: Option<Board>,
    count: usize,
    /// What `.` stands for.
    dot: Cell,
    notes: Notes,
}

fn board(position: &Position, star: Option<Cell>, dot: Cell) -> Result<Board> {
    match position {
        Position::Grid(grid) => {
            let (mut board, star) =
                (Board::new(grid.rows, grid.cols)?, star.unwrap_or(Cell::Blocked));
            grid.squares(Cell::Blocked, star, dot).try_for_each(|square| board.block(square))?;
            grid.squares(Cell::Queen, star, dot).try_for_each(|square| board.place(square))?;
            Ok(board)
        }
        Position::Listed(listed) => {
            let (rows, cols) =
                listed.size.expect("every position that is read as a board has a size");
            let mut board = Board::new(rows, cols)?;
            listed.blocked.iter().try_for_each(|&square| board.block(square))?;
            listed
                .queens
                .iter()
                .try_for_each(|&square| board.place(square))
                .map_err(|error| listed.locate(error))?;
            Ok(board)
        }
    }
}
