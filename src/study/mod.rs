//! Questions about the placements themselves: all of them, any one, random ones, and where they lie.

pub(crate) mod list;
pub(crate) mod sampling;
pub(crate) mod solve;

use crate::error::{Error, Result};
use crate::problem::Problem;

/// `what` is made of any of a board's placements, and cannot keep to the symmetric ones.
fn refuse_turn(problem: &Problem, what: &str) -> Result<()> {
    problem.turn().map_or(Ok(()), |turn| {
        let message = format!("{what} cannot keep to {turn} symmetry; a count or a listing can");
        Err(Error::input(message))
    })
}
