//! Counts a graph's placements by branching, and by parting what is left into groups again.
//!
//! A square is empty or holds a queen, so P(group) = P(without it) + x P(without all it attacks).
//! The squares that separate the graph are decided first. Different decisions then keep leading to
//! the same small groups, whose polynomials are cached.
//!
//! A polynomial is held as one big integer, its value at x = 2^slot (Kronecker substitution). Each
//! coefficient has `slot` bits to itself, and polynomials add and multiply as integers do.

use std::mem;

use num_bigint::{BigInt, BigUint, Sign};
use rustc_hash::FxHashMap;

use super::graph::{Graph, Set};
use crate::job::{Stop, Stopped};

/// About the most that one thread's cache holds.
pub(super) const CACHE_BYTES: usize = 256 << 20;

/// What a cached group takes besides its polynomial, with its share of the table's empty room.
pub(super) const ENTRY_BYTES: usize = 2 * size_of::<(Set, Cached)>();

/// The placements that agree on the first few squares.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    /// The squares that are neither decided nor attacked.
    pub open: Set,
    queens: usize,
}

impl Branch {
    pub fn whole(graph: &Graph) -> Self {
        Self { open: graph.all(), queens: 0 }
    }

    /// Up to `count` branches, which hold each placement of up to `most` queens once. The branch
    /// with the most open squares is always the next to be forked.
    pub fn cut(graph: &Graph, most: usize, count: usize) -> Vec<Self> {
        let mut branches = vec![Self::whole(graph)];
        while branches.len() < count
            && let forks = (0..branches.len()).filter(|&at| branches[at].queens < most)
            && let Some(at) = forks.max_by_key(|&at| branches[at].open.len())
            && let Self { open, queens } = branches[at]
            && let Some(square) = open.first()
        {
            branches[at].open = open - Set::of(square);
            let taken = Self { open: open - graph.attacks[square], queens: queens + 1 };
            branches.insert(at + 1, taken);
        }
        branches
    }
}

/// The bits for a coefficient. That of x^k is at most `squares` choose k, which is under both
/// 2^squares and squares^k. Those above x^most may spill, but only upwards, and are cut off.
pub(super) fn slot(squares: usize, most: usize) -> usize {
    squares.min(most * (squares.ilog2() as usize + 1)).next_multiple_of(u32::BITS as usize)
}

struct Cached {
    /// The power up to which it is known.
    most: usize,
    polynomial: BigUint,
}

pub(super) struct Brancher<'a> {
    graph: &'a Graph,
    most: usize,
    slot: usize,
    /// Two generations. When the young has half the bytes it replaces the old, so a group is
    /// forgotten only if it went unused for a whole generation.
    young: FxHashMap<Set, Cached>,
    old: FxHashMap<Set, Cached>,
    young_bytes: usize,
}

impl<'a> Brancher<'a> {
    /// For up to `most` queens, which is at least 1.
    pub fn new(graph: &'a Graph, most: usize) -> Self {
        let (slot, [young, old]) = (slot(graph.attacks.len(), most), Default::default());
        Self { graph, most, slot, young, old, young_bytes: 0 }
    }

    /// The branch's placements for each k from 0, as far as there are any.
    pub fn count(&mut self, branch: Branch, stop: &Stop) -> Result<Vec<BigInt>, Stopped> {
        let rest = self.product(branch.open, self.most - branch.queens, stop)?;
        let digits = (rest << (branch.queens * self.slot)).to_u32_digits();
        let slots = digits.chunks(self.slot / u32::BITS as usize);
        Ok(slots.map(|digits| BigInt::from_slice(Sign::Plus, digits)).collect())
    }

    /// The polynomial of any squares, up to x^most.
    fn product(&mut self, squares: Set, most: usize, stop: &Stop) -> Result<BigUint, Stopped> {
        let mut product: Option<BigUint> = None;
        if most < 2 {
            return Ok(self.linear(most * squares.len()));
        }
        for group in self.graph.groups(squares) {
            let factor = self.group(group, most, stop)?;
            product = Some(match product {
                Some(product) => self.truncated(product * factor, most),
                None => factor,
            });
        }
        Ok(product.unwrap_or_else(|| self.linear(0)))
    }

    /// The polynomial of one group, up to x^most.
    fn group(&mut self, group: Set, most: usize, stop: &Stop) -> Result<BigUint, Stopped> {
        if let squares @ ..=2 = group.len() {
            return Ok(self.linear(squares));
        }
        if let Some(cached) = self.young.get(&group).filter(|cached| cached.most >= most) {
            return Ok(self.truncated(cached.polynomial.clone(), most));
        }
        let cached = match self.old.remove(&group).filter(|cached| cached.most >= most) {
            Some(cached) => cached,
            None => self.fork(group, most, stop)?,
        };
        let polynomial = self.truncated(cached.polynomial.clone(), most);
        self.young_bytes += ENTRY_BYTES + cached.polynomial.bits() as usize / 8;
        self.young.insert(group, cached);
        if self.young_bytes > CACHE_BYTES / 2 {
            mem::swap(&mut self.young, &mut self.old);
            self.young.clear();
            self.young_bytes = 0;
        }
        Ok(polynomial)
    }

    fn fork(&mut self, group: Set, most: usize, stop: &Stop) -> Result<Cached, Stopped> {
        stop.check()?;
        let square = group.first().expect("a group has a square");
        let empty = self.product(group - Set::of(square), most, stop)?;
        let taken = self.product(group - self.graph.attacks[square], most - 1, stop)?;
        let polynomial = empty + (taken << self.slot);
        // If `most` queens do not fit, then no more do, and every coefficient is known.
        let is_whole = polynomial.bits() as usize <= most * self.slot;
        Ok(Cached { most: if is_whole { usize::MAX } else { most }, polynomial })
    }

    /// 1 + `squares` x.
    fn linear(&self, squares: usize) -> BigUint {
        (BigUint::from(squares) << self.slot) + 1_u32
    }

    fn truncated(&self, polynomial: BigUint, most: usize) -> BigUint {
        let bits = (most + 1) * self.slot;
        if polynomial.bits() as usize <= bits {
            return polynomial;
        }
        polynomial & ((BigUint::from(1_u32) << bits) - 1_u32)
    }
}
