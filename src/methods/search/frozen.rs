//! The figures that cut `search-rows-1` and `search-lists-1` into units. **None may change.**
//!
//! A search is cut by the sampled size of its tree, which is measured in *steps*: a fixed price
//! list for the work at a node. Files hold subtotals by unit, so the prices, the sampling, and each
//! tree's order of children belong to the schemes. What a step really costs is in
//! [`tuning`](super::tuning).

/// The prices of the search by rows: a node, a row that it tries, and a row of a leaf.
pub mod rows {
    pub const NODE_STEPS: usize = 18;
    pub const ROW_STEPS: usize = 13;
    pub const LEAF_ROW_STEPS: usize = 3;
}

/// The prices of the search over lists: a node, and then one spot in each kind of pass over a list.
pub mod lists {
    pub const NODE_STEPS: usize = 100;
    pub const SIFT_STEPS: usize = 3;
    pub const GLANCE_STEPS: usize = 4;
    pub const TALLY_STEPS: usize = 14;
    pub const SORT_STEPS: usize = 100;

    /// Below this many spots, branching is cheaper than sorting to count the pairs.
    pub const WORTH_SORTING: usize = 64;

    /// The same for a variant, whose pairs take more sorting, and its price for a spot.
    pub const WORTH_SORTING_VARIANTS: usize = 512;
    pub const VARIANT_SORT_STEPS: usize = 600;

    /// Among lines with more spots than this, the first will do in a tie.
    pub const MAX_TIE_SPOTS: u32 = 8;
}

/// The prices of the search by words: a node, a word that it branches on, a move, and each other
/// word that either goes over.
pub mod words {
    pub const NODE_STEPS: usize = 60;
    pub const BRANCH_STEPS: usize = 20;
    pub const MOVE_STEPS: usize = 20;
    pub const WORD_STEPS: usize = 3;
    /// What a word costs more where its squares are counted.
    pub const LEAF_WORD_STEPS: usize = 3;

    /// The largest table for single queens. It is enough for 64 x 64.
    pub const MAX_TABLE_BYTES: usize = 4 << 20;
}

pub mod sampling {
    /// The most nodes that are sampled on a level.
    pub const MAX_SAMPLE: usize = 256;
    /// About what sampling may cost.
    pub const BUDGET_STEPS: u64 = 10_000_000;
    /// Millions of years. For a tree this large, sampling ends when its budget is spent.
    pub const HOPELESS_STEPS: f64 = 1e24;
    /// For a tree this large, sampling ends at once, before a float can overflow.
    pub const MAX_STEPS: f64 = 1e150;
}

pub mod units {
    pub const MAX_UNITS: f64 = 65_535.0;
    pub const MIN_UNIT_STEPS: f64 = 2e6;
    pub const MIN_SUBTREES_A_UNIT: f64 = 16.0;
    /// Every unit walks the top of the tree again. This share of the run may go to that.
    pub const MAX_OVERHEAD: f64 = 0.04;
}
