//! Search for n queens, or semi-queens, on an n x n torus. `docs/torus.md` is the guide.
//!
//! Each family has just n lines there, so every line holds a queen. That rules out most sides by
//! arithmetic alone, and makes the rest an exact [`cover`]. The torus also has far more symmetries
//! than a board with edges, 93,104 for a side of 23 ([`geometry`]), and only one placement of each
//! of their [`orbits`] is counted. The work units are frozen, in [`cut`].

mod cover;
mod cut;
mod geometry;
mod orbits;

use self::cut::{TorusCut, Unit};
use self::geometry::{MAX_SIDE, Torus};
use self::orbits::OpeningOrbits;
use crate::job::{
    Context, Digest, Estimate, Job, Stop, Stopped, Subtotals, Task, Unfit, Units, Worker,
};
use crate::problem::Variant;

pub(super) fn takes(variant: Variant) -> bool {
    variant.is_torus
}

/// Whether the task is n queens on an n x n torus.
pub(super) fn is_full(Task { region, ks }: &Task) -> bool {
    takes(region.variant()) && region.rows() == region.cols() && *ks.start() == region.rows()
}

pub(super) fn job(task: &Task) -> Result<Box<dyn Job>, Unfit> {
    let (side, variant) = (task.region.rows(), task.region.variant());
    let unfit = |why: &str| Err(Unfit(format!("of a full torus {why}")));
    if !is_full(task) {
        return unfit("needs a square board, and a queen to place on every row");
    }
    if variant.most_on_torus(side) < side {
        return Ok(Box::new(TorusSearch(None)));
    }
    if !task.region.is_plain() || !variant.leaps().is_empty() {
        return unfit("takes neither blocked squares nor amazons");
    }
    if !(3..MAX_SIDE as u64).contains(&side) {
        return unfit(&format!("takes sides from 3 to {}", MAX_SIDE - 1));
    }
    Ok(Box::new(TorusSearch(Some(TorusCut::new(Torus::new(side as u8, variant))))))
}

/// With no cut, there is no placement and no unit.
struct TorusSearch(Option<TorusCut>);

impl TorusSearch {
    fn all_units(&self) -> &[Unit] {
        self.0.as_ref().map_or(&[], |cut| &cut.units)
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
    fn estimate(&self) -> Estimate {
        let Some(TorusCut { torus, units, .. }) = &self.0 else {
            return Estimate { seconds: 1e-6, ..Estimate::default() };
        };
        let (scale, base) = if torus.is_semi() { (2e-7, 3.0) } else { (4e-6, 5.5) };
        let tree: f64 = (1..=torus.side).map(|row| f64::from(row) / base).product();
        let seconds = scale * tree + 1e-5 * units.len() as f64;
        Estimate { seconds, shared_bytes: 100 * units.len() as u64, thread_bytes: 2 << 20 }
    }

    fn describe(&self, digest: &mut Digest) {
        self.0.iter().for_each(|cut| cut.describe(digest));
    }
}

struct TorusWorker<'a> {
    job: &'a TorusSearch,
    /// Those of the last unit's opening.
    orbits: Option<OpeningOrbits<'a>>,
}

impl Worker for TorusWorker<'_> {
    fn count(&mut self, unit: usize, stop: &Stop) -> Result<Subtotals, Stopped> {
        let cut = self.job.0.as_ref().expect("there is a unit");
        let unit = &cut.units[unit];
        self.orbits.take_if(|orbits| orbits.opening != unit.opening);
        let orbits = self.orbits.get_or_insert_with(|| OpeningOrbits::new(cut, unit.opening));
        Ok(vec![cover::count(cut, unit, orbits, stop)?.into()])
    }
}
