//! The join where few pairs survive: test only those that might, and count survivors one by one.
//!
//! The work goes in batches through three loops, each of which hands the next a list. None
//! branches on what a test finds, since no CPU could predict that.

use super::Kernel;
use super::simd::{Bits, Simd};
use super::table::{Cell, LANES};
use super::trie::{Filled, Slot, Slots, Trie};

/// The most placements in a batch. Their results stay in the first-level cache.
const BATCH: usize = 256;

/// 256 placements of any classes.
pub(crate) struct Block<'a> {
    pub planes: &'a [Bits],
    /// The lane of each one's class.
    pub lanes: &'a [u16; 256],
}

/// The lists that pass from loop to loop. Each has room to be written eight entries at a time.
pub(crate) struct Sieve {
    /// The placements to test.
    picked: [u32; BATCH + 8],
    /// For each of those, who survives, and where its class's row starts.
    alive: [Bits; BATCH],
    rows: [usize; BATCH],
    /// The words of `alive` that are not 0.
    hits: [u16; 8 * BATCH + 8],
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

impl Sieve {
    pub fn new() -> Box<Self> {
        Box::new(Self { picked: [0; _], alive: [Bits::default(); _], rows: [0; _], hits: [0; _] })
    }

    /// Adds to `table` the pairs that a block makes with the trie's placements in the bit set
    /// `candidates`. `classes` has each placement's class, whose row is `stride` cells long.
    #[expect(clippy::too_many_arguments)]
    pub fn tally_block(
        &mut self,
        kernel: Kernel,
        slots: &mut Slots,
        trie: &Trie,
        classes: &[u16],
        candidates: &[u64],
        block: &Block,
        table: &mut [Cell],
        stride: usize,
    ) {
        dispatch!(kernel, simd => {
            let filled = slots.fill(simd, trie, block.planes);
            let (paths, row_len) = (&trie.paths[..], stride * LANES);
            let mut next = 0;
            while next < candidates.len() {
                let picked = self.pick(candidates, &mut next);
                let hits = match trie.parts {
                    2 => self.test::<_, 2>(simd, &filled, paths, classes, row_len, picked),
                    3 => self.test::<_, 3>(simd, &filled, paths, classes, row_len, picked),
                    _ => self.test::<_, 4>(simd, &filled, paths, classes, row_len, picked),
                };
                self.tally(hits, block.lanes, Cell::flatten(table));
            }
        });
    }

    /// Lists the candidates from word `next` on, while a whole word is sure to fit.
    #[inline(always)]
    fn pick(&mut self, candidates: &[u64], next: &mut usize) -> usize {
        let mut picked = 0;
        while picked + 64 <= BATCH && *next < candidates.len() {
            for (i, byte) in candidates[*next].to_le_bytes().into_iter().enumerate() {
                let first = (64 * *next + 8 * i) as u32;
                let places = PLACES[usize::from(byte)].map(|place| first + u32::from(place));
                self.picked[picked..picked + 8].copy_from_slice(&places);
                picked += byte.count_ones() as usize;
            }
            *next += 1;
        }
        picked
    }

    /// Tests the picked placements, and lists the words that have a survivor.
    #[inline(always)]
    fn test<S: Simd, const PARTS: usize>(
        &mut self,
        simd: S,
        filled: &Filled,
        paths: &[Slot],
        classes: &[u16],
        row_len: usize,
        picked: usize,
    ) -> usize {
        let paths = &paths.as_chunks::<PARTS>().0[..classes.len()];
        let mut hits = 0;
        for i in 0..picked.min(BATCH) {
            let placement = self.picked[i] as usize;
            let alive = filled.alive(simd, &paths[placement]);
            self.alive[i].0 = simd.words(alive);
            self.rows[i] = usize::from(classes[placement]) * row_len;
            let words = !simd.zero_words(alive);
            let places = PLACES[usize::from(words)].map(|place| 8 * i as u16 + place);
            self.hits[hits % (8 * BATCH)..][..8].copy_from_slice(&places);
            hits += words.count_ones() as usize;
        }
        hits
    }

    /// Counts one survivor from each listed word, and goes round again with those that have more.
    #[inline(always)]
    fn tally(&mut self, mut hits: usize, lanes: &[u16; 256], table: &mut [u32]) {
        while hits > 0 {
            let mut kept = 0;
            for i in 0..hits.min(8 * BATCH) {
                let hit = usize::from(self.hits[i]) % (8 * BATCH);
                let word = &mut self.alive[hit / 8].0[hit % 8];
                let lane = lanes[(32 * hit + word.trailing_zeros() as usize) % 256];
                let cell = &mut table[self.rows[hit / 8] + usize::from(lane)];
                *cell = cell.checked_add(1).expect("a cell of the join has passed 32 bits");
                *word &= *word - 1;
                self.hits[kept % (8 * BATCH)] = hit as u16;
                kept += usize::from(*word != 0);
            }
            hits = kept;
        }
    }
}
