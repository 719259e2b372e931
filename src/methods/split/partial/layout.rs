//! The tables that a case's units need, and the transforms between them.

use std::collections::BTreeSet;

use crate::methods::split::bounds;
use crate::methods::split::cost::{self, SideCost};
use crate::methods::split::cut::{LeadCase, ShapeTerm};
use crate::methods::split::form::Form;
use crate::methods::split::loops::{ByteTable, Factors, Fields};
use crate::methods::split::sets::binomial;
use crate::methods::split::sub_board::SubBoard;
use crate::methods::split::tuning::Tuning;
use crate::methods::split::zeta::ZetaPlan;
use crate::simd::{LANES, Vector};

/// Every table has a lane for each set of the lead's columns, so it falls into *tiles* of sixteen
/// lanes that never mix. Lengths here are in vectors, for one tile.
pub(super) struct Layout {
    pub own: Vec<OwnTable>,
    /// By d, then by c.
    pub other: Vec<OtherTable>,
    /// The length of all the other colour's tables, end to end.
    pub other_len: usize,
}

/// The counts of the lead's colour for one b, by its far rows and then its far columns.
pub(super) struct OwnTable {
    pub b: usize,
    pub len: usize,
    pub form: Form,
    pub has_copies: bool,
    /// The bytes to leave room for in a cell of the join.
    digits: usize,
    /// The room for two legs of each transform.
    legs: [usize; 4],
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
    /// By falling c, as that transform reaches them; each with its place in [`Layout::other`].
    pub terms: Vec<(ShapeTerm, usize)>,
}

/// The other colour's counts for one c and d, by the far rows and then the far columns that it
/// leaves free. Neighbouring rows share their vectors, each in one of the [`Fields`] of a word.
pub(super) struct OtherTable {
    pub c: usize,
    pub d: usize,
    pub start: usize,
    /// The sets of far columns.
    pub width: usize,
    pub fields: Fields,
    pub form: Form,
    pub has_copies: bool,
    /// The room for a join's table, a transpose for each field, a part of those as words, and two
    /// legs of the transform.
    pub scratch: [usize; 5],
    /// To all near columns but the lead's.
    pub over_near_cols: ZetaPlan,
}

impl Layout {
    /// `None` if a count might not fit in 32 bits.
    pub fn new(boards: &[SubBoard; 4], case: &LeadCase, tuning: &Tuning) -> Option<Self> {
        let [near, beside, below, far] = [0, 1, 2, 3].map(|corner| &boards[case.lead ^ corner]);
        let (mut other, mut other_len) = (Vec::new(), 0);
        for (d, c) in case.terms.iter().map(|term| (term.d, term.c)).collect::<BTreeSet<_>>() {
            let most = bounds::other_colour_sum(near, case.a, c, d)?;
            let fields = Fields::new(most, tuning.most_fields);
            let over_near_cols = ZetaPlan::new(near.cols(), d, [near.cols() - case.a], tuning)
                .within_headroom(fields.headroom(most));
            let (width, near_sets) = (binomial(far.cols(), c), binomial(near.cols(), d));
            let listed = SideCost::new(below, d, near_sets);
            let packed =
                SideCost::new(beside, c, width).merged(binomial(near.rows() - case.a, c) as f64);
            let digits = cost::digits(listed, packed, beside.survival([c, d]));
            let [joined, turned] =
                [[width, near_sets], [near_sets, width]].map(|size| digits * ByteTable::room(size));
            let widest = over_near_cols.widest();
            let (scratch, form) = (
                [joined, fields.count * turned, near_sets, widest, widest],
                tuning.form(beside, packed, listed),
            );
            other.push(OtherTable {
                c,
                d,
                start: other_len,
                width,
                fields,
                form,
                has_copies: tuning.has_copies(packed, listed),
                scratch,
                over_near_cols,
            });
            other_len += binomial(far.rows(), d).div_ceil(fields.count) * width;
        }

        let with_table = |term: &ShapeTerm| {
            let table = other.iter().position(|table| (table.c, table.d) == (term.c, term.d));
            (*term, table.expect("every term has one"))
        };
        let products = |terms: &[ShapeTerm]| {
            let sizes = terms.iter().map(|term| far.cols() - term.c);
            let over_cols = ZetaPlan::new(far.cols(), terms[0].b, sizes, tuning);
            Products { d: terms[0].d, over_cols, terms: terms.iter().map(with_table).collect() }
        };
        let own_table = |b: usize| {
            let alike = case.terms.chunk_by(|x, y| (x.b, x.d) == (y.b, y.d)).rev();
            let by_d: Vec<_> = alike.filter(|terms| terms[0].b == b).map(products).collect();
            let sizes = by_d.iter().map(|products| far.rows() - products.d);
            let over_rows = ZetaPlan::new(far.rows(), b, sizes, tuning);
            let width = binomial(far.cols(), b);
            let len = binomial(far.rows(), b) * width;
            let (packed, lead) =
                (SideCost::new(far, b, len), SideCost::new(near, case.a, case.columns.len()));
            let digits = cost::digits(lead, packed, far.survival([case.a, b]));
            let form = tuning.form(far, packed, lead);
            // Copies would add to the smallest share, which for semi-queens has a bound to keep.
            let has_copies = far.directions() == 2 && tuning.has_copies(packed, lead);
            let [last, next] = over_rows.kept_rows().map(|rows| rows * width);
            let cols = by_d.iter().map(|products| products.over_cols.widest()).max().unwrap_or(0);
            OwnTable {
                b,
                len,
                form,
                has_copies,
                digits,
                legs: [last, next, cols, cols],
                over_rows,
                by_d,
            }
        };
        let bs: BTreeSet<_> = case.terms.iter().map(|term| term.b).collect();
        let own: Vec<_> = bs.into_iter().map(own_table).collect();
        let fits = |table: &OwnTable| {
            let limit = u64::from(u32::MAX) / table.headroom();
            bounds::smallest_share_fits([near, far], case.a, table.b, limit)
        };
        own.iter().all(fits).then_some(Self { own, other, other_len })
    }

    /// The room that any one table needs while it is made, in a batch of this many tiles.
    pub fn scratch_len(&self, tiles: usize) -> usize {
        let own = self.own.iter().map(|table| table.scratch(tiles * LANES).iter().sum());
        own.chain(self.other.iter().map(|table| table.scratch.iter().sum())).max().unwrap_or(0)
    }

    /// With the other colour's tables.
    pub fn batch_len(&self, tiles: usize) -> usize {
        tiles * self.other_len + self.scratch_len(tiles)
    }
}

impl OtherTable {
    /// Where in a tile the row with this rank starts.
    pub fn row_start(&self, rank: usize) -> usize {
        self.start + rank / self.fields.count * self.width
    }

    pub fn row<'a>(&self, tile: &'a [Vector], rank: usize) -> Factors<'a> {
        self.fields.nth(&tile[self.row_start(rank)..], rank % self.fields.count)
    }
}

impl OwnTable {
    /// The room for the join's table with this many lanes, one tile of it as words, and the legs.
    pub fn scratch(&self, lanes: usize) -> [usize; 6] {
        let [a, b, c, d] = self.legs;
        [self.digits * ByteTable::room([self.len, lanes]), self.len, a, b, c, d]
    }

    /// Its counts, times this, must fit in 32 bits.
    pub fn headroom(&self) -> u64 {
        let over_cols = self.by_d.iter().map(|products| products.over_cols.headroom());
        over_cols.fold(self.over_rows.headroom(), u64::max)
    }
}
