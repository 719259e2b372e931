//! Questions about the placements themselves: all of them, any one, random ones, and where they lie.

pub(crate) mod list;
mod plans;
mod resolve;
pub(crate) mod sampling;
pub(crate) mod solve;

use crate::error::{Error, Result};
use crate::problem::Problem;

/// `what` is made of any of a board's placements, and cannot keep to the symmetric ones.
fn refuse_turn(problem: &Problem, what: &str) -> Result<()> {
    problem.turn().map_or(Ok(()), |turn| {
        let message = format!("{what} cannot keep to {turn} symmetry; a count or a listing can");
        Err(Error::input(message))
    })
}

/// What the tests of these modules share.
#[cfg(test)]
mod tests {
    use crate::problem::{Board, Regions, Surface};

    /// How many [`variants`] a board has.
    pub const VARIANTS: usize = 12;

    /// The board under other rules: with few families and with many, with leaps, wraps and regions.
    pub fn variants(board: Board) -> impl Iterator<Item = Board> {
        let all: [_; VARIANTS] = [
            ("queen", Surface::Torus, false),
            ("semi-queen", Surface::Plane, false),
            ("semi-queen", Surface::Torus, false),
            ("amazon", Surface::Plane, false),
            ("amazon", Surface::Torus, false),
            ("queen", Surface::Cylinder, false),
            ("rook", Surface::Plane, false),
            ("empress", Surface::Cylinder, false),
            ("queen+nightrider", Surface::Plane, false),
            ("rook+rider:2,2", Surface::Torus, false),
            ("rook+king", Surface::Plane, true),
            ("queen", Surface::Plane, true),
        ];
        all.into_iter().map(move |(piece, surface, has_regions)| {
            let board = board.clone().with_piece(piece.parse().unwrap()).with_surface(surface);
            let row = |row| (0..board.cols()).map(move |col| (row / 2, col / 3));
            let regions = Regions::new((0..board.rows()).map(row)).unwrap();
            if has_regions { board.with_regions(regions).unwrap() } else { board }
        })
    }
}
