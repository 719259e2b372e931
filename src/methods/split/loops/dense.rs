//! The join's loop where many pairs survive: count them by the vector.
//!
//! Each byte of a block, or each nibble, holds a *group*: placements of one class. So the bits that
//! a test leaves there all count towards one cell of the table, and a population count tallies them.

use std::mem::replace;
use std::ops::Range;

use super::block::BitBlock;
use super::bytes::{ByteTable, CELLS};
use super::masks::{ListedRow, MasksOfPair, PairMasks, alive, by_pairs, known};
use super::threes::Threes;
use crate::bits::members;
use crate::job::Stopped;
use crate::simd::{Kernel, Simd, Vector, array, dispatch};

/// The counts of one pass.
pub(crate) struct Tallies {
    /// For each 64 groups of the block, a vector for each listed class.
    by_class: [[Vector; CELLS]; 2],
    /// A vector for each of some 64 groups.
    by_group: [Vector; CELLS],
    /// The quarters of `by_group` that may not be 0.
    quarters: Range<usize>,
}

impl Tallies {
    pub fn new() -> Box<Self> {
        let zeros = [Vector::ZERO; _];
        Box::new(Self { by_class: [zeros; 2], by_group: zeros, quarters: 0..0 })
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
        let Range { start, end } = list.of(&classes);
        let quarters = classes.start % CELLS / 16..(classes.end - across * CELLS).div_ceil(16);
        let mut pass = (start < end).then_some((start, 1));
        while let Some((first, step)) = pass {
            let is_added = dispatch!(kernel, simd => {
                let later = Later { rows: &block.classes, width: table.width(), cells: &table.lowest()[across..] };
                let counts = &mut tallies.by_class;
                let counts = &mut counts[..block.classes.len().div_ceil(CELLS)];
                by_pairs!(masks.len(), [1 2 3 4], count(masks, kernel, list, (first..end, step), counts, later));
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

/// Sets each class's vector of `counts` to the survivors of its threes, in each group of the block.
/// Only every `step`th three is taken.
#[inline(never)]
fn count<const PAIRS: usize>(
    masks: &[MasksOfPair],
    kernel: Kernel,
    list: &Threes,
    (threes, step): (Range<usize>, usize),
    counts: &mut [[Vector; CELLS]],
    later: Later,
) {
    let [low, high] = list.codes.each_ref().map(|codes| codes.as_chunks().0);
    let (cells, low) = (&list.cells[threes.clone()], &low[threes.clone()]);
    dispatch!(kernel, simd => {
        let (masks, threes) = (known::<PAIRS>(masks), threes.zip(cells.iter().zip(low)));
        // The usual pass has loops of its own, which do not pay for stepping.
        match (counts.len(), step) {
            (1, 1) => count_threes::<_, 1>(simd, masks, (threes, high), counts, later),
            (_, 1) => count_threes::<_, 2>(simd, masks, (threes, high), counts, later),
            (1, _) => count_threes::<_, 1>(simd, masks, (threes.step_by(step), high), counts, later),
            _ => count_threes::<_, 2>(simd, masks, (threes.step_by(step), high), counts, later),
        }
    });
}

/// The vectors of a table that a pass will add to. Fetching one in each turn of its loop hides the
/// wait for them.
#[derive(Clone, Copy)]
struct Later<'a> {
    cells: &'a [Vector],
    rows: &'a [u32],
    width: usize,
}

/// Loads are what this loop waits for. So it keeps a class's sums in registers, where a mask clears
/// them for the next class. A byte of the block has this many `GROUPS`.
#[inline(always)]
fn count_threes<'a, S: Simd, const GROUPS: usize>(
    simd: S,
    masks: &[MasksOfPair],
    (threes, high): (impl Iterator<Item = (usize, (&'a u8, &'a [u32; 3]))>, &[[u32; 3]]),
    counts: &mut [[Vector; CELLS]],
    later: Later,
) {
    let (counts, mut sums, mut last_cell) = (&mut counts[..GROUPS], [simd.splat(0); 2], 0);
    let mut later = later.rows.iter().map(
        #[inline(always)]
        |&row| simd.prefetch(&later.cells[row as usize * later.width]),
    );
    for (nth, (&cell, low)) in threes {
        later.next();
        let alive = array!(i => alive(simd, masks, low[i], #[inline(always)] || high[nth][i]); 3);
        let kept = simd.splat(u32::from(replace(&mut last_cell, cell) == cell).wrapping_neg());
        let before = array!(i => simd.and(sums[i], kept); 2);
        sums = match GROUPS {
            1 => [simd.add_ones(before[0], alive); 2],
            _ => simd.add_ones_by_nibble(before, alive),
        };
        for i in 0..GROUPS {
            counts[i][usize::from(cell) % CELLS] = simd.store(sums[i]);
        }
    }
    for () in later {}
}

/// Transposes the tallies by class, of which only these quarters are not 0, and adds each group's to
/// vector `across` of its row. Adds nothing and gives `false` if any count is 255. Either way it
/// clears them for the next pass.
#[inline(always)]
fn add_to_table<S: Simd>(
    simd: S,
    Tallies { by_class, by_group, quarters: stale }: &mut Tallies,
    quarters: Range<usize>,
    rows: &[u32],
    across: usize,
    table: &mut ByteTable,
) -> Result<bool, Stopped> {
    for nth in replace(stale, quarters.clone()).filter(|nth| !quarters.contains(nth)) {
        by_group.iter_mut().for_each(|counts| *counts.quarter(nth) = [0_u32; 4]);
    }
    let mut is_full = false;
    for by_class in &by_class[..rows.len().div_ceil(CELLS)] {
        for nth in quarters.clone() {
            is_full |= simd.any_byte_is_full(&by_class.as_chunks().0[nth]);
        }
    }
    for (by_class, rows) in by_class.iter_mut().zip(rows.chunks(CELLS)) {
        for nth in quarters.clone() {
            let sixteen = &mut by_class.as_chunks_mut().0[nth];
            simd.transpose_bytes(sixteen, by_group, nth);
            *sixteen = [Vector::ZERO; _];
        }
        if is_full {
            continue;
        }
        // Carries are rare, and wait for a loop of their own.
        let (width, cells, mut carries) = (table.width(), &mut table.lowest()[across..], 0_u64);
        for (nth, (&row, counts)) in rows.iter().zip(&mut *by_group).enumerate() {
            let cells = &mut cells[row as usize * width];
            let (sum, carry) = simd.add_bytes(simd.load(cells), simd.load(counts));
            *cells = simd.store(sum);
            if let Some(carry) = carry {
                (*counts, carries) = (simd.store(carry), carries | 1 << nth);
            }
        }
        for nth in members(carries) {
            table.add(simd, (1, rows[nth] as usize * width + across), simd.load(&by_group[nth]))?;
        }
    }
    Ok(!is_full)
}
