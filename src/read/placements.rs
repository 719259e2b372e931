//! Placements to check, which are given as they are read.

use std::io::Read;

use super::notation::row::{Cell, Mark};
use super::notes::{Notes, Strips};
use super::position::{Grid, Position};
use super::sequence::{Purpose, Sequence};
use super::settings::Settings;
use crate::error::Result;
use crate::problem::{Placement, Rules, Square};

const NO_QUEEN: &str =
    "a grid has no queen, and so is valid: write Q for a queen, since # and X are blocked squares";
const SEVERAL: &str = "one placement has enough queens for several; if it is several, put a line \
    such as ---- between them";

/// Reads placements, one at a time, in any notation. A line of bare numbers gives for each row its
/// queen's column, from 1, or 0 for none.
///
/// `star` says what a `*` stands for; left out, it is a queen in a grid with no `Q`, and
/// blocked otherwise. `note` is told of titles that are skipped, and of other readings that the
/// input may have. Some notes come only after the last placement.
///
/// ```
/// use queencount::read;
///
/// let mut placements = read::placements("2 4 1 3\n1 0 3\n".as_bytes(), None, |_| ());
/// assert!(placements.next().unwrap()?.attack().is_none());
/// assert!(placements.next().unwrap()?.attack().is_some());
/// # Ok::<(), queencount::Error>(())
/// ```
///
/// # Errors
///
/// A bad line, or input without a placement, gives an error, which is the last item.
pub fn placements(
    input: impl Read,
    star: Option<Cell>,
    note: impl FnMut(&str),
) -> impl Iterator<Item = Result<Placement>> {
    Settings::new().star(star).placements(input, note)
}

impl Settings {
    /// As [`placements`](super::placements()).
    pub fn placements(
        self,
        input: impl Read,
        note: impl FnMut(&str),
    ) -> impl Iterator<Item = Result<Placement>> {
        self.positions(input, note).map(move |position| {
            Ok(Placement::new(match position?.0 {
                Position::Grid(grid) => self.queens(&grid).collect(),
                Position::Listed(listed) => listed.queens,
            }))
        })
    }

    /// The [attack](Placement::attack_on) in each of the [placements](Self::placements), for this
    /// [piece](Self::piece) and [surface](Self::torus). It does not hold the queens of a grid, which
    /// take 16 times its size.
    pub fn attacks(
        self,
        input: impl Read,
        note: impl FnMut(&str),
    ) -> impl Iterator<Item = Result<Option<(Square, Square)>>> {
        self.positions(input, note).map(move |position| {
            Ok(match position? {
                (Position::Grid(grid), rules) => rules.first_attack(self.queens(&grid)),
                (Position::Listed(listed), rules) => rules.first_attack(listed.queens),
            })
        })
    }

    fn queens(self, grid: &Grid) -> impl Iterator<Item = Square> {
        let unsaid = if grid.has(Mark::Queen) { Cell::Blocked } else { Cell::Queen };
        grid.squares(Cell::Queen, self.star.unwrap_or(unsaid), Cell::Free)
    }

    fn positions(
        self,
        input: impl Read,
        mut note: impl FnMut(&str),
    ) -> impl Iterator<Item = Result<(Position, Rules)>> {
        let mut sequence = Sequence::new(input, Purpose::Placements, self);
        let mut strips = Strips::default();
        super::until_error(move |_| {
            let position = sequence.read().and_then(|position| {
                let with_rules = |it| self.rules(&it, sequence.count).map(|rules| (it, rules));
                position.map(with_rules).transpose()
            });
            let notes = &mut sequence.notes;
            match &position {
                Ok(Some((position, _))) => self.look_for_doubts(position, &mut strips, notes),
                Err(_) if sequence.count == 0 => return position,
                _ => {
                    strips.note(notes);
                    notes.finish();
                    sequence.rival().into_iter().for_each(|rival| sequence.notes.add(rival));
                }
            }
            sequence.notes.tell(&mut note);
            position
        })
    }

    /// Notes the signs that a position is not the placement that its writer meant.
    fn look_for_doubts(self, position: &Position, strips: &mut Strips, notes: &mut Notes) {
        let (queens, side) = match position {
            Position::Grid(grid) => {
                strips.see(grid.rows, grid.cols);
                let may_be_queens = grid.has(Mark::Blocked) || grid.variety() > 1;
                if may_be_queens && self.star.is_none() && self.queens(grid).next().is_none() {
                    notes.add(NO_QUEEN);
                }
                if grid.rows == 1 && grid.cols >= 9 && self.queens(grid).nth(2).is_some() {
                    notes.add("a grid is read as one long row; each row goes on a line of its own");
                }
                let is_tall =
                    grid.rows >= 2 * grid.cols && self.queens(grid).count() as u64 == grid.rows;
                (if is_tall { grid.rows } else { 0 }, grid.cols)
            }
            Position::Listed(listed) => {
                if listed.is_block && listed.queens.len() == 1 {
                    strips.see(1, 1);
                }
                (listed.queens.len() as u64 * u64::from(listed.is_block), listed.span())
            }
        };
        if side >= 4 && queens >= 2 * side && queens % side == 0 {
            notes.add(SEVERAL);
        }
    }
}
