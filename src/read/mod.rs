//! Text in; queries, boards and placements out.
//!
//! Every reader takes UTF-8 or UTF-16, with or without a byte order mark, and any line ends.
//! An error names the line and the column, both from 1. A line may hold up to 16 MiB.
//!
//! [`boards()`] and [`placements()`] recognise grids and diagrams, lists as JSON or Python prints
//! them, FEN, chess squares and ASP facts, also amid a solver's other output. [`Settings`] tells
//! them what bare [`Numbers`] mean, and the piece and the surface.

// From the bottom up: `lines` and `words` cut the text; `notation` tells what one line is; `lists`
// and `scanner` turn brackets and labels into plain lines; `grid`, `numbers` and `named` read
// blocks of lines; `sequence` reads one `position` after another; `judge` finds its rules;
// `boards` and `placements` finish them.
mod boards;
mod grid;
mod judge;
mod lines;
mod lists;
mod named;
mod notation;
mod notes;
mod numbers;
mod param;
mod placements;
mod position;
mod queries;
mod scanner;
mod sequence;
mod settings;
mod words;

pub use boards::boards;
pub use notation::row::Cell;
pub use numbers::Numbers;
pub use placements::placements;
pub use queries::queries;
pub use settings::Settings;

use crate::error::Result;

/// The items that `next` gives, up to its first error. `next` is told whether it gives the first.
fn until_error<T>(
    mut next: impl FnMut(bool) -> Result<Option<T>>,
) -> impl Iterator<Item = Result<T>> {
    let (mut is_first, mut ended) = (true, false);
    std::iter::from_fn(move || {
        let item = if ended { None } else { next(std::mem::take(&mut is_first)).transpose() };
        ended = !matches!(item, Some(Ok(_)));
        item
    })
}
