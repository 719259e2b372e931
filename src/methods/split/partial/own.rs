//! The table of the lead's own colour, and its products with the other colour's.

use super::far::FarSide;
use super::layout::OwnTable;
use super::unit::OpenUnit;
use crate::job::{Stop, Stopped};
use crate::methods::split::bounds::LaneTotals;
use crate::methods::split::copies::Copies;
use crate::methods::split::join::{ListedSide, Share};
use crate::methods::split::loops::{ByteTable, DotProduct};
use crate::methods::split::pages::divided;
use crate::methods::split::sets::{self, binomial};
use crate::methods::split::zeta::Zeta;
use crate::simd::{Kernel, LANES, Vector};

/// An [`OwnTable`]'s transforms, prepared.
pub(super) struct OwnZetas {
    over_rows: Zeta,
    over_cols: Vec<Zeta>,
}

impl OwnZetas {
    pub fn new(table: &OwnTable) -> Self {
        let over_cols = table.by_d.iter().map(|products| products.over_cols.prepare()).collect();
        Self { over_rows: table.over_rows.prepare(), over_cols }
    }
}

/// What one batch of lanes needs for each [`OwnTable`], whatever the lead's rows.
pub(super) struct OwnPlan {
    copies: Vec<Copies>,
    /// One for each piece of the copies.
    sides: Vec<Vec<FarSide>>,
}

impl OpenUnit<'_, '_> {
    /// Only a batch with all the lanes has copies. Any other would need far sides of its own.
    pub fn plan_own_tables(&self) -> OwnPlan {
        let (corner, lanes) =
            (self.case.lead ^ 3, Vec::from_iter(self.lanes.iter().map(|lane| lane.0)));
        let plain = self.job.plain.filter(|_| lanes.len() == self.case.columns.len());
        let plan = |table: &OwnTable| {
            let packed = Vec::from_iter(sets::of_size(self.job.cut.boards[corner].cols(), table.b));
            let copies = Copies::new(plain.filter(|_| table.has_copies), corner, &packed, &lanes);
            let sides =
                Vec::from_iter(copies.pieces().map(|piece| (corner, table.form, piece.clone())));
            (copies, sides)
        };
        let (copies, sides) = self.layout.own.iter().map(plan).unzip();
        OwnPlan { copies, sides }
    }

    /// Joins the lead to b more queens, and gives `add` each term's number of queens and weighted
    /// placements, in parts.
    ///
    /// No sum over subsets is above its lane's total. On all but huge boards that fits in 32 bits.
    /// If not, the b queens' placements are taken in ever smaller shares: every step is linear.
    ///
    /// A part is 2^28 products below 2^64 in each of 16 lanes, with weights up to 2^8. With the
    /// unit's own weight it stays below 2^109.
    pub fn multiply_own_table(
        &mut self,
        lead: &ListedSide,
        (plan, nth): (&OwnPlan, usize),
        zetas: &OwnZetas,
        others: &[Vector],
        mut add: impl FnMut(usize, u128),
    ) -> Result<(), Stopped> {
        let (job, case, kernel, stop) = (self.job, self.case, self.joiner.kernel, self.stop);
        let far = &job.cut.boards[case.lead ^ 3];
        let (table, copies) = (&self.layout.own[nth], &plan.copies[nth]);
        let (width, lanes) = (binomial(far.cols(), table.b), self.lanes.len());
        let [room, own, last_rows, next_rows, last, next] =
            divided(self.scratch, table.scratch(lanes));
        // The same sides serve all the shares, since others might number their blocks otherwise.
        let side = |name| self.far_sides.side((name, &plan.sides), far, self.joiner, stop);
        let sides = plan.sides[nth].iter().map(side).collect::<Result<Vec<_>, _>>()?;
        let limit = job.cell_limit / table.headroom();

        let mut shares = vec![(Share::ALL, Vec::from_iter(0..lanes.div_ceil(LANES)))];
        while let Some((share, tiles)) = shares.pop() {
            let mut joined = ByteTable::new(room, [table.len, lanes], stop);
            let packed = (sides.iter().map(|side| &side[0]), share);
            let blocks = copies.join(self.joiner, &mut [(lead, &mut joined)], packed, stop)?;
            copies.fill_all(kernel, &mut joined, width, stop)?;
            let mut too_large = Vec::new();
            for tile in tiles {
                let mut totals = LaneTotals::new(far, case.a, table.b, limit);
                if !joined.fits_words() || !widen(kernel, (&joined, tile), own, &mut totals, stop)?
                {
                    too_large.push(tile);
                    continue;
                }
                let others = &others[tile * self.layout.other_len..];
                let lanes = &self.lanes[tile * LANES..];
                let mut sums: Vec<_> = (table.by_d.iter())
                    .map(|products| vec![DotProduct::default(); products.terms.len()])
                    .collect();
                let multiply_row = |size: usize, rank: usize, row: &[Vector]| {
                    let nth = table.by_d.partition_point(|products| products.d > far.rows() - size);
                    let factors = (table.by_d[nth].terms.iter())
                        .map(|&(_, other)| self.layout.other[other].row(others, rank));
                    zetas.over_cols[nth].multiply(
                        kernel,
                        row,
                        [last, next],
                        factors.zip(&mut sums[nth]),
                    );
                };
                let scratch = [&mut *last_rows, &mut *next_rows];
                zetas.over_rows.run_rows(kernel, (own, width), scratch, stop, multiply_row)?;
                let terms = table.by_d.iter().flat_map(|products| &products.terms);
                for ((term, _), sum) in terms.zip(sums.iter().flatten()) {
                    let weighted = (sum.sums().into_iter().zip(lanes))
                        .map(|(sum, &(_, weight))| sum * u128::from(weight * term.weight));
                    add(case.a + term.b + term.c + term.d, weighted.sum());
                }
            }
            if !too_large.is_empty() {
                let halves = share.halves(blocks).expect("one block's counts have passed 32 bits");
                shares.extend(halves.map(|half| (half, too_large.clone())));
            }
        }
        Ok(())
    }
}

/// Writes one tile of a table as words, and says whether its lanes' totals fit.
fn widen(
    kernel: Kernel,
    (table, tile): (&ByteTable, usize),
    words: &mut [Vector],
    totals: &mut LaneTotals,
    stop: &Stop,
) -> Result<bool, Stopped> {
    for (first, part) in (0..).step_by(256).zip(words.chunks_mut(256)) {
        stop.check()?;
        table.widen(kernel, tile, (first, 0), part);
        totals.add(kernel, part);
    }
    Ok(totals.fit())
}
