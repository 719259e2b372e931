//! CSPLib's parameter files for blocked queens and queens completion (its problems 80 and 79).
//!
//! ```text
//! letting n = 8
//! letting blocks = [[1, 5], [2, 1]]    $ from 1
//! letting init = [[4, 1]]              $ from 0
//! ```

use std::iter::{self, Peekable};

use super::lines::{Line, Lines};
use super::row::Kind;
use super::words::{Word, is_separator};
use crate::error::{Error, Result};
use crate::problem::{Board, Square};

const COMMENT: char = '$';

/// A list of squares that a file may give.
struct List {
    name: &'static str,
    /// The number of the top row, and of the left column.
    first: u64,
    mark: fn(&mut Board, Square) -> Result<()>,
}

const LISTS: [List; 2] = [
    List { name: "blocks", first: 1, mark: Board::block },
    List { name: "init", first: 0, mark: Board::place },
];

pub(super) fn is_param(mut lines: Lines<&[u8]>) -> Result<bool> {
    while let Some(line) = lines.read_filled(COMMENT)? {
        if starts_letting(&line) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// A grid's title may begin with the same word, but then it gives nothing a value.
fn starts_letting(line: &Line) -> bool {
    let mut tokens = tokens(line);
    tokens.next().is_some_and(|token| token.is("letting")) && tokens.nth(1).is_some_and(is_equals)
}

fn is_equals(token: Word) -> bool {
    token.is("=") || token.is("be")
}

pub(super) fn board(mut lines: Lines<&[u8]>, note: &mut impl FnMut(&str)) -> Result<Board> {
    let mut body = Vec::new();
    while let Some(line) = lines.read_filled(COMMENT)? {
        let starts = |word| tokens(&line).next().is_some_and(|token| token.is(word));
        if !body.is_empty() || starts("letting") {
            body.push(line);
        } else if !matches!(line.kind(), Kind::Title) {
            return Err(line.error(0, "expected \"letting\""));
        } else if !starts("language") {
            note(&line.title_note());
        }
    }
    let mut parser = Parser { tokens: body.iter().flat_map(tokens).peekable(), last: None };
    let (mut board, mut lists, mut names) = (None, Vec::new(), Vec::<Word>::new());
    while parser.tokens.peek().is_some() {
        parser.expect("\"letting\"", |token| token.is("letting"))?;
        let name = parser.expect("a name", |_| true)?;
        let list = LISTS.iter().find(|list| name.is(list.name));
        if list.is_none() && !name.is("n") {
            return Err(name.error(format_args!("{name} is unknown: give n, blocks or init")));
        } else if names.iter().any(|earlier| name.is(earlier.text)) {
            return Err(name.error(format_args!("{name} is given twice")));
        }
        names.push(name);
        parser.expect("\"=\"", is_equals)?;
        match list {
            Some(list) => lists.push((list, parser.pairs()?)),
            None => board = Some(parser.number().and_then(|n| n.by(n))?),
        }
    }
    // The size may come after the squares, so they are marked last.
    let mut board =
        board.ok_or_else(|| Error::input("the size is missing: add \"letting n =\""))?;
    for (list, pairs) in lists {
        pairs.into_iter().try_for_each(|pair| list.add(pair, &mut board))?;
    }
    Ok(board)
}

impl List {
    fn add(&self, [row, col]: [Word; 2], board: &mut Board) -> Result<()> {
        let (Self { name, first, .. }, n) = (self, board.rows());
        let index = |word: Word| {
            let off = || {
                word.error(format!("{word} is off the {n}x{n} board ({name} count from {first})"))
            };
            let index = word.number().ok().and_then(|number| number.checked_sub(*first));
            index.filter(|&index| index < n).ok_or_else(off)
        };
        (self.mark)(board, Square::new(index(row)?, index(col)?)).map_err(|error| row.locate(error))
    }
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
    last: Option<Word<'a>>,
}

impl<'a, I: Iterator<Item = Word<'a>>> Parser<'a, I> {
    fn expect(&mut self, wanted: &str, fits: impl Fn(Word) -> bool) -> Result<Word<'a>> {
        match (self.tokens.next(), self.last) {
            (Some(token), _) if fits(token) => Ok(*self.last.insert(token)),
            (Some(token), _) => Err(token.error(format_args!("expected {wanted}, not {token}"))),
            (None, Some(last)) => Err(last.error(format_args!("the file ends before {wanted}"))),
            (None, None) => Err(Error::input("the file is empty")),
        }
    }

    fn number(&mut self) -> Result<Word<'a>> {
        self.expect("a whole number", |token| token.is_number())
    }

    fn sign(&mut self, sign: &str) -> Result<()> {
        self.expect(sign, |token| token.is(sign)).map(drop)
    }

    /// `[[row, col], ...]`
    fn pairs(&mut self) -> Result<Vec<[Word<'a>; 2]>> {
        let mut pairs = Vec::new();
        self.sign("[")?;
        while self.tokens.peek().is_some_and(|token| token.is("[")) {
            self.sign("[")?;
            pairs.push([self.number()?, self.number()?]);
            self.sign("]")?;
        }
        self.sign("]")?;
        Ok(pairs)
    }
}
