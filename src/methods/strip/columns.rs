//! A thin area, as runs of equal columns.

use super::rows::RowSet;
use crate::job::Unfit;
use crate::problem::Area;

pub(crate) const MAX_ROWS: u64 = RowSet::BITS as u64;

pub(crate) fn too_wide() -> Unfit {
    Unfit(format!("takes only boards with a side of at most {MAX_ROWS}"))
}

/// Adjacent columns that have the same free squares.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    pub free: RowSet,
    pub len: u64,
}

pub(super) struct Columns {
    pub runs: Vec<Stretch>,
    /// The rows that have a free square.
    pub rows: RowSet,
}

impl Columns {
    /// The area's columns, or its rows if it is `transposed`.
    pub fn of(area: &Area, transposed: bool) -> Result<Self, Unfit> {
        let turn = |row, col| if transposed { (col, row) } else { (row, col) };
        let (height, len) = turn(area.rows(), area.cols());
        if height > MAX_ROWS {
            return Err(too_wide());
        }
        let Some(squares) = area.free() else {
            let rows = RowSet::MAX.unbounded_shr(RowSet::BITS - height as u32);
            return Ok(Self { runs: vec![Stretch { free: rows, len }], rows });
        };
        let mut columns: Vec<RowSet> = vec![0; len as usize];
        for (row, col) in squares.iter().map(|square| turn(square.row(), square.col())) {
            columns[col as usize] |= 1 << row;
        }
        let run = |equal: &[RowSet]| Stretch { free: equal[0], len: equal.len() as u64 };
        let rows = columns.iter().fold(0, |rows, free| rows | free);
        Ok(Self { runs: columns.chunk_by(RowSet::eq).map(run).collect(), rows })
    }

    /// The rows from the first with a free square to the last.
    pub fn height(&self) -> u64 {
        (RowSet::BITS - self.rows.leading_zeros()).into()
    }

    pub fn len(&self) -> u64 {
        self.runs.iter().map(|run| run.len).sum()
    }

    /// Whether every square is free.
    pub fn is_plain(&self) -> bool {
        self.runs.len() == 1 && self.rows.trailing_ones() == self.rows.count_ones()
    }

    /// Whether there are holes, and they are all whole rows.
    pub fn lacks_only_rows(&self) -> bool {
        self.runs.len() == 1 && !self.is_plain()
    }

    /// The number of columns before the last run.
    pub fn before_last_run(&self) -> u64 {
        self.runs.iter().rev().skip(1).map(|run| run.len).sum()
    }

    /// The runs of the first `len` columns.
    pub fn first(&self, len: u64) -> impl Iterator<Item = Stretch> {
        self.runs.iter().scan(len, |left, &Stretch { free, len }| {
            let len = len.min(*left);
            *left -= len;
            (len > 0).then_some(Stretch { free, len })
        })
    }

    /// The free squares of each column, from column `start` on.
    pub fn starting_at(&self, start: u64) -> impl Iterator<Item = RowSet> {
        let mut to_skip = start;
        self.runs.iter().flat_map(move |run| {
            let skipped = to_skip.min(run.len);
            to_skip -= skipped;
            (skipped..run.len).map(|_| run.free)
        })
    }
}
