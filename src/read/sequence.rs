//! One position after another: each is read in the notation of its first line, and what stands
//! between them is skipped.

use std::io::Read;

use super::lines::{Line, Origin};
use super::notation::{EXPECTED, Kind, fen, is_heading};
use super::notes::Notes;
use super::numbers::rivals::Rivals;
use super::numbers::{Numbers, blocks, guess};
use super::position::{Position, Size, SquareList};
use super::scanner::Scanner;
use super::settings::Settings;
use super::words::is_separator;
use super::{grid, named};
use crate::error::{Error, Result};

const NO_BOARD: &str = "pairs do not say what they are: \
    write a line \"n m\" above m holes, and give --as pairs or --as pairs0";
const BARE_BOARD: &str = "; to read bare numbers, give --as pairs or --as pairs0 for holes, \
    or --as matrix or --as columns for queens";
const CHESSBOARD: &str = "the squares are read as placed queens on 8x8, or on the smallest larger \
    board that holds them; a size line above them says otherwise";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    Boards,
    Placements,
}

/// What a line of one or two bare numbers is. The first position of a file may settle it.
#[derive(Clone, Copy, PartialEq)]
enum Short {
    Unsettled,
    /// A size line, in a file of grids.
    Size,
    /// A placement, in a file of bare columns.
    Columns,
}

pub(super) struct Sequence<R> {
    scanner: Scanner<R>,
    purpose: Purpose,
    settings: Settings,
    short: Short,
    /// How many positions were read.
    pub count: u64,
    /// Whether the lines of this block of numbers were found to be columns.
    in_columns: bool,
    /// The line on which the last facts began. The next may be the same answer, wrapped.
    last_facts: Option<u64>,
    rivals: Rivals,
    pub notes: Notes,
}

impl<R: Read> Sequence<R> {
    pub fn new(input: R, purpose: Purpose, settings: Settings) -> Self {
        let short = if purpose == Purpose::Boards { Short::Size } else { Short::Unsettled };
        let (scanner, rivals, notes) = (Scanner::new(input), Rivals::default(), Notes::default());
        Self {
            scanner,
            purpose,
            settings,
            short,
            count: 0,
            in_columns: false,
            last_facts: None,
            rivals,
            notes,
        }
    }

    /// The next position, or `None` at the end. Input without any is an error.
    pub fn read(&mut self) -> Result<Option<Position>> {
        let mut title = None;
        let position = self.next_position(&mut title)?;
        self.count += u64::from(position.is_some());
        let nothing = |what| Error::input(format!("there is no {what} in it: {EXPECTED}"));
        match (self.purpose, title) {
            _ if self.count > 0 => Ok(position),
            (Purpose::Placements, _) => Err(nothing("placement")),
            (Purpose::Boards, None) => Err(nothing("board")),
            (Purpose::Boards, Some(title)) => {
                Err(title.error(0, format_args!("no grid follows this line: {EXPECTED}")))
            }
        }
    }

    /// The note on other readings of the bare numbers so far.
    pub fn rival(&self) -> Option<String> {
        self.rivals.note()
    }

    fn next_position(&mut self, title: &mut Option<Line>) -> Result<Option<Position>> {
        // A line that is a size if something other than bare columns follows it.
        let (mut head, mut after_comment) = (None::<Line>, false);
        while let Some((kind, line)) = self.scanner.read()? {
            let kind = self.kind_here(kind, &line, after_comment)?;
            after_comment = kind == Kind::Comment;
            if kind.is_skipped() {
                self.in_columns = false;
                if kind == Kind::Words {
                    self.notes.title(&line);
                    *title = Some(line);
                }
                continue;
            }
            let numbers = if kind == Kind::Numbers { self.notation_of(&line)? } else { None };
            if kind == Kind::Numbers && head.is_none() && self.may_be_size(&line, numbers)? {
                if self.short == Short::Size && line.words().all(|word| word.number() == Ok(0)) {
                    return Ok(None);
                }
                head = Some(line);
                continue;
            } else if kind == Kind::Numbers && numbers.is_none() && line.origin == Origin::Whole {
                let Some(head) = head else { return self.bare_columns(line).map(Some) };
                self.scanner.put_back(kind, line);
                return self.bare_columns(head).map(Some);
            }
            let size = head.map(Size::of).transpose()?;
            if kind == Kind::Row && size.as_ref().is_some_and(Size::is_end) {
                return Ok(None);
            }
            return self.position(kind, line, numbers, size.as_ref());
        }
        let Some(line) = head else { return Ok(None) };
        // A program may end its output with the number of solutions.
        let is_total = line.words().map(|word| word.number()).eq([Ok(self.count)]);
        if self.purpose == Purpose::Placements
            && self.count > 0
            && (is_total || self.short == Short::Unsettled && self.settings.numbers.is_none())
        {
            self.notes.title(&line);
            Ok(None)
        } else if self.settings.numbers.is_some() {
            Err(line.error(0, "nothing follows this size line"))
        } else {
            self.bare_columns(line).map(Some)
        }
    }

