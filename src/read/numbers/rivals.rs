//! Other readings of lines that were taken for columns.
//!
//! `2 0 1 3` is valid as columns from 1, where 0 is an empty row, and invalid as columns from 0.
//! The lines are answered as they come, so all that can be done is to keep track of the notations
//! that still fit them all, and to name one at the end.

use super::Numbers;
use super::blocks::{cells, pair};
use crate::read::lines::Line;
use crate::read::settings::Settings;
use crate::read::words::is_digits;

const ONE_ROW: &str = "each number is read as a board of one row; \
    the columns of a placement go on one line (see --as)";

/// What one line says about a rival reading.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
enum Evidence {
    /// Nothing: it gets the same verdict either way, or it may be a size or a count.
    #[default]
    None,
    /// It fits, and would get another verdict.
    For,
    Against,
}

/// A notation, its description, and the evidence of a line for it. The first that holds is named.
type Rival = (Numbers, &'static str, fn(&Line, &Shape) -> Evidence);

const RIVALS: [Rival; 4] = [
    (Numbers::Matrix, "a matrix of 0 and 1", as_matrix),
    (Numbers::Digits, "a digit for each row", |line, shape| {
        as_digits(line, shape, Numbers::Digits)
    }),
    (Numbers::Digits0, "a digit from 0 for each row", |line, shape| {
        as_digits(line, shape, Numbers::Digits0)
    }),
    (Numbers::Columns0, "columns from 0", as_columns0),
];

/// The numbers of a line. One that is too large, or no number, counts as the largest.
struct Shape {
    /// What its readings are judged by.
    settings: Settings,
    count: u64,
    least: u64,
    most: u64,
}

impl Shape {
    /// The line's verdict in a notation, if it can be read so and fits its board.
    fn is_valid(&self, line: &Line, numbers: Numbers) -> Option<bool> {
        let listed = numbers.read_line(line).ok()?;
        Some(self.settings.rules_for(&listed).ok()?.first_attack(listed.queens).is_none())
    }
}

#[derive(Default)]
pub struct Rivals {
    evidence: [Evidence; RIVALS.len()],
    /// How many lines had one number, two, and more.
    lines: [u64; 3],
    /// The largest number.
    most: u64,
    /// Of the lines with two numbers: the last, whether one has a 0, and whether one came early.
    last_pair: Option<[u64; 2]>,
    has_zero: bool,
    is_unsorted: bool,
}

impl Rivals {
    pub fn see(&mut self, line: &Line, settings: Settings) {
        let values = || {
            line.words().map(|word| {
                word.digits().and_then(|digits| digits.parse().ok()).unwrap_or(u64::MAX)
            })
        };
        let mut shape = Shape { settings, count: 0, least: u64::MAX, most: 0 };
        values().for_each(|value| {
            shape = Shape {
                settings,
                count: shape.count + 1,
                least: shape.least.min(value),
                most: shape.most.max(value),
            }
        });
        self.lines[shape.count.clamp(1, 3) as usize - 1] += 1;
        self.most = self.most.max(shape.most);
        for (evidence, (.., of_line)) in self.evidence.iter_mut().zip(RIVALS) {
            if *evidence != Evidence::Against
                && let new = of_line(line, &shape)
                && new > *evidence
            {
                *evidence = new;
            }
        }
        if let Some([Ok(row), Ok(col)]) = pair(line).map(|pair| pair.map(|word| word.number())) {
            self.is_unsorted |= self.last_pair.replace([row, col]) >= Some([row, col]);
            self.has_zero |= shape.least == 0;
        }
    }

    /// The one note, if the lines also read well in another way.
    pub fn note(&self) -> Option<String> {
        let [singles, pairs, longer] = self.lines;
        let held =
            RIVALS.iter().zip(self.evidence).find(|&(_, evidence)| evidence == Evidence::For);
        // `list` prints placements of two rows in order, and more than a board has queens.
        let is_listed = singles == 0 && !self.is_unsorted && pairs > self.most.saturating_add(1);
        let (numbers, what) = match held {
            Some((&(numbers, what, _), _)) => (numbers, what),
            None if longer > 0 || is_listed || singles + pairs < 2 => return None,
            // A placement with a line for each row has no column far above their number.
            None if pairs == 0 && self.most > 2 * singles => return None,
            None if pairs == 0 => {
                return Some(ONE_ROW.into());
            }
            None if self.has_zero => (Numbers::Pairs0, "pairs of row and column from 0"),
            None => (Numbers::Pairs, "pairs of row and column"),
        };
        Some(format!(
            "each line is read as columns from 1, with 0 for an empty row; for {what}, give --as {numbers}"
        ))
    }
}

fn as_matrix(line: &Line, shape: &Shape) -> Evidence {
    let is_bits = cells(line).all(|cell| cell.bit().is_some());
    match is_bits && cells(line).nth(2).is_some() {
        true => Evidence::For,
        false if line.size().is_some() && shape.most < 1000 || is_bits => Evidence::None,
        false => Evidence::Against,
    }
}

/// Several runs on a line cannot be read, but are no columns either.
fn as_digits(line: &Line, shape: &Shape, numbers: Numbers) -> Evidence {
    let is_run = |run: &str| {
        let columns = numbers.first()..numbers.first() + run.len() as u64;
        let is_square =
            run.bytes().all(|digit| columns.contains(&u64::from(digit.wrapping_sub(b'0'))));
        is_digits(run) && (run.len() > 3 || (run.len() > 1 && is_square))
    };
    // As columns, one number is valid unless it is off the board.
    let is_off = || {
        Numbers::Columns
            .read_line(line)
            .is_ok_and(|listed| shape.settings.rules_for(&listed).is_err())
    };
    let differs = || shape.is_valid(line, numbers).is_some_and(|is_valid| !is_valid || is_off());
    match line.words().all(|word| is_run(word.text) && (shape.count == 1 || word.text.len() > 3)) {
        true if shape.count > 1 || differs() => Evidence::For,
        false if shape.count > 2 => Evidence::Against,
        _ => Evidence::None,
    }
}

fn as_columns0(line: &Line, shape: &Shape) -> Evidence {
    match shape.count {
        ..3 => Evidence::None,
        count if shape.most >= shape.settings.size.map_or(count, |(_, cols)| cols) => {
            Evidence::Against
        }
        _ if shape.least == 0
            && shape.is_valid(line, Numbers::Columns0) == Some(false)
            && shape.is_valid(line, Numbers::Columns) != Some(false) =>
        {
            Evidence::For
        }
        _ => Evidence::None,
    }
}
