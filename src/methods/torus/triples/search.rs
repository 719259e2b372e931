//! Visits the placements that hold one triple, and no triple of an earlier orbit.
//!
//! A *tie* is a triple of the same orbit as the one that the search starts from. Each level of the
//! search lists the squares that may still be added, and for each two of them how many ties they
//! would make with a queen who is down. Adding a queen then costs one look-up for each two squares
//! that are left, whatever the number of queens.
//!
//! Units share out the fifth queens in the order in which they come here, so that order is frozen.

use std::ops::RangeInclusive;

use super::cut::{Rank, TripleCut, Unit};
use super::steps::{Code, StepId};
use crate::job::{Stop, Stopped};

/// For two squares that cannot both be added. Two that can make at most 32 ties, one for each queen.
const SHUT: u8 = u8::MAX;

/// Units share out the ways to add one more queen to this many.
const SHARED_QUEENS: usize = 4;

#[derive(Clone, Copy, Default)]
struct Candidate {
    square: Code,
    /// The ties that a queen here would add. At most 32 choose 2.
    ties: u16,
    /// Its place in the level above.
    above: u16,
    /// The step to it from the last queen.
    step: StepId,
}

#[derive(Clone)]
struct Level {
    candidates: Vec<Candidate>,
    /// A row for each candidate, of which only the places of the later ones are used.
    pairs: Vec<u8>,
}

/// One thread's buffers.
pub(super) struct Search<'a> {
    levels: Vec<Level>,
    walk: Walk<'a>,
}

struct Walk<'a> {
    cut: &'a TripleCut,
    ks: RangeInclusive<usize>,
    unit: Unit,
    /// The ways to add a fifth queen that come before this unit's next.
    skips: usize,
    /// The placements for each number of queens and of ties. They are counted one at a time.
    found: Vec<Vec<u64>>,
}

impl<'a> Search<'a> {
    pub fn new(cut: &'a TripleCut, ks: RangeInclusive<usize>) -> Self {
        let level =
            Level { candidates: vec![Candidate::default(); cut.steps.len()], pairs: vec![] };
        let found = (0..=*ks.end()).map(|k| vec![0; num_integer::binomial(k, 3) + 1]).collect();
        let unit = Unit { rank: 0, part: 0, parts: 1, weight: 0 };
        Self { levels: vec![level; ks.end() - 2], walk: Walk { cut, ks, unit, skips: 0, found } }
    }

    /// The unit's placements, for each number of queens and of ties.
    pub fn count(&mut self, unit: Unit, stop: &Stop) -> Result<&[Vec<u64>], Stopped> {
        let (walk, [level, below @ ..]) = (&mut self.walk, &mut self.levels[..]) else {
            unreachable!("there are three queens at least")
        };
        (walk.unit, walk.skips) = (unit, unit.part);
        walk.found.iter_mut().for_each(|found| found.fill(0));
        walk.found[3][1] = 1;
        if *walk.ks.end() > 3 {
            let len = walk.begin(level);
            walk.extend(3, 1, level, len, below, stop)?;
        }
        if unit.part > 0 {
            walk.found.iter_mut().take(SHARED_QUEENS + 1).for_each(|found| found.fill(0));
        }
        Ok(&walk.found)
    }
}

impl Walk<'_> {
    #[inline(always)]
    fn ties(&self, rank: Rank) -> u8 {
        if rank < self.unit.rank { SHUT } else { u8::from(rank == self.unit.rank) }
    }

    /// Fills the level of the unit's triple, and says how many candidates it has.
    fn begin(&self, level: &mut Level) -> usize {
        let (steps, orbit) = (&self.cut.steps, &self.cut.orbits[usize::from(self.unit.rank) - 1]);
        let [a, b] = orbit.steps.map(|step| steps.end(step));
        let ties = |triples: [[Code; 3]; 3]| {
            triples.into_iter().fold(0_u8, |sum, [from, x, y]| {
                let ranks = self.cut.ranks(steps.between(from, x));
                sum.saturating_add(self.ties(ranks[usize::from(steps.between(from, y))]))
            })
        };
        let mut len = 0;
        for square in steps.safe().map(|step| steps.end(step)) {
            let ties = ties([[0, a, square], [0, b, square], [a, b, square]]);
            level.candidates[len] = Candidate { square, ties: ties.into(), ..Default::default() };
            len += usize::from(ties != SHUT);
        }
        if *self.ks.end() > 4 {
            level.pairs.resize(len * len, 0);
            for (i, x) in level.candidates[..len].iter().enumerate() {
                for (j, y) in level.candidates[..len].iter().enumerate().skip(i + 1) {
                    level.pairs[i * len + j] = ties([0, a, b].map(|q| [q, x.square, y.square]));
                }
            }
        }
        len
    }

    /// Adds each of a level's `len` candidates, and then later ones, to a placement of so many
    /// `queens` with so many `ties`.
    fn extend(
        &mut self,
        queens: usize,
        ties: usize,
        level: &Level,
        len: usize,
        below: &mut [Level],
        stop: &Stop,
    ) -> Result<(), Stopped> {
        stop.check()?;
        let (candidates, most) = (&level.candidates[..len], *self.ks.end());
        let [next, below @ ..] = below else { unreachable!("there is a level for each queen") };
        for (nth, queen) in candidates.iter().enumerate() {
            if queens == SHARED_QUEENS && !self.takes_turn() {
                continue;
            }
            let ties = ties + usize::from(queen.ties);
            self.found[queens + 1][ties] += 1;
            if queens + 1 == most {
                continue;
            }
            // No CPU could guess which squares stay, so nothing branches on that.
            let (pairs, mut kept) = (&level.pairs[nth * len..][..len], 0);
            for above in nth + 1..len {
                let Candidate { square, ties, .. } = candidates[above];
                let (ties, step) =
                    (ties + u16::from(pairs[above]), self.cut.steps.between(queen.square, square));
                next.candidates[kept] = Candidate { square, ties, above: above as u16, step };
                kept += usize::from(pairs[above] != SHUT);
            }
            if kept <= 1 && queens >= SHARED_QUEENS {
                let last = if kept == 1 { usize::from(next.candidates[0].ties) } else { 0 };
                self.found[queens + 2][ties + last] += kept as u64;
            } else if queens + 1 + kept >= *self.ks.start() {
                if queens + 2 < most {
                    self.pair(level, len, next, kept);
                }
                self.extend(queens + 1, ties, next, kept, below, stop)?;
            }
        }
        Ok(())
    }

    fn takes_turn(&mut self) -> bool {
        let is_due = self.skips == 0;
        self.skips = if is_due { self.unit.parts } else { self.skips } - 1;
        is_due
    }

    /// Fills the pairs of the `next` level, from those of the one above.
    #[inline(always)]
    fn pair(&self, level: &Level, len: usize, next: &mut Level, kept: usize) {
        if next.pairs.len() < kept * kept {
            next.pairs.resize(kept * kept, 0);
        }
        let candidates = &next.candidates[..kept];
        for i in 1..kept {
            let (x, pairs) = (candidates[i - 1], &mut next.pairs[(i - 1) * kept..][i..kept]);
            let (above, ranks) =
                (&level.pairs[usize::from(x.above) * len..], self.cut.ranks(x.step));
            for (pair, y) in pairs.iter_mut().zip(&candidates[i..]) {
                let ties = self.ties(ranks[usize::from(y.step)]);
                *pair = above[usize::from(y.above)].saturating_add(ties);
            }
        }
    }
}
