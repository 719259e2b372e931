//! The units of `split-1`, for any number of queens.
//!
//! A placement's *lead* is the first sub-board that has the most queens. A unit holds the
//! placements with one lead and one exact set of rows on it. Call the lead's rows and columns
//! *near*, and those of the other parity *far*. The numbers of queens are then named
//!
//! |           | near columns | far columns |
//! |-----------|--------------|-------------|
//! | near rows | a            | c           |
//! | far rows  | d            | b           |
//!
//! so a + b queens have the lead's colour, and c + d the other.
//!
//! Symmetries permute the sub-boards, so one shape of each orbit is counted, times the orbit's
//! size. A mirror along an odd side moves no sub-board; it halves the lead's sets of lines instead.
//!
//! A plain torus has shifts too. Those by one line permute the sub-boards. Those by two rotate the
//! lead's sets of lines, so one set of each [necklace](super::necklaces) is enough. And since any
//! mirror can be shifted until it moves no sub-board, each of them halves those.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::shape::{self, Room, ShapeTerm, SplitShape};
use super::weights::{self, partial::CaseCost};
use super::{check_board, no_twin};
use crate::job::{Digest, Task, Unfit};
use crate::methods::Pick;
use crate::methods::split::sets::{self, LineSet};
use crate::methods::split::sub_board::{Corner, SubBoard};
use crate::problem::{Area, Symmetry};

pub(crate) struct PartialCut {
    /// Those of the task's area, or of its transpose.
    pub boards: [SubBoard; 4],
    is_transposed: bool,
    pub ks: RangeInclusive<usize>,
    /// Heaviest units first, so that threads finish together.
    pub cases: Vec<LeadCase>,
    pub units: Vec<PartialUnit>,
}

/// What the units with one lead and one number of queens on it have in common.
pub(crate) struct LeadCase {
    pub lead: Corner,
    pub a: usize,
    /// The sets of the lead's columns, each with the number of sets that it stands for.
    pub columns: Vec<(LineSet, u32)>,
    /// By d, then by b, then by falling c.
    pub terms: Vec<ShapeTerm>,
    pub(super) cost: CaseCost,
}

#[derive(Clone, Copy)]
pub(crate) struct PartialUnit {
    /// An index into [`PartialCut::cases`].
    pub case: usize,
    /// The lead's rows, and the number of sets that they stand for.
    pub rows: LineSet,
    pub weight: u32,
}

impl PartialCut {
    pub fn new(task: &Task, pick: Pick) -> Result<Self, Unfit> {
        check_board(task)?;
        let (area, ks) = (&task.area, *task.ks.start() as usize..=*task.ks.end() as usize);
        if pick == Pick::Twin && !area.has(Symmetry::Transpose) {
            return Err(no_twin());
        }
        // Rows and columns have different parts to play, so a rectangle may be cheaper on its side.
        let upright = Self::of(area, ks.clone(), false, pick);
        let on_side =
            (area.rows() != area.cols()).then(|| Self::of(&area.transposed(), ks, true, pick));
        let burden = |cut: &Self| {
            let cases = Vec::from_iter(cut.cases.iter().map(|case| &case.cost));
            weights::partial::burden(&cut.boards, &cases, cut.units.iter().map(|unit| unit.case))
        };
        (upright.into_iter().chain(on_side.flatten()))
            .min_by(|x, y| burden(x).total_cmp(&burden(y)))
            .ok_or_else(|| Unfit("would need counts above 32 bits in its tables".into()))
    }

