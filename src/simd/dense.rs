//! The join where many pairs survive: test them all, and count with the vectors.
//!
//! Each byte of a *layer* holds up to eight placements of one class, so the bits that are left in
//! a byte are that class's tally. Tests are added bit by bit in carry-save form, four to each
//! count of bits.

use super::Kernel;
use super::table::Cell;
use super::trie::{Filled, Slot, Slots, Trie, with_parts};
use super::vector::{Bits, Simd};

/// The classes in a layer, one to a byte.
pub(crate) const GROUP: usize = 32;

/// Neighbours in a trie's paths that are of one class.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Run {
    pub class: u16,
    /// From 1 to [`Run::MAX`].
    pub len: u8,
}

impl Run {
    /// A byte gains up to 8 from a test, and holds 255.
    pub const MAX: usize = 31;
}

/// One class's 16-bit counts against the 32 classes of a group: the even bytes', then the odd.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally([Bits; 2]);

impl Tally {
    /// The byte of a layer whose count ends in this lane of a table.
    pub const fn byte(lane: usize) -> usize {
        4 * (lane % 8) + [0, 2, 1, 3][lane / 8]
    }
}

impl Kernel {
    /// Adds the pairs that `runs` of the trie make with one layer to the runs' classes' tallies.
    /// The caller keeps the tallies within 16 bits.
    pub(crate) fn tally_layer(
        self,
        slots: &mut Slots,
        trie: &Trie,
        runs: &[Run],
        layer: &[Bits],
        tallies: &mut [Tally],
    ) {
        dispatch!(self, simd => {
            let filled = slots.fill(simd, trie, layer);
            with_parts!(trie.parts, tally_runs(simd, filled, &trie.paths, runs, tallies));
        });
    }

    /// Moves each tally into two cells of its class's row, `stride` cells after the one before.
    /// The first time, it overwrites them. The caller keeps the cells within 32 bits.
    pub(crate) fn spill(
        self,
        tallies: &mut [Tally],
        rows: &mut [Cell],
        stride: usize,
        first: bool,
    ) {
        dispatch!(self, simd => {
            let (low, kept) = (simd.splat(0xffff), simd.splat(if first { 0 } else { u32::MAX }));
            for (tally, row) in tallies.iter_mut().zip(rows.chunks_mut(stride)) {
                for (half, cell) in std::mem::take(tally).0.iter().zip(&mut row[..2]) {
                    let half = simd.load(&half.0);
                    let [a, b] = cell.load(simd);
                    let a = simd.add(simd.and(a, kept), simd.and(half, low));
                    let b = simd.add(simd.and(b, kept), simd.shift_right(half, 16));
                    cell.store(simd, [a, b]);
                }
            }
        });
    }
}

#[inline(always)]
fn tally_runs<S: Simd, const PARTS: usize>(
    simd: S,
    filled: Filled,
    paths: &[Slot],
    runs: &[Run],
    tallies: &mut [Tally],
) {
    let mut paths = paths.as_chunks::<PARTS>().0;
    let even_bytes = simd.splat(0x00ff_00ff);
    for run in runs {
        let these;
        (these, paths) = paths.split_at(run.len.into());
        let bytes = count_alive(simd, filled, these);
        let Tally([even, odd]) = &mut tallies[usize::from(run.class)];
        for (sum, bytes) in [(even, bytes), (odd, simd.shift_right(bytes, 8))] {
            sum.0 = simd.words(simd.add(simd.load(&sum.0), simd.and(bytes, even_bytes)));
        }
    }
}

/// For each byte, the bits that the paths leave alive in it, in all.
#[inline(always)]
fn count_alive<S: Simd, const PARTS: usize>(
    simd: S,
    filled: Filled,
    mut paths: &[[Slot; PARTS]],
) -> S::Vector {
    let mut bytes = simd.splat(0);
    if let Some(([a, b, c], rest)) = paths.split_first_chunk() {
        let (a, b, c) = (filled.alive(simd, a), filled.alive(simd, b), filled.alive(simd, c));
        let (mut ones, mut twos) = add_bits(simd, a, b, c);
        let quads;
        (quads, paths) = rest.as_chunks();
        for [a, b, c, d] in quads {
            let (first, second, fours);
            (ones, first) = add_bits(simd, filled.alive(simd, a), filled.alive(simd, b), ones);
            (ones, second) = add_bits(simd, filled.alive(simd, c), filled.alive(simd, d), ones);
            (twos, fours) = add_bits(simd, first, second, twos);
            bytes = simd.add(bytes, simd.count_ones::<4>(fours));
        }
        bytes = simd.add(bytes, simd.add(simd.count_ones::<1>(ones), simd.count_ones::<2>(twos)));
    }
    for path in paths {
        bytes = simd.add(bytes, simd.count_ones::<1>(filled.alive(simd, path)));
    }
    bytes
}

/// A full adder at every bit: the sums and the carries.
#[inline(always)]
fn add_bits<S: Simd>(simd: S, a: S::Vector, b: S::Vector, c: S::Vector) -> (S::Vector, S::Vector) {
    let odd = simd.xor(a, b);
    (simd.xor(odd, c), simd.or(simd.and(a, b), simd.and(odd, c)))
}
