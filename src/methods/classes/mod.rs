//! Symmetric placements, and symmetry classes by Burnside's lemma.
//!
//! The number of classes is the mean, over the problem's motions, of the placements that each one
//! fixes. The identity fixes all, which any method may count; [`classic`] counts for the others, or
//! [`orbits`] under other rules. The lemma holds even where two motions move the squares alike, as on a
//! board of one row.
//!
//! If only [`symmetric`] placements are asked for, the mean is over what a motion and the turn both
//! fix.
//!
//! Under the scheme [`Scheme::halves`], the strip method counts for the half turn.

mod alike;
mod classic;
mod fixed;
mod orbits;
mod symmetric;

use std::ops::RangeInclusive;

use classic::Classic;
use fixed::{ByJob, Fixed};
use num_bigint::BigInt;
use orbits::{ByOrbits, MAX_TABLE_BYTES};
pub(crate) use symmetric::Symmetric;

use super::maximal::Maximal;
use super::search::cutting_spots;
use super::{Pick, Scheme, strip};
use crate::error::{Error, Result};
use crate::job::{Cost, Frame, Job, Task, Unfit, add_up, divide_exactly};
use crate::problem::{Motion, Problem, Symmetry, Turn};

/// A motion of the board keeps the area, and so the area's box: it acts on that alike.
fn fixed_by(
    (task, scheme): (&Task, Scheme),
    motion: Motion,
    turn: Option<Turn>,
    room: &mut u64,
) -> Result<Box<dyn Fixed>> {
    use Symmetry::{FlipCols, FlipRows, HalfTurn, Identity};
    let (by_halves, symmetry) = (scheme == Scheme::halves(), motion.symmetry);
    if by_halves && matches!((symmetry, turn), (HalfTurn, None) | (Identity, Some(Turn::Half))) {
        let unfit = |Unfit(why)| Error::out_of_reach(format!("strip {why}"));
        let job = strip::halves(task).map_err(unfit)?;
        return Ok(Box::new(ByJob { job, least: *task.ks.start() }));
    }
    // What `Classic` says of these mirrors needs only a rook's moves, and lists no squares.
    if task.area.rules().is_classic() || by_halves && matches!(symmetry, FlipRows | FlipCols) {
        return Ok(Box::new(Classic::new(task, symmetry, turn)?));
    }
    let motions: Vec<_> =
        turn.map(|turn| turn.symmetry().into()).into_iter().chain([motion]).collect();
    Ok(Box::new(ByOrbits::new(task, &motions, room)?))
}

/// The maximal placements that the `motions` fix. Each keeps the task's area and its rules.
fn maximal_fixed_by(task: &Task, motions: &[Motion]) -> Result<Box<dyn Fixed>> {
    let job = Box::new(Maximal::new(task, motions, Pick::Usual)?);
    Ok(Box::new(ByJob { job, least: *task.ks.start() }))
}

/// What it costs to plan the count of what a motion fixes. For queens, from 4 on, that lists a
/// turn's orbits: half the squares. Other rules list every square, and make a table.
pub(crate) fn cutting(Task { area, ks }: &Task, scheme: Scheme) -> Cost {
    if scheme == Scheme::halves() && area.rows() != area.cols() {
        return Cost::default();
    }
    let squares = if area.squares().is_some() { area.size() as u64 } else { 0 };
    if area.rules().is_classic() {
        return cutting_spots(if *ks.end() >= 4 { squares / 2 } else { 0 });
    }
    let lists = cutting_spots(2 * squares);
    let table = (8 * squares * (squares / 64 + area.capacity().min(squares))).min(MAX_TABLE_BYTES);
    Cost { shared_bytes: lists.shared_bytes + table, ..lists }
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
    /// `task` and `frame` are what the problem [reduces](crate::job::reduce) to, and `scheme` counts
    /// its placements.
    pub fn new(problem: &Problem, task: &Task, frame: Frame, scheme: Scheme) -> Result<Self> {
        let (rows, cols, turn) = (problem.board().rows(), problem.board().cols(), problem.turn());
        let own_turn = turn.map_or(Motion::IDENTITY, |turn| turn.symmetry().into());
        let (motions, mut room) = (problem.motions()?, MAX_TABLE_BYTES);
        let (mut fixing_all, mut fixed) = (0, Vec::new());
        for (motion, times) in alike::sorts(&motions, rows, cols) {
            if own_turn.powers(rows, cols).any(|power| power == motion) {
                fixing_all += times;
            } else {
                let by_motion = match frame.needs_cover {
                    true => maximal_fixed_by(task, &[own_turn, motion])?,
                    false => fixed_by((task, scheme), motion, turn, &mut room)?,
                };
                fixed.push((times, by_motion));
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
