//! One row of a grid, however it is drawn.
//!
//! ```text
//! .Q..      8 · ♛ · ·      | # | Q |   |   |      [ ][Q][ ][ ]      - Q - -
//! ```

use crate::error::Result;
use crate::read::lines::Line;
use crate::read::words::{is_digits, is_separator};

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
pub enum Mark {
    Free,
    Blocked,
    Queen,
    Star,
    Dot,
    /// A dark square of a chequered diagram, which is free.
    Dark,
    /// Nothing between two bars.
    Blank,
}

impl Mark {
    #[inline]
    pub fn of(c: char) -> Option<Self> {
        match c {
            '.' => Some(Self::Dot),
            '*' => Some(Self::Star),
            '#' | 'X' | 'x' | '✗' | '❌' => Some(Self::Blocked),
            'Q' | 'q' | '♛' | '♕' | '👑' | '👸' => Some(Self::Queen),
            '_' | '·' | '∙' | '⋅' | '•' | '⭘' | '□' | '☐' | '▢' | '◻' | '⬜' | '▫' | '░' => {
                Some(Self::Free)
            }
            '■' | '◼' | '⬛' | '▪' | '▒' | '▓' | '█' => Some(Self::Dark),
            _ => None,
        }
    }
}

/// Signs that have other uses, and are free squares only where the rest of the row is queens.
const FILLERS: [char; 5] = ['-', '0', 'o', 'O', '+'];

pub const EMPTY_CELLS: &str = "the row has empty cells: write . for a free square";

pub fn is_bar(c: char) -> bool {
    matches!(c, '|' | '│' | '┃' | '║')
}

/// Whether it is only cells in ASCII, and spaces.
pub fn is_plain(text: &str) -> bool {
    let is_cell = |byte: u8| byte.is_ascii() && Mark::of(byte.into()).is_some();
    text.bytes().all(|byte| is_cell(byte) || byte == b' ') && text.bytes().any(is_cell)
}

/// At least half cells, so that a typo in a row is an error and not a title.
pub fn fits(text: &str) -> bool {
    let row = GridRow::of(text);
    let (mut cells, mut others) = (0, 0);
    for c in row.body.chars().filter(|&c| !is_separator(c) && !row.is_wall(c)) {
        *if Mark::of(c).is_some() { &mut cells } else { &mut others } += 1;
    }
    // `q =` names what follows.
    if cells == 1 && row.body.ends_with(['=', ':']) {
        return false;
    }
    (cells >= others && (cells > 0 || row.has_walls)) || (cells > 0 && row.filler().is_some())
}

/// Whether it starts as `[ ][Q]` does, which is no list.
pub fn is_boxed(text: &str) -> bool {
    let Some(inside) = text.trim_start().strip_prefix('[') else { return false };
    let cell = inside.trim_start();
    let after = cell.strip_prefix(|c| Mark::of(c).is_some()).unwrap_or(cell).trim_start();
    !inside.starts_with(']')
        && after.strip_prefix(']').is_some_and(|rest| rest.trim_start().starts_with('['))
}

pub struct GridRow<'a> {
    /// The cells, without the label and the frame.
    pub body: &'a str,
    /// The number or letter of the rank, from either end.
    pub label: Option<&'a str>,
    pub is_framed: bool,
    is_boxed: bool,
    /// Whether bars or brackets stand between the cells.
    has_walls: bool,
}

impl<'a> GridRow<'a> {
    pub fn of(text: &'a str) -> Self {
        let text = text.trim_matches(is_separator);
        let (label, body) = split_label(text);
        let is_boxed = is_boxed(body);
        let inside = body.strip_prefix(|c| is_bar(c) || (is_boxed && c == '[')).unwrap_or(body);
        let inside = inside.strip_suffix(is_bar).unwrap_or(inside);
        let has_walls = is_boxed || inside.contains(is_bar);
        Self {
            body: inside,
            label,
            is_framed: has_walls || inside.len() < body.len(),
            is_boxed,
            has_walls,
        }
    }

    fn is_wall(&self, c: char) -> bool {
        is_bar(c) || (self.is_boxed && matches!(c, '[' | ']'))
    }

    /// The sign for a free square in `- Q - -`: one of [`FILLERS`], with nothing else but queens.
    pub fn filler(&self) -> Option<char> {
        let mut signs = self.body.chars().filter(|&c| !self.is_wall(c) && !is_queen_or_space(c));
        signs.next().filter(|first| FILLERS.contains(first) && signs.all(|c| c == *first))
    }

