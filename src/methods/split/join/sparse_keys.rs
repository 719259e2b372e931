//! Choosing which placements share a sparse block.
//!
//! Such a block may mix any classes, so its key can be long. The keys form a tree. Take the
//! placements on the longest diagonal, among them those on the next, and so on for as long as they
//! fill a block. Then go on to the next diagonal with those that remain:
//!
//! ```text
//! {0, 1, 2}  {0, 1, 3}  {0, 1}  {0, 2, 3}  {0, 2}  {0}  {1, 2, 4}  ...  {}
//! ```
//!
//! A key takes only whole blocks, and leaves the rest for the keys after it. Since any of the 32
//! longest diagonals may be used, a placement that avoids the centre gets a long key too.

use super::placements::{Found, Part};
use crate::job::{Stop, Stopped};
use crate::methods::split::loops::{BLOCK, BitBlock, CODE, Key, LONG, List, NOBODY, SHORT};
use crate::simd::Kernel;

/// A packed placement needs no columns, so it has its class in their place.
const CLASS: usize = CODE;

/// Packs the batch that was found last, for a colour with this many diagonals.
pub(super) fn pack(
    kernel: Kernel,
    (found, part): (&mut Found, Part),
    diagonals: usize,
    blocks: &mut Vec<BitBlock>,
    stop: &Stop,
) -> Result<(), Stopped> {
    let [list, spare, ..] = &mut found.lists;
    list.reserve(3, BLOCK);
    for (class, run) in &found.runs {
        list.planes[CLASS][run.start as usize..run.end as usize].fill(*class);
    }
    let mut tree = Tree { kernel, list, spare, diagonals, blocks, stop };
    tree.gather(0, part.on, !(part.on | part.off))?;
    if tree.list.len > 0 {
        let rest = tree.list.len..BLOCK;
        [LONG, SHORT]
            .into_iter()
            .for_each(|plane| tree.list.planes[plane][rest.clone()].fill(NOBODY));
        tree.list.len = BLOCK;
        tree.take_block(part.on);
    }
    Ok(())
}

struct Tree<'a> {
    kernel: Kernel,
    /// The placements that are not yet in a block. Those on the key in hand are at its end.
    list: &'a mut List,
    spare: &'a mut List,
    diagonals: usize,
    blocks: &'a mut Vec<BitBlock>,
    stop: &'a Stop,
}

impl Tree<'_> {
    /// Makes whole blocks of the placements from `start` on, which stand on `key`. Longer keys may
    /// add any of the `further` diagonals.
    fn gather(&mut self, start: usize, key: Key, mut further: Key) -> Result<(), Stopped> {
        while further != 0 && self.list.len - start > BLOCK + BLOCK / 8 {
            self.stop.check()?;
            let next = further & further.wrapping_neg();
            further ^= next;
            let count = self.list.count_on(self.kernel, start, next);
            if count >= BLOCK {
                self.list.move_to_end(self.kernel, start, (next, count), self.spare);
                self.gather(self.list.len - count, key | next, further)?;
            }
        }
        while self.list.len - start >= BLOCK {
            self.take_block(key);
        }
        Ok(())
    }

    fn take_block(&mut self, key: Key) {
        self.list.len -= BLOCK;
        let [long, short, classes] = [LONG, SHORT, CLASS].map(|plane| {
            self.list.planes[plane][self.list.len..].first_chunk().expect("they were in the list")
        });
        self.blocks.push(BitBlock::new(self.kernel, key, ([long, short], self.diagonals), classes));
    }
}
