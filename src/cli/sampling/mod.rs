//! `sample`, `heatmap` and `estimate`.

mod estimate;
mod heatmap;
mod sample;

use std::hash::{BuildHasher, RandomState};

use crate::cli::failure::Result;

/// The help for the BOARD of a command that takes no range.
const ONE_BOARD: &str = "8, 5x9, a board file, or - for standard input";

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print random placements, each exactly as likely as any other
    Sample(sample::Sample),
    /// Count, for each square, the placements with a queen on it
    Heatmap(heatmap::Heatmap),
    /// Estimate a count that is out of exact reach, with its standard error
    Estimate(estimate::Estimate),
}

impl Command {
    pub fn run(self) -> Result {
        match self {
            Self::Sample(sample) => sample.run(),
            Self::Heatmap(heatmap) => heatmap.run(),
            Self::Estimate(estimate) => estimate.run(),
        }
    }
}

#[derive(clap::Args)]
struct SeedArgs {
    /// One seed gives one output [default: a fresh one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

impl SeedArgs {
    fn seed(&self) -> u64 {
        // The standard library keys its hashes from the system's randomness.
        self.seed.unwrap_or_else(|| RandomState::new().hash_one(()))
    }
}
