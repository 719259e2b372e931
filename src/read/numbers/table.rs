//! The lines of numbers that lie ahead, held so that they can be read in several ways.

use std::io::Read;

use crate::check::Sides;
use crate::error::{Error, Result};
use crate::read::lines::{Line, Origin, line_error, on_line};
use crate::read::notation::{Kind, is_heading, is_plain_numbers};
use crate::read::scanner::Scanner;
use crate::read::words::{is_among, is_separator, is_times, words};

/// The most text that is held, for one placement or until the notation is settled.
const MAX_BYTES: usize = 1 << 30;

/// What the input shows of a row, apart from its numbers.
#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    /// Blank lines.
    Blank,
    /// A title, a rule or the end of a list of lists, which no placement runs across.
    Break,
    /// A break that states the size from here on, as `n = 8` does.
    Title,
    /// `5x9`
    Size,
    /// A whole line.
    Plain,
    /// A list, or what follows a label.
    Listed,
    /// `(0, 1)`, which can only be a square.
    Pair,
    /// `true` and `false`, which can only be cells.
    Truths,
}

/// A row as it is given out, or as it is held: in 16 bytes, with just the end of its text.
#[derive(Clone, Copy)]
pub struct RowOf<Text> {
    pub line: u64,
    pub shape: Shape,
    /// Whether the line is indented, and whether a wider gap follows its first number.
    pub is_indented: bool,
    pub is_set_apart: bool,
    /// Its numbers, with one space between them, and `-` for -1.
    pub text: Text,
}

pub type Row<'a> = RowOf<&'a str>;

impl<'a> Row<'a> {
    pub fn is_gap(self) -> bool {
        matches!(self.shape, Shape::Blank | Shape::Break | Shape::Title)
    }

    /// `None` is -1. With `as_cells`, each digit of a lone run such as `2413` is a number.
    /// A number that saturates is off every board.
    pub fn numbers(self, as_cells: bool) -> impl Iterator<Item = Option<u64>> + use<'a> {
        let (mut rest, is_run) = (self.text.as_bytes(), as_cells && !self.text.contains(' '));
        std::iter::from_fn(move || {
            let len =
                if is_run { 1 } else { rest.iter().take_while(|&&byte| byte != b' ').count() };
            let word = rest.get(..len).filter(|word| !word.is_empty())?;
            rest = &rest[(len + usize::from(!is_run)).min(rest.len())..];
            let add =
                |sum: u64, digit: &u8| sum.saturating_mul(10).saturating_add((digit - b'0').into());
            Some((word != b"-").then(|| word.iter().fold(0, add)))
        })
    }

    /// How many [numbers](Self::numbers) it has.
    pub fn len(self, as_cells: bool) -> u64 {
        self.numbers(as_cells).count() as u64
    }

    /// Its two numbers, if it has just those.
    pub fn pair(self) -> Option<(u64, u64)> {
        let mut numbers = self.numbers(false);
        Some((numbers.next()??, numbers.next()??)).filter(|_| numbers.next().is_none())
    }

    /// Its number, if it is a line that may be a size or a total.
    pub fn lone(self) -> Option<u64> {
        let is_padded = self.text.len() > 1 && self.text.starts_with('0');
        let is_lone = self.shape == Shape::Plain && !is_padded && !self.text.contains(' ');
        is_lone.then(|| self.numbers(false).next()?)?
    }

    /// Its first number, and the row without it.
    pub fn split_label(self) -> Option<(u64, Self)> {
        Some((self.numbers(false).next()??, Self { text: self.text.split_once(' ')?.1, ..self }))
    }

    pub fn error(self, cause: impl Into<String>) -> Error {
        line_error(self.line, cause)
    }
}

/// Takes lines from the scanner only when their row is asked for, up to a line in another notation.
pub struct Table<R> {
    pub scanner: Scanner<R>,
    rows: Vec<RowOf<u32>>,
    text: String,
    after_plain: bool,
    stated: Option<Sides>,
    /// The fault in the line after the rows.
    pub fault: Option<Error>,
}

impl<R: Read> Table<R> {
    pub fn new(scanner: Scanner<R>) -> Self {
        let (rows, text) = Default::default();
        Self { scanner, rows, text, after_plain: false, stated: None, fault: None }
    }

