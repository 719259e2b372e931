//! One count, with its checkpoint and its recount.

use std::fs;
use std::time::Duration;

use crate::{Counter, Counts, Lengths, Plan, Problem, Recount};
use indicatif::HumanDuration;

use super::Options;
use crate::cli::args::Scope;
use crate::cli::failure::{Failure, Result};
use crate::cli::note::note;
use crate::cli::print::Answer;
use crate::cli::watch::{resolved, stopping, watched};

/// A job this short is over before anyone could watch it, and a range may hold thousands.
const UNWATCHED_SECONDS: f64 = 1e-3;

const LONG_SECONDS: f64 = 600.0;

pub fn plan(counter: &Counter, problem: &Problem, options: &Options) -> Result<Plan> {
    // A checkpoint that is begun has the number that `max` or `min` stands for.
    let is_begun = options.checkpoint.iter().flat_map(fs::metadata).any(|file| file.len() > 0);
    let found = if is_begun { None } else { resolved(counter, problem, &options.watch)? };
    let problem = found.as_ref().unwrap_or(problem);
    Ok(match (&options.checkpoint, options.shard) {
        (None, _) => counter.plan(problem),
        (Some(file), None) => counter.plan_resumable(problem, file),
        (Some(file), Some(shard)) => counter.plan_shard(problem, shard, file),
    }?)
}

/// Runs one count. A finished shard has no answer.
pub fn count(plan: &Plan, options: &Options, scope: Scope) -> Result<Option<Answer>> {
    // Planned now, so that a count that cannot be verified is refused before it takes days.
    let recount = options.verify.then(|| plan.recount()).transpose()?;
    let seconds = plan.seconds() + recount.as_ref().map_or(0.0, |recount| recount.seconds());
    // A checkpoint holds whole units, so it cannot save part of a count that has only one.
    let can_resume = plan.units() > 1;
    announce(seconds / plan.threads() as f64, options.saving(scope, can_resume));

    let unwatched = !stopping::is_late() && !options.watch.progress && options.checkpoint.is_none();
    let counts = if unwatched && plan.seconds() < UNWATCHED_SECONDS {
        plan.run()?
    } else {
        let tally = watched("count", &options.watch, |watch| plan.run_with(watch));
        let tally = tally.map_err(|failure| options.advise(failure, can_resume))?;
        if options.shard.is_some() {
            if let Some(recount) = recount {
                let ran = watched("recount", &options.watch, |watch| recount.run_with(watch));
                ran.map_err(|failure| options.advise(failure, true))?;
            }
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
        announce(lengths.seconds() / lengths.threads() as f64, "");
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
        checked.map_err(|failure| self.advise(failure, true))?;
        note(format_args!("verified {recount}"));
        Ok(())
    }

    fn advise(&self, failure: Failure, can_resume: bool) -> Failure {
        match self.checkpoint {
            Some(_) if failure.is_stop() && can_resume => failure.and("the same command resumes"),
            Some(_) if failure.is_stop() => failure.and("the count is one unit, so none is saved"),
            _ => failure,
        }
    }

    /// What to say of checkpoints, after the time that a count will take.
    fn saving(&self, scope: Scope, can_resume: bool) -> &'static str {
        match (&self.checkpoint, scope) {
            _ if !can_resume => ", in one unit, which cannot stop and resume",
            (Some(_), _) => ", less what the checkpoint holds",
            (None, Scope::One) => "; --checkpoint FILE lets a count stop and resume",
            (None, Scope::Many) => "; --checkpoint FILE lets a single count stop and resume",
        }
    }
}

fn announce(seconds: f64, advice: &str) {
    if seconds > LONG_SECONDS {
        note(format_args!("this will take {}{advice}", about(seconds)));
    }
}

fn about(seconds: f64) -> String {
    format!("about {}", HumanDuration(Duration::from_secs_f64(seconds.max(1.0))))
}
