//! The search once 64 vertices at most are open, which is nearly all of it.
//!
//! The open vertices are numbered afresh, so that a set of them is one word. Depth first, the time
//! would then go to branches that the CPU cannot predict. So the search goes a level at a time.
//! A level is a list of nodes, and a *pass* over it takes one child of each:
//!
//! ```text
//! node    open     allowed             ways
//! child   open - C allowed - C                     v is the lowest way, and C is all that it covers
//! rest    open     allowed - v         ways - v
//! ```
//!
//! The child goes on the next level's list, and the rest back on its own. Both are always written,
//! and only the lengths say whether they are kept. So a pass has no branch, and suits vectors.
//!
//! The best pivot would cost more to find than it saves. Here it is the lowest open vertex that
//! is not allowed, since those tend to have few ways; or else the lowest of all.

use super::graph::{Graph, Node, holds, vertices};
use crate::bits::members;
use crate::bits::words::{MAX_WORDS, OneWord, Words};
use crate::job::{Stop, Stopped};
use crate::simd::Kernel;

/// The most open vertices.
pub(super) const VERTICES: usize = 64;

/// The most nodes of a level. When the next one might fill up, that is searched first.
const NODES: usize = 512;

/// One set for each node of a level, and room for a vector that starts at the last.
#[derive(Clone)]
struct Column([u64; NODES + MAX_WORDS]);

impl Column {
    #[inline(always)]
    fn read<W: Words>(&self, words: W, at: usize) -> W::Words {
        words.read(self.0[at % NODES..].first_chunk().expect("there is room"))
    }

    #[inline(always)]
    fn write<W: Words>(&mut self, words: W, at: usize, kept: u8, sets: W::Words) {
        words.write(sets, kept, self.0[at % NODES..].first_chunk_mut().expect("there is room"));
    }
}

#[derive(Clone)]
struct Level {
    open: Column,
    allowed: Column,
    /// The allowed vertices that cover the pivot, and are still to be tried.
    ways: Column,
    len: usize,
}

/// The open vertices of a node, as a graph of their own.
struct Small {
    covers: [u64; VERTICES],
    open: u64,
    allowed: u64,
}

/// One thread's buffers.
#[derive(Default)]
pub(super) struct Endgame {
    levels: Vec<Level>,
    /// For each word of the graph's sets, what each open vertex spares of it.
    spared: Vec<[u64; VERTICES]>,
}

impl Endgame {
    pub const BYTES: usize = (VERTICES + 1) * (size_of::<Level>() + 8 * VERTICES);

    /// Adds to `found[i]` the ways to cover all that is open with i + 1 more vertices. From 1 to
    /// [`VERTICES`] are open, and `found` is not empty.
    pub fn count(
        &mut self,
        kernel: Kernel,
        (graph, node): (&Graph, &Node),
        found: &mut [u64],
        stop: &Stop,
    ) -> Result<(), Stopped> {
        if self.levels.len() <= found.len() {
            let column = || Column([0; _]);
            let empty = Level { open: column(), allowed: column(), ways: column(), len: 0 };
            self.levels.resize(found.len() + 1, empty);
        }
        self.spared.resize(node.open.len(), [0; VERTICES]);
        #[cfg(target_arch = "x86_64")]
        if kernel == Kernel::Avx512 {
            return crate::simd::dispatch!(@ avx512::Avx512, words => {
                self.search(words, (graph, node), found, stop)
            });
        }
        kernel.enable(
            #[inline(always)]
            || self.search(OneWord, (graph, node), found, stop),
        )
    }

    #[inline(always)]
    fn renumber(&mut self, graph: &Graph, node: &Node) -> Small {
        let mut small = Small { covers: [0; VERTICES], open: 0, allowed: 0 };
        for (new, old) in vertices(&node.open).enumerate() {
            small.open |= 1 << new;
            small.allowed |= u64::from(holds(&node.allowed, old)) << new;
            for (column, &word) in self.spared.iter_mut().zip(graph.spared(old)) {
                column[new] = word;
            }
        }
        // One bit of every set at a time, which the compiler turns into vector code.
        for (new, old) in vertices(&node.open).enumerate() {
            let turn = new.wrapping_sub(old) as u32;
            for (covers, spared) in small.covers.iter_mut().zip(&self.spared[old / 64]) {
                *covers |= !spared.rotate_left(turn) & 1 << new;
            }
        }
        small
    }

