//! Sets of lines of one family, as bit masks.

use crate::bits::members;

/// A set of the lines of one family. A side is at most 32, so a family has at most 16 lines, or
/// 17 where the rows are shifted down.
pub(super) type Set = u32;

/// Every one of `len` lines.
pub(super) fn full(len: usize) -> Set {
    (1 << len) - 1
}

pub(super) fn size(set: Set) -> usize {
    set.count_ones() as usize
}

/// The sets of `size` out of `len` lines, in numeric order. A set's place in it is its *rank*;
/// taking complements reverses the order.
pub(super) fn of_size(len: usize, size: usize) -> impl Iterator<Item = Set> {
    // Gosper's step to the next number with as many bits.
    let next = |&set: &Set| {
        let carried = set + (set & set.wrapping_neg());
        (set != 0).then(|| carried | (set ^ carried) >> (2 + set.trailing_zeros()))
    };
    std::iter::successors(Some(full(size)), next).take_while(move |&set| set <= full(len))
}

/// The members of `set` that `choice` picks by their place in it.
pub(super) fn chosen(set: Set, choice: Set) -> Set {
    let chosen = members(set).enumerate().filter(|(i, _)| choice >> i & 1 == 1);
    chosen.map(|(_, member)| 1 << member).sum()
}

/// The subsets of `set` with this many members.
pub(super) fn subsets(set: Set, members: usize) -> impl Iterator<Item = Set> {
    of_size(size(set), members).map(move |choice| chosen(set, choice))
}

/// The set as seen in a mirror.
pub(super) fn reversed(set: Set, len: usize) -> Set {
    set.reverse_bits().unbounded_shr(Set::BITS - len as u32)
}

/// The set with each line moved up by one, and the first one moved to the end.
pub(super) fn rotated(set: Set, len: usize) -> Set {
    set >> 1 | (set & 1) << len >> 1
}

/// How many sets of `size` there are among `len` lines.
pub(super) fn binomial(len: usize, size: usize) -> usize {
    if size > len { 0 } else { (0..size).fold(1, |sets, i| sets * (len - i) / (i + 1)) }
}

/// The ways to put `size` things in order on `len` lines.
pub(super) fn falling(len: usize, size: usize) -> f64 {
    (0..size).map(|i| len.saturating_sub(i) as f64).product()
}

/// A numbering of some sets of columns. Placements are tallied by the number of their set, their
/// *class*; those on any other set are left out.
pub(super) struct Classes {
    number: Vec<u16>,
    count: usize,
}

impl Classes {
    /// Numbers `sets` of `len` lines in the order given. There are at most C(16, 8) of one size.
    pub fn new(len: usize, sets: impl IntoIterator<Item = Set>) -> Self {
        let mut classes = Self { number: vec![u16::MAX; 1 << len], count: 0 };
        for set in sets {
            classes.number[set as usize] = classes.count as u16;
            classes.count += 1;
        }
        classes
    }

    /// Every set of one size, by rank.
    pub fn by_rank(len: usize, size: usize) -> Self {
        Self::new(len, of_size(len, size))
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn of(&self, set: Set) -> Option<u16> {
        Some(self.number[set as usize]).filter(|&class| class != u16::MAX)
    }
}

/// How many sets `set` stands for if a mirror makes it equal to its reverse: `None` for the larger
/// of the two.
pub(super) fn mirror_weight(set: Set, len: usize, mirror: bool) -> Option<u32> {
    let image = if mirror { reversed(set, len) } else { set };
    (set <= image).then_some(1 + u32::from(set != image))
}
