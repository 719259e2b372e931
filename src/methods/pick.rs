//! What sets a scheme apart from its *twin*, which `--verify` counts with.
//!
//! A scheme saves work by symmetry: of the placements that symmetries map onto each other, it counts
//! one, with a weight. Which one is arbitrary. The twin picks another, so at about the same cost it
//! builds other tables and searches other trees, and its units hold other subtotals. Only the totals
//! must agree.

/// Which of several symmetric images stands for them all.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pick {
    Usual,
    Twin,
}
