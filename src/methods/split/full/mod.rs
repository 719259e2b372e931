//! The split for n queens on n x n, or on any area with n open rows and n open columns.
//!
//! Every line holds a queen, so light's rows and columns decide dark's. For one choice of light's
//! rows, each colour is joined into a table by its even columns and its odd columns, and the
//! placements are the two tables' dot product. Those tables are small enough to stay in the cache.

mod colour;
mod copies;
mod cost;
mod walk;
mod worker;

use num_bigint::BigInt;

use super::cost::SideCost;
use super::cut::{FullCut, FullShape};
use super::sets::binomial;
use super::sub_board::Corner;
use super::tuning::{Form, Tuning};
use crate::job::{
    Context, Cost, Digest, Job, Subtotals, Task, Unfit, Units, Worker, divide_exactly,
};
use crate::methods::Pick;
use crate::problem::Symmetry;

pub(super) struct FullSplit {
    cut: FullCut,
    /// No square is blocked, so a colour's count depends on how its lines lie, but not on where.
    is_plain: bool,
    /// Nor, for this piece, on which way round its columns lie.
    has_mirror: bool,
    tuning: Tuning,
}

impl FullSplit {
    pub fn new(task: &Task, pick: Pick, tuning: Tuning) -> Result<Self, Unfit> {
        let (is_plain, rules) = (task.area.is_plain(), task.area.line_rules());
        let has_mirror = rules.has(Symmetry::FlipCols);
        Ok(Self { cut: FullCut::new(task, pick)?, is_plain, has_mirror, tuning })
    }

    /// Of the joins of light (0) or dark (1).
    fn form(&self, shape: &FullShape, colour: Corner) -> Form {
        let (board, queens) = (&self.cut.boards[colour ^ 3], shape.queens[colour ^ 3]);
        let [rows, cols] = [shape.row_lens[1], board.cols()].map(|len| binomial(len, queens));
        let listed = SideCost::new(board, queens, rows * cols).placements();
        self.tuning.form_for_many(&self.cut.boards[colour], [shape.queens[colour], queens], listed)
    }
}

impl Units for FullSplit {
    fn units(&self) -> usize {
        self.cut.units.len()
    }

    fn weights(&self) -> Vec<u64> {
        self.cut.weights()
    }

    fn width(&self) -> usize {
        1
    }

    fn worker(&self, context: Context) -> Box<dyn Worker + '_> {
        Box::new(worker::FullWorker::new(self, context))
    }
}

impl Job for FullSplit {
    fn cost(&self) -> Cost {
        cost::cost(self)
    }

    fn least_cost(&self) -> Cost {
        Cost { thread_bytes: cost::least_thread_bytes(self), ..self.cost() }
    }

    fn seconds(&self, units: &[usize], memory: u64) -> f64 {
        cost::seconds(self, units, memory)
    }

    fn describe(&self, digest: &mut Digest) {
        self.cut.describe(digest);
    }

    fn finish(&self, sums: Subtotals) -> Option<Vec<BigInt>> {
        Some(vec![divide_exactly(&sums[0], self.cut.symmetries.multiplicity())?])
    }
}
