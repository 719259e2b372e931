//! The split for n queens on n x n, or on any area with n open rows and n open columns.
//!
//! Every line holds a queen, so light's rows and columns decide dark's. For one choice of light's
//! rows, each colour is joined into a table by its even columns and its odd columns, and the
//! placements are the two tables' dot product. Those tables are small enough to stay in the cache.

mod colour;
mod cost;
mod walk;
mod worker;

use num_bigint::BigInt;

use super::copies::PlainColumns;
use super::cost::SideCost;
use super::cut::{FullCut, FullShape};
use super::form::Form;
use super::sets::binomial;
use super::sub_board::Corner;
use super::tuning::Tuning;
use crate::job::{
    Context, Cost, Digest, Job, Subtotals, Task, Unfit, Units, Worker, divide_exactly,
};
use crate::methods::Pick;

pub(super) struct FullSplit {
    cut: FullCut,
    /// If no square is blocked, a colour's count depends on how its lines lie, but not on where.
    plain: Option<PlainColumns>,
    tuning: Tuning,
}

impl FullSplit {
    pub fn new(task: &Task, pick: Pick, tuning: Tuning) -> Result<Self, Unfit> {
        let cut = FullCut::new(task, pick)?;
        Ok(Self { plain: PlainColumns::of(&task.area, &cut.boards), cut, tuning })
    }

    /// The packed side and the listed side of light (0) or dark (1), each for one set of rows and
    /// these numbers of sets of even and of odd columns.
    fn sides(&self, shape: &FullShape, colour: Corner, classes: [usize; 2]) -> [SideCost; 2] {
        [colour, colour ^ 3].map(|corner| {
            SideCost::new(&self.cut.boards[corner], shape.queens[corner], classes[corner % 2])
        })
    }

    /// Of the joins of that colour.
    fn form(&self, shape: &FullShape, colour: Corner, classes: [usize; 2]) -> Form {
        let ([packed, listed], board) =
            (self.sides(shape, colour, classes), &self.cut.boards[colour]);
        let lines = [shape.row_lens[1], self.cut.boards[colour ^ 3].cols()];
        let all: usize = lines.map(|len| binomial(len, listed.queens)).iter().product();
        if self.tuning.has_lookup(board, listed.apart(all as f64 / listed.classes.max(1.0))) {
            return Form::Lookup(listed.queens);
        }
        // A side has about half the rotations of its rows, and comes in two pieces or three.
        self.tuning.form(board, packed.apart(shape.row_lens[0] as f64 / 4.0), listed)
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
