//! What a queen attacks in the columns ahead of her.
//!
//! On a thin board every line but a row soon runs off an edge. So a diagonal or a rider is no more
//! than a few leaps, and any piece is a short list of steps.

use crate::problem::Rules;

/// Whether a piece reaches only so many columns ahead. Joined edges must then be the long ones, and
/// no line but a column may go round them.
pub(crate) fn takes(rules: &Rules) -> bool {
    let has_only_leaps = rules.families() == 2;
    rules.is_flat() || has_only_leaps && rules.wraps() == [false, true]
}

pub(super) struct Reach {
    /// So many rows down, and so many columns ahead, which is to the left. Sorted.
    steps: Vec<(i64, u64)>,
    rows: u64,
    /// The families of lines that the piece has beside rows and columns.
    pub lines: usize,
}

impl Reach {
    /// On the board of these rules, with rows and columns swapped if it is `transposed`.
    pub fn of(rules: &Rules, transposed: bool) -> Self {
        let turn =
            |[down, across]: [i64; 2]| if transposed { [across, down] } else { [down, across] };
        let [rows, len] = turn(rules.sides().map(|side| side as i64));
        let multiples =
            |[down, across]: [i64; 2]| (-rows..=rows).map(move |n| [n * down, n * across]);
        let ridden = rules.ride_steps().map(turn).flat_map(multiples);
        let (mut steps, wraps) = (Vec::new(), !rules.is_flat());
        for [down, across] in ridden.chain(rules.leap_steps().iter().copied().map(turn)) {
            let downs =
                if wraps { [0, rows].map(|lap| down.rem_euclid(rows) - lap) } else { [down; 2] };
            let is_on_board = |down: &i64| (1..rows).contains(&down.abs());
            if (1..len).contains(&-across) {
                steps.extend(
                    downs.into_iter().filter(is_on_board).map(|down| (down, -across as u64)),
                );
            }
        }
        steps.sort_unstable();
        steps.dedup();
        Self { steps, rows: rows as u64, lines: rules.families() - 2 }
    }

    pub fn steps(&self) -> &[(i64, u64)] {
        &self.steps
    }

    /// How many columns ahead the longest step ends, or 1 if there is none.
    pub fn columns(&self) -> u64 {
        self.steps.iter().map(|step| step.1).max().unwrap_or(1)
    }

    pub fn attacks(&self, from: usize, to: usize, ahead: u64) -> bool {
        self.steps.binary_search(&(to as i64 - from as i64, ahead)).is_ok()
    }

    /// Whether it stays the same when the rows are turned upside down.
    pub fn is_symmetric(&self) -> bool {
        self.steps.iter().all(|&(down, ahead)| self.steps.binary_search(&(-down, ahead)).is_ok())
    }

    /// As [`settled_length`], for this piece. A path through a cluster has a step fewer than there are
    /// queens, and each is at most so much longer than a diagonal between the same rows.
    pub fn settled_length(&self, queens: u64) -> u64 {
        let excess = |&(down, ahead): &(i64, u64)| ahead.saturating_sub(down.unsigned_abs());
        let (steps, excess) = (queens.saturating_sub(1), self.steps.iter().map(excess).max());
        (settled_length(self.rows, queens) + steps * excess.unwrap_or(0))
            .min(steps * self.columns())
    }
}

/// From this many equal columns on, a count of `queens` classic queens on `rows` rows is a polynomial
/// in their number, of degree `queens` at most. Any columns may stand before and after them.
///
/// Put the queens on distinct rows, and use inclusion and exclusion over the pairs that attack. A
/// connected cluster of attackers is rigid. If its ends are w columns apart, then once the run has w
/// columns, each further one adds the same number of places for the cluster. And w is at most the
/// length of a path through the cluster, whose steps are as long as their rows are apart. Such a
/// path covers each row's distance from the middle row twice at most.
pub(crate) fn settled_length(rows: u64, queens: u64) -> u64 {
    (0..queens.min(rows)).map(|queen| rows - 1 - queen / 2 * 2).fold(0, u64::saturating_add)
}
