//! A pattern's demands as linear equations.
//!
//! There is one unknown for each of the pattern's rows, and one for each of its columns. What is
//! left to demand is that points on one diagonal have the same sum, or the same difference.

use super::MAX_POINTS;
use super::pattern::{DIAGONAL, Pattern, STRAIGHT};
use crate::bits::members;

pub(super) const MAX_UNKNOWNS: usize = 2 * MAX_POINTS;

/// A coefficient for each unknown. At most four are not 0, and those are 1 or -1.
pub(super) type Equation = [i32; MAX_UNKNOWNS];

/// The number of unknowns, and the equations, of a pattern without twins.
pub(super) fn equations(pattern: Pattern) -> (usize, Vec<Equation>) {
    let (mut unknowns, mut unknown_of) = (0, [[0; 2]; MAX_POINTS]);
    let mut equations = Vec::with_capacity(MAX_UNKNOWNS);
    for point in members(pattern.points()) {
        let earlier = |family| members(pattern.mates(point, family)).next().filter(|&m| m < point);
        for (axis, family) in STRAIGHT.into_iter().enumerate() {
            let shared = earlier(family).map(|mate| unknown_of[mate][axis]);
            unknown_of[point][axis] = shared.unwrap_or(unknowns);
            unknowns += usize::from(shared.is_none());
        }
        for family in DIAGONAL {
            let Some(mate) = earlier(family) else { continue };
            let mut equation = Equation::default();
            for (axis, slope) in [family.form(1, 0), family.form(0, 1)].into_iter().enumerate() {
                equation[unknown_of[point][axis]] += slope as i32;
                equation[unknown_of[mate][axis]] -= slope as i32;
            }
            equations.push(equation);
        }
    }
    (unknowns, equations)
}
