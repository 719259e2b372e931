//! A board that is divided into regions.

use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Motion, Square};
use crate::error::{Error, Result};

/// A division of a rectangle into regions, each of which holds one queen at most.
///
/// A region need not be connected. They are numbered from 0 as they first appear in reading order,
/// so two divisions that differ only in their labels are equal.
///
/// ```
/// use queencount::{Board, Counter, Problem, Queens, Regions};
///
/// let regions = Regions::new(["AABB", "ACCB", "CCDB", "CDDD"].map(str::chars))?;
/// let puzzle = Problem::new(Board::from(regions), Queens::Exactly(4));
/// assert_eq!(Counter::new().plan(&puzzle)?.run()?.total().to_string(), "1");
/// # Ok::<(), queencount::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Regions {
    cols: u64,
    count: u32,
    /// Each square's region, in reading order.
    numbers: Arc<[u32]>,
}

impl Regions {
    /// A checkpoint holds them all on one line.
    const MAX_SQUARES: usize = 1 << 20;

    /// From each square's label, row by row. Squares with equal labels are of one region.
    ///
    /// # Errors
    ///
    /// - [`Input`](crate::ErrorKind::Input) if there is no square, or the rows differ in length.
    /// - [`OutOfReach`](crate::ErrorKind::OutOfReach) for more than 2<sup>20</sup> squares.
    pub fn new<Label: Eq + Hash>(
        rows: impl IntoIterator<Item = impl IntoIterator<Item = Label>>,
    ) -> Result<Self> {
        let (mut known, mut numbers, mut first) = (FxHashMap::default(), Vec::new(), None);
        for (row, labels) in (1..).zip(rows) {
            let before = numbers.len();
            for label in labels.into_iter().take(Self::MAX_SQUARES + 1 - before) {
                let next = known.len() as u32;
                numbers.push(*known.entry(label).or_insert(next));
            }
            let len = numbers.len() - before;
            if numbers.len() > Self::MAX_SQUARES {
                let message = format!("regions are limited to {} squares", Self::MAX_SQUARES);
                return Err(Error::out_of_reach(message));
            } else if let Some(cols) = first.replace(len).filter(|&cols| cols != len) {
                let message = format!("row {row} of the regions has {len} squares, not {cols}");
                return Err(Error::input(message));
            }
        }
        let cols =
            first.filter(|&cols| cols > 0).ok_or(Error::input("the regions have no square"))?;
        Ok(Self { cols: cols as u64, count: known.len() as u32, numbers: numbers.into() })
    }

    /// The rows and the columns.
    pub fn size(&self) -> (u64, u64) {
        (self.numbers.len() as u64 / self.cols, self.cols)
    }

    /// The number of regions.
    pub fn count(&self) -> u32 {
        self.count
    }

    /// Each square's region, row by row.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[u32]> {
        self.numbers.chunks(self.cols as usize)
    }

    /// For a square of the rectangle.
    #[inline]
    pub(crate) fn of(&self, square: Square) -> u32 {
        self.numbers[(square.row() * self.cols + square.col()) as usize]
    }

    /// The division that has at each square what this one has at its image. The motion must fit.
    pub(super) fn moved(&self, motion: Motion) -> Self {
        let (rows, cols) = self.size();
        let at = |row, col| self.of(motion.apply(Square::new(row, col), rows, cols));
        Self::new((0..rows).map(|row| (0..cols).map(move |col| at(row, col)))).expect("same size")
    }

    /// Whether that is `other`. Most motions fail within a few squares.
    pub(super) fn moves_to(&self, motion: Motion, other: &Self) -> bool {
        let ((rows, cols), mut names) = (self.size(), FxHashMap::default());
        self.count == other.count
            && (0..).zip(other.numbers.iter()).all(|(index, &theirs)| {
                let ours =
                    self.of(motion.apply(Square::new(index / cols, index % cols), rows, cols));
                *names.entry(theirs).or_insert(ours) == ours
            })
    }
}
