//! Counts, exactly, the ways to place k non-attacking queens on a board.

mod board;
mod count;
mod derive;
mod encoding;
mod error;
mod kernel;
mod list;
mod methods;
mod placement;
mod plan;
mod problem;
pub mod read;
mod run;

pub use board::{Board, Square};
pub use count::{Count, Counts};
pub use error::{Error, ErrorKind, Result};
pub use kernel::Kernel;
pub use list::{Placements, list};
pub use methods::Method;
pub use methods::formula::Formula;
pub use placement::Placement;
pub use plan::{Counter, Plan, Shard};
pub use problem::{Problem, Queens};
pub use run::{Progress, Recount, Tally};

/// The number of ways to place `k` non-attacking queens on an `n` x `n` board.
///
/// ```
/// assert_eq!(queencount::count(8, 3)?.to_string(), "10320");
/// # Ok::<(), queencount::Error>(())
/// ```
///
/// # Errors
///
/// [`ErrorKind::OutOfReach`] if no method can do it within the limits of [`Counter::plan`].
pub fn count(n: u64, k: u64) -> Result<Count> {
    let problem = Problem::new(Board::new(n, n)?, Queens::Exactly(k));
    Ok(Counter::new().plan(&problem)?.run()?.total())
}
