//! CSPLib's parameter files for blocked queens and queens completion (its problems 80 and 79).
//!
//! ```text
//! letting n = 8
//! letting blocks = [[1, 5], [2, 1]]    $ from 1
//! letting init = [[4, 1]]              $ from 0
//! numdiags = 1                         $ "letting" may be left out
//! diags = [[3, 1]]
//! sumdiags = [3]                       $ the same diagonal, as some models of problem 79 take it
//! ```

use std::collections::{BTreeMap, BTreeSet};
use std::iter::{self, Peekable};

use super::lines::{Line, Lines};
use super::notation::Kind;
use super::words::{Word, is_among, is_separator};
use crate::error::{Error, Result};
use crate::problem::{Board, Square};

const COMMENT: char = '$';
/// The names beside `n`: the lists, and the lengths of the first three.
const LISTS: [&str; 5] = ["diags", "sumdiags", "diffdiags", "blocks", "init"];
const LENGTHS: [&str; 3] = ["numdiags", "numsum", "numdiff"];
/// Diagonals are blocked square by square, and no method takes a larger board with holes.
const MAX_SIDE: u64 = 2048;

/// A grid's title may be `n = 8`, or begin with "letting" and give nothing a value.
pub(super) fn is_param(file: &[u8]) -> Result<bool> {
    let (mut lines, mut has_n, mut has_list) = (Lines::new(file), false, false);
    // Most files hold neither an = nor the b of "be", and need not be read twice.
    let may_be_param = file.iter().any(|byte| matches!(byte, b'=' | b'b' | b'B'));
    while may_be_param && let Some(line) = lines.read_filled(COMMENT)? {
        if let Some((name, has_letting)) = assignment(&line) {
            has_n |= name.is("n");
            has_list |= is_among(name.text, &LISTS) || is_among(name.text, &LENGTHS);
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

pub(super) fn board(file: &[u8]) -> Result<Board> {
    let body = body(Lines::new(file))?;
    let values = parse(&body)?;
    let no_size = || Error::input("the size is missing: add \"letting n =\"");
    let n = values.get("n").ok_or_else(no_size)?[0][0];
    let (mut board, side, mut diagonals) = (n.by(n)?, n.number()?, BTreeSet::new());
    for (&name, items) in values.iter().filter(|(name, _)| LISTS.contains(name)) {
        for &item @ [row, col] in items {
            let index = |word: Word| word.index(side, u64::from(name == "blocks"), name);
            let square = || index(row).and_then(|row| Ok(Square::new(row, index(col)?)));
            match name {
                "blocks" => board.block(square()?).map_err(|error| row.locate(error))?,
                "init" => board.place(square()?).map_err(|error| row.locate(error))?,
                _ => block_diagonal(&mut board, name, item, &mut diagonals)?,
            }
        }
    }
    for (length, list) in LENGTHS.into_iter().zip(LISTS) {
        let len = values.get(list).map_or(0, Vec::len) as u64;
        if let Some(word) =
            values.get(length).map(|it| it[0][0]).filter(|it| it.number() != Ok(len))
        {
            return Err(word.error(format!("{length} is {word}, but {list} has {len}")));
        }
    }
    Ok(board)
}

/// The file from its first assignment on, without comments, as one text.
fn body(mut lines: Lines<&[u8]>) -> Result<Line> {
    let (mut body, mut last) = (Line::default(), 0);
    while let Some(line) = lines.read_filled(COMMENT)? {
        if last > 0 {
            body.text.extend(iter::repeat_n('\n', (line.number - last) as usize));
            body.text.push_str(&line.text);
            last = line.number;
        } else if tokens(&line).next().is_some_and(|token| token.is("letting"))
            || assignment(&line).is_some()
        {
            (last, body) = (line.number, line);
        } else if !matches!(Kind::of(&line), Kind::Words | Kind::Comment) {
            return Err(line.error("expected \"letting\""));
        }
    }
    Ok(body)
}

/// The items of each name's value. An item is a pair, or one number twice.
fn parse(body: &Line) -> Result<BTreeMap<&'static str, Vec<[Word<'_>; 2]>>> {
    let mut parser = Parser { tokens: tokens(body).peekable(), last: body.word(&body.text) };
    let (mut values, names) = (BTreeMap::new(), [&["n"][..], &LISTS, &LENGTHS].concat());
    while let Some(&first) = parser.tokens.peek() {
        if first.is("letting") || !first.text.starts_with(char::is_alphabetic) {
            parser.expect("\"letting\"", |token| token.is("letting"))?;
        }
        let word = parser.expect("a name", |_| true)?;
        let unknown = || word.error(format!("{word} is unknown: give {}", names.join(", ")));
        let name = *names.iter().find(|name| word.is(name)).ok_or_else(unknown)?;
        parser.expect("\"=\"", is_equals)?;
        let items = match name {
            "sumdiags" | "diffdiags" => parser.list(|parser| {
                Ok([parser.expect("a number", |token| token.text.parse::<i64>().is_ok())?; 2])
            })?,
            "blocks" | "init" | "diags" => parser.list(Parser::pair)?,
            _ => vec![[parser.number()?; 2]],
        };
        if values.insert(name, items).is_some() {
            return Err(word.error(format!("{word} is given twice")));
        }
    }
    Ok(values)
}

/// From 0, `[d, 1]` in `diags` is row + column = d, and `[d, 0]` is row - column + n - 1 = d.
/// `sumdiags` holds values of row + column, and `diffdiags` of column - row.
fn block_diagonal(
    board: &mut Board,
    name: &str,
    [number, kind]: [Word; 2],
    done: &mut BTreeSet<(u64, bool)>,
) -> Result<()> {
    let (n, kinds) = (board.rows(), "1 is a sum, and 0 a difference");
    let unknown = || kind.error(format!("{kind} is no kind of diagonal: {kinds}"));
    let (d, is_sum) = match (name, number.text.parse::<i64>()) {
        ("diffdiags", Ok(difference)) => ((n as i64 - 1).wrapping_sub(difference) as u64, false),
        ("diags", _) => (number.number()?, kind.bit().ok_or_else(unknown)?),
        _ => (number.number()?, name == "sumdiags"),
    };
    if n > MAX_SIDE {
        let limit = format!("with diags, a side of {n} is over the limit of {MAX_SIDE}");
        return Err(number.locate(Error::out_of_reach(limit)));
    } else if d >= (2 * n).saturating_sub(1) {
        let off = format!("diagonal {number} is off the {n}x{n} board ({name} count from 0)");
        return Err(number.error(off));
    } else if !done.insert((d, is_sum)) {
        return Ok(());
    }
    let square = |row| Square::new(row, if is_sum { d - row } else { n - 1 - (d - row) });
    let mut rows = d.saturating_sub(n - 1)..=d.min(n - 1);
    rows.try_for_each(|row| board.block(square(row))).map_err(|error| number.locate(error))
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
        let ended = || self.last.error(format!("the file ends before {wanted}"));
        self.last = self.tokens.next().ok_or_else(ended)?;
        let wrong = || self.last.error(format!("expected {wanted}, not {}", self.last));
        fits(self.last).then_some(self.last).ok_or_else(wrong)
    }

    fn number(&mut self) -> Result<Word<'a>> {
        self.expect("a whole number", |token| token.is_number())
    }

    fn sign(&mut self, sign: &str) -> Result<()> {
        self.expect(sign, |token| token.is(sign)).map(drop)
    }

    fn pair(&mut self) -> Result<[Word<'a>; 2]> {
        self.sign("[")?;
        let pair = [self.number()?, self.number()?];
        self.sign("]").map(|()| pair)
    }

    fn list<T>(&mut self, item: impl Fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        self.sign("[")?;
        let mut items = Vec::new();
        while self.tokens.peek().is_some_and(|token| !token.is("]")) {
            items.push(item(self)?);
        }
        self.sign("]").map(|()| items)
    }
}
