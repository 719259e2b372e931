//! A pattern's layings, up to translation, as lattice points.
//!
//! With one point held at the origin, each shared line is a linear equation in the other points'
//! coordinates. The integer solutions are the integer combinations of a basis, each exactly once.
//! For two points on a rising diagonal, the basis is one vector: it moves the second by (-1, 1).

use super::MAX_POINTS;
use super::pattern::{FAMILIES, Pattern};
use crate::bits::members;
use crate::problem::Direction;

/// A row and a column for each point.
pub(super) type Laying = [[i64; 2]; MAX_POINTS];

/// The layings with one point at (0, 0): a start, plus any whole multiples of the basis vectors.
pub(super) struct Lattice {
    /// `None` for the laying with all points on one square. The lattice is then its own half turn.
    pub start: Option<Laying>,
    /// In echelon form: each vector moves a coordinate that no later vector moves.
    pub basis: Vec<Laying>,
}

/// The [basis](Lattice::basis) of the layings with `origin` at (0, 0).
pub(super) fn basis(pattern: &Pattern, origin: usize) -> Vec<Laying> {
    solve(pattern, origin, None, |_, _, _| 0).expect("no gap is in the way").basis
}

/// The layings where each point's line is a `gap` beyond its mate's. `None` if none is whole.
///
/// The gaps are multiplied by a further unknown, which makes the equations homogeneous again. The
/// start is a solution where that unknown is 1.
pub(super) fn with_gaps(
    pattern: &Pattern,
    origin: usize,
    gap: impl Fn(Direction, usize, usize) -> i64,
) -> Option<Lattice> {
    solve(pattern, origin, members(!pattern.points()).next(), gap)
}

/// The further unknown, if there is one, is held as the row of a `spare` point.
fn solve(
    pattern: &Pattern,
    origin: usize,
    spare: Option<usize>,
    gap: impl Fn(Direction, usize, usize) -> i64,
) -> Option<Lattice> {
    let scale = |vector: &Laying| spare.map_or(0, |spare| vector[spare][0]);
    let coordinates: Vec<_> =
        tightest_first(pattern, origin).flat_map(|point| [(point, 0), (point, 1)]).collect();
    let unit = |(point, axis): (usize, usize)| {
        let mut vector = Laying::default();
        vector[point][axis] = 1;
        vector
    };
    let unknowns = coordinates.iter().copied().chain(spare.map(|spare| (spare, 0)));
    let mut free: Vec<_> = unknowns.map(unit).collect();
    for family in FAMILIES {
        let line = |[row, col]: [i64; 2]| family.form(row, col);
        for point in members(pattern.points()) {
            if let Some(mate) = members(pattern.mates(point, family)).find(|&mate| mate > point) {
                let gap = gap(family, point, mate);
                isolate(&mut free, |v| line(v[point]) - line(v[mate]) - gap * scale(v));
            }
        }
    }
    let mut start = None;
    if let Some(spare) = spare {
        let mut least = isolate(&mut free, scale).filter(|least| scale(least).abs() == 1)?;
        let sign = std::mem::take(&mut least[spare][0]);
        start = Some(least.map(|point| point.map(|coordinate| sign * coordinate)));
    }
    let pivot = |(point, axis): (usize, usize)| {
        let pivot = isolate(&mut free, |vector| vector[point][axis])?;
        // This keeps the start near the origin.
        if let Some(start) = &mut start {
            subtract(start, start[point][axis] / pivot[point][axis], &pivot);
        }
        Some(pivot)
    };
    let basis = coordinates.into_iter().filter_map(pivot).collect();
    Some(Lattice { start, basis })
}

fn subtract(vector: &mut Laying, times: i64, other: &Laying) {
    let pairs = vector.as_flattened_mut().iter_mut().zip(other.as_flattened());
    pairs.for_each(|(coordinate, step)| *coordinate -= times * step);
}

/// The points other than `origin`, in a greedy order: next comes the one that shares the most lines
/// with those before it. The last basis vector, that of the innermost loop, then moves few points.
fn tightest_first(pattern: &Pattern, origin: usize) -> impl Iterator<Item = usize> {
    let mut placed = 1 << origin;
    std::iter::from_fn(move || {
        let rest = members(pattern.points() & !placed);
        let next = rest.max_by_key(|&point| pattern.lines_shared(point, placed))?;
        placed |= 1 << next;
        Some(next)
    })
}

/// Euclid's algorithm on vectors: changes the basis until at most one vector has a `value` other
/// than 0, and takes that one out. The rest span exactly the layings whose value is 0.
fn isolate(basis: &mut Vec<Laying>, value: impl Fn(&Laying) -> i64) -> Option<Laying> {
    let first = basis.iter().position(|vector| value(vector) != 0)?;
    let mut pivot = basis.remove(first);
    for vector in &mut basis[first..] {
        while value(vector) != 0 {
            let times = value(&pivot) / value(vector);
            subtract(&mut pivot, times, vector);
            std::mem::swap(&mut pivot, vector);
        }
    }
    Some(pivot)
}
