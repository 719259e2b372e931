//! Choosing which placements share a block.
//!
//! If every placement in a block stands on some diagonal, a listed placement that stands on it too
//! need not be tested. Each long diagonal shared in this way about halves the tests. So placements
//! are gathered by *key*, a set of long diagonals that they all stand on: first by the keys with
//! the most diagonals, and what is left by ever shorter ones. A key takes only whole blocks, so no
//! room is wasted but at the very end.
//!
//! A byte of a block is filled from one *bin*. For the dense loop each class is a bin. For the
//! sparse loop all placements are in one, which allows far longer keys.

use std::ops::Range;

use super::Key;
use crate::bits::members;
use crate::job::{Stop, Stopped};
use crate::methods::split::sub_board::DiagonalSet;
use crate::simd::Kernel;

/// A placement's diagonals and its class.
pub(super) type Unpacked = (DiagonalSet, u32);
pub(super) type Byte = [Unpacked; 8];

/// Stands for a missing placement. It is on every diagonal, so it never survives.
pub(super) const NOBODY: DiagonalSet = DiagonalSet::MAX;

/// The placements that are not yet in a block, as bit sets in which each bin starts a new word.
pub(super) struct Gatherer<'a> {
    /// The placements of each word, and the words of each bin.
    words: Vec<&'a [Unpacked]>,
    bins: Vec<Range<usize>>,
    left: Vec<u64>,
    /// For each long diagonal, those that stand on it.
    on: Vec<Vec<u64>>,
    /// Those left that stand on the key in hand.
    found: Vec<u64>,
}

impl<'a> Gatherer<'a> {
    /// For keys among the first `diagonals`.
    pub fn new(
        kernel: Kernel,
        placements: impl Iterator<Item = &'a [Unpacked]>,
        diagonals: usize,
        stop: &Stop,
    ) -> Result<Self, Stopped> {
        let (mut words, mut bins) = (Vec::new(), Vec::new());
        for bin in placements {
            let start = words.len();
            words.extend(bin.chunks(64));
            bins.push(start..words.len());
        }
        let left: Vec<_> = words.iter().map(|word| u64::MAX >> (64 - word.len())).collect();
        let mut on = vec![vec![0; words.len()]; diagonals];
        kernel.enable(
            #[inline(always)]
            || {
                for (i, word) in words.iter().enumerate().filter(|_| diagonals > 0) {
                    stop.check()?;
                    let mut all = [0; 64];
                    all.iter_mut().zip(*word).for_each(|(all, placement)| *all = placement.0);
                    for (diagonal, on) in on.iter_mut().enumerate() {
                        on[i] = (0..64).fold(0, |on, bit| on | (all[bit] >> diagonal & 1) << bit);
                    }
                }
                Ok(())
            },
        )?;
        Ok(Self { words, bins, found: left.clone(), left, on })
    }

    /// Chooses the placements on `key` that are left, and says how many whole bytes they fill.
    #[inline(always)]
    pub fn find(&mut self, key: Key) -> usize {
        self.found.copy_from_slice(&self.left);
        for diagonal in members(key) {
            self.found.iter_mut().zip(&self.on[diagonal]).for_each(|(found, on)| *found &= on);
        }
        let mut bytes = 0;
        for bin in &self.bins {
            bytes += self.found[bin.clone()]
                .iter()
                .map(|word| word.count_ones() as usize)
                .sum::<usize>()
                / 8;
        }
        bytes
    }

    /// Removes that many `bytes` of the chosen placements, and gives each to `take`. With `None` it
    /// removes them all, and fills up each bin's last byte with [`NOBODY`].
    pub fn take(
        &mut self,
        bytes: Option<usize>,
        mut take: impl FnMut(Byte) -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        let mut wanted = bytes.unwrap_or(usize::MAX);
        for bin in &self.bins {
            let (mut places, mut len) = ([(0, 0); 8], 0);
            for word in bin.clone() {
                for bit in members(self.found[word]) {
                    places[len] = (word, bit);
                    len = (len + 1) % 8;
                    if len == 0 && wanted > 0 {
                        wanted -= 1;
                        places.iter().for_each(|&(word, bit)| self.left[word] ^= 1 << bit);
                        take(places.map(|(word, bit)| self.words[word][bit]))?;
                    }
                }
            }
            if bytes.is_none() && len > 0 {
                let mut byte = places.map(|(word, bit)| self.words[word][bit]);
                let class = byte[0].1;
                byte[len..].fill((NOBODY, class));
                take(byte)?;
            }
        }
        Ok(())
    }
}
