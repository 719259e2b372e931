//! What the groups cost. The constants are measured.
//!
//! The time is that of the forks: one for each different group that branching meets. A probe makes
//! each decision at random, and a group that it meets with chance p stands for 1/p groups. That is
//! Knuth's estimate for a tree. But the cache merges the paths that lead to one group, so p is
//! taken only over the decisions that took away a neighbour of the group: the others could have
//! gone either way.

use fastrand::Rng;

use super::branch::{CACHE_BYTES, ENTRY_BYTES, slot};
use super::graph::{Graph, Set};
use super::{Part, PartKind};
use crate::job::Cost;

const MAX_PROBES: usize = 16;

/// The share of the estimated forks that happen. Paths merge a little more often than is assumed.
const MERGED: f64 = 0.7;

/// Where the groups need r times the cache, forgetting them multiplies the time by r to this power.
const FORGETTING: f64 = 0.5;

pub(super) fn cost(parts: &[Part]) -> Cost {
    let mut total = Cost::default();
    let mut add = |more: Cost| {
        total.seconds += more.seconds;
        total.shared_bytes = total.shared_bytes.saturating_add(more.shared_bytes);
        total.thread_bytes = total.thread_bytes.max(more.thread_bytes);
    };
    for part in parts {
        match &part.kind {
            PartKind::Small(graphs) => {
                graphs.iter().for_each(|graph| add(branching(graph, part.most)));
                let seconds = 6e-8 * (graphs.len() * part.most) as f64;
                add(Cost { seconds, ..Cost::default() });
            }
            PartKind::Sparse(_, graph) => add(branching(graph, part.most)),
            PartKind::Dense(job) => add(job.cost()),
        }
    }
    total
}

fn branching(graph: &Graph, most: usize) -> Cost {
    let squares = graph.attacks.len();
    let (slot, rng) = (slot(squares, most), Rng::with_seed(0));
    let mut prober = Prober { graph, slot, rng, path: Vec::new(), seconds: 0.0, bytes: 0.0 };
    let probes = squares.div_ceil(8).min(MAX_PROBES);
    (0..probes).for_each(|_| prober.probe(graph.all(), most));
    let [seconds, bytes] = [prober.seconds, prober.bytes].map(|sum| MERGED * sum / probes as f64);
    let forgetting = (bytes / CACHE_BYTES as f64).max(1.0).powf(FORGETTING);
    Cost {
        seconds: 1e-6 + seconds * forgetting,
        shared_bytes: (squares * size_of::<Set>()) as u64,
        thread_bytes: (bytes as u64).min(CACHE_BYTES as u64),
    }
}

struct Prober<'a> {
    graph: &'a Graph,
    slot: usize,
    rng: Rng,
    /// For each decision on the way here, the squares that it took away, and its chance.
    path: Vec<(Set, f64)>,
    /// Summed over the probes.
    seconds: f64,
    bytes: f64,
}

impl Prober<'_> {
    fn probe(&mut self, squares: Set, most: usize) {
        for group in self.graph.groups(squares).filter(|group| most > 1 && group.len() > 2) {
            let (size, around) = (group.len() as f64, self.graph.attacked(group));
            let decisive = self.path.iter().filter(|(gone, _)| !(*gone & around).is_empty());
            let stands_for = decisive.map(|(_, chance)| chance).product::<f64>().recip();
            // A sparse group holds a queen for each two or three squares.
            let words = (most as f64).min(size / 2.5) * self.slot as f64 / 64.0;
            self.seconds += stands_for * (5e-7 + 4e-9 * size + (3e-8 + 1e-10 * words) * words);
            self.bytes += stands_for * (ENTRY_BYTES as f64 + 8.0 * words);

            // The estimate varies least if a queen is about as likely here as in a placement.
            let square = group.first().expect("a group has a square");
            let attacked = self.graph.attacks[square] & group;
            let queen = (1.2 + 0.4 * attacked.len() as f64).recip().min(most as f64 / size);
            let (gone, chance, most) = if self.rng.f64() < queen {
                (attacked, queen, most - 1)
            } else {
                (Set::of(square), 1.0 - queen, most)
            };
            self.path.push((gone, chance));
            self.probe(group - gone, most);
            self.path.pop();
        }
    }
}
