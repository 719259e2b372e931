//! The join's loop where many pairs survive: count them by the vector.
//!
//! The eight placements in a byte of a block are of one class. So the bits that a test leaves in a
//! byte all count towards one cell of the table, and a population count of each byte tallies them.

use std::ops::Range;

use super::block::{BitBlock, MasksOfPair, PairMasks, alive, by_pairs, known};
use super::bytes::{ByteTable, CELLS};
use crate::job::Stopped;
use crate::simd::{Kernel, Simd, Vector, array, dispatch};

/// Listed placements, in threes of one class. Looping over those, and not over classes of any
/// size, leaves the CPU no branch to guess.
pub(crate) struct Threes {
    /// The bytes in use of each placement's columns. A class's last three is filled with 0s.
    pub columns: Vec<u8>,
    /// For each three, its class's cell in a vector of the table.
    pub cells: Vec<u8>,
    /// For each class, and then for the end, how many threes come before it.
    pub starts: Vec<usize>,
}

/// Adds to `table` the pairs that some `classes` of a list on these `rows` make with a block.
///
/// Counts are gathered in bytes, which stop at 255. A pass in which one gets there is done again
/// as two, each with every second of its threes. That ends, since one three adds at most 24.
pub(crate) fn add_dense(
    kernel: Kernel,
    masks: &mut PairMasks,
    rows: &[Vec<[u8; 2]>],
    (list, classes): (&Threes, Range<usize>),
    block: &BitBlock,
    table: &mut ByteTable,
) -> Result<(), Stopped> {
    let masks = dispatch!(kernel, simd => masks.fill(simd, rows, block));
    let mut retries = Vec::new();
    // A pass makes one vector of each of the block's rows in the table: 64 listed classes.
    for across in classes.start / CELLS..classes.end.div_ceil(CELLS) {
        let classes = classes.start.max(across * CELLS)..classes.end.min((across + 1) * CELLS);
        let (start, end) = (list.starts[classes.start], list.starts[classes.end]);
        let quarters = classes.start % CELLS / 16..(classes.end - across * CELLS).div_ceil(16);
        let mut pass = (start < end).then_some((start, 1));
        while let Some((first, step)) = pass {
            let is_added = dispatch!(kernel, simd => {
                let (across, width) = (across - table.first_col() / CELLS, table.width());
                for &row in &block.classes {
                    simd.prefetch(&table.lowest()[row as usize * width + across]);
                }
                let mut counts = [Vector::ZERO; CELLS];
                by_pairs!(count(masks, kernel, list, (first..end, step), &mut counts));
                add_to_table(simd, &counts, quarters.clone(), &block.classes, across, table)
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
    let (cells, columns) =
        (&list.cells[threes.clone()], &list.columns[3 * masks.len() * threes.start..]);
    dispatch!(kernel, simd => {
        let masks = known::<PAIRS>(masks);
        let threes = cells.iter().zip(columns.chunks_exact(3 * masks.len()));
        // The usual pass has a loop of its own, which does not pay for stepping.
        if step == 1 {
            count_threes(simd, masks, threes, counts);
        } else {
            count_threes(simd, masks, threes.step_by(step), counts);
        }
    });
}

/// Loads are what this loop waits for. So it reads eight bytes of a three at once, and keeps a
/// class's sum in registers, where a mask clears it for the next class.
#[inline(always)]
fn count_threes<'a, S: Simd>(
    simd: S,
    masks: &[MasksOfPair],
    threes: impl Iterator<Item = (&'a u8, &'a [u8])>,
    counts: &mut [Vector; CELLS],
) {
    let (mut sum, mut last_cell) = (simd.splat(0), 0);
    for (&cell, three) in threes {
        let head = three.first_chunk().map(|&head| u64::from_le_bytes(head));
        let alive = array!(i => alive(simd, masks, #[inline(always)] |pair| {
            let place = i * masks.len() + pair;
            match head {
                Some(head) if place < 8 => (head >> (8 * place)) as u8,
                _ => three[place],
            }
        }); 3);
        let kept = simd.splat(u32::from(cell == last_cell).wrapping_neg());
        (sum, last_cell) = (simd.add_ones(simd.and(sum, kept), alive), cell);
        counts[usize::from(cell) % CELLS] = simd.store(sum);
    }
}

/// Transposes `counts`, of which only these quarters are not 0, and adds each byte of the block's
/// to vector `across` of its row. Does nothing and gives `false` if any count is 255.
#[inline(always)]
fn add_to_table<S: Simd>(
    simd: S,
    counts: &[Vector; CELLS],
    quarters: Range<usize>,
    rows: &[u32],
    across: usize,
    table: &mut ByteTable,
) -> Result<bool, Stopped> {
    let mut by_byte = [Vector::ZERO; CELLS];
    for nth in quarters {
        let sixteen = &counts.as_chunks().0[nth];
        if simd.any_byte_is_full(sixteen) {
            return Ok(false);
        }
        simd.transpose_bytes(sixteen, &mut by_byte, nth);
    }
    let (width, mut cells) = (table.width(), table.lowest());
    for (&row, counts) in rows.iter().zip(&by_byte) {
        let vector = row as usize * width + across;
        let (sum, carry) = simd.add_bytes(simd.load(&cells[vector]), simd.load(counts));
        cells[vector] = simd.store(sum);
        if let Some(carry) = carry {
            table.carry(simd, vector, carry)?;
            cells = table.lowest();
        }
    }
    Ok(true)
}