    /// Reads the position that starts with `line`, in that line's notation.
    fn position(
        &mut self,
        kind: Kind,
        line: Line,
        numbers: Option<Numbers>,
        size: Option<&Size>,
    ) -> Result<Option<Position>> {
        let (scanner, is_board) = (&mut self.scanner, self.purpose == Purpose::Boards);
        let position = match (kind, numbers) {
            (Kind::Row, _) => {
                if line.origin == Origin::Whole {
                    self.short = Short::Size;
                }
                Position::Grid(grid::read(scanner, line, size)?)
            }
            (Kind::Fen, _) => fen::read(&line)?,
            (Kind::Facts, _) => {
                if self.last_facts.replace(line.number) == line.number.checked_sub(1) {
                    self.notes.add("each line of atoms is read as an answer of its own");
                }
                named::facts(scanner, &line, is_board, self.settings.variant.is_torus)?
            }
            (Kind::Squares, _) if is_board && size.is_none() => {
                self.notes.add(CHESSBOARD);
                named::squares(scanner, &line)?.finish(None, Some(8))?
            }
            (Kind::Squares, _) => named::squares(scanner, &line)?
                .finish(size.map(Size::sides).or(self.settings.size), None)?,
            (Kind::Numbers, Some(Numbers::Matrix)) => {
                Position::Grid(blocks::matrix(scanner, line, size)?)
            }
            (Kind::Numbers, Some(told @ (Numbers::Pairs | Numbers::Pairs0))) if is_board => {
                if self.settings.numbers.is_none() || line.origin != Origin::Whole {
                    return Err(line.error(0, NO_BOARD));
                }
                return blocks::holes(scanner, &line, told)?.map(SquareList::finish).transpose();
            }
            (Kind::Numbers, Some(Numbers::Pairs | Numbers::Pairs0)) => {
                blocks::pairs(scanner, line, size, self.settings.numbers)?.finish()?
            }
            (Kind::Numbers, _) => self.columns(&line, size)?,
            _ => return Err(line.error(0, format_args!("this line is not understood: {EXPECTED}"))),
        };
        Ok(Some(position))
    }

    /// A line's kind, given what stands around it.
    fn kind_here(&mut self, kind: Kind, line: &Line, after_comment: bool) -> Result<Kind> {
        Ok(match (kind, self.short) {
            (Kind::Row, Short::Columns) if line.before_comment('#').chars().all(is_separator) => {
                Kind::Comment
            }
            // Among bare columns, these are reported as the numbers that they should be.
            (Kind::Row | Kind::Unknown, Short::Columns) if line.origin == Origin::Whole => {
                Kind::Numbers
            }
            (Kind::Words, Short::Columns) if !is_heading(line) => Kind::Numbers,
            (Kind::Row, _)
                if grid::is_banner(&mut self.scanner, line, after_comment, self.count > 0)? =>
            {
                Kind::Comment
            }
            _ => kind,
        })
    }

    /// What was told, or the one good reading of the block that starts here. `None` is columns.
    fn notation_of(&mut self, line: &Line) -> Result<Option<Numbers>> {
        if self.settings.numbers.is_some() || self.in_columns || !guess::is_open(line) {
            return Ok(self.settings.numbers);
        }
        let numbers = guess::block(&mut self.scanner, line)?;
        self.in_columns = numbers.is_none() && line.words().nth(1).is_some();
        if numbers == Some(Numbers::Matrix) && self.purpose == Purpose::Boards {
            self.notes.add("1 is read as a placed queen; a grid has # for a blocked square");
        } else if numbers == Some(Numbers::Pairs) && line.origin != Origin::Tuple {
            self.notes.add(
                "the numbers are read as pairs of row and column; --as columns says otherwise",
            );
        }
        Ok(numbers)
    }

    fn may_be_size(&mut self, line: &Line, numbers: Option<Numbers>) -> Result<bool> {
        Ok(match numbers {
            _ if line.size().is_none() => false,
            None => self.short != Short::Columns,
            Some(Numbers::Matrix) => blocks::heads_matrix(&mut self.scanner, line)?,
            Some(Numbers::Pairs | Numbers::Pairs0) => {
                self.purpose == Purpose::Placements && blocks::pair(line).is_none()
            }
            Some(_) => false,
        })
    }

    /// Numbers that are neither in a list nor explained by `--as`.
    fn bare_columns(&mut self, line: Line) -> Result<Position> {
        if self.short == Short::Size {
            let first = line.text.chars().find(|&c| !is_separator(c)).unwrap_or(' ');
            let cause = if line.size().is_some() {
                "no grid follows this line".into()
            } else {
                format!("{first:?} is not a cell")
            };
            let advice = if self.purpose == Purpose::Boards { BARE_BOARD } else { "" };
            return Err(line.error(0, format_args!("{cause}{advice}")));
        }
        self.short = Short::Columns;
        self.columns(&line, None)
    }

    fn columns(&mut self, line: &Line, size: Option<&Size>) -> Result<Position> {
        let is_board = self.purpose == Purpose::Boards;
        match self.settings.numbers {
            None if is_board && line.words().nth(2).is_none() => {
                return Err(line.error(0, NO_BOARD));
            }
            None if is_board => self
                .notes
                .add("a list is read as the columns of placed queens, from 1; --as says otherwise"),
            None => self.rivals.see(line, self.settings),
            Some(_) => {}
        }
        if self.settings.numbers.is_none() && guess::looks_like_pairs(line) {
            self.notes.add("a line of numbers is read as columns; write pairs as (0,1), (1,3)");
        }
        let mut listed = self.settings.numbers.unwrap_or(Numbers::Columns).read_line(line)?;
        // A placement may be one of a board that is wider than it is tall, and only a torus cares.
        let square = listed.length.filter(|_| is_board).map(|length| (length, length));
        let cares = is_board || self.settings.variant.is_torus;
        listed.size = size.map(Size::sides).filter(|_| cares).or(square);
        listed.finish()
    }
}
