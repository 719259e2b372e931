//! The join's loop where few pairs survive: count them one by one.
//!
//! A block may then mix any classes, so its placements can be chosen to share many diagonals, and
//! few listed placements need a test. No CPU could guess what a test finds, so nothing branches on
//! that. One loop notes the tests that leave a survivor, the next keeps the words of their results
//! that have one, and the last counts a bit of each word, until none is left.

use std::ops::Range;

use super::block::{BLOCK, BitBlock};
use super::bytes::{ByteTable, CELLS, cells_mut};
use super::list::{CODE, List, SHORT, first_lanes, read, write};
use super::masks::{ListedRow, MasksOfPair, PairMasks, alive, by_pairs, known};
use crate::bits::members;
use crate::job::Stopped;
use crate::simd::{Kernel, LANES, Simd, Vector, dispatch};

/// Each loop waits for about this much work, since to end one costs a wrong guess.
const BATCH: usize = 256;

/// The tests whose outcomes share a word.
const TESTS: usize = u64::BITS as usize;

/// Those that wait, those of one more round of tests, and room to write a vector.
const WORDS: usize = BATCH + (TESTS + 1) * LANES;

/// The most queens of a listed placement whose columns leave room in a [`tag`].
pub(crate) const MAX_SPARSE_QUEENS: usize = 12;

/// What a listed placement has in place of its short diagonals: its class, of which there are at
/// most C(16, 8), and the second word of its columns. The sieve then has only three planes to move.
pub(crate) fn tag(class: usize, high_code: u32) -> u32 {
    (class as u32) << 16 | high_code & 0xffff
}

/// The survivors of one block that are yet to be counted.
pub(crate) struct Survivors {
    /// The words that are not 0 in the results of tests; and for each, its listed class in the high
    /// half and its lane in the low.
    words: [[u32; WORDS]; 2],
    word_count: usize,
    /// The cell of the table for the lowest bit of each.
    cells: [usize; WORDS],
}

impl Survivors {
    pub fn new() -> Box<Self> {
        Box::new(Self { words: [[0; _]; 2], word_count: 0, cells: [0; _] })
    }

    /// Adds the words of up to [`TESTS`] placements. To test the few hits again is quicker than to
    /// store every result.
    #[inline(always)]
    fn test<S: Simd>(&mut self, simd: S, masks: &[MasksOfPair], codes: &[u32], tags: &[u32]) {
        let mut hits = 0;
        for (&code, &tag) in codes.iter().zip(tags).rev() {
            let alive = alive(
                simd,
                masks,
                code,
                #[inline(always)]
                || tag,
            );
            hits = 2 * hits + u64::from(simd.any(alive));
        }
        let [words, places] = &mut self.words;
        let (mut lists, mut len) = ([&mut words[..], &mut places[..]], self.word_count);
        let lanes = simd.load(&Vector([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]));
        for hit in members(hits) {
            let tag = tags[hit];
            let alive = alive(
                simd,
                masks,
                codes[hit],
                #[inline(always)]
                || tag,
            );
            let places = simd.or(simd.splat(tag & !0xffff), lanes);
            len = write(simd, [alive, places], !simd.equal(alive, simd.splat(0)), &mut lists, len);
        }
        self.word_count = len;
    }

    /// Counts the lowest bit of each word, and keeps the words that have more.
    #[inline(always)]
    fn count<S: Simd>(
        &mut self,
        simd: S,
        rows: &[u32; BLOCK],
        table: &mut ByteTable,
    ) -> Result<(), Stopped> {
        let ([words, places], len) = (&mut self.words, self.word_count);
        let (row_len, vectors) = (table.width() * CELLS, table.lowest());
        // The table may be far larger than the cache, so all the cells are asked for first.
        let found = &mut self.cells[..len];
        for ((cell, word), &place) in found.iter_mut().zip(&words[..len]).zip(&places[..len]) {
            let row = rows[(word.trailing_zeros() as usize * LANES + place as usize) % BLOCK];
            *cell = row as usize * row_len + (place >> 16) as usize;
            simd.prefetch(&vectors[*cell / CELLS]);
        }
        let mut cells = cells_mut(vectors);
        for &cell in &*found {
            cells[cell] = cells[cell].wrapping_add(1);
            if cells[cell] == 0 {
                let mut carry = [Vector::ZERO];
                cells_mut(&mut carry)[cell % CELLS] = 1;
                table.add(simd, (1, cell / CELLS), simd.load(&carry[0]))?;
                cells = cells_mut(table.lowest());
            }
        }
        let (mut lists, mut kept) = ([&mut words[..], &mut places[..]], 0);
        for at in (0..len).step_by(LANES) {
            let (words, places) = (read(simd, lists[0], at), read(simd, lists[1], at));
            let rest = simd.and(words, simd.add(words, simd.splat(u32::MAX)));
            let has_more = !simd.equal(rest, simd.splat(0)) & first_lanes(len - at);
            kept = write(simd, [rest, places], has_more, &mut lists, kept);
        }
        self.word_count = kept;
        Ok(())
    }
}

/// Adds to `table` the pairs that a range of a tagged list on these `rows` makes with a block. All
/// in the range must keep off the block's key.
pub(crate) fn add_sparse(
    kernel: Kernel,
    (masks, survivors): (&mut PairMasks, &mut Survivors),
    rows: &[ListedRow],
    (list, range): (&List, Range<usize>),
    block: &BitBlock,
    table: &mut ByteTable,
) -> Result<(), Stopped> {
    let packed = block.classes.first_chunk().expect("a sparse block has a class for each place");
    let masks = dispatch!(kernel, simd => masks.fill(simd, rows, block));
    let [mut codes, mut tags] = [CODE, SHORT].map(|plane| &list.planes[plane][range.clone()]);
    // A join that was stopped may have left some.
    survivors.word_count = 0;
    while !codes.is_empty() {
        let done = by_pairs!(masks.len(), [3 4 5 6], find(masks, kernel, (codes, tags), survivors));
        (codes, tags) = (&codes[done..], &tags[done..]);
        while survivors.word_count > if codes.is_empty() { 0 } else { BATCH } {
            dispatch!(kernel, simd => survivors.count(simd, packed, table))?;
        }
    }
    Ok(())
}

/// Tests placements until it has a batch of words, and says how many it tested.
#[inline(never)]
fn find<const PAIRS: usize>(
    masks: &[MasksOfPair],
    kernel: Kernel,
    (codes, tags): (&[u32], &[u32]),
    survivors: &mut Survivors,
) -> usize {
    dispatch!(kernel, simd => {
        // Bound here, they stay in registers.
        let (masks, survivors, mut done) = (known::<PAIRS>(masks), &mut *survivors, 0);
        while done < codes.len() && survivors.word_count <= BATCH {
            let end = codes.len().min(done + TESTS);
            survivors.test(simd, masks, &codes[done..end], &tags[done..end]);
            done = end;
        }
        done
    })
}
