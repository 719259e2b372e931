//! Visits the layings that fit on a board, up to translation, and reports their bounding boxes.
//!
//! These are the lattice points of a polytope. One loop runs over the multiples of each basis
//! vector. A coordinate is final in the loop of the last vector that moves it. There it bounds the
//! multiples, since it must fit the board, and in the inner loops it is part of the bounding box.
//!
//! In a lattice without a start, negating a laying gives another, its *half turn*, with a box of the
//! same size. So only one of each such pair is walked.

use std::array::from_fn;

use super::MAX_POINTS;
use super::lattice::{Lattice, Laying};
use super::sweep::{Extent, InnerLoop, Mover, Span};
use crate::job::{Stop, Stopped};

/// Calls `visit(extent, times)` so that each laying whose box fits within `sides` counts once.
/// A laying and its half turn have one visit between them, with the extent of either.
pub(super) fn walk(
    lattice: &Lattice,
    sides: [i64; 2],
    stop: &Stop,
    mut visit: impl FnMut(Extent, u64),
) -> Result<(), Stopped> {
    unswept(lattice, sides).into_iter().for_each(|extent| visit(extent, 1));
    let times = times(lattice);
    sweeps(lattice, sides, stop, |sweep, _| {
        sweep.layings().for_each(|(_, extent)| visit(extent, times))
    })
}

/// How many layings each one in the [`sweeps`] stands for.
pub(super) fn times(lattice: &Lattice) -> u64 {
    if lattice.start.is_some() { 1 } else { 2 }
}

/// The box of the one laying that is in no sweep, if there is one and it fits.
pub(super) fn unswept(lattice: &Lattice, sides: [i64; 2]) -> Option<Extent> {
    match lattice.start {
        None => Some(Extent::default()),
        Some(_) if lattice.basis.is_empty() => standing(lattice, sides),
        Some(_) => None,
    }
}

/// The box of the coordinates that no basis vector moves, if it fits.
fn standing(Lattice { start, basis }: &Lattice, sides: [i64; 2]) -> Option<Extent> {
    let span = |axis: usize| {
        let stands = |&point: &usize| basis.iter().all(|vector| vector[point][axis] == 0);
        let coordinates = (0..MAX_POINTS).filter(stands).map(|p| start.map_or(0, |s| s[p][axis]));
        Some(coordinates.fold(Span::default(), Span::including))
            .filter(|s| s.spread() < sides[axis])
    };
    Some([span(0)?, span(1)?])
}

/// Calls `visit(laying, [height, width])` once for each laying whose box fits within `sides`, moved
/// to the board's top left corner.
pub(super) fn in_corner(
    basis: &[Laying],
    sides: [i64; 2],
    stop: &Stop,
    mut visit: impl FnMut(&Laying, [i64; 2]),
) -> Result<(), Stopped> {
    let plus = |laying: Laying, (vector, &times): (&Laying, &i64)| -> Laying {
        from_fn(|point| from_fn(|axis| laying[point][axis] + times * vector[point][axis]))
    };
    visit(&Laying::default(), [0, 0]);
    let [outer @ .., last] = basis else { return Ok(()) };
    let lattice = Lattice { start: None, basis: basis.to_vec() };
    sweeps(&lattice, sides, stop, |sweep, multiples| {
        let start = outer.iter().zip(multiples).fold(Laying::default(), plus);
        for (multiple, extent) in sweep.layings().take_while(|_| stop.check().is_ok()) {
            let (laying, size) = (plus(start, (last, &multiple)), extent.map(Span::spread));
            visit(&from_fn(|p| from_fn(|axis| laying[p][axis] - extent[axis].low)), size);
            visit(&from_fn(|p| from_fn(|axis| extent[axis].high - laying[p][axis])), size);
        }
    })?;
    stop.check()
}

/// Hands over the innermost loops. Without a start, they hold one of each laying and its half turn,
/// and leave out the laying with all points on one square, which is its own.
pub(super) fn sweeps(
    lattice: &Lattice,
    sides: [i64; 2],
    stop: &Stop,
    mut visit: impl FnMut(&InnerLoop, &Multiples),
) -> Result<(), Stopped> {
    let Lattice { start, basis } = lattice;
    if let Some(start) = start {
        // The start is as a first basis vector, whose multiple stays 1.
        let Some(extent) = standing(lattice, sides) else { return Ok(()) };
        let mut loops = loops(&[&[*start], &basis[..]].concat(), sides);
        return descend(&mut loops[1..], i64::MIN, &mut [1; _], extent, stop, &mut visit);
    }
    let mut loops = loops(basis, sides);
    // Of a laying and its half turn, just one has a positive multiple as its first that is not 0.
    (0..basis.len()).try_for_each(|level| {
        descend(&mut loops[level..], 1, &mut [0; _], Extent::default(), stop, &mut visit)
    })
}

/// A number for each basis vector.
type Multiples = [i64; MAX_POINTS];

/// The loop over one basis vector.
struct Loop {
    level: usize,
    sweep: InnerLoop,
    /// For each axis and each of the sweep's movers, how far every basis vector moves it.
    moves: [Vec<Multiples>; 2],
}

fn loops(basis: &[Laying], sides: [i64; 2]) -> Vec<Loop> {
    let empty = |level| Loop { level, sweep: InnerLoop::new(sides), moves: Default::default() };
    let mut loops: Vec<_> = (0..basis.len()).map(empty).collect();
    for (point, axis) in (0..MAX_POINTS).flat_map(|point| [(point, 0), (point, 1)]) {
        let moves = from_fn(|level| basis.get(level).map_or(0, |v| v[point][axis]));
        if let Some(level) = moves.iter().rposition(|&speed| speed != 0)
            && !loops[level].moves[axis].contains(&moves)
        {
            loops[level].moves[axis].push(moves);
            loops[level].sweep.movers[axis].push(Mover::new(moves[level]));
        }
    }
    loops
}

/// Runs the outermost of `loops`, from the multiple `least` or above, and the others within it.
fn descend(
    loops: &mut [Loop],
    least: i64,
    multiples: &mut Multiples,
    extent: Extent,
    stop: &Stop,
    visit: &mut impl FnMut(&InnerLoop, &Multiples),
) -> Result<(), Stopped> {
    stop.check()?;
    let [Loop { level, sweep, moves }, inner @ ..] = loops else { return Ok(()) };
    for (movers, moves) in sweep.movers.iter_mut().zip(moves) {
        for (mover, moves) in movers.iter_mut().zip(moves) {
            mover.start = (0..*level).map(|outer| moves[outer] * multiples[outer]).sum();
        }
    }
    sweep.begin(extent, least);
    if inner.is_empty() {
        visit(sweep, multiples);
        return Ok(());
    }
    sweep.layings().try_for_each(|(multiple, extent)| {
        multiples[*level] = multiple;
        descend(inner, i64::MIN, multiples, extent, stop, visit)
    })
}
