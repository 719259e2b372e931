//! Symmetry classes, by Burnside's lemma.
//!
//! The number of classes is the mean, over the board's symmetries, of the placements that each one
//! fixes. The identity fixes all, which any method may count; [`fixed`] counts for the others.
//! The lemma holds even where two symmetries move the squares alike, as on a board of one row.

mod fixed;
mod side_by_side;

use std::ops::RangeInclusive;

use fixed::Fixed;
use num_bigint::BigInt;
use side_by_side::SideBySide;

use super::whole::Frame;
use super::{Estimate, Job, Subtotals, Task, Worker, divide_exactly};
use crate::board::{Board, Symmetry};
use crate::error::Result;
use crate::kernel::Kernel;

/// Turns the job that counts a board's placements into one that counts their classes. `task` and
/// `frame` are what the problem [reduces](super::whole::reduce) to.
pub(crate) fn job(
    board: &Board,
    task: Option<Task>,
    frame: Frame,
    placements: Box<dyn Job>,
) -> Result<Box<dyn Job>> {
    let symmetries = board.symmetries();
    // With no task there is one placement at most, and with no symmetry each is a class.
    let Some(task) = task.filter(|_| symmetries.len() > 1) else { return Ok(placements) };
    // A symmetry of the board keeps the region, and so the region's box: it acts on that alike.
    let fixed = symmetries.iter().filter_map(|&symmetry| {
        let times = match symmetry {
            // The two quarter turns fix the same placements.
            Symmetry::Identity | Symmetry::TurnRight => return None,
            Symmetry::TurnLeft => 2,
            _ => 1,
        };
        Some(Fixed::new(&task, symmetry).map(|fixed| (times, fixed)))
    });
    let fixed = fixed.collect::<Result<_>>()?;
    Ok(Box::new(Classes { placements, fixed, symmetries: symmetries.len(), ks: task.ks, frame }))
}

struct Classes {
    placements: Box<dyn Job>,
    /// Each with the number of symmetries that it stands for.
    fixed: Vec<(u8, Fixed)>,
    symmetries: usize,
    /// The numbers of queens that are added to the placed ones.
    ks: RangeInclusive<u64>,
    frame: Frame,
}

impl Classes {
    fn jobs(&self) -> SideBySide<'_> {
        let searches = self.fixed.iter().filter_map(|(_, fixed)| fixed.search());
        SideBySide([self.placements.as_ref()].into_iter().chain(searches).collect())
    }
}

impl Job for Classes {
    /// No file holds it: classes are not checkpointed.
    fn scheme(&self) -> &'static str {
        "classes"
    }

    fn units(&self) -> usize {
        self.jobs().units()
    }

    fn weights(&self) -> Vec<u64> {
        self.jobs().weights()
    }

    fn width(&self) -> usize {
        self.jobs().width()
    }

    fn estimate(&self) -> Estimate {
        self.jobs().estimate()
    }

    fn worker(&self, kernel: Kernel) -> Box<dyn Worker + '_> {
        self.jobs().worker(kernel)
    }

    fn finish(&self, sums: Subtotals) -> Option<Vec<BigInt>> {
        let mut results = self.jobs().finish(sums)?.into_iter();
        let mut totals = results.next()?;
        for (times, fixed) in &self.fixed {
            let searched = fixed.search().and_then(|_| results.next()).unwrap_or_default();
            let counts = self.ks.clone().map(|k| fixed.count(k, &searched) * times);
            super::add_up(&mut totals, &self.frame.spread(counts));
        }
        totals.iter().map(|total| divide_exactly(total, self.symmetries)).collect()
    }
}
