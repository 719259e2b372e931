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
    /// For each of the rows and each column, the two diagonals through that square, or its one twice.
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
        let (mut columns, mut len) = (Vec::new(), 0);
        let (mut cells, mut starts) = (Vec::new(), Vec::with_capacity(self.starts.len()));
        starts.push(0);
        for (first, window) in self.windows(self.all_classes()) {
            sieve.forget();
            let mut kept = sieve.keep(kernel, window, key);
            let most = len + kept.len() + 2 * self.starts.len();
            columns.resize(most * pairs + 8, 0);
            cells.resize(most / 3 + 16, 0);
            for class in starts.len() - 1..self.class_count() {
                let end = self.starts[class + 1] - first;
                let is_in_class = |i: &usize| *i < end;
                let before = len;
                // All eight bytes are written. The unused ones are 0, which pads the last three.
                for i in kept.iter().map(|tagged| (tagged >> 16) as usize).take_while(is_in_class) {
                    columns[len * pairs..][..8].copy_from_slice(&self.columns[first + i].bytes());
                    len += 1;
                }
                kept = &kept[len - before..];
                if end > WINDOW {
                    // The class goes on in the next window.
                    break;
                }
                len = len.next_multiple_of(3);
                // A fixed length is quicker to fill, and the next class overwrites any excess.
                let (cell, own) = ((class % CELLS) as u8, &mut cells[starts[class]..]);
                own[..16].fill(cell);
                if len / 3 - starts[class] > 16 {
                    own[..len / 3 - starts[class]].fill(cell);
                }
                starts.push(len / 3);
            }
        }
        starts.resize(self.starts.len(), len / 3);
        Threes { columns, cells, starts }
    }
}