    fn of(area: &Area, ks: RangeInclusive<usize>, is_transposed: bool, pick: Pick) -> Option<Self> {
        let boards = SubBoard::of(area, 0);
        let images = |symmetry| area.has(symmetry).then(|| shape::corner_images(area, symmetry));
        let shifts = area.line_rules().wraps && area.is_plain();
        let with_shifts = |images: [Corner; 4]| {
            (0..if shifts { 4 } else { 1 }).map(move |shift| images.map(|corner| corner ^ shift))
        };
        let images = |symmetry| images(symmetry).into_iter().flat_map(with_shifts);
        let in_place = |symmetry| images(symmetry).any(|images| images == [0, 1, 2, 3]);
        let halves_rows = in_place(Symmetry::FlipRows) || in_place(Symmetry::HalfTurn);
        let halves_cols = in_place(Symmetry::FlipCols);
        let permutations: Vec<_> = Symmetry::ALL.into_iter().flat_map(images).collect();

        let mut terms = BTreeMap::<_, Vec<_>>::new();
        for shape in Room::new(area, &boards).shapes(|k| ks.contains(&k)) {
            let mut orbit: Vec<SplitShape> =
                permutations.iter().map(|p| p.map(|corner| shape[corner])).collect();
            orbit.sort_unstable_by_key(|shape| preference(shape, pick));
            orbit.dedup();
            if orbit[0] == shape {
                let lead = lead(&shape);
                let [a, c, d, b] = [0, 1, 2, 3].map(|corner| shape[lead ^ corner]);
                let term = ShapeTerm { b, c, d, weight: orbit.len() as u32 };
                terms.entry((lead, a)).or_default().push(term);
            }
        }

        let mut cases = Vec::new();
        for ((lead, a), mut terms) in terms {
            terms.sort_unstable_by_key(|term| (term.d, term.b, Reverse(term.c)));
            let columns: Vec<_> = distinct(boards[lead].cols(), a, halves_cols, shifts).collect();
            let cost = CaseCost::new(&boards, lead, a, columns.len(), &terms)?;
            cases.push(LeadCase { lead, a, columns, terms, cost });
        }
        cases.sort_by(|x, y| y.cost.cycles.total_cmp(&x.cost.cycles));

        let mut units = Vec::new();
        for (index, case) in cases.iter().enumerate() {
            let rows = distinct(boards[case.lead].rows(), case.a, halves_rows, shifts);
            units.extend(rows.map(|(rows, weight)| PartialUnit { case: index, rows, weight }));
        }
        Some(Self { boards, is_transposed, ks, cases, units })
    }

    pub fn weights(&self) -> Vec<u64> {
        let costs = self.units.iter().map(|unit| self.cases[unit.case].cost.cycles);
        weights::scaled(&costs.collect::<Vec<_>>())
    }

    pub fn describe(&self, digest: &mut Digest) {
        digest.add([self.is_transposed.into()]);
        for case in &self.cases {
            digest.add([case.lead as u64, case.a as u64]);
            let numbers = |&ShapeTerm { b, c, d, weight }| [b, c, d, weight as usize];
            digest.add(case.terms.iter().flat_map(numbers).map(|number| number as u64));
            digest.add(case.columns.iter().flat_map(|&(set, weight)| [set, weight].map(u64::from)));
        }
        for unit in &self.units {
            digest.add([unit.case as u64, unit.rows.into(), unit.weight.into()]);
        }
    }
}

fn lead(shape: &SplitShape) -> Corner {
    (0..4).min_by_key(|&corner| Reverse(shape[corner])).expect("there are four")
}

/// Least for the shape that stands for its orbit. Few leads make few units, and a small d makes
/// the other colour's tables, which are joined afresh in each unit, cheap.
///
/// The twin takes the transpose, so each sub-board's rows play the part of its columns.
fn preference(shape: &SplitShape, pick: Pick) -> impl Ord + use<> {
    let lead = lead(shape);
    let [c, d] = [shape[lead ^ 1], shape[lead ^ 2]];
    (lead, if pick == Pick::Usual { [d, c] } else { [c, d] }, *shape)
}

/// The least of the sets of `size` lines that a mirror and shifts map onto each other, each with the
/// number of sets that it stands for: 32 at most.
fn distinct(
    len: usize,
    size: usize,
    mirror: bool,
    shifts: bool,
) -> impl Iterator<Item = (LineSet, u32)> {
    let shifted = move |set| sets::rotations(set, len).take(if shifts { usize::MAX } else { 1 });
    sets::of_size(len, size).filter_map(move |set| {
        let image = if mirror { sets::reversed(set, len) } else { set };
        let is_least = shifted(set).chain(shifted(image)).all(|other| set <= other);
        let sides = if shifted(image).any(|other| other == set) { 1 } else { 2 };
        is_least.then(|| (set, sides * shifted(set).count() as u32))
    })
}
