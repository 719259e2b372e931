//! The order in which a unit's choices of rows are visited, so that most tables are reused.
//!
//! On a plain board, a colour's table depends on the gaps between its rows, but not on where they
//! start. So rotate the rows: move the top one to the bottom, and the others up. The colour that
//! had no queen on that row has only *slid*, and keeps its table.
//!
//! ```text
//! L d L L d d    light and dark are joined
//!   d L L d d L    only light is joined
//!     L L d d L d    only dark is joined
//! ```
//!
//! Two such steps rotate the even rows and the odd rows by one place each, which stays within the
//! unit. After only one, even and odd rows have changed places; but read from the bottom up, that
//! is an ordinary choice too, and has the same count. So an even board needs one join for each
//! choice in place of two. An odd board must rotate by two rows at a time, and saves a join where
//! both are one colour's: about a quarter.
//!
//! All rotations of the even rows go in step, against one set of odd rows, and are joined as one.

use rustc_hash::FxHashSet;

use crate::methods::split::cut::{FullShape, RowPair};
use crate::methods::split::sets::{LineSet, reversed, rotations};

pub(super) struct WalkStep {
    /// Light's odd rows and dark's.
    pub odd: [LineSet; 2],
    pub evens: Vec<EvenRows>,
}

pub(super) struct EvenRows {
    /// Light's and dark's.
    pub rows: [LineSet; 2],
    /// 0 if an earlier step has counted an equivalent choice.
    pub weight: u32,
}

/// The steps through a unit's necklaces. With `slides`, the board has an extra row at the bottom.
pub(super) fn steps(shape: &FullShape, necklaces: [usize; 2], slides: bool) -> Vec<WalkStep> {
    let lens = shape.row_lens;
    let [evens, odds] =
        [0, 1].map(|parity| rotations(shape.rows[parity][necklaces[parity]].least, lens[parity]));
    let (mut steps, mut counted) = (Vec::new(), FxHashSet::default());
    for odd in odds {
        // The even rows start at the top, or below the top odd row, and then reach the extra row.
        for shift in 0..=usize::from(slides) {
            let even_rows = |even: LineSet| {
                let upside_down = [reversed(even, lens[0]), reversed(odd, lens[1])];
                let choice = if shift == 0 { [even, odd] } else { upside_down };
                let new =
                    shape.equivalents(choice).filter(|&choice| counted.insert(choice)).count();
                let rows = [even, shape.dark_rows([even, odd])[0]].map(|rows| rows << shift);
                EvenRows { rows, weight: shape.repeats() * new as u32 }
            };
            let evens: Vec<_> = evens.clone().map(even_rows).collect();
            if evens.iter().any(|even| even.weight > 0) {
                steps.push(WalkStep { odd: [odd, shape.dark_rows([0, odd])[1]], evens });
            }
        }
    }
    // The first step has no table to reuse, so it joins every rotation of the even rows as one side.
    // The shifted steps need that side anyway: to start with one saves packing another.
    steps.rotate_left(usize::from(slides));
    steps
}

/// Where one colour keeps its tables for a step, in as many *slots* as the step has even rows.
pub(super) struct TablesForStep {
    /// The slot for each of [`WalkStep::evens`].
    pub slots: Vec<usize>,
    /// The rows of the tables that no slot has yet, and the slots that those go to.
    pub evens: Vec<LineSet>,
    pub odd: LineSet,
    pub new_slots: Vec<usize>,
}

/// For each step, the tables of light (0) or dark (1). Only on a plain board do they slide.
pub(super) fn tables(steps: &[WalkStep], colour: usize, is_plain: bool) -> Vec<TablesForStep> {
    let slid = |[even, odd]: RowPair| {
        let top = if is_plain { (even | odd).trailing_zeros() } else { 0 };
        Some([even, odd].map(|rows| rows.unbounded_shr(top)))
    };
    let mut held = vec![None; steps[0].evens.len()];
    let for_step = |step: &WalkStep| {
        let odd = step.odd[colour];
        let wanted = Vec::from_iter(step.evens.iter().map(|even| slid([even.rows[colour], odd])));
        held.iter_mut().filter(|rows| !wanted.contains(rows)).for_each(|rows| *rows = None);
        let (mut slots, mut evens, mut new_slots) = (Vec::new(), Vec::new(), Vec::new());
        for (even, rows) in step.evens.iter().zip(wanted) {
            slots.push(held.iter().position(|held| *held == rows).unwrap_or_else(|| {
                let free = held.iter().position(Option::is_none).expect("there is one for each");
                held[free] = rows;
                evens.push(even.rows[colour]);
                new_slots.push(free);
                free
            }));
        }
        TablesForStep { slots, evens, odd, new_slots }
    };
    steps.iter().map(for_step).collect()
}
