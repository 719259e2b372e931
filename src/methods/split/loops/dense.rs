//! The join's loop where many pairs survive: count them by the vector.
//!
//! The eight placements in a byte of a block are of one class. So the bits that a test leaves in a
//! byte all count towards one cell of the table, and a population count of each byte tallies them.

use std::mem::replace;
use std::ops::Range;

use super::block::BitBlock;
use super::bytes::{ByteTable, CELLS};
use super::list::{CODE, Key, LONG, List, copy_if, first_mut, off, read};
use super::masks::{ListedRow, MasksOfPair, PairMasks, alive, by_pairs, known};
use crate::job::Stopped;
use crate::simd::{Kernel, LANES, Simd, Vector, array, dispatch};

/// Listed placements, in threes of one class. Looping over those, and not over classes of any
/// size, leaves the CPU no branch to guess.
#[derive(Default)]
pub(crate) struct Threes {
    /// The planes of the placements' columns. A class's last three is filled with 0s.
    codes: [Vec<u32>; 2],
    /// For each three, its class's cell in a vector of the table.
    cells: Vec<u8>,
    classes: Range<usize>,
    /// For each of those, and then for the end, how many threes come before it.
    starts: Vec<usize>,
}

impl Threes {
    /// Becomes the placements in some `classes` of `list` that keep off `key`. `starts` has the
    /// place in the list of each class, and of its end.
    pub fn fill(
        &mut self,
        kernel: Kernel,
        (list, starts): (&List, &[usize]),
        classes: Range<usize>,
        key: Key,
    ) {
        let starts = &starts[classes.start..=classes.end];
        self.classes = classes;
        match list.planes[CODE + 1].is_empty() {
            true => dispatch!(kernel, simd => self.fill_planes::<_, 1>(simd, list, starts, key)),
            false => dispatch!(kernel, simd => self.fill_planes::<_, 2>(simd, list, starts, key)),
        }
    }

    #[inline(always)]
    fn fill_planes<S: Simd, const PLANES: usize>(
        &mut self,
        simd: S,
        list: &List,
        starts: &[usize],
        key: Key,
    ) {
        let most = starts[starts.len() - 1] - starts[0] + 2 * starts.len() + LANES;
        self.codes[..PLANES].iter_mut().for_each(|codes| codes.resize(codes.len().max(most), 0));
        self.cells.resize(self.cells.len().max(most / 3 + CELLS), 0);
        self.starts.clear();
        self.starts.push(0);
        let (long, mut threes) = (&list.planes[LONG][..], 0);
        let from: [_; PLANES] = std::array::from_fn(|i| &list.planes[CODE + i][..]);
        for (class, ends) in (self.classes.start..).zip(starts.windows(2)) {
            let len = copy_if(
                simd,
                (from, ends[0]..ends[1]),
                (&mut first_mut(&mut self.codes), 3 * threes),
                #[inline(always)]
                |at, _| off(simd, read(simd, long, at), key),
            );
            self.codes[0][len..][..2].fill(0);
            // A fixed length is quicker to fill, and the next class overwrites any excess.
            let (cell, own) = ((class % CELLS) as u8, &mut self.cells[threes..]);
            own[..CELLS].fill(cell);
            if len.div_ceil(3) - threes > CELLS {
                own[..len.div_ceil(3) - threes].fill(cell);
            }
            threes = len.div_ceil(3);
            self.starts.push(threes);
        }
    }
}

/// The counts of one pass: a vector for each listed class, and then one for each byte of the block.
pub(crate) struct Tallies {
    by_class: [Vector; CELLS],
    by_byte: [Vector; CELLS],
    /// The quarters of `by_byte` that may not be 0.
    quarters: Range<usize>,
}

impl Tallies {
    pub fn new() -> Box<Self> {
        Box::new(Self { by_class: [Vector::ZERO; _], by_byte: [Vector::ZERO; _], quarters: 0..0 })
    }
}

