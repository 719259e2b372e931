//! Long counts: checkpoints, shards and recounts.

mod audit;
mod files;
mod run;
mod slurm;

use std::path::PathBuf;

use crate::Shard;

use crate::cli::args::checkpoint_file;
use crate::cli::failure::Result;
use crate::cli::watch::WatchArgs;
pub use run::{count, plan};

// The counting command's options for long runs.
#[derive(Default, clap::Args)]
#[group(id = "long")]
pub struct Options {
    /// Count again by another route, and compare
    #[arg(long)]
    verify: bool,
    /// Save finished work in FILE, and resume from it
    #[arg(long, value_name = "FILE", value_parser = checkpoint_file())]
    checkpoint: Option<PathBuf>,
    /// Do only share I (from 0) of M; merge adds them up
    #[arg(long, value_name = "I/M", requires = "checkpoint")]
    shard: Option<Shard>,
    #[command(flatten)]
    pub watch: WatchArgs,
}

#[derive(clap::Subcommand)]
pub enum Command {
    /// Add up shard files, and print the count
    Merge(files::Merge),
    /// Tell how far checkpoint files have come
    Status(files::Status),
    /// Count some saved units again, and compare
    Audit(audit::AuditCommand),
    /// Submit a count to Slurm, in shards
    Slurm(Box<slurm::Slurm>),
}

impl Command {
    pub fn run(self) -> Result {
        match self {
            Self::Merge(merge) => merge.run(),
            Self::Status(status) => status.run(),
            Self::Audit(audit) => audit.run(),
            Self::Slurm(slurm) => slurm.run(),
        }
    }
}
