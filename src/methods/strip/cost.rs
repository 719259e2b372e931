//! What a sweep costs. The constants are measured.

use super::rows::Sets;
use super::sweep::{Stage, Sweep};
use crate::job::Cost;

/// Fewer states than this for each thread are done before the thread has started.
const STATES_PER_THREAD: f64 = 1.5e5;

/// With more states than this, a step waits for memory.
const CACHED_STATES: f64 = 2e5;

/// For the error of the fit in [`Size::of`].
const MEMORY_MARGIN: f64 = 1.35;

pub(super) struct SweepCost {
    states: f64,
    bytes: f64,
    /// The seconds to make the graph, to take one step, and to do everything.
    graph: f64,
    step: f64,
    total: f64,
}

impl SweepCost {
    pub fn of(sweep: &Sweep) -> Self {
        let Size { moves, states, edges } = Size::of(sweep);
        let [queens, words, state_words] =
            [sweep.queens, sweep.words, sweep.state_words].map(|number| number as f64);
        let (uncached, per_move) = if states > CACHED_STATES { (2.0, 2e-6) } else { (1.0, 4e-7) };
        let graph = 1e-5 + per_move * moves + (2e-8 + 1e-8 * state_words) * edges;
        let adding = uncached * (0.3e-9 + 0.4e-9 * words) * (states + edges);
        let step = 1e-7 * queens + per_move / 15.0 * moves + adding;

        let add = |(steps, leaps), stage: Stage| (steps + stage.steps, leaps + stage.leap.min(1));
        let (steps, leaps) = sweep.stages().fold((sweep.read.end() - sweep.read.start(), 0), add);
        let steps = steps as f64 + 2.0 * queens * leaps as f64;
        let vectors = if leaps > 0 { 3.0 } else { 1.0 };
        let state_bytes = 8.0 + 8.0 * f64::max(words * vectors, state_words / 2.0);
        let bytes = 100.0 * moves + 8.0 * edges + state_bytes * states;
        Self { states, bytes, graph, step, total: graph + step * steps }
    }

    /// With the search through a [seam](mod@super::halves) of so many columns.
    pub fn with_seam(self, sweep: &Sweep, columns: usize) -> Self {
        let fillings = |pairs: usize| {
            let with = |queens| choose(pairs as f64, queens) * arrangements(columns as f64, queens);
            blocks(sweep, pairs) * (0..=pairs).map(with).sum::<f64>()
        };
        Self { total: self.total + 3e-8 * (0..=sweep.queens).map(fillings).sum::<f64>(), ..self }
    }

    pub fn cost(&self) -> Cost {
        let shared_bytes = (MEMORY_MARGIN * self.bytes) as u64;
        // A thread's own hash table is for one block, which has up to a tenth of the states.
        Cost { seconds: self.total, shared_bytes, thread_bytes: self.states as u64 }
    }

    pub fn max_threads(&self) -> usize {
        ((self.states / STATES_PER_THREAD) as usize).max(1)
    }

    /// The share of the work that is done when the graph has this many states.
    pub fn numbered(&self, states: usize) -> f64 {
        (states as f64 / self.states).min(1.0) * self.graph / self.total
    }

    /// The share of the work that is done after this many steps.
    pub fn swept(&self, steps: u64) -> f64 {
        (self.graph + self.step * steps as f64) / self.total
    }
}

/// The expected size of a sweep's graph.
#[derive(Default)]
struct Size {
    /// One for each open row of each block.
    moves: f64,
    states: f64,
    edges: f64,
}

impl Size {
    /// A block has a state for each set of [`attackers`] at most. Many sets attack alike, so its
    /// states are a power of their number. The exponents are a least-squares fit to some 100 graphs.
    /// It is within a factor of 1.7 of each, or of 3 for a piece with a rider.
    fn of(sweep: &Sweep) -> Self {
        let Sweep { reach, columns, .. } = sweep;
        let [base, crowded, dense, by_shape] = match reach.lines {
            0 => [0.74, 0.32, 0.5, 1.03],
            1 => [1.04, -1.24, 0.31, 0.9],
            2 => [0.75, -0.03, -0.05, 1.62],
            _ => [0.81, 0.05, -0.15, 1.49],
        };
        let by_shape = if matches!(sweep.sets, Sets::ByShape { .. }) { by_shape } else { 0.0 };
        let (height, rows) = (columns.height().max(1) as f64, columns.rows.count_ones().into());
        let on_board = |down: i64| (1.0 - down.abs() as f64 / height).max(0.0);
        let attacked: f64 = reach.steps().iter().map(|step| on_board(step.0)).sum();
        let share_attacked = attacked / (reach.columns() as f64 * height);
        // For a queen 1, 2, ... columns back, the rows that she still attacks.
        let mut targets = vec![0.0; reach.columns() as usize];
        for steps in reach.steps().chunk_by(|one, other| one.0 == other.0) {
            let (down, furthest) = steps[steps.len() - 1];
            targets[..furthest as usize].iter_mut().for_each(|rows| *rows += on_board(down));
        }

        let mut size = Self { states: 1.0, ..Self::default() };
        for open in 1..=sweep.queens {
            let (blocks, placed, open) = (blocks(sweep, open), sweep.queens - open, open as f64);
            let (sets, mean) = attackers(&targets, placed, open, rows);
            let (crowding, density) = (mean / (open + mean), mean * share_attacked);
            let exponent = f64::clamp(base + crowded * crowding + dense * density, 0.4, 1.0);
            let states = blocks * sets.powf(exponent) * f64::exp(by_shape * crowding);
            size.moves += blocks * open;
            size.states += states;
            size.edges += states * open * f64::exp(-1.1 * density);
        }
        size
    }
}

/// The ways for up to `placed` queens in the last columns to each attack some of the `open` rows,
/// and their mean number. They have so many `targets` from each column.
fn attackers(targets: &[f64], placed: usize, open: f64, rows: f64) -> (f64, f64) {
    let closed = (rows - open).max(0.0);
    let mut ways = [vec![1.0], vec![0.0; placed]].concat();
    for &targets in targets {
        let chance = 1.0 - (closed / rows.max(1.0)).powf(targets);
        for queens in (1..=placed).rev() {
            ways[queens] += ways[queens - 1] * chance * (closed + 1.0 - queens as f64).max(0.0);
        }
    }
    let all: f64 = ways.iter().sum();
    (all, (0..).zip(ways).map(|(queens, ways)| f64::from(queens) * ways).sum::<f64>() / all)
}

/// The blocks with so many open rows.
fn blocks(sweep: &Sweep, open: usize) -> f64 {
    let rows = f64::from(sweep.columns.rows.count_ones());
    match sweep.sets {
        _ if open == 0 => 1.0,
        Sets::Each => choose(rows, open),
        Sets::ByShape { symmetric: false } => choose(rows - 1.0, open - 1),
        Sets::ByShape { symmetric: true } => (choose(rows - 1.0, open - 1) + 1.0) / 2.0,
        Sets::Unpaired { .. } => choose((rows / 2.0).floor(), open) * f64::exp2(open as f64),
    }
}

/// The ways to put `k` things in order on `n` places.
fn arrangements(n: f64, k: usize) -> f64 {
    (0..k).map(|taken| (n - taken as f64).max(0.0)).product()
}

fn choose(n: f64, k: usize) -> f64 {
    arrangements(n, k) / arrangements(k as f64, k)
}
