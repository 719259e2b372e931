//! Maximal placements, in a listing's order.
//!
//! The search that counts them finds them in an order of its own. So it is asked for a *batch* at a
//! time, which is sorted: all those that agree in their first rows. Where those are too many, one
//! more row is decided first.

use std::cmp::Reverse;
use std::num::NonZero;
use std::ops::ControlFlow::{Break, Continue};

use super::driver::Gauge;
use crate::api::Counter;
use crate::engine::Watch;
use crate::error::Result;
use crate::job::{Stop, Task};
use crate::methods::maximal::{Graph, Maximal, Node, Search};
use crate::problem::{Motion, Square, Turn};

const BATCH: usize = 1 << 12;

/// The search checks its stop every few microseconds.
const CHECKS_A_POLL: NonZero<u8> = NonZero::new(64).unwrap();

pub(super) struct Batches {
    search: Search,
    /// What is still to be searched, the next one last: each node with the vertices of its queens.
    nodes: Vec<(Node, Vec<usize>)>,
    /// The rest of a batch, the next one last.
    batch: Vec<Vec<Square>>,
}

impl Batches {
    pub fn new(task: &Task, turn: Option<Turn>, counter: &Counter) -> Result<Self> {
        counter.control.check_memory("listing", Maximal::MOST_MEMORY)?;
        let graph = Graph::new(task, turn.map(|turn| Motion::from(turn.symmetry())).as_slice())?;
        let nodes = vec![(graph.root(), Vec::new())];
        let search = Search::new(graph, &task.ks, counter.usable_kernel()?);
        Ok(Self { search, nodes, batch: Vec::new() })
    }

    /// The next placement's added queens, in the area's box and in reading order.
    pub fn next(&mut self, gauge: &mut Gauge, watch: Watch) -> Result<Option<Vec<Square>>> {
        while self.batch.is_empty()
            && let Some((node, chosen)) = self.nodes.last()
        {
            let mut poll =
                || gauge.show(0.0, watch).map_or(Break(()), |()| Continue(CHECKS_A_POLL));
            let collect = |stop: &Stop| self.search.collect(node, chosen, BATCH, &|| true, stop);
            let mut batch = Stop::polling(&mut poll, collect)?;
            let (node, chosen) = self.nodes.pop().expect("it was just searched");
            if batch.len() == BATCH {
                self.decide_a_row(node, chosen);
                continue;
            }
            let order = |queen: &Square| (Reverse(queen.row()), queen.col());
            batch.iter_mut().for_each(|queens| queens.sort_unstable());
            batch.sort_unstable_by(|a, b| b.iter().map(order).cmp(a.iter().map(order)));
            self.batch = batch;
        }
        Ok(self.batch.pop())
    }

    /// The first row that may take a queen is left empty, and then gets each from the left.
    fn decide_a_row(&mut self, mut node: Node, chosen: Vec<usize>) {
        let graph = self.search.graph();
        let row = |vertex: usize| graph.squares(vertex)[0].row();
        let first = node.allowed().next().map(row);
        let in_row: Vec<_> = node.allowed().take_while(|&v| Some(row(v)) == first).collect();
        for &vertex in in_row.iter().rev() {
            self.nodes.push((graph.child(&node, vertex), [&chosen[..], &[vertex]].concat()));
            node.forbid(vertex);
        }
        self.nodes.push((node, chosen));
    }
}