    #[inline(always)]
    fn search<W: Words>(
        &mut self,
        words: W,
        (graph, node): (&Graph, &Node),
        found: &mut [u64],
        stop: &Stop,
    ) -> Result<(), Stopped> {
        let small = &self.renumber(graph, node);
        // At the root, the best pivot does pay.
        let mut ways = small.allowed;
        for vertex in members(small.open) {
            let own = small.covers[vertex] & small.allowed;
            ways = if own.count_ones() < ways.count_ones() { own } else { ways };
        }
        let root = &mut self.levels[0];
        (root.open.0[0], root.allowed.0[0], root.ways.0[0]) = (small.open, small.allowed, ways);
        root.len = usize::from(ways != 0);
        let mut depth = 0;
        loop {
            let [level, next] = self.levels[depth..].first_chunk_mut().expect("there is a next");
            if level.len == 0 {
                let Some(above) = depth.checked_sub(1) else { return Ok(()) };
                depth = above;
                continue;
            }
            stop.check()?;
            next.len = 0;
            while level.len > 0 && next.len + level.len < NODES {
                found[depth] += level.pass(words, small, next);
            }
            let left = found.len() - depth - 1;
            if left == 2 {
                next.keep_those_for_two(words, small);
            }
            if left > 0 {
                next.choose_pivots(words, small);
                depth += 1;
            }
        }
    }
}

impl Level {
    /// Where each vector of nodes starts, and which of its words are nodes.
    #[inline(always)]
    fn vectors<W: Words>(&self) -> impl Iterator<Item = (usize, u8)> + use<W> {
        let len = self.len;
        (0..len).step_by(W::LEN).map(move |at| (at, ((1_u32 << W::LEN.min(len - at)) - 1) as u8))
    }

    /// Takes one child of each node, and tells how many of them leave nothing open.
    #[inline(always)]
    fn pass<W: Words>(&mut self, w: W, small: &Small, next: &mut Self) -> u64 {
        let (mut len, mut children, mut found) = (0, next.len, 0);
        for (at, nodes) in self.vectors::<W>() {
            let (open, allowed) = (self.open.read(w, at), self.allowed.read(w, at));
            let ways = self.ways.read(w, at);

            let covered = w.at_lowest(&small.covers, ways);
            let (still_open, still_allowed) =
                (w.without(open, covered), w.without(allowed, covered));
            found += u64::from((nodes & !w.not_empty(still_open)).count_ones());
            let kept = nodes & w.not_empty(still_allowed);
            next.open.write(w, children, kept, still_open);
            next.allowed.write(w, children, kept, still_allowed);
            children += kept.count_ones() as usize;

            let rest = w.without_lowest(ways);
            let kept = nodes & w.not_empty(rest);
            self.open.write(w, len, kept, open);
            self.allowed.write(w, len, kept, w.without(allowed, w.without(ways, rest)));
            self.ways.write(w, len, kept, rest);
            len += kept.count_ones() as usize;
        }
        (self.len, next.len) = (len, children);
        found
    }

    /// If two more vertices are to cover all that is open, one of them must cover half.
    #[inline(always)]
    fn keep_those_for_two<W: Words>(&mut self, w: W, small: &Small) {
        let mut len = 0;
        for (at, nodes) in self.vectors::<W>() {
            let (open, allowed) = (self.open.read(w, at), self.allowed.read(w, at));
            let mut kept = 0;
            for vertex in members(small.allowed) {
                let covered = w.repeat(small.covers[vertex]);
                let covers_half = w.as_many(w.both(open, covered), w.without(open, covered));
                kept |= nodes & covers_half & w.not_empty(w.both(allowed, w.repeat(1 << vertex)));
            }
            self.open.write(w, len, kept, open);
            self.allowed.write(w, len, kept, allowed);
            len += kept.count_ones() as usize;
        }
        self.len = len;
    }

    /// Gives each node its ways, and drops those that have none.
    #[inline(always)]
    fn choose_pivots<W: Words>(&mut self, w: W, small: &Small) {
        let mut len = 0;
        for (at, nodes) in self.vectors::<W>() {
            let (open, allowed) = (self.open.read(w, at), self.allowed.read(w, at));
            let pivots = w.or_else(w.without(open, allowed), open);
            let ways = w.both(w.at_lowest(&small.covers, pivots), allowed);
            let kept = nodes & w.not_empty(ways);
            self.open.write(w, len, kept, open);
            self.allowed.write(w, len, kept, allowed);
            self.ways.write(w, len, kept, ways);
            len += kept.count_ones() as usize;
        }
        self.len = len;
    }
}
