//! The table of the lead's own colour, and its products with the other colour's.

use super::layout::OwnTable;
use super::unit::OpenUnit;
use crate::job::Stopped;
use crate::methods::split::bounds;
use crate::methods::split::join::{ListedSide, Share};
use crate::methods::split::loops::{ByteTable, CELLS, DotProduct};
use crate::methods::split::pages::divided;
use crate::methods::split::sets::binomial;
use crate::methods::split::zeta::Zeta;
use crate::simd::{LANES, Vector};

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

impl OpenUnit<'_, '_> {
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
        leads: &[ListedSide],
        table: &OwnTable,
        zetas: &OwnZetas,
        others: &[Vector],
        mut add: impl FnMut(usize, u128),
    ) -> Result<(), Stopped> {
        let (job, case, kernel, stop) = (self.job, self.case, self.joiner.kernel, self.stop);
        let far = &job.cut.boards[case.lead ^ 3];
        let (width, side) = (binomial(far.cols(), table.b), (case.lead ^ 3, table.b, table.form));
        let [room, own, last_rows, next_rows, last, next] = divided(self.scratch, table.scratch);
        // One side serves all the shares, since another might number its blocks otherwise.
        let packed =
            &self.far_sides.side((side, &self.layout.far_sides), far, self.joiner, stop)?[0];
        let limit = job.cell_limit / table.headroom();

        // Each of `leads` has four tiles.
        let tiles = self.lanes.len().div_ceil(LANES);
        let fours = (0..tiles).step_by(4).map(|first| first..tiles.min(first + 4));
        let mut shares: Vec<_> = fours.map(|tiles| (Share::ALL, tiles)).collect();
        while let Some((share, tiles)) = shares.pop() {
            let (lead, first) = (&leads[tiles.start / 4], tiles.start % 4 * LANES);
            let classes = first..lead.all_classes().end.min(first + tiles.len() * LANES);
            let mut joined = ByteTable::new(room, [table.len, CELLS], stop);
            let tables = &mut [(lead, &mut joined)];
            let blocks = self.joiner.join(tables, classes, (packed, share), stop)?;
            for tile in tiles {
                let fits_words = joined.fits_words();
                if fits_words {
                    for (first, part) in (0..).step_by(256).zip(own.chunks_mut(256)) {
                        stop.check()?;
                        joined.widen(kernel, tile % 4, (first, 0), part);
                    }
                }
                if !fits_words || !bounds::lane_totals_fit(far, case.a, table.b, own, limit, stop)?
                {
                    let halves =
                        share.halves(blocks).expect("one block's counts have passed 32 bits");
                    shares.extend(halves.map(|half| (half, tile..tile + 1)));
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
        }
        Ok(())
    }
}
