//! The values that a solver gives to its variables.

use std::collections::BTreeMap;
use std::io::Read;

use crate::check::Sides;
use crate::error::Result;
use crate::problem::Square;
use crate::read::lines::{Line, Lines, Origin};
use crate::read::position::{Position, SquareList};
use crate::read::words::{indexed, is_separator};

/// `v -1 2 -3`, as SAT solvers print a model, or without the `v`, as MiniSat does.
pub fn is_model(line: &Line) -> bool {
    let mut literals = line.words().map(|word| word.text.parse::<i64>().ok());
    match literals.next() {
        Some(None) if line.text.starts_with("v ") => literals.all(|literal| literal.is_some()),
        Some(Some(1 | -1)) if line.origin == Origin::Whole => {
            line.text[1..].contains('-')
                && (2..).zip(literals).all(|(at, it)| [at, -at, 0].map(Some).contains(&it))
        }
        _ => false,
    }
}

/// Reads a model up to its closing 0. From 0, square (r, c) is variable r * columns + c + 1.
pub fn model(
    first: Line,
    size: Option<Sides>,
    mut next: impl FnMut() -> Result<Option<Line>>,
) -> Result<Position> {
    let (start, mut line) = (Line { text: String::new(), ..first }, first);
    let (mut count, mut highest, mut set) = (0_u64, 0, Vec::new());
    loop {
        let mut literals = line.words().filter_map(|word| word.text.parse::<i64>().ok()).peekable();
        while let Some(literal) = literals.next_if(|&literal| literal != 0) {
            (count, highest) = (count + 1, highest.max(literal.unsigned_abs()));
            set.extend((literal > 0).then(|| literal as u64 - 1));
        }
        match literals.count() {
            0 => {}
            1 => break,
            _ => return Err(line.error("literals follow the 0 that ends this model")),
        }
        line = next()?.ok_or_else(|| start.error("this model was cut short: no 0 ends it"))?;
    }
    set.sort_unstable();
    // Helper variables may make up a square number too. They then crowd the rows of that board,
    // while a smaller one has all its queens.
    let side = count.isqrt().max(1);
    let is_full = |n: u64| set.get(n as usize - 1).is_some_and(|&last| last < n * n);
    let is_crowded = set.windows(2).any(|pair| pair[0] / side == pair[1] / side);
    let is_plain =
        side * side == count && highest == count && !(is_crowded && (4..side).any(is_full));
    let no_size = || start.error("this model's variables are not just n x n squares: give --size");
    let (rows, cols) = size.or(is_plain.then_some((side, side))).ok_or_else(no_size)?;
    let mut listed = SquareList { size: Some((rows, cols)), ..SquareList::at(start.number) };
    set.retain(|&index| index < rows.saturating_mul(cols));
    set.iter().for_each(|index| listed.push(Square::new(index / cols, index % cols)));
    listed.finish()
}

/// The index and the value in each of `Q_1 = 2, q[2]: 4`, or `None` for anything else.
fn variables(line: &Line) -> impl Iterator<Item = Option<(u64, &str)>> {
    let is_between = |c| is_separator(c) || "=:>{}'".contains(c);
    let items = line.text.split(is_between).map(|item| item.trim_matches(['[', ']']));
    let mut items = items.filter(|item| !matches!(*item, "" | "-"));
    std::iter::from_fn(move || {
        let (name, value) = (items.next()?, items.next().filter(|it| it.parse::<i64>().is_ok()));
        let is_short = |(stem, _): &(&str, u64)| stem.trim_end_matches(['_', '[', 's']).len() <= 5;
        Some(indexed(name).filter(is_short).map(|(_, index)| index).zip(value))
    })
}

pub fn is_variables(line: &Line) -> bool {
    line.text.contains(['=', ':', '>'])
        && variables(line).map(|it| it.is_some()).min() == Some(true)
}

/// The variables of one placement, in any order and over any lines, as a line of columns that stands
/// where `first` does. They end at a closing bracket, or where one is set anew.
pub fn columns(first: &Line, lines: &mut Lines<impl Read>) -> Result<Line> {
    let is_closed = |line: &Line| line.text.trim_end().ends_with([']', '}']);
    let own = |(index, value): (u64, &str)| (index, value.to_owned());
    let mut values = BTreeMap::from_iter(variables(first).flatten().map(own));
    let mut has_ended = is_closed(first);
    while !has_ended && let Some(line) = lines.read()? {
        let is_set = |(index, _)| values.contains_key(&index);
        if !is_variables(&line) || variables(&line).flatten().any(is_set) {
            lines.put_back(line);
            break;
        }
        values.extend(variables(&line).flatten().map(own));
        has_ended = is_closed(&line);
    }
    let start = u64::from(!values.contains_key(&0));
    if let Some((index, _)) = (start..).zip(values.keys()).find(|(at, index)| at != *index) {
        return Err(first.error(format!("variable {index} of this placement is missing")));
    }
    Ok(Line {
        text: Vec::from_iter(values.into_values()).join(" "),
        origin: Origin::Part,
        ..*first
    })
}
