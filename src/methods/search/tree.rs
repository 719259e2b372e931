//! A search as a tree, so that counting, cutting and estimating are each written once.

use crate::job::Stopped;

/// A tree whose nodes are partial placements.
///
/// Every placement but the empty one is reported by exactly one node. A tree may keep scratch
/// space, so each thread takes a clone.
pub(super) trait SearchTree: Clone + Send + Sync + 'static {
    type Node: Send + Sync;

    /// For the estimate alone.
    const STEP_SECONDS: f64;

    /// Shows `visitor` the node's own placements and its children, in a fixed order.
    fn open(&mut self, node: &Self::Node, visitor: &mut impl Visitor<Self>) -> Result<(), Stopped>;

    /// Takes back a node that is done with, whose memory may serve another.
    fn recycle(&mut self, _node: Self::Node) {}

    /// The memory that a clone of the tree holds on the heap.
    fn scratch_bytes(&self) -> usize {
        0
    }

    /// The memory that all clones share.
    fn table_bytes(&self) -> usize {
        0
    }

    /// The memory that a node holds on the heap.
    fn bytes(_node: &Self::Node) -> usize {
        0
    }
}

/// What is done with a node. Counts and children come as closures, so a visitor that skips one
/// does not pay for it.
pub(super) trait Visitor<T: SearchTree> {
    /// The node costs about this many more [steps](super::frozen).
    fn spend(&mut self, _steps: usize) {}

    /// The node stands for `count()` placements of `k` queens.
    fn found(&mut self, _k: usize, _count: impl FnOnce() -> u64) -> Result<(), Stopped> {
        Ok(())
    }

    /// The children that follow may add up to this many queens, on this many rows.
    fn expect(&mut self, _queens: usize, _rows: usize) {}

    fn child(&mut self, tree: &mut T, make: impl FnOnce(&T) -> T::Node) -> Result<(), Stopped>;
}
