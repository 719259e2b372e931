//! Queries: `n k` on each line.

use std::io::Read;

use super::lines::{Line, Lines};
use super::words::{Word, is_times};
use crate::error::{Error, Result};
use crate::problem::{Problem, Queens};

/// Reads `n k` from each line, as the problem of k queens on an n x n board. A rectangle is
/// written `4x9 3`.
///
/// Each query comes as soon as its line has ended. Blank lines, `#` comments and a header are
/// skipped. Input of exactly two numbers is one query, even across two lines.
///
/// ```
/// use queencount::{Queens, read};
///
/// let mut queries = read::queries("n,k\n8,3\n8,three\n".as_bytes());
/// assert_eq!(queries.next().unwrap()?.queens(), Queens::Exactly(3));
/// assert!(queries.next().unwrap().is_err());
/// # Ok::<(), queencount::Error>(())
/// ```
///
/// # Errors
///
/// A bad line, or input without a query, gives an error, which is the last item.
pub fn queries(input: impl Read) -> impl Iterator<Item = Result<Problem>> {
    let mut lines = Lines::new(input);
    super::until_error(move |is_first| {
        if is_first {
            return first_query(&mut lines).map(Some);
        }
        lines.read_filled('#')?.map(|line| query_on(&line)).transpose()
    })
}

fn first_query(lines: &mut Lines<impl Read>) -> Result<Problem> {
    let mut is_table = false;
    let first = loop {
        let none = || Error::input("there is no query: write n and k on a line, as in \"8 3\"");
        let line = lines.read_filled('#')?.ok_or_else(none)?;
        if !is_header(&line) {
            break line;
        }
        if line.words().map(|word| word.text.to_lowercase()).eq(["k", "n"]) {
            return Err(line.error(0, "the header has k before n, but a query has n first"));
        }
        is_table = line.text.contains([',', ';', '\t'])
            || only_word(&line).is_some_and(|word| word.is("n"));
    };
    // Under the header of a table, two lines of one number are two queries that lack their k.
    if !is_table
        && let Some(size) = only_word(&first)
        && let Some(second) = lines.read_filled('#')?
        && let Some(k) = only_word(&second)
        && lines.read_filled('#')?.is_none()
    {
        return query(first.sides(size.text).unwrap_or((size, size)), k);
    }
    query_on(&first)
}

fn is_header(line: &Line) -> bool {
    line.text.contains(char::is_alphabetic) && !line.text.contains(char::is_numeric)
}

fn only_word(line: &Line) -> Option<Word<'_>> {
    let mut words = line.words();
    words.next().filter(|_| words.next().is_none())
}

fn query_on(line: &Line) -> Result<Problem> {
    // Without its x, `4 9 3` might as well be a query and its answer.
    if let Some(k) = line.words().last()
        && let size = &line.text[..k.offset]
        && let Some(sides) = line.sides(size)
        && (size.contains(is_times) || line.words().count() == 2)
    {
        return query(sides, k);
    }
    if let Some(size) =
        only_word(line).filter(|word| word.text.contains(is_times) && line.size().is_some())
    {
        return Err(size.error(format_args!("k is missing after {size}")));
    }
    let found = line.words().try_fold(0, |found, word| word.number().map(|_| found + 1))?;
    Err(line.error(0, format_args!("a query is two numbers, n and k, but this line has {found}")))
}

fn query((rows, cols): (Word, Word), k: Word) -> Result<Problem> {
    let board = rows.by(cols)?;
    // Every k above the longest side has the same count, 0.
    let k = k.number().or_else(|error| if k.is_number() { Ok(u64::MAX) } else { Err(error) })?;
    Ok(Problem::new(board, Queens::Exactly(k)))
}
