//! CSPLib's parameter files for blocked queens and queens completion (its problems 80 and 79).
//!
//! ```text
//! letting n = 8
//! letting blocks = [[1, 5], [2, 1]]    $ from 1
//! letting init = [[4, 1]]              $ from 0
//! numdiags = 1                         $ "letting" may be left out
//! diags = [[3, 1]]
//! ```

use std::collections::BTreeSet;
use std::iter::{self, Peekable};

use super::lines::{Line, Lines};
use super::notation::Kind;
use super::notes::Notes;
use super::words::{Word, is_separator};
use crate::error::{Error, Result};
use crate::problem::{Board, Square};

const COMMENT: char = '$';
const NAMES: [&str; 5] = ["n", "blocks", "init", "diags", "numdiags"];
/// Diagonals are blocked square by square, and no method takes a larger board with holes.
const MAX_SIDE_WITH_DIAGONALS: u64 = 2048;

/// A grid's title may be `n = 8`, or begin with "letting" and give nothing a value.
pub(super) fn is_param(file: &[u8]) -> Result<bool> {
    let (mut lines, mut has_n, mut has_list) = (Lines::new(file), false, false);
    // Most files hold neither an = nor the b of "be", and need not be read twice.
    let may_be_param = file.iter().any(|byte| matches!(byte, b'=' | b'b' | b'B'));
    while may_be_param && let Some(line) = lines.read_filled(COMMENT)? {
        if let Some((name, has_letting)) = assignment(&line) {
            has_n |= name.is("n");
            has_list |= NAMES[1..].iter().any(|list| name.is(list));
            if has_letting || (has_n && has_list) {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// The name that a line starts to give a value, and whether "letting" stands before it.
fn assignment(line: &Line) -> Option<(Word<'_>, bool)> {
    let mut tokens = tokens(line).peekable();
    let has_letting = tokens.next_if(|token| token.is("letting")).is_some();
    let name = tokens.next()?;
    is_equals(tokens.next()?).then_some((name, has_letting))
}

fn is_equals(token: Word) -> bool {
    token.is("=") || token.is("be")
}

pub(super) fn board(file: &[u8], notes: &mut Notes) -> Result<Board> {
    let body = body(Lines::new(file), notes)?;
    // The size may come after the squares, so a first pass finds it.
    let n = parse(&body, |_, _| Ok(()))?;
    let (mut board, mut diagonals) = (n.by(n)?, BTreeSet::new());
    parse(&body, |name, pair| match name {
        "blocks" => mark(&mut board, Board::block, pair, name, 1),
        "init" => mark(&mut board, Board::place, pair, name, 0),
        _ => block_diagonal(&mut board, pair, &mut diagonals),
    })?;
    Ok(board)
}

/// The file from its first assignment on, without comments, as one text.
fn body(mut lines: Lines<&[u8]>, notes: &mut Notes) -> Result<Line> {
    let (mut body, mut last) = (Line::default(), 0);
    while let Some(line) = lines.read_filled(COMMENT)? {
        let starts = |word| tokens(&line).next().is_some_and(|token| token.is(word));
        if last > 0 {
            body.text.extend(iter::repeat_n('\n', (line.number - last) as usize));
            body.text.push_str(&line.text);
            last = line.number;
        } else if starts("letting")
            || (assignment(&line).is_some() && NAMES.into_iter().any(starts))
        {
            (last, body) = (line.number, line);
        } else if !matches!(Kind::of(&line), Kind::Words | Kind::Comment) {
            return Err(line.error(0, "expected \"letting\""));
        } else if !starts("language") {
            notes.title(&line);
        }
    }
    Ok(body)
}

/// Gives each pair to `take`, with the name of its list, and returns the value of n.
fn parse<'a>(
    body: &'a Line,
    mut take: impl FnMut(&str, [Word; 2]) -> Result<()>,
) -> Result<Word<'a>> {
    let mut parser = Parser { tokens: tokens(body).peekable(), last: body.word(&body.text) };
    let (mut n, mut promised, mut diagonals, mut given) = (None, None, 0, Vec::new());
    while let Some(&first) = parser.tokens.peek() {
        if first.is("letting") || !first.text.starts_with(char::is_alphabetic) {
            parser.expect("\"letting\"", |token| token.is("letting"))?;
        }
        let word = parser.expect("a name", |_| true)?;
        let unknown =
            || word.error(format_args!("{word} is unknown: give n, blocks, init or diags"));
        let name = NAMES.into_iter().find(|name| word.is(name)).ok_or_else(unknown)?;
        if given.contains(&name) {
            return Err(word.error(format_args!("{word} is given twice")));
        }
        given.push(name);
        parser.expect("\"=\"", is_equals)?;
        match name {
            "n" => n = Some(parser.number()?),
            "numdiags" => promised = Some(parser.number()?),
            _ => parser.pairs(|pair| {
                diagonals += u64::from(name == "diags");
                take(name, pair)
            })?,
        }
    }
    match promised {
        Some(word) if word.number()? != diagonals => {
            Err(word.error(format_args!("numdiags is {word}, but diags has {diagonals}")))
        }
        _ => n.ok_or_else(|| Error::input("the size is missing: add \"letting n =\"")),
    }
}

/// `first` is the number of the top row, and of the left column.
fn mark(
    board: &mut Board,
    how: fn(&mut Board, Square) -> Result<()>,
    [row, col]: [Word; 2],
    name: &str,
    first: u64,
) -> Result<()> {
    let n = board.rows();
    let index = |word: Word| {
        let off =
            || word.error(format!("{word} is off the {n}x{n} board ({name} count from {first})"));
        let index = word.number().ok().and_then(|number| number.checked_sub(first));
        index.filter(|&index| index < n).ok_or_else(off)
    };
    how(board, Square::new(index(row)?, index(col)?)).map_err(|error| row.locate(error))
}

/// From 0, `[d, 1]` is row + column = d, and `[d, 0]` is row - column + n - 1 = d.
fn block_diagonal(
    board: &mut Board,
    [number, kind]: [Word; 2],
    done: &mut BTreeSet<(u64, bool)>,
) -> Result<()> {
    let (n, d) = (board.rows(), number.number()?);
    let unknown = || {
        kind.error(format_args!("{kind} is no kind of diagonal: 1 is a sum, and 0 a difference"))
    };
    let is_sum = kind.bit().ok_or_else(unknown)?;
    if n > MAX_SIDE_WITH_DIAGONALS {
        let limit =
            format!("with diags, a side of {n} is over the limit of {MAX_SIDE_WITH_DIAGONALS}");
        return Err(number.locate(Error::out_of_reach(limit)));
    } else if d >= (2 * n).saturating_sub(1) {
        return Err(number.error(format_args!(
            "diagonal {number} is off the {n}x{n} board (diags count from 0)"
        )));
    } else if !done.insert((d, is_sum)) {
        return Ok(());
    }
    (d.saturating_sub(n - 1)..=d.min(n - 1))
        .try_for_each(|row| {
            board.block(Square::new(row, if is_sum { d - row } else { n - 1 - (d - row) }))
        })
        .map_err(|error| number.locate(error))
}

/// The words of a line, with each bracket and `=` as a word of its own. Commas only separate.
fn tokens(line: &Line) -> impl Iterator<Item = Word<'_>> {
    const SIGNS: [char; 3] = ['[', ']', '='];
    let mut rest = line.text.as_str();
    iter::from_fn(move || {
        rest = rest.trim_start_matches(is_separator);
        let end = rest.find(|c| is_separator(c) || SIGNS.contains(&c)).unwrap_or(rest.len());
        let token;
        (token, rest) = rest.split_at_checked(end.max(1))?;
        Some(line.word(token))
    })
}

struct Parser<'a, I: Iterator> {
    tokens: Peekable<I>,
    last: Word<'a>,
}

impl<'a, I: Iterator<Item = Word<'a>>> Parser<'a, I> {
    fn expect(&mut self, wanted: &str, fits: impl Fn(Word) -> bool) -> Result<Word<'a>> {
        let ended = || self.last.error(format_args!("the file ends before {wanted}"));
        self.last = self.tokens.next().ok_or_else(ended)?;
        let token = self.last;
        if fits(token) {
            Ok(token)
        } else {
            Err(token.error(format_args!("expected {wanted}, not {token}")))
        }
    }

    fn number(&mut self) -> Result<Word<'a>> {
        self.expect("a whole number", |token| token.is_number())
    }

    fn sign(&mut self, sign: &str) -> Result<()> {
        self.expect(sign, |token| token.is(sign)).map(drop)
    }

    /// `[[row, col], ...]`
    fn pairs(&mut self, mut take: impl FnMut([Word; 2]) -> Result<()>) -> Result<()> {
        self.sign("[")?;
        while self.tokens.peek().is_some_and(|token| token.is("[")) {
            self.sign("[")?;
            take([self.number()?, self.number()?])?;
            self.sign("]")?;
        }
        self.sign("]")
    }
}
