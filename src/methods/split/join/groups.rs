//! Dividing each class into the groups that a dense block is made of.
//!
//! A group is four or eight placements of one class, and a block's key is among the diagonals that
//! all its groups share. So a class is searched as a [tree of keys](super::keys) too, for groups on
//! as many long diagonals as can be. A large side gets *choosy* passes first, which take only groups
//! on several. Of these six, two to a group, a pass that wants two diagonals takes a and c:
//!
//! ```text
//! a {0, 1, 5}   b {0, 2, 7}   c {0, 1, 4}   d {1, 2, 6}   e {0, 3, 4}   f {2, 3, 6}
//! ```
//!
//! It leaves b and e, and takes d and f. The last pass takes anything.

use std::ops::Range;

use super::placements::Run;
use crate::job::{Stop, Stopped};
use crate::methods::split::loops::{CLASS, LONG, List, NOBODY, SHORT, off, read};
use crate::methods::split::tuning::Tuning;
use crate::simd::{Kernel, LANES, dispatch};

/// Some placements of a *stretch*: a class, or a part of a large one.
type Set = u128;
const STRETCH: usize = Set::BITS as usize;

/// The most diagonals that a group is chosen by.
const DIAGONALS: usize = 16;

pub(super) struct Groups<'a> {
    kernel: Kernel,
    size: usize,
    /// For each group: the long diagonals that it shares, its place in `members`, and its class.
    list: &'a mut List,
    /// The diagonals of `size` placements for each group. A class's last group may lack some.
    members: &'a mut List,
}

impl<'a> Groups<'a> {
    pub fn new(kernel: Kernel, size: usize, list: &'a mut List, members: &'a mut List) -> Self {
        (list.len, members.len) = (0, 0);
        Self { kernel, size, list, members }
    }

    /// From a list that has one run for each class.
    pub fn fill(
        mut self,
        tuning: &Tuning,
        (from, runs): (&mut List, &[Run]),
        stop: &Stop,
    ) -> Result<(), Stopped> {
        let groups = runs.iter().map(|(_, run)| run.len().div_ceil(self.size)).sum();
        self.list.reserve(3, groups);
        self.members.reserve(2, groups * self.size);
        // A side with few blocks has short keys whatever its groups, and is not used for long.
        let doublings = (from.len / tuning.keys_from).checked_ilog2().unwrap_or(0) as usize;
        let diagonals = (2 * doublings).min(DIAGONALS);
        let choosy_passes = doublings.saturating_sub(9).min(3);
        let mut sets = Vec::new();
        for (class, run) in runs {
            stop.check()?;
            let run = run.start as usize..run.end as usize;
            if run.len() > STRETCH && diagonals > 0 {
                sort(from, run.clone());
            }
            let step = run.len().div_ceil(run.len().div_ceil(STRETCH)).next_multiple_of(self.size);
            for first in run.clone().step_by(step) {
                let len = step.min(run.end - first);
                let on = on_each(self.kernel, &from.planes[LONG][first..], len, diagonals);
                let (left, size) = (Set::MAX >> (STRETCH - len), self.size as u32);
                let mut search = Search { left, size, groups: &mut sets };
                let longest = (len / self.size).max(1).ilog2() as usize + 1;
                for least in (1..=longest).rev().take(choosy_passes).chain([0]) {
                    search.gather(self.kernel, search.left, &on[..diagonals], least);
                }
                let rest = search.left;
                for set in sets.drain(..).chain((rest != 0).then_some(rest)) {
                    self.push(*class, (from, first), set);
                }
            }
        }
        Ok(())
    }

    /// Adds a group from the stretch that starts at `first`.
    fn push(&mut self, class: u32, (from, first): (&List, usize), mut set: Set) {
        let (start, mut shared) = (self.members.len, NOBODY);
        for place in start..start + self.size {
            let at = first + set.trailing_zeros() as usize;
            let [long, short] = match set {
                0 => [NOBODY; 2],
                _ => [from.planes[LONG][at], from.planes[SHORT][at]],
            };
            (self.members.planes[LONG][place], self.members.planes[SHORT][place]) = (long, short);
            (shared, set) = (shared & long, set & set.wrapping_sub(1));
        }
        self.members.len += self.size;
        for (plane, word) in [(LONG, shared), (SHORT, start as u32), (CLASS, class)] {
            self.list.planes[plane][self.list.len] = word;
        }
        self.list.len += 1;
    }
}

/// Brings together the placements that agree on the longest diagonals.
fn sort(list: &mut List, run: Range<usize>) {
    let [long, short, ..] = &mut list.planes;
    let (long, short) = (&mut long[run.clone()], &mut short[run]);
    let word =
        |(&long, &short): (&u32, &u32)| u64::from(long.reverse_bits()) << 32 | u64::from(short);
    let mut words = Vec::from_iter(long.iter().zip(&*short).map(word));
    words.sort_unstable();
    for ((long, short), word) in long.iter_mut().zip(short).zip(words) {
        (*long, *short) = (((word >> 32) as u32).reverse_bits(), word as u32);
    }
}

/// For each of the first `diagonals`, who stands on it among `len` placements, and maybe a few more.
fn on_each(kernel: Kernel, long: &[u32], len: usize, diagonals: usize) -> [Set; DIAGONALS] {
    let mut on = [[0_u16; STRETCH / LANES]; DIAGONALS];
    dispatch!(kernel, simd => for at in (0..len).step_by(LANES) {
        let long = read(simd, long, at);
        for (diagonal, on) in on.iter_mut().enumerate().take(diagonals) {
            on[at / LANES % (STRETCH / LANES)] = (!off(simd, long, 1 << diagonal)).to_le();
        }
    });
    on.map(|parts| Set::from_le(bytemuck::cast(parts)))
}

struct Search<'a> {
    /// The placements that are in no group yet.
    left: Set,
    size: u32,
    groups: &'a mut Vec<Set>,
}

impl Search<'_> {
    /// Makes whole groups from `among`, on at `least` so many more of the diagonals in `on`.
    fn gather(&mut self, kernel: Kernel, among: Set, on: &[Set], least: usize) {
        kernel.enable(
            #[inline(always)]
            || {
                let mut among = among;
                for next in 0..on.len() {
                    if (among & on[next]).count_ones() >= self.size {
                        self.gather(
                            kernel,
                            among & on[next],
                            &on[next + 1..],
                            least.saturating_sub(1),
                        );
                        among &= self.left;
                        if among.count_ones() < self.size {
                            return;
                        }
                    }
                }
                while least == 0 && among.count_ones() >= self.size {
                    let rest = (0..self.size).fold(among, |rest, _| rest & (rest - 1));
                    self.groups.push(among ^ rest);
                    (self.left, among) = (self.left ^ among ^ rest, rest);
                }
            },
        );
    }
}
