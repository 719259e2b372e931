//! Under a quarter turn, tells which leaders can be completed, where every rank left must be filled.
//!
//! A leader and her mirror image in the same row have orbits on just the same lines. So after d
//! leaders, the walk has come to the same open squares in 2^d ways, and each would meet the same dead
//! ends. Remembering what those squares led to leaves it nothing but placements to visit.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::open::{MAX_SIDE, non_zero};
use super::ranks::Ranks;
use crate::bits::members;
use crate::problem::AttackTable;

/// A question is about so many leaders at most, and takes a few thousand steps.
pub(super) const MAX_LEADERS: usize = 7;

/// Several times the answers that one question needs.
const REMEMBERED: usize = 1 << 13;

#[derive(Default)]
pub(super) struct Viable {
    /// By the hash of some open squares: the last that were asked about, and the answer.
    known: Vec<(Vec<u64>, u64)>,
}

impl Viable {
    /// The leaders of the last of the `open` ranks, which is not 0, that lead on to fill each rank
    /// with an open square.
    #[inline]
    pub fn leaders(&mut self, open: &[u64], table: &AttackTable, ranks: &Ranks) -> u64 {
        self.known.resize(REMEMBERED, Default::default());
        let place = FxBuildHasher.hash_one(open) as usize % REMEMBERED;
        if self.known[place].0 != open {
            self.known[place].1 = self.search(open, table, ranks);
            open.clone_into(&mut self.known[place].0);
        }
        self.known[place].1
    }

    fn search(&mut self, open: &[u64], table: &AttackTable, ranks: &Ranks) -> u64 {
        let (rank, mut next) = (open.len() - 1, [0; MAX_SIDE as usize / 2]);
        let leaders = ranks.word(rank as u64, 0).map_or(0, |(_, leaders)| leaders);
        let to_fill = non_zero(open).count_ones();
        let is_viable = |&col: &usize| {
            let spared = open.iter().zip(table.spared((rank, col))).map(|(open, kept)| open & kept);
            next.iter_mut().zip(spared).for_each(|(next, spared)| *next = spared);
            // An orbit fills two ranks. Any other that it closes can never be filled.
            let left = non_zero(&next[..rank]);
            left.count_ones() + 2 == to_fill
                && left
                    .checked_ilog2()
                    .is_none_or(|top| self.leaders(&next[..=top as usize], table, ranks) != 0)
        };
        members(open[rank] & leaders).filter(is_viable).fold(0, |all, col| all | 1 << col)
    }
}
