//! The units of `signs-1`. **This file is frozen:** checkpoints and shards depend on it.
//!
//! The orbits of words with one number of minus signs, in ascending order, are cut into *chunks*.
//! A unit is a pair of chunks: one for `d`, and the same or an earlier one for `e`.

use num_integer::{Roots, binomial};

use super::words::{Orbit, Ring};

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Chunk {
    /// At most half the side, since a word stands for its negative too.
    pub minuses: usize,
    pub part: usize,
    parts: usize,
    /// About how many orbits it has.
    pub len: u64,
}

impl Chunk {
    /// Its share of the orbits with its number of minus signs.
    pub fn of(self, orbits: &[Orbit]) -> &[Orbit] {
        let start = |part: usize| (orbits.len() as u64 * part as u64 / self.parts as u64) as usize;
        &orbits[start(self.part)..start(self.part + 1)]
    }
}

/// The chunks of `d` and of `e`, for each unit.
pub(super) fn units(ring: &Ring) -> Vec<[Chunk; 2]> {
    let (side, group) = (ring.side as u64, (ring.side * ring.units()) as u64);
    // Both the units and their times then grow with the side.
    let most = ((1 << (side - 1)) / group).cbrt().pow(2).max(64);
    let mut chunks = Vec::new();
    for minuses in 0..=ring.side / 2 {
        let orbits = binomial(side, minuses as u64).div_ceil(group);
        let parts = orbits.div_ceil(most);
        let (len, parts) = (orbits / parts, parts as usize);
        chunks.extend((0..parts).map(|part| Chunk { minuses, part, parts, len }));
    }
    let pairs = |nth: usize| chunks[..=nth].iter().map(|&e| [chunks[nth], e]).collect::<Vec<_>>();
    (0..chunks.len()).flat_map(pairs).collect()
}

pub(super) fn weight([d, e]: &[Chunk; 2]) -> u64 {
    d.len * e.len
}
