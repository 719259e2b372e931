//! Pictures in SVG: of a board, of placements, and of a heat map.
//!
//! Each shows its variant. A heading names the piece, regions have colours, and arrows mark the
//! edges that are joined. The look may change between releases.
//!
//! ```
//! use queencount::draw::{Sheet, Shown};
//! use queencount::{Board, Problem, Queens};
//!
//! let problem = Problem::new(Board::new(4, 4)?, Queens::Exactly(4));
//! let mut sheet = Sheet::new(&problem, Shown::First { limit: usize::MAX })?;
//! for placement in queencount::list(&problem)? {
//!     sheet.add(placement.queens())?;
//! }
//! let mut svg = Vec::new();
//! sheet.write(&mut svg)?;
//! assert!(String::from_utf8(svg)?.contains("All 2 placements of 4 queens"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod heat;
mod shapes;
mod sheet;
pub(crate) mod svg;

pub use heat::HeatPicture;
pub use sheet::{Sheet, Shown};

use crate::error::{Error, Result};
use crate::problem::Board;

const MAX_SIDE: u64 = 1000;

/// Tells whether a board can be drawn, before any work is spent on what the picture is to show.
///
/// # Errors
///
/// [`OutOfReach`](crate::ErrorKind::OutOfReach) for a side above 1000.
pub fn check_size(board: &Board) -> Result<()> {
    if board.rows().max(board.cols()) > MAX_SIDE {
        let message = format!("a picture holds a board of at most {MAX_SIDE} squares a side");
        return Err(Error::out_of_reach(message));
    }
    Ok(())
}
