//! The units: subtrees of the search, each of which stands for its symmetric images too.
//! **Frozen**: files hold subtotals by these numbers.
//!
//! The node with the most allowed vertices is split, again and again, until there are enough.
//!
//! A node that some symmetries keep is split by an orbit, not by a pivot: there is a child for each
//! set of queens on that orbit, and the rest of the orbit is forbidden. Of the sets that the
//! symmetries exchange, one is kept. On the empty square board the first orbit is the corners:
//!
//! ```text
//! Q . x     x . x
//! . . .     . . .     Four copies of the first, which keeps one mirror. One copy of the second,
//! x . x     x . x     which keeps all eight symmetries and is split by the next orbit.
//! ```

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::graph::{Graph, Node, holds, size, vertices};
use crate::bits::members;
use crate::problem::{Area, Motion, Square, Symmetry};

/// A node with no more allowed vertices than this is not split.
const SMALL: usize = 48;

/// The words that the sets of all units may take, about.
const MAX_WORDS: usize = 1 << 18;

pub(super) struct Unit {
    pub node: Node,
    /// The vertices that hold its queens.
    pub chosen: Vec<usize>,
    /// How many units it stands for: 8 at most.
    pub copies: u64,
    /// The symmetries that keep it, as bits.
    group: u8,
}

/// The units that together hold each placement of up to `most` queens once. The `symmetries` form
/// a group that keeps the graph's squares; with none, the graph may be of orbits. `first` is a vertex
/// that holds a queen in all of them, and that the symmetries keep.
pub(super) fn units(
    (graph, area): (&Graph, &Area),
    symmetries: &[Motion],
    first: Option<usize>,
    most: usize,
) -> Vec<Unit> {
    let group = ((1_u32 << symmetries.len()) - 1) as u8;
    let cutter = Cutter { graph, images: images(graph, area, symmetries) };
    let root = Unit { node: graph.root(), chosen: Vec::new(), copies: 1, group };
    let root = cutter.with(&root, first.as_slice()).expect("one queen is at peace");
    let enough = (graph.len().pow(2) / 16).min(MAX_WORDS / (2 * root.node.open.len()));

    let (mut units, mut largest, mut len) = (Vec::new(), BinaryHeap::new(), 0);
    let mut new = vec![root];
    loop {
        for unit in new.into_iter().filter(|unit| unit.node.queens <= most) {
            let allowed = size(&unit.node.allowed);
            if allowed > SMALL && unit.node.queens < most {
                largest.push((allowed, Reverse(units.len())));
            }
            units.push(Some(unit));
            len += 1;
        }
        let Some((_, Reverse(index))) = largest.pop().filter(|_| len < enough) else { break };
        new = cutter.split(units[index].take().expect("it is split once"));
        len -= 1;
    }
    units.into_iter().flatten().collect()
}

/// About the eighth power of the allowed vertices, up to 2^20.
pub(super) fn weights(units: &[Unit]) -> Vec<u64> {
    let allowed = || units.iter().map(|unit| size(&unit.node.allowed) as u64);
    let most = allowed().max().unwrap_or(0).max(1);
    allowed().map(|allowed| ((128 * allowed / most).pow(8) >> 36).max(1)).collect()
}

/// For each symmetry, where it takes each vertex.
fn images(graph: &Graph, area: &Area, symmetries: &[Motion]) -> Vec<Vec<usize>> {
    let squares = || (0..graph.len()).map(|vertex| graph.squares(vertex)[0]);
    let vertex_of: FxHashMap<_, _> = squares().zip(0..).collect();
    let image = |by: &Motion, square| vertex_of[&by.apply(square, area.rows(), area.cols())];
    symmetries.iter().map(|by| squares().map(|square| image(by, square)).collect()).collect()
}

/// The turns and mirrors of an area. With an `anchor`, each is shifted so that it keeps that square.
pub(super) fn symmetries(area: &Area, anchor: Option<Square>) -> Vec<Motion> {
    let keeping = |symmetry| match anchor {
        Some(anchor) => Motion::taking(symmetry, anchor, anchor, area.rows(), area.cols()),
        None => Motion::from(symmetry),
    };
    Symmetry::ALL.into_iter().filter(|&symmetry| area.has(symmetry)).map(keeping).collect()
}

struct Cutter<'a> {
    graph: &'a Graph,
    images: Vec<Vec<usize>>,
}

impl Cutter<'_> {
    fn split(&self, mut unit: Unit) -> Vec<Unit> {
        let ways = self.graph.ways(&unit.node);
        match vertices(&ways).next() {
            Some(way) if unit.group.count_ones() > 1 => self.by_orbit(unit, way),
            _ => Vec::from_iter(vertices(&ways).filter_map(|way| {
                let child = self.with(&unit, &[way]);
                unit.node.forbid(way);
                child
            })),
        }
    }

    fn by_orbit(&self, mut unit: Unit, vertex: usize) -> Vec<Unit> {
        let mut orbit: Vec<_> = members(unit.group).map(|by| self.images[by][vertex]).collect();
        orbit.sort_unstable();
        orbit.dedup();
        orbit.iter().for_each(|&vertex| unit.node.forbid(vertex));
        let child = |set: u32| {
            let queens: Vec<_> = members(set).map(|nth| orbit[nth]).collect();
            let mut child = self.with(&unit, &queens)?;
            for by in members(unit.group) {
                let mut image: Vec<_> =
                    queens.iter().map(|&queen| self.images[by][queen]).collect();
                image.sort_unstable();
                if image < queens {
                    return None;
                }
                child.group &= !(u8::from(image != queens) << by);
            }
            child.copies *= u64::from(unit.group.count_ones() / child.group.count_ones());
            Some(child)
        };
        (0..1 << orbit.len()).filter_map(child).collect()
    }

    /// The unit with these queens too, if they are at peace.
    fn with(&self, unit: &Unit, queens: &[usize]) -> Option<Unit> {
        let add =
            |node: Node, &queen| holds(&node.open, queen).then(|| self.graph.child(&node, queen));
        let node = queens.iter().try_fold(unit.node.clone(), add)?;
        Some(Unit { node, chosen: [&unit.chosen, queens].concat(), ..*unit })
    }
}
