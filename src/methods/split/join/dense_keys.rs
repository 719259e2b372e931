//! Choosing which placements share a dense block.
//!
//! A byte of such a block is filled from one class, so a key must be short enough for eight
//! placements of a class to stand on it. Placements are gathered first by the keys with the most
//! diagonals, and what is left by ever shorter ones. A key takes only whole blocks, so no room is
//! wasted but at the very end.

use super::placements::Run;
use crate::bits::members;
use crate::job::{Stop, Stopped};
use crate::methods::split::loops::{
    BLOCK, BLOCK_BYTES, BitBlock, Key, LONG, List, NOBODY, SHORT, off, place_in_byte, read,
};
use crate::methods::split::sets;
use crate::methods::split::tuning::DenseKeys;
use crate::simd::{Kernel, LANES, dispatch};

/// Packs a list that has one run for each class, for a colour with this many diagonals.
pub(super) fn pack(
    kernel: Kernel,
    keys: DenseKeys,
    (list, runs): (&List, &[Run]),
    diagonals: usize,
    blocks: &mut Vec<BitBlock>,
    stop: &Stop,
) -> Result<(), Stopped> {
    // Each diagonal of a key about halves the placements that stand on all of it.
    let largest = runs.iter().map(|(_, run)| run.len()).max().unwrap_or(0);
    let halvings = (largest / keys.smallest_class).min(list.len / (BLOCK / 2 * keys.fewest_blocks));
    let longest = halvings.checked_ilog2().unwrap_or(0).min(8) as usize;
    let among = |len: usize| if len == 0 { 0 } else { (len + keys.spare).min(16) };
    let mut left = Left::new(kernel, list, runs, among(longest));

    let (mut planes, mut classes) = ([[NOBODY; BLOCK]; 2], Vec::new());
    let mut finish = |key, planes: &mut [[u32; BLOCK]; 2], classes: &mut Vec<u32>| {
        blocks.push(BitBlock::new(kernel, key, (planes.each_ref(), diagonals), classes));
        *planes = [[NOBODY; BLOCK]; 2];
        classes.clear();
        stop.check()
    };
    for key in (0..=longest).rev().flat_map(|len| sets::of_size(among(len), len)) {
        stop.check()?;
        let whole_blocks = kernel.enable(
            #[inline(always)]
            || left.find(key),
        ) / BLOCK_BYTES;
        if key != 0 && whole_blocks < keys.fewest_blocks {
            continue;
        }
        let mut bytes = whole_blocks * BLOCK_BYTES;
        for (nth, (class, run)) in runs.iter().enumerate() {
            let mut wanted = left.found_in(nth);
            if key != 0 {
                wanted = 8 * bytes.min(wanted / 8);
                bytes -= wanted / 8;
            }
            let mut places = left.take(nth, run.start as usize);
            while wanted > 0 {
                for bit in 0..wanted.min(8) {
                    let (from, to) = (places(), place_in_byte(classes.len(), bit) % BLOCK);
                    planes[0][to] = list.planes[LONG][from];
                    planes[1][to] = list.planes[SHORT][from];
                }
                wanted = wanted.saturating_sub(8);
                classes.push(*class);
                if classes.len() == BLOCK_BYTES {
                    finish(key, &mut planes, &mut classes)?;
                }
            }
        }
    }
    if classes.is_empty() { Ok(()) } else { finish(0, &mut planes, &mut classes) }
}

/// The placements that are not yet in a block, as bit sets in which each class starts a new word.
struct Left {
    /// For each class, and then for the end, how many words come before it.
    starts: Vec<usize>,
    left: Vec<u64>,
    /// For each long diagonal, those that stand on it.
    on: Vec<Vec<u64>>,
    /// Those left that stand on the key in hand, and how many of them come before each word.
    found: Vec<u64>,
    before: Vec<u32>,
}

impl Left {
    /// For keys among the first `diagonals`.
    fn new(kernel: Kernel, list: &List, runs: &[Run], diagonals: usize) -> Self {
        let (mut starts, mut left, mut on) = (vec![0], Vec::new(), vec![Vec::new(); diagonals]);
        dispatch!(kernel, simd => for (_, run) in runs {
            for first in (run.start as usize..run.end as usize).step_by(64) {
                let len = (run.end as usize - first).min(64);
                left.push(u64::MAX >> (64 - len));
                for (diagonal, on) in on.iter_mut().enumerate() {
                    let mut word = 0;
                    for at in (0..4).map(|nth| nth * LANES) {
                        let long = read(simd, &list.planes[LONG], (first + at).min(list.len));
                        word |= u64::from(!off(simd, long, 1 << diagonal)) << at;
                    }
                    on.push(word);
                }
            }
            starts.push(left.len());
        });
        Self { starts, found: left.clone(), before: vec![0; left.len() + 1], left, on }
    }

    /// Finds the placements on `key`, and says how many whole bytes they fill.
    #[inline(always)]
    fn find(&mut self, key: Key) -> usize {
        self.found.copy_from_slice(&self.left);
        for diagonal in members(key) {
            self.found.iter_mut().zip(&self.on[diagonal]).for_each(|(found, on)| *found &= on);
        }
        let mut sum = 0;
        for (before, found) in self.before[1..].iter_mut().zip(&self.found) {
            sum += found.count_ones();
            *before = sum;
        }
        (0..self.starts.len() - 1).map(|class| self.found_in(class) / 8).sum()
    }

    #[inline(always)]
    fn found_in(&self, class: usize) -> usize {
        (self.before[self.starts[class + 1]] - self.before[self.starts[class]]) as usize
    }

    /// Each call of the result removes a placement that was found in a class, and gives its place
    /// in the list. The class's first is at `start`.
    fn take(&mut self, class: usize, start: usize) -> impl FnMut() -> usize {
        let (first, mut word) = (self.starts[class], self.starts[class]);
        move || {
            while self.found[word] == 0 {
                word += 1;
            }
            let bit = self.found[word].trailing_zeros() as usize;
            self.found[word] ^= 1 << bit;
            self.left[word] ^= 1 << bit;
            start + 64 * (word - first) + bit
        }
    }
}
