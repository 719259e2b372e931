//! The join: for each two classes, the pairs of placements on one colour's two sub-boards that
//! share no diagonal.
//!
//! One side is [`Packed`] 256 placements to a vector, and the other is [`Listed`] to be tested
//! against each vector. Their [`Form`] depends on how many pairs survive; the table does not.

mod listed;
mod packed;
mod planes;

pub(super) use listed::Listed;
pub(super) use packed::{Packable, Packed};

use self::listed::Index;
use self::packed::Layout;
use crate::bits::members;
use crate::job::{Stop, Stopped};
use crate::simd::{Block, Cell, GROUP, Kernel, LANES, Sieve, Slots, Tally};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Form {
    /// Test every pair, and count survivors by the vector.
    Dense,
    /// Skip most pairs that clash, and count survivors one at a time.
    Sparse,
}

/// A join's counts: a row for each listed class, with a lane for each packed class.
#[derive(Default)]
pub(super) struct Table {
    pub cells: Vec<Cell>,
    /// The cells in a row.
    pub stride: usize,
}

impl Table {
    /// One cell of each row.
    pub fn column(&self, cell: usize) -> impl Iterator<Item = &Cell> {
        self.cells[cell..].iter().step_by(self.stride)
    }
}

/// One thread's room for joining.
pub(super) struct Joiner {
    kernel: Kernel,
    slots: Slots,
    tallies: Vec<Tally>,
    sieve: Box<Sieve>,
    candidates: Vec<u64>,
    table: Table,
}

impl Joiner {
    pub fn new(kernel: Kernel) -> Self {
        Self {
            kernel,
            slots: Slots::new(),
            tallies: Vec::new(),
            sieve: Sieve::new(),
            candidates: Vec::new(),
            table: Table::default(),
        }
    }

    /// Joins two sides of the same form.
    pub fn join(
        &mut self,
        listed: &Listed,
        packed: &Packed,
        stop: &Stop,
    ) -> Result<&Table, Stopped> {
        let Self { kernel, slots, tallies, sieve, candidates, table } = self;
        let stride = packed.lanes().len().next_multiple_of(GROUP) / LANES;
        table.stride = stride;
        table.cells.resize(listed.classes * stride, Cell::default());
        let cells = &mut table.cells[..];
        let mut vectors = packed.planes.chunks_exact(packed.planes_per_vector);

        match (&listed.index, &packed.layout) {
            (Index::Runs { runs, largest }, Layout::Layers(groups)) => {
                // A layer adds at most 8 to a tally for each placement of the largest class.
                let between_spills = usize::from(u16::MAX) / (8 * largest.max(&1));
                assert!(between_spills > 0, "a dense class has at most 7! placements");
                tallies.clear();
                tallies.resize(listed.classes, Tally::default());
                for (group, &layers) in groups.iter().enumerate() {
                    let rows = &mut cells[group * GROUP / LANES..];
                    for done in (0..layers).step_by(between_spills) {
                        for layer in vectors.by_ref().take(between_spills.min(layers - done)) {
                            stop.check()?;
                            kernel.tally_layer(slots, &listed.trie, runs, layer, tallies);
                        }
                        kernel.spill(tallies, rows, stride, done == 0);
                    }
                }
            }
            (Index::Bits { classes, everyone, off }, Layout::Blocks { shared, lanes }) => {
                cells.fill(Cell::default());
                for ((planes, &shared), lanes) in vectors.zip(shared).zip(lanes) {
                    stop.check()?;
                    candidates.clone_from(everyone);
                    for diagonal in members(shared) {
                        let off = &off[diagonal * everyone.len()..];
                        candidates.iter_mut().zip(off).for_each(|(word, off)| *word &= off);
                    }
                    let block = Block { trie: &listed.trie, classes, planes, lanes };
                    kernel.tally_block(slots, sieve, &block, candidates, cells, stride);
                }
            }
            _ => unreachable!("both sides of a join are made in one form"),
        }
        Ok(table)
    }
}

#[cfg(test)]
mod tests;
