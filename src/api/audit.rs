//! Counts some saved units again, to catch a machine or a file that is wrong.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use fastrand::Rng;

use super::saved::Saved;
use super::{Counter, Plan};
use crate::engine::{Progress, Reader, Run};
use crate::error::{Error, ErrorKind, Result};
use crate::job::{Context, SideBySide, Stop, Stopped, Subtotals, Units, Worker, lock};
use crate::simd::Kernel;

/// A plan to count again some of the units that checkpoint files hold, drawn at random.
///
/// ```
/// # use queencount::{Board, Counter, Problem, Queens};
/// # let folder = tempfile::tempdir().unwrap();
/// # let file = folder.path().join("twelve.ckpt");
/// let problem = Problem::new(Board::new(12, 12)?, Queens::All);
/// Counter::new().plan_resumable(&problem, &file)?.run()?;
/// let audit = Counter::new().plan_audit([&file])?.units(5).seed(1).run()?;
/// assert_eq!((audit.agreed(), audit.disputes()), (5, &[][..]));
/// # Ok::<(), queencount::Error>(())
/// ```
#[derive(Debug)]
pub struct Auditor {
    plan: Plan,
    files: Vec<PathBuf>,
    /// The numbers of the units that the files hold.
    saved: Vec<usize>,
    units: usize,
    seed: u64,
}

/// What an [`Auditor`] has found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Audit {
    kernel: Kernel,
    agreed: usize,
    disputes: Vec<Dispute>,
}

/// A saved unit that came out otherwise when it was counted again. It prints as its place.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Dispute {
    /// The unit's number.
    pub unit: usize,
    /// The first file that holds it.
    pub file: PathBuf,
    /// Its line there, from 1.
    pub line: u64,
}

/// A drawn unit, as it was saved.
struct Claim {
    place: Dispute,
    subtotals: Subtotals,
    kernel: Option<Kernel>,
}

impl Counter {
    /// Plans an audit of checkpoint files of one problem. Runs may still be writing to them.
    ///
    /// Unless a [kernel](Counter::kernel) is set, it takes the fastest that counted none of the
    /// drawn units, if this CPU has one.
    ///
    /// # Errors
    ///
    /// Those of [`Tally::read`](crate::Tally::read) and [`Counter::plan_shard`], and
    /// [`Incomplete`](ErrorKind::Incomplete) if the files hold no unit.
    pub fn plan_audit(&self, files: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Auditor> {
        let files: Vec<_> = files.into_iter().map(|file| file.as_ref().to_owned()).collect();
        let done = Saved::merge(files.iter().map(|file| Reader::open(file)))?.ledger.done;
        let saved: Vec<_> = (0..done.len()).filter(|&unit| done[unit]).collect();
        if saved.is_empty() {
            return Err(Error::new(ErrorKind::Incomplete, "no file holds a unit"));
        }
        Ok(Auditor { plan: self.plan_saved(&files)?, files, saved, units: 20, seed: 0 })
    }
}

impl Auditor {
    /// Draws this many units, and not 20; or all that there are, if those are fewer.
    #[must_use]
    pub fn units(self, units: usize) -> Self {
        Self { units, ..self }
    }

    /// Sets the seed, which is 0 by default.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Counts the drawn units, and compares. It changes no file.
    ///
    /// # Errors
    ///
    /// [`Input`](ErrorKind::Input) if no unit is asked for, or a file can no longer be read.
    pub fn run(&self) -> Result<Audit> {
        self.run_with(|_| ControlFlow::Continue(()))
    }

    /// As [`Auditor::run`], with `watch` as for [`Plan::run_with`].
    ///
    /// # Errors
    ///
    /// Those of [`Auditor::run`], and [`Incomplete`](ErrorKind::Incomplete) if `watch` broke.
    pub fn run_with(&self, mut watch: impl FnMut(Progress) -> ControlFlow<()>) -> Result<Audit> {
        let (jobs, claims) = (self.plan.work.jobs(), self.draw()?);
        let is_new = |&kernel: &Kernel| claims.iter().all(|claim| claim.kernel != Some(kernel));
        let kernel = self.plan.counter.kernel.or(Kernel::available().filter(is_new).last());
        let kernel = kernel.unwrap_or(self.plan.kernel());
        let trial = Trial { jobs, claims, disputes: Mutex::default() };
        Run { kernel, ..self.plan.runner(&trial) }.sum(&mut watch)?;
        let mut disputes = std::mem::take(&mut *lock(&trial.disputes));
        disputes.sort_by_key(|dispute| dispute.unit);
        Ok(Audit { kernel, agreed: trial.claims.len() - disputes.len(), disputes })
    }

    /// In ascending order. The files are read again, since all their subtotals may not fit in memory.
    fn draw(&self) -> Result<Vec<Claim>> {
        let mut drawn = self.saved.clone();
        Rng::with_seed(self.seed).shuffle(&mut drawn);
        drawn.truncate(self.units);
        drawn.sort_unstable();
        let mut claims = BTreeMap::new();
        for file in &self.files {
            let mut reader = Reader::open(file)?;
            let Some(header) = reader.header()? else { continue };
            while let Some(record) = reader.record(&header)? {
                if drawn.binary_search(&record.unit).is_ok() {
                    let place =
                        Dispute { unit: record.unit, file: file.clone(), line: reader.line() };
                    let claim =
                        Claim { place, subtotals: record.subtotals, kernel: reader.kernel() };
                    claims.entry(record.unit).or_insert(claim);
                }
            }
        }
        if claims.is_empty() {
            return Err(Error::input("an audit needs at least one unit"));
        }
        Ok(claims.into_values().collect())
    }
}

impl Audit {
    /// The kernel that counted the units again.
    pub fn kernel(&self) -> Kernel {
        self.kernel
    }

    /// How many units came out as they were saved.
    pub fn agreed(&self) -> usize {
        self.agreed
    }

    /// The units that did not, in ascending order.
    pub fn disputes(&self) -> &[Dispute] {
        &self.disputes
    }
}

impl fmt::Display for Dispute {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "unit {} in {}, line {}", self.unit, self.file.display(), self.line)
    }
}

/// The drawn units, as work for the engine. They add up nothing, but record their disputes.
struct Trial<'a> {
    jobs: SideBySide<'a>,
    claims: Vec<Claim>,
    disputes: Mutex<Vec<Dispute>>,
}

impl Units for Trial<'_> {
    fn units(&self) -> usize {
        self.claims.len()
    }

    fn weights(&self) -> Vec<u64> {
        let weights = self.jobs.weights();
        self.claims.iter().map(|claim| weights[claim.place.unit]).collect()
    }

    fn width(&self) -> usize {
        0
    }

    fn worker(&self, context: Context) -> Box<dyn Worker + '_> {
        Box::new(TrialWorker { trial: self, worker: self.jobs.workers(context) })
    }
}

struct TrialWorker<'a> {
    trial: &'a Trial<'a>,
    worker: Box<dyn Worker + 'a>,
}

impl Worker for TrialWorker<'_> {
    fn count(&mut self, nth: usize, stop: &Stop) -> Result<Subtotals, Stopped> {
        let Claim { place, subtotals, .. } = &self.trial.claims[nth];
        if self.worker.count(place.unit, stop)? != *subtotals {
            lock(&self.trial.disputes).push(place.clone());
        }
        Ok(Vec::new())
    }
}
