//! The side of a join that is tested one placement at a time.

use std::cell::OnceCell;
use std::ops::Range;

use super::placements::{Found, Selection, sort_into};
use crate::bits::members;
use crate::methods::split::loops::{CODE, Key, List, ListedRow, SHORT, Sixteens, Threes, tag};
use crate::methods::split::sub_board::SubBoard;
use crate::simd::Kernel;

/// The placements on one set of rows, with classes numbered from 0.
pub(crate) struct ListedSide {
    pub(super) selection: Selection,
    pub(super) rows: Vec<ListedRow>,
    /// All of them, unless they are too many. Each join then finds them again.
    pub(super) whole: Option<Listed>,
}

/// Placements, class by class, with a [`tag`] for each.
pub(super) struct Listed {
    pub list: List,
    /// For each class, and then for the end, how many placements come before it.
    pub starts: Vec<usize>,
    sixteens: OnceCell<Sixteens>,
    threes: OnceCell<Threes>,
}

/// A list of up to this many placements keeps its threes, which take as long to make as to test.
const FEW: usize = 4000;

impl Listed {
    pub fn in_sixteens(&self) -> (&List, &Sixteens) {
        (&self.list, self.sixteens.get_or_init(|| Sixteens::new(&self.starts)))
    }

    /// Those of all classes that keep off `key`, if they are worth keeping.
    pub fn threes(&self, kernel: Kernel, key: Key) -> Option<&Threes> {
        let make = || {
            let mut threes = Threes::default();
            threes.fill(kernel, self.in_sixteens(), 0..self.starts.len() - 1, 0);
            threes
        };
        (key == 0 && self.list.len <= FEW).then(|| self.threes.get_or_init(make))
    }
}

impl ListedSide {
    /// It holds no placements: [`Joiner::list`](super::Joiner::list) makes a side that does.
    pub fn new(board: &SubBoard, selection: Selection) -> Self {
        let rows = members(selection.rows[0]).map(|row| ListedRow::new(board.row(row))).collect();
        Self { selection, rows, whole: None }
    }

    pub fn all_classes(&self) -> Range<usize> {
        0..self.selection.cols.len()
    }

    /// Whether a class is known to have no placement.
    pub fn lacks(&self, class: usize) -> bool {
        self.whole.as_ref().is_some_and(|whole| whole.starts[class] == whole.starts[class + 1])
    }

    pub fn bytes(&self) -> usize {
        let len = self.whole.as_ref().map_or(0, |whole| whole.list.len);
        4 * self.planes() * len + 5 * len.min(FEW) + 40 * self.selection.cols.len() + 6000
    }

    /// The planes of a list that its placements fill.
    pub(super) fn planes(&self) -> usize {
        3 + usize::from(self.rows.len() > 8)
    }

    /// A copy of the batch that was found last.
    pub(super) fn copy(&self, found: &mut Found) -> Listed {
        let (mut list, mut starts) = (List::default(), vec![0; self.selection.cols.len() + 1]);
        sort_into(&found.lists[0], &mut found.runs, self.planes(), &mut list);
        let (tags, high) = list.planes.split_at_mut(CODE + 1);
        for (class, run) in &found.runs {
            let (class, run) = (*class as usize, run.start as usize..run.end as usize);
            starts[class + 1] = run.end;
            let tags = &mut tags[SHORT][run.clone()];
            match high[0].get(run) {
                Some(high) => {
                    tags.iter_mut().zip(high).for_each(|(to, &high)| *to = tag(class, high))
                }
                None => tags.fill(tag(class, 0)),
            }
        }
        // A class with no placements ends where the one before it does.
        (1..starts.len()).for_each(|class| starts[class] = starts[class].max(starts[class - 1]));
        Listed { list, starts, sixteens: OnceCell::new(), threes: OnceCell::new() }
    }
}
