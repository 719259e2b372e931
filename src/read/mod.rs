//! Text in; queries, boards and placements out.
//!
//! Every reader takes UTF-8 or UTF-16, with or without a byte order mark, and any line ends.
//! An error names the line and the column, both from 1. A line may hold up to 16 MiB.

mod boards;
mod grid;
mod lines;
mod param;
mod placements;
mod queries;
mod row;
mod units;
mod words;

pub use boards::boards;
pub use placements::placements;
pub use queries::queries;
pub use row::Cell;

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
