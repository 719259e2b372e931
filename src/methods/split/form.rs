//! Which of the join's loops counts the pairs that survive.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Form {
    /// By the vector, in groups of this many packed placements: 4 or 8.
    Dense(usize),
    /// One by one.
    Sparse,
    /// From a table, for this many listed queens. A side with no room for that is dense.
    Lookup(usize),
}

impl Form {
    pub fn is_lookup(self) -> bool {
        matches!(self, Self::Lookup(_))
    }

    /// How many placements of one class go together in a block.
    pub fn group_size(self) -> usize {
        if let Self::Dense(size) = self.in_blocks() { size } else { 1 }
    }

    /// For a side that is packed into blocks.
    pub fn in_blocks(self) -> Self {
        if self.is_lookup() { Self::Dense(8) } else { self }
    }
}
