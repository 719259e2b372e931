//! `slurm`: a job array of shards, and then a merge job.
//!
//! The two scripts are fixed text. Paths and options reach them as arguments, so nothing that a
//! user wrote is ever read by a shell.

mod cluster;
mod folder;
mod forwarded;
mod sbatch;

use std::ffi::OsString;
use std::path::PathBuf;

use queencount::{Counter, ErrorKind, Kernel, Problem, Shard, Square};

use super::files::ranges;
use crate::args::{CounterArgs, ProblemArgs};
use crate::failure::{Failure, Result};
use crate::note::note;
use crate::print::FormatArgs;
use cluster::Cluster;
use folder::Folder;
use forwarded::Forwarded;
use sbatch::Sbatch;

/// Marked squares travel as arguments, of which Slurm takes about a megabyte.
const MAX_SQUARES: usize = 20_000;

#[derive(clap::Args)]
pub struct Slurm {
    #[command(flatten)]
    problem: ProblemArgs,
    /// Cut the count into M shards, one task each
    #[arg(long, value_name = "M")]
    shards: usize,
    /// A folder that all nodes share, for checkpoints, logs and result.txt
    #[arg(long)]
    dir: PathBuf,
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
        let problem = self.problem.one("slurm")?;
        Shard::new(0, self.shards).map_err(|error| Failure::from(error).within("--shards"))?;
        let folder = Folder::new(&self.dir, problem_arguments(&problem)?, self.shards)?;
        let sbatch = Sbatch::new(&folder, &self.sbatch_options, self.dry_run)?;

        // The queue is read before the files, so a task that ends between the two is in one.
        let cluster = Cluster::ask(&folder.job_name(), self.dry_run)?;
        let mut shards = folder.unfinished()?;
        if shards.is_empty() && folder.result().exists() {
            note(format_args!("the count is finished: see {}", folder.result().display()));
            return Ok(());
        }
        let queued: Vec<_> =
            shards.extract_if(.., |shard| cluster.queued_shards.contains(shard)).collect();
        if !queued.is_empty() {
            note(format_args!("still in the queue: shards {}", ranges(&queued)));
        }
        let arrays = cluster.arrays(&shards)?;

        // Planned here, so that what no task could count is refused before it waits in a queue.
        let index = folder.begun().next().unwrap_or(0);
        let (shard, file) = (Shard::new(index, self.shards)?, folder.checkpoint(index));
        let method = self.planner().plan_shard(&problem, shard, file)?.method();
        let mut arguments = folder.arguments.clone();
        arguments.push(format!("--method={method}"));
        arguments.extend(self.counter.words().filter(|word| !word.starts_with("--method=")));

        if !self.dry_run {
            folder.prepare()?;
        }
        let mut awaited = cluster.queued_arrays;
        for (first, tasks) in arrays {
            awaited.insert(sbatch.array(first, &tasks, &arguments)?);
        }
        let merge = sbatch.merge(&awaited, self.output.words())?;
        if !self.dry_run {
            let shards = if shards.is_empty() { "none".to_owned() } else { ranges(&shards) };
            let result = folder.result();
            note(format_args!(
                "submitted shards: {shards}; job {merge} writes {}",
                result.display()
            ));
        }
        Ok(())
    }

    /// This machine's memory and CPU say nothing of the nodes'.
    fn planner(&self) -> Counter {
        let counter = self.counter.args.counter().kernel(Kernel::Portable);
        let has_limit = self.counter.words().any(|word| word.starts_with("--memory="));
        if has_limit { counter } else { counter.memory(u64::MAX) }
    }
}

/// The problem spelled out, since a board file could change or vanish while tasks wait.
fn problem_arguments(problem: &Problem) -> Result<Vec<String>> {
    let board = problem.board();
    if board.blocked().len() + board.placed().len() > MAX_SQUARES {
        let message = format!("slurm has a limit of {MAX_SQUARES} blocked and placed squares");
        return Err(Failure::new(ErrorKind::OutOfReach, message));
    }
    let option = |name| move |square: Square| format!("--{name}={square}");
    let size = [format!("{}x{}", board.rows(), board.cols()), problem.queens().to_string()];
    let (blocked, placed) =
        (board.blocked().map(option("block")), board.placed().map(option("place")));
    Ok(size.into_iter().chain(blocked).chain(placed).collect())
}
