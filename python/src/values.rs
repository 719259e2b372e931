//! Boards, problems, squares and counts, from Python and back.

use std::str::FromStr;

use num_bigint::BigUint;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyTuple};
use queencount::{Board, Count, Counts, Problem, Queens, Regions, Square};

use crate::error::OrRaise;

pub type Pair = (u64, u64);

pub fn pair(square: Square) -> Pair {
    (square.row(), square.col())
}

pub fn squares(pairs: Vec<Pair>) -> Vec<Square> {
    pairs.into_iter().map(|(row, col)| Square::new(row, col)).collect()
}

pub fn pairs<'py>(py: Python<'py>, squares: &[Square]) -> PyResult<Bound<'py, PyTuple>> {
    // Millions of queens take seconds to convert, in one placement or in many.
    let mut pairs = Vec::with_capacity(squares.len());
    for (nth, &square) in squares.iter().enumerate() {
        if nth.is_multiple_of(1 << 12) {
            py.check_signals()?;
        }
        pairs.push(pair(square).into_pyobject(py)?);
    }
    PyTuple::new(py, pairs)
}

/// It never goes through decimal, which Python limits in length.
pub fn int<'py>(py: Python<'py>, count: &Count) -> PyResult<Bound<'py, PyInt>> {
    match count.to_u128().and_then(|count| u64::try_from(count).ok()) {
        Some(small) => Ok(small.into_pyobject(py)?),
        None => BigUint::from(count.clone()).into_pyobject(py),
    }
}

/// Each k with its count.
pub type ByK<'py> = Vec<(u64, Bound<'py, PyInt>)>;

pub fn by_k<'py>(py: Python<'py>, counts: &Counts) -> PyResult<ByK<'py>> {
    counts.iter().map(|(k, count)| Ok((k, int(py, count)?))).collect()
}

/// A method, a turn or the like, by its name.
pub fn named<T: FromStr<Err = queencount::Error>>(name: Option<&str>) -> PyResult<Option<T>> {
    name.map(str::parse).transpose().or_raise()
}

/// Reads a `queencount.Board`.
pub fn board(value: &Bound<'_, PyAny>) -> PyResult<Board> {
    let py = value.py();
    let (rows, cols) = value.getattr(intern!(py, "size"))?.extract()?;
    let piece = value.getattr(intern!(py, "piece"))?.extract::<&str>()?.parse().or_raise()?;
    let mut board = Board::new(rows, cols).or_raise()?.with_piece(piece);
    if value.getattr(intern!(py, "torus"))?.is_truthy()? {
        board = board.torus();
    } else if value.getattr(intern!(py, "cylinder"))?.is_truthy()? {
        board = board.cylinder();
    }
    if let Some(rows) = value.getattr(intern!(py, "regions"))?.extract::<Option<Vec<Vec<u32>>>>()? {
        board = Regions::new(rows).and_then(|regions| board.with_regions(regions)).or_raise()?;
    }
    let blocked = squares(value.getattr(intern!(py, "blocked"))?.extract()?);
    blocked.into_iter().try_for_each(|square| board.block(square)).or_raise()?;
    let placed = squares(value.getattr(intern!(py, "placed"))?.extract()?);
    placed.into_iter().try_for_each(|square| board.place(square)).or_raise()?;
    Ok(board)
}

/// K as a word or in digits, which the Python side has checked.
pub fn queens(text: &str) -> Queens {
    match text {
        "all" => Queens::All,
        "total" => Queens::Total,
        "max" => Queens::Max,
        "min" => Queens::Min,
        // It saturates: no board holds `u64::MAX` queens, or any more.
        digits => Queens::Exactly(digits.parse().unwrap_or(u64::MAX)),
    }
}

/// Reads a `queencount.Problem`.
pub fn problem(value: &Bound<'_, PyAny>) -> PyResult<Problem> {
    let py = value.py();
    let k = value.getattr(intern!(py, "k"))?;
    let queens = match k.cast::<PyInt>() {
        // It saturates: no board holds `u64::MAX` queens, or any more.
        Ok(k) => Queens::Exactly(k.extract().unwrap_or(u64::MAX)),
        Err(_) => queens(k.extract()?),
    };
    let mut problem = Problem::new(board(&value.getattr(intern!(py, "board"))?)?, queens);
    if value.getattr(intern!(py, "maximal"))?.is_truthy()? {
        problem = problem.maximal();
    }
    if value.getattr(intern!(py, "unique"))?.is_truthy()? {
        problem = problem.unique();
    }
    Ok(match named(value.getattr(intern!(py, "symmetric"))?.extract()?)? {
        Some(turn) => problem.symmetric(turn),
        None => problem,
    })
}

/// A board's size, placed queens, blocked squares, surface, piece and regions.
pub type BoardFields = (Pair, Vec<Pair>, Vec<Pair>, String, String, Option<Vec<Vec<u32>>>);

pub fn board_fields(board: &Board) -> BoardFields {
    let (placed, blocked) =
        (board.placed().map(pair).collect(), board.blocked().map(pair).collect());
    let (surface, piece) = (board.surface().to_string(), board.piece().to_string());
    let regions = board.regions().map(|regions| regions.rows().map(Vec::from).collect());
    ((board.rows(), board.cols()), placed, blocked, surface, piece, regions)
}

/// A problem's board, k in words, whether it is unique, its turn, and whether it is maximal.
pub type ProblemFields = (BoardFields, String, bool, Option<String>, bool);

pub fn problem_fields(problem: &Problem) -> ProblemFields {
    let turn = problem.turn().map(|turn| turn.to_string());
    let (board, k) = (board_fields(problem.board()), problem.queens().to_string());
    (board, k, problem.is_unique(), turn, problem.is_maximal())
}
