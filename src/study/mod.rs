//! Questions about the placements themselves: all of them, any one, random ones, and where they lie.

pub(crate) mod list;
pub(crate) mod sampling;
pub(crate) mod solve;
