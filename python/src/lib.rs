//! `queencount._native`: the library's calls, with plain Python values in and out.
//!
//! The package in `python/queencount/` is the API: its classes, defaults and docstrings. This
//! crate converts, releases the GIL and watches for Ctrl-C. `_native.pyi` has its types.

mod count;
mod counter;
mod draw;
mod error;
mod export;
mod formula;
mod read;
mod study;
mod values;
mod watch;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;
    use std::path::PathBuf;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        count::{Lengths, Plan, Tally, audit, merge},
        counter::Counter,
        draw::{draw_approximate_heat_map, draw_board, draw_grid, draw_heat_map, draw_placements},
        export::Export,
        formula::Formula,
        read::{attack, check, check_board, read_boards, read_placements},
        study::{Listing, approximate_heat_map, estimate, heat_map, sample, solve},
        watch::Watch,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the command line, and returns its exit code.
    #[pyfunction]
    fn main(py: Python<'_>, script: PathBuf, args: Vec<OsString>) -> u8 {
        py.detach(|| queencount::cli::main_in_script(script, args))
    }
}
