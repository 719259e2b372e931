//! The split for any number of queens.
//!
//! A placement's *lead* is the sub-board with the most queens, a of them; its colour is the
//! *major* one. A unit holds the placements with one lead and one exact set of rows on it. Call
//! the lead's rows and columns *near*, and those of the other parity *far*. Then the queens are
//!
//! |           | near columns | far columns |
//! |-----------|--------------|-------------|
//! | near rows | a, major     | c, minor    |
//! | far rows  | d, minor     | b, major    |
//!
//! Symmetries permute the sub-boards, so one shape (a, b, c, d) of each orbit is counted and
//! weighed. A mirror along an odd side moves no sub-board; it halves the lead's sets of lines.

mod case;
mod pages;
mod worker;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use self::case::{Case, Term};
use super::cost::{self, Side};
use super::join::{Form, Listed};
use super::sets::{self, Set};
use super::shape::{self, Room, Shape};
use super::sub_board::{Corner, SubBoard};
use crate::job::Shared;
use crate::job::{Context, Digest, Estimate, Job, Stop, Stopped, Units, Worker};
use crate::problem::{Region, Symmetry};

pub(super) struct Partial {
    boards: [SubBoard; 4],
    ks: RangeInclusive<usize>,
    mirrors: Mirrors,
    /// Heaviest units first, so that threads finish together.
    cases: Vec<Case>,
    /// Each unit's case and rows.
    units: Vec<(usize, Set)>,
    /// The far rows' sides, one for each set of rows by rank. Every unit uses them.
    listings: BTreeMap<Listing, Shared<Listed>>,
    /// What a lifted cell may hold.
    cell_limit: u64,
}

/// Whether a symmetry that moves no sub-board reverses the rows; and one the columns alone.
#[derive(Clone, Copy)]
struct Mirrors {
    rows: bool,
    cols: bool,
}

/// The listed sides of a sub-board with this many queens.
type Listing = (Corner, usize, Form);

impl Partial {
    /// `None` if a minor table might not fit its 32-bit cells.
    pub fn new(region: &Region, ks: RangeInclusive<usize>) -> Option<Self> {
        let boards = shape::sub_boards(region, 0);
        let images =
            |symmetry| region.has(symmetry).then(|| shape::corner_images(region, symmetry));
        let in_place = |symmetry| images(symmetry) == Some([0, 1, 2, 3]);
        let mirrors = Mirrors {
            rows: in_place(Symmetry::FlipRows) || in_place(Symmetry::HalfTurn),
            cols: in_place(Symmetry::FlipCols),
        };
        let permutations: Vec<_> = Symmetry::ALL.into_iter().filter_map(images).collect();

        let mut terms = BTreeMap::<_, Vec<_>>::new();
        for shape in Room::new(region, &boards).shapes(|k| ks.contains(&k)) {
            let mut orbit: Vec<Shape> =
                permutations.iter().map(|p| p.map(|corner| shape[corner])).collect();
            orbit.sort_unstable_by_key(preference);
            orbit.dedup();
            if orbit[0] == shape {
                let lead = lead(&shape);
                let [a, c, d, b] = [0, 1, 2, 3].map(|corner| shape[lead ^ corner]);
                terms.entry((lead, a)).or_default().push(Term {
                    b,
                    c,
                    d,
                    weight: orbit.len() as u32,
                });
            }
        }
        let cases =
            terms.into_iter().map(|((lead, a), terms)| Case::new(&boards, lead, a, terms, mirrors));
        let mut cases: Vec<_> = cases.collect::<Option<_>>()?;
        cases.sort_by(|x, y| y.cycles.total_cmp(&x.cycles));

        let units = cases.iter().enumerate().flat_map(|(i, case)| {
            halved(boards[case.lead].rows(), case.a, mirrors.rows).map(move |(rows, _)| (i, rows))
        });
        let units = units.collect();
        let listings =
            cases.iter().flat_map(Case::listings).map(|key| (key, Shared::new())).collect();
        Some(Self { boards, ks, mirrors, cases, units, listings, cell_limit: u32::MAX.into() })
    }

    /// The job as if its cells were narrower, so that small boards meet the limit.
    #[cfg(test)]
    pub fn with_cell_limit(self, cell_limit: u64) -> Self {
        Self { cell_limit, ..self }
    }

    fn listed(&self, key: Listing, stop: &Stop) -> Result<Arc<Vec<Listed>>, Stopped> {
        let (board, queens, form) = (&self.boards[key.0], key.1, key.2);
        self.listings[&key].get(|| {
            let classes = board.classes(sets::of_size(board.cols(), queens));
            let row_sets = sets::of_size(board.rows(), queens);
            row_sets.map(|rows| Listed::new(board, rows, &classes, form, stop)).collect()
        })
    }
}

/// The first sub-board that has the most queens.
fn lead(shape: &Shape) -> Corner {
    (0..4).min_by_key(|&corner| Reverse(shape[corner])).expect("there are four")
}

/// Least for the shape that stands for its orbit. Few leads make few units, and a small d makes
/// the minor tables, which are joined afresh in each unit, cheap.
fn preference(shape: &Shape) -> impl Ord + use<> {
    let lead = lead(shape);
    (lead, shape[lead ^ 2], shape[lead ^ 1], *shape)
}

/// The sets of `size` lines, each with the number of sets that it stands for.
fn halved(len: usize, size: usize, mirror: bool) -> impl Iterator<Item = (Set, u32)> {
    sets::of_size(len, size)
        .filter_map(move |set| Some((set, sets::mirror_weight(set, len, mirror)?)))
}

impl Units for Partial {
    fn units(&self) -> usize {
        self.units.len()
    }

    fn weights(&self) -> Vec<u64> {
        self.units
            .iter()
            .map(|&(case, _)| cost::weight(self.cases[case].cycles, self.cases[0].cycles))
            .collect()
    }

    fn width(&self) -> usize {
        self.ks.clone().count()
    }

    fn worker(&self, context: Context) -> Box<dyn Worker + '_> {
        Box::new(worker::PartialWorker::new(self, context.kernel))
    }
}

impl Job for Partial {
    fn estimate(&self) -> Estimate {
        let (mut cycles, mut shared, mut building) = (0.0, 0.0, 0.0_f64);
        for &(corner, queens, _) in self.listings.keys() {
            let board = &self.boards[corner];
            let (side, sides) =
                (Side::new(board, queens, queens), sets::binomial(board.rows(), queens) as f64);
            cycles += sides * side.building();
            shared += sides * side.bytes();
            building = building.max(side.building_bytes());
        }
        cycles += self.units.iter().map(|&(case, _)| self.cases[case].cycles).sum::<f64>();
        let thread = self.cases.iter().map(|case| case.bytes).fold(0.0, f64::max);
        Estimate {
            seconds: (cycles + thread) / cost::CYCLES_PER_SECOND,
            shared_bytes: (shared + building) as u64,
            thread_bytes: thread as u64,
        }
    }

    fn describe(&self, digest: &mut Digest) {
        for &(case, rows) in &self.units {
            digest.add([self.cases[case].lead as u64, rows.into()]);
        }
    }
}
