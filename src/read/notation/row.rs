//! One row of a grid, however it is drawn.
//!
//! ```text
//! .Q..      8 · ♛ · ·      | # | Q |   |   |      [ ][Q][ ][ ]      - Q - -
//! ```

use crate::error::Result;
use crate::read::lines::Line;
use crate::read::words::{FIELD_ENDS, is_digits, is_separator, words};

/// What a cell of a grid stands for. Judges disagree on `*`, so the readers can be told.
///
/// ```
/// use queencount::read::{Cell, Settings};
///
/// let mut boards = Settings::new().star(Cell::Queen).boards("*..".as_bytes())?;
/// assert_eq!(boards.next().unwrap().placed().len(), 1);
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
}

impl Mark {
    #[inline]
    pub fn of(c: char) -> Option<Self> {
        match c {
            '.' => Some(Self::Dot),
            '*' => Some(Self::Star),
            '#' | 'X' | 'x' | '✗' | '❌' => Some(Self::Blocked),
            'Q' | 'q' | '♛' | '♕' | '👑' | '👸' => Some(Self::Queen),
            // A space is a cell only between two bars.
            ' ' | '_' | '·' | '∙' | '⋅' | '•' | '⭘' | '□' | '☐' | '▢' | '◻' | '⬜' | '▫' | '░' => {
                Some(Self::Free)
            }
            '■' | '◼' | '⬛' | '▪' | '▒' | '▓' | '█' => Some(Self::Dark),
            _ => None,
        }
    }
}

/// Signs that have other uses, and are free squares only where the rest of the grid is queens.
pub const FILLERS: [char; 5] = ['-', '0', 'o', 'O', '+'];

pub const EMPTY_CELLS: &str = "the row has empty cells: write . for a free square";

pub fn is_bar(c: char) -> bool {
    matches!(c, '|' | '│' | '┃' | '║')
}

/// Whether it is only cells in ASCII, and spaces.
pub fn is_plain(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii() && Mark::of(byte.into()).is_some())
        && !text.trim_start().is_empty()
}

/// At least half cells, so that a typo in a row is an error and not a title.
pub fn fits(text: &str) -> bool {
    let row = GridRow::of(text, true);
    let signs = || row.body.chars().filter(|&c| !is_separator(c) && !row.is_wall(c));
    let (cells, all) = (signs().filter(|&c| Mark::of(c).is_some()).count(), signs().count());
    // `q =` names what follows.
    if cells == 1 && row.body.ends_with(['=', ':']) {
        return false;
    }
    // `- Q - -`, or `- O - -` with a queen that only the whole grid can tell.
    let is_filled = |filler: &char| {
        let mut others = signs().filter(|c| c != filler && Mark::of(*c).is_none());
        let is_queen = |c| cells == 0 && all > 2 && "Oo1@+".contains(c);
        signs().any(|c| c == *filler)
            && others.next().map_or(cells > 0, |c| is_queen(c) && others.all(|other| other == c))
            && !signs().all(|c| c.is_ascii_digit())
            && (words(row.body).count() == 1
                || words(row.body).all(|word| word.len() == 1 || cells > 0))
    };
    (2 * cells >= all && (cells > 0 || row.has_walls))
        || FILLERS.iter().any(is_filled)
        || has_remark(text)
}

/// Whether cells stand beside words, as in `.,#,.,the top row`.
fn has_remark(text: &str) -> bool {
    let is_cells = |word: &&str| word.chars().all(|c| Mark::of(c).is_some());
    let fields = text.split(FIELD_ENDS).map(|field| field.trim_matches(is_separator));
    let leading = || words(text).take_while(is_cells).flat_map(str::chars);
    fields.filter(|field| field.chars().count() == 1).filter(is_cells).count() > 1
        || (leading().count() > 2 && leading().any(|c| c == '.'))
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
    pub fn of(text: &'a str, may_have_label: bool) -> Self {
        let text = text.trim_matches(is_separator);
        let (label, body) = if may_have_label { split_label(text) } else { (None, text) };
        let is_boxed = is_boxed(body);
        let inside = body.strip_prefix(|c| is_bar(c) || (is_boxed && c == '[')).unwrap_or(body);
        let inside = inside.strip_suffix(is_bar).unwrap_or(inside);
        let has_walls = is_boxed || inside.contains(is_bar);
        let is_framed = has_walls || inside.len() < body.len();
        Self { body: inside, label, is_framed, is_boxed, has_walls }
    }

    fn is_wall(&self, c: char) -> bool {
        is_bar(c) || (self.is_boxed && matches!(c, '[' | ']'))
    }

    /// The cells of a row that is a slice of `line`, each with its place there.
    pub fn cells(
        &self,
        line: &Line,
        mut take: impl FnMut(usize, char) -> Result<()>,
    ) -> Result<()> {
        if !self.has_walls {
            let start = line.word(self.body).offset;
            let mut signs = self.body.char_indices().filter(|&(_, c)| !is_separator(c));
            return signs.try_for_each(|(offset, sign)| take(start + offset, sign));
        }
        self.body.split(|c| is_bar(c) || c == '[').try_for_each(|field| {
            // `|_Q_|` is one cell, whose underscores draw its floor.
            let field = field.trim_matches(|c| is_separator(c) || matches!(c, '_' | ']'));
            let (field, mut signs) = (line.word(field), field.chars());
            match (signs.next(), signs.next()) {
                (sign, None) => take(field.offset, sign.unwrap_or(' ')),
                _ => Err(field.error(format!("{field} is more than one cell between two bars"))),
            }
        })
    }

    /// Refuses words beside the cells.
    pub fn refuse_remark(&self, line: &Line) -> Result<()> {
        let is_letter = |c: &char| c.is_alphabetic() && Mark::of(*c).is_none();
        // `ooQo` and `#OOO` are rows, in signs that may have no meaning.
        let is_prose = |word: &str| {
            let letters = || word.chars().filter(is_letter);
            letters().count() > 2 && letters().min() != letters().max()
        };
        let Some(word) = words(self.body).find(|word| is_prose(word)) else { return Ok(()) };
        let word = line.word(word);
        let before = line.text[..word.offset].trim_start_matches(is_separator);
        let column = 1 + match before.matches(FIELD_ENDS).count() {
            0 => before.chars().filter(|&c| !is_separator(c)).count(),
            fields => fields,
        };
        Err(word.error(format!("{word} is no cell: if column {column} holds remarks, delete it")))
    }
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
    let is_queen = |c| matches!(Mark::of(c), Some(Mark::Queen | Mark::Star));
    let stands_apart = |label: &str, has_gap: bool, has_bar: bool| match label {
        "0" if row.chars().all(|c| c == '0' || is_bar(c) || is_separator(c) || is_queen(c)) => {
            false
        }
        _ if is_digits(label) => has_bar || has_gap,
        _ => has_bar && label.len() == 1 && !label.starts_with(FILLERS),
    };
    let (after, before) = (left.trim_start_matches(is_gap), right.trim_end_matches(is_gap));
    let is_spaced = after.len() < left.len() && text.len() == row.len();
    let has_first = stands_apart(first, is_spaced, after.starts_with(is_bar));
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
