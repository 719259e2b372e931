//! One line of a grid file: what kind it is, and the cells of a row.

use super::lines::Line;
use super::words::{Word, is_separator};
use crate::error::Result;

/// What a cell of a grid stands for. Judges disagree on `*`, so the readers can be told.
///
/// ```
/// use queencount::read::{self, Cell};
///
/// let boards = read::boards("*..".as_bytes(), Some(Cell::Queen), |_| ())?;
/// assert_eq!(boards[0].placed().len(), 1);
/// # Ok::<(), queencount::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cell {
    /// `.` or `_`: a queen may stand here.
    Free,
    /// `#` or `X`: no queen may stand here.
    Blocked,
    /// `Q`: a queen stands here.
    Queen,
}

/// A cell as it is written. What `*` and `.` stand for depends on the file.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mark {
    Cell(Cell),
    Star,
    Dot,
}

impl Mark {
    fn of(c: char) -> Option<Self> {
        match c {
            '.' => Some(Self::Dot),
            '_' => Some(Self::Cell(Cell::Free)),
            '#' | 'X' | 'x' => Some(Self::Cell(Cell::Blocked)),
            'Q' | 'q' => Some(Self::Cell(Cell::Queen)),
            '*' => Some(Self::Star),
            _ => None,
        }
    }
}

pub(super) enum Kind<'a> {
    Blank,
    /// Rows and columns. For `8`, the same word twice.
    Size(Word<'a>, Word<'a>),
    /// At least half cells, so that a typo in a row is an error and not a title.
    Row,
    Title,
    /// None of these: more than two numbers, say.
    Other,
}

impl Line {
    pub fn kind(&self) -> Kind<'_> {
        let (mut cells, mut others, mut letters) = (0, 0, 0);
        for c in self.text.chars().filter(|&c| !is_separator(c)) {
            if Mark::of(c).is_some() {
                cells += 1;
            } else {
                others += 1;
                letters += usize::from(c.is_alphabetic());
            }
        }
        match self.size() {
            Some((rows, cols)) => Kind::Size(rows, cols),
            None if cells + others == 0 => Kind::Blank,
            None if cells >= others => Kind::Row,
            None if letters > 0 => Kind::Title,
            None => Kind::Other,
        }
    }

    /// The two sides in `8`, `5 9`, `5x9` or `5 x 9`.
    fn size(&self) -> Option<(Word<'_>, Word<'_>)> {
        let text = self.text.trim_matches(is_separator);
        let halves = text.split_once(['x', 'X', '×']).or_else(|| text.split_once(is_separator));
        let (rows, cols) = halves.unwrap_or((text, text));
        let [rows, cols] = [rows, cols].map(|side| self.word(side.trim_matches(is_separator)));
        (rows.is_number() && cols.is_number()).then_some((rows, cols))
    }

    /// The cells of a row, each with its byte offset.
    pub fn marks(&self) -> impl Iterator<Item = Result<(usize, Mark)>> {
        self.text.char_indices().filter(|&(_, c)| !is_separator(c)).map(|(offset, c)| {
            let known = "write . or _ for a free square, # or X for a blocked one, Q for a queen";
            let unknown = || self.error(offset, format_args!("{c:?} is not a cell: {known}"));
            Mark::of(c).map(|mark| (offset, mark)).ok_or_else(unknown)
        })
    }

    /// How many empty spreadsheet fields stand before a row's first cell.
    ///
    /// A sheet that leaves free squares empty would read as a narrower board. So a row may have
    /// a margin, which must be the same all the way down, but no gap.
    pub fn margin(&self) -> Result<usize> {
        let cells = self.text.trim_matches(is_separator);
        let (before, _) = self.text.split_at(self.word(cells).offset);
        // Tabs that stand only before the cells are indentation.
        let is_tabbed = cells.contains('\t') || cells.len() == 1;
        let ends_field = |c| matches!(c, ',' | ';') || (c == '\t' && is_tabbed);
        let gap = match cells.len() {
            1 => (self.text.matches(ends_field).count() > 1).then_some(cells),
            _ => cells.split(ends_field).find(|field| field.chars().all(is_separator)),
        };
        match gap {
            Some(gap) => Err(self.word(gap).error(EMPTY_CELLS)),
            None => Ok(before.matches(ends_field).count()),
        }
    }
}

pub(super) const EMPTY_CELLS: &str = "the row has empty cells: write . for a free square";
