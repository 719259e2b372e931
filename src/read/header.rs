//! What words say about the placements below them: their size, or which columns of a table count.

use super::lines::{Line, Origin};
use super::words::{indexed, is_among, is_separator, is_times, words};
use crate::check::Sides;
use crate::error::Result;

pub(super) const ROW_NAMES: [&str; 4] = ["row", "r", "y", "i"];
pub(super) const COLUMN_NAMES: [&str; 4] = ["col", "column", "x", "j"];
/// Other ways to write a size, each with the plain one.
const SPELLINGS: [(&str, &str); 5] =
    [(":", ": "), (",000", "000"), ("-queen", " queen"), (" x ", "x"), (" by ", "x")];

/// The size in `n = 8`, `Board size: 8` or `An 8x8 board`, but not in `Population size: 100`.
/// Where K must be n, so that queens `are_side`, also that in `8 queens` or `Number of queens: 8`.
pub(super) fn stated_size(title: &str, are_side: bool) -> Option<Sides> {
    let title = String::from_iter(title.chars().take(200)).to_lowercase();
    let title = SPELLINGS.iter().fold(title, |title, (other, plain)| title.replace(other, plain));
    let words = title.split(|c| is_separator(c) || "=()#%".contains(c));
    let words = Vec::from_iter(words.filter(|word| word.contains(char::is_alphanumeric)));
    let names = Vec::from_iter(words.iter().map(|word| word.trim_end_matches(':')));
    let number = |word: &str| word.trim_end_matches('.').parse().ok().filter(|&side| side > 0);
    (0..words.len()).find_map(|at| {
        let is_side = match (&names[..at], names.get(at + 1)) {
            ([.., "n"] | ["size"] | [.., "board" | "chessboard" | "grid", "size"], _) => true,
            (["queens"] | [.., "number", "of", "queens"], None) => are_side,
            // In `Solution 1: queens at`, the colon keeps the number from the queens.
            (_, Some(next)) if next.starts_with("queen") => are_side && words[at] == names[at],
            _ => false,
        };
        let (rows, cols) =
            names[at].split_once(is_times).or(is_side.then_some((names[at], names[at])))?;
        number(rows).zip(number(cols))
    })
}

/// `row,col` or `q1,q2,q3,q4`, with or without other columns beside them.
pub(super) struct Header {
    width: usize,
    /// The columns that matter: a square's row and column, or three or more for a whole placement.
    kept: Vec<usize>,
}

impl Header {
    pub fn of(line: &Line) -> Option<Self> {
        let names = || words(&line.text);
        let find = |known: [&str; 4]| names().position(|name| is_among(name, &known));
        let kept = if let Some(square) = find(ROW_NAMES).zip(find(COLUMN_NAMES)) {
            vec![square.0, square.1]
        } else {
            let (stem, _) = names().find_map(indexed)?;
            let number =
                |(column, name)| Some((indexed(name).filter(|it| it.0 == stem)?.1, column));
            let mut numbered = Vec::from_iter(names().enumerate().filter_map(number));
            numbered.sort_unstable();
            let counts_up = (numbered[0].0.min(1)..).zip(&numbered).all(|(at, it)| at == it.0);
            (counts_up && numbered.len() > 2).then(|| numbered.iter().map(|it| it.1).collect())?
        };
        Some(Self { width: names().count(), kept })
    }

    /// Leaves in a line of the table only what matters.
    pub fn pick(&self, line: &mut Line) -> Result<()> {
        let (count, is_square) = (line.words().count(), self.kept.len() == 2);
        // A data frame has no name above its index.
        let Some(skipped @ 0..2) = count.checked_sub(self.width) else {
            let cause =
                format!("this line has {count} values, but the header names {}", self.width);
            return if is_square || count == 1 { Ok(()) } else { Err(line.error(cause)) };
        };
        if self.kept.len() < count || !self.kept.is_sorted() {
            let values = Vec::from_iter(words(&line.text).skip(skipped));
            line.text = Vec::from_iter(self.kept.iter().map(|&column| values[column])).join(" ");
        }
        line.origin = if is_square { Origin::Tuple } else { Origin::Part };
        Ok(())
    }
}
