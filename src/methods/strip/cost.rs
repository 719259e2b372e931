//! What a sweep costs. The constants are measured.

use super::sweep::{Stage, Sweep};
use crate::job::Estimate;

/// Fewer states than this for each thread are done before the thread has started.
const STATES_PER_THREAD: f64 = 2e5;

/// With more states than this, a step waits for memory.
const CACHED_STATES: f64 = 2e5;

/// For the error of the fit in [`states`].
const MEMORY_MARGIN: f64 = 1.35;

pub(super) struct Cost {
    states: f64,
    bytes: f64,
    /// The seconds to make the graph, to take one step, and to do everything.
    graph: f64,
    step: f64,
    total: f64,
}

impl Cost {
    pub fn of(sweep: &Sweep) -> Self {
        let (states, queens, words) = (states(sweep), sweep.queens as f64, sweep.words as f64);
        let edges = states * (1.4 + 0.09 * queens);
        let graph = 1e-5 + 3e-8 * edges;
        let uncached = if states > CACHED_STATES { 2.0 } else { 1.0 };
        let step = 1e-7 * queens + uncached * (0.3e-9 + 0.4e-9 * words) * (states + edges);

        let add = |(steps, leaps), stage: Stage| (steps + stage.steps, leaps + stage.leap.min(1));
        let (steps, leaps) = sweep.stages().fold((sweep.read.end() - sweep.read.start(), 0), add);
        let steps = steps as f64 + 2.0 * queens * leaps as f64;
        let vectors = if leaps > 0 { 3.0 } else { 1.0 };
        let bytes = 8.0 * edges + (8.0 + 8.0 * words * vectors) * states;
        Self { states, bytes, graph, step, total: graph + step * steps }
    }

    pub fn estimate(&self) -> Estimate {
        let shared_bytes = (MEMORY_MARGIN * self.bytes) as u64;
        // A thread's own hash table is for one block, which has up to a tenth of the states.
        Estimate { seconds: self.total, shared_bytes, thread_bytes: self.states as u64 }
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

/// The number of states, by a least-squares fit of its logarithm to some 300 graphs of up to 32 rows.
/// It is within a factor of 1.6 of each that has over 300 states.
fn states(sweep: &Sweep) -> f64 {
    let columns = &sweep.columns;
    let (height, rows) = (columns.height().max(1) as f64, columns.rows.count_ones().max(1).into());
    let queens = (sweep.queens as f64).clamp(1.0, rows);
    // Both are 0 if every row gets a queen: for rows without a free square, and for spare rows.
    let (gaps, spare) = (f64::ln(height / rows), f64::ln(rows / queens));
    let per_queen = 2.52 - 0.63 * queens / rows + 0.81 * gaps + 1.26 * spare;
    let shared_by_shape = if columns.is_uniform() { 0.82 + 0.71 * spare } else { 0.0 };
    let rest = 1.62 + 1.46 * queens.ln() + 0.8 * gaps + 0.87 * spare;
    f64::exp(queens * per_queen - rest - shared_by_shape)
}
