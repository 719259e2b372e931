//! Packed placements, sliced by their diagonals.

use super::list::Key;
use crate::simd::{Kernel, LANES, Simd, Vector, array, dispatch};

/// The placements in a block.
pub(crate) const BLOCK: usize = 512;

/// In both planes, it stands for a missing placement. That is on every diagonal, so it never
/// survives.
pub(crate) const NOBODY: u32 = u32::MAX;

/// Up to 512 placements. The one at place p has bit p / 16 of word p % 16 in each vector.
pub(crate) struct BitBlock {
    /// Diagonals that all its placements stand on.
    pub key: Key,
    /// For each diagonal, the placements that keep off it; and last, all of them.
    pub slices: Box<[Vector]>,
    /// The class of each group, for the dense loop; or of each place, for the sparse one.
    pub classes: Box<[u32]>,
}

impl BitBlock {
    /// From the planes of the placements' long and short diagonals, of which there are this many.
    pub fn new(
        kernel: Kernel,
        key: Key,
        (planes, diagonals): ([&[u32; BLOCK]; 2], usize),
        classes: &[u32],
    ) -> Self {
        let mut slices = Vec::with_capacity(diagonals + 1);
        dispatch!(kernel, simd => {
            // Every real placement keeps off some diagonal of the 64.
            let mut all = simd.splat(0);
            for plane in planes {
                let mut off = array!(i => Vector(plane.as_chunks::<LANES>().0[i].map(|on| !on)); 32);
                transpose_bits(simd, &mut off);
                for off in &off {
                    all = simd.or(all, simd.load(off));
                }
                slices.extend_from_slice(&off[..(diagonals - slices.len()).min(32)]);
            }
            slices.push(simd.store(all));
        });
        Self { key, slices: slices.into(), classes: classes.into() }
    }

    /// With what the allocator adds.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.slices) + size_of_val(&*self.classes) + 200
    }
}

/// The place of a group's `nth` placement. The first 64 groups each start a byte of a vector. Groups
/// of four leave room for 64 more, in the high nibbles.
#[inline(always)]
pub(crate) fn place_in_group(group: usize, nth: usize) -> usize {
    let (byte, bit) = (group % 64, group / 64 * 4 + nth);
    let in_word = if cfg!(target_endian = "little") { byte % 4 } else { 3 - byte % 4 };
    (8 * in_word + bit) * LANES + byte / 4
}

/// Transposes sixteen 32 x 32 matrices of bits, side by side.
#[inline(always)]
fn transpose_bits<S: Simd>(simd: S, rows: &mut [Vector; 32]) {
    let (mut side, mut left) = (16, 0xffff_u32);
    while side > 0 {
        // In each tile of twice this side, swap the top right and the bottom left quarters.
        let (right, left_half) = (simd.splat(!left), simd.splat(left));
        for pair in 0..16 {
            let row = pair + (pair & !(side - 1));
            let (top, bottom) = (simd.load(&rows[row % 32]), simd.load(&rows[(row + side) % 32]));
            let up = simd.shift_left(simd.and(bottom, left_half), side as u32);
            let down = simd.shift_right(simd.and(top, right), side as u32);
            rows[row % 32] = simd.store(simd.or(simd.and(top, left_half), up));
            rows[(row + side) % 32] = simd.store(simd.or(simd.and(bottom, right), down));
        }
        side /= 2;
        left ^= left << side;
    }
}
