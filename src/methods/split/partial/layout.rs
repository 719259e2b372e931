//! The tables that a case's units need, and the transforms between them.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::methods::split::bounds;
use crate::methods::split::cut::{LeadCase, ShapeTerm};
use crate::methods::split::sets::binomial;
use crate::methods::split::sub_board::SubBoard;
use crate::methods::split::tuning::Tuning;
use crate::methods::split::zeta::ZetaPlan;

/// Every table has a lane for each set of the lead's columns, so it falls into *tiles* of sixteen
/// lanes that never mix. Lengths here are in vectors, for one tile.
pub(super) struct Layout {
    pub own: Vec<OwnTable>,
    /// By c, then by d.
    pub other: Vec<OtherTable>,
    /// The length of all the other colour's tables, end to end.
    pub other_len: usize,
}

/// The counts of the lead's colour for one b, by its far rows and then its far columns.
pub(super) struct OwnTable {
    pub b: usize,
    pub len: usize,
    /// To all but d far rows, for each d of `by_d`.
    pub over_rows: ZetaPlan,
    /// By falling d, as that transform reaches them.
    pub by_d: Vec<Products>,
}

/// The terms with one b and one d.
pub(super) struct Products {
    pub d: usize,
    /// To all but c far columns, for each term's c.
    pub over_cols: ZetaPlan,
    /// By falling c, as that transform reaches them; each with its other table's first row.
    pub terms: Vec<(ShapeTerm, Range<usize>)>,
}

/// The other colour's counts for one c and d, by the far rows and then the far columns that it
/// leaves free.
pub(super) struct OtherTable {
    pub c: usize,
    pub d: usize,
    pub start: usize,
    /// To all near columns but the lead's.
    pub over_near_cols: ZetaPlan,
}

impl Layout {
    /// `None` if a count might not fit in 32 bits.
    pub fn new(boards: &[SubBoard; 4], case: &LeadCase, tuning: &Tuning) -> Option<Self> {
        let (near, far) = (&boards[case.lead], &boards[case.lead ^ 3]);
        let (mut other, mut other_len) = (Vec::new(), 0);
        for (c, d) in case.terms.iter().map(|term| (term.c, term.d)).collect::<BTreeSet<_>>() {
            let over_near_cols = ZetaPlan::new(near.cols(), d, [near.cols() - case.a], tuning)
                .within_headroom(bounds::other_colour_headroom(near, case.a, c, d)?);
            other.push(OtherTable { c, d, start: other_len, over_near_cols });
            other_len += binomial(far.rows(), d) * binomial(far.cols(), c);
        }

        let with_row = |term: &ShapeTerm| {
            let table = other.iter().find(|table| (table.c, table.d) == (term.c, term.d));
            let start = table.expect("every term has one").start;
            (*term, start..start + binomial(far.cols(), term.c))
        };
        let products = |terms: &[ShapeTerm]| {
            let sizes = terms.iter().map(|term| far.cols() - term.c);
            let over_cols = ZetaPlan::new(far.cols(), terms[0].b, sizes, tuning);
            Products { d: terms[0].d, over_cols, terms: terms.iter().map(with_row).collect() }
        };
        let own_table = |b: usize| {
            let groups = case.terms.chunk_by(|x, y| (x.b, x.d) == (y.b, y.d)).rev();
            let by_d: Vec<_> = groups.filter(|terms| terms[0].b == b).map(products).collect();
            let sizes = by_d.iter().map(|products| far.rows() - products.d);
            let over_rows = ZetaPlan::new(far.rows(), b, sizes, tuning);
            OwnTable { b, len: binomial(far.rows(), b) * binomial(far.cols(), b), over_rows, by_d }
        };
        let bs: BTreeSet<_> = case.terms.iter().map(|term| term.b).collect();
        let own: Vec<_> = bs.into_iter().map(own_table).collect();
        let fits = |table: &OwnTable| {
            let limit = u64::from(u32::MAX) / table.headroom();
            bounds::smallest_share_fits(far, case.a, table.b, limit)
        };
        own.iter().all(fits).then_some(Self { own, other, other_len })
    }
}

impl OwnTable {
    /// Its counts, times this, must fit in 32 bits.
    pub fn headroom(&self) -> u64 {
        let over_cols = self.by_d.iter().map(|products| products.over_cols.headroom());
        over_cols.fold(self.over_rows.headroom(), u64::max)
    }
}
