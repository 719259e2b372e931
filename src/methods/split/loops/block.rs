//! Testing one placement against 512 at once.
//!
//! A [`BitBlock`] is bit-sliced: for each diagonal, a vector says which of its 512 placements keep
//! off it. Those that a listed placement leaves alive are the AND of the vectors of its diagonals.
//! Listed placements share most of those ANDs, so they are worked out once for each *pair* of
//! queens on the first two rows, on the next two, and so on. Six queens then cost three loads.

use crate::simd::{Simd, Vector};

pub(crate) const BLOCK_BYTES: usize = 64;

/// A listed placement's columns, a byte for each pair of rows: `first * cols + second`.
///
/// With ten columns, queens in columns 3, 0, 7, 2 and 5 are the bytes 30, 72 and 6: a last row
/// without a partner has `1 + column`. No queens at all are a single 1. So no byte of a placement
/// is 0, which is left to mean a placement that clashes with everything.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ColumnCode(u64);

impl ColumnCode {
    /// The bytes in use for this many queens, of whom there are at most 16.
    pub fn pairs(queens: usize) -> usize {
        queens.div_ceil(2).max(1)
    }

    /// Where a placement of this many queens starts from.
    pub fn empty(queens: usize) -> Self {
        Self(if queens == 0 { 1 } else { (queens as u64 % 2) << (8 * ((queens - 1) / 2)) })
    }

    /// What the `nth` of `queens` adds by standing in column `col` of `cols`.
    pub fn queen(nth: usize, queens: usize, col: usize, cols: usize) -> Self {
        let digit = if nth.is_multiple_of(2) && nth + 1 < queens { col * cols } else { col };
        Self((digit as u64) << (8 * (nth / 2)))
    }

    #[inline(always)]
    pub fn with(self, queen: Self) -> Self {
        Self(self.0 + queen.0)
    }

    #[inline(always)]
    pub fn bytes(self) -> [u8; 8] {
        self.0.to_le_bytes()
    }
}

/// Up to 512 packed placements.
pub(crate) struct BitBlock {
    /// For each diagonal, the placements that keep off it; and last, all of them.
    pub slices: Box<[Vector]>,
    /// The class of each byte in use, for the dense loop; or of each bit, for the sparse one.
    pub classes: Box<[u32]>,
}

/// Room for any byte, and a little more, so that the pairs of rows do not all compete for the same
/// sets of the cache.
pub(super) type MasksOfPair = [Vector; 256 + 21];

/// For each pair of listed rows and each byte of [`ColumnCode`], who in a block survives them.
#[derive(Default)]
pub(crate) struct PairMasks(Vec<MasksOfPair>);

impl PairMasks {
    /// `rows` has, for each listed row and each column, the two diagonals through that square.
    #[inline(always)]
    pub(super) fn fill<S: Simd>(
        &mut self,
        simd: S,
        rows: &[Vec<[u8; 2]>],
        block: &BitBlock,
    ) -> &[MasksOfPair] {
        let pairs = ColumnCode::pairs(rows.len());
        while self.0.len() < pairs {
            self.0.push([Vector::ZERO; _]);
        }
        for (masks, rows) in self.0.iter_mut().zip(rows.chunks(2)) {
            // A lone row's masks start at 1. A second row's wait in the spare room.
            let (cols, last_row) = (rows[0].len(), &rows[rows.len() - 1]);
            let start = if rows.len() == 1 { 1 } else { 256 };
            for (mask, &square) in masks[start..].iter_mut().zip(last_row) {
                *mask = simd.store(off_square(simd, block, square));
            }
            let [first_row, _] = rows else { continue };
            let (masks, second) = masks.split_at_mut(256);
            for (col, &square) in first_row.iter().enumerate() {
                let first = off_square(simd, block, square);
                for (mask, second) in masks[col * cols..][..cols].iter_mut().zip(&*second) {
                    *mask = simd.store(simd.and(first, simd.load(second)));
                }
            }
        }
        if rows.is_empty() {
            self.0[0][1] = block.slices[block.slices.len() - 1];
        }
        self.0[0][0] = Vector::ZERO;
        &self.0[..pairs]
    }
}

#[inline(always)]
fn off_square<S: Simd>(simd: S, block: &BitBlock, [rising, falling]: [u8; 2]) -> S::Value {
    let slices = &block.slices;
    simd.and(simd.load(&slices[usize::from(rising)]), simd.load(&slices[usize::from(falling)]))
}

/// Who in the block survives the placement whose [`ColumnCode`] has this `byte` for each pair.
#[inline(always)]
pub(super) fn alive<S: Simd>(
    simd: S,
    masks: &[MasksOfPair],
    byte: impl Fn(usize) -> u8,
) -> S::Value {
    let mut alive = simd.load(&masks[0][usize::from(byte(0))]);
    for pair in 1..masks.len() {
        alive = simd.and(alive, simd.load(&masks[pair][usize::from(byte(pair))]));
    }
    alive
}

/// Calls `$function::<PAIRS>`, for the loops over pairs to unroll. Its `masks` are the first
/// argument; a length of 0 stands for any of the unusual ones.
macro_rules! by_pairs {
    ($function:ident($masks:ident, $($argument:expr),*)) => {
        match $masks.len() {
            1 => $function::<1>($masks, $($argument),*),
            2 => $function::<2>($masks, $($argument),*),
            3 => $function::<3>($masks, $($argument),*),
            4 => $function::<4>($masks, $($argument),*),
            _ => $function::<0>($masks, $($argument),*),
        }
    };
}
pub(super) use by_pairs;

/// `masks`, with its length known to the compiler: see [`by_pairs`].
#[inline(always)]
pub(super) fn known<const PAIRS: usize>(masks: &[MasksOfPair]) -> &[MasksOfPair] {
    if PAIRS == 0 { masks } else { &masks[..PAIRS] }
}
