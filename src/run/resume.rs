//! Plans that belong to a checkpoint file.

use std::path::Path;

use super::checkpoint::{Header, Reader, Writer};
use super::ledger::Ledger;
use crate::error::{Error, Result};
use crate::plan::{Counter, Plan, Shard};
use crate::problem::Problem;

impl Counter {
    /// As [`Counter::plan`], for a run that records each finished unit in the file `checkpoint`.
    /// If the file is there, the run resumes from it, by the file's method. Planning only reads.
    ///
    /// ```
    /// # use queencount::{Board, Counter, Problem, Queens};
    /// # let folder = tempfile::tempdir().unwrap();
    /// # let path = folder.path().join("eight.ckpt");
    /// let problem = Problem::new(Board::new(8, 8)?, Queens::All);
    /// let counted = Counter::new().plan_resumable(&problem, &path)?.run()?;
    /// let read_back = Counter::new().plan_resumable(&problem, &path)?.run()?;
    /// assert_eq!(counted, read_back);
    /// # Ok::<(), queencount::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`Counter::plan`], and [`Input`](crate::ErrorKind::Input) for a file of another
    /// problem, shard or [method](Counter::method), or a [unique](Problem::unique) problem.
    pub fn plan_resumable(&self, problem: &Problem, checkpoint: impl AsRef<Path>) -> Result<Plan> {
        self.plan_shard(problem, Shard::WHOLE, checkpoint)
    }

    /// As [`Counter::plan_resumable`], for one share of the units. Every machine agrees on the
    /// shares, and [`Tally::read`](crate::Tally::read), which has an example, adds up their files.
    ///
    /// # Errors
    ///
    /// Those of [`Counter::plan_resumable`]. The limit on time is for this shard alone.
    pub fn plan_shard(
        &self,
        problem: &Problem,
        shard: Shard,
        checkpoint: impl AsRef<Path>,
    ) -> Result<Plan> {
        let path = checkpoint.as_ref();
        if problem.is_unique() {
            return Err(Error::input("a count of symmetry classes cannot have a checkpoint"));
        }
        let mut counter = self.clone();
        if path.is_file()
            && let Some(stored) = Reader::open(path)?.header()?
        {
            let method = self.method.unwrap_or(stored.method);
            stored.expect_count(problem, method, path)?;
            counter = counter.method(method);
        }
        let mut plan = counter.plan_share(problem, shard)?;
        plan.checkpoint = Some(path.to_owned());
        Ok(plan)
    }
}

impl Plan {
    /// Takes the plan's checkpoint for this run, if it has one, and adds its units to `ledger`.
    pub(super) fn open_checkpoint(&self, ledger: &mut Ledger) -> Result<Option<Writer>> {
        let Some(path) = &self.checkpoint else { return Ok(None) };
        let header = Header::new(&self.problem, self.method, &*self.job, self.shard);
        let writer = Writer::open(path, &header, self.kernel, |reader, stored| {
            stored.expect_units(&header, path)?;
            stored.expect_shard(self.shard, path)?;
            ledger.add_file(reader, stored)
        });
        writer.map(Some)
    }
}
