//! Finding the placements that keep off some diagonals, without a look at each.

use crate::bits::members;
use crate::simd::{Kernel, LANES, Simd, Vector, dispatch};

/// A placement's number among up to 2^16, in the high half; and in the low half, which of the
/// sixteen longest diagonals rule it out.
pub(crate) type Tagged = u32;

/// Filters one list by a series of sets of diagonals.
///
/// It takes a set's diagonals one at a time, lowest first, and keeps what is left after each. So
/// after {0, 1, 3}, the set {0, 1, 4} costs one pass, over the quarter that 0 and 1 left.
#[derive(Default)]
pub(crate) struct Sieve {
    /// The diagonals taken so far, each with the length of the list that it left.
    taken: Vec<(usize, usize)>,
    lists: Vec<Vec<Tagged>>,
}

impl Sieve {
    /// To be called before it is given another list.
    pub fn forget(&mut self) {
        self.taken.clear();
    }

    /// Those of `all` that none of `diagonals` rules out, in their order.
    pub fn keep<'a>(
        &'a mut self,
        kernel: Kernel,
        all: &'a [Tagged],
        diagonals: u16,
    ) -> &'a [Tagged] {
        let same = self.taken.iter().zip(members(diagonals)).take_while(|(old, new)| old.0 == *new);
        self.taken.truncate(same.count());
        self.lists.resize(u16::BITS as usize, Vec::new());
        for (depth, diagonal) in members(diagonals).enumerate().skip(self.taken.len()) {
            let (before, after) = self.lists.split_at_mut(depth);
            let from = self.taken.last().map_or(all, |&(_, len)| &before[depth - 1][..len]);
            let to = &mut after[0];
            to.resize(to.len().max(from.len() + LANES), 0);
            let len = dispatch!(kernel, simd => without(simd, from, 1 << diagonal, to));
            self.taken.push((diagonal, len));
        }
        self.taken.last().map_or(all, |&(_, len)| &self.lists[self.taken.len() - 1][..len])
    }
}

/// Writes to `to` the words of `from` that lack `bit`, and says how many there are.
#[inline(always)]
fn without<S: Simd>(simd: S, from: &[u32], bit: u32, to: &mut [u32]) -> usize {
    let (whole, rest) = from.as_chunks();
    let mut len = 0;
    for &words in whole {
        let words = simd.load(&Vector(words));
        let kept = simd.equal(simd.and(words, simd.splat(bit)), simd.splat(0));
        simd.compress(words, kept, to[len..].first_chunk_mut().expect("a vector is spare"));
        len += kept.count_ones() as usize;
    }
    for &word in rest {
        to[len] = word;
        len += usize::from(word & bit == 0);
    }
    len
}
