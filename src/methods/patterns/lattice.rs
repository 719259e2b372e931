//! A pattern's layings, up to translation, as lattice points.
//!
//! With one point held at the origin, each shared line is a linear equation in the other points'
//! coordinates. The integer solutions are the integer combinations of a basis, each exactly once.
//! For two points on a rising diagonal, the basis is one vector: it moves the second by (-1, 1).

use super::MAX_POINTS;
use super::pattern::{FAMILIES, Pattern};
use crate::bits::members;

/// A row and a column for each point.
pub(super) type Laying = [[i64; 2]; MAX_POINTS];

/// A basis of the layings with `origin` at (0, 0), in echelon form: each vector moves a coordinate
/// that no later vector moves.
pub(super) fn basis(pattern: &Pattern, origin: usize) -> Vec<Laying> {
    let coordinates: Vec<_> =
        tightest_first(pattern, origin).flat_map(|point| [(point, 0), (point, 1)]).collect();
    let mut free = vec![Laying::default(); coordinates.len()];
    for (vector, &(point, axis)) in free.iter_mut().zip(&coordinates) {
        vector[point][axis] = 1;
    }
    for family in FAMILIES {
        let line = |[row, col]: [i64; 2]| family.form(row, col);
        for point in members(pattern.points()) {
            if let Some(mate) = members(pattern.mates(point, family)).find(|&mate| mate > point) {
                isolate(&mut free, |vector| line(vector[point]) - line(vector[mate]));
            }
        }
    }
    let pivot = |(point, axis): (usize, usize)| isolate(&mut free, |vector| vector[point][axis]);
    coordinates.into_iter().filter_map(pivot).collect()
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
            let pairs = pivot.as_flattened_mut().iter_mut().zip(vector.as_flattened());
            pairs.for_each(|(coordinate, step)| *coordinate -= times * step);
            std::mem::swap(&mut pivot, vector);
        }
    }
    Some(pivot)
}
