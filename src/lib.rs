//! Counts, exactly, the ways to place k non-attacking queens on a board.
//!
//! [`count`](fn@count) answers the plain question in one call. For anything else, describe a [`Problem`],
//! have a [`Counter`] make a [`Plan`] for it, and run that:
//!
//! ```
//! use queencount::{Board, Counter, Problem, Queens, Square};
//!
//! let mut board = Board::new(8, 8)?;
//! board.place(Square::new(4, 1))?;
//! board.place(Square::new(3, 3))?;
//! let plan = Counter::new().plan(&Problem::new(board, Queens::All))?;
//! println!("{} will take about {:.3} s", plan.method(), plan.seconds());
//! assert_eq!(plan.run()?.get(8), Some(&2.into()));
//! # Ok::<(), queencount::Error>(())
//! ```
//!
//! | To | See |
//! |---|---|
//! | watch or stop a run | [`Plan::run_with`] |
//! | resume, shard and merge | [`Counter::plan_resumable`], [`Counter::plan_shard`], [`Tally`] |
//! | run on one thread, or in WebAssembly | [`Counter::on_this_thread`] |
//! | count again by another route, or some saved units | [`Plan::recount`], [`Counter::plan_audit`] |
//! | get the placements themselves | [`list`](fn@list) |
//! | find one placement, or draw random ones | [`Counter::plan_solution`], [`Counter::plan_sample`] |
//! | see where queens stand | [`Counter::plan_heat_map`], [`Counter::plan_approximate_heat_map`] |
//! | estimate a count that is out of reach | [`Counter::plan_estimate`] |
//! | count another piece, on another surface, or in regions | [`Piece`], [`Surface`], [`Regions`] |
//! | count a thin board at many lengths | [`Counter::plan_lengths`] |
//! | get a generating function | [`Formula`] |
//! | judge a placement | [`Problem::check`] |
//! | give a problem to a SAT solver, a model counter or MiniZinc | [`Export`] |
//! | read board files and placements | [`read`] |
//! | draw boards, placements and heat maps | [`draw`] |
//!
//! The default feature `cli` only builds the command line; a library user can turn it off.

mod api;
mod bits;
mod check;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod count;
pub mod draw;
mod engine;
mod error;
mod export;
mod job;
mod methods;
mod problem;
pub mod read;
mod simd;
mod study;

pub use api::{Audit, Auditor, Counter, Dispute, Lengths, Plan, Recount, Tally};
pub use check::{Amount, SquareName, Verdict};
pub use count::{Count, Counts};
pub use engine::{Progress, Shard};
pub use error::{Error, ErrorKind, Result};
pub use export::{Export, ExportFormat};
pub use methods::formula::{EventualPolynomial, Formula};
pub use methods::{Method, Scheme};
pub use problem::{Board, Piece, Placement, Problem, Queens, Regions, Square, Surface, Turn};
pub use simd::Kernel;
pub use study::list::{Placements, list};
pub use study::sampling::{
    ApproximateHeatMap, ApproximateHeatMapper, Estimator, Figure, HeatMap, HeatMapper, Sampler,
    Share,
};
pub use study::solve::Solver;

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

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamplesRun;
