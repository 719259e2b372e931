//! Counting one unit: join both colours, sum over subsets until their lines match, and multiply.
//!
//! The unit fixes the near rows. Each of the three other families of lines is summed over on one
//! colour only: the near columns on the [other](super::other) colour, and the far rows and far
//! columns on the lead's [own](super::own). Sharing them out keeps both colours' counts small, and
//! leaves the lead's columns as lanes that no sum has to cross.

use num_bigint::BigInt;

use super::PartialSplit;
use super::layout::Layout;
use super::own::OwnZetas;
use crate::job::{Stop, Stopped, Subtotals, Worker};
use crate::methods::split::cut::LeadCase;
use crate::methods::split::join::Joiner;
use crate::methods::split::pages::Pages;
use crate::methods::split::sets::LineSet;
use crate::methods::split::zeta::Zeta;
use crate::simd::{Kernel, LANES};

pub(super) struct PartialWorker<'a> {
    job: &'a PartialSplit,
    joiner: Joiner,
    /// For the other colour's tables, and for all that comes and goes within a unit.
    pages: [Pages; 2],
    zetas: Option<CaseZetas>,
}

/// A case's transforms, prepared, in the order of its [`Layout`].
struct CaseZetas {
    case: usize,
    own: Vec<OwnZetas>,
    other: Vec<Zeta>,
}

/// A unit while it is counted.
pub(super) struct OpenUnit<'a> {
    pub job: &'a PartialSplit,
    pub case: &'a LeadCase,
    /// The lead's columns in each lane, with their weight.
    pub lanes: Vec<(LineSet, u32)>,
    pub joiner: &'a mut Joiner,
    pub scratch: &'a mut Pages,
    pub stop: &'a Stop,
}

impl<'a> PartialWorker<'a> {
    pub fn new(job: &'a PartialSplit, kernel: Kernel) -> Self {
        Self {
            job,
            joiner: Joiner::new(kernel, job.tuning),
            pages: Default::default(),
            zetas: None,
        }
    }
}

impl Worker for PartialWorker<'_> {
    fn count(&mut self, unit: usize, stop: &Stop) -> Result<Subtotals, Stopped> {
        let Self { job, ref mut joiner, pages: [ref mut pages, ref mut scratch], ref mut zetas } =
            *self;
        let (cut, unit) = (&job.cut, job.cut.units[unit]);
        let (case, layout) = (&cut.cases[unit.case], &job.layouts[unit.case]);
        let mut subtotals = vec![BigInt::ZERO; cut.ks.clone().count()];

        let classes: Vec<_> = case.columns.iter().map(|&(set, _)| set).collect();
        let lead = joiner.list(&cut.boards[case.lead], unit.rows, &classes, stop)?;
        let in_use = case.columns.iter().zip(lead.class_sizes()).filter(|(_, size)| *size > 0);
        let lanes: Vec<_> = in_use.map(|(&lane, _)| lane).collect();
        let classes: Vec<_> = lanes.iter().map(|&(set, _)| set).collect();
        let lead = joiner.list(&cut.boards[case.lead], unit.rows, &classes, stop)?;
        if lanes.is_empty() {
            return Ok(subtotals);
        }

        zetas.take_if(|zetas| zetas.case != unit.case);
        let zetas = match zetas {
            Some(zetas) => zetas,
            None => zetas.insert(CaseZetas::new(unit.case, layout, stop)?),
        };
        let [others] = pages.tables([case.columns.len().div_ceil(LANES) * layout.other_len])?;
        let others = &mut others[..lead.tiles() * layout.other_len];
        let mut open = OpenUnit { job, case, lanes, joiner, scratch, stop };
        open.fill_other_tables(unit.rows, layout, &zetas.other, others)?;
        for (table, zetas) in layout.own.iter().zip(&zetas.own) {
            open.multiply_own_table(&lead, table, zetas, others, |k, placements| {
                subtotals[k - cut.ks.start()] += placements * u128::from(unit.weight);
            })?;
        }
        Ok(subtotals)
    }
}

impl CaseZetas {
    fn new(case: usize, layout: &Layout, stop: &Stop) -> Result<Self, Stopped> {
        let own = layout.own.iter().map(|table| stop.check().map(|()| OwnZetas::new(table)));
        let other =
            layout.other.iter().map(|table| stop.check().map(|()| table.over_near_cols.prepare()));
        Ok(Self {
            case,
            own: own.collect::<Result<_, _>>()?,
            other: other.collect::<Result<_, _>>()?,
        })
    }
}
