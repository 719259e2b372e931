//! Proves by a sum of squares that queens cannot fill every open row and column.
//!
//! Measure a square's row x and column y from any centre. Its diagonals are then x + y and x - y,
//! and (x + y)² + (x - y)² = 2x² + 2y². Add that up over the queens. If they fill every open row
//! and column, the right side is known. The left side is least if they take the open diagonals
//! nearest the centre; where even that is too much, they do not fit.
//!
//! Take 5 x 5 from its middle square: the right side is 2·10 + 2·10 = 40. Block the rising
//! diagonals -1, 0 and 1, and five of the others add up to 4 + 4 + 9 + 9 + 16 = 42 at the least.

use super::incidence::{COL, Incidence, ROW};
use crate::problem::Square;

/// Whether the diagonals lie too far out for `needed` queens, who must fill every open row and
/// column. A line is open if its count is above 0. Each family has at least `needed` such lines.
pub(super) fn are_too_wide(incidence: &Incidence, counts: &[u32], needed: usize) -> bool {
    // The identity needs both diagonals, and needs them straight.
    if !incidence.rules.is_flat() || incidence.rules.diagonals() < 2 {
        return false;
    }
    let lines = |family| {
        let range = incidence.family(family);
        (&incidence.positions[range.clone()], &counts[range])
    };
    // Fewer than 2^30 lines, each less than 2^32 from the centre: u128 holds every sum.
    let square =
        |position: u32, centre: u64| u128::from(u64::from(position).abs_diff(centre).pow(2));
    let open = |family| {
        let (positions, counts) = lines(family);
        positions.iter().zip(counts).map(|(&position, &count)| (position, u64::from(count > 0)))
    };
    let mean = |family| {
        let sum: u64 = open(family).map(|(position, is_open)| u64::from(position) * is_open).sum();
        (sum + needed as u64 / 2) / needed as u64
    };
    let centre = incidence.rules.spot(Square::new(mean(ROW), mean(COL))).map(u64::from);
    let exact = |family: usize| -> u128 {
        open(family)
            .map(|(position, is_open)| square(position, centre[family]) * u128::from(is_open))
            .sum()
    };
    let least = |family: usize| -> u128 {
        let ((positions, counts), centre) = (lines(family), centre[family]);
        let middle = positions.partition_point(|&position| u64::from(position) < centre);
        let (mut below, mut above, mut taken, mut sum) = (middle, middle, 0, 0);
        while taken < needed {
            let away = |line: usize| {
                positions.get(line).map_or(u64::MAX, |&p| u64::from(p).abs_diff(centre))
            };
            let down = away(below.wrapping_sub(1)) < away(above);
            let line = if down { below - 1 } else { above };
            (below, above) = (below - usize::from(down), above + usize::from(!down));
            taken += usize::from(counts[line] > 0);
            sum += square(positions[line], centre) * u128::from(counts[line] > 0);
        }
        sum
    };
    least(2) + least(3) > 2 * (exact(ROW) + exact(COL))
}
