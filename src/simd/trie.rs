//! Testing one placement against 256 at once.
//!
//! The 256 are stored as *planes*: one bit set for each diagonal, of those that keep off it. The
//! ones that a placement leaves alive are the AND of its diagonals' planes. Placements share most
//! of those ANDs, so each is cut into a few *parts*, and every distinct part is worked out once,
//! as a node of a trie. A test is then an AND of one node for each part.

use bytemuck::{cast, cast_ref};

use super::vector::{Bits, Simd};

/// Where a plane or a node is kept: its distance from the first, in steps of 8 bytes. The CPU
/// scales that to an address for free, and no value is out of bounds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Slot(u16);

impl Slot {
    /// How many slots there are.
    pub const COUNT: usize = 1 << 14;

    pub fn new(index: usize) -> Self {
        Self(u16::try_from(4 * index).expect("a trie has at most Slot::COUNT nodes"))
    }
}

/// Placements, as ANDs of planes. The planes fill the first slots, and the nodes follow.
#[derive(Debug, Default)]
pub(crate) struct Trie {
    /// Each is the AND of two earlier slots.
    pub nodes: Vec<[Slot; 2]>,
    /// From 2 to 4.
    pub parts: usize,
    /// `parts` slots for each placement, and more to make a multiple of 64 placements.
    pub paths: Vec<Slot>,
}

/// Calls a loop, as compiled for a trie's number of parts.
macro_rules! with_parts {
    ($parts:expr, $function:ident($($argument:expr),*)) => {
        match $parts {
            2 => $function::<_, 2>($($argument),*),
            3 => $function::<_, 3>($($argument),*),
            _ => $function::<_, 4>($($argument),*),
        }
    };
}
pub(super) use with_parts;

const STEPS: usize = 4 * (Slot::COUNT + 1);

/// Room for a trie's values. Only the pages in use are ever touched.
pub(crate) struct Slots(Vec<u64>);

/// A trie's values for one set of planes.
#[derive(Clone, Copy)]
pub(super) struct Filled<'a>(&'a [u64; STEPS]);

impl Slots {
    pub fn new() -> Self {
        Self(vec![0; STEPS + 4])
    }

    #[inline(always)]
    pub(super) fn fill<S: Simd>(&mut self, simd: S, trie: &Trie, planes: &[Bits]) -> Filled<'_> {
        let aligned = self.0.as_ptr().align_offset(align_of::<Bits>()).min(4);
        let steps: &mut [u64; STEPS] = self.0[aligned..].first_chunk_mut().expect("4 are spare");
        for (slot, plane) in steps.as_chunks_mut().0.iter_mut().zip(planes) {
            *slot = cast::<_, [u64; 4]>(plane.0);
        }
        for (index, node) in (planes.len()..Slot::COUNT).zip(&trie.nodes) {
            let alive = simd.words(Filled(steps).alive(simd, node));
            steps.as_chunks_mut().0[index] = cast::<_, [u64; 4]>(alive);
        }
        Filled(steps)
    }
}

impl Filled<'_> {
    /// Which of the 256 are alive in every slot of `path`.
    #[inline(always)]
    pub fn alive<S: Simd, const PARTS: usize>(&self, simd: S, path: &[Slot; PARTS]) -> S::Vector {
        let mut alive = simd.load(self.get(path[0]));
        for &slot in &path[1..] {
            alive = simd.and(alive, simd.load(self.get(slot)));
        }
        alive
    }

    #[inline(always)]
    fn get(&self, slot: Slot) -> &[u32; 8] {
        cast_ref::<[u64; 4], _>(self.0[usize::from(slot.0)..].first_chunk().expect("in bounds"))
    }
}
