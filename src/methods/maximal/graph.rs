//! The free squares as a graph, and the nodes of the search on it.
//!
//! A *vertex* is a free square; or, where only symmetric placements count, a whole orbit of them.
//! Its queens *cover* the vertices that they stand on or attack, and that relation is mutual.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::bits::members;
use crate::error::{Error, Result};
use crate::job::Task;
use crate::methods::Pick;
use crate::problem::{AttackTable, Motion, Square};

/// Those of 64 x 64. The table then takes 2 MB.
const MAX_SQUARES: u128 = 1 << 12;

/// The search recurses once for each queen.
const MAX_QUEENS: u64 = 1 << 9;

/// Some queens, and all the maximal placements that are still to be made of them.
#[derive(Clone)]
pub(crate) struct Node {
    /// The vertices that are not covered yet, a bit for each.
    pub(super) open: Vec<u64>,
    /// Those of them that may take queens. The others were tried before, or attack themselves.
    pub(super) allowed: Vec<u64>,
    pub(super) queens: usize,
}

impl Node {
    /// The vertices that may take queens, ascending.
    pub fn allowed(&self) -> impl Iterator<Item = usize> {
        vertices(&self.allowed)
    }

    /// Keeps queens off a vertex, which must still be covered.
    pub fn forbid(&mut self, vertex: usize) {
        self.allowed[vertex / 64] &= !(1 << (vertex % 64));
    }
}

/// A clone is cheap.
#[derive(Clone)]
pub(crate) struct Graph {
    /// For each vertex, its squares in the area's box. The first is the first in reading order.
    orbits: Arc<[Vec<Square>]>,
    table: Arc<AttackTable>,
    root: Node,
    has_orbits: bool,
}

impl Graph {
    /// For the task's placements that all the `motions` fix. Each keeps the area and its rules.
    /// The vertices are in reading order.
    pub fn new(task: &Task, motions: &[Motion]) -> Result<Self> {
        Self::picked(task, motions, Pick::Usual)
    }

    /// Every choice of the search goes by the order of the vertices. So a twin starts them a third
    /// of the way in, which no symmetry undoes.
    pub(super) fn picked(Task { area, ks }: &Task, motions: &[Motion], pick: Pick) -> Result<Self> {
        let fits = area.size() <= MAX_SQUARES && *ks.end() <= MAX_QUEENS;
        let squares = area.squares().filter(|_| fits).ok_or_else(|| {
            Error::out_of_reach(format!(
                "the search for maximal placements is limited to {MAX_SQUARES} free squares and \
                 {MAX_QUEENS} queens; here there are {} and {}",
                area.size(),
                ks.end()
            ))
        })?;
        let (mut orbits, mut seen) = (Vec::new(), FxHashSet::default());
        for first in squares {
            let (mut orbit, mut done) = (Vec::from_iter(seen.insert(first).then_some(first)), 0);
            while let Some(&square) = orbit.get(done) {
                let images = motions.iter().map(|by| by.apply(square, area.rows(), area.cols()));
                orbit.extend(images.filter(|&image| seen.insert(image)));
                done += 1;
            }
            orbits.extend((done > 0).then_some(orbit));
        }
        let start = if pick == Pick::Twin { orbits.len() / 3 } else { 0 };
        orbits.rotate_left(start);

        let firsts = |word: &[Vec<Square>]| word.iter().map(|orbit| orbit[0]).collect();
        let words: Vec<Vec<_>> = orbits.chunks(64).map(firsts).collect();
        let open: Vec<_> = words.iter().map(|word| u64::MAX >> (64 - word.len())).collect();
        let mut root = Node { allowed: open.clone(), open, queens: 0 };
        for (vertex, orbit) in orbits.iter().enumerate() {
            if orbit[1..].iter().any(|&other| area.rules().clash(orbit[0], other)) {
                root.forbid(vertex);
            }
        }
        let table = AttackTable::of_orbits(area.rules(), &words, orbits.iter()).into();
        let has_orbits = orbits.iter().any(|orbit| orbit.len() > 1);
        Ok(Self { orbits: orbits.into(), table, root, has_orbits })
    }

    /// The empty board.
    pub fn root(&self) -> Node {
        self.root.clone()
    }

    pub fn squares(&self, vertex: usize) -> &[Square] {
        &self.orbits[vertex]
    }

    /// The node with queens on an open vertex too.
    #[inline(always)]
    pub fn child(&self, node: &Node, vertex: usize) -> Node {
        let spared =
            |set: &[u64]| set.iter().zip(self.spared(vertex)).map(|(a, b)| a & b).collect();
        let queens = node.queens + self.orbits[vertex].len();
        Node { open: spared(&node.open), allowed: spared(&node.allowed), queens }
    }

    pub(super) fn len(&self) -> usize {
        self.orbits.len()
    }

    pub(super) fn bytes(&self) -> usize {
        self.table.bytes() + 64 * self.len()
    }

    /// The vertices that this one does not cover.
    #[inline(always)]
    pub(super) fn spared(&self, vertex: usize) -> &[u64] {
        self.table.spared((vertex / 64, vertex % 64))
    }

    /// How many of a `set` of vertices this one covers.
    #[inline(always)]
    pub(super) fn covers(&self, vertex: usize, set: &[u64]) -> usize {
        let mut covered = 0;
        for (word, spared) in set.iter().zip(self.spared(vertex)) {
            covered += (word & !spared).count_ones() as usize;
        }
        covered
    }

    /// The allowed vertices that cover the *pivot*: the first open vertex of those that have the
    /// fewest such ways to be covered. The units rest on this choice, so it must never change.
    #[inline(always)]
    pub(super) fn ways(&self, node: &Node) -> Vec<u64> {
        let mut best = (usize::MAX, 0);
        for vertex in vertices(&node.open) {
            best = best.min((self.covers(vertex, &node.allowed), vertex));
        }
        node.allowed.iter().zip(self.spared(best.1)).map(|(word, spared)| word & !spared).collect()
    }

    /// The queens that an allowed vertex brings, if all bring the same.
    pub(super) fn common_size(&self, node: &Node) -> Option<usize> {
        if !self.has_orbits {
            return Some(1);
        }
        let mut sizes = node.allowed().map(|vertex| self.orbits[vertex].len());
        sizes.next().filter(|&first| sizes.all(|size| size == first))
    }
}

/// The members of a set, ascending.
#[inline(always)]
pub(super) fn vertices(set: &[u64]) -> impl Iterator<Item = usize> {
    set.iter().enumerate().flat_map(|(word, &bits)| members(bits).map(move |bit| 64 * word + bit))
}

#[inline(always)]
pub(super) fn size(set: &[u64]) -> usize {
    set.iter().map(|word| word.count_ones() as usize).sum()
}

#[inline(always)]
pub(super) fn holds(set: &[u64], vertex: usize) -> bool {
    set[vertex / 64] >> (vertex % 64) & 1 == 1
}
