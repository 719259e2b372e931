//! Lists of placements, and the loops that extend and filter them sixteen at a time.

use std::array::from_fn;
use std::ops::Range;

use crate::simd::{Kernel, LANES, Simd, Vector, array, dispatch};

/// Which of the 32 longest diagonals a placement stands on.
pub(crate) const LONG: usize = 0;
/// Which of the others.
pub(crate) const SHORT: usize = 1;
/// Its [`ColumnCode`](super::ColumnCode): this plane for the first eight queens, and the next.
pub(crate) const CODE: usize = 2;
/// A packed placement needs no columns, so it has its class in their place.
pub(crate) const CLASS: usize = CODE;

/// A set of the 32 longest diagonals.
pub(crate) type Key = u32;

/// A placement is up to four words, each in an array of its own: a *plane*. The loops read and
/// write whole vectors, so a plane in use goes on for a vector past the end of the list.
#[derive(Default)]
pub(crate) struct List {
    pub planes: [Vec<u32>; 4],
    pub len: usize,
}

impl List {
    /// Makes room for `more` placements in the first few `planes`.
    #[inline(always)]
    pub fn reserve(&mut self, planes: usize, more: usize) {
        let len = self.len + more + LANES;
        for plane in &mut self.planes[..planes] {
            if plane.len() < len {
                grow(plane, len);
            }
        }
    }

    /// Appends a range of `from`, in the first few `planes`.
    pub fn extend(&mut self, planes: usize, from: &Self, range: Range<usize>) {
        self.reserve(planes, range.len());
        for (to, from) in self.planes.iter_mut().zip(&from.planes).take(planes) {
            to[self.len..][..range.len()].copy_from_slice(&from[range.clone()]);
        }
        self.len += range.len();
    }

    /// For each of `queens`, appends those in her range of `from` that she does not attack, with
    /// her added, if they then stand on all of `key`. Columns are the caller's care.
    #[inline(always)]
    pub fn extend_with_queens<'a, S: Simd, const PLANES: usize>(
        &mut self,
        simd: S,
        from: &Self,
        queens: impl Iterator<Item = (&'a [u32; 4], Range<usize>)> + Clone,
        key: Key,
    ) {
        // The ranges lie apart, so a short list is itself a bound that is close enough.
        let most = match from.len {
            len @ ..4096 => len,
            _ => queens.clone().map(|(_, range)| range.len()).sum(),
        };
        self.reserve(PLANES, most);
        let (from, mut to) = (from.first::<PLANES>(), first_mut(&mut self.planes));
        let (mut len, key) = (self.len, simd.splat(key));
        for (queen, range) in queens {
            let queen = array!(i => simd.splat(queen[i]); PLANES);
            len = copy_if(
                simd,
                (from, range),
                (&mut to, len),
                #[inline(always)]
                |_, words| {
                    let [long, short] = array!(i => simd.and(words[i], queen[i]); 2);
                    *words = array!(i => simd.add(words[i], queen[i]); PLANES);
                    simd.equal(simd.or(long, short), simd.splat(0))
                        & simd.equal(simd.and(words[LONG], key), key)
                },
            );
        }
        self.len = len;
    }

