//! The join's loop where listed placements repeat their diagonals: look the survivors up.
//!
//! Who survives a listed placement depends only on its diagonals. Six semi-queens on a board of 22
//! have 50 million placements on a sub-board, but only 54,000 sets of diagonals. So the survivors
//! of each set are counted once, for each packed class, and a join only adds those counts up.

use std::array::from_fn;
use std::ops::Range;

use bytemuck::{cast_slice, cast_slice_mut};

use super::bytes::{ByteTable, CELLS, cells_mut};
use super::survivors::{ByClass, count_survivors, layers};
use crate::bits::members;
use crate::job::{Stop, Stopped};
use crate::methods::split::pages::{self, Memory};
use crate::methods::split::sets::binomial;
use crate::simd::{Kernel, Simd, Vector, dispatch};

/// The most placements that are counted together, on either side. A larger class is done in parts,
/// so a count fits in 16 bits, and a sum of counts in 32.
const PART: usize = u16::MAX as usize;

/// A listed class of one of several tables, with each placement's [rank](Lookup::rank).
pub(crate) struct RankedClass {
    pub table: usize,
    pub class: usize,
    pub ranks: Vec<u32>,
}

/// For each set of so many diagonals, how many placements of each class keep off it.
pub(crate) struct Lookup {
    /// What a diagonal adds to a set's rank, by its place in the set.
    ranks: Vec<[u32; 32]>,
    sets: usize,
    classes: Vec<u32>,
    /// Group by group, the counts for each rank.
    counts: Memory,
    /// So many counts can be added in 16 bits.
    addable: usize,
}

impl Lookup {
    /// For sets of `size`, at least 1, out of some `diagonals`. A class comes with its placements' sets.
    pub fn new(
        kernel: Kernel,
        classes: &[(u32, Vec<u32>)],
        (diagonals, size): (u32, usize),
        stop: &Stop,
    ) -> Result<Self, Stopped> {
        let parts = classes.iter().flat_map(|(class, sets)| sets.chunks(PART).map(|x| (*class, x)));
        let mut parts = Vec::from_iter(parts.map(|(class, sets)| (class, layers(sets))));
        // Classes that are counted side by side all take as long as the largest.
        parts.sort_by_key(|(_, layers)| layers.iter().map(Vec::len).sum::<usize>());
        let before = |diagonal: usize| (diagonals & ((1 << diagonal) - 1)).count_ones() as usize;
        let sets = binomial(diagonals.count_ones() as usize, size).max(1);
        let groups = parts.len().div_ceil(CELLS);
        let mut counts = pages::map(sets * groups * size_of::<ByClass<u16>>())?;
        let mut largest = 1;
        let groups = parts.chunks(CELLS).zip(cast_slice_mut(&mut counts[..]).chunks_mut(sets));
        for (group, counts) in groups {
            let layers = Vec::from_iter(group.iter().map(|(_, layers)| layers));
            count_survivors(kernel, &layers, (diagonals, size), counts, stop)?;
            largest = counts.as_flattened().iter().copied().fold(largest, u16::max);
        }
        Ok(Self {
            ranks: (1..=size).map(|nth| from_fn(|d| binomial(before(d), nth) as u32)).collect(),
            sets,
            classes: parts.iter().map(|(class, _)| *class).collect(),
            counts,
            addable: usize::from(u16::MAX / largest),
        })
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.counts[..])
    }

    /// The place of a listed placement's set of diagonals among all such sets.
    pub fn rank(&self, set: u32) -> u32 {
        members(set).zip(&self.ranks).map(|(diagonal, adds)| adds[diagonal % 32]).sum()
    }

    /// Adds the pairs that some `classes` make with all packed ones, in each of `tables`. It is
    /// quickest if those `listed` that have ranks in common come together.
    pub fn add(
        &self,
        kernel: Kernel,
        (listed, classes): (&[RankedClass], Range<usize>),
        tables: &mut [&mut ByteTable],
        stop: &Stop,
    ) -> Result<(), Stopped> {
        let mut cells = vec![vec![[0; CELLS]; classes.end.next_multiple_of(CELLS)]; tables.len()];
        let groups = self.classes.chunks(CELLS).zip(cast_slice(&self.counts[..]).chunks(self.sets));
        let longest = listed.iter().map(|class| class.ranks.len()).max().unwrap_or(0);
        let parts = |group| (0..longest.div_ceil(PART)).map(move |part| (group, part));
        for ((rows, counts), part) in groups.flat_map(parts) {
            stop.check()?;
            dispatch!(kernel, simd => {
                for RankedClass { table, class, ranks } in listed {
                    let ranks = ranks.chunks(PART).nth(part).unwrap_or_default();
                    cells[*table][*class] = sum(counts, ranks, self.addable);
                }
                for (cells, table) in cells.iter().zip(&mut *tables) {
                    for across in classes.start / CELLS..classes.end.div_ceil(CELLS) {
                        add_to_table(simd, &cells.as_chunks().0[across], rows, across, table)?;
                    }
                }
                Ok(())
            })?;
        }
        Ok(())
    }
}

#[inline(always)]
fn sum(counts: &[ByClass<u16>], ranks: &[u32], addable: usize) -> ByClass<u32> {
    let mut wide = [0; CELLS];
    for ranks in ranks.chunks(addable) {
        let mut narrow = [0; CELLS];
        for &rank in ranks {
            let counts = &counts[rank as usize];
            for i in 0..CELLS {
                narrow[i] += counts[i];
            }
        }
        for i in 0..CELLS {
            wide[i] += u32::from(narrow[i]);
        }
    }
    wide
}

/// Transposes `cells`, a digit at a time, and adds them to vector `across` of these `rows`.
#[inline(always)]
fn add_to_table<S: Simd>(
    simd: S,
    cells: &[ByClass<u32>; CELLS],
    rows: &[u32],
    across: usize,
    table: &mut ByteTable,
) -> Result<(), Stopped> {
    let bits = cells.as_flattened().iter().fold(0, |bits, cell| bits | cell);
    let (mut bytes, mut turned) = ([Vector::ZERO; CELLS], [Vector::ZERO; CELLS]);
    for digit in (0..4).take_while(|digit| bits >> (8 * digit) != 0) {
        for (to, cell) in cells_mut(&mut bytes).iter_mut().zip(cells.as_flattened()) {
            *to = (cell >> (8 * digit)) as u8;
        }
        for (nth, sixteen) in bytes.as_chunks().0.iter().enumerate() {
            simd.transpose_bytes(sixteen, &mut turned, nth);
        }
        for (&row, bytes) in rows.iter().zip(&turned) {
            table.add(simd, (digit, row as usize * table.width() + across), simd.load(bytes))?;
        }
    }
    Ok(())
}
