//! The library as a WebAssembly module that answers requests in JSON.
//! `web/src/engine/protocol.ts` says what each request means, and what its answer holds.

mod host;
mod paste;
mod position;

use std::ops::ControlFlow::{self, Continue};

use queencount::draw::{HeatPicture, Sheet, Shown};
use queencount::{Count, Counter, Counts, Placement, Progress, Result, Shard, Square, Tally};
use serde::Deserialize;
use serde_json::{Value, json};

use paste::Paste;
use position::Position;

/// A module can address 4 GiB, but phones give a page far less.
const MEMORY: u64 = 1 << 30;
/// More lines than this would hide the board.
const MAX_CLASHES: usize = 1000;

#[derive(Deserialize)]
struct Request {
    position: Position,
    #[serde(flatten)]
    question: Question,
}

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Question {
    Survey,
    Plan { every_k: bool },
    Count { every_k: bool },
    Shard { every_k: bool, index: usize, of: usize },
    Merge { shards: Vec<String> },
    PlanHeat,
    Heat,
    Estimate,
    Solve,
    List { skip: u64, take: usize },
    Sample { seed: u64 },
    Draw { queens: Vec<u64> },
    DrawHeat { count: String, heats: Vec<String> },
    Read(Paste),
}

fn answer(Request { position, question }: Request) -> Result<Value> {
    let counter = Counter::new().on_this_thread(host::now).memory(MEMORY);
    let problem = position.problem(false)?;
    let plan = |every_k| counter.plan(&position.problem(every_k)?);
    let numbers = |placement: &Placement| position.numbers(placement.queens());
    Ok(match question {
        Question::Survey => survey(&position)?,
        Question::Plan { every_k } => {
            let plan = plan(every_k)?;
            json!({
                "seconds": plan.seconds(),
                "bytes": plan.memory(),
                "units": plan.units(),
                "method": plan.method().to_string(),
                "kernel": plan.kernel().to_string(),
            })
        }
        Question::Count { every_k } => digits(&plan(every_k)?.run_with(watch)?.counts()?),
        Question::Shard { every_k, index, of } => {
            json!(plan(every_k)?.run_shard(Shard::new(index, of)?, watch)?)
        }
        Question::Merge { shards } => digits(&Tally::parse(shards)?.counts()?),
        Question::PlanHeat => json!(counter.plan_heat_map(&problem)?.seconds()),
        Question::Heat => {
            let map = counter.plan_heat_map(&problem)?.run_with(watch)?;
            let heats = Vec::from_iter(map.iter().map(|(_, heat)| heat.to_string()));
            json!({ "count": map.count().to_string(), "heats": heats })
        }
        Question::Estimate => {
            let figure = counter.plan_estimate(&problem)?.run_with(watch)?;
            json!({ "figure": figure.to_string(), "isExact": figure.exact().is_some() })
        }
        Question::Solve => {
            json!(counter.plan_solution(&problem)?.run_with(watch)?.as_ref().map(numbers))
        }
        Question::List { skip, take } => {
            let mut placements = counter.plan_listing(&problem)?;
            (0..skip).map_while(|_| placements.next()).for_each(drop);
            placements.take(take).map(|placement| numbers(&placement)).collect()
        }
        Question::Sample { seed } => {
            let uniform = counter.plan_sample(&problem).ok().filter(|it| it.seconds() < 3.0);
            let is_uniform = uniform.is_some();
            let sampler = uniform.map_or_else(|| counter.plan_approximate_sample(&problem), Ok)?;
            let queens = sampler.seed(seed).run_with(watch)?.first().map(numbers);
            json!({ "queens": queens, "isUniform": is_uniform })
        }
        Question::Draw { queens } => {
            let mut sheet = Sheet::new(&problem, Shown::Given)?;
            sheet.add(&Vec::from_iter(queens.into_iter().map(|queen| position.square(queen))))?;
            text(|out| sheet.write(out))
        }
        Question::DrawHeat { count, heats } => {
            let heats = heats.iter().map(|heat| heat.parse()).collect::<Result<Vec<Count>>>()?;
            let picture = HeatPicture::new(&problem, &count.parse()?, heats.iter().collect())?;
            text(|out| picture.write(out))
        }
        Question::Read(paste) => paste.read(position)?,
    })
}

fn survey(position: &Position) -> Result<Value> {
    let board = position.board()?;
    let queens = Vec::from_iter(board.placed());
    let squares = (0..position.rows * position.cols).map(|number| position.square(number));
    let is_attacked = |&square: &Square| queens.iter().any(|&queen| board.attacks(queen, square));
    let pairs = (0..queens.len()).flat_map(|later| (0..later).map(move |first| [first, later]));
    let clashes =
        pairs.map(|pair| pair.map(|nth| queens[nth])).filter(|&[a, b]| board.attacks(a, b));
    Ok(json!({
        "piece": board.piece().to_string(),
        "plural": board.piece().plural(),
        "attacked": position.numbers(&Vec::from_iter(squares.filter(is_attacked))),
        "clashes": Vec::from_iter(clashes.take(MAX_CLASHES).map(|pair| position.numbers(&pair))),
    }))
}

/// It never breaks: the page stops work by ending its worker.
fn watch(progress: Progress) -> ControlFlow<()> {
    host::post(&json!({ "progress": progress.fraction() }));
    Continue(())
}

/// JavaScript would round a large number.
fn digits(counts: &Counts) -> Value {
    counts.iter().map(|(_, count)| count.to_string()).collect()
}

fn text(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> Value {
    let mut bytes = Vec::new();
    write(&mut bytes).expect("memory takes every write");
    json!(String::from_utf8_lossy(&bytes))
}
