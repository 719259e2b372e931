//! What a unit of `split-1` weighs, and which way up a rectangle is taken.

use std::collections::BTreeSet;

use super::{ADDITION, CALL, MOVE, PRODUCT, SIXTEEN, SideSize, join};
use crate::methods::split::cut::ShapeTerm;
use crate::methods::split::sets::{binomial, falling};
use crate::methods::split::sub_board::{Corner, SubBoard};

/// For one unit of a case.
pub(crate) struct CaseCost {
    pub cycles: f64,
    bytes: f64,
    /// The sides that all units shared: a sub-board, its queens, and whether the join was sparse.
    shared: Vec<(Corner, usize, bool)>,
}

impl CaseCost {
    /// `None` if the scheme refuses the board this way up.
    pub fn new(
        boards: &[SubBoard; 4],
        lead: Corner,
        a: usize,
        columns: usize,
        terms: &[ShapeTerm],
    ) -> Option<Self> {
        let (near, far) = (&boards[lead], &boards[lead ^ 3]);
        let (rows_of, cols_of) =
            (|size| binomial(far.rows(), size), |size| binomial(far.cols(), size));
        let tiles = columns.div_ceil(SIXTEEN) as f64;
        let lead_side = SideSize::new(near, a, a).keeping(columns);
        let (mut cycles, mut side_bytes) = (2.0 * lead_side.building(), lead_side.building_bytes());
        let (mut per_tile, mut between, mut joined) = (0, 0, 0);
        let (mut all_additions, mut shared) = (0.0, Vec::new());

        // The lead's colour: a join and a transform over the far rows, for each b.
        for b in terms.iter().map(|term| term.b).collect::<BTreeSet<_>>() {
            let sizes = terms.iter().filter(|term| term.b == b).map(|term| far.rows() - term.d);
            let (additions, _) = transform(far.rows(), b, sizes);
            let (is_sparse, join) = join(SideSize::new(far, b, b), lead_side);
            let (rows, cols) = (rows_of(b) as f64, cols_of(b) as f64);
            cycles +=
                rows * join + tiles * cols * (rows * 2.0 * MOVE + additions * ADDITION + CALL);
            joined = joined.max(cols_of(b) * (tiles as usize + 1));
            per_tile += rows_of(b) * cols_of(b);
            all_additions += additions;
            shared.push((lead ^ 3, b, is_sparse));
        }

        // The other colour: a join and a transform over the near columns, for each c and d.
        let mut last_c = None;
        for (c, d) in terms.iter().map(|term| (term.c, term.d)).collect::<BTreeSet<_>>() {
            let (additions, headroom) = transform(near.cols(), d, [near.cols() - a]);
            let rooks = falling(near.rows() - a, c) * falling(near.cols() - a, d);
            if rooks * headroom > f64::from(u32::MAX) {
                return None;
            }
            let packed = SideSize::new(&boards[lead ^ 1], near.rows() - a, c);
            let (is_sparse, join) = join(SideSize::new(&boards[lead ^ 2], d, d), packed);
            let (sixteens, near_sets) =
                (cols_of(c).div_ceil(SIXTEEN) as f64, binomial(near.cols(), d));
            let summing = near_sets as f64 * 2.0 * ADDITION + additions * ADDITION + CALL;
            let moving = tiles * (CALL + MOVE * SIXTEEN as f64);
            cycles += rows_of(d) as f64 * (join + sixteens * (summing + moving));
            if last_c.replace(c) != Some(c) {
                cycles += packed.building();
                side_bytes = side_bytes.max(lead_side.bytes() + packed.building_bytes());
            }
            joined = joined.max(near_sets * (sixteens as usize + 1));
            per_tile += rows_of(d) * cols_of(c);
            all_additions += additions;
            shared.push((lead ^ 2, d, is_sparse));
        }

        // A transform over the far columns and the dot products, for each b and d.
        for terms in terms.chunk_by(|x, y| (x.b, x.d) == (y.b, y.d)) {
            let ShapeTerm { b, d, .. } = terms[0];
            let (additions, _) =
                transform(far.cols(), b, terms.iter().map(|term| far.cols() - term.c));
            let products = terms.iter().map(|term| cols_of(term.c) as f64 * PRODUCT + 2.0 * CALL);
            let row = cols_of(b) as f64 * MOVE + additions * ADDITION + products.sum::<f64>();
            cycles += tiles * rows_of(d) as f64 * row;
            between += rows_of(d) * cols_of(b);
            all_additions += additions;
        }

        let sixteens = tiles * per_tile as f64 + (between + joined) as f64;
        Some(Self { cycles, bytes: sixteens * 64.0 + all_additions * 2.0 + side_bytes, shared })
    }
}

/// The additions in a zeta transform from sets of `base` out of `len` lines to each of `sizes`, and
/// the largest power of two that it divided by. Each size was reached from the base at once, or one
/// line at a time from the size before, whichever was cheaper.
fn transform(len: usize, base: usize, sizes: impl IntoIterator<Item = usize>) -> (f64, f64) {
    let cost = |from: usize, to: usize| binomial(len, to) * (binomial(to, from) + 2);
    let (mut additions, mut headroom, mut at) = (0, 1, base);
    for to in sizes.into_iter().filter(|&to| to != base).collect::<BTreeSet<_>>() {
        let (direct, stepwise) = (cost(base, to), (at..to).map(|from| cost(from, from + 1)).sum());
        additions += direct.min(stepwise);
        if stepwise < direct {
            headroom = (at..to)
                .map(|from| 1 << (from + 1 - base).trailing_zeros())
                .fold(headroom, u32::max);
        }
        at = to;
    }
    (additions as f64, headroom.into())
}

/// A whole job's seconds, with a penalty for memory. `units` gives each one's case. The way up that
/// has less is taken.
pub(crate) fn burden(
    boards: &[SubBoard; 4],
    cases: &[&CaseCost],
    units: impl Iterator<Item = usize>,
) -> f64 {
    let mut cycles = 0.0;
    let shared: BTreeSet<_> = cases.iter().flat_map(|case| &case.shared).collect();
    for &(corner, queens, _) in shared {
        let board = &boards[corner];
        cycles +=
            binomial(board.rows(), queens) as f64 * SideSize::new(board, queens, queens).building();
    }
    cycles += units.map(|case| cases[case].cycles).sum::<f64>();
    let bytes = cases.iter().map(|case| case.bytes).fold(0.0, f64::max);
    (cycles + bytes) / 2.2e9 * (1.0 + bytes as u64 as f64 / 4e9)
}
