//! A walk through a table in one form: past sizes and labels, to the rows of each placement.

use std::io::Read;

use super::form::{Form, Head, Layout};
use super::table::{Row, Shape, Table};
use crate::check::{Goal, Sides};
use crate::error::{Error, Result};
use crate::read::lines::{line_error, on_line};
use crate::read::notation::is_ruler;

/// How far a table has been read in one form.
#[derive(Clone, Copy, Default)]
pub struct Reading {
    pub form: Form,
    /// The index of the next row.
    pub at: usize,
    /// How many placements it has read, and on how many rows the last one was.
    pub count: u64,
    pub height: usize,
    /// What the last size line or title gave, and whether that was a title.
    pub size: Option<Sides>,
    is_stated: bool,
    /// Whether the last row was one small number, so that the next is not special for being one.
    pub after_lone: bool,
    /// Whether a placement stands directly above the next row.
    pub is_in_block: bool,
    label: Option<u64>,
    /// Whether the rows show their layout themselves, as tuples do.
    pub is_shown: bool,
}

/// A reading, while it is at one placement.
pub struct Cursor<'a, R> {
    pub reading: &'a mut Reading,
    pub table: &'a mut Table<R>,
    pub goal: &'a Goal,
    /// The line on which the placement starts, and its size if that is known beforehand.
    pub line: u64,
    pub size: Option<Sides>,
}

/// The judges end a file with a line `0`.
pub fn after_end(zero: u64, line: u64) -> Error {
    line_error(line, format!("this follows the 0 on line {zero}, which ends the file"))
}

impl Reading {
    pub fn new(form: Form) -> Self {
        Self { form, ..Self::default() }
    }
}

