//! Counting on a torus by its symmetries. `docs/methods/torus.md` is the guide.
//!
//! This file is the search for n queens on n x n. Each family has just n lines there, so every line
//! holds a queen. That rules out most sides by arithmetic alone, and makes the rest an exact
//! [`cover`]. The torus also has far more symmetries than a board with edges, 93,104 for a side of 23
//! ([`geometry`]), and only one placement of each of their [`orbits`] is counted. The work units are
//! frozen, in [`cut`]. Marks, leaps and riders go through a [`sieve`].
//!
//! Fewer queens are counted by [`triples`]. One [`mark`] needs no count of its own.

mod cover;
mod cut;
mod geometry;
mod lines;
mod mark;
mod orbits;
mod placed;
mod sieve;
pub(super) mod triples;

#[cfg(test)]
mod tests;

use self::cut::{TorusCut, Unit};
use self::geometry::{MAX_SIDE, Torus};
pub(super) use self::mark::Mark;
use self::orbits::OpeningOrbits;
use self::placed::placed_queens;
use self::sieve::Sieve;
use super::Pick;
use crate::job::{
    Context, Cost, Digest, Job, Stop, Stopped, Subtotals, Task, Unfit, Units, Worker,
};
use crate::problem::Square;

/// Whether the task is n queens on an n x n torus, with any that are placed.
pub(super) fn is_full(task: &Task) -> bool {
    placed_if_full(task).is_some()
}

fn placed_if_full(Task { area, ks }: &Task) -> Option<Vec<Square>> {
    let may_be = area.rules().is_homogeneous() && area.rows() == area.cols() && *ks.start() > 0;
    may_be.then(|| placed_queens(area, area.rows() - ks.start()))?
}

pub(super) fn job(task: &Task) -> Result<Box<dyn Job>, Unfit> {
    search(task, Pick::Usual)
}

pub(super) fn twin(task: &Task) -> Result<Box<dyn Job>, Unfit> {
    search(task, Pick::Twin)
}

fn search(task: &Task, pick: Pick) -> Result<Box<dyn Job>, Unfit> {
    let (side, rules) = (task.area.rows(), task.area.rules());
    let unfit = |why: &str| Err(Unfit(format!("of a full torus {why}")));
    let Some(placed) = placed_if_full(task) else {
        return unfit("needs a square board, a queen on every row, and few of them placed");
    };
    if rules.most_queens() < side {
        return Ok(Box::new(TorusSearch { cut: None, sieve: None }));
    }
    if rules.diagonals() == 0 {
        return unfit("needs a piece with diagonals");
    }
    if !(3..MAX_SIDE as u64).contains(&side) {
        return unfit(&format!("takes sides from 3 to {}", MAX_SIDE - 1));
    }
    let torus = Torus::new(side as u8, rules.diagonals());
    let sieve = Sieve::new(torus, &task.area, &placed);
    Ok(Box::new(TorusSearch { cut: Some(TorusCut::new(torus, pick)), sieve }))
}

struct TorusSearch {
    /// With none, there is no placement and no unit.
    cut: Option<TorusCut>,
    sieve: Option<Sieve>,
}

impl TorusSearch {
    fn all_units(&self) -> &[Unit] {
        self.cut.as_ref().map_or(&[], |cut| &cut.units)
    }
}

impl Units for TorusSearch {
    fn units(&self) -> usize {
        self.all_units().len()
    }

    fn weights(&self) -> Vec<u64> {
        self.all_units().iter().map(|unit| unit.weight).collect()
    }

    fn width(&self) -> usize {
        1
    }

    fn worker(&self, _: Context) -> Box<dyn Worker + '_> {
        Box::new(TorusWorker { job: self, orbits: None })
    }
}

impl Job for TorusSearch {
    /// The time follows n! / b^n, where b is fitted for each piece.
    fn cost(&self) -> Cost {
        let Some(TorusCut { torus, units, .. }) = &self.cut else {
            return Cost { seconds: 1e-6, ..Cost::default() };
        };
        let (scale, base, sifting) =
            if torus.is_semi() { (2e-7, 3.0, 4.0) } else { (3e-6, 5.37, 1.2) };
        let tree: f64 = (1..=torus.side).map(|row| f64::from(row) / base).product();
        let sifting = if self.sieve.is_none() { 1.0 } else { sifting };
        let seconds = scale * tree * sifting + 1e-5 * units.len() as f64;
        Cost { seconds, shared_bytes: 100 * units.len() as u64, thread_bytes: 2 << 20 }
    }

    fn describe(&self, digest: &mut Digest) {
        self.cut.iter().for_each(|cut| cut.describe(digest));
        self.sieve.iter().for_each(|sieve| sieve.describe(digest));
    }
}

struct TorusWorker<'a> {
    job: &'a TorusSearch,
    /// Those of the last unit's opening.
    orbits: Option<OpeningOrbits<'a>>,
}

impl Worker for TorusWorker<'_> {
    fn count(&mut self, unit: usize, stop: &Stop) -> Result<Subtotals, Stopped> {
        let cut = self.job.cut.as_ref().expect("there is a unit");
        let unit = &cut.units[unit];
        self.orbits.take_if(|orbits| orbits.opening != unit.opening);
        let orbits = self
            .orbits
            .get_or_insert_with(|| OpeningOrbits::new(cut, self.job.sieve.as_ref(), unit.opening));
        Ok(vec![cover::count(cut.torus, &unit.queens, orbits, stop)?.into()])
    }
}
