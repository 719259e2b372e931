//! Text in; queries, boards and placements out.
//!
//! Every reader takes UTF-8, or UTF-16 with its byte order mark, and any line ends. An error names
//! the line and the column, both from 1. A line may hold up to 16 MiB.
//!
//! [`Settings::boards`] and [`Settings::check`] recognise grids and diagrams, lists as JSON or
//! Python prints them, FEN, chess squares and ASP facts, also amid a solver's other output.

// From the bottom up: `lines` and `words` cut the text; `notation` tells what one line is; `lists`,
// `header` and `scanner` turn brackets and labels into plain lines; `grid`, `named` and `numbers`
// read blocks of lines; `sequence` reads one `position` after another; `boards` and `placements`
// finish them.
mod boards;
mod grid;
mod header;
mod judge;
mod lines;
mod lists;
mod named;
mod notation;
mod numbers;
mod param;
mod placements;
mod position;
mod queries;
mod regions;
mod scanner;
mod sequence;
mod settings;
mod words;

pub use judge::Checked;
pub use notation::row::Cell;
pub use numbers::Numbers;
pub use queries::queries;
pub use settings::Settings;

use crate::error::Result;

/// The items that `next` gives, up to its first error.
fn until_error<T>(mut next: impl FnMut() -> Result<Option<T>>) -> impl Iterator<Item = Result<T>> {
    let mut ended = false;
    std::iter::from_fn(move || {
        let item = if ended { None } else { next().transpose() };
        ended = !matches!(item, Some(Ok(_)));
        item
    })
}
