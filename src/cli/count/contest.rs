//! The queries of SGU 224, whose judge allows 6 MB: k queens on a plain board of side 10 at most.
//!
//! Nearly all of a small count's memory is code, which the system maps in 64 KiB at a time, wherever
//! it is touched. The planner touches some of every method, and the engine is as scattered. So these
//! few queries go past both, and no new method or command adds to them. `.ci/package` measures it.

use std::collections::BTreeMap;

use crate::{Board, Count, Formula, Problem, Queens};

const MAX_SIDE: u64 = 10;

/// The counts so far, by n and k.
#[derive(Default)]
pub struct Contest(BTreeMap<(u64, u64), Count>);

impl Contest {
    /// `None` if the problem is not one of the contest's.
    pub fn count(&mut self, problem: &Problem) -> Option<&Count> {
        let (n, Queens::Exactly(k)) = (problem.board().rows(), problem.queens()) else {
            return None;
        };
        if n > MAX_SIDE || *problem != Problem::new(Board::new(n, n).ok()?, problem.queens()) {
            return None;
        }
        let count = || match (k <= n).then(|| Formula::stored(k)) {
            None => Count::default(),
            Some(Ok(formula)) => formula.count(n),
            Some(Err(_)) => search((1 << n) - 1, n, k, [0; 2]).into(),
        };
        Some(self.0.entry((n, k.min(n + 1))).or_insert_with(count))
    }
}

/// The ways to put `k` queens on the last `rows` rows, given the free columns, and those that the
/// two kinds of diagonal attack in the next row. The formulas leave it only boards that are nearly
/// full, where it takes a millisecond or two.
fn search(columns: u32, rows: u64, k: u64, [left, right]: [u32; 2]) -> u128 {
    let mut open = columns & !(left | right);
    if k == 0 {
        return 1;
    }
    let mut ways = if rows > k { search(columns, rows - 1, k, [left << 1, right >> 1]) } else { 0 };
    while open != 0 {
        let queen = open & open.wrapping_neg();
        open ^= queen;
        ways +=
            search(columns ^ queen, rows - 1, k - 1, [(left | queen) << 1, (right | queen) >> 1]);
    }
    ways
}
