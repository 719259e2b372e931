//! Symmetry classes, by Burnside's lemma.

use super::Job;
use crate::error::{Error, Result};
use crate::problem::Problem;

/// Turns the job that counts a problem's placements into one that counts their classes.
pub(crate) fn job(_problem: &Problem, _placements: Box<dyn Job>) -> Result<Box<dyn Job>> {
    Err(Error::out_of_reach("counting classes is not built yet"))
}
