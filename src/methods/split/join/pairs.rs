//! Joining one list to some blocks: each block meets only the placements that keep off its key.

use std::ops::Range;

use super::listed::Listed;
use crate::job::{Stop, Stopped};
use crate::methods::split::loops::{
    BitBlock, ByteTable, Key, List, ListedRow, PairMasks, Survivors, Tallies, Threes, add_dense,
    add_sparse, prefetch,
};
use crate::simd::Kernel;

/// What the loops work in.
pub(super) struct Buffers {
    masks: PairMasks,
    threes: Threes,
    tallies: Box<Tallies>,
    survivors: Box<Survivors>,
}

impl Buffers {
    pub fn new() -> Self {
        let (masks, threes) = Default::default();
        Self { masks, threes, tallies: Tallies::new(), survivors: Survivors::new() }
    }
}

pub(super) struct Pairs<'a, 'b> {
    pub kernel: Kernel,
    pub buffers: &'a mut Buffers,
    pub rows: &'a [ListedRow],
    pub blocks: &'a [&'a BitBlock],
    pub table: &'a mut ByteTable<'b>,
    pub stop: &'a Stop,
}

impl Pairs<'_, '_> {
    pub fn add_dense(&mut self, listed: &Listed, classes: Range<usize>) -> Result<(), Stopped> {
        for (nth, block) in self.blocks.iter().enumerate() {
            self.begin(nth)?;
            let Buffers { masks, threes, tallies, .. } = self.buffers;
            let threes = match listed.threes(self.kernel, block.key) {
                Some(kept) => kept,
                None if nth > 0 && self.blocks[nth - 1].key == block.key => threes,
                None => {
                    threes.fill(self.kernel, listed.in_sixteens(), classes.clone(), block.key);
                    threes
                }
            };
            let list = (threes, &classes);
            add_dense(self.kernel, (masks, tallies), self.rows, list, block, self.table)?;
        }
        Ok(())
    }

    /// Joins some `blocks` to a range of a list that keeps off `key`, which is part of all theirs.
    ///
    /// The list is sieved in stages. Neighbouring blocks that have `stage` more diagonals in common
    /// share the shorter list that keeps off those, in the first of `spare`.
    pub fn add_sparse(
        &mut self,
        (list, range): (&List, Range<usize>),
        (mut blocks, key): (Range<usize>, Key),
        (spare, stage): (&mut [List], u32),
    ) -> Result<(), Stopped> {
        while !blocks.is_empty() && !range.is_empty() {
            let (first, block) = (blocks.start, self.blocks[blocks.start]);
            blocks.start += 1;
            if block.key == key {
                self.begin(first)?;
                let Buffers { masks, survivors, .. } = self.buffers;
                let list = (list, range.clone());
                add_sparse(self.kernel, (masks, survivors), self.rows, list, block, self.table)?;
                continue;
            }
            let mut common = block.key;
            for next in &self.blocks[blocks.clone()] {
                if next.key != common && (common & next.key & !key).count_ones() < stage {
                    break;
                }
                common &= next.key;
                blocks.start += 1;
            }
            let (kept, spare) = spare.split_first_mut().expect("there is one for each diagonal");
            // The last stage leaves out the long diagonals.
            match self.blocks[first..blocks.start].iter().all(|block| block.key == common) {
                true => kept.keep_off::<2>(self.kernel, (list, range.clone()), common),
                false => kept.keep_off::<3>(self.kernel, (list, range.clone()), common),
            }
            self.add_sparse((kept, 0..kept.len), (first..blocks.start, common), (spare, stage))?;
        }
        Ok(())
    }

    fn begin(&self, nth: usize) -> Result<(), Stopped> {
        // A side's blocks are too many to stay in the cache.
        self.blocks.get(nth + 1).inspect(|next| prefetch(self.kernel, &next.slices));
        self.stop.check()
    }
}
