//! A finished heat map.

use super::orbits::Places;
use crate::count::Count;
use crate::problem::Square;

/// For each square of a board, the number of placements that have a queen on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HeatMap {
    pub(super) places: Places,
    pub(super) heats: Vec<Count>,
}

impl HeatMap {
    /// The number of all placements.
    pub fn count(&self) -> &Count {
        &self.heats[Places::ALWAYS as usize]
    }

    /// The placements with a queen on `square`, or `None` if it is off the board.
    pub fn get(&self, square: Square) -> Option<&Count> {
        self.places.get(square).map(|place| &self.heats[place])
    }

    /// Each square with its number, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Square, &Count)> {
        self.places.iter().map(|(square, place)| (square, &self.heats[place]))
    }
}
