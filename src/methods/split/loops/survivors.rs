//! Filling a [lookup](super::lookup): for every set of diagonals, who in a class keeps off it.
//!
//! The placements are bit-sliced, as in a block, but each class has a lane of its own. The sets are
//! visited as a tree, so most cost one AND and one count of bits for every sixteen placements.

use std::mem::take;
use std::slice::IterMut;

use super::bytes::CELLS;
use crate::bits::members;
use crate::job::{Stop, Stopped};
use crate::simd::{Kernel, dispatch};

/// A number for each of the packed classes that are done side by side: a *group*.
pub(super) type ByClass<T> = [T; CELLS];

/// A class's sets of diagonals, without repeats. One that came five times, 101 in binary, is in
/// layers 0 and 2, and a set in layer j counts 2^j times.
pub(super) type Layers = [Vec<u32>; 16];

/// A bit for each set in the layers of a group, sixteen of a class to a word.
type Bits = Vec<ByClass<u16>>;

/// For fewer than 2^16 sets.
pub(super) fn layers(sets: &[u32]) -> Layers {
    let (mut sets, mut layers) = (sets.to_vec(), Layers::default());
    sets.sort_unstable();
    for same in sets.chunk_by(PartialEq::eq) {
        members(same.len() as u32).for_each(|layer| layers[layer].push(same[0]));
    }
    layers
}

/// Fills `counts` for each set of `size` out of some `diagonals`, in numeric order.
pub(super) fn count_survivors(
    kernel: Kernel,
    group: &[&Layers],
    (diagonals, size): (u32, usize),
    counts: &mut [ByClass<u16>],
    stop: &Stop,
) -> Result<(), Stopped> {
    let (mut weights, mut starts) = (Vec::new(), Vec::new());
    for layer in 0..u16::BITS as usize {
        starts.push(16 * weights.len());
        let words = group.iter().map(|layers| layers[layer].len().div_ceil(16)).max().unwrap_or(0);
        weights.resize(weights.len() + words, 1 << layer);
    }
    let mut all = vec![[0; CELLS]; weights.len()];
    let mut off = vec![vec![[u16::MAX; CELLS]; weights.len()]; u32::BITS as usize];
    for (lane, layers) in group.iter().enumerate() {
        for (place, &set) in layers.iter().zip(&starts).flat_map(|(sets, &at)| (at..).zip(sets)) {
            all[place / 16][lane] |= 1 << (place % 16);
            members(set).for_each(|diagonal| off[diagonal][place / 16][lane] ^= 1 << (place % 16));
        }
    }
    let off = Vec::from_iter(members(diagonals).map(|diagonal| take(&mut off[diagonal])));
    let mut tree = Tree { kernel, weights, counts: counts.iter_mut(), stop };
    tree.visit(&all, &off, &mut vec![all.clone(); size - 1])
}

struct Tree<'a> {
    kernel: Kernel,
    /// What a bit counts for, in each word.
    weights: Vec<u16>,
    /// Those that are yet to be filled.
    counts: IterMut<'a, ByClass<u16>>,
    stop: &'a Stop,
}

impl Tree<'_> {
    /// Counts who of `alive` survives each set of the diagonals in `off`, which says who keeps off
    /// each. A set has one member more than there are `spare` bits.
    fn visit(&mut self, alive: &Bits, off: &[Bits], spare: &mut [Bits]) -> Result<(), Stopped> {
        let Some((next, spare)) = spare.split_first_mut() else {
            dispatch!(self.kernel, _simd => for (off, count) in off.iter().zip(&mut self.counts) {
                let mut sum = [0; CELLS];
                for ((alive, off), weight) in alive.iter().zip(off).zip(&self.weights) {
                    for i in 0..CELLS {
                        sum[i] += (alive[i] & off[i]).count_ones() as u16 * weight;
                    }
                }
                *count = sum;
            });
            return self.stop.check();
        };
        for highest in spare.len() + 1..off.len() {
            dispatch!(self.kernel, _simd => for ((next, a), b) in next.iter_mut().zip(alive).zip(&off[highest]) {
                let mut both = *a;
                for i in 0..CELLS {
                    both[i] &= b[i];
                }
                *next = both;
            });
            self.visit(next, &off[..highest], spare)?;
        }
        Ok(())
    }
}
