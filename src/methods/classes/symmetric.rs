//! The placements that a problem's turn fixes, as a job: what a method's job is for all placements.

use std::ops::RangeInclusive;

use num_bigint::BigInt;

use super::{Fixed, MAX_TABLE_BYTES, fixed_by};
use crate::error::Result;
use crate::job::{Context, Cost, Digest, Job, SideBySide, Subtotals, Task, Units, Worker};
use crate::methods::Scheme;
use crate::problem::{Motion, Turn};

/// It has the units of its search, and none if it needs no search.
pub(crate) struct Symmetric {
    fixed: Box<dyn Fixed>,
    ks: RangeInclusive<u64>,
}

impl Symmetric {
    pub fn new(task: &Task, turn: Turn, scheme: Scheme) -> Result<Self> {
        let fixed =
            fixed_by((task, scheme), Motion::IDENTITY, Some(turn), &mut { MAX_TABLE_BYTES })?;
        Ok(Self { fixed, ks: task.ks.clone() })
    }

    /// The scheme that is `wanted`, if it counts for this turn, or else the one whose tree the
    /// search is.
    pub fn scheme(task: &Task, turn: Turn, wanted: Option<Scheme>) -> Scheme {
        if wanted == Some(Scheme::halves()) && turn == Turn::Half && task.area.rules().is_flat() {
            return Scheme::halves();
        }
        let is_classic = task.area.rules().is_classic();
        let name = if is_classic { "search-lists-1" } else { "search-rows-1" };
        name.parse().expect("a scheme stays for good")
    }

    fn search(&self) -> SideBySide<'_> {
        SideBySide(self.fixed.search().into_iter().collect())
    }
}

impl Units for Symmetric {
    fn units(&self) -> usize {
        self.search().units()
    }

    fn width(&self) -> usize {
        self.search().width()
    }

    fn worker(&self, context: Context) -> Box<dyn Worker + '_> {
        self.search().workers(context)
    }
}

impl Job for Symmetric {
    fn cost(&self) -> Cost {
        self.search().cost()
    }

    fn describe(&self, digest: &mut Digest) {
        digest.add([self.search().digest().into()]);
    }

    fn finish(&self, sums: Subtotals) -> Option<Vec<BigInt>> {
        let searched = self.search().finish(sums)?.concat();
        Some(self.ks.clone().map(|k| self.fixed.count(k, &searched)).collect())
    }
}
