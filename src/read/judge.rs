//! The rules that a placement is judged by. A torus has none until its size is known.

use super::position::{Position, SquareList};
use super::settings::Settings;
use crate::error::{Error, Result};
use crate::problem::{Board, Rules};

const NO_SIZE: &str = "on a torus, the squares alone do not say who attacks whom: \
    give the board's size, as in --size 8 or --size 5x9";
const NOT_SQUARE: &str = ", since a line of n columns is taken for n x n: \
    give --size for another board, or --as for another notation";

impl Settings {
    /// The rules for the position with this `number`, which must fit its board.
    pub(super) fn rules(self, position: &Position, number: u64) -> Result<Rules> {
        match position {
            Position::Listed(listed) => {
                self.rules_for(listed).map_err(|error| listed.locate(error))
            }
            Position::Grid(grid) => {
                let (rows, cols) = self.agreed((grid.rows, grid.cols)).map_err(|error| {
                    Error::new(error.kind(), format!("placement {number}: {error}"))
                })?;
                Ok(Rules::new(self.variant, rows, cols))
            }
        }
    }

    pub(super) fn rules_for(self, listed: &SquareList) -> Result<Rules> {
        let said = listed.size.map(|size| self.agreed(size)).transpose()?.or(self.size);
        let (rows, cols) = match (said, listed.length) {
            (Some(size), _) => size,
            _ if !self.variant.is_torus => {
                return Ok(Rules::new(self.variant, Board::MAX_SIDE, Board::MAX_SIDE));
            }
            (None, Some(length)) => (length, length),
            (None, None) => return Err(Error::input(NO_SIZE)),
        };
        Board::new(rows, cols)?;
        if let Some(length) = listed.length.filter(|&length| length != rows) {
            let message = format!("this line gives {length} rows, but the board is {rows}x{cols}");
            return Err(Error::input(message));
        }
        if let Some(off) = listed.queens.iter().find(|at| at.row() >= rows || at.col() >= cols) {
            let why = if said.is_none() { NOT_SQUARE } else { "" };
            return Err(Error::input(format!("{off} is off the {rows}x{cols} board{why}")));
        }
        Ok(Rules::new(self.variant, rows, cols))
    }

    /// A position's own size, unless another was given.
    fn agreed(self, own: (u64, u64)) -> Result<(u64, u64)> {
        let Some((rows, cols)) = self.size.filter(|&size| size != own) else { return Ok(own) };
        Err(Error::input(format!(
            "this board is {}x{}, but the size given is {rows}x{cols}",
            own.0, own.1
        )))
    }
}
