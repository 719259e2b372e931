//! Symmetry classes, by Burnside's lemma.
//!
//! The number of classes is the mean, over the board's symmetries, of the placements that each one
//! fixes. The identity fixes all, which any method may count; [`fixed`] counts for the others.
//! The lemma holds even where two symmetries move the squares alike, as on a board of one row.

mod fixed;

use std::ops::RangeInclusive;

use fixed::Fixed;
use num_bigint::BigInt;

use super::search::cutting_spots;
use crate::error::Result;
use crate::job::{Estimate, Frame, Job, Task, add_up, divide_exactly};
use crate::problem::{Board, Symmetry};

/// What turns the number of a board's placements into the number of their classes.
pub(crate) struct Burnside {
    /// Each with the number of symmetries that it stands for.
    fixed: Vec<(u8, Fixed)>,
    symmetries: usize,
    /// The numbers of queens that are added to the placed ones.
    ks: RangeInclusive<u64>,
    frame: Frame,
}

impl Burnside {
    /// `task` and `frame` are what the problem [reduces](crate::job::reduce) to.
    pub fn new(board: &Board, task: &Task, frame: Frame) -> Result<Self> {
        let symmetries = board.symmetries();
        // A symmetry of the board keeps the region, and so the region's box: it acts on that alike.
        let fixed = symmetries.iter().filter_map(|&symmetry| {
            let times = match symmetry {
                // The two quarter turns fix the same placements.
                Symmetry::Identity | Symmetry::TurnRight => return None,
                Symmetry::TurnLeft => 2,
                _ => 1,
            };
            Some(Fixed::new(task, symmetry).map(|fixed| (times, fixed)))
        });
        let fixed = fixed.collect::<Result<_>>()?;
        Ok(Self { fixed, symmetries: symmetries.len(), ks: task.ks.clone(), frame })
    }

    /// What [`Burnside::new`] costs. From 4 queens on, it lists a turn's orbits: half the squares.
    pub fn cutting(Task { region, ks }: &Task) -> Estimate {
        let lists_orbits = *ks.end() >= 4 && region.squares().is_some();
        cutting_spots(if lists_orbits { region.size() as u64 / 2 } else { 0 })
    }

    /// The jobs that count the placements which a turn fixes.
    pub fn searches(&self) -> impl Iterator<Item = &dyn Job> {
        self.fixed.iter().filter_map(|(_, fixed)| fixed.search())
    }

    /// The classes for each k, from the placements for each k and the counts of each of the
    /// [searches](Self::searches). `None` if the mean is not whole.
    pub fn classes(
        &self,
        mut totals: Vec<BigInt>,
        mut searched: impl Iterator<Item = Vec<BigInt>>,
    ) -> Option<Vec<BigInt>> {
        for (times, fixed) in &self.fixed {
            let searched = fixed.search().and_then(|_| searched.next()).unwrap_or_default();
            let counts = self.ks.clone().map(|k| fixed.count(k, &searched) * times);
            add_up(&mut totals, &self.frame.spread(counts));
        }
        totals.iter().map(|total| divide_exactly(total, self.symmetries)).collect()
    }
}
