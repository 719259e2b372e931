//! `slurm`: a job array of shards, and then a merge job.
//!
//! The two scripts are fixed text. Paths and options reach them as arguments, so nothing that a
//! user wrote is ever read by a shell.

mod cluster;
mod folder;
mod forwarded;
mod options;
mod problem;
mod sbatch;

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use crate::{ErrorKind, Kernel, Plan, Problem, Scheme, Shard, Tally};
use indicatif::HumanBytes;

use super::files::ranges;
use crate::cli::args::{CounterArgs, ProblemArgs, UniqueArgs};
use crate::cli::failure::{Failure, Result};
use crate::cli::note::note;
use crate::cli::print::FormatArgs;
use cluster::Cluster;
use folder::Folder;
use forwarded::Forwarded;
use options::SbatchOptions;
use sbatch::Sbatch;

#[derive(clap::Args)]
pub struct Slurm {
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    unique: UniqueArgs,
    /// Cut the count into M shards, one task each
    #[arg(long, value_name = "M")]
    shards: usize,
    /// A folder that all nodes share, for checkpoints, logs and result.txt
    #[arg(long)]
    dir: PathBuf,
    /// Run at most N shards at a time
    #[arg(long, value_name = "N")]
    max_running: Option<NonZeroUsize>,
    /// Count again by another route too, and compare
    #[arg(long)]
    verify: bool,
    /// Print the sbatch commands; write and submit nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    output: Forwarded<FormatArgs>,
    #[command(flatten)]
    counter: Forwarded<CounterArgs>,
    /// For sbatch, as in -- --time=4:00:00 --cpus-per-task=16
    #[arg(index = 3, last = true)]
    sbatch_options: Vec<OsString>,
}

impl Slurm {
    pub fn run(self) -> Result {
        let problem = self.unique.apply(self.problem.one("slurm", self.counter.args.limits)?);
        Shard::new(0, self.shards).map_err(|error| Failure::from(error).within("--shards"))?;
        let folder = Folder::new(&self.dir, &problem, self.shards)?;
        let options = SbatchOptions::parse(&self.sbatch_options)?;
        // Slurm would read our own dependencies as alternatives too.
        if self.max_running.and(options.dependency()).is_some_and(|jobs| jobs.contains('?')) {
            return Err(Failure::input("--max-running cannot go with a ? in --dependency"));
        }

        // The queue is read before the files, so a task that ends between the two is in one.
        let cluster = Cluster::ask(options.cluster(), &folder.job_name(), self.dry_run)?;
        let tally = folder.tally()?;
        let mut shards = folder.unfinished(tally.as_ref())?;
        if self.verify {
            shards.extend(folder.unverified()?);
            shards.sort_unstable();
            shards.dedup();
        }
        // A result may be from before the recount, so that is compared in any case.
        if shards.is_empty() && folder.result().exists() && !self.verify {
            note(format_args!("the count is finished: see {}", folder.result().display()));
            return Ok(());
        }
        let queued: Vec<_> =
            shards.extract_if(.., |shard| cluster.queued_shards.contains(shard)).collect();
        if !queued.is_empty() {
            note(format_args!("still in the queue: shards {}", ranges(&queued)));
        }
        let arrays = cluster.arrays(&shards)?;

        let verify = self.verify.then(|| "--verify".to_owned());
        let mut count_arguments = folder.arguments.clone();
        let mut scheme = None;
        if !shards.is_empty() {
            let kept = self.kept_scheme(&folder, tally.as_ref(), !queued.is_empty())?;
            let plan_within = |memory| self.plan(&problem, &folder, kept, memory);
            let (plan, memory) = plan_within(u64::MAX)?;
            // The split can make do with less than it would like.
            if let Some(granted) = options.memory().filter(|&granted| granted < memory) {
                let least =
                    plan_within(granted).map_err(|failure| failure.within("sbatch's --mem"))?;
                check_memory(least.1, granted)?;
            }
            count_arguments.extend(self.counter_arguments(&plan).chain(verify.clone()));
            scheme = plan.scheme();
        }
        let sbatch = Sbatch {
            folder: &folder,
            options: &options,
            max_running: self.max_running,
            dry_run: self.dry_run,
            queencount: crate::cli::program()
                .map_err(|why| Failure::input(why).within("the path of this program"))?,
            count_arguments,
            merge_arguments: self.output.words().chain(verify).collect(),
        };
        if self.dry_run {
            return sbatch.submit_all(&arrays, cluster.queued_arrays).map(drop);
        }
        folder.prepare(scheme)?;
        let merge = sbatch.submit_all(&arrays, cluster.queued_arrays)?;
        let shards = if shards.is_empty() { "none".to_owned() } else { ranges(&shards) };
        if !merge.status.success() {
            let log = folder.path.join("merge.log");
            let message = format!("job {} ended with no result: see {}", merge.id, log.display());
            let kind = if merge.status.code() == Some(1) {
                ErrorKind::Mismatch
            } else {
                ErrorKind::Incomplete
            };
            return Err(Failure::new(kind, message));
        }
        let (writes, result) = (if options.waits() { "wrote" } else { "writes" }, folder.result());
        note(format_args!(
            "submitted shards: {shards}; job {} {writes} {}",
            merge.id,
            result.display()
        ));
        Ok(())
    }

