//! The join where few pairs survive: test only those that might, and count survivors one by one.
//!
//! The work goes in batches through short loops, each of which hands the next a list. None
//! branches on what a test finds, since no CPU could predict that.

use super::Kernel;
use super::simd::{Bits, Simd, array};
use super::table::{Cell, LANES};
use super::trie::{Filled, Slot, Slots, Trie};

/// The most placements in a batch. Their results stay in the first-level cache.
const BATCH: usize = 256;
/// The placements that 16 bits can number, in words of a bit set.
const WINDOW: usize = 1 << 10;

/// A trie's placements, to be tested against 256 of any classes.
pub(crate) struct Block<'a> {
    pub trie: &'a Trie,
    /// Each of the trie's placements' class.
    pub classes: &'a [u16],
    /// Those of the trie's placements that are worth testing, as a bit set.
    pub candidates: &'a [u64],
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
    picked: [u16; BATCH + 64],
    /// The words of `alive` that are not 0.
    hits: [u16; 8 * BATCH + 64],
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
    /// Adds a block's pairs to `table`, where each of the trie's classes has `stride` cells.
    pub(crate) fn tally_block(
        self,
        slots: &mut Slots,
        sieve: &mut Sieve,
        block: &Block,
        table: &mut [Cell],
        stride: usize,
    ) {
        let (table, row_len) = (Cell::flatten(table), stride * LANES);
        let filled = dispatch!(self, simd => slots.fill(simd, block.trie, block.planes));
        for (window, candidates) in block.candidates.chunks(WINDOW).enumerate() {
            let (first, parts) = (64 * WINDOW * window, block.trie.parts);
            let (paths, classes) = (&block.trie.paths[first * parts..], &block.classes[first..]);
            let mut next = 0;
            while next < candidates.len() {
                let picked = dispatch!(self, _simd => sieve.pick(candidates, &mut next));
                dispatch!(self, simd => match parts {
                    2 => sieve.test::<_, 2>(simd, filled, paths, picked),
                    3 => sieve.test::<_, 3>(simd, filled, paths, picked),
                    _ => sieve.test::<_, 4>(simd, filled, paths, picked),
                });
                dispatch!(self, _simd => {
                    let hits = sieve.find_hits(picked);
                    sieve.tally(hits, classes, block.lanes, table, row_len);
                });
            }
        }
    }
}

impl Sieve {
    pub fn new() -> Box<Self> {
        Box::new(Self { alive: [Bits::default(); _], dead: [0; _], picked: [0; _], hits: [0; _] })
    }

    /// Lists the candidates from word `next` on, while a whole word is sure to fit.
    #[inline(always)]
    fn pick(&mut self, candidates: &[u64], next: &mut usize) -> usize {
        let mut picked = 0;
        while picked + 64 <= BATCH && *next < candidates.len() {
            picked += list_bits(candidates[*next], *next, &mut self.picked[picked..]);
            *next += 1;
        }
        picked
    }

    #[inline(always)]
    fn test<S: Simd, const PARTS: usize>(
        &mut self,
        simd: S,
        filled: Filled,
        paths: &[Slot],
        picked: usize,
    ) {
        let paths = paths.as_chunks::<PARTS>().0;
        for i in 0..picked.min(BATCH) {
            let alive = filled.alive(simd, &paths[usize::from(self.picked[i])]);
            self.alive[i].0 = simd.words(alive);
            self.dead[i] = simd.zero_words(alive);
        }
        self.dead[picked..][..8].fill(u8::MAX);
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
/// all of the first 64 entries.
#[inline(always)]
fn list_bits(bits: u64, word: usize, list: &mut [u16]) -> usize {
    let list: &mut [u16; 64] = list.first_chunk_mut().expect("the lists have 64 to spare");
    let (mut listed, mut first) = (0, [64 * word as u16; 8]);
    for byte in bits.to_le_bytes() {
        let places = &PLACES[usize::from(byte)];
        list[listed..listed + 8].copy_from_slice(&array!(i => first[i] + places[i]; 8));
        listed += byte.count_ones() as usize;
        first = array!(i => first[i].wrapping_add(8); 8);
    }
    listed
}
