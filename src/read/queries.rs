//! Queries: `n k` on each line.

use std::io::Read;

use super::lines::{Line, Lines};
use super::notation::Kind;
use super::words::{FIELD_ENDS, Word, is_separator, is_times, words};
use crate::error::{Error, Result};
use crate::problem::{Problem, Queens};

const FOR_A_BOARD: &str = "to read a board from standard input, give - as BOARD";

/// What a header may call a column, in any case and with any spaces: the side, k, and the sides of
/// a rectangle.
const NAMES: [&[&str]; 4] = [
    &["n", "size", "side", "board", "boardsize"],
    &["k", "queens", "numqueens", "numberofqueens"],
    &["rows"],
    &["cols", "columns"],
];

/// Reads `n k` from each line, as the problem of k queens on an n x n board. A rectangle is
/// written `4x9 3`.
///
/// Each query comes as soon as its line has ended. Blank lines, `#` comments and titles are
/// skipped, and a header names the columns. Input of just one number n is the query `n n`, and
/// input of just two is one query, even across two lines.
///
/// ```
/// use queencount::{Queens, read};
///
/// let mut queries = read::queries("queens,size\n3,8\nthree,8\n".as_bytes());
/// assert_eq!(queries.next().unwrap()?.queens(), Queens::Exactly(3));
/// assert!(queries.next().unwrap().is_err());
/// # Ok::<(), queencount::Error>(())
/// ```
///
/// # Errors
///
/// A bad line, or input without a query, gives an error, which is the last item.
pub fn queries(input: impl Read) -> impl Iterator<Item = Result<Problem>> {
    let (mut lines, mut header, mut is_first) = (Lines::new(input), None, true);
    super::until_error(move || {
        if std::mem::take(&mut is_first) {
            return first_query(&mut lines, &mut header).map(Some);
        }
        lines.read_filled('#')?.map(|line| query_on(&line, header.as_deref())).transpose()
    })
}

/// Skips the titles, and sets `header` to the index into [`NAMES`] of each column that one names.
fn first_query(lines: &mut Lines<impl Read>, header: &mut Option<Vec<usize>>) -> Result<Problem> {
    let none = || Error::input(format!("there is no query, such as \"8 3\"; {FOR_A_BOARD}"));
    let (mut first, mut above) = (lines.read_filled('#')?.ok_or_else(none)?, None);
    while first.text.contains(char::is_alphabetic) && !first.text.contains(char::is_numeric) {
        *header = names(&first).map(column).collect::<Option<_>>().or(header.take());
        above = Some(std::mem::replace(&mut first, lines.read_filled('#')?.ok_or_else(none)?));
    }
    // A title is told from a header with a wrong name by its width, and by having no right name.
    if let Some(above) = above.filter(|_| header.is_none())
        && (names(&above).count() == first.words().count().max(2)
            || above.text.contains(FIELD_ENDS) && names(&above).any(|it| column(it).is_some()))
        && let Some(name) = names(&above).find(|&name| column(name).is_none())
    {
        return Err(name.error(format!("the header names {name}, but a query has n and k")));
    }
    let Some([size]) = first.exactly().filter(|_| header.is_none()) else {
        return query_on(&first, header.as_deref());
    };
    let sides = first.sides(size.text).unwrap_or((size, size));
    match lines.read_filled('#')? {
        None if size.is_number() => query(sides, None),
        Some(second) if Kind::of(&second) != Kind::Numbers => query_on(&second, None),
        Some(second) if second.exactly::<1>().is_some() && lines.read_filled('#')?.is_none() => {
            query(sides, second.words().next())
        }
        _ => query_on(&first, None),
    }
}

/// The fields of a line, or its words if it has just one field.
fn names(line: &Line) -> impl Iterator<Item = Word<'_>> {
    let has_fields = line.text.contains(FIELD_ENDS);
    let fields = line.text.split(move |c| FIELD_ENDS.contains(&c) || (c == ' ' && !has_fields));
    fields.map(|it| line.word(it.trim_matches(is_separator))).filter(|it| !it.text.is_empty())
}

fn column(name: Word) -> Option<usize> {
    let name = name.text.to_lowercase().replace([' ', '_'], "");
    NAMES.iter().position(|names| names.contains(&name.as_str()))
}

fn query_on(line: &Line, header: Option<&[usize]>) -> Result<Problem> {
    refuse_thousands(line)?;
    let found = line.words().count();
    if let Some(header) = header.filter(|&header| header != [0, 1]) {
        let value = |name| line.words().zip(header).find(|it| *it.1 == name).map(|it| it.0);
        let side = value(0).map(|size| line.sides(size.text).unwrap_or((size, size)));
        let used = if side.is_some() { 1 } else { 2 } + usize::from(value(1).is_some());
        let sides = side.xor(value(2).zip(value(3))).filter(|_| [used, header.len()] == [found; 2]);
        let cause =
            "the header must name one size and at most one k, and each line give just those";
        return query(sides.ok_or_else(|| line.error(cause))?, value(1));
    }
    // Without its x, `4 9 3` might as well be a query and its answer.
    if let Some(k) = line.words().last()
        && let size = &line.text[..k.offset]
        && let Some(sides) = line.sides(size)
        && (size.contains(is_times) || found == 2)
    {
        return query(sides, Some(k));
    } else if found == 1 && line.text.contains(is_times) && line.size().is_some() {
        return Err(line.error(format!("k is missing after {}", line.text.trim())));
    }
    let advised = |error| Error::input(format!("{error}; {FOR_A_BOARD}"));
    line.words().try_for_each(|word| word.number().map(drop)).map_err(advised)?;
    Err(line.error(format!("a query is two numbers, n and k, but this line has {found}")))
}

/// `"1,500"` and `1,000` are more likely one number each than a side and a k.
fn refuse_thousands(line: &Line) -> Result<()> {
    let is_grouped = |text: &str| {
        let is_group =
            |(index, group): (usize, &str)| group.len() == 3 || (index == 0 && group.len() < 3);
        text.contains(',') && !text.contains(' ') && text.split(',').enumerate().all(is_group)
    };
    let quoted = line.text.split('"').skip(1).step_by(2).find(|text| is_grouped(text));
    let padded = || words(&line.text).skip(1).find(|word| word.len() == 3 && word.starts_with('0'));
    quoted.or_else(padded).map(|text| line.word(text)).map_or(Ok(()), |word| {
        Err(word.error(format!("{word} seems to mark thousands: write numbers as 1000")))
    })
}

/// Without `k`, there are as many queens as the shorter side is long.
fn query((rows, cols): (Word, Word), k: Option<Word>) -> Result<Problem> {
    let board = rows.by(cols)?;
    // Every k above the longest side has the same count, 0.
    let number =
        |k: Word| k.number().or_else(|error| if k.is_number() { Ok(u64::MAX) } else { Err(error) });
    let k = k.map_or(Ok(board.shorter_side()), number)?;
    Ok(Problem::new(board, Queens::Exactly(k)))
}
