//! Counting one unit: join both colours, sum over subsets until their lines match, and multiply.
//!
//! The unit fixes the near rows. Each of the three other families of lines is summed over on one
//! colour only: the near columns on the [other](super::other) colour, and the far rows and far
//! columns on the lead's [own](super::own). Sharing them out keeps both colours' counts small, and
//! leaves the lead's columns as lanes that no sum has to cross.
//!
//! So the lanes can be done in batches, of as many as the other colour's tables have room for.

use std::mem::replace;

use num_bigint::BigInt;

use super::PartialSplit;
use super::cost::Rooms;
use super::far::Loan;
use super::other::OtherPlan;
use super::own::{OwnPlan, OwnZetas};
use super::unit::OpenUnit;
use crate::job::{Context, Stop, Stopped, Subtotals, Worker};
use crate::methods::split::copies::ends;
use crate::methods::split::join::{Joiner, Selection};
use crate::methods::split::pages::Pages;
use crate::methods::split::sets::LineSet;
use crate::simd::LANES;

pub(super) struct PartialWorker<'a> {
    job: &'a PartialSplit,
    rooms: Rooms,
    joiner: Joiner<'a>,
    far_sides: Loan<'a>,
    pages: Pages,
    prepared: Option<Prepared>,
}

/// What the units of a case share.
struct Prepared {
    case: usize,
    /// These serve every tier.
    own: Vec<OwnZetas>,
    /// One for each batch of the last unit.
    batches: Vec<(OwnPlan, OtherPlan)>,
}

impl<'a> PartialWorker<'a> {
    pub fn new(job: &'a PartialSplit, Context { kernel, memory, .. }: Context) -> Self {
        let rooms = Rooms::new(job, memory);
        let joiner = Joiner::new(kernel, &job.cut.boards, job.tuning, rooms.joiner);
        let far_sides = job.far_sides.lend(rooms.far_sides);
        Self { job, rooms, joiner, far_sides, pages: Pages::default(), prepared: None }
    }
}

impl Worker for PartialWorker<'_> {
    fn count(&mut self, unit: usize, stop: &Stop) -> Result<Subtotals, Stopped> {
        let Self { job, rooms, ref mut joiner, ref far_sides, ref mut pages, ref mut prepared } =
            *self;
        let (cut, unit) = (&job.cut, job.cut.units[unit]);
        let (case, layout) = (&cut.cases[unit.case], &job.layouts[unit.case]);
        let mut subtotals = vec![BigInt::ZERO; cut.ks.clone().count()];

        let list = |joiner: &mut Joiner, lanes: &[(LineSet, u32)]| {
            let classes = Vec::from_iter(lanes.iter().map(|&(set, _)| set));
            joiner.list(Selection::new(case.lead, vec![unit.rows], &classes), stop)
        };
        // Copies want the lanes in order of their ends. Batches do better in numeric order, where
        // neighbours leave much the same columns free.
        let (tiles, mut columns) = (rooms.tiles(case, layout), case.columns.clone());
        if columns.len() <= tiles * LANES {
            columns.sort_by_key(|&(set, _)| ends(set, cut.boards[case.lead].cols()));
        }
        let lead = list(joiner, &columns)?;
        let lanes = (0..).zip(&columns).filter(|(i, _)| !lead.lacks(*i));
        let lanes = Vec::from_iter(lanes.map(|(_, lane)| *lane));
        let mut lead = (lanes == columns && lanes.len() <= tiles * LANES).then_some(lead);
        if lanes.is_empty() {
            return Ok(subtotals);
        }

        let lead_of = |case: usize| (cut.cases[case].lead, cut.cases[case].a);
        prepared.take_if(|prepared| lead_of(prepared.case) != lead_of(unit.case));
        let prepared = match prepared {
            Some(prepared) => prepared,
            None => {
                let own =
                    layout.own.iter().map(|table| stop.check().map(|()| OwnZetas::new(table)));
                let own = own.collect::<Result<_, _>>()?;
                prepared.insert(Prepared { case: unit.case, own, batches: Vec::new() })
            }
        };
        if replace(&mut prepared.case, unit.case) != unit.case {
            prepared.batches.clear();
        }
        let [others, scratch] =
            pages.tables([tiles * layout.other_len, layout.scratch_len(tiles)])?;
        let remembered = rooms.remembered / case.columns.len().div_ceil(tiles * LANES);
        for (nth, lanes) in lanes.chunks(tiles * LANES).enumerate() {
            let lead = lead.take().map_or_else(|| list(joiner, lanes), Ok)?;
            let mut open = OpenUnit { job, case, layout, lanes, joiner, far_sides, scratch, stop };
            if prepared.batches.get(nth).is_none_or(|(_, other)| other.lanes != lanes) {
                prepared.batches.truncate(nth);
                prepared
                    .batches
                    .push((open.plan_own_tables(), open.plan_other_tables(remembered)?));
            }
            let (own, other) = &prepared.batches[nth];
            open.fill_other_tables(unit.rows, other, rooms.other_sides, others)?;
            for (table, zetas) in prepared.own.iter().enumerate() {
                open.multiply_own_table(&lead, (own, table), zetas, others, |k, placements| {
                    subtotals[k - cut.ks.start()] += placements * u128::from(unit.weight);
                })?;
            }
        }
        Ok(subtotals)
    }
}
