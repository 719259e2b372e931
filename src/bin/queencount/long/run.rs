//! One count, with its checkpoint and its recount.

use std::time::Duration;

use indicatif::HumanDuration;
use queencount::{Counter, Plan, Problem};

use super::Options;
use crate::args::Scope;
use crate::failure::{Failure, Result};
use crate::note::note;
use crate::print::Answer;
use crate::watch::watched;

/// A job this short is over before anyone could watch it, and a range may hold thousands.
const UNWATCHED_SECONDS: f64 = 1e-3;

const LONG_SECONDS: f64 = 600.0;

/// The plan that [`count`] would follow, with a note on the recount if there would be one.
pub fn plan(counter: &Counter, problem: &Problem, options: &Options, scope: Scope) -> Result<Plan> {
    let plan = first_plan(counter, problem, options, scope)?;
    if options.verify {
        let recount = plan.recount()?;
        note(format_args!(
            "it would be verified {recount}, in {} of CPU",
            about(recount.seconds())
        ));
    }
    Ok(plan)
}

/// Runs one count. A finished shard has no answer.
pub fn count(
    counter: &Counter,
    problem: &Problem,
    options: &Options,
    scope: Scope,
) -> Result<Option<Answer>> {
    let plan = first_plan(counter, problem, options, scope)?;
    // Planned now, so that a count that cannot be verified is refused before it takes days.
    let recount = options.verify.then(|| plan.recount()).transpose()?;
    let seconds = plan.seconds() + recount.as_ref().map_or(0.0, |recount| recount.seconds());
    announce(seconds / plan.threads() as f64, options, scope);

    let advise = |failure: Failure| match options.checkpoint {
        Some(_) if failure.is_stop() => failure.and("the same command resumes"),
        _ => failure,
    };
    let in_time = !options.watch.timeout.is_some_and(|deadline| deadline.has_passed());
    let unwatched = in_time && !options.watch.progress && options.checkpoint.is_none();
    let counts = if unwatched && plan.seconds() < UNWATCHED_SECONDS {
        plan.run()?
    } else {
        let tally =
            watched("count", &options.watch, |watch| plan.run_with(watch)).map_err(advise)?;
        if options.shard.is_some() {
            return Ok(None);
        }
        tally.counts()?
    };
    if let Some(recount) = recount {
        watched("recount", &options.watch, |watch| recount.check(&counts, watch))
            .map_err(advise)?;
        note(format_args!("verified {recount}"));
    }
    Ok(Some(Answer { counts, method: plan.method() }))
}

fn first_plan(
    counter: &Counter,
    problem: &Problem,
    options: &Options,
    scope: Scope,
) -> Result<Plan> {
    if options.checkpoint.is_some() && scope == Scope::Many {
        return Err(Failure::input("--checkpoint takes one problem, not a range or a batch"));
    }
    Ok(match (&options.checkpoint, options.shard) {
        (None, _) => counter.plan(problem),
        (Some(file), None) => counter.plan_resumable(problem, file),
        (Some(file), Some(shard)) => counter.plan_shard(problem, shard, file),
    }?)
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
