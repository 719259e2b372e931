//! Symmetric placements, and symmetry classes by Burnside's lemma.
//!
//! The number of classes is the mean, over the problem's motions, of the placements that each one
//! fixes. The identity fixes all, which any method may count; [`classic`] counts for the others, or
//! [`orbits`] in a variant. The lemma holds even where two motions move the squares alike, as on a
//! board of one row.
//!
//! If only [`symmetric`] placements are asked for, the mean is over what a motion and the turn both
//! fix.

mod alike;
mod classic;
mod orbits;
mod symmetric;

use std::ops::RangeInclusive;

use classic::Classic;
use num_bigint::BigInt;
use orbits::{ByOrbits, MAX_TABLE_BYTES};
pub(crate) use symmetric::Symmetric;

use super::search::cutting_spots;
use crate::error::Result;
use crate::job::{Estimate, Frame, Job, Task, add_up, divide_exactly};
use crate::problem::{Motion, Problem, Turn};

/// The placements of a task that some motions map onto themselves.
trait Fixed: Send + Sync {
    /// The job that counts them, unless arithmetic does.
    fn search(&self) -> Option<&dyn Job>;

    /// Those of `k` queens, one of the task's, given the counts of the search.
    fn count(&self, k: u64, searched: &[BigInt]) -> BigInt;
}

/// A motion of the board keeps the region, and so the region's box: it acts on that alike.
fn fixed_by(
    task: &Task,
    motion: Motion,
    turn: Option<Turn>,
    room: &mut u64,
) -> Result<Box<dyn Fixed>> {
    if task.region.variant().is_classic() {
        return Ok(Box::new(Classic::new(task, motion.symmetry, turn)?));
    }
    let motions: Vec<_> =
        turn.map(|turn| turn.symmetry().into()).into_iter().chain([motion]).collect();
    Ok(Box::new(ByOrbits::new(task, &motions, room)?))
}

/// What it costs to plan the count of what a motion fixes. For queens, from 4 on, that lists a
/// turn's orbits: half the squares. A variant lists every square, and makes a table.
pub(crate) fn cutting(Task { region, ks }: &Task) -> Estimate {
    let squares = if region.squares().is_some() { region.size() as u64 } else { 0 };
    if region.variant().is_classic() {
        return cutting_spots(if *ks.end() >= 4 { squares / 2 } else { 0 });
    }
    let lists = cutting_spots(2 * squares);
    let table =
        (8 * squares * (squares / 64 + region.capacity().min(squares))).min(MAX_TABLE_BYTES);
    Estimate { shared_bytes: lists.shared_bytes + table, ..lists }
}

/// What turns the number of a problem's placements into the number of their classes.
pub(crate) struct Burnside {
    /// How many motions fix every placement: the identity, and the powers of the problem's turn.
    fixing_all: usize,
    /// Each with the number of motions that it stands for.
    fixed: Vec<(usize, Box<dyn Fixed>)>,
    motions: usize,
    /// The numbers of queens that are added to the placed ones.
    ks: RangeInclusive<u64>,
    frame: Frame,
}

impl Burnside {
    /// `task` and `frame` are what the problem [reduces](crate::job::reduce) to.
    pub fn new(problem: &Problem, task: &Task, frame: Frame) -> Result<Self> {
        let (rows, cols, turn) = (problem.board().rows(), problem.board().cols(), problem.turn());
        let own_turn = turn.map_or(Motion::IDENTITY, |turn| turn.symmetry().into());
        let (motions, mut room) = (problem.motions()?, MAX_TABLE_BYTES);
        let (mut fixing_all, mut fixed) = (0, Vec::new());
        for (motion, times) in alike::sorts(&motions, rows, cols) {
            if own_turn.powers(rows, cols).any(|power| power == motion) {
                fixing_all += times;
            } else {
                fixed.push((times, fixed_by(task, motion, turn, &mut room)?));
            }
        }
        Ok(Self { fixing_all, fixed, motions: motions.len(), ks: task.ks.clone(), frame })
    }

    /// The jobs that count the placements which a motion fixes.
    pub fn searches(&self) -> impl Iterator<Item = &dyn Job> {
        self.fixed.iter().filter_map(|(_, fixed)| fixed.search())
    }

    /// The classes for each k, from the placements for each k and the counts of each of the
    /// [searches](Self::searches). `None` if the mean is not whole.
    pub fn classes(
        &self,
        placements: &[BigInt],
        mut searched: impl Iterator<Item = Vec<BigInt>>,
    ) -> Option<Vec<BigInt>> {
        let mut totals: Vec<_> = placements.iter().map(|count| count * self.fixing_all).collect();
        for (times, fixed) in &self.fixed {
            let searched = fixed.search().and_then(|_| searched.next()).unwrap_or_default();
            let counts = self.ks.clone().map(|k| fixed.count(k, &searched) * times);
            add_up(&mut totals, &self.frame.spread(counts));
        }
        totals.iter().map(|total| divide_exactly(total, self.motions)).collect()
    }
}
