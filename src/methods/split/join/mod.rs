//! The join: counting the pairs of placements, one on each of a colour's two sub-boards, that
//! share no diagonal.
//!
//! Placements come in *classes*, usually by their set of columns, and the result is a table with
//! a count for each two classes. The [`PackedSide`] is stored in blocks of 512 placements, and
//! each placement of the [`ListedSide`] is tested against a whole block at once.

mod keys;
mod listed;
mod packed;
mod placements;

use std::ops::Range;

pub(super) use listed::ListedSide;
pub(super) use packed::PackedSide;

use self::placements::Placer;
use super::loops::{ByteTable, PairMasks, Sieve, Survivors, add_dense, add_sparse, prefetch};
use super::sets::LineSet;
use super::sub_board::SubBoard;
use super::tuning::{Form, Tuning};
use crate::job::{Stop, Stopped};
use crate::simd::Kernel;

/// A set of the sixteen longest diagonals.
type Key = u16;

/// Listed placements are filtered this many at a time, so that 16 bits can number them.
const WINDOW: usize = 1 << 16;

/// A part of the packed side: every `of`th block, from the `nth` on.
#[derive(Clone, Copy)]
pub(crate) struct Share {
    pub nth: usize,
    pub of: usize,
}

impl Share {
    pub const ALL: Self = Self { nth: 0, of: 1 };
}

/// The placements on a sub-board that have one of these sets of rows and one of these of columns.
#[derive(Clone, Copy)]
pub(super) struct Selection<'a> {
    pub board: &'a SubBoard,
    pub rows: &'a [LineSet],
    pub cols: &'a [LineSet],
}

/// One thread's means of making sides and joining them.
pub(super) struct Joiner {
    pub kernel: Kernel,
    tuning: Tuning,
    placer: Placer,
    sieve: Sieve,
    masks: PairMasks,
    survivors: Box<Survivors>,
}

impl Joiner {
    pub fn new(kernel: Kernel, tuning: Tuning) -> Self {
        let (placer, sieve, masks) = Default::default();
        Self { kernel, tuning, placer, sieve, masks, survivors: Survivors::new() }
    }

    /// Starts afresh to remember placements, for sides on the same rows to be made from.
    pub fn remember_placements(&mut self) {
        self.placer.remember(self.tuning.remembered_bytes);
    }

    /// The placements on `rows`, with a class for each of these sets of columns.
    pub fn list(
        &mut self,
        board: &SubBoard,
        rows: LineSet,
        cols: &[LineSet],
        stop: &Stop,
    ) -> Result<ListedSide, Stopped> {
        Ok(ListedSide::new(board, rows, self.placer.place(board, rows, cols, stop)?))
    }

    /// Packs the placements on some lines. `class` gives theirs, from the places of their rows and
    /// their columns in the two lists.
    pub fn pack(
        &mut self,
        Selection { board, rows, cols }: Selection,
        class: impl Fn(usize, usize) -> usize,
        form: Form,
        stop: &Stop,
    ) -> Result<PackedSide, Stopped> {
        let mut placements = Vec::new();
        for (row, &rows) in rows.iter().enumerate() {
            for (col, found) in self.placer.place(board, rows, cols, stop)?.enumerate() {
                let class = u32::try_from(class(row, col)).expect("there are at most C(16, 8)²");
                placements.extend(found.iter().map(|placement| (placement.diagonals, class)));
            }
        }
        // Usually they are in order already, and this is one pass.
        placements.sort_by_key(|&(_, class)| class);
        PackedSide::new(self.kernel, &self.tuning, form, &placements, board.diagonals(), stop)
    }

    /// Adds to `table` the pairs that some `classes` of `listed` make with a share of `packed`.
    /// The table has a row for each packed class and a column for each listed one.
    pub fn join(
        &mut self,
        (listed, classes): (&ListedSide, Range<usize>),
        (packed, share): (&PackedSide, Share),
        table: &mut ByteTable,
        stop: &Stop,
    ) -> Result<(), Stopped> {
        let Self { kernel, ref mut sieve, ref mut masks, ref mut survivors, .. } = *self;
        table.grow_to(1)?;
        let blocks = (share.nth..packed.blocks.len()).step_by(share.of).map(|nth| {
            // A side's blocks are too many to stay in the cache.
            packed.blocks.get(nth + share.of).inspect(|(_, next)| prefetch(kernel, &next.slices));
            &packed.blocks[nth]
        });
        match packed.form {
            Form::Dense => {
                let keep = listed.columns.len() <= self.tuning.keeps_lists_up_to;
                let mut last = None;
                for (key, block) in blocks {
                    stop.check()?;
                    last.take_if(|(last, _)| last != key);
                    let make = || (*key, listed.threes(kernel, sieve, *key, keep));
                    let list = (&*last.get_or_insert_with(make).1, classes.clone());
                    add_dense(kernel, masks, &listed.rows, list, block, table)?;
                }
            }
            Form::Sparse => {
                for (first, window) in listed.windows(classes) {
                    sieve.forget();
                    for (key, block) in blocks.clone() {
                        stop.check()?;
                        let kept = sieve.keep(kernel, window, *key);
                        let list = (kept, &listed.columns[first..], &listed.classes[first..]);
                        add_sparse(kernel, (masks, survivors), &listed.rows, list, block, table)?;
                    }
                }
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests;
