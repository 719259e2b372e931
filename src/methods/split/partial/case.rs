//! What the units with one lead and one number of queens on it have in common: their tables, the
//! lifts between those, and their cost.

use std::collections::BTreeSet;
use std::ops::Range;

use super::{Listing, Mirrors, halved};
use crate::methods::split::cost::{self, ADDITION, CALL, MOVE, PRODUCT, Side};
use crate::methods::split::join::Form;
use crate::methods::split::lift::Route;
use crate::methods::split::sets::{Set, binomial, falling};
use crate::methods::split::sub_board::{Corner, SubBoard};
use crate::simd::{Cell, LANES};

/// A shape to count, and the number of shapes that it stands for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Term {
    pub b: usize,
    pub c: usize,
    pub d: usize,
    pub weight: u32,
}

/// Every table has a lane for each set of the lead's columns, so it is cut into *chunks* of one
/// cell's lanes that never mix. Ranges and sizes here are those of one chunk.
pub(super) struct Case {
    pub lead: Corner,
    pub a: usize,
    /// The sets of the lead's columns, each with its weight.
    pub columns: Vec<(Set, u32)>,
    pub majors: Vec<Major>,
    pub minors: Vec<Minor>,
    /// In order of d.
    pub crossings: Vec<Crossing>,
    /// The cells that the majors and the minors take, and those that the crossings take.
    pub table_cells: usize,
    pub crossing_cells: usize,
    /// For one unit.
    pub cycles: f64,
    pub bytes: f64,
}

/// The major colour's counts for one b, by far columns and then far rows.
pub(super) struct Major {
    pub b: usize,
    pub form: Form,
    pub cells: Range<usize>,
    /// Over the far rows, to all but d of them.
    pub route: Route,
}

/// The minor colour's counts for one c and d, by the far rows and then the far columns that it
/// leaves free.
pub(super) struct Minor {
    pub c: usize,
    pub d: usize,
    pub form: Form,
    pub cells: Range<usize>,
    /// Over the near columns, to all but the lead's.
    pub route: Route,
}

/// A major table lifted to all but d far rows, by those rows and then far columns.
pub(super) struct Crossing {
    pub b: usize,
    pub d: usize,
    pub cells: Range<usize>,
    /// Over the far columns, to all but c of them.
    pub route: Route,
    /// In order of falling c, as the route reaches them, each with its minor's index.
    pub terms: Vec<(Term, usize)>,
}

