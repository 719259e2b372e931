//! Testing one placement against 512 at once.
//!
//! A [`BitBlock`] is bit-sliced: for each diagonal, a vector says which of its 512 placements keep
//! off it. Those that a listed placement leaves alive are the AND of the vectors of its diagonals.
//! Listed placements share most of those ANDs, so they are worked out once for each *pair* of
//! queens on the first two rows, on the next two, and so on. Six queens then cost three loads.

use super::block::BitBlock;
use super::list::{first_lanes, off};
use crate::bits::members;
use crate::simd::{LANES, Simd, Vector};

/// A listed placement's columns, a byte for each pair of rows: `first * cols + second`.
///
/// With ten columns, queens in columns 3, 0, 7, 2 and 5 are the bytes 30, 72 and 6: a last row
/// without a partner has `1 + column`. No queens at all are a single 1. So no byte of a placement
/// is 0, which is left to mean a placement that clashes with everything.
#[derive(Clone, Copy)]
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

    /// The placement's four words in a [`List`](super::List), if it stands on these diagonals.
    pub fn words(self, diagonals: u64) -> [u32; 4] {
        [diagonals, diagonals >> 32, self.0, self.0 >> 32].map(|word| word as u32)
    }
}

/// The squares of a row on which the listed placements have a queen.
pub(crate) struct ListedRow {
    /// For each column, the long diagonals through its square.
    long: Vector,
    /// The numbers of its two diagonals, or of its one twice.
    numbers: [[u8; 2]; LANES],
    cols: usize,
}

impl ListedRow {
    /// From the set of the diagonals through each square.
    pub fn new(squares: &[u64]) -> Self {
        let mut row = Self { long: Vector::ZERO, numbers: [[0; 2]; _], cols: squares.len() };
        for (col, &square) in squares.iter().enumerate() {
            row.long.0[col] = square as u32;
            row.numbers[col] =
                [square.trailing_zeros() % 64, square.max(1).ilog2()].map(|d| d as u8);
        }
        row
    }

    /// The columns whose squares keep off the block's key. No placement to test is on another.
    #[inline(always)]
    fn open<S: Simd>(&self, simd: S, block: &BitBlock) -> u16 {
        off(simd, simd.load(&self.long), block.key) & first_lanes(self.cols)
    }

    /// Who in the block survives a queen in this column.
    #[inline(always)]
    fn survivors<S: Simd>(&self, simd: S, block: &BitBlock, col: usize) -> S::Value {
        let ([rising, falling], slices) = (self.numbers[col % LANES], &block.slices);
        simd.and(simd.load(&slices[usize::from(rising)]), simd.load(&slices[usize::from(falling)]))
    }
}

/// Room for any byte, and a little more, so that the pairs of rows do not all compete for the same
/// sets of the cache.
pub(super) type MasksOfPair = [Vector; 256 + 21];

/// For each pair of listed rows and each byte of [`ColumnCode`], who in a block survives them.
#[derive(Default)]
pub(crate) struct PairMasks(Vec<MasksOfPair>);

impl PairMasks {
    #[inline(always)]
    pub(super) fn fill<S: Simd>(
        &mut self,
        simd: S,
        rows: &[ListedRow],
        block: &BitBlock,
    ) -> &[MasksOfPair] {
        let pairs = ColumnCode::pairs(rows.len());
        while self.0.len() < pairs {
            self.0.push([Vector::ZERO; _]);
        }
        for (masks, rows) in self.0.iter_mut().zip(rows.chunks(2)) {
            // A lone row's masks start at 1. A second row's wait in the spare room.
            let (last_row, start) = (&rows[rows.len() - 1], if rows.len() == 1 { 1 } else { 256 });
            let seconds = last_row.open(simd, block);
            for col in members(seconds) {
                masks[start + col % LANES] = simd.store(last_row.survivors(simd, block, col));
            }
            let [first_row, _] = rows else { continue };
            for col in members(first_row.open(simd, block)) {
                let (first, codes) = (first_row.survivors(simd, block, col), col * first_row.cols);
                for second in members(seconds) {
                    let both = simd.and(first, simd.load(&masks[256 + second % LANES]));
                    masks[(codes + second) % 256] = simd.store(both);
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

/// Who in the block survives the placement whose [`ColumnCode`] has these two words. The second is
/// read only for more than eight queens.
#[inline(always)]
#[allow(clippy::needless_range_loop, reason = "the index picks the byte too")]
pub(super) fn alive<S: Simd>(
    simd: S,
    masks: &[MasksOfPair],
    low: u32,
    high: impl Fn() -> u32,
) -> S::Value {
    let mut alive = simd.load(&masks[0][usize::from(low as u8)]);
    for pair in 1..masks.len() {
        let byte = (if pair < 4 { low } else { high() } >> (8 * (pair % 4))) as u8;
        alive = simd.and(alive, simd.load(&masks[pair][usize::from(byte)]));
    }
    alive
}

/// Calls `$function::<PAIRS>`, for the loops over pairs to unroll. A length of 0 stands for any but
/// the `$usual` ones.
macro_rules! by_pairs {
    ($pairs:expr, [$($usual:literal)*], $function:ident $arguments:tt) => {
        match $pairs {
            $($usual => $function::<$usual> $arguments,)*
            _ => $function::<0> $arguments,
        }
    };
}
pub(super) use by_pairs;

/// `masks`, with its length known to the compiler: see [`by_pairs`].
#[inline(always)]
pub(super) fn known<const PAIRS: usize>(masks: &[MasksOfPair]) -> &[MasksOfPair] {
    if PAIRS == 0 { masks } else { &masks[..PAIRS] }
}