/// Adds to `table` the pairs that some `classes` of a list on these `rows` make with a block.
///
/// Counts are gathered in bytes, which stop at 255. A pass in which one gets there is done again
/// as two, each with every second of its threes. That ends, since one three adds at most 24.
pub(crate) fn add_dense(
    kernel: Kernel,
    (masks, tallies): (&mut PairMasks, &mut Tallies),
    rows: &[ListedRow],
    (list, classes): (&Threes, &Range<usize>),
    block: &BitBlock,
    table: &mut ByteTable,
) -> Result<(), Stopped> {
    let masks = dispatch!(kernel, simd => masks.fill(simd, rows, block));
    let mut retries = Vec::new();
    // A pass makes one vector of each of the block's rows in the table: 64 listed classes.
    for across in classes.start / CELLS..classes.end.div_ceil(CELLS) {
        let classes = classes.start.max(across * CELLS)..classes.end.min((across + 1) * CELLS);
        let [start, end] =
            [classes.start, classes.end].map(|class| list.starts[class - list.classes.start]);
        let quarters = classes.start % CELLS / 16..(classes.end - across * CELLS).div_ceil(16);
        let mut pass = (start < end).then_some((start, 1));
        while let Some((first, step)) = pass {
            let is_added = dispatch!(kernel, simd => {
                let width = table.width();
                for &row in &block.classes {
                    simd.prefetch(&table.lowest()[row as usize * width + across]);
                }
                let counts = &mut tallies.by_class;
                by_pairs!(masks.len(), [1 2 3 4], count(masks, kernel, list, (first..end, step), counts));
                add_to_table(simd, tallies, quarters.clone(), &block.classes, across, table)
            })?;
            if !is_added {
                retries.extend([(first, 2 * step), (first + step, 2 * step)]);
            }
            pass = retries.pop();
        }
    }
    Ok(())
}

/// Sets each class's vector of `counts` to the survivors of its threes, in each byte of the block.
/// Only every `step`th three is taken.
#[inline(never)]
fn count<const PAIRS: usize>(
    masks: &[MasksOfPair],
    kernel: Kernel,
    list: &Threes,
    (threes, step): (Range<usize>, usize),
    counts: &mut [Vector; CELLS],
) {
    let [low, high] = list.codes.each_ref().map(|codes| codes.as_chunks().0);
    let (cells, low) = (&list.cells[threes.clone()], &low[threes.clone()]);
    dispatch!(kernel, simd => {
        let masks = known::<PAIRS>(masks);
        let threes = threes.zip(cells.iter().zip(low));
        // The usual pass has a loop of its own, which does not pay for stepping.
        if step == 1 {
            count_threes(simd, masks, threes, high, counts);
        } else {
            count_threes(simd, masks, threes.step_by(step), high, counts);
        }
    });
}

/// Loads are what this loop waits for. So it keeps a class's sum in registers, where a mask clears
/// it for the next class.
#[inline(always)]
fn count_threes<'a, S: Simd>(
    simd: S,
    masks: &[MasksOfPair],
    threes: impl Iterator<Item = (usize, (&'a u8, &'a [u32; 3]))>,
    high: &[[u32; 3]],
    counts: &mut [Vector; CELLS],
) {
    let (mut sum, mut last_cell) = (simd.splat(0), 0);
    for (nth, (&cell, low)) in threes {
        let alive = array!(i => alive(simd, masks, low[i], #[inline(always)] || high[nth][i]); 3);
        let kept = simd.splat(u32::from(cell == last_cell).wrapping_neg());
        (sum, last_cell) = (simd.add_ones(simd.and(sum, kept), alive), cell);
        counts[usize::from(cell) % CELLS] = simd.store(sum);
    }
}

/// Transposes the tallies by class, of which only these quarters are not 0, and adds each byte of the
/// block's to vector `across` of its row. Adds nothing and gives `false` if any count is 255. Either
/// way it clears them for the next pass.
#[inline(always)]
fn add_to_table<S: Simd>(
    simd: S,
    Tallies { by_class, by_byte, quarters: stale }: &mut Tallies,
    quarters: Range<usize>,
    rows: &[u32],
    across: usize,
    table: &mut ByteTable,
) -> Result<bool, Stopped> {
    for nth in replace(stale, quarters.clone()).filter(|nth| !quarters.contains(nth)) {
        by_byte.iter_mut().for_each(|counts| *counts.quarter(nth) = [0_u32; 4]);
    }
    let mut is_full = false;
    for nth in quarters {
        let sixteen = &mut by_class.as_chunks_mut().0[nth];
        is_full |= simd.any_byte_is_full(sixteen);
        simd.transpose_bytes(sixteen, by_byte, nth);
        *sixteen = [Vector::ZERO; _];
    }
    if is_full {
        return Ok(false);
    }
    let (width, mut cells) = (table.width(), table.lowest());
    for (&row, counts) in rows.iter().zip(&*by_byte) {
        let vector = row as usize * width + across;
        let (sum, carry) = simd.add_bytes(simd.load(&cells[vector]), simd.load(counts));
        cells[vector] = simd.store(sum);
        if let Some(carry) = carry {
            table.add(simd, (1, vector), carry)?;
            cells = table.lowest();
        }
    }
    Ok(true)
}
