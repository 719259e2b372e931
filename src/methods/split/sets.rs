//! Sets of lines of one family, as bit masks.

use crate::bits::members;

/// A set of the lines of one family. A side is at most 32, so a family has at most 16 lines, or
/// 17 where the rows are shifted down.
pub(crate) type LineSet = u32;

/// Every one of `len` lines.
pub(super) fn full(len: usize) -> LineSet {
    (1 << len) - 1
}

pub(super) fn size(set: LineSet) -> usize {
    set.count_ones() as usize
}

/// The sets of `size` out of `len` lines, in numeric order. A set's place in it is its *rank*;
/// taking complements reverses the order.
pub(super) fn of_size(len: usize, size: usize) -> impl Iterator<Item = LineSet> {
    // Gosper's step to the next number with as many bits.
    let next = |&set: &LineSet| {
        let carried = set + (set & set.wrapping_neg());
        (set != 0).then(|| carried | (set ^ carried) >> (2 + set.trailing_zeros()))
    };
    std::iter::successors(Some(full(size)), next).take_while(move |&set| set <= full(len))
}

/// The members of `set` that `choice` picks by their place in it.
fn chosen(set: LineSet, choice: LineSet) -> LineSet {
    let chosen = members(set).enumerate().filter(|(i, _)| choice >> i & 1 == 1);
    chosen.map(|(_, member)| 1 << member).sum()
}

/// The subsets of `set` with this many members.
pub(super) fn subsets(set: LineSet, members: usize) -> impl Iterator<Item = LineSet> {
    of_size(size(set), members).map(move |choice| chosen(set, choice))
}

/// The sets of `size` out of `len` lines that lie within any of `sets`, which all have one size. If
/// that is `size` too, they keep their order.
pub(super) fn subsets_of_any(sets: &[LineSet], size: usize, len: usize) -> Vec<LineSet> {
    let mut is_wanted = vec![false; 1 << len];
    sets.iter().for_each(|&set| is_wanted[set as usize] = true);
    let mut wanted = Vec::from_iter(sets.iter().copied());
    for size in (size..sets.first().map_or(0, |&set| self::size(set))).rev() {
        for &set in &wanted {
            members(set).for_each(|line| is_wanted[(set ^ 1 << line) as usize] = true);
        }
        wanted = of_size(len, size).filter(|&set| is_wanted[set as usize]).collect();
    }
    wanted
}

/// The set as seen in a mirror.
pub(super) fn reversed(set: LineSet, len: usize) -> LineSet {
    set.reverse_bits().unbounded_shr(LineSet::BITS - len as u32)
}

/// The set with each line moved up by one, and the first one moved to the end.
pub(super) fn rotated(set: LineSet, len: usize) -> LineSet {
    set >> 1 | (set & 1) << len >> 1
}

/// The set, and each different one that rotating it again and again gives.
pub(super) fn rotations(set: LineSet, len: usize) -> impl Iterator<Item = LineSet> + Clone {
    let next = move |&last: &LineSet| Some(rotated(last, len)).filter(|&next| next != set);
    std::iter::successors(Some(set), next)
}

/// How many sets of `size` there are among `len` lines.
pub(super) fn binomial(len: usize, size: usize) -> usize {
    if size > len { 0 } else { (0..size).fold(1, |sets, i| sets * (len - i) / (i + 1)) }
}

/// The ways to put `size` things in order on `len` lines.
pub(super) fn falling(len: usize, size: usize) -> f64 {
    (0..size).map(|i| len.saturating_sub(i) as f64).product()
}

/// How many sets `set` stands for if a mirror makes it equal to its reverse: `None` for the larger
/// of the two.
pub(super) fn mirror_weight(set: LineSet, len: usize, mirror: bool) -> Option<u32> {
    let image = if mirror { reversed(set, len) } else { set };
    (set <= image).then_some(1 + u32::from(set != image))
}
