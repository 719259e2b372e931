//! Pictures in SVG, and grids.

use num_bigint::BigUint;
use pyo3::prelude::*;
use queencount::draw::{HeatPicture, Sheet, Shown};
use queencount::{Board, Count, Problem, Share};

use crate::error::{OrRaise, OutOfReachError};
use crate::values::{self, Pair, squares};

/// At two bytes each, they fill the largest board file that can be read back.
const MAX_GRID_SQUARES: u64 = 1 << 23;

fn text(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> PyResult<String> {
    let mut svg = Vec::new();
    write(&mut svg)?;
    Ok(String::from_utf8(svg)?)
}

#[pyfunction]
pub fn draw_grid(#[pyo3(from_py_with = values::board)] board: Board) -> PyResult<String> {
    if board.rows().saturating_mul(board.cols().max(1)) > MAX_GRID_SQUARES {
        let message = format!("a grid holds at most {MAX_GRID_SQUARES} squares");
        return Err(OutOfReachError::new_err(message));
    }
    Ok(format!("{board:#}"))
}

#[pyfunction]
pub fn draw_board(#[pyo3(from_py_with = values::board)] board: Board) -> PyResult<String> {
    let sheet = Sheet::of_board(&board).or_raise()?;
    text(|out| sheet.write(out))
}

/// `is_uniform` is for random placements alone.
#[pyfunction]
pub fn draw_placements(
    py: Python<'_>,
    #[pyo3(from_py_with = values::problem)] problem: Problem,
    placements: Vec<Vec<Pair>>,
    is_uniform: Option<bool>,
) -> PyResult<String> {
    py.detach(|| {
        let shown = is_uniform.map_or(Shown::Given, |is_uniform| Shown::Random { is_uniform });
        let mut sheet = Sheet::new(&problem, shown).or_raise()?;
        placements.into_iter().try_for_each(|queens| sheet.add(&squares(queens))).or_raise()?;
        text(|out| sheet.write(out))
    })
}

#[pyfunction]
pub fn draw_heat_map(
    py: Python<'_>,
    #[pyo3(from_py_with = values::problem)] problem: Problem,
    count: BigUint,
    heats: Vec<BigUint>,
) -> PyResult<String> {
    py.detach(|| {
        let heats: Vec<_> = heats.into_iter().map(Count::from).collect();
        let picture =
            HeatPicture::new(&problem, &count.into(), heats.iter().collect()).or_raise()?;
        text(|out| picture.write(out))
    })
}

#[pyfunction]
pub fn draw_approximate_heat_map(
    py: Python<'_>,
    #[pyo3(from_py_with = values::problem)] problem: Problem,
    shares: Vec<(f64, f64)>,
) -> PyResult<String> {
    py.detach(|| {
        let shares = shares.into_iter().map(|(value, error)| Share { value, error }).collect();
        let picture = HeatPicture::approximate(&problem, shares).or_raise()?;
        text(|out| picture.write(out))
    })
}