impl Case {
    /// `None` if a minor table might not fit its cells.
    pub fn new(
        boards: &[SubBoard; 4],
        lead: Corner,
        a: usize,
        mut terms: Vec<Term>,
        mirrors: Mirrors,
    ) -> Option<Self> {
        let (near, far) = (&boards[lead], &boards[lead ^ 3]);
        let columns: Vec<_> = halved(near.cols(), a, mirrors.cols).collect();
        let chunks = columns.len().div_ceil(LANES) as f64;
        let lead_side = Side::new(near, a, a).keeping(columns.len());
        let (mut cycles, mut side_bytes) = (2.0 * lead_side.building(), lead_side.building_bytes());
        let (rows_of, cols_of) =
            (|size| binomial(far.rows(), size), |size| binomial(far.cols(), size));
        let (mut table_cells, mut crossing_cells, mut join_cells) = (0, 0, 0);
        let take = |end: &mut usize, cells: usize| std::mem::replace(end, *end + cells)..*end;
        terms.sort_unstable_by_key(|term| (term.d, term.b, std::cmp::Reverse(term.c)));

        let mut majors = Vec::new();
        for b in terms.iter().map(|term| term.b).collect::<BTreeSet<_>>() {
            let wanted = terms.iter().filter(|term| term.b == b).map(|term| far.rows() - term.d);
            let route = Route::new(far.rows(), b, wanted);
            let (form, join) = cost::join(Side::new(far, b, b), lead_side);
            let (rows, cols) = (rows_of(b) as f64, cols_of(b) as f64);
            cycles +=
                rows * join + chunks * cols * (rows * 2.0 * MOVE + route.cost() * ADDITION + CALL);
            join_cells = join_cells.max(cols_of(b) * (chunks as usize + 1));
            majors.push(Major {
                b,
                form,
                cells: take(&mut table_cells, rows_of(b) * cols_of(b)),
                route,
            });
        }

        let mut minors = Vec::new();
        for (c, d) in terms.iter().map(|term| (term.c, term.d)).collect::<BTreeSet<_>>() {
            let route = Route::new(near.cols(), d, [near.cols() - a]);
            // A lifted cell fixes the c queens' columns and the d queens' rows.
            let most = falling(near.rows() - a, c) * falling(near.cols() - a, d);
            if most * route.headroom() as f64 > f64::from(u32::MAX) {
                return None;
            }
            let packed = Side::new(&boards[lead ^ 1], near.rows() - a, c);
            let (form, join) = cost::join(Side::new(&boards[lead ^ 2], d, d), packed);
            let tiles = cols_of(c).div_ceil(LANES) as f64;
            let lift =
                binomial(near.cols(), d) as f64 * 2.0 * ADDITION + route.cost() * ADDITION + CALL;
            cycles +=
                rows_of(d) as f64 * (join + tiles * (lift + chunks * (CALL + MOVE * LANES as f64)));
            if minors.last().is_none_or(|last: &Minor| last.c != c) {
                cycles += packed.building();
                side_bytes = side_bytes.max(lead_side.bytes() + packed.building_bytes());
            }
            join_cells = join_cells.max(binomial(near.cols(), d) * (tiles as usize + 1));
            minors.push(Minor {
                c,
                d,
                form,
                cells: take(&mut table_cells, rows_of(d) * cols_of(c)),
                route,
            });
        }

        let mut crossings = Vec::new();
        for terms in terms.chunk_by(|x, y| (x.b, x.d) == (y.b, y.d)) {
            let Term { b, d, .. } = terms[0];
            let route = Route::new(far.cols(), b, terms.iter().map(|term| far.cols() - term.c));
            let products: f64 =
                terms.iter().map(|term| cols_of(term.c) as f64 * PRODUCT + 2.0 * CALL).sum();
            cycles += chunks
                * rows_of(d) as f64
                * (cols_of(b) as f64 * MOVE + route.cost() * ADDITION + products);
            let minor =
                |term: &Term| minors.iter().position(|minor| (minor.c, minor.d) == (term.c, d));
            let terms =
                terms.iter().map(|term| (*term, minor(term).expect("listed above"))).collect();
            crossings.push(Crossing {
                b,
                d,
                cells: take(&mut crossing_cells, rows_of(d) * cols_of(b)),
                route,
                terms,
            });
        }

        let routes = majors.iter().map(|major| &major.route);
        let routes = routes.chain(minors.iter().map(|minor| &minor.route));
        let routes = routes.chain(crossings.iter().map(|crossing| &crossing.route));
        let route_bytes = routes.map(Route::cost).sum::<f64>() * size_of::<u16>() as f64;
        let cells = chunks * table_cells as f64 + (crossing_cells + join_cells) as f64;
        let bytes = cells * size_of::<Cell>() as f64 + route_bytes + side_bytes;
        Some(Self {
            lead,
            a,
            columns,
            majors,
            minors,
            crossings,
            table_cells,
            crossing_cells,
            cycles,
            bytes,
        })
    }

    /// The listed sides that its units join.
    pub fn listings(&self) -> impl Iterator<Item = Listing> {
        let majors = self.majors.iter().map(|major| (self.lead ^ 3, major.b, major.form));
        majors.chain(self.minors.iter().map(|minor| (self.lead ^ 2, minor.d, minor.form)))
    }
}
