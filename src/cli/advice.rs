//! What a refusal offers instead. A remedy is named only once it is known to work for that problem.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use crate::cli::failure::Failure;
use crate::{Board, Counter, Problem, Progress, Queens, Shard};

/// How long a random method may try, to show that it reaches placements.
const TRIAL: Duration = Duration::from_secs(1);

/// What a count is offered in, if it is too long for one run.
const SHARDS: usize = 1000;

/// For a count that was refused. `plans` tells whether other settings would have it accepted.
pub fn for_count(failure: Failure, problem: &Problem, plans: impl Fn(&Counter) -> bool) -> Failure {
    if !failure.is_out_of_reach() {
        return failure;
    }
    let counter = Counter::new();
    let in_shards = || counter.plan_shard(problem, Shard::new(0, SHARDS)?, "");
    if plans(&counter) {
        failure.and("it is in reach without --memory, --method, --scheme and --kernel")
    } else if estimates(problem) {
        failure.and("`queencount estimate` can approximate it")
    } else if in_shards().is_ok() {
        failure.and(format_args!("it is in reach in shards: --shard 0/{SHARDS} --checkpoint FILE"))
    } else {
        failure
    }
}

/// For a heat map that was refused.
pub fn for_heat_map(failure: Failure, problem: &Problem) -> Failure {
    if !failure.is_out_of_reach() {
        failure
    } else if Counter::new().plan_heat_map(problem).is_ok() {
        failure.and("it is in reach without --memory")
    } else if maps_approximately(problem) {
        failure.and("--approximate estimates it from random placements")
    } else {
        failure
    }
}

/// Whether `sample --approximate` gives a placement.
pub fn samples_approximately(problem: &Problem, counter: &Counter) -> bool {
    counter.plan_approximate_sample(problem).is_ok_and(|sampler| {
        anneals(problem.board()) || sampler.run_with(trial()).is_ok_and(|drawn| !drawn.is_empty())
    })
}

/// Whether `heatmap --approximate` gives a map.
fn maps_approximately(problem: &Problem) -> bool {
    Counter::new()
        .plan_approximate_heat_map(problem)
        .is_ok_and(|mapper| anneals(problem.board()) || mapper.count(100).run_with(trial()).is_ok())
}

/// Whether `estimate` gives a figure. The most queens are the hardest.
fn estimates(problem: &Problem) -> bool {
    let (counter, board) = (Counter::new(), problem.board());
    let most = match problem.queens() {
        Queens::Exactly(k) => k,
        _ => board.rows().min(board.cols()),
    };
    let hardest = counter.plan_estimate(&Problem::new(board.clone(), Queens::Exactly(most)));
    counter.plan_estimate(problem).is_ok()
        && (anneals(board) || hardest.and_then(|it| it.error(0.5).run_with(trial())).is_ok())
}

/// The random methods always reach placements on a plain board, though a large one takes longer
/// than a trial. Elsewhere they may not, as on a torus that is nearly full.
fn anneals(board: &Board) -> bool {
    Board::new(board.rows(), board.cols()).is_ok_and(|plain| plain == *board)
}

fn trial() -> impl FnMut(Progress) -> ControlFlow<()> {
    let start = Instant::now();
    move |_| {
        if start.elapsed() < TRIAL { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}
