//! Boards and placements from text, and the checks on them.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use queencount::read::{Cell, Settings};
use queencount::{Board, Placement, Problem, Verdict};

use crate::error::{InputError, OrRaise};
use crate::values::{self, BoardFields, Pair, board_fields, named, pair, pairs, squares};
use crate::watch::aside;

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

/// A verdict's kind, the squares that it names, and its text.
#[pyfunction]
pub fn check(
    py: Python<'_>,
    #[pyo3(from_py_with = values::problem)] problem: Problem,
    queens: Vec<Pair>,
) -> PyResult<(&'static str, Vec<Pair>, String)> {
    let verdict =
        py.detach(|| problem.check(&Placement::from_squares(squares(queens))?)).or_raise()?;
    let (kind, named) = match verdict {
        Verdict::Valid => ("valid", vec![]),
        Verdict::Attack(one, other) => ("attack", vec![one, other]),
        Verdict::Queens(_) => ("queens", vec![]),
        Verdict::Blocked(square) => ("blocked", vec![square]),
        Verdict::Missing(square) => ("missing", vec![square]),
        Verdict::Unattacked(square) => ("unattacked", vec![square]),
        _ => ("invalid", vec![]),
    };
    Ok((kind, named.into_iter().map(pair).collect(), verdict.to_string()))
}

#[pyfunction]
pub fn read_boards(
    py: Python<'_>,
    text: &[u8],
    star: Option<&str>,
    numbers: Option<&str>,
    regions: bool,
) -> PyResult<Vec<BoardFields>> {
    let (settings, text) = (settings(star, numbers)?.regions(regions), text.to_vec());
    aside(py, move || Ok(settings.boards(text.as_slice())?.map(|it| board_fields(&it)).collect()))
}

/// A placement's queens, its K, and its board unless that is the one before's.
type Read<'py> = (Bound<'py, PyTuple>, Option<u64>, Option<BoardFields>);

/// A board, K in words, a piece and a surface, each of which may be left open; and whether
/// placements must be maximal.
type Goal<'py> = (Option<Bound<'py, PyAny>>, Option<String>, Option<String>, Option<String>, bool);

#[pyfunction]
pub fn read_placements<'py>(
    py: Python<'py>,
    text: &[u8],
    star: Option<&str>,
    numbers: Option<&str>,
    goal: Goal<'py>,
) -> PyResult<Vec<Read<'py>>> {
    let (board, k, piece, surface, maximal) = goal;
    let settings = settings(star, numbers)?.board(board.as_ref().map(values::board).transpose()?);
    let settings = settings.piece(named(piece.as_deref())?).maximal(maximal);
    let settings = named(surface.as_deref())?.into_iter().fold(settings, Settings::surface);
    let k = k.as_deref().map(values::queens);
    let (settings, text) = (k.into_iter().fold(settings, Settings::queens), text.to_vec());
    let all = aside(py, move || settings.check(text.as_slice()).collect::<Result<Vec<_>, _>>())?;
    let read = (0..all.len()).map(|index| {
        let problem = &all[index].problem;
        let is_new = index == 0 || !Arc::ptr_eq(problem, &all[index - 1].problem);
        let board = is_new.then(|| board_fields(problem.board()));
        Ok((pairs(py, all[index].placement.queens())?, problem.k(), board))
    });
    read.collect()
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
