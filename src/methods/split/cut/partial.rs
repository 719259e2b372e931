//! The units of `split-1` and its twin, for any number of queens.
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
//!
//! The transpose swaps c with d, and the lead's rows with its columns. `split-1` saves by the first,
//! and counts only the shapes with d <= c. Its [twin](Pick) saves by the second. It counts both
//! shapes, each at half the weight, and sorts the sets of lines into *tiers*: the lead's columns may
//! not be in a higher tier than its rows, and count twice if they are in a lower one.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::necklaces::bracelet;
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
    /// Heaviest units first, so that threads finish together, but with the tiers of a lead in a row.
    pub cases: Vec<LeadCase>,
    pub units: Vec<PartialUnit>,
}

/// What the units with one lead, one number of queens on it and one tier of rows have in common.
pub(crate) struct LeadCase {
    pub lead: Corner,
    pub a: usize,
    /// The sets of the lead's columns, each with the number of sets that it stands for.
    pub columns: Vec<(LineSet, u32)>,
    /// By d, then by b, then by falling c.
    pub terms: Vec<ShapeTerm>,
    /// The same for its rows: a unit each.
    rows: Vec<(LineSet, u32)>,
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

        // The transpose moves the other two sub-boards.
        let has_tiers = |lead: Corner| pick == Pick::Twin && [0, 3].contains(&lead);

        let mut terms = BTreeMap::<_, Vec<_>>::new();
        for shape in Room::new(area, &boards).shapes(|k| ks.contains(&k)) {
            let mut orbit: Vec<SplitShape> =
                permutations.iter().map(|p| p.map(|corner| shape[corner])).collect();
            orbit.sort_unstable_by_key(|shape| preference(shape, pick));
            orbit.dedup();
            if orbit[0] == shape {
                let lead = lead(&shape);
                let [a, c, d, b] = [0, 1, 2, 3].map(|corner| shape[lead ^ corner]);
                let (terms, weight) = (terms.entry((lead, a)).or_default(), orbit.len() as u32);
                if has_tiers(lead) && c != d {
                    let weight = weight / 2;
                    terms.extend([(c, d), (d, c)].map(|(c, d)| ShapeTerm { b, c, d, weight }));
                } else {
                    terms.push(ShapeTerm { b, c, d, weight });
                }
            }
        }

        let mut by_tier = Vec::new();
        for ((lead, a), mut terms) in terms {
            terms.sort_unstable_by_key(|term| (term.d, term.b, Reverse(term.c)));
            let lines = [(boards[lead].rows(), halves_rows), (boards[lead].cols(), halves_cols)];
            let [rows, columns] = lines.map(|(len, mirror)| {
                let sets = distinct(len, a, mirror, shifts);
                if has_tiers(lead) { in_tiers(sets, len, a) } else { vec![sets.collect()] }
            });
            let case = |(tier, rows): (usize, Vec<_>)| {
                let lower =
                    columns[..tier].iter().flatten().map(|&(set, weight)| (set, 2 * weight));
                let mut columns = Vec::from_iter(lower.chain(columns[tier].iter().copied()));
                columns.sort_unstable();
                let cost = CaseCost::new(&boards, lead, a, columns.len(), &terms)?;
                Some(LeadCase { lead, a, columns, terms: terms.clone(), rows, cost })
            };
            by_tier.push(rows.into_iter().enumerate().rev().map(case).collect::<Option<Vec<_>>>()?);
        }
        by_tier.sort_by(|x, y| y[0].cost.cycles.total_cmp(&x[0].cost.cycles));
        let cases = Vec::from_iter(by_tier.into_iter().flatten());

        let mut units = Vec::new();
        for (index, case) in cases.iter().enumerate() {
            units.extend(case.rows.iter().map(|&(rows, weight)| PartialUnit {
                case: index,
                rows,
                weight,
            }));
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
/// Where the transpose moves the lead, the twin takes the other one.
fn preference(shape: &SplitShape, pick: Pick) -> impl Ord + use<> {
    let lead = lead(shape);
    let [c, d] = [shape[lead ^ 1], shape[lead ^ 2]];
    (if pick == Pick::Usual { lead } else { [0, 2, 1, 3][lead] }, [d, c], *shape)
}

/// Sorts some `sets` of `size` out of `len` lines into at most 24 tiers. A tier has whole bracelets,
/// since no mirror or shift may take a set out of it.
fn in_tiers(
    sets: impl Iterator<Item = (LineSet, u32)>,
    len: usize,
    size: usize,
) -> Vec<Vec<(LineSet, u32)>> {
    let mut all = Vec::from_iter(sets::of_size(len, size).map(|set| bracelet(set, len)));
    all.sort_unstable();
    let (fewest, mut rest, mut lasts) = (all.len().div_ceil(24), &all[..], Vec::new());
    while !rest.is_empty() {
        let last = rest[fewest.min(rest.len()) - 1];
        rest = &rest[rest.partition_point(|&bracelet| bracelet <= last)..];
        lasts.push(last);
    }
    let mut tiers = vec![Vec::new(); lasts.len()];
    for (set, weight) in sets {
        let own = bracelet(set, len);
        tiers[lasts.partition_point(|&last| last < own)].push((set, weight));
    }
    tiers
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
