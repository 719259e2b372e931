//! Proves by bipartite matching that k queens do not fit.
//!
//! Take two families of lines, such as rows and columns, and join two lines if they cross on a
//! free square. The queens of a placement are a matching in that graph. So if three rows have only
//! two columns between them, no matching covers every row, and neither does any placement.
//! Backtracking would learn that only by trying every order, which twenty such rows put out of reach.

use super::incidence::Incidence;
use super::outcome::{Effort, Outcome};

const PAIRS_OF_FAMILIES: [[usize; 2]; 6] = [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]];
const NONE: usize = usize::MAX;

/// Grows a matching for each pair of families in turn, until it has k edges or can grow no more.
pub(super) struct Matching {
    k: usize,
    pairs_done: usize,
    size: usize,
    /// For each line of the two families, the line that it is matched with.
    mates: Vec<usize>,
}

impl Matching {
    pub fn new(incidence: &Incidence, k: usize) -> Self {
        Self { k, pairs_done: 0, size: 0, mates: vec![NONE; incidence.lines()] }
    }

    pub fn advance(&mut self, incidence: &Incidence, effort: &mut Effort) -> Option<Outcome> {
        while *effort > 0 {
            let found = self.augment(incidence, *PAIRS_OF_FAMILIES.get(self.pairs_done)?, effort);
            self.size += found;
            if self.size >= self.k {
                (self.pairs_done, self.size) = (self.pairs_done + 1, 0);
                self.mates.fill(NONE);
            } else if found == 0 {
                return Some(Outcome::Impossible);
            }
        }
        None
    }

    /// Searches breadth first from every unmatched line of the `near` family at once, and flips
    /// one augmenting path for each that has one. Returns their number: 0 only at a maximum.
    fn augment(
        &mut self,
        incidence: &Incidence,
        [near, far]: [usize; 2],
        effort: &mut Effort,
    ) -> usize {
        let mates = &mut self.mates;
        let unmatched = incidence.family(near).filter(|&line| mates[line] == NONE);
        let mut queue: Vec<_> = unmatched.map(|root| (root, root)).collect();
        let mut reached_from = vec![NONE; incidence.lines()];
        let (mut head, mut found) = (0, 0);
        *effort -= incidence.lines() as Effort;
        while let Some(&(line, root)) = queue.get(head) {
            head += 1;
            if mates[root] != NONE {
                continue;
            }
            *effort -= 2 * incidence.on(line).len() as Effort;
            let crossings = incidence
                .on(line)
                .iter()
                .map(|&square| incidence.squares[square as usize][far] as usize);
            // An unmatched crossing ends the path, and leaves the others to other roots.
            if let Some(mut end) = crossings.clone().find(|&other| mates[other] == NONE) {
                reached_from[end] = line;
                while end != NONE {
                    mates[end] = reached_from[end];
                    end = std::mem::replace(&mut mates[reached_from[end]], end);
                }
                found += 1;
                continue;
            }
            for other in crossings {
                if reached_from[other] == NONE {
                    reached_from[other] = line;
                    queue.push((mates[other], root));
                }
            }
        }
        found
    }
}
