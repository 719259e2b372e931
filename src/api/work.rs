//! A problem, cut into units: the choice of a scheme, and the way back from sums to counts.

use num_bigint::BigInt;

use crate::count::Counts;
use crate::engine::{Cut, Header, Limits, Shard, deal};
use crate::error::{Error, ErrorKind, Result};
use crate::job::{Frame, Job, SideBySide, Subtotals, Task, Units, reduce};
use crate::methods::classes::{self, Burnside, Symmetric};
use crate::methods::{Method, Scheme};
use crate::problem::{Problem, Turn};

/// What the user, or a file, says about the scheme. Where nothing is said, the quickest is taken.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Choice {
    pub method: Option<Method>,
    pub scheme: Option<Scheme>,
}

impl Choice {
    /// What a file was begun with.
    pub fn of(file: &Header) -> Self {
        Self { method: Some(file.cut.method), scheme: file.cut.scheme }
    }

    /// The scheme with the least estimate, and its job. Limits can refuse, but never choose.
    fn job(self, task: &Task, limits: Limits) -> Result<(Scheme, Box<dyn Job>)> {
        let is_wanted = |scheme: Scheme| match self.scheme {
            Some(wanted) => wanted == scheme,
            None => self.method.is_none_or(|m| m == scheme.method()) && scheme.is_offered(task),
        };
        Scheme::quickest(task, is_wanted, |method, cutting| {
            limits.check_memory(format_args!("planning {method}"), cutting)
        })
    }

    /// Only one scheme counts the placements that a turn fixes.
    fn symmetric_job(
        self,
        task: &Task,
        turn: Turn,
        limits: Limits,
    ) -> Result<(Scheme, Box<dyn Job>)> {
        let scheme = Symmetric::scheme(task);
        let other_method =
            self.method.filter(|&method| method != scheme.method()).map(|m| m.to_string());
        if let Some(other) =
            other_method.or(self.scheme.filter(|&s| s != scheme).map(|s| s.to_string()))
        {
            return Err(Error::out_of_reach(format!(
                "{other} does not count the placements that a {turn} fixes"
            )));
        }
        limits.check_memory("planning the symmetric placements", classes::cutting(task))?;
        Ok((scheme, Box::new(Symmetric::new(task, turn)?)))
    }
}

/// All the units of a problem. They depend on no machine and no limit.
pub(super) struct Work {
    pub problem: Problem,
    pub method: Method,
    /// `None` where the counts are plain on sight.
    placements: Option<(Scheme, Box<dyn Job>)>,
    frame: Frame,
    /// Only for classes of placements. With no task there is one placement at most, so none.
    burnside: Option<Burnside>,
}

impl Work {
    pub fn new(problem: &Problem, choice: Choice, limits: Limits) -> Result<Self> {
        if let Some((method, scheme)) = choice.method.zip(choice.scheme)
            && method != scheme.method()
        {
            return Err(Error::input(format!("{scheme} is not a scheme of {method}")));
        }
        let (task, frame) = reduce(problem)?;
        let placements = task.as_ref().map(|task| match problem.turn() {
            Some(turn) => choice.symmetric_job(task, turn, limits),
            None => choice.job(task, limits),
        });
        let placements = placements.transpose()?;
        let scheme = placements.as_ref().map(|(scheme, _)| *scheme).or(choice.scheme);
        let method = scheme.map(Scheme::method).or(choice.method).unwrap_or(Method::Search);
        let task = task.filter(|_| problem.is_unique());
        let burnside = task.map(|task| {
            limits.check_memory("planning the classes", classes::cutting(&task))?;
            Burnside::new(problem, &task, frame)
        });
        let burnside = burnside.transpose()?;
        Ok(Self { problem: problem.clone(), method, placements, frame, burnside })
    }

    pub fn scheme(&self) -> Option<Scheme> {
        self.placements.as_ref().map(|(scheme, _)| *scheme)
    }

    /// The job that counts the placements, and then the [searches](Self::searches).
    pub fn jobs(&self) -> SideBySide<'_> {
        let placements = self.placements.iter().map(|(_, job)| job.as_ref());
        SideBySide(placements.chain(self.searches().0).collect())
    }

    /// The jobs that count what the board's motions fix, if classes are asked for.
    pub fn searches(&self) -> SideBySide<'_> {
        SideBySide(self.burnside.iter().flat_map(Burnside::searches).collect())
    }

    /// The shard that each unit belongs to. Each job is dealt alone, by its own frozen weights.
    pub fn owners(&self, shards: usize) -> Vec<Shard> {
        if shards == 1 {
            return vec![Shard::WHOLE; self.jobs().units()];
        }
        self.jobs().0.iter().flat_map(|job| deal(&job.weights(), shards)).collect()
    }

    /// A shard's units, in ascending order.
    pub fn share(&self, shard: Shard) -> Vec<usize> {
        let owners = self.owners(shard.of());
        (0..owners.len()).filter(|&unit| owners[unit] == shard).collect()
    }

    pub fn header(&self, shard: Shard) -> Header {
        let (jobs, method, scheme) = (self.jobs(), self.method, self.scheme());
        let (units, width, digest) = (jobs.units(), jobs.width(), Some(jobs.digest()));
        let cut = Cut { method, scheme, units, width, digest };
        Header { problem: self.problem.clone(), cut, shard }
    }

    /// The counts, from the sum over every unit.
    pub fn finish(&self, sums: Subtotals) -> Result<Counts> {
        let mut counts = self.jobs().finish(sums).ok_or_else(impossible)?.into_iter();
        self.answer(self.frame.spread(counts.next().unwrap_or_default()), counts)
    }

    /// The counts, from the placements for each k, and the sum over the searches' units.
    pub fn finish_with(&self, placements: Vec<BigInt>, searched: Subtotals) -> Result<Counts> {
        let searched = self.searches().finish(searched).ok_or_else(impossible)?;
        self.answer(placements, searched.into_iter())
    }

    fn answer(
        &self,
        placements: Vec<BigInt>,
        searched: impl Iterator<Item = Vec<BigInt>>,
    ) -> Result<Counts> {
        let counts = match &self.burnside {
            Some(burnside) => burnside.classes(&placements, searched).ok_or_else(impossible)?,
            None => placements,
        };
        let counts: Option<Vec<_>> = counts.iter().map(BigInt::to_biguint).collect();
        Ok(Counts::new(*self.problem.ks().start(), counts.ok_or_else(impossible)?))
    }
}

fn impossible() -> Error {
    Error::new(ErrorKind::Mismatch, "a subtotal is wrong: the units add up to no possible count")
}
