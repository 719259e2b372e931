//! A problem as the page holds it.

use queencount::{Board, Problem, Queens, Regions, Result, Square};
use serde::{Deserialize, Serialize};

/// Squares are numbers, from 0 in reading order.
#[derive(Deserialize, Serialize)]
pub struct Position {
    pub rows: u64,
    pub cols: u64,
    pub k: u64,
    piece: String,
    surface: String,
    pub placed: Vec<u64>,
    blocked: Vec<u64>,
    /// Each square's region, or nothing.
    regions: Vec<u32>,
}

impl Position {
    /// A queen on a blocked square is left off.
    pub fn new(board: &Board, k: u64, queens: &[Square]) -> Self {
        let number = |square: Square| square.row() * board.cols() + square.col();
        Self {
            rows: board.rows(),
            cols: board.cols(),
            k,
            piece: board.piece().to_string(),
            surface: board.surface().to_string(),
            placed: queens
                .iter()
                .copied()
                .filter(|&it| !board.is_blocked(it))
                .map(number)
                .collect(),
            blocked: board.blocked().map(number).collect(),
            regions: board
                .regions()
                .into_iter()
                .flat_map(Regions::rows)
                .flatten()
                .copied()
                .collect(),
        }
    }

    pub fn square(&self, number: u64) -> Square {
        Square::new(number / self.cols, number % self.cols)
    }

    pub fn numbers(&self, squares: &[Square]) -> Vec<u64> {
        squares.iter().map(|square| square.row() * self.cols + square.col()).collect()
    }

    pub fn board(&self) -> Result<Board> {
        let mut board = Board::new(self.rows, self.cols)?
            .with_piece(self.piece.parse()?)
            .with_surface(self.surface.parse()?);
        if !self.regions.is_empty() {
            board = board.with_regions(Regions::new(self.regions.chunks(self.cols as usize))?)?;
        }
        self.blocked.iter().try_for_each(|&hole| board.block(self.square(hole)))?;
        self.placed.iter().try_for_each(|&queen| board.place(self.square(queen)))?;
        Ok(board)
    }

    pub fn problem(&self, is_every_k: bool) -> Result<Problem> {
        let queens = if is_every_k { Queens::All } else { Queens::Exactly(self.k) };
        Ok(Problem::new(self.board()?, queens))
    }
}
