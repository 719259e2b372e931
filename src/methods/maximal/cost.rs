//! The time of the search, by Knuth's estimate: follow random paths down the tree, and let each
//! node on a path stand for as many as the product of the choices above it.

use fastrand::Rng;

use super::cut::Unit;
use super::endgame::VERTICES;
use super::graph::{Graph, size, vertices};
use super::search::{Step, step};
use crate::simd::Kernel;

/// Seconds for a node above the endgame, and more for each word of each open vertex.
const NODE: f64 = 6e-8;
const WORD: f64 = 1e-9;
/// Seconds to start an endgame, and for a node within one.
const ENDGAME: f64 = 5e-7;
const ENDGAME_NODE: f64 = 3e-9;

/// The paths are limited to about this many words at each depth.
const WORDS_TO_SPEND: usize = 1 << 21;

/// For the placements of up to `most` queens. The seed is fixed, so every machine gets the same.
pub(super) fn seconds(graph: &Graph, units: &[Unit], most: usize) -> f64 {
    let (mut rng, words) = (Rng::with_seed(0), graph.len().div_ceil(64));
    let paths = (WORDS_TO_SPEND / (graph.len() * words)).min(units.len().div_ceil(4));
    let mut sum = 0.0;
    for path in 0..paths {
        let mut node = units[path * units.len() / paths].node.clone();
        let (mut times, mut in_endgame) = (units.len() as f64 / paths as f64, false);
        loop {
            let open = size(&node.open);
            let own = if in_endgame { ENDGAME_NODE } else { NODE + WORD * (open * words) as f64 };
            sum += times * own;
            let Step::Branch { ways } = step(graph, &node, most, Kernel::fastest(), 0) else {
                break;
            };
            if !in_endgame && open <= VERTICES && graph.common_size(&node).is_some() {
                in_endgame = true;
                sum += times * ENDGAME;
            }
            let ways: Vec<_> = vertices(&ways).collect();
            // Not a `usize`, whose width would change the draw.
            let nth = rng.u32(..ways.len().max(1) as u32) as usize;
            let Some(&way) = ways.get(nth) else { break };
            ways[..nth].iter().for_each(|&earlier| node.forbid(earlier));
            node = graph.child(&node, way);
            times *= ways.len() as f64;
        }
    }
    sum
}
