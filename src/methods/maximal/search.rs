//! Bron and Kerbosch's search with a pivot, which meets each maximal placement once.
//!
//! Take any open vertex, the pivot. A maximal placement covers it, so one of the pivot's few *ways*
//! holds a queen. Try each in turn, and forbid it in the later turns. On the empty 3 x 3:
//!
//! ```text
//! 1 2 3     The corner has seven ways. The third child has a queen on 3, and none on 1 or 2.
//! 4 5 .
//! 6 . 7
//! ```

use std::ops::RangeInclusive;

use super::endgame::{Endgame, VERTICES};
use super::graph::{Graph, Node, size, vertices};
use crate::job::{Stop, Stopped};
use crate::problem::Square;
use crate::simd::Kernel;

/// With fewer open vertices, it is quicker to look for placements than to ask if there are any.
const FEW_VERTICES: usize = 16;

/// So it is where more queens than this may follow, since a count could then run to billions.
const FEW_QUEENS: usize = 10;

/// The placements that are being collected.
struct Collection<'a> {
    /// The vertices of the present node's queens.
    chosen: Vec<usize>,
    found: Vec<Vec<Square>>,
    limit: usize,
    is_wanted: &'a dyn Fn() -> bool,
}

/// One thread's means of searching a graph.
pub(crate) struct Search {
    graph: Graph,
    ks: RangeInclusive<usize>,
    kernel: Kernel,
    endgame: Endgame,
}

impl Search {
    /// For the placements of `ks` queens, which the graph was made for.
    pub fn new(graph: Graph, ks: &RangeInclusive<u64>, kernel: Kernel) -> Self {
        let ks = *ks.start() as usize..=*ks.end() as usize;
        Self { graph, ks, kernel, endgame: Endgame::default() }
    }

    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// The node's placements for each k. They are counted one by one, so no run overflows a `u64`.
    pub(super) fn count(&mut self, node: &Node, stop: &Stop) -> Result<Vec<u64>, Stopped> {
        let mut counts = vec![0; self.ks.end() + 1];
        self.add(node.clone(), &mut counts, stop)?;
        Ok(counts.split_off(*self.ks.start()))
    }

    fn add(&mut self, mut node: Node, counts: &mut [u64], stop: &Stop) -> Result<(), Stopped> {
        match step(&self.graph, &node, *self.ks.end(), self.kernel, VERTICES) {
            Step::Dead => {}
            Step::Maximal => counts[node.queens] += 1,
            Step::Endgame { each } => {
                let mut found = [0; VERTICES];
                let found = &mut found[..VERTICES.min((self.ks.end() - node.queens) / each)];
                self.endgame.count(self.kernel, (&self.graph, &node), found, stop)?;
                for (added, found) in (1..).zip(found) {
                    counts[node.queens + added * each] += *found;
                }
            }
            Step::Branch { ways } => {
                stop.check()?;
                for way in vertices(&ways) {
                    self.add(self.graph.child(&node, way), counts, stop)?;
                    node.forbid(way);
                }
            }
        }
        Ok(())
    }

    /// Up to `limit` of the node's placements, in the area's box. `chosen` are the vertices of the
    /// node's own queens. It ends early once `is_wanted` says no.
    pub fn collect(
        &mut self,
        node: &Node,
        chosen: &[usize],
        limit: usize,
        is_wanted: &dyn Fn() -> bool,
        stop: &Stop,
    ) -> Result<Vec<Vec<Square>>, Stopped> {
        let mut into = Collection { chosen: chosen.to_vec(), found: Vec::new(), limit, is_wanted };
        self.visit(node.clone(), &mut into, stop)?;
        Ok(into.found)
    }

    fn visit(&mut self, mut node: Node, into: &mut Collection, stop: &Stop) -> Result<(), Stopped> {
        stop.check()?;
        // The endgame knows no placements, but it is far quicker to tell that there are none.
        let is_hopeless = (FEW_VERTICES..=VERTICES).contains(&size(&node.open))
            && node.queens + FEW_QUEENS >= *self.ks.end()
            && self.count(&node, stop)?.iter().all(|&count| count == 0);
        if is_hopeless {
            return Ok(());
        }
        match step(&self.graph, &node, *self.ks.end(), self.kernel, 0) {
            Step::Maximal if self.ks.contains(&node.queens) => {
                let queens = into.chosen.iter().flat_map(|&vertex| self.graph.squares(vertex));
                into.found.push(queens.copied().collect());
            }
            Step::Branch { ways } => {
                for way in vertices(&ways) {
                    if into.found.len() == into.limit || !(into.is_wanted)() {
                        break;
                    }
                    into.chosen.push(way);
                    self.visit(self.graph.child(&node, way), into, stop)?;
                    into.chosen.pop();
                    node.forbid(way);
                }
            }
            _ => {}
        }
        Ok(())
    }
}

/// What to do with a node.
pub(super) enum Step {
    Dead,
    Maximal,
    /// Each allowed vertex brings this many queens, and there is room for one.
    Endgame {
        each: usize,
    },
    Branch {
        ways: Vec<u64>,
    },
}

/// For placements of up to `most` queens, where the endgame takes up to `small` open vertices.
pub(super) fn step(graph: &Graph, node: &Node, most: usize, kernel: Kernel, small: usize) -> Step {
    let Some(left) = most.checked_sub(node.queens) else { return Step::Dead };
    kernel.enable(
        #[inline(always)]
        || {
            let open = size(&node.open);
            if open == 0 {
                return Step::Maximal;
            }
            // Some queen must cover her share of what is open.
            let mut allowed = node.allowed();
            loop {
                match allowed.next() {
                    Some(vertex) if graph.covers(vertex, &node.open) * left >= open => break,
                    Some(_) => {}
                    None => return Step::Dead,
                }
            }
            match (open <= small).then(|| graph.common_size(node)).flatten() {
                Some(each) if each > left => Step::Dead,
                Some(each) => Step::Endgame { each },
                None => Step::Branch { ways: graph.ways(node) },
            }
        },
    )
}
