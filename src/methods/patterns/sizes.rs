//! Counts a core's layings by the height and width of their boxes.
//!
//! Most of the method's time goes here. On a small board the innermost loop takes many steps at
//! once in vector registers, and each laying costs one addition to a table.

use super::lattice::Lattice;
use super::sweep::{InnerLoop, LANES, Span};
use super::walk::{sweeps, times, unswept, walk};
use crate::job::{Stop, Stopped};

/// The longest side at which the table's cells can be numbered in 16 bits.
pub(super) const MAX_TABLE_SIDE: i64 = 255;

/// Calls `visit([height, width], times)` so that each laying counts once.
pub(super) fn sizes(
    lattice: &Lattice,
    sides @ [rows, cols]: [i64; 2],
    stop: &Stop,
    mut visit: impl FnMut([i64; 2], u64),
) -> Result<(), Stopped> {
    // With under three loops there are hardly more layings than the table has cells.
    if lattice.basis.len() < 3 || rows.max(cols) > MAX_TABLE_SIDE {
        return walk(lattice, sides, stop, |extent, times| visit(extent.map(Span::spread), times));
    }
    let stride = cols as usize + 1;
    let mut table = vec![0; (rows as usize + 1) * stride];
    let tally = table.as_mut_slice();
    let times = times(lattice);
    sweeps(lattice, sides, stop, |sweep, _| {
        for first in sweep.multiples().step_by(LANES) {
            cells(sweep, first, sides)
                .into_iter()
                .for_each(|cell| tally[usize::from(cell)] += times);
        }
    })?;
    unswept(lattice, sides).into_iter().for_each(|extent| visit(extent.map(Span::spread), 1));
    for (height, by_width) in (0..rows).zip(table.chunks(stride)) {
        (0..cols).zip(by_width).for_each(|(width, &times)| visit([height, width], times));
    }
    Ok(())
}

/// The table's cell for each step from `first` on. A spare row and column take the boxes that do
/// not fit, the steps past the end of the loop among them, so nothing here branches.
// A function of its own, whose result is stored whole, is what the compiler vectorises reliably.
#[inline(never)]
fn cells(sweep: &InnerLoop, first: i64, sides: [i64; 2]) -> [u16; LANES] {
    let (heights, widths) = (sweep.spreads(0, first), sweep.spreads(1, first));
    let [rows, cols] = sides.map(|side| side as i16);
    std::array::from_fn(|lane| {
        heights[lane].min(rows) as u16 * (cols as u16 + 1) + widths[lane].min(cols) as u16
    })
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::super::catalogue::Catalogue;
    use super::super::lattice;
    use super::*;

    #[test]
    fn the_table_agrees_with_the_plain_walk() {
        let stop = &Stop::default();
        let catalogue =
            Catalogue { queens: 5, rules: crate::problem::LineRules::CLASSIC, square: false };
        let patterns = catalogue.patterns(stop).unwrap();
        let bases = patterns.iter().map(|(pattern, _)| lattice::basis(pattern, 0));
        for basis in bases.filter(|basis| basis.len() == 3).take(20) {
            let lattice = Lattice { start: None, basis };
            for sides in [[9, 14], [3, MAX_TABLE_SIDE]] {
                let [mut table, mut plain] = [(); 2].map(|()| BTreeMap::<_, u64>::new());
                sizes(&lattice, sides, stop, |size, n| *table.entry(size).or_default() += n)
                    .unwrap();
                table.retain(|_, times| *times > 0);
                let tally =
                    |extent: [Span; 2], n| *plain.entry(extent.map(Span::spread)).or_default() += n;
                walk(&lattice, sides, stop, tally).unwrap();
                assert_eq!(table, plain);
            }
        }
    }
}
