//! Works formulas out, on the engine's threads.

use std::ops::ControlFlow;

use num_bigint::BigInt;

use super::Counter;
use crate::count::Counts;
use crate::engine::{Progress, Run};
use crate::error::{Error, Result};
use crate::job::Units;
use crate::methods::formula::{Derivation, Formula};
use crate::methods::strip::settled_length;
use crate::problem::{Board, Problem, Queens};

/// The most terms that a formula for a number of rows may rest on. Its numerator has as many.
const MAX_TERMS: u64 = 1 << 16;

impl Formula {
    /// Works out the formula for `k` queens afresh, on at most `threads` threads.
    ///
    /// It equals the [stored](Formula::stored) one. Seven queens take about a hundred times as
    /// long as six.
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
    /// [`OutOfReach`](crate::ErrorKind::OutOfReach) for more than 7 queens.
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
        mut watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Self> {
        let derivation = Derivation::new(k)?;
        let threads =
            counter.limits.threads("deriving", derivation.estimate(), derivation.units())?;
        let run = Run { units: &derivation, kernel: counter.usable_kernel()?, threads };
        derivation.formula(run.sum(Some(&mut watch))?)
    }

    /// Works out the formula for `k` queens on boards of `rows` rows and n columns.
    ///
    /// Nothing is fitted: the count is provably a [polynomial](Formula::polynomial) from a known n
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
