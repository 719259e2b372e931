//! Symmetric placements, as placements of whole orbits.
//!
//! An *orbit* is a square and all that a turn takes it to, and its *leader* is the first of them in
//! reading order. Two symmetric placements first differ in the row of a leader, since each other
//! queen follows from a leader above her. So a walk over the leaders finds them in a listing's order.
//!
//! ```text
//! . L . .     Under a quarter turn, the leader L brings three queens with her.
//! . . . q
//! q . . .
//! . . q .
//! ```

use std::borrow::Cow;
use std::iter;

use crate::error::Result;
use crate::problem::{Board, Problem, Queens, Rules, Square, Symmetry, Turn};

/// The orbits on a box of some size. Without a turn, each square is one.
#[derive(Clone, Copy)]
pub(super) struct Orbits {
    /// All but the identity.
    turns: &'static [Symmetry],
    rows: u64,
    cols: u64,
}

impl Orbits {
    pub fn new(turn: Option<Turn>, rows: u64, cols: u64) -> Self {
        let turns: &[_] = match turn {
            None => &[],
            Some(Turn::Half) => &[Symmetry::HalfTurn],
            Some(Turn::Quarter) => &[Symmetry::TurnRight, Symmetry::HalfTurn, Symmetry::TurnLeft],
        };
        Self { turns, rows, cols }
    }

    /// The squares in each, but for the centre, which is alone.
    pub fn size(self) -> usize {
        self.turns.len() + 1
    }

    /// The square, and then the rest of its orbit.
    #[inline]
    pub fn of(self, square: Square) -> impl Iterator<Item = Square> {
        let images = self.turns.iter().map(move |turn| turn.apply(square, self.rows, self.cols));
        iter::once(square).chain(images.filter(move |&image| image != square))
    }

    /// Whether queens on the square's whole orbit leave each other alone.
    pub fn is_peaceful(self, square: Square, rules: &Rules) -> bool {
        self.of(square).skip(1).all(|image| !rules.clash(square, image))
    }

    /// Makes `queens` the `placed` ones and the orbits of the `leaders`, in reading order. They must
    /// be empty, or the placement that this made last.
    #[inline]
    pub fn unfold(
        self,
        leaders: impl ExactSizeIterator<Item = Square>,
        placed: &[Square],
        queens: &mut Vec<Square>,
    ) {
        let lengths = [queens.len(), placed.len() + self.size() * leaders.len()];
        if lengths.iter().any(|&len| len as u64 != self.rows) {
            queens.clear();
            queens.extend(leaders.flat_map(|leader| self.of(leader)).chain(placed.iter().copied()));
            return queens.sort_unstable();
        }
        // Both placements fill every row, and share most of their orbits.
        for leader in leaders {
            if queens[leader.row() as usize] != leader {
                self.of(leader).for_each(|queen| queens[queen.row() as usize] = queen);
            }
        }
    }
}

/// The [closed board](Problem::closed_board), with its centre decided if k is given.
///
/// The centre is an orbit of its own, so k says whether it holds a queen: under a half turn it does
/// for an odd k, and is blocked for an even one. The walk then adds only full orbits, and knows how
/// many. `None` if there is no placement.
pub(super) fn symmetric_board(problem: &Problem) -> Result<Option<Cow<'_, Board>>> {
    let Some(mut board) = problem.closed_board()? else { return Ok(None) };
    let (Some(turn), Queens::Exactly(k @ 1..)) = (problem.turn(), problem.queens()) else {
        return Ok(Some(board));
    };
    let (rows, cols) = (board.rows(), board.cols());
    let centre = (rows % 2 == 1 && cols % 2 == 1).then(|| Square::new(rows / 2, cols / 2));
    let fits = match (k % Orbits::new(Some(turn), rows, cols).size() as u64, centre) {
        (0, None) => true,
        (0, Some(centre)) => board.to_mut().block(centre).is_ok(),
        (1, Some(centre)) => board.to_mut().place(centre).is_ok(),
        _ => false,
    };
    Ok(fits.then_some(board))
}
