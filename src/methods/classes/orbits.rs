//! The placements under any rules that some motions map onto themselves.
//!
//! Such a placement is made of whole orbits of squares. So the orbits are listed, those that attack
//! themselves are dropped, and a search takes the rest an orbit at a time.

use std::ops::RangeInclusive;

use num_bigint::BigInt;
use num_integer::Integer;

use super::fixed::Fixed;
use crate::error::{Error, Result};
use crate::job::{Job, Task};
use crate::methods::search::orbits_job;
use crate::problem::{Area, Motion, Square};

/// What the tables of all of a problem's searches may take. Planning makes them.
pub(super) const MAX_TABLE_BYTES: u64 = 256 << 20;

pub(super) struct ByOrbits {
    ks: RangeInclusive<u64>,
    /// The size of each orbit.
    sizes: Vec<u64>,
    /// `None` if no placement of the task has two orbits.
    search: Option<Box<dyn Job>>,
}

impl ByOrbits {
    /// Each of the `motions` keeps the task's area and its moves. The search takes its table's
    /// bytes out of `room`.
    pub fn new(task: &Task, motions: &[Motion], room: &mut u64) -> Result<Self> {
        let too_large = || {
            let Task { area, .. } = task;
            let (size, rules) = (area.size(), area.rules());
            Error::out_of_reach(format!(
                "{size} free squares are too many for symmetric placements of {rules}"
            ))
        };
        let (ks, most) = (task.ks.clone(), *task.ks.end());
        let orbits = peaceful(&task.area, motions, most as usize).ok_or_else(too_large)?;
        let sizes: Vec<_> = orbits.iter().map(|orbit| orbit.len() as u64).collect();
        let step = sizes.iter().fold(0, |step, size| size.gcd(&step));
        let has_two = |k: u64| {
            sizes.iter().min().is_some_and(|least| k >= 2 * least && k.is_multiple_of(step))
        };
        let mut search = None;
        if ks.clone().any(has_two) {
            let job = orbits_job(&orbits, task, *room as usize).ok_or_else(too_large)?;
            *room = room.saturating_sub(job.cost().shared_bytes);
            search = Some(job);
        }
        Ok(Self { ks, sizes, search })
    }
}

impl Fixed for ByOrbits {
    fn search(&self) -> Option<&dyn Job> {
        self.search.as_deref()
    }

    fn count(&self, k: u64, searched: &[BigInt]) -> BigInt {
        match self.search {
            Some(_) => searched[(k - self.ks.start()) as usize].clone(),
            None if k == 0 => 1.into(),
            None => self.sizes.iter().filter(|&&size| size == k).count().into(),
        }
    }
}

/// The orbits of at most `most` squares that do not attack themselves. `None` if the area has
/// too many squares to list.
fn peaceful(area: &Area, motions: &[Motion], most: usize) -> Option<Vec<Vec<Square>>> {
    let (rules, rows, cols) = (area.rules(), area.rows(), area.cols());
    // Each orbit is found from its first square.
    let starting_at = |first: Square| {
        let (mut orbit, mut done) = (vec![first], 0);
        while let Some(&square) = orbit.get(done) {
            for image in motions.iter().map(|motion| motion.apply(square, rows, cols)) {
                if !orbit.contains(&image) {
                    // All its squares are alike, so a clash within it shows at the first.
                    (image > first && orbit.len() < most && !rules.clash(first, image))
                        .then_some(())?;
                    orbit.push(image);
                }
            }
            done += 1;
        }
        Some(orbit)
    };
    Some(area.squares()?.filter_map(starting_at).collect())
}
