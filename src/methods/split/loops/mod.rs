//! The split's inner loops, each written once over [`Simd`](crate::simd::Simd).

mod block;
mod bytes;
mod dense;
mod dot;
mod filter;
mod sparse;
mod table;

pub(super) use block::{BLOCK_BYTES, BitBlock, ColumnCode, PairMasks};
pub(super) use bytes::{ByteTable, CELLS, cells_mut, transpose_cells, weighted_dot};
pub(super) use dense::{Threes, add_dense};
pub(super) use dot::DotProduct;
pub(super) use filter::{Sieve, Tagged};
pub(super) use sparse::{Survivors, add_sparse};
pub(super) use table::{ZetaStep, prefetch, transpose};

#[cfg(test)]
mod tests;
