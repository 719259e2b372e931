//! The join where few pairs survive: test only those that might, and count survivors one by one.
//!
//! The work goes in batches through short loops, each of which hands the next a list. None
//! branches on what a test finds, since no CPU could predict that.

use super::Kernel;
use super::table::{Cell, LANES};
use super::trie::{Filled, Slot, Slots, Trie, with_parts};
use super::vector::{Bits, Simd, array};

/// The most placements in a batch. Their results stay in the first-level cache.
const BATCH: usize = 256;
/// The placements that 16 bits can number, in words of a bit set.
const WINDOW: usize = 1 << 10;

/// A trie's placements, to be tested against 256 of any classes.
pub(crate) struct Block<'a> {
    pub trie: &'a Trie,
    /// Each of the trie's placements' class.
    pub classes: &'a [u16],
    pub planes: &'a [Bits],
    /// The lane of the class of each of the 256.
    pub lanes: &'a [u16; 256],
}

/// The lists that pass from loop to loop.
#[repr(C)]
pub(crate) struct Sieve {
    /// For each picked placement, who survives, and which words of that are 0.
    alive: [Bits; BATCH],
    dead: [u8; BATCH + 8],
    picked: [u16; BATCH + 72],
    /// The words of `alive` that are not 0.
    hits: [u16; 8 * BATCH + 72],
}

/// For each byte, the places of its set bits.
static PLACES: [[u16; 8]; 256] = {
    let mut places = [[0; 8]; 256];
    let mut byte = 0_usize;
    while byte < 256 {
        let (mut rest, mut found) = (byte, 0);
        while rest != 0 {
            places[byte][found] = rest.trailing_zeros() as u16;
            (rest, found) = (rest & (rest - 1), found + 1);
        }
        byte += 1;
    }
    places
};

impl Kernel {
    /// Adds a block's pairs with the placements in the bit set `candidates` to `table`, where each
    /// of the trie's classes has `stride` cells.
    pub(crate) fn tally_block(
        self,
        slots: &mut Slots,
        sieve: &mut Sieve,
        block: &Block,
        candidates: &mut [u64],
        table: &mut [Cell],
        stride: usize,
    ) {
        let (table, row_len) = (Cell::flatten(table), stride * LANES);
        let filled = dispatch!(self, simd => slots.fill(simd, block.trie, block.planes));
        for (window, candidates) in candidates.chunks_mut(WINDOW).enumerate() {
            let (first, parts) = (64 * WINDOW * window, block.trie.parts);
            let (paths, classes) = (&block.trie.paths[first * parts..], &block.classes[first..]);
            dispatch!(self, simd => with_parts!(parts, sift(simd, filled, paths, candidates)));
            let mut next = 0;
            while next < candidates.len() {
                let picked = dispatch!(self, _simd => sieve.pick(candidates, &mut next));
                dispatch!(self, simd => with_parts!(parts, test(simd, filled, paths, sieve, picked)));
                dispatch!(self, _simd => {
                    let hits = sieve.find_hits(picked);
                    sieve.tally(hits, classes, block.lanes, table, row_len);
                });
            }
        }
    }
}

/// Drops the candidates that leave no survivor. Most do, and this loop stores nothing for them.
#[inline(always)]
fn sift<S: Simd, const PARTS: usize>(
    simd: S,
    filled: Filled,
    paths: &[Slot],
    candidates: &mut [u64],
) {
    for (word, paths) in candidates.iter_mut().zip(paths.as_chunks::<PARTS>().0.as_chunks::<64>().0)
    {
        let (mut left, mut kept) = (*word, 0);
        while left != 0 {
            let place = left.trailing_zeros();
            let alive = filled.alive(simd, &paths[place as usize]);
            kept |= u64::from(simd.any(alive)) << place;
            left &= left - 1;
        }
        *word = kept;
    }
}

#[inline(always)]
fn test<S: Simd, const PARTS: usize>(
    simd: S,
    filled: Filled,
    paths: &[Slot],
    sieve: &mut Sieve,
    picked: usize,
) {
    let paths = paths.as_chunks::<PARTS>().0;
    for i in 0..picked.min(BATCH) {
        let alive = filled.alive(simd, &paths[usize::from(sieve.picked[i])]);
        sieve.alive[i].0 = simd.words(alive);
        sieve.dead[i] = simd.zero_words(alive);
    }
    sieve.dead[picked..][..8].fill(u8::MAX);
}

impl Sieve {
    pub fn new() -> Box<Self> {
        Box::new(Self { alive: [Bits::default(); _], dead: [0; _], picked: [0; _], hits: [0; _] })
    }

    /// Lists the candidates from word `next` on, while a word is sure to fit.
    #[inline(always)]
    fn pick(&mut self, candidates: &[u64], next: &mut usize) -> usize {
        let mut picked = 0;
        for (word, &bits) in candidates.iter().enumerate().skip(*next) {
            if bits != 0 {
                if picked + 64 > BATCH {
                    *next = word;
                    return picked;
                }
                picked += list_bits(bits, word, &mut self.picked[picked..]);
            }
        }
        *next = candidates.len();
        picked
    }

    #[inline(always)]
    fn find_hits(&mut self, picked: usize) -> usize {
        let mut hits = 0;
        for (word, dead) in self.dead.as_chunks().0[..picked.div_ceil(8)].iter().enumerate() {
            hits += list_bits(!u64::from_le_bytes(*dead), word, &mut self.hits[hits..]);
        }
        hits
    }

    /// Counts one survivor from each listed word, and goes round again with those that have more.
    #[inline(always)]
    fn tally(
        &mut self,
        mut hits: usize,
        classes: &[u16],
        lanes: &[u16; 256],
        table: &mut [u32],
        row_len: usize,
    ) {
        while hits > 0 {
            let mut kept = 0;
            for i in 0..hits.min(8 * BATCH) {
                let hit = usize::from(self.hits[i]) % (8 * BATCH);
                let word = &mut self.alive[hit / 8].0[hit % 8];
                let class = classes[usize::from(self.picked[hit / 8])];
                let lane = lanes[(32 * hit + word.trailing_zeros() as usize) % 256];
                let cell = &mut table[usize::from(class) * row_len + usize::from(lane)];
                *cell = cell.checked_add(1).expect("a cell of the join has passed 32 bits");
                *word &= *word - 1;
                self.hits[kept % (8 * BATCH)] = hit as u16;
                kept += usize::from(*word != 0);
            }
            hits = kept;
        }
    }
}

/// Lists the set bits of one word of a bit set, and says how many there are. It may write over
/// any of the first 72 entries.
#[inline(always)]
fn list_bits(bits: u64, word: usize, list: &mut [u16]) -> usize {
    let list: &mut [u16; 72] = list.first_chunk_mut().expect("the lists have 72 to spare");
    let (mut listed, mut first) = (0, [64 * word as u16; 8]);
    for byte in bits.to_le_bytes() {
        let places = &PLACES[usize::from(byte)];
        list[listed % 64..][..8].copy_from_slice(&array!(i => first[i] + places[i]; 8));
        listed += byte.count_ones() as usize;
        first = array!(i => first[i].wrapping_add(8); 8);
    }
    listed
}
