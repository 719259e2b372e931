//! Under a quarter turn, tells which leaders can be completed, where every rank left must be filled.
//!
//! A leader and her mirror image in the same row have orbits on just the same lines. So after d
//! leaders, the walk has come to the same lines in 2^d ways, and each would meet the same dead ends.
//! Remembering what those lines led to leaves it nothing but placements to visit.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::ranks::Ranks;
use super::table::{AttackTable, HeldLines};
use crate::bits::members;
use crate::problem::Square;

/// A question is about so many leaders at most, and takes a few thousand steps.
pub(super) const MAX_LEADERS: usize = 7;

/// Several times the answers that one question needs.
const REMEMBERED: usize = 1 << 13;

#[derive(Default)]
pub(super) struct Viable {
    /// By the hash of some lines: the last that were asked about, and the answer.
    known: Vec<(HeldLines, u64)>,
}

impl Viable {
    /// The squares of the highest empty rank whose leader leads on to fill every rank. Leaps are
    /// ignored, so some of those may still be dead ends.
    #[inline]
    pub fn leaders(&mut self, held: HeldLines, table: &AttackTable, ranks: &Ranks) -> u64 {
        // Lines with no rank held are never asked about, so they mark an unused place.
        self.known.resize(REMEMBERED, Default::default());
        let place = FxBuildHasher.hash_one(held) as usize % REMEMBERED;
        if self.known[place].0 != held {
            self.known[place] = (held, self.search(held, table, ranks));
        }
        self.known[place].1
    }

    fn search(&mut self, held: HeldLines, table: &AttackTable, ranks: &Ranks) -> u64 {
        let Some((first, free)) = ranks.word((!held.ranks).ilog2().into(), 0) else { return 0 };
        let is_viable = |&col: &usize| {
            let next = held.toggled(table.lines(Square::new(first.row(), col as u64)));
            next.ranks == u64::MAX || self.leaders(next, table, ranks) != 0
        };
        members(free & !held.word(first.row())).filter(is_viable).fold(0, |all, col| all | 1 << col)
    }
}
