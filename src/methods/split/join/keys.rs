//! Choosing which placements share a block.
//!
//! The keys form a tree. Take the placements on the longest diagonal, among them those on the next,
//! and so on for as long as they fill a block. Then go on to the next diagonal with those that
//! remain:
//!
//! ```text
//! {0, 1, 2}  {0, 1, 3}  {0, 1}  {0, 2, 3}  {0, 2}  {0}  {1, 2, 4}  ...  {}
//! ```
//!
//! A key takes only whole blocks, and leaves the rest for the keys after it. Since any of the 32
//! longest diagonals may be used, a placement that avoids the centre gets a long key too.
//!
//! A sparse block may mix any classes. A dense block is made of [groups](super::groups), which go
//! through the same tree, each as if it stood only on the diagonals that its placements share.

use super::groups::Groups;
use super::placements::{Found, Part, sort_into};
use crate::job::{Stop, Stopped};
use crate::methods::split::form::Form;
use crate::methods::split::loops::{
    BLOCK, BitBlock, CLASS, Key, LONG, List, NOBODY, SHORT, place_in_group,
};
use crate::methods::split::tuning::Tuning;
use crate::simd::Kernel;

/// Packs the batch that was found last, for a colour with this many diagonals.
pub(super) fn pack(
    (kernel, tuning): (Kernel, &Tuning),
    (found, part): (&mut Found, Part),
    (form, diagonals): (Form, usize),
    stop: &Stop,
) -> Result<Vec<BitBlock>, Stopped> {
    let ([list, spare, members, ..], mut blocks) = (&mut found.lists, Vec::new());
    let Form::Dense(size) = form else {
        list.reserve(3, 0);
        for (class, run) in &found.runs {
            list.planes[CLASS][run.start as usize..run.end as usize].fill(*class);
        }
        let take = &mut |key, planes: [&[u32]; 3]| {
            let mut all = [[NOBODY; BLOCK]; 3];
            all.iter_mut()
                .zip(planes)
                .for_each(|(to, from)| to[..from.len()].copy_from_slice(from));
            blocks.push(BitBlock::new(kernel, key, ([&all[0], &all[1]], diagonals), &all[CLASS]));
        };
        Tree { kernel, list, spare, size: BLOCK, take, stop }.take_all(part)?;
        return Ok(blocks);
    };

    sort_into(list, &mut found.runs, 2, spare);
    Groups::new(kernel, size, list, members).fill(tuning, (spare, &found.runs), stop)?;
    let take = &mut |key, [_, firsts, classes]: [&[u32]; 3]| {
        let mut planes = [[NOBODY; BLOCK]; 2];
        for (to, plane) in planes.iter_mut().zip(&members.planes) {
            for (group, &first) in firsts.iter().enumerate() {
                for (nth, &word) in plane[first as usize..][..size].iter().enumerate() {
                    to[place_in_group(group, nth) % BLOCK] = word;
                }
            }
        }
        blocks.push(BitBlock::new(kernel, key, (planes.each_ref(), diagonals), classes));
    };
    Tree { kernel, list, spare, size: BLOCK / size, take, stop }.take_all(part)?;
    Ok(blocks)
}

struct Tree<'a> {
    kernel: Kernel,
    /// The placements or groups that are not yet in a block. Those on the key in hand are at its end.
    list: &'a mut List,
    spare: &'a mut List,
    /// How many fill a block.
    size: usize,
    /// Makes a block, from its key and three planes.
    take: &'a mut dyn FnMut(Key, [&[u32]; 3]),
    stop: &'a Stop,
}

impl Tree<'_> {
    fn take_all(mut self, part: Part) -> Result<(), Stopped> {
        self.gather(0, part.on, !(part.on | part.off))?;
        if self.list.len > 0 {
            self.take_block(part.on);
        }
        Ok(())
    }

    /// Makes whole blocks of the list from `start` on, which stands on `key`. Longer keys may add
    /// any of the `further` diagonals.
    fn gather(&mut self, start: usize, key: Key, mut further: Key) -> Result<(), Stopped> {
        let fewest = self.size * self.fewest_blocks(key);
        while further != 0 && self.list.len - start > fewest + self.size / 8 {
            self.stop.check()?;
            let next = further & further.wrapping_neg();
            further ^= next;
            let count = self.list.count_on(self.kernel, start, next);
            if count >= fewest {
                self.list.move_to_end(self.kernel, start, (next, count), self.spare);
                self.gather(self.list.len - count, key | next, further)?;
            }
        }
        while self.list.len - start >= self.size {
            self.stop.check()?;
            self.take_block(key);
        }
        Ok(())
    }

    /// How many blocks a longer key than this must fill. Each key of a dense side costs a pass over
    /// the whole listed side, and saves a share of ever fewer tests.
    fn fewest_blocks(&self, key: Key) -> usize {
        match self.size {
            BLOCK => 1,
            _ => (0.6 * 1.6_f64.powi(key.count_ones() as i32)).ceil() as usize,
        }
    }

    fn take_block(&mut self, key: Key) {
        let last = self.list.len.saturating_sub(self.size)..self.list.len;
        self.list.len = last.start;
        (self.take)(key, [LONG, SHORT, CLASS].map(|plane| &self.list.planes[plane][last.clone()]));
    }
}
