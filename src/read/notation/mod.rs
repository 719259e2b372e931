//! What one line of a file is: a line of some notation, or something that stands between them.

pub mod facts;
pub mod fen;
pub mod row;
pub mod solvers;

use self::row::{Mark, is_bar};
use super::lines::Line;
use super::words::{is_digits, is_separator, words};
use crate::check::SquareName;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Blank,
    /// After `#`, `%`, `//`, or a SAT solver's `c`.
    Comment,
    /// `----------`, `+---+---+`, the letters of the files, or the fence of a block in Markdown.
    Rule,
    /// A title, or a line of a solver's statistics.
    Words,
    /// Bare numbers: a size line, or what [`Numbers`](super::Numbers) says.
    Numbers,
    Row,
    Fen,
    Facts,
    Squares,
    /// A SAT solver's literals.
    Model,
    /// `Q_1 = 2, Q_2 = 4`
    Variables,
    Unknown,
}

/// Whether a line is of some kind.
type Test = fn(&Line) -> bool;

/// A line is of the first kind whose test it passes. The test of a notation lets a typo through,
/// so that it is reported where it stands, and the line is not skipped as words.
const KINDS: [(Kind, Test); 15] = [
    // The commonest lines of a large file come first, to spare them the other tests.
    (Kind::Numbers, |line| is_plain_numbers(&line.text)),
    (Kind::Row, |line| row::is_plain(&line.text)),
    (Kind::Blank, |line| words(&line.text).next().is_none()),
    (Kind::Numbers, is_numbers),
    (Kind::Comment, is_comment),
    (Kind::Rule, is_rule),
    (Kind::Model, solvers::is_model),
    (Kind::Variables, solvers::is_variables),
    (Kind::Fen, fen::fits),
    (Kind::Facts, facts::fits),
    (Kind::Squares, |line| 2 * count_squares(&line.text) > line.words().count()),
    (Kind::Row, |line| row::fits(&line.text)),
    (Kind::Numbers, is_mostly_numbers),
    (Kind::Unknown, |line| may_hold_placement(&line.text)),
    (Kind::Words, |line| line.text.contains(char::is_alphabetic)),
];

/// For the message about a file that is in none of the notations.
pub const EXPECTED: &str = "expected a grid (.Q..), numbers (2 4 1 3), a list ([2, 4, 1, 3]), \
    squares (a2 b4), FEN (1Q2/3Q/Q3/2Q1) or facts (queen(1,2).)";

impl Kind {
    pub fn of(line: &Line) -> Self {
        KINDS.iter().find(|(_, fits)| fits(line)).map_or(Self::Unknown, |&(kind, _)| kind)
    }

    /// Whether lines of this kind stand between positions, and say nothing about them.
    pub fn is_skipped(self) -> bool {
        matches!(self, Self::Blank | Self::Comment | Self::Rule | Self::Words)
    }
}

/// `b4` or `r5c2`, with or without a queen before it.
pub fn square_name(word: &str) -> Option<SquareName> {
    let after_queen = || word.strip_prefix(|c| Mark::of(c) == Some(Mark::Queen));
    SquareName::of(word).or_else(|| SquareName::of(after_queen()?))
}

fn count_squares(text: &str) -> usize {
    words(text).filter_map(square_name).count()
}

/// Whether three squares, or four numbers in a row, stand among the words. No title has those.
pub fn may_hold_placement(text: &str) -> bool {
    let mut run = 0;
    let mut items = words(text).map(|word| word.trim_matches(['[', ']', '(', ')', '{', '}', '.']));
    count_squares(text) >= 3
        || items.any(|item| {
            run = if is_digits(item) { run + 1 } else { 0 };
            run == 4
        })
}

/// Whether it is only digits and spaces.
pub fn is_plain_numbers(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit() || byte == b' ') && !text.trim_start().is_empty()
}

/// Whether a line of words looks as programs print them, and so may follow a position directly.
/// A stray word in lower case is more likely to be a damaged part of the position.
pub fn is_heading(line: &Line) -> bool {
    let mut letters = line.text.chars().filter(|c| c.is_alphabetic());
    let is_capitalised = letters.next().is_some_and(char::is_uppercase) && letters.nth(1).is_some();
    is_capitalised || line.text.contains(|c: char| c.is_numeric() || matches!(c, ':' | '=' | '.'))
}