    /// A row, for which it waits if need be.
    pub fn get(&mut self, index: usize) -> Result<Option<Row<'_>>> {
        while self.rows.len() <= index {
            match self.fault.clone().map_or_else(|| self.pull(), Err) {
                Ok(true) => {}
                Ok(false) => return Ok(None),
                Err(fault) => return Err(self.fault.insert(fault).clone()),
            }
        }
        let RowOf { line, text: end, shape, is_indented, is_set_apart } = self.rows[index];
        let text = &self.text[self.start(index)..end as usize];
        Ok(Some(Row { line, shape, is_indented, is_set_apart, text }))
    }

    /// A row of numbers, if it needs no waiting.
    pub fn arrived(&mut self, index: usize) -> Option<Row<'_>> {
        let is_here = index < self.rows.len() || self.scanner.has_arrived();
        is_here.then(|| self.get(index).ok()?)?.filter(|row| !row.is_gap())
    }

    /// Lets go of the rows before `index`, once they are half of all. It returns the new index.
    pub fn forget(&mut self, index: usize) -> usize {
        if 2 * index < self.rows.len() {
            return index;
        }
        let start = self.start(index);
        self.text.drain(..start);
        self.rows.drain(..index);
        self.rows.iter_mut().for_each(|row| row.text -= start as u32);
        0
    }

    fn start(&self, index: usize) -> usize {
        index.checked_sub(1).map_or(0, |before| self.rows[before].text as usize)
    }

    fn pull(&mut self) -> Result<bool> {
        let Some((kind, line)) = self.scanner.read()? else { return Ok(false) };
        // A stray word directly below numbers is more likely a damaged line than a title.
        let is_stray = kind == Kind::Words && self.after_plain && !is_heading(&line);
        let is_divider = || line.text.chars().all(|c| is_separator(c) || "#*_".contains(c));
        let shape = match kind {
            _ if kind == Kind::Numbers || is_stray => return self.push_line(&line).map(|()| true),
            Kind::Comment => return Ok(true),
            // The blank line that ends a list has no number.
            Kind::Blank if line.number > 0 => Shape::Blank,
            _ if kind.is_skipped() || (kind == Kind::Row && is_divider()) => Shape::Break,
            _ => {
                self.scanner.put_back(kind, line);
                return Ok(false);
            }
        };
        match self.rows.last_mut() {
            Some(last) if last.shape == Shape::Blank => last.shape = shape,
            Some(last) if last.shape == Shape::Break => {}
            _ => self.end_row(&line, shape, false),
        }
        Ok(true)
    }

    fn push_line(&mut self, line: &Line) -> Result<()> {
        if let Some((rows, cols)) = line.stated.filter(|_| line.stated != self.stated) {
            self.stated = line.stated;
            self.text += &format!("{rows} {cols}");
            self.end_row(line, Shape::Title, false);
        }
        let (text, whole) = (&line.text, line.origin == Origin::Whole);
        if self.text.len() + text.len() > MAX_BYTES {
            return Err(on_line(line.number, Error::out_of_reach("a placement is over 1 GiB")));
        } else if whole && is_plain_numbers(text) && !text.starts_with(' ') && !text.contains("  ")
        {
            self.text.push_str(text.trim_end());
            self.end_row(line, Shape::Plain, false);
            return Ok(());
        } else if let Some(gap) = line.gap() {
            return Err(gap.error("this cell is empty: fill every cell, with 0 where no queen is"));
        } else if text.contains(is_times) && line.size().is_some() {
            let (rows, cols) = line.read_size()?;
            self.text += &format!("{rows} {cols}");
            self.end_row(line, Shape::Size, false);
            return Ok(());
        }
        // MATLAB ends the rows of a matrix with `;` or with the line, where NumPy only wraps it.
        let width = |end| words(text.split(end).next().unwrap_or(text)).count() as u64;
        let highest = || line.words().filter_map(|word| word.number().ok()).max().unwrap_or(0);
        let is_wrapped =
            !text.contains('\n') || text.contains(',') || !(2..=width('\n')).contains(&highest());
        let has_parts = text.contains(';') && width(';') > 1;
        let parts = text.split(|c| (c == ';' && has_parts) || (c == '\n' && !is_wrapped));
        parts
            .filter(|part| words(part).next().is_some())
            .try_for_each(|part| self.push_row(line, part))
    }

    fn push_row(&mut self, line: &Line, part: &str) -> Result<()> {
        let (mut count, mut is_truths, mut gaps, mut end) = (0, false, [0; 2], 0);
        for word in words(part).map(|word| line.word(word)) {
            let number = match (word.digits(), word.bit()) {
                (Some(digits), _) => digits,
                (None, Some(is_true)) => ["0", "1"][usize::from(is_true)],
                _ if is_among(word.text, &["-1", "none", "null"]) => "-",
                _ => return word.number().map(drop),
            };
            self.text.extend([if count > 0 { " " } else { "" }, number]);
            is_truths |= word.digits().is_none() && number != "-";
            if count > 0 {
                let gap = &line.text[end..word.offset];
                let widest = &mut gaps[usize::from(count > 1)];
                *widest = (gap.len() + 8 * usize::from(gap.contains('\t'))).max(*widest);
            }
            (count, end) = (count + 1, word.offset + word.text.len());
        }
        let shape = match line.origin {
            _ if is_truths => Shape::Truths,
            Origin::Tuple if count == 2 => Shape::Pair,
            Origin::Whole if part.len() + 1 >= line.text.trim_end().len() => Shape::Plain,
            _ => Shape::Listed,
        };
        self.end_row(line, shape, gaps[0] > gaps[1] + 1);
        Ok(())
    }

    fn end_row(&mut self, line: &Line, shape: Shape, is_set_apart: bool) {
        let (end, is_indented) = (self.text.len() as u32, line.text.starts_with(is_separator));
        self.after_plain = shape == Shape::Plain;
        self.rows.push(RowOf { line: line.number, text: end, shape, is_indented, is_set_apart });
    }
}