    /// The scheme that the folder has settled on. The user may choose another only while no shard
    /// is begun or queued.
    fn kept_scheme(
        &self,
        folder: &Folder,
        tally: Option<&Tally>,
        any_queued: bool,
    ) -> Result<Option<Scheme>> {
        let chosen = |option| self.counter.value(option).filter(|&name| name != "auto");
        let kept = match tally {
            Some(tally) => tally.scheme(),
            None if !any_queued && chosen("method").or(chosen("scheme")).is_some() => None,
            None => folder.recorded_scheme()?,
        };
        match kept.zip(chosen("scheme")) {
            Some((kept, chosen)) if kept.to_string() != chosen => {
                Err(Failure::input(format_args!("the folder has the scheme {kept}, not {chosen}")))
            }
            _ => Ok(kept),
        }
    }

    /// One task's plan and its peak bytes, so that what no task could count is refused before it
    /// waits in a queue. It has so much `memory`, unless `--memory` says otherwise.
    fn plan(
        &self,
        problem: &Problem,
        folder: &Folder,
        scheme: Option<Scheme>,
        memory: u64,
    ) -> Result<(Plan, u64)> {
        // This machine's memory and CPU say nothing of the nodes'.
        let mut counter = self.counter.args.counter().kernel(Kernel::Portable).threads(1);
        if self.counter.value("memory").is_none() {
            counter = counter.memory(memory);
        }
        if let Some(scheme) = scheme {
            counter = counter.scheme(scheme);
        }
        let index = folder.begun().next().unwrap_or(0);
        let (shard, file) = (Shard::new(index, self.shards)?, folder.checkpoint(index));
        let plan = counter.plan_shard(problem, shard, file)?;
        let recount = self.verify.then(|| plan.recount()).transpose()?;
        let peak = plan.memory().max(recount.map_or(0, |recount| recount.memory()));
        Ok((plan, peak))
    }

    /// The user's options, with nothing left to a task's own choice that would change its units.
    fn counter_arguments(&self, plan: &Plan) -> impl Iterator<Item = String> {
        let is_planned =
            |word: &String| word.starts_with("--method=") || word.starts_with("--scheme=");
        let scheme = plan.scheme().map(|scheme| format!("--scheme={scheme}"));
        let planned = [format!("--method={}", plan.method())].into_iter().chain(scheme);
        planned.chain(self.counter.words().filter(move |word| !is_planned(word)))
    }
}

fn check_memory(needed: u64, granted: u64) -> Result {
    if needed <= granted {
        return Ok(());
    }
    let (needed, granted) = (HumanBytes(needed), HumanBytes(granted));
    let message = format!(
        "a task needs about {needed} of memory on one thread, over sbatch's --mem of {granted}"
    );
    Err(Failure::new(ErrorKind::OutOfReach, message))
}