impl<R: Read> Cursor<'_, R> {
    pub fn fault<T>(&self, cause: impl Into<String>) -> Result<T> {
        Err(line_error(self.line, cause))
    }

    /// The row that comes after `skipped` others.
    pub fn peek(&mut self, skipped: usize) -> Result<Option<Row<'_>>> {
        self.table.get(self.reading.at + skipped)
    }

    /// Whether only blank lines stand before the next row of numbers. It waits for that row.
    pub fn is_at_blank(&mut self) -> Result<bool> {
        let is_blank = |row: Option<Row>| row.is_some_and(|row| row.shape == Shape::Blank);
        Ok(is_blank(self.peek(0)?) && self.peek(1)?.is_some() && is_blank(self.peek(0)?))
    }

    /// Moves on to the next row of numbers, and tells whether there is one.
    fn skip_gap(&mut self) -> Result<bool> {
        while let Some(row) = self.table.get(self.reading.at)? {
            if !row.is_gap() {
                self.line = row.line;
                return Ok(true);
            } else if row.shape == Shape::Title {
                (self.reading.size, self.reading.is_stated) = (row.pair(), true);
            }
            (self.reading.at, self.reading.is_in_block) = (self.reading.at + 1, false);
        }
        Ok(false)
    }

    /// Passes what stands above the next placement, and tells whether there is one.
    pub fn start(&mut self) -> Result<bool> {
        if !self.skip_gap()? || self.is_last_line()? {
            return Ok(false);
        } else if self.take_head()? {
            self.reading.at += 1;
            if !self.skip_gap()? {
                return self.fault("nothing follows this size line");
            }
        } else if self.reading.count == 0 && self.reading.form.head != Head::Nothing {
            return self.fault("expected a size");
        }
        let size = self.reading.size.map(|size| self.goal.admit(size)).transpose();
        self.size = size.map_err(|error| on_line(self.line, error))?.or(self.goal.size());
        self.reading.height = 0;
        Ok(true)
    }

    /// Whether the next row ends the file: the judges' `0`, or the number of placements above it.
    fn is_last_line(&mut self) -> Result<bool> {
        let before @ Reading { count, after_lone, form, .. } = *self.reading;
        let (line, lone) = (self.line, self.peek(0)?.and_then(Row::lone));
        if count == 0
            || (after_lone && form.head != Head::Side)
            || ![Some(0), Some(count)].contains(&lone)
        {
            return Ok(false);
        }
        self.reading.at += 1;
        let next = if self.skip_gap()? { Some(self.line) } else { None };
        match next.or(self.table.scanner.peek(0)?.map(|(_, line)| line.number)) {
            Some(next) if lone == Some(0) => return Err(after_end(line, next)),
            Some(_) => (*self.reading, self.line) = (before, line),
            None => return Ok(true),
        }
        Ok(false)
    }

    /// Whether the next row is the form's head, or a size that says so itself.
    fn take_head(&mut self) -> Result<bool> {
        let Reading { form: Form { head, layout, .. }, size: last, count, .. } = *self.reading;
        let Some(row) = self.peek(0)? else { return Ok(false) };
        // Below a size of 4, `2413` is a placement and no further size.
        let run = last.and_then(|(rows, cols)| match layout {
            Layout::Matrix | Layout::Digits => Some(cols).filter(|&cols| cols > 1),
            Layout::FlatMatrix => rows.checked_mul(cols),
            _ => None,
        });
        let size = match (head, row.lone()) {
            _ if row.shape == Shape::Size => row.pair(),
            (Head::Sides, _) if row.shape == Shape::Plain => row.pair(),
            (Head::Side, Some(side)) if run != Some(row.text.len() as u64) => Some((side, side)),
            (Head::Ruler, _) => {
                let may_stand = layout == Layout::Matrix || (count == 0 && row.is_indented);
                return Ok(may_stand && is_ruler(row.text));
            }
            (Head::Count, Some(lines)) if count == 0 => return self.counts_lines(lines),
            _ => None,
        };
        // Below `n = 8`, a 4 is something other than the size.
        let size = size.filter(|_| !self.reading.is_stated || size == last);
        self.reading.size = size.or(last);
        Ok(size.is_some())
    }

    /// Whether just so many lines follow the next row, which would not do as their size.
    fn counts_lines(&mut self, lines: u64) -> Result<bool> {
        let is_counted = |row: Row| row.len(true) > 2 && row.len(true) != lines;
        let mut found = 0;
        while found <= lines && self.peek(found as usize + 1)?.is_some_and(is_counted) {
            found += 1;
        }
        Ok(found == lines)
    }

    /// The next row of the placement, without its label.
    pub fn take(&mut self) -> Result<Option<Row<'_>>> {
        let (reading, is_part) =
            (&mut *self.reading, |row: &Row| !row.is_gap() && row.shape != Shape::Size);
        let Some(row) = self.table.get(reading.at)?.filter(is_part) else { return Ok(None) };
        let form = reading.form;
        let fits = match row.shape {
            Shape::Pair => Some(form.layout == Layout::Pairs),
            Shape::Truths => Some(matches!(form.layout, Layout::Matrix | Layout::FlatMatrix)),
            _ => None,
        };
        if form.told.is_none() && fits == Some(false) {
            return Err(row.error("these numbers are in another notation than those above them"));
        }
        reading.is_shown |= fits.is_some();
        reading.after_lone = row.text.len() < 4 && row.lone().is_some();
        (reading.at, reading.height) = (reading.at + 1, reading.height + 1);
        if !form.is_labelled {
            return Ok(Some(row));
        }
        // Labels count the placements where each is a line, and else the lines of each.
        let may_start =
            reading.label.is_none() || (reading.height == 1 && form.layout != Layout::Columns);
        let is_next = |label| {
            reading.label.is_some_and(|last| last + 1 == label) || (may_start && label <= 1)
        };
        let labelled = row.split_label().filter(|&(label, _)| is_next(label));
        let (label, rest) = labelled.ok_or_else(|| row.error("this line lacks the next label"))?;
        reading.label = Some(label);
        Ok(Some(rest))
    }

    /// For a K below this shorter side, numbers are as `list` prints them, unless they say
    /// otherwise or the user does.
    pub fn admit(&self, side: u64) -> Result<()> {
        let Reading { form, is_shown, .. } = *self.reading;
        let is_listed = (form.layout, form.base) == (Layout::Columns, 1);
        let is_known = (is_listed || is_shown || form.told.is_some()) && !form.is_rare();
        if is_known || self.goal.fills(side) {
            return Ok(());
        }
        self.fault("with a K other than n, numbers are read as list prints them")
    }
}
