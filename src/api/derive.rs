//! Works formulas out, on the engine's threads.

use std::ops::ControlFlow;
use std::path::Path;

use num_bigint::BigInt;

use super::{Counter, Plan};
use crate::count::Counts;
use crate::engine::{Progress, Shard};
use crate::error::{Error, Result};
use crate::methods::formula::{Formula, largest_board};
use crate::methods::strip::settled_length;
use crate::methods::{Method, Scheme};
use crate::problem::{Board, Piece, Problem, Queens};

/// The most terms that a formula for a number of rows may rest on. Its numerator has as many.
const MAX_TERMS: u64 = 1 << 16;

impl Counter {
    /// Plans to work out afresh what [`Formula::stored_for`] gives. With a `checkpoint` it is as
    /// [`Counter::plan_shard`]. The plan's problem is that of the largest square, and
    /// [`Tally::formula`](crate::Tally::formula) has the result.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use queencount::{Counter, Formula, Piece};
    ///
    /// let plan = Counter::new().plan_derivation(4, Piece::SemiQueen, false, None)?;
    /// let derived = plan.run_with(|_| ControlFlow::Continue(()))?.formula()?;
    /// assert_eq!(derived, Formula::stored_for(4, Piece::SemiQueen, false)?);
    /// # Ok::<(), queencount::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`Formula::stored_for`] and [`Counter::plan_shard`].
    pub fn plan_derivation(
        &self,
        k: u64,
        piece: Piece,
        is_torus: bool,
        checkpoint: Option<(Shard, &Path)>,
    ) -> Result<Plan> {
        let board = largest_board(k, piece, is_torus)?;
        let problem = Problem::new(board, Queens::Exactly(k));
        let counter = self.clone().method(Method::Formula).scheme(Scheme::derivation());
        match checkpoint {
            Some((shard, file)) => counter.plan_shard(&problem, shard, file),
            None => counter.plan(&problem),
        }
    }
}

impl Formula {
    /// Works out the formula for `k` queens afresh, on at most `threads` threads.
    ///
    /// It equals the [stored](Formula::stored) one. Seven queens take seconds, and eight some
    /// minutes.
    ///
    /// ```
    /// use queencount::Formula;
    ///
    /// assert_eq!(Formula::derive(3, 1)?, Formula::stored(3)?);
    /// # Ok::<(), queencount::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`OutOfReach`](crate::ErrorKind::OutOfReach) for more than 8 queens.
    pub fn derive(k: u64, threads: usize) -> Result<Self> {
        Self::derive_with(k, &Counter::new().threads(threads.max(1)), |_| ControlFlow::Continue(()))
    }

    /// As [`Formula::derive`], within the threads and memory of `counter`, and with `watch` as for
    /// [`Plan::run_with`](crate::Plan::run_with).
    ///
    /// # Errors
    ///
    /// Those of [`Formula::derive`], and [`Incomplete`](crate::ErrorKind::Incomplete) if `watch`
    /// broke.
    pub fn derive_with(
        k: u64,
        counter: &Counter,
        watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Self> {
        counter.plan_derivation(k, Piece::Queen, false, None)?.run_with(watch)?.formula()
    }

    /// Works out the formula for `k` queens on boards of `rows` rows and n columns.
    ///
    /// The count is provably a [polynomial](Formula::polynomial) from a known n
    /// on, and enough boards are counted to fix it.
    ///
    /// ```
    /// let formula = queencount::Formula::for_rows(3, 3)?;
    /// assert_eq!(formula.to_string(), "(4*x^4-2*x^5+4*x^6)/((1-x)^4)");
    /// assert_eq!(formula.count(10).to_string(), "364");
    /// # Ok::<(), queencount::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`OutOfReach`](crate::ErrorKind::OutOfReach) if one of those boards is.
    pub fn for_rows(k: u64, rows: u64) -> Result<Self> {
        Self::for_rows_with(k, rows, &Counter::new(), |_| ControlFlow::Continue(()))
    }

    /// As [`Formula::for_rows`], by `counter`, and with `watch` as for
    /// [`Plan::run_with`](crate::Plan::run_with). If the boards are counted one by one, it sees
    /// the progress of each in turn.
    ///
    /// # Errors
    ///
    /// Those of [`Formula::for_rows`], and [`Incomplete`](crate::ErrorKind::Incomplete) if `watch`
    /// broke.
    pub fn for_rows_with(
        k: u64,
        rows: u64,
        counter: &Counter,
        mut watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Self> {
        let shortest = Board::new(rows, 0)?;
        if k > rows {
            return Ok(Self::ending_in_polynomial(Vec::new(), 0));
        }
        let last = settled_length(rows, k.min(MAX_TERMS)).saturating_add(k);
        if last >= MAX_TERMS {
            return Err(Error::out_of_reach(format!(
                "the formula for {k} queens on {rows} rows is over the limit of {MAX_TERMS} terms"
            )));
        }
        let plan = |n| counter.plan(&Problem::new(Board::new(rows, n)?, Queens::Exactly(k)));
        let term = |counts: Counts| BigInt::from(counts.get(k).expect("k was asked for").0.clone());
        let longest = plan(last)?;
        let at_once = counter.plan_lengths(&shortest, longest.problem().board(), k);
        let terms = match at_once {
            Ok(lengths) if lengths.seconds() < longest.seconds() * last as f64 => {
                lengths.run_with(watch)?.map(term).collect()
            }
            _ => {
                let count = |n| plan(n)?.run_with(&mut watch)?.counts().map(term);
                (0..=last).map(count).collect::<Result<_>>()?
            }
        };
        Ok(Self::ending_in_polynomial(terms, k as usize))
    }
}
