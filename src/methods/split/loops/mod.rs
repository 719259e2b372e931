//! The split's inner loops, each written once over [`Simd`](crate::simd::Simd).

mod block;
mod bytes;
mod dense;
mod dot;
mod list;
mod lookup;
mod masks;
mod sparse;
mod survivors;
mod table;
mod threes;

pub(super) use block::{BLOCK, BitBlock, NOBODY, place_in_group};
pub(super) use bytes::{ByteTable, CELLS, CellMoves, cells_mut, transpose_cells, weighted_dot};
pub(super) use dense::{Tallies, add_dense};
pub(super) use dot::{DotProduct, Factors, Fields};
pub(super) use list::{CLASS, CODE, Key, LONG, List, SHORT, off, read};
pub(super) use lookup::{Lookup, RankedClass};
pub(super) use masks::{ColumnCode, ListedRow, PairMasks};
pub(super) use sparse::{MAX_SPARSE_QUEENS, Survivors, add_sparse, tag};
pub(super) use table::{ZetaStep, prefetch, transpose};
pub(super) use threes::{Sixteens, Threes};

#[cfg(test)]
mod tests;
