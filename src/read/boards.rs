//! Board files, which are read whole before any board is given.

use std::io::{Cursor, Read};

use super::lines::{MAX_BYTES, line_error, on_line, too_large};
use super::notation::row::{Cell, Mark};
use super::numbers::Numbers;
use super::position::{Grid, Position};
use super::sequence::Sequence;
use super::settings::Settings;
use super::{param, regions};
use crate::error::{Error, Result};
use crate::problem::Board;

/// For each byte of a file: itself, its line and its cell, in buffers that grow by doubling.
const MEMORY_PER_BYTE: u64 = 6;
/// For a square that is named: its place in a list, and a word of the board's bitmap to itself.
const MEMORY_PER_SQUARE: u64 = 80;

const MOSTLY_STARS: &str = "nearly every square is a *, which some judges write for a free one: \
    give --star free or --star blocked";
const DARK: &str = "its dark squares are not those of a chessboard: write # for a blocked square";

impl Settings {
    /// Reads a board file: grids, facts, FEN, squares, a CSPLib `.param` file, or what the settings
    /// say. It gives at least one board, and holds only the file and one board in memory.
    ///
    /// ```
    /// use queencount::read::Settings;
    ///
    /// let board = Settings::new().boards("Q..\n..#\n".as_bytes())?.next().unwrap();
    /// assert_eq!(board.to_string(), "2x3, blocked r2c3, placed r1c1");
    /// # Ok::<(), queencount::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// - [`Input`](crate::ErrorKind::Input) for a fault anywhere in the file, and where
    ///   [`star`](Self::star) or [`numbers`](Self::numbers) is set but does not apply to it.
    /// - [`OutOfReach`](crate::ErrorKind::OutOfReach) for a file of more than 16 MiB, or one that
    ///   is too large for the [memory](Self::memory).
    pub fn boards<R: Read>(
        &self,
        input: R,
    ) -> Result<impl ExactSizeIterator<Item = Board> + use<R>> {
        let (file, settings) = (self.load(input)?, self.clone());
        let (mut held, count, dot) = if self.has_regions || param::is_param(&file)? {
            self.refuse_idle(false, false)?;
            let all =
                if self.has_regions { regions::boards(&file)? } else { vec![param::board(&file)?] };
            let count = all.len();
            (all.into_iter(), count, Cell::Free)
        } else {
            let (only, count, dot) = self.survey(&file)?;
            (Vec::from_iter(only).into_iter(), count, dot)
        };
        // Millions of tiny boards would take far more room than their file, so it is read again.
        let file = if held.len() > 0 { Vec::new() } else { file };
        let mut again = Sequence::of_boards(Cursor::new(file), self.numbers);
        Ok((0..count).map(move |_| {
            let board = held.next().or_else(|| settings.board_of(&again.read().ok()??, dot).ok());
            settings.goal.dress(board.expect("the file was read once without a fault"))
        }))
    }

    fn load(&self, input: impl Read) -> Result<Vec<u8>> {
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
    fn memory_for(&self, file: &[u8]) -> u64 {
        let by_digit = matches!(self.numbers, Some(Numbers::Digits | Numbers::Digits0));
        let may_be_fen = file.contains(&b'/');
        let names = file.windows(2).filter(|pair| match pair[1] {
            _ if self.has_regions => true,
            b'0'..=b'9' => by_digit || !pair[0].is_ascii_digit(),
            b'Q' | b'q' => may_be_fen,
            _ => false,
        });
        file.len() as u64 * MEMORY_PER_BYTE + names.count() as u64 * MEMORY_PER_SQUARE
    }

    /// Reads the whole file, to find its faults. It gives the board if there is just one, how many
    /// there are, and what `.` stands for.
    fn survey(&self, file: &[u8]) -> Result<(Option<Board>, usize, Cell)> {
        let mut sequence = Sequence::of_boards(file, self.numbers);
        let (mut first, mut dot, mut has_grid) = (None, Cell::Free, false);
        while let Some(position) = sequence.read()? {
            match &position {
                Position::Grid(grid) => {
                    let (stars, all) = (grid.count(Mark::Star), grid.rows * grid.cols);
                    let is_starry = stars + grid.count(Mark::Dot) == all && 4 * stars > 3 * all;
                    if !has_grid && is_starry && self.star.is_none() {
                        return Err(line_error(grid.line, MOSTLY_STARS));
                    } else if !is_chequered(grid) {
                        return Err(line_error(grid.line, DARK));
                    } else if stars > 0 && self.star == Some(Cell::Free) {
                        // Those who write * for a free square write . for a blocked one.
                        dot = Cell::Blocked;
                    }
                    has_grid = true;
                    grid.meanings(None, self.star, dot)?;
                }
                // Unlike a grid, a list can put a queen on a blocked square.
                Position::Listed(listed) if listed.queens.is_empty() => {}
                Position::Listed(_) => drop(self.board_of(&position, dot)?),
            }
            first = (sequence.count == 1).then_some(position);
        }
        self.refuse_idle(sequence.has_grid, sequence.has_numbers)?;
        let only = first.map(|position| self.board_of(&position, dot)).transpose()?;
        Ok((only, sequence.count as usize, dot))
    }

    /// A setting that has no effect was most likely meant for another file.
    fn refuse_idle(&self, has_grid: bool, has_numbers: bool) -> Result<()> {
        if self.star.is_some() && !has_grid {
            return Err(Error::input("--star has no effect: it has no grid of squares"));
        } else if self.numbers.is_some() && !has_numbers {
            return Err(Error::input("--as has no effect: it has no bare numbers"));
        }
        Ok(())
    }

    fn board_of(&self, position: &Position, dot: Cell) -> Result<Board> {
        let (rows, cols) = position.size().expect("a position that is read as a board has a size");
        let mut board = Board::new(rows, cols)?;
        match position {
            Position::Grid(grid) => {
                let meanings = grid.meanings(None, self.star, dot)?;
                grid.squares(&meanings, Cell::Blocked).try_for_each(|hole| board.block(hole))?;
                grid.squares(&meanings, Cell::Queen).try_for_each(|queen| board.place(queen))?;
            }
            Position::Listed(listed) => {
                listed.is_whole()?;
                listed.blocked.iter().try_for_each(|&hole| board.block(hole))?;
                let placed = listed.queens.iter().try_for_each(|&queen| board.place(queen));
                placed.map_err(|error| on_line(listed.line, error))?;
            }
        }
        Ok(board)
    }
}

/// Whether the dark squares, if there are any, alternate with the other empty ones.
fn is_chequered(grid: &Grid) -> bool {
    // For each empty square, whether the top left one would be dark.
    let mut corner = (0..).zip(&grid.cells).filter_map(|(index, &sign): (u64, _)| {
        let is_odd = (index / grid.cols + index % grid.cols) % 2 == 1;
        match grid.signs[sign as usize].mark {
            Ok(Mark::Dark) => Some(!is_odd),
            Ok(Mark::Free | Mark::Dot) => Some(is_odd),
            _ => None,
        }
    });
    grid.count(Mark::Dark) == 0 || corner.next().is_none_or(|first| corner.all(|it| it == first))
}
