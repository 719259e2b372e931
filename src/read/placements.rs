//! Placements to check: grids, or lines of columns.

use std::io::Read;

use super::grid::Grid;
use super::lines::{Line, Lines};
use super::row::{Cell, Kind, Mark};
use crate::error::{Error, Result};
use crate::problem::Placement;
use crate::problem::{Board, Square};

/// Reads placements, one at a time: grids, or lines that give for each row its queen's column,
/// from 1, or 0 for none.
///
/// `star` says what a `*` stands for; left out, it is a queen in a grid with no `Q`, and
/// blocked otherwise. `note` is told of each title that is skipped.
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
    mut note: impl FnMut(&str),
) -> impl Iterator<Item = Result<Placement>> {
    let (mut lines, mut holds_grids) = (Lines::new(input), false);
    super::until_error(move |is_first| {
        if is_first {
            holds_grids = starts_with_grid(&mut lines, &mut note)?;
        }
        let placement = if holds_grids {
            Grid::read(&mut lines, &mut note)?.map(|grid| of_grid(&grid, star))
        } else {
            lines.read_filled('#')?.map(|line| of_columns(&line)).transpose()?
        };
        match placement {
            None if is_first => Err(Error::input("there is no placement in it")),
            placement => Ok(placement),
        }
    })
}

/// Skips the titles and looks ahead. `2 4` or `8 queens` heads a grid only if a row follows.
fn starts_with_grid(lines: &mut Lines<impl Read>, note: &mut impl FnMut(&str)) -> Result<bool> {
    let (mut undecided, mut is_grid) = (Vec::new(), false);
    while let Some(line) = lines.read()? {
        match line.kind() {
            Kind::Blank => {}
            Kind::Title if !may_be_columns(&line) => note(&line.title_note()),
            // A grid has room above it for a title and a size.
            Kind::Title | Kind::Size(..) if undecided.len() < 2 => undecided.push(line),
            kind => {
                is_grid = matches!(kind, Kind::Row);
                undecided.push(line);
                break;
            }
        }
    }
    undecided.into_iter().rev().for_each(|line| lines.put_back(line));
    Ok(is_grid)
}

/// So that a first placement with a typo in it is an error, and not a title.
fn may_be_columns(line: &Line) -> bool {
    let starts_with_number = line.words().next().is_some_and(|word| word.is_number());
    starts_with_number
        || 2 * line.words().filter(|word| word.is_number()).count() >= line.words().count()
}

fn of_grid(grid: &Grid, star: Option<Cell>) -> Placement {
    let unsaid = if grid.has(Mark::Cell(Cell::Queen)) { Cell::Blocked } else { Cell::Queen };
    Placement::new(grid.squares(Cell::Queen, star.unwrap_or(unsaid), Cell::Free).collect())
}

fn of_columns(line: &Line) -> Result<Placement> {
    let mut queens = Vec::new();
    for (row, word) in (0..).zip(line.words()) {
        let column = word.number()?;
        // Diagonals are told apart only on a board that could exist.
        Board::new(1, column).map_err(|error| word.locate(error))?;
        queens.extend(column.checked_sub(1).map(|col| Square::new(row, col)));
    }
    Ok(Placement::new(queens))
}