    /// Gives each cell to `take`, with its place in `line`, of which this row is a slice.
    pub fn cells(
        &self,
        line: &Line,
        filler: Option<char>,
        mut take: impl FnMut(usize, Mark),
    ) -> Result<()> {
        let mark = |offset, c| {
            let known = "write . or _ for a free square, # or X for a blocked one, Q for a queen";
            let unknown = || line.error(offset, format_args!("{c:?} is not a cell: {known}"));
            Mark::of(c).or((Some(c) == filler).then_some(Mark::Free)).ok_or_else(unknown)
        };
        if !self.has_walls {
            let start = line.word(self.body).offset;
            for (offset, c) in self.body.char_indices().filter(|&(_, c)| !is_separator(c)) {
                take(start + offset, mark(start + offset, c)?);
            }
            return Ok(());
        }
        for field in self.body.split(|c| is_bar(c) || c == '[') {
            // `|_Q_|` is one cell, whose underscores draw its floor.
            let field =
                line.word(field.trim_matches(|c| is_separator(c) || matches!(c, '_' | ']')));
            let mut signs = field.text.chars();
            take(field.offset, signs.next().map_or(Ok(Mark::Blank), |c| mark(field.offset, c))?);
            if signs.next().is_some() {
                return Err(
                    field.error(format_args!("{field} is more than one cell between two bars"))
                );
            }
        }
        Ok(())
    }
}

fn is_queen_or_space(c: char) -> bool {
    is_separator(c) || matches!(Mark::of(c), Some(Mark::Queen | Mark::Star))
}

/// Takes the rank off `8 . Q .`, `A | . | Q |`, `| 8 | . | Q |` or `| . | Q | 8`.
fn split_label(row: &str) -> (Option<&str>, &str) {
    let is_label = |c: char| c.is_ascii_alphanumeric() && Mark::of(c).is_none();
    let is_gap = |c| is_separator(c) || c == ':';
    let text = row.strip_prefix(is_bar).map_or(row, str::trim_start);
    let (left, right) = (text.trim_start_matches(is_label), row.trim_end_matches(is_label));
    let (first, last) = (&text[..text.len() - left.len()], &row[right.len()..]);
    if first.is_empty() && last.is_empty() {
        return (None, row);
    }
    // A number needs a gap or a bar beside it, and a letter a bar. Neither may be the filler.
    let stands_apart = |label: &str, has_gap: bool, has_bar: bool| match label {
        "0" if row.chars().all(|c| c == '0' || is_bar(c) || is_queen_or_space(c)) => false,
        _ if is_digits(label) => has_bar || has_gap,
        _ => has_bar && label.len() == 1 && !label.starts_with(FILLERS),
    };
    let (after, before) = (left.trim_start_matches(is_gap), right.trim_end_matches(is_gap));
    let has_first = stands_apart(
        first,
        after.len() < left.len() && text.len() == row.len(),
        after.starts_with(is_bar),
    );
    let has_last = stands_apart(last, before.len() < right.len(), before.ends_with(is_bar));
    match (has_first, has_last) {
        (true, true) if first == last => {
            (Some(first), after.strip_suffix(last).unwrap_or(after).trim_end_matches(is_gap))
        }
        (true, _) => (Some(first), after),
        (_, true) => (Some(last), before),
        _ => (None, row),
    }
}

/// How many empty spreadsheet fields stand before a row's first cell.
///
/// A sheet that leaves free squares empty would read as a narrower board. So a row may have
/// a margin, which must be the same all the way down, but no gap.
pub fn margin(line: &Line) -> Result<usize> {
    let cells = line.word(line.text.trim_matches(is_separator));
    let is_alone = cells.text.chars().nth(1).is_none();
    // Tabs that stand only before the cells are indentation.
    let is_tabbed = is_alone || cells.text.contains('\t');
    let ends_field = |c| matches!(c, ',' | ';') || (c == '\t' && is_tabbed);
    let gap = match is_alone {
        true => (line.text.matches(ends_field).count() > 1).then_some(cells),
        false => line.gap(),
    };
    match gap {
        Some(gap) => Err(gap.error(EMPTY_CELLS)),
        None => Ok(line.text[..cells.offset].matches(ends_field).count()),
    }
}
