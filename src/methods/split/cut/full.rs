//! The units of `split-full-1`, where every line with a free square holds a queen.
//!
//! A unit is one shape, one [necklace](super::necklaces) for light's even rows and one for its
//! odd rows.

use super::necklaces::{FullShape, SHARES};
use super::shape::{Room, SplitShape};
use super::{check_board, weights};
use crate::job::{Digest, Task, Unfit};
use crate::methods::split::sub_board::SubBoard;
use crate::problem::{Region, Symmetry};

/// A task with more queens than this on one sub-board is left to `split-1`.
const MAX_QUEENS: usize = 12;

/// Which of the savings in [`necklaces`](super::necklaces) a board allows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Symmetries {
    /// It lacks one of the symmetries that keep the piece's moves, and none is used.
    None,
    /// It has them all, and an odd side. A semi-queen's include no `mirrors` in a row or column.
    Odd { mirrors: bool },
    /// It has them all, and an even side. With mirrors, it slides if no square is blocked.
    Even { mirrors: bool, sliding: bool },
}

impl Symmetries {
    fn of(region: &Region) -> Self {
        let mut wanted = Symmetry::ALL.into_iter().filter(|&s| region.variant().has(s));
        let mirrors = region.variant().has(Symmetry::FlipRows);
        if !wanted.all(|symmetry| region.has(symmetry)) {
            Self::None
        } else if region.rows() % 2 == 1 {
            Self::Odd { mirrors }
        } else {
            Self::Even { mirrors, sliding: mirrors && region.is_plain() }
        }
    }

    /// Whether a mirror swaps the colours.
    pub(super) fn swaps_colours(self) -> bool {
        matches!(self, Self::Even { mirrors: true, .. })
    }

    /// Whether the top row is moved to an extra row below the board.
    pub fn slides(self) -> bool {
        matches!(self, Self::Even { sliding: true, .. })
    }

    /// How many times the subtotals count each placement.
    pub fn multiplicity(self) -> u32 {
        match self {
            Self::None => SHARES,
            Self::Odd { .. } | Self::Even { sliding: true, .. } => SHARES / 2,
            Self::Even { sliding: false, .. } => SHARES / 4,
        }
    }
}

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

impl FullCut {
    /// The task's shapes, if the scheme takes it.
    pub fn shapes(task: &Task) -> Result<Vec<SplitShape>, Unfit> {
        check_board(task)?;
        let (region, k) = (&task.region, *task.ks.start() as usize);
        let room = Room::new(region, &SubBoard::of(region, 0));
        if !room.is_filled_by(k) {
            return Err(Unfit("in full needs a queen on every open line".into()));
        }
        let shapes = room.shapes(|queens| queens == k);
        if shapes.as_flattened().iter().any(|&queens| queens > MAX_QUEENS) {
            return Err(Unfit(format!("in full takes at most {MAX_QUEENS} queens on a sub-board")));
        }
        Ok(shapes)
    }

    pub fn new(task: &Task) -> Result<Self, Unfit> {
        let (region, mut shapes) = (&task.region, Self::shapes(task)?);
        let symmetries = Symmetries::of(region);
        // Light may then be the colour with fewer queens.
        if symmetries.swaps_colours() {
            shapes.retain(|shape| shape[0] <= shape[1]);
        }
        // Shapes with equal colours hold most of the work. They go first, to leave a light tail.
        shapes.sort_by_key(|shape| (shape[0] + shape[3]).abs_diff(shape[1] + shape[2]));
        let shapes: Vec<_> =
            shapes.into_iter().map(|queens| FullShape::new(queens, symmetries)).collect();

        let mut units = Vec::new();
        for (index, shape) in shapes.iter().enumerate() {
            let unit = |(necklaces, choices)| FullUnit { shape: index, necklaces, choices };
            units.extend(shape.necklace_pairs().into_iter().map(unit));
        }
        let boards = SubBoard::of(region, usize::from(symmetries.slides()));
        Ok(Self { boards, symmetries, shapes, units })
    }

    /// The units in runs that have one shape and one necklace of even rows.
    pub fn runs(&self) -> impl Iterator<Item = &[FullUnit]> {
        self.units.chunk_by(|x, y| (x.shape, x.necklaces[0]) == (y.shape, y.necklaces[0]))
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
