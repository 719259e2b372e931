//! One position after another: each is read in the notation of its first line, and what stands
//! between them is skipped.

use std::io::Read;

use super::grid::{self, Size};
use super::lines::{Line, line_error};
use super::named;
use super::notation::{EXPECTED, Kind, fen, solvers};
use super::numbers::{self, Numbers, Reading, Table};
use super::position::{BLANK_INSIDE, Position};
use super::scanner::Scanner;
use super::words::{FIELD_ENDS, is_separator};
use crate::check::{Goal, Sides};
use crate::error::{Error, Result};

const BARE_BOARD: &str = "numbers do not say what they are: give --as pairs or --as pairs0 for \
    holes under a line \"n m\", --as free or --as blocked for what 1 means in a block of 0 and 1, \
    or --as matrix or --as columns for queens";

pub(super) struct Sequence<R> {
    table: Table<R>,
    is_board: bool,
    told: Option<Numbers>,
    pub goal: Goal,
    /// The file's one way to write bare numbers, once it is settled.
    reading: Option<Reading>,
    /// What the last size line above something other than numbers gave.
    last_size: Option<Sides>,
    /// The number of the top row in its facts.
    base: u64,
    /// How many positions were read.
    pub count: u64,
    /// Whether it has had bare numbers, and a grid.
    pub has_numbers: bool,
    pub has_grid: bool,
}

impl<R: Read> Sequence<R> {
    /// A board has no number of queens to go by.
    pub fn of_boards(input: R, told: Option<Numbers>) -> Self {
        Self::new(input, told, Goal { queens: Some(Goal::ANY), ..Goal::default() }, true)
    }

    pub fn new(input: R, told: Option<Numbers>, goal: Goal, is_board: bool) -> Self {
        Self {
            table: Table::new(Scanner::new(input, is_board && told.is_none(), &goal)),
            goal,
            last_size: None,
            reading: None,
            base: 1,
            count: 0,
            has_numbers: false,
            has_grid: false,
            is_board,
            told,
        }
    }

    /// The next position, or `None` at the end. Input without any is an error.
    pub fn read(&mut self) -> Result<Option<Position>> {
        let position = self.next_position()?;
        self.count += u64::from(position.is_some());
        let what = if self.is_board { "board" } else { "placement" };
        if self.count == 0 {
            return Err(Error::input(format!("there is no {what} in it: {EXPECTED}")));
        }
        Ok(position)
    }

    fn next_position(&mut self) -> Result<Option<Position>> {
        let (mut size, mut above) = (None, None::<(Kind, Line)>);
        loop {
            if let Some(reading) = &mut self.reading {
                let position = reading.read(&mut self.table, &self.goal);
                let position =
                    position.map_err(|it| numbers::advised(it, &self.table, self.told))?;
                reading.at = self.table.forget(reading.at);
                if position.is_some() {
                    return Ok(position);
                }
            }
            let scanner = &mut self.table.scanner;
            let Some((mut kind, line)) = scanner.read()? else { return Ok(None) };
            let after_comment = above.as_ref().is_some_and(|(kind, _)| *kind == Kind::Comment);
            if kind == Kind::Row && grid::is_banner(scanner, &line, after_comment, self.count > 0)?
            {
                kind = Kind::Comment;
            }
            // A grid with 0 for a free square may start with an empty row.
            let is_zeros =
                kind == Kind::Numbers && line.size().is_none() && line.words().all(|it| it.is("0"));
            if kind.is_skipped()
                || is_zeros && scanner.peek(0)?.is_some_and(|next| next.0 == Kind::Row)
            {
                above = Some((kind, line));
            } else if kind != Kind::Numbers {
                return self.position(kind, line, above.map(|(_, line)| line), size).map(Some);
            } else if self.is_last_line(&line)? {
                return Ok(None);
            } else if self.reading.is_none()
                && line.size().is_some()
                && self.heads_drawing(&line)?
            {
                (size, above) = (Some((line.read_size()?, Some(line.number))), None);
            } else if self.is_board && self.told.is_none() {
                let lone = line.size().map_or("", |_| "no grid follows this line, and ");
                return Err(line.error(format!("{lone}{BARE_BOARD}")));
            } else if self.is_board
                && let Some(told @ (Numbers::Pairs | Numbers::Pairs0)) = self.told
            {
                self.has_numbers = true;
                return numbers::holes(&mut self.table.scanner, &line, told).map(Some);
            } else {
                self.has_numbers = true;
                self.table.scanner.put_back(kind, line);
                let settle = || numbers::settle(&mut self.table, self.told, &self.goal);
                self.reading = Some(self.reading.map_or_else(settle, Ok)?);
            }
        }
    }