/// Whether it only counts the columns, as `1 2 3 4` does above a diagram.
pub fn is_ruler(text: &str) -> bool {
    let numbers = labels(text).map(|label| label.parse::<u32>().ok());
    counts_up(numbers, [0, 1])
}

fn labels(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| is_separator(c) || is_bar(c)).filter(|label| !label.is_empty())
}

/// Whether there are three or more, each one above the last, from one of the `starts`.
fn counts_up(mut values: impl Iterator<Item = Option<u32>>, starts: [u32; 2]) -> bool {
    let Some(first) = values.next().flatten().filter(|first| starts.contains(first)) else {
        return false;
    };
    let last = values.try_fold(first, |last, value| value.filter(|&value| value == last + 1));
    last.is_some_and(|last| last >= first + 2)
}

fn is_numbers(line: &Line) -> bool {
    let text = line.before_comment('#');
    let mut words = words(text).map(|word| line.word(word)).peekable();
    let is_plain =
        words.peek().is_some() && words.all(|word| word.is_number() || word.bit().is_some());
    // `8 # . .` is a row under the number of its rank.
    let comment = &line.text[text.len()..];
    let is_row = comment.len() > 2
        && is_digits(text.trim())
        && comment.chars().all(|c| is_separator(c) || Mark::of(c).is_some());
    (is_plain && !is_row) || line.size().is_some()
}

fn is_mostly_numbers(line: &Line) -> bool {
    let text = line.before_comment('#');
    let (numbers, all) =
        (words(text).filter(|word| line.word(word).is_number()).count(), words(text).count());
    let starts_with_number = words(text).next().is_some_and(|word| line.word(word).is_number());
    // `Solution 1`, `92 solutions` and `n = 8` are words; `2 4 l 3` and `2 4 one 3` are not.
    let has_prose = (text.contains([':', '=']) && text.contains(char::is_alphabetic))
        || text
            .split(|c: char| !c.is_alphabetic())
            .any(|word| word.chars().count() >= 3 && !word.eq_ignore_ascii_case("nan"));
    // Only a spreadsheet's `#N/A` or the like is left of a `#`.
    let is_sheet_error = text.contains('#');
    let is_most = match has_prose {
        true => numbers >= 3 && 2 * numbers > all,
        false => starts_with_number || (numbers > 0 && 2 * numbers >= all),
    };
    let fields = || text.split([',', ';']).filter(|field| words(field).next().is_some());
    let numeric_fields =
        fields().filter(|field| is_digits(field.trim_matches(is_separator))).count();
    is_most || is_sheet_error || (numeric_fields > 0 && 2 * numeric_fields >= fields().count())
}

/// `#` is also a blocked square, so a comment needs something that no row with a typo would have.
fn is_comment(line: &Line) -> bool {
    let text = line.text.trim_matches(is_separator);
    if !text.starts_with('#') || line.before_comment('#') == line.text {
        let is_dimacs = text.split(' ').next() == Some("c") && !row::fits(text);
        return text.starts_with('%') || text.starts_with("//") || is_dimacs;
    }
    let inside = text.trim_matches('#');
    let is_prose = |word: &str| word.chars().filter(|&c| Mark::of(c).is_none()).nth(1).is_some();
    let is_numbered = inside.starts_with(' ') && inside.contains(char::is_numeric);
    (is_numbered || words(inside).any(is_prose)) && !row::fits(inside)
}

fn is_rule(line: &Line) -> bool {
    let is_stroke = |c| {
        matches!(c, '-' | '=' | '~' | '+' | '–' | '—' | '‾' | '\u{2500}'..='\u{257f}') && !is_bar(c)
    };
    let is_drawn = |c| is_stroke(c) || is_bar(c) || is_separator(c) || c == ':';
    let letter = |label: &str| Some(label.to_ascii_lowercase().parse::<char>().ok()?.into());
    line.text.trim_start().starts_with("```")
        || (line.text.chars().all(is_drawn) && line.text.contains(is_stroke))
        || counts_up(
            labels(&line.text).map(|label| (label.len() == 1).then(|| letter(label))?),
            ['a'.into(); 2],
        )
        || (is_ruler(&line.text) && line.text.contains(is_bar))
}
