//! Turning placements on their side: from diagonals of a placement to placements of a diagonal.

use crate::simd::{Bits, Slot};

/// Stands for a missing placement. It is on every diagonal, so it never survives.
pub(super) const NOBODY: u64 = u64::MAX;

/// The slot of the plane that tells which places are filled. The diagonals' planes follow.
pub(super) fn filled_slot() -> Slot {
    Slot::new(0)
}

pub(super) fn diagonal_slot(diagonal: usize) -> Slot {
    Slot::new(1 + diagonal)
}

/// For each diagonal, which of 64 placements keep off it.
pub(super) fn off_each_diagonal(placements: &[u64; 64]) -> [u64; 64] {
    let mut bits = placements.map(|diagonals| !diagonals);
    swap_corners::<32>(&mut bits, 0x0000_0000_ffff_ffff);
    swap_corners::<16>(&mut bits, 0x0000_ffff_0000_ffff);
    swap_corners::<8>(&mut bits, 0x00ff_00ff_00ff_00ff);
    swap_corners::<4>(&mut bits, 0x0f0f_0f0f_0f0f_0f0f);
    swap_corners::<2>(&mut bits, 0x3333_3333_3333_3333);
    swap_corners::<1>(&mut bits, 0x5555_5555_5555_5555);
    bits
}

/// One round of transposing a bit matrix: in each tile, swaps two corners of side `SIDE`.
#[inline(always)]
fn swap_corners<const SIDE: usize>(bits: &mut [u64; 64], left: u64) {
    for tile in bits.chunks_exact_mut(2 * SIDE) {
        let (top, bottom) = tile.split_at_mut(SIDE);
        for (top, bottom) in top.iter_mut().zip(bottom) {
            let differ = (*top >> SIDE ^ *bottom) & left;
            *top ^= differ << SIDE;
            *bottom ^= differ;
        }
    }
}

/// The planes of each 256 placements in turn, in the order of their slots.
pub(super) fn planes(placements: &[u64], diagonals: usize) -> Vec<Bits> {
    let vectors = placements.as_chunks::<256>().0;
    let mut planes = vec![Bits::default(); vectors.len() * (1 + diagonals)];
    for (vector, planes) in vectors.iter().zip(planes.chunks_exact_mut(1 + diagonals)) {
        for (quarter, placements) in vector.as_chunks().0.iter().enumerate() {
            let off = off_each_diagonal(placements);
            // A real placement is off some diagonal among the 64.
            let filled = off.iter().fold(0, |filled, off| filled | off);
            for (plane, bits) in planes.iter_mut().zip(std::iter::once(filled).chain(off)) {
                plane.0[2 * quarter] = bits as u32;
                plane.0[2 * quarter + 1] = (bits >> 32) as u32;
            }
        }
    }
    planes
}
