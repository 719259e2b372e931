//! Boards and placements from text, and the checks on them.

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use queencount::Board;
use queencount::read::{Cell, Settings};

use crate::error::InputError;
use crate::values::{self, BoardFields, Pair, board_fields, named, pair, pairs};
use crate::watch::aside;

/// What was read, and the reader's notes on what it assumed.
type Noted<T> = (Vec<T>, Vec<String>);

/// Raises if this is no board. Else it gives the piece's own name.
#[pyfunction]
pub fn check_board(#[pyo3(from_py_with = values::board)] board: Board) -> String {
    board.piece().to_string()
}

/// The first two placed queens that attack each other.
#[pyfunction]
pub fn attack(
    py: Python<'_>,
    #[pyo3(from_py_with = values::board)] board: Board,
) -> Option<(Pair, Pair)> {
    py.detach(|| board.attack()).map(|(one, other)| (pair(one), pair(other)))
}

#[pyfunction]
pub fn read_boards(
    py: Python<'_>,
    text: &[u8],
    star: Option<&str>,
    numbers: Option<&str>,
) -> PyResult<Noted<BoardFields>> {
    let (settings, text, mut notes) = (settings(star, numbers)?, text.to_vec(), Vec::new());
    aside(py, move || {
        let boards = settings.boards(text.as_slice(), |note| notes.push(note.to_owned()))?;
        Ok((boards.map(|board| board_fields(&board)).collect(), notes))
    })
}

#[pyfunction]
pub fn read_placements<'py>(
    py: Python<'py>,
    text: &[u8],
    star: Option<&str>,
    numbers: Option<&str>,
) -> PyResult<Noted<Bound<'py, PyTuple>>> {
    let (settings, text, mut notes) = (settings(star, numbers)?, text.to_vec(), Vec::new());
    let (placements, notes) = aside(py, move || {
        let placements = settings.placements(text.as_slice(), |note| notes.push(note.to_owned()));
        Ok((placements.collect::<queencount::Result<Vec<_>>>()?, notes))
    })?;
    let queens = placements.iter().map(|placement| pairs(py, placement.queens()));
    Ok((queens.collect::<PyResult<_>>()?, notes))
}

fn settings(star: Option<&str>, numbers: Option<&str>) -> PyResult<Settings> {
    let cell = |star| match star {
        "free" => Ok(Cell::Free),
        "blocked" => Ok(Cell::Blocked),
        "queen" => Ok(Cell::Queen),
        _ => Err(InputError::new_err(format!("star is free, blocked or queen, not {star:?}"))),
    };
    Ok(Settings::new().star(star.map(cell).transpose()?).numbers(named(numbers)?))
}
