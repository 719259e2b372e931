//! The join's loop where few pairs survive: count them one by one.
//!
//! A block may then mix any classes, so its placements can be chosen to share many diagonals, and
//! few listed placements need a test. No CPU could guess what a test finds, so nothing branches on
//! that: one loop notes the tests that left a survivor, and another counts from its notes.

use super::block::{BitBlock, ColumnCode, MasksOfPair, PairMasks, alive, by_pairs, known};
use super::bytes::{ByteTable, CELLS, cells_mut};
use super::filter::Tagged;
use crate::job::Stopped;
use crate::simd::{Kernel, LANES, Simd, Vector, dispatch};

/// The tests between two countings. Their results stay in the first-level cache.
const BATCH: usize = 256;

/// The tests of a batch that still have a survivor to count.
pub(crate) struct Survivors {
    alive: [Vector; BATCH],
    notes: [Note; BATCH],
}

/// From the low end, 16 bits each: which words of a test's result are not 0, where that is in
/// [`Survivors::alive`], and the listed placement's number.
type Note = u64;

impl Survivors {
    pub fn new() -> Box<Self> {
        Box::new(Self { alive: [Vector::ZERO; _], notes: [0; _] })
    }

    /// Counts one survivor of each note, and goes round again with those that have more.
    #[inline(always)]
    fn count<S: Simd>(
        &mut self,
        simd: S,
        mut noted: usize,
        listed: &[u16],
        packed: &[u32; 512],
        table: &mut ByteTable,
    ) -> Result<(), Stopped> {
        let (row_len, first_col, mut cells) =
            (table.width() * CELLS, table.first_col(), cells_mut(table.lowest()));
        while noted > 0 {
            let mut kept = 0;
            for i in 0..noted.min(BATCH) {
                let note = self.notes[i];
                let nth_word = note.trailing_zeros() as usize % LANES;
                let word = &mut self.alive[(note >> 16) as usize % BATCH].0[nth_word];
                let packed =
                    packed[(32 * nth_word + word.trailing_zeros() as usize) % 512] as usize;
                let cell =
                    packed * row_len + usize::from(listed[(note >> 32) as usize]) - first_col;
                cells[cell] = cells[cell].wrapping_add(1);
                if cells[cell] == 0 {
                    let mut carry = [Vector::ZERO];
                    cells_mut(&mut carry)[cell % CELLS] = 1;
                    table.carry(simd, cell / CELLS, simd.load(&carry[0]))?;
                    cells = cells_mut(table.lowest());
                }

                *word &= *word - 1;
                let note = note & (note - u64::from(*word == 0));
                self.notes[kept % BATCH] = note;
                kept += usize::from(note as u16 != 0);
            }
            noted = kept;
        }
        Ok(())
    }
}

/// Adds to `table` the pairs that `candidates` on these `rows` make with a block. Their numbers
/// are places in `columns` and in `classes`.
pub(crate) fn add_sparse(
    kernel: Kernel,
    (masks, survivors): (&mut PairMasks, &mut Survivors),
    rows: &[Vec<[u8; 2]>],
    (candidates, columns, classes): (&[Tagged], &[ColumnCode], &[u16]),
    block: &BitBlock,
    table: &mut ByteTable,
) -> Result<(), Stopped> {
    let packed = block.classes.first_chunk().expect("a sparse block has a class for each bit");
    let masks = dispatch!(kernel, simd => masks.fill(simd, rows, block));
    for batch in candidates.chunks(BATCH) {
        let noted = by_pairs!(test(masks, kernel, batch, columns, survivors));
        dispatch!(kernel, simd => survivors.count(simd, noted, classes, packed, table))?;
    }
    Ok(())
}

/// Tests a batch, and says how many notes that made.
#[inline(never)]
fn test<const PAIRS: usize>(
    masks: &[MasksOfPair],
    kernel: Kernel,
    batch: &[Tagged],
    columns: &[ColumnCode],
    survivors: &mut Survivors,
) -> usize {
    dispatch!(kernel, simd => {
        // Bound here, they stay in registers.
        let (masks, columns, survivors) = (known::<PAIRS>(masks), columns, &mut *survivors);
        let mut noted = 0;
        for &tagged in batch {
            let bytes = columns[(tagged >> 16) as usize].bytes();
            let alive = alive(simd, masks, #[inline(always)] |pair| bytes[pair]);
            survivors.alive[noted % BATCH] = simd.store(alive);
            survivors.notes[noted % BATCH] = tagged.into();
            noted += usize::from(simd.any(alive));
        }
        for i in 0..noted.min(BATCH) {
            let words = !simd.equal(simd.load(&survivors.alive[i]), simd.splat(0));
            let number = survivors.notes[i] >> 16;
            survivors.notes[i] = u64::from(words) | (i as u64) << 16 | number << 32;
        }
        noted
    })
}
