//! Boards whose cells name their regions: a letter to a cell, numbers, or JSON.

use std::iter;

use rustc_hash::FxHashSet;
use serde_json::Value;

use super::lines::{Line, Lines, on_line};
use super::words::{is_digits, words};
use crate::error::{Error, Result};
use crate::problem::{Board, Regions};

const NOT_SQUARE: &str = "these regions are not square, so a title or a blank line may be \
    misread: put a size line such as 5x9 directly above them";

pub(super) fn boards(file: &[u8]) -> Result<Vec<Board>> {
    let mut input = Lines::new(file);
    let lines = iter::from_fn(|| input.read().transpose()).collect::<Result<Vec<_>>>()?;
    let text = Vec::from_iter(lines.iter().map(|line| line.text.as_str())).join("\n");
    if text.trim_start().starts_with(['[', '{']) {
        let not_json = |why| Error::input(format!("this is not JSON: {why}"));
        return Ok(vec![json(&serde_json::from_str(&text).map_err(not_json)?)?.into()]);
    }
    for pair in lines.windows(2) {
        refuse_stray_word(&pair[0], &pair[1])?;
        refuse_stray_word(&pair[1], &pair[0])?;
    }
    let blocks = lines.split(|line| is_title(line) || line.words().next().is_none());
    let blocks = Vec::from_iter(blocks.filter(|block| !block.is_empty()));
    if blocks.is_empty() {
        let advice = "write a letter or a number for each square";
        return Err(Error::input(format!("there are no regions in it: {advice}")));
    }
    let is_alone = blocks.len() == 1 && !lines.iter().any(is_title);
    blocks.iter().map(|block| grid(block, is_alone)).collect()
}

fn is_word(text: &str) -> bool {
    text.chars().nth(1).is_some() && !is_digits(text)
}

fn is_title(line: &Line) -> bool {
    line.size().is_none() && words(&line.text).count() > 1 && words(&line.text).any(is_word)
}

/// What seems a title is a row with a word in it, if it shares most labels with the `row` beside it.
fn refuse_stray_word(title: &Line, row: &Line) -> Result<()> {
    if !is_title(title) || is_title(row) {
        return Ok(());
    }
    let (known, touch) = (labels(&row.text), words(&row.text).count() == 1);
    let own = labels(words(&title.text).next().filter(|_| touch).unwrap_or(&title.text));
    let (set, width) = (FxHashSet::from_iter(&known), known.len());
    let shared = own.iter().filter(|label| set.contains(label)).count();
    match title.words().skip(touch.into()).find(|word| touch || is_word(word.text)) {
        Some(word) if width > 2 && own.len() >= width && 2 * shared > width => {
            let or = "or put a size line below it if it is in a title";
            Err(word.error(format!("{word} names no region: write a letter or a number, {or}")))
        }
        _ => Ok(()),
    }
}

/// A row's labels: its words, or the signs of its only word.
fn labels(text: &str) -> Vec<&str> {
    match Vec::from_iter(words(text)) {
        words if words.len() == 1 => words[0].split_inclusive(|_| true).collect(),
        words => words,
    }
}

/// Only a block that `is_alone` in its file may be a rectangle without saying so.
fn grid(block: &[Line], is_alone: bool) -> Result<Board> {
    let width = |line: &Line| labels(&line.text).len();
    let has_size = block[0].size().is_some()
        && (block[0].text.contains('x')
            || block.get(1).is_some_and(|row| width(row) != width(&block[0])));
    let (first, lines) = (&block[0], &block[usize::from(has_size)..]);
    let rows = Vec::from_iter(lines.iter().map(|line| labels(&line.text)));
    let cols = rows.first().map_or(0, Vec::len);
    let is_odd = |c: char| c.is_ascii_punctuation() || c == char::REPLACEMENT_CHARACTER;
    for (line, row) in lines.iter().zip(&rows) {
        let odd = row.iter().find(|label| label.contains(is_odd));
        if let Some(odd) = odd.map(|label| line.word(label)).or(line.gap()) {
            return Err(odd.error(format!("{odd} names no region: write a letter or a number")));
        } else if row.len() != cols {
            let cause = format!("this row has {} cells, but the first row has {cols}", row.len());
            return Err(line.error(cause));
        }
    }
    // Above a square, a row with a label that no other has is more likely a title or a header.
    let is_headed = rows.len() == cols + 1
        && rows[0].iter().any(|label| {
            !rows[1..].iter().any(|row| row.contains(label))
                || cols > 2 && rows[0].is_sorted_by(|a, b| a < b)
        });
    if has_size && first.read_size()? != (rows.len() as u64, cols as u64) {
        return Err(first.error(format!("the regions below this size are {}x{cols}", rows.len())));
    } else if !has_size && rows.len() != cols && (!is_alone || is_headed) {
        return Err(first.error(NOT_SQUARE));
    }
    Regions::new(rows).map(Board::from).map_err(|error| on_line(first.number, error))
}

/// A list of rows, each a string or a list of labels. In an object, it is the only such list, or
/// the only one whose key speaks of regions or colours.
fn json(value: &Value) -> Result<Regions> {
    let is_row = |row: &Value| row.is_array() || row.is_string();
    if let Some(object) = value.as_object() {
        let holds_rows = |value: &Value| value.is_object() || value.get(0).is_some_and(is_row);
        let all = Vec::from_iter(object.iter().filter(|(_, value)| holds_rows(value)));
        let is_named = |key: String| key.contains("region") || key.contains("colo");
        let mut named = all.iter().filter(|it| all.len() == 1 || is_named(it.0.to_lowercase()));
        let only = named.next().filter(|_| named.next().is_none());
        let cause = "no one key holds the regions: name their list of rows \"regions\"";
        return json(only.ok_or_else(|| Error::input(cause))?.1);
    }
    let label = |cell: &Value| match cell {
        Value::String(name) if !name.is_empty() => Some(name.clone()),
        _ => cell.as_u64().map(|number| number.to_string()),
    };
    let row = |(number, row): (u64, &Value)| {
        let cells: Option<Vec<_>> = match row {
            Value::String(text) => Some(labels(text).into_iter().map(str::to_owned).collect()),
            _ => row.as_array().and_then(|cells| cells.iter().map(label).collect()),
        };
        let cause = format!("row {number} of the regions is not a list of names or whole numbers");
        cells.ok_or(Error::input(cause))
    };
    let rows = (1..).zip(value.as_array().into_iter().flatten()).map(row);
    Regions::new(rows.collect::<Result<Vec<_>>>()?)
}
