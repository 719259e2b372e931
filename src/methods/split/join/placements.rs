//! Listing the placements on one sub-board, class by class.
//!
//! The placements of j queens on the columns S are those of j - 1 queens on S less one column,
//! each with a queen added in that column. Building them set by set in this way leaves them sorted
//! by class, skips the classes that are not wanted, and needs no branch on whether a queen fits.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::bits::members;
use crate::job::{Stop, Stopped};
use crate::methods::split::loops::ColumnCode;
use crate::methods::split::sets::{self, LineSet};
use crate::methods::split::sub_board::{Corner, DiagonalSet, SubBoard};

/// Queens on one sub-board that do not attack each other.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct SubPlacement {
    pub diagonals: DiagonalSet,
    pub columns: ColumnCode,
}

/// Placements, and for each set of columns, where its own are.
#[derive(Clone, Default)]
struct ByColumns {
    placements: Vec<SubPlacement>,
    ranges: Vec<Range<usize>>,
}

/// Finds placements, and keeps its buffers from one set of rows to the next.
#[derive(Default)]
pub(super) struct Placer {
    /// The placements on the rows so far, and room for those with one row more.
    found: ByColumns,
    next: Vec<SubPlacement>,
    /// All placements on some sets of rows, and how many more bytes those may take.
    known: FxHashMap<(Corner, LineSet), ByColumns>,
    room: usize,
}

impl Placer {
    /// Forgets all it knew, and from now on remembers what it finds, up to about this many bytes.
    /// Until the next call, the boards must stay the same.
    pub fn remember(&mut self, bytes: usize) {
        self.known.clear();
        self.room = bytes;
    }

    /// For each of `classes`, the placements on exactly those columns and these rows.
    pub fn place<'a>(
        &'a mut self,
        board: &SubBoard,
        rows: LineSet,
        classes: &'a [LineSet],
        stop: &Stop,
    ) -> Result<impl Iterator<Item = &'a [SubPlacement]> + Clone + use<'a>, Stopped> {
        let name = (board.corner, rows);
        if let Some(known) = self.known.get(&name) {
            // One sweep brings them from memory several times faster than a jump to each class.
            std::hint::black_box(
                known.placements.iter().step_by(4).fold(0, |all, p| all | p.diagonals),
            );
        } else if self.room == 0 {
            self.find(board, rows, classes, stop)?;
        } else {
            let all: Vec<_> = sets::of_size(board.cols(), sets::size(rows)).collect();
            let len = self.find(board, rows, &all, stop)?;
            let (placements, ranges) = (&self.found.placements[..len], &self.found.ranges);
            self.room =
                self.room.saturating_sub(size_of_val(placements) + size_of_val(&ranges[..]));
            self.known.insert(
                name,
                ByColumns { placements: placements.to_vec(), ranges: ranges.clone() },
            );
        }
        let found = self.known.get(&name).unwrap_or(&self.found);
        Ok(classes.iter().map(|&set| &found.placements[found.ranges[set as usize].clone()]))
    }

    /// Fills `found`, and says how many placements it has.
    fn find(
        &mut self,
        board: &SubBoard,
        rows: LineSet,
        classes: &[LineSet],
        stop: &Stop,
    ) -> Result<usize, Stopped> {
        let (ByColumns { placements: done, ranges }, next) = (&mut self.found, &mut self.next);
        let mut end = 1;
        let (queens, cols) = (sets::size(rows), board.cols());
        ranges.resize(1 << cols, 0..0);
        ranges[0] = 0..1;
        done.resize(done.len().max(1), SubPlacement::default());
        done[0] = SubPlacement { diagonals: 0, columns: ColumnCode::empty(queens) };

        for (queen, row) in members(rows).enumerate() {
            let squares: Vec<_> = (board.row(row).iter().enumerate())
                .map(|(col, &diagonals)| SubPlacement {
                    diagonals,
                    columns: ColumnCode::queen(queen, queens, col, cols),
                })
                .collect();
            let is_last = queen + 1 == queens;
            let wanted =
                if is_last { classes.to_vec() } else { sets::of_size(cols, queen + 1).collect() };
            end = 0;
            for set in wanted {
                stop.check()?;
                let start = end;
                for col in members(set).filter(|&col| squares[col].diagonals != 0) {
                    let before = &done[ranges[(set ^ 1 << col) as usize].clone()];
                    if next.len() < end + before.len() {
                        next.resize(end + before.len() + 256, SubPlacement::default());
                    }
                    end += add_queen(before, squares[col], &mut next[end..]);
                }
                ranges[set as usize] = start..end;
            }
            std::mem::swap(done, next);
        }
        Ok(end)
    }
}

/// Writes to `after` those of `before` that `queen` can join, with her; and says how many.
fn add_queen(before: &[SubPlacement], queen: SubPlacement, after: &mut [SubPlacement]) -> usize {
    let mut kept = 0;
    for old in before {
        let diagonals = old.diagonals | queen.diagonals;
        after[kept] = SubPlacement { diagonals, columns: old.columns.with(queen.columns) };
        kept += usize::from(old.diagonals & queen.diagonals == 0);
    }
    kept
}
