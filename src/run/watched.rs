//! A run that shows its progress, can be stopped, and records its units.

use std::ops::ControlFlow;
use std::sync::Mutex;

use super::checkpoint::Writer;
use super::crew::{Crew, Finished, lock};
use super::ledger::Ledger;
use super::progress::{Pace, Progress};
use super::tally::Tally;
use crate::error::{Error, ErrorKind, Result};
use crate::plan::Plan;

/// What the threads update together.
struct Books {
    ledger: Ledger,
    pace: Pace,
    /// Counting threads never wait for the disk: the caller's thread saves these lines.
    pending: String,
}

impl Plan {
    /// Counts the units of this run or shard, less those that its checkpoint holds.
    ///
    /// `watch` is called on this thread: before the first unit, about ten times a second, and at
    /// the end. The progress that it sees is in the checkpoint already. If it breaks, the running
    /// units are given up.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use queencount::{Board, Counter, ErrorKind, Problem, Queens};
    ///
    /// let plan = Counter::new().plan(&Problem::new(Board::new(8, 8)?, Queens::Exactly(8)))?;
    /// let tally = plan.run_with(|progress| {
    ///     println!("{:.0}%", 100.0 * progress.fraction());
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!(tally.counts()?.total().to_string(), "92");
    ///
    /// let stopped = plan.run_with(|_| ControlFlow::Break(()));
    /// assert_eq!(stopped.unwrap_err().kind(), ErrorKind::Incomplete);
    /// # Ok::<(), queencount::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// - [`Incomplete`](ErrorKind::Incomplete) if `watch` broke with units left.
    /// - [`Input`](ErrorKind::Input) if the checkpoint is damaged, or another run holds it.
    /// - [`Mismatch`](ErrorKind::Mismatch) if it holds two results for one unit.
    /// - [`Write`](ErrorKind::Write) if it cannot be written. It still resumes.
    pub fn run_with(&self, mut watch: impl FnMut(Progress) -> ControlFlow<()>) -> Result<Tally> {
        let mut ledger = Ledger::new(&*self.job);
        let mut writer = self.open_checkpoint(&mut ledger)?;

        let weights = self.job.weights();
        let weigh = |units: &[usize]| units.iter().map(|&unit| weights[unit]).sum();
        let mut units = self.shard.units(&weights);
        let total = weigh(&units);
        units.retain(|&unit| !ledger.done[unit]);
        let threads = self.threads.min(units.len());
        let pace = Pace::new(threads.max(1), total, weigh(&units));
        let books = Mutex::new(Books { ledger, pace, pending: String::new() });

        let seal = writer.as_ref().map(Writer::seal);
        let deliver = |Finished { record, first }| {
            let line = seal.map(|seal| seal.line(&record.to_string()));
            let mut books = lock(&books);
            books.ledger.add(&record);
            books.pace.add(weights[record.unit], record.time, first);
            books.pending.extend(line);
        };
        let take_stock = || {
            let mut books = lock(&books);
            (std::mem::take(&mut books.pending), books.pace.progress())
        };
        let mut tick = || {
            let (pending, progress) = take_stock();
            writer.as_mut().map_or(Ok(()), |writer| writer.append(&pending))?;
            match watch(progress) {
                ControlFlow::Break(()) if progress.fraction() < 1.0 => Err(stopped()),
                _ => Ok(()),
            }
        };

        let crew = Crew::new(&*self.job, self.kernel, units.into_iter(), deliver);
        let outcome = tick().and_then(|()| crew.work_on_threads(threads, &mut tick));
        let (pending, progress) = take_stock();
        writer.map_or(Ok(()), |writer| writer.close(&pending))?;
        outcome?;
        let _ = watch(progress);
        let ledger = &mut lock(&books).ledger;
        Ok(Tally::new(&self.problem, self.method, &*self.job, &weights, self.shard.of(), ledger))
    }
}

fn stopped() -> Error {
    Error::new(ErrorKind::Incomplete, "the count was stopped before its end")
}
