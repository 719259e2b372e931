//! The listed placements that keep off a key, laid out for the [dense loop](super::dense).

use std::ops::Range;

use super::bytes::CELLS;
use super::list::{CODE, Key, LONG, List, first_lanes, first_mut, off, read, write};
use crate::simd::{Kernel, LANES, Simd, array, dispatch};

/// A list that is in order of class, cut into runs of at most sixteen placements of one class.
/// Looping over those, and not over classes of any size, leaves the CPU no branch to guess.
pub(crate) struct Sixteens {
    runs: Vec<Sixteen>,
    /// For each class, and then for the end, how many runs come before it. No class is without one.
    starts: Vec<usize>,
}

struct Sixteen {
    at: u32,
    lanes: u16,
    /// Its class's cell in a vector of the table.
    cell: u8,
    ends_class: bool,
}

impl Sixteens {
    /// From the place in the list of each class, and of its end.
    pub fn new(starts: &[usize]) -> Self {
        let mut all = Self { runs: Vec::new(), starts: vec![0] };
        for (class, ends) in starts.windows(2).enumerate() {
            all.runs.extend((ends[0]..ends[1].max(ends[0] + 1)).step_by(LANES).map(|at| Sixteen {
                at: at as u32,
                lanes: first_lanes(ends[1] - at),
                cell: (class % CELLS) as u8,
                ends_class: at + LANES >= ends[1],
            }));
            all.starts.push(all.runs.len());
        }
        all
    }
}

/// Listed placements, in threes of one class, for the same reason.
#[derive(Default)]
pub(crate) struct Threes {
    /// The planes of the placements' columns. A class's last three is filled with 0s.
    pub(super) codes: [Vec<u32>; 2],
    /// For each three, its class's cell.
    pub(super) cells: Vec<u8>,
    first_class: usize,
    /// For each class, and then for the end, how many threes come before it.
    starts: Vec<u32>,
}

impl Threes {
    /// The numbers of the threes in these classes.
    pub(super) fn of(&self, classes: &Range<usize>) -> Range<usize> {
        let start = |class: usize| self.starts[class - self.first_class] as usize;
        start(classes.start)..start(classes.end)
    }

    /// Becomes the placements in some `classes` of `list` that keep off `key`.
    pub fn fill(
        &mut self,
        kernel: Kernel,
        (list, sixteens): (&List, &Sixteens),
        classes: Range<usize>,
        key: Key,
    ) {
        let runs = &sixteens.runs[sixteens.starts[classes.start]..sixteens.starts[classes.end]];
        self.first_class = classes.start;
        self.starts.resize(classes.len() + 1, 0);
        match list.planes[CODE + 1].is_empty() {
            true => dispatch!(kernel, simd => self.fill_planes::<_, 1>(simd, list, runs, key)),
            false => dispatch!(kernel, simd => self.fill_planes::<_, 2>(simd, list, runs, key)),
        }
    }

    #[inline(always)]
    fn fill_planes<S: Simd, const PLANES: usize>(
        &mut self,
        simd: S,
        list: &List,
        runs: &[Sixteen],
        key: Key,
    ) {
        let [first, last] = [runs.first(), runs.last()].map(|run| run.map_or(0, |run| run.at));
        let most = (last - first) as usize + 2 * (self.starts.len() + LANES);
        self.codes[..PLANES].iter_mut().for_each(|codes| at_least(codes, most));
        at_least(&mut self.cells, most / 3 + 8);

        let (long, mut to) = (&list.planes[LONG][..], first_mut::<PLANES>(&mut self.codes));
        let from: [_; PLANES] = std::array::from_fn(|i| &list.planes[CODE + i][..]);
        let (cells, ends) = (&mut self.cells[..], &mut self.starts[1..]);
        let (mut len, mut class) = (0_u32, 0);
        for run in runs {
            let at = run.at as usize;
            let words = array!(i => read(simd, from[i], at); PLANES);
            let kept = off(simd, read(simd, long, at), key) & run.lanes;
            // A fixed length is quicker to fill, and the next run overwrites any excess.
            cells[(len / 3) as usize..][..8].fill(run.cell);
            len = write(simd, words, kept, &mut to, len as usize) as u32;
            to[0][len as usize..][..2].fill(0);
            ends[class] = len.div_ceil(3);
            len = std::hint::select_unpredictable(run.ends_class, 3 * ends[class], len);
            class += usize::from(run.ends_class);
        }
    }
}

#[inline(always)]
fn at_least<T: Clone + Default>(items: &mut Vec<T>, len: usize) {
    items.resize(items.len().max(len), T::default());
}