    /// Whether a line ends the file: the judges' `0`, or the number of placements above it.
    fn is_last_line(&mut self, line: &Line) -> Result<bool> {
        let is_all = |value: &str| line.words().all(|word| word.digits() == Some(value));
        let is_zero = line.size().is_some() && is_all("0");
        let is_total =
            !self.is_board && line.text.trim_matches(is_separator) == self.count.to_string();
        if self.count == 0 || !(is_zero || is_total) {
            return Ok(false);
        }
        match self.table.scanner.peek_data()? {
            Some((_, next)) if is_zero => Err(numbers::after_end(line.number, next.number)),
            next => Ok(next.is_none()),
        }
    }

    /// Whether a line of one or two numbers is the size of something other than bare numbers.
    fn heads_drawing(&mut self, line: &Line) -> Result<bool> {
        let scanner = &mut self.table.scanner;
        // A long run of digits is a placement, which must not wait for the next line.
        if line.text.trim().len() > 3 && line.words().count() == 1 && !scanner.has_arrived() {
            return Ok(false);
        }
        for index in 0..8 {
            match scanner.peek(index)? {
                Some((kind, _)) if kind.is_skipped() => {}
                next => return Ok(next.is_some_and(|(kind, _)| kind != Kind::Numbers)),
            }
        }
        Ok(false)
    }

    /// Reads the position that starts with `line`, in that line's notation.
    fn position(
        &mut self,
        kind: Kind,
        line: Line,
        above: Option<Line>,
        size: Option<Size>,
    ) -> Result<Position> {
        let (scanner, goal, is_board) = (&mut self.table.scanner, &self.goal, self.is_board);
        // A size in words holds from there on. So does a size line, for placements that show none.
        self.last_size = size.map(|(sides, _)| sides).or(self.last_size).filter(|_| !is_board);
        let stated = line.stated.filter(|_| !is_board || kind == Kind::Squares);
        let kept = self.last_size.filter(|_| matches!(kind, Kind::Squares | Kind::Facts));
        let size = size.or(stated.or(kept).or(goal.size()).map(|it| (it, None)));
        let (sides, number) = (size.map(|(sides, _)| sides), line.number);
        let position = match kind {
            Kind::Row => {
                let above = above.filter(|above| above.number + 1 == line.number);
                let grid = grid::read(scanner, &line, above.as_ref(), size, goal)?;
                let is_table = is_board && line.text.contains(FIELD_ENDS);
                let is_open = size.is_none() && goal.queens.is_some();
                if is_open && grid::may_go_on(scanner, &grid, is_table)? {
                    let or = if is_board { "" } else { ", or give --size" };
                    return Err(line.error(format!("{BLANK_INSIDE}{or}")));
                } else if self.has_numbers && grid.rows < grid.cols.min(2) {
                    return Err(line.error("this line is not numbers, as those above it are"));
                }
                self.has_grid = true;
                Position::Grid(grid)
            }
            Kind::Fen => fen::read(&line)?.finish()?,
            Kind::Facts => named::facts(scanner, line, sides, goal, &mut self.base, is_board)?,
            Kind::Squares if is_board && size.is_none() => {
                let advice = |error: Error| format!("{error}; put a size line above them");
                let squares = named::squares(scanner, line, Some((8, 8)), goal);
                squares.map_err(|error| Error::new(error.kind(), advice(error)))?
            }
            Kind::Squares => named::squares(scanner, line, sides, goal)?,
            Kind::Model if !is_board => {
                solvers::model(line, sides, || scanner.read_data(|kind| kind == Kind::Model))?
            }
            _ => return Err(line.error(format!("this line is not understood: {EXPECTED}"))),
        };
        match position.size().zip(stated.or(sides)) {
            Some(((rows, cols), given)) if (rows, cols) != given => {
                let given = format!("the size given is {}x{}", given.0, given.1);
                Err(line_error(number, format!("this board is {rows}x{cols}, but {given}")))
            }
            _ => Ok(position),
        }
    }
}
