//! One count, with its checkpoint and its recount.

use std::time::Duration;

use crate::{Counter, Counts, ErrorKind, Lengths, Plan, Problem, Recount};
use indicatif::HumanDuration;

use super::Options;
use super::slurm::counter_for_task;
use crate::cli::args::Scope;
use crate::cli::failure::{Failure, Result};
use crate::cli::note::note;
use crate::cli::print::Answer;
use crate::cli::watch::watched;

/// A job this short is over before anyone could watch it, and a range may hold thousands.
const UNWATCHED_SECONDS: f64 = 1e-3;

const LONG_SECONDS: f64 = 600.0;

pub fn plan(counter: &Counter, problem: &Problem, options: &Options) -> Result<Plan> {
    let plan = match (&options.checkpoint, options.shard) {
        (None, _) => counter.plan(problem),
        (Some(file), None) => counter.plan_resumable(problem, file),
        (Some(file), Some(shard)) => {
            counter_for_task(counter, shard, file)?.plan_shard(problem, shard, file)
        }
    };
    plan.map_err(|error| match error.kind() {
        ErrorKind::OutOfReach if problem.turn().is_none() && !problem.is_unique() => {
            Failure::from(error).and("`queencount estimate` can approximate it")
        }
        _ => error.into(),
    })
}

/// Runs one count. A finished shard has no answer.
pub fn count(plan: &Plan, options: &Options, scope: Scope) -> Result<Option<Answer>> {
    // Planned now, so that a count that cannot be verified is refused before it takes days.
    let recount = options.verify.then(|| plan.recount()).transpose()?;
    let seconds = plan.seconds() + recount.as_ref().map_or(0.0, |recount| recount.seconds());
    announce(seconds / plan.threads() as f64, options, scope);

    let in_time = !options.watch.timeout.is_some_and(|deadline| deadline.has_passed());
    let unwatched = in_time && !options.watch.progress && options.checkpoint.is_none();
    let counts = if unwatched && plan.seconds() < UNWATCHED_SECONDS {
        plan.run()?
    } else {
        let tally = watched("count", &options.watch, |watch| plan.run_with(watch));
        let tally = tally.map_err(|failure| options.advise(failure))?;
        if options.shard.is_some() {
            return Ok(None);
        }
        tally.counts()?
    };
    recount.map_or(Ok(()), |recount| options.check(&recount, &counts))?;
    Ok(Some(Answer { counts, method: plan.method() }))
}

impl Options {
    pub fn admit(&self, scope: Scope) -> Result {
        if self.checkpoint.is_some() && scope == Scope::Many {
            return Err(Failure::input("--checkpoint takes one problem, not a range or a batch"));
        }
        Ok(())
    }

    /// With `--verify`, says how a plan's counts would be checked.
    pub fn explain_recount(&self, plan: &Plan) -> Result {
        if self.verify {
            let recount = plan.recount()?;
            let time = about(recount.seconds());
            note(format_args!("it would be verified {recount}, in {time} of CPU"));
        }
        Ok(())
    }

    /// Runs the one sweep that answers for a range of lengths.
    pub fn sweep(&self, lengths: &Lengths) -> Result<Box<dyn Iterator<Item = Counts> + Send>> {
        announce(lengths.seconds() / lengths.threads() as f64, self, Scope::Many);
        watched("count", &self.watch, |watch| lengths.run_with(watch))
    }

    /// With `--verify`, checks an answer that was not found by a plan of its own.
    pub fn verify(&self, counter: &Counter, problem: &Problem, answer: &Answer) -> Result {
        if self.verify {
            let recount = counter.clone().method(answer.method).plan(problem)?.recount()?;
            self.check(&recount, &answer.counts)?;
        }
        Ok(())
    }

    fn check(&self, recount: &Recount, counts: &Counts) -> Result {
        let checked = watched("recount", &self.watch, |watch| recount.check(counts, watch));
        checked.map_err(|failure| self.advise(failure))?;
        note(format_args!("verified {recount}"));
        Ok(())
    }

    fn advise(&self, failure: Failure) -> Failure {
        match self.checkpoint {
            Some(_) if failure.is_stop() => failure.and("the same command resumes"),
            _ => failure,
        }
    }
}

fn announce(seconds: f64, options: &Options, scope: Scope) {
    if seconds > LONG_SECONDS {
        let advice = match (&options.checkpoint, scope) {
            (Some(_), _) => ", less what the checkpoint holds",
            (None, Scope::One) => "; --checkpoint FILE lets a count stop and resume",
            (None, Scope::Many) => "; --checkpoint FILE lets a single count stop and resume",
        };
        note(format_args!("this will take {}{advice}", about(seconds)));
    }
}

fn about(seconds: f64) -> String {
    format!("about {}", HumanDuration(Duration::from_secs_f64(seconds.max(1.0))))
}
