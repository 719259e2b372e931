//! The side of a join that is tested one placement at a time.

use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::placements::SubPlacement;
use super::{Key, WINDOW};
use crate::bits::members;
use crate::methods::split::loops::{CELLS, ColumnCode, Sieve, Tagged, Threes};
use crate::methods::split::sets::LineSet;
use crate::methods::split::sub_board::SubBoard;
use crate::simd::{Kernel, LANES};

/// The placements on one set of rows, class by class.
pub(crate) struct ListedSide {
    /// For each of the rows and each column, the two diagonals through that square.
    pub(super) rows: Vec<Vec<[u8; 2]>>,
    /// For each placement.
    pub(super) columns: Vec<ColumnCode>,
    pub(super) classes: Vec<u16>,
    pub(super) tagged: Vec<Tagged>,
    /// For each class, and then for the end, how many placements come before it.
    starts: Vec<usize>,
    /// The lists that the dense loop has asked for. Other packed sides will ask for much the same.
    threes: Mutex<FxHashMap<Key, Arc<Threes>>>,
}

impl ListedSide {
    pub(super) fn new<'a>(
        board: &SubBoard,
        rows: LineSet,
        by_class: impl Iterator<Item = &'a [SubPlacement]> + Clone,
    ) -> Self {
        let numbers =
            |&square: &u64| [square.trailing_zeros() % 64, square.max(1).ilog2()].map(|d| d as u8);
        let rows = members(rows).map(|row| board.row(row).iter().map(numbers).collect()).collect();
        let len = by_class.clone().map(<[_]>::len).sum();
        let (mut columns, mut tagged) = (Vec::with_capacity(len), Vec::with_capacity(len));
        let (mut classes, mut starts) = (Vec::with_capacity(len), vec![0]);
        // There are at most C(16, 8) classes.
        for (class, placements) in (0..).zip(by_class) {
            let first = columns.len();
            columns.extend(placements.iter().map(|placement| placement.columns));
            tagged.extend(placements.iter().enumerate().map(|(i, placement)| {
                (((first + i) % WINDOW) as Tagged) << 16 | Tagged::from(placement.diagonals as Key)
            }));
            classes.resize(columns.len(), class);
            starts.push(columns.len());
        }
        Self { rows, columns, classes, tagged, starts, threes: Mutex::default() }
    }

    pub fn all_classes(&self) -> Range<usize> {
        0..self.class_count()
    }

    fn class_count(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn class_sizes(&self) -> impl Iterator<Item = usize> {
        self.starts.windows(2).map(|ends| ends[1] - ends[0])
    }

    pub fn tiles(&self) -> usize {
        self.class_count().div_ceil(LANES)
    }

    /// The placements of some classes, in parts that each lie in one window, with its start.
    pub(super) fn windows(
        &self,
        classes: Range<usize>,
    ) -> impl Iterator<Item = (usize, &[Tagged])> {
        let (start, end) = (self.starts[classes.start], self.starts[classes.end]);
        let firsts = (start - start % WINDOW..end).step_by(WINDOW);
        firsts.map(move |first| (first, &self.tagged[first.max(start)..end.min(first + WINDOW)]))
    }

    /// The placements that keep off every diagonal of `key`. With `keep`, they are found only once.
    pub(super) fn threes(
        &self,
        kernel: Kernel,
        sieve: &mut Sieve,
        key: Key,
        keep: bool,
    ) -> Arc<Threes> {
        let mut make = || Arc::new(self.make_threes(kernel, sieve, key));
        if !keep {
            return make();
        }
        let mut known = self.threes.lock().unwrap_or_else(PoisonError::into_inner);
        Arc::clone(known.entry(key).or_insert_with(make))
    }

    fn make_threes(&self, kernel: Kernel, sieve: &mut Sieve, key: Key) -> Threes {
        let pairs = ColumnCode::pairs(self.rows.len());
        let (mut columns, mut cells, mut starts) =
            (Vec::new(), Vec::new(), vec![0; self.starts.len()]);
        // The threes begun, and the last placement's class and place in its three.
        let (mut begun, mut last_class, mut place) = (0, u16::MAX, 0);
        for (first, window) in self.windows(self.all_classes()) {
            sieve.forget();
            let kept = sieve.keep(kernel, window, key);
            let most = begun + kept.len().min(kept.len() / 3 + self.starts.len());
            // All eight bytes are written. Those not in use are 0, and the next overwrites them.
            columns.resize(3 * pairs * most + 8, 0);
            cells.resize(most, 0);
            let (columns, cells, starts) = (&mut columns[..], &mut cells[..], &mut starts[1..]);
            let (classes, all_columns) =
                (&self.classes[first..], &self.columns[first..self.classes.len()]);
            for &tagged in kept {
                let i = (tagged >> 16) as usize;
                let class = classes[i];
                let goes_on = usize::from((class == last_class) & (place < 2));
                (begun, last_class, place) =
                    (begun + 1 - goes_on, class, (place + 1) & goes_on.wrapping_neg());
                let start = (3 * (begun - 1) + place) * pairs;
                columns[start..start + 8].copy_from_slice(&all_columns[i].bytes());
                cells[begun - 1] = class as u8 % CELLS as u8;
                starts[usize::from(class)] = begun;
            }
        }
        for class in 1..starts.len() {
            starts[class] = starts[class].max(starts[class - 1]);
        }
        Threes { columns, cells, starts }
    }
}
