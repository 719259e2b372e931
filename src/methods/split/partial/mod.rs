//! The split for any number of queens. [`PartialCut`] explains lead, near, far, a, b, c and d.

mod estimate;
mod layout;
mod other;
mod own;
mod worker;

use std::collections::BTreeMap;
use std::sync::Arc;

use self::layout::Layout;
use super::cut::PartialCut;
use super::join::{Joiner, ListedSide, PackedSide, Selection};
use super::sets;
use super::sub_board::Corner;
use super::tuning::{Form, Tuning};
use crate::job::{
    Context, Digest, Estimate, Job, Shared, Stop, Stopped, Task, Unfit, Units, Worker,
};

pub(super) struct PartialSplit {
    cut: PartialCut,
    /// One for each case.
    layouts: Vec<Layout>,
    /// The sides on the far rows, which every unit uses, by sub-board and number of queens.
    packed: BTreeMap<(Corner, usize, Form), Shared<PackedSide>>,
    listed: BTreeMap<(Corner, usize), Shared<ListedSide>>,
    tuning: Tuning,
    /// What a table's count may reach.
    cell_limit: u64,
}

impl PartialSplit {
    pub fn new(task: &Task, tuning: Tuning) -> Result<Self, Unfit> {
        let cut = PartialCut::new(task)?;
        let layouts = cut.cases.iter().map(|case| Layout::new(&cut.boards, case, &tuning));
        let layouts = (layouts.collect::<Option<_>>())
            .ok_or_else(|| Unfit("would need counts above 32 bits in its tables".into()))?;
        let (mut packed, mut listed) = (BTreeMap::new(), BTreeMap::new());
        for case in &cut.cases {
            for term in &case.terms {
                let form = tuning.form(&cut.boards[case.lead], [case.a, term.b]);
                packed.insert((case.lead ^ 3, term.b, form), Shared::new());
                listed.insert((case.lead ^ 2, term.d), Shared::new());
            }
        }
        Ok(Self { cut, layouts, packed, listed, tuning, cell_limit: u32::MAX.into() })
    }

    /// The job as if its counts were narrower, so that small boards meet the limit.
    #[cfg(test)]
    pub fn with_cell_limit(self, cell_limit: u64) -> Self {
        Self { cell_limit, ..self }
    }

    /// All placements of `queens` on a sub-board as one side, by the ranks of rows and columns.
    fn packed(
        &self,
        (corner, queens, form): (Corner, usize, Form),
        joiner: &mut Joiner,
        stop: &Stop,
    ) -> Result<Arc<Vec<PackedSide>>, Stopped> {
        self.packed[&(corner, queens, form)].get(|| {
            let board = &self.cut.boards[corner];
            let [rows, cols] =
                [board.rows(), board.cols()].map(|len| Vec::from_iter(sets::of_size(len, queens)));
            let class = |row, col| row * cols.len() + col;
            Ok(vec![joiner.pack(
                Selection { board, rows: &rows, cols: &cols },
                class,
                form,
                stop,
            )?])
        })
    }

    /// The same as a side for each set of rows, by rank.
    fn listed(
        &self,
        corner: Corner,
        queens: usize,
        joiner: &mut Joiner,
        stop: &Stop,
    ) -> Result<Arc<Vec<ListedSide>>, Stopped> {
        self.listed[&(corner, queens)].get(|| {
            let board = &self.cut.boards[corner];
            let classes: Vec<_> = sets::of_size(board.cols(), queens).collect();
            let row_sets = sets::of_size(board.rows(), queens);
            row_sets.map(|rows| joiner.list(board, rows, &classes, stop)).collect()
        })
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
        Box::new(worker::PartialWorker::new(self, context.kernel))
    }
}

impl Job for PartialSplit {
    fn estimate(&self) -> Estimate {
        estimate::estimate(self)
    }

    fn describe(&self, digest: &mut Digest) {
        self.cut.describe(digest);
    }
}
