//! The split for any number of queens. [`PartialCut`] explains lead, near, far, a, b, c and d.

mod cost;
mod far;
mod layout;
mod other;
mod own;
mod unit;
mod worker;

use self::far::FarSides;
use self::layout::Layout;
use super::copies::PlainColumns;
use super::cut::PartialCut;
use super::tuning::Tuning;
use crate::job::{Context, Cost, Digest, Job, Task, Unfit, Units, Worker};
use crate::methods::Pick;

pub(super) struct PartialSplit {
    cut: PartialCut,
    /// One for each case.
    layouts: Vec<Layout>,
    far_sides: FarSides,
    plain: Option<PlainColumns>,
    tuning: Tuning,
    /// What a table's count may reach.
    cell_limit: u64,
}

impl PartialSplit {
    pub fn new(task: &Task, pick: Pick, tuning: Tuning) -> Result<Self, Unfit> {
        let cut = PartialCut::new(task, pick)?;
        let layouts = cut.cases.iter().map(|case| Layout::new(&cut.boards, case, &tuning));
        let layouts = (layouts.collect::<Option<_>>())
            .ok_or_else(|| Unfit("would need counts above 32 bits in its tables".into()))?;
        Ok(Self {
            plain: PlainColumns::of(&task.area, &cut.boards),
            cut,
            layouts,
            far_sides: FarSides::default(),
            tuning,
            cell_limit: u32::MAX.into(),
        })
    }

    /// The job as if its counts were narrower, so that small boards meet the limit.
    #[cfg(test)]
    pub fn with_cell_limit(self, cell_limit: u64) -> Self {
        Self { cell_limit, ..self }
    }
}

impl Units for PartialSplit {
    fn units(&self) -> usize {
        self.cut.units.len()
    }

    fn weights(&self) -> Vec<u64> {
        self.cut.weights()
    }

    fn width(&self) -> usize {
        self.cut.ks.clone().count()
    }

    fn worker(&self, context: Context) -> Box<dyn Worker + '_> {
        Box::new(worker::PartialWorker::new(self, context))
    }
}

impl Job for PartialSplit {
    fn cost(&self) -> Cost {
        cost::cost(self)
    }

    fn least_cost(&self) -> Cost {
        Cost { shared_bytes: 0, thread_bytes: cost::least_thread_bytes(self), ..self.cost() }
    }

    fn seconds(&self, units: &[usize], memory: u64) -> f64 {
        cost::seconds(self, units, memory)
    }

    fn describe(&self, digest: &mut Digest) {
        self.cut.describe(digest);
    }
}
