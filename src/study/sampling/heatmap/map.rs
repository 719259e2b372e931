//! A finished heat map.

use crate::count::Count;
use crate::problem::Square;

/// For each square of a board, the number of placements that have a queen on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HeatMap {
    pub(super) cols: u64,
    /// For each square in reading order, its place in `heats`. Symmetric squares share one.
    pub(super) places: Vec<u32>,
    pub(super) heats: Vec<Count>,
}

impl HeatMap {
    /// The place of the squares where no queen can stand.
    pub(super) const NEVER: u32 = 0;
    /// The place of the placed queens, whose heat is the count.
    pub(super) const ALWAYS: u32 = 1;
    /// The place of the first orbit of free squares. The others follow.
    pub(super) const FIRST_ORBIT: u32 = 2;

    /// The number of all placements.
    pub fn count(&self) -> &Count {
        &self.heats[Self::ALWAYS as usize]
    }

    /// The placements with a queen on `square`, or `None` if it is off the board.
    pub fn get(&self, square: Square) -> Option<&Count> {
        let index = square.row().checked_mul(self.cols)?.checked_add(square.col())?;
        let place = self.places.get(usize::try_from(index).ok()?)?;
        (square.col() < self.cols).then(|| &self.heats[*place as usize])
    }

    /// Each square with its number, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Square, &Count)> {
        (0..).zip(&self.places).map(|(index, &place)| {
            (Square::new(index / self.cols, index % self.cols), &self.heats[place as usize])
        })
    }
}
