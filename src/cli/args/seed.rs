//! `--seed`, for the commands whose output is random.

use std::hash::{BuildHasher, RandomState};

#[derive(clap::Args)]
pub struct SeedArgs {
    /// One seed gives one output [default: a fresh one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

impl SeedArgs {
    pub fn seed(&self) -> u64 {
        // The standard library keys its hashes from the system's randomness.
        self.seed.unwrap_or_else(|| RandomState::new().hash_one(()))
    }
}