    /// Becomes those in a range of `from` that keep off all of `key`, in this many `PLANES`, which
    /// end with [`CODE`].
    pub fn keep_off<const PLANES: usize>(
        &mut self,
        kernel: Kernel,
        (from, range): (&Self, Range<usize>),
        key: Key,
    ) {
        self.len = 0;
        let (first, long) = (CODE + 1 - PLANES, &from.planes[LONG][..]);
        // In parts, so that it takes room only for what is kept.
        for start in range.clone().step_by(1 << 12) {
            let part = start..range.end.min(start + (1 << 12));
            self.reserve(CODE + 1, part.len());
            let from = (from_fn::<_, PLANES, _>(|i| &from.planes[first + i][..]), part);
            let (to, len) = (first_mut(&mut self.planes[first..]), self.len);
            self.len = dispatch!(kernel, simd => {
                // Bound here, they stay in registers.
                let (from, mut to) = (from, to);
                copy_if(simd, from, (&mut to, len), #[inline(always)] move |at, _| off(simd, read(simd, long, at), key))
            });
        }
    }

    /// How many of the placements from `start` on stand on some diagonal of `key`.
    pub fn count_on(&self, kernel: Kernel, start: usize, key: Key) -> usize {
        let long = &self.planes[LONG][start..self.len];
        kernel.enable(
            #[inline(always)]
            || long.iter().fold(0_u32, |count, long| count + u32::from(long & key != 0)) as usize,
        )
    }

    /// Among the placements from `start` on, moves those on some diagonal of `key` to the end, in
    /// three planes. There must be `count` of them.
    pub fn move_to_end(
        &mut self,
        kernel: Kernel,
        start: usize,
        (key, count): (Key, usize),
        spare: &mut Self,
    ) {
        spare.len = 0;
        spare.reserve(3, count);
        let (own, moved) = (first_mut::<3>(&mut self.planes), first_mut::<3>(&mut spare.planes));
        let len = self.len;
        dispatch!(kernel, simd => {
            let (mut own, mut moved, mut stayed, mut gone) = (own, moved, start, 0);
            for at in (start..len).step_by(LANES) {
                let words = array!(i => read(simd, own[i], at); 3);
                let (stay, real) = (off(simd, words[LONG], key), first_lanes(len - at));
                stayed = write(simd, words, stay & real, &mut own, stayed);
                gone = write(simd, words, !stay & real, &mut moved, gone);
            }
        });
        self.len -= count;
        self.extend(3, spare, 0..count);
    }

    #[inline(always)]
    fn first<const PLANES: usize>(&self) -> [&[u32]; PLANES] {
        from_fn(|i| &self.planes[i][..])
    }
}

#[cold]
fn grow(plane: &mut Vec<u32>, len: usize) {
    plane.resize(len + 256, 0);
}

#[inline(always)]
pub(super) fn first_mut<const PLANES: usize>(planes: &mut [Vec<u32>]) -> [&mut [u32]; PLANES] {
    let mut planes = planes.iter_mut();
    from_fn(|_| &mut planes.next().expect("there are enough")[..])
}

/// The sixteen words from `at` on.
#[inline(always)]
pub(crate) fn read<S: Simd>(simd: S, plane: &[u32], at: usize) -> S::Value {
    simd.load(&Vector(plane[at..at + LANES].try_into().expect("that is its length")))
}

/// Writes the `kept` lanes from `at` on, and says where they end.
#[inline(always)]
pub(super) fn write<S: Simd, const PLANES: usize>(
    simd: S,
    words: [S::Value; PLANES],
    kept: u16,
    to: &mut [&mut [u32]; PLANES],
    at: usize,
) -> usize {
    for i in 0..PLANES {
        let to = (&mut to[i][at..at + LANES]).try_into().expect("that is its length");
        simd.compress(words[i], kept, to);
    }
    at + kept.count_ones() as usize
}

/// The lanes whose `diagonals` include none of `key`.
#[inline(always)]
pub(crate) fn off<S: Simd>(simd: S, diagonals: S::Value, key: Key) -> u16 {
    simd.equal(simd.and(diagonals, simd.splat(key)), simd.splat(0))
}

#[inline(always)]
pub(super) fn first_lanes(lanes: usize) -> u16 {
    ((1_u32 << lanes.min(LANES)) - 1) as u16
}

/// Copies from a range of some planes to others, from `len` on, and gives the new length. `keep` is
/// shown each sixteen placements after the place of the first. It may change them, and says which
/// to copy.
#[inline(always)]
pub(super) fn copy_if<S: Simd, const PLANES: usize>(
    simd: S,
    (from, range): ([&[u32]; PLANES], Range<usize>),
    (to, mut len): (&mut [&mut [u32]; PLANES], usize),
    mut keep: impl FnMut(usize, &mut [S::Value; PLANES]) -> u16,
) -> usize {
    let mut at = range.start;
    while at < range.end {
        let mut words = array!(i => read(simd, from[i], at); PLANES);
        let kept = keep(at, &mut words) & first_lanes(range.end - at);
        len = write(simd, words, kept, to, len);
        at += LANES;
    }
    len
}
