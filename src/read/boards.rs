//! Board files, which are read whole before any board is given.

use std::io::{Cursor, Read};

use super::lines::{MAX_BYTES, too_large};
use super::notation::row::{Cell, Mark};
use super::notes::{Notes, Strips};
use super::numbers::Numbers;
use super::param;
use super::position::{MAX_QUEENS, Position};
use super::sequence::{Purpose, Sequence};
use super::settings::Settings;
use crate::error::{Error, Result};
use crate::problem::Board;

/// For each byte of a file: itself, its line and its mark, in buffers that grow by doubling.
const MEMORY_PER_BYTE: u64 = 6;
/// For a square that is named: its place in a list, and a word of the board's bitmap to itself.
const MEMORY_PER_SQUARE: u64 = 80;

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
        let mut again = Sequence::new(Cursor::new(file), Purpose::Boards, self);
        Ok((0..count).map(move |_| {
            let read_again = || board(&again.read().ok()??, self.star, dot).ok();
            let board =
                only.take().or_else(read_again).expect("the file was read once without a fault");
            board.with_variant(self.variant)
        }))
    }

    fn load(self, input: impl Read) -> Result<Vec<u8>> {
        let (memory, mut file) = (self.memory.unwrap_or(u64::MAX), Vec::new());
        let most = (memory / MEMORY_PER_BYTE).min(MAX_BYTES as u64);
        let read = input.take(most + 1).read_to_end(&mut file);
        if read.map_err(|error| Error::input(format!("cannot be read: {error}")))? > MAX_BYTES {
            return Err(too_large("the board file"));
        }
        if self.memory.is_some() && self.memory_for(&file) > memory {
            return Err(Error::out_of_reach("reading the board file may go over the memory limit"));
        }
        Ok(file)
    }

    /// An upper bound. To name a square takes a number, a digit under `--as digits`, or a FEN's Q.
    fn memory_for(self, file: &[u8]) -> u64 {
        let by_digit = matches!(self.numbers, Some(Numbers::Digits | Numbers::Digits0));
        let may_be_fen = file.contains(&b'/');
        let names = file.windows(2).filter(|pair| match pair[1] {
            b'0'..=b'9' => by_digit || !pair[0].is_ascii_digit(),
            b'Q' | b'q' => may_be_fen,
            _ => false,
        });
        file.len() as u64 * MEMORY_PER_BYTE + names.count() as u64 * MEMORY_PER_SQUARE
    }

    /// Reads the whole file, to find its faults and what its marks stand for.
    fn survey(self, file: &[u8]) -> Result<Survey> {
        let mut sequence = Sequence::new(file, Purpose::Boards, self);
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
                Position::Listed(listed) if listed.queens.len() > MAX_QUEENS => {
                    return Err(listed.too_many_queens());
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
