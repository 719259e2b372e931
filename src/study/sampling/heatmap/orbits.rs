//! The squares that a board's symmetries map onto each other, an *orbit*, are equally hot.

use crate::error::{Error, Result};
use crate::problem::{Area, Board, Motion, Problem, Square};

/// Where a list with an entry for each orbit has that of each square.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Places {
    pub cols: u64,
    /// For each square in reading order.
    pub places: Vec<u32>,
}

impl Places {
    /// The place of the squares where no queen can stand.
    pub const NEVER: u32 = 0;
    /// The place of the placed queens.
    pub const ALWAYS: u32 = 1;
    /// The place of the first orbit of free squares. The others follow.
    pub const FIRST_ORBIT: u32 = 2;

    /// `None` if the square is off the board.
    pub fn get(&self, square: Square) -> Option<usize> {
        let index = square.row().checked_mul(self.cols)?.checked_add(square.col())?;
        let place = self.places.get(usize::try_from(index).ok()?)?;
        (square.col() < self.cols).then_some(*place as usize)
    }

    /// In reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Square, usize)> {
        (0..).zip(&self.places).map(|(index, &place)| {
            (Square::new(index / self.cols, index % self.cols), place as usize)
        })
    }
}

/// The board's squares, unless they are too many for a map.
pub(super) fn squares(board: &Board) -> Result<u64> {
    let (squares, limit) =
        (u128::from(board.rows().max(1)) * u128::from(board.cols().max(1)), Area::MAX_SQUARES);
    if squares > limit {
        return Err(Error::out_of_reach(format!("a heat map is limited to {limit} squares")));
    }
    Ok(squares as u64)
}

/// Whether the board is one orbit, as a plain torus is. `area` has its free squares.
pub(super) fn are_alike(board: &Board, area: &Area) -> bool {
    let is_whole = area.size() == u128::from(board.rows().max(1) * board.cols().max(1));
    board.rules().is_homogeneous() && board.placed().len() == 0 && is_whole
}

/// Each square's place, and one square of each orbit in the free `area`.
pub(super) fn orbits(problem: &Problem, area: &Area) -> (Places, Vec<Square>) {
    let (board, rows, cols) = (problem.board(), problem.board().rows(), problem.board().cols());
    let mut places = vec![Places::NEVER; (rows * cols) as usize];
    if are_alike(board, area) {
        places.fill(Places::FIRST_ORBIT);
        return (Places { cols, places }, vec![Square::new(0, 0)]);
    }
    let without_shifts = |_| board.symmetries().into_iter().map(Motion::from).collect();
    let (symmetries, mut orbits) = (problem.motions().unwrap_or_else(without_shifts), Vec::new());
    let index = |square: Square| (square.row() * cols + square.col()) as usize;
    board.placed().for_each(|queen| places[index(queen)] = Places::ALWAYS);
    let free = area.squares().expect("the board is within the limit");
    for square in free.map(|square| area.on_board(square)) {
        if places[index(square)] == Places::NEVER {
            let place = Places::FIRST_ORBIT + orbits.len() as u32;
            let images = symmetries.iter().map(|symmetry| symmetry.apply(square, rows, cols));
            images.for_each(|image| places[index(image)] = place);
            orbits.push(square);
        }
    }
    (Places { cols, places }, orbits)
}
