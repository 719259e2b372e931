//! What the steps of one batch of a unit's lanes share.

use super::PartialSplit;
use super::far::Loan;
use super::layout::Layout;
use crate::job::Stop;
use crate::methods::split::cut::LeadCase;
use crate::methods::split::join::Joiner;
use crate::methods::split::sets::LineSet;
use crate::simd::Vector;

/// A unit while some of its lanes are counted.
pub(super) struct OpenUnit<'a, 'job> {
    pub job: &'job PartialSplit,
    pub case: &'job LeadCase,
    pub layout: &'job Layout,
    /// The lead's columns in each lane, with their weight.
    pub lanes: &'a [(LineSet, u32)],
    pub joiner: &'a mut Joiner<'job>,
    pub far_sides: &'a Loan<'job>,
    /// [`Layout::scratch_len`] vectors, for all that comes and goes.
    pub scratch: &'a mut [Vector],
    pub stop: &'a Stop,
}
