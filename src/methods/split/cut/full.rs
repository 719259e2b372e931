//! The units of `split-full-1`, where every line with a free square holds a queen.
//!
//! A unit is one shape, one [necklace](super::necklaces) for light's even rows and one for its
//! odd rows.

use super::necklaces::FullShape;
use super::shape::{Room, SplitShape};
use super::symmetries::Symmetries;
use super::{check_board, no_twin, weights};
use crate::job::{Digest, Task, Unfit};
use crate::methods::Pick;
use crate::methods::split::sub_board::SubBoard;

/// A task with more queens than this on one sub-board is left to `split-1`.
const MAX_QUEENS: usize = 12;

pub(crate) struct FullCut {
    pub boards: [SubBoard; 4],
    pub symmetries: Symmetries,
    pub shapes: Vec<FullShape>,
    pub units: Vec<FullUnit>,
}

#[derive(Clone, Copy)]
pub(crate) struct FullUnit {
    /// An index into [`FullCut::shapes`].
    pub shape: usize,
    /// The necklaces of light's even rows and of its odd rows, by their index in the shape.
    pub necklaces: [usize; 2],
    /// How many choices of rows it stands for, near enough.
    pub choices: f64,
}

impl FullUnit {
    pub fn is_in_run_of(&self, other: &Self) -> bool {
        (self.shape, self.necklaces[0]) == (other.shape, other.necklaces[0])
    }
}

impl FullCut {
    /// The task's shapes, if the scheme takes it.
    pub fn shapes(task: &Task) -> Result<Vec<SplitShape>, Unfit> {
        check_board(task)?;
        let (area, k) = (&task.area, *task.ks.start() as usize);
        let room = Room::new(area, &SubBoard::of(area, 0));
        if !room.is_filled_by(k) {
            return Err(Unfit("in full needs a queen on every open line".into()));
        }
        let shapes = room.shapes(|queens| queens == k);
        if shapes.as_flattened().iter().any(|&queens| queens > MAX_QUEENS) {
            return Err(Unfit(format!("in full takes at most {MAX_QUEENS} queens on a sub-board")));
        }
        Ok(shapes)
    }

    pub fn new(task: &Task, pick: Pick) -> Result<Self, Unfit> {
        let (area, mut shapes) = (&task.area, Self::shapes(task)?);
        let symmetries = Symmetries::of(area);
        if (pick, symmetries) == (Pick::Twin, Symmetries::None) {
            return Err(no_twin());
        }
        // Light may then be the colour with fewer queens.
        if symmetries.swaps_colours() {
            shapes.retain(|shape| shape[0] <= shape[1]);
        }
        // Shapes with equal colours hold most of the work. They go first, to leave a light tail.
        shapes.sort_by_key(|shape| (shape[0] + shape[3]).abs_diff(shape[1] + shape[2]));
        let shapes: Vec<_> =
            shapes.into_iter().map(|queens| FullShape::new(queens, symmetries, pick)).collect();

        let mut units = Vec::new();
        for (index, shape) in shapes.iter().enumerate() {
            let unit = |(necklaces, choices)| FullUnit { shape: index, necklaces, choices };
            units.extend(shape.necklace_pairs().into_iter().map(unit));
        }
        let boards = SubBoard::of(area, usize::from(symmetries.slides()));
        Ok(Self { boards, symmetries, shapes, units })
    }

    /// The units in runs that have one shape and one necklace of even rows.
    pub fn runs(&self) -> impl Iterator<Item = &[FullUnit]> {
        self.units.chunk_by(FullUnit::is_in_run_of)
    }

    pub fn weights(&self) -> Vec<u64> {
        weights::scaled(&weights::full::unit_costs(self))
    }

    pub fn describe(&self, digest: &mut Digest) {
        digest.add([self.symmetries.multiplicity().into(), self.symmetries.slides().into()]);
        for run in self.runs() {
            let (shape, even) = (&self.shapes[run[0].shape], run[0].necklaces[0]);
            digest.add(shape.queens.map(|queens| queens as u64));
            let even = &shape.rows[0][even];
            digest.add([even.least, even.bracelet].map(u64::from));
            digest.add(run.iter().map(|unit| shape.rows[1][unit.necklaces[1]].least.into()));
        }
    }
}
