//! Long counts: progress, time-outs, checkpoints, shards and recounts.

use queencount::{Counter, Plan, Problem};

use crate::args::Scope;
use crate::failure::Result;
use crate::print::Answer;

// The counting command's options for long runs. `--quiet` is global: see `note::is_quiet`.
#[derive(clap::Args)]
#[group(id = "long")]
pub struct Options {}

#[derive(clap::Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self) -> Result {
        match self {}
    }
}

/// The plan that [`count`] would follow.
pub fn plan(counter: &Counter, problem: &Problem, _: &Options, _: Scope) -> Result<Plan> {
    Ok(counter.plan(problem)?)
}

/// Runs one count. A finished shard has no answer.
pub fn count(
    counter: &Counter,
    problem: &Problem,
    options: &Options,
    scope: Scope,
) -> Result<Option<Answer>> {
    let plan = plan(counter, problem, options, scope)?;
    Ok(Some(Answer { counts: plan.run()?, method: plan.method() }))
}
