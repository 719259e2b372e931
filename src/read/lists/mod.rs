//! Lists in brackets, as JSON, Python, NumPy and MiniZinc write them.
//!
//! They are no notation of their own. They are flattened into the lines that the other notations
//! are made of: an innermost list is a line, and the end of a list of lists is a blank line.
//!
//! ```text
//! [[2, 4, 1, 3], [3, 1, 4, 2]]    a line of numbers, twice
//! [[".Q", ".."], ["..", "Q."]]    a string that holds a row is a line itself: two grids
//! {0: 1, 1: 3}                    so is an entry of a dictionary: two pairs
//! {"n": 4, "q": [2, 4, 1, 3]}     an object counts only for its lists and its size
//! ```

mod tokens;

use std::collections::VecDeque;
use std::io::Read;
use std::{iter, mem};

pub(super) use self::tokens::start;
use self::tokens::{CLOSING, OPENING, Token, count_numbers};
use super::header::{COLUMN_NAMES, ROW_NAMES};
use super::lines::{Line, Lines, MAX_BYTES, Origin, too_large};
use super::words::{is_among, is_digits, is_separator};
use crate::error::{Error, Result};

const MAX_DEPTH: usize = 16;
/// The most lines of an object that wait for its size, which may come last.
const MAX_HELD: usize = 20_000;
const MIXED: &str = "this list has both values and lists";
const CUT: &str = "this list was cut short: have all of it printed";

/// A bracket that is open.
#[derive(Default)]
struct Bracket {
    opening: char,
    /// Whether it has given lines already, so that it is not innermost.
    has_lines: bool,
    /// Whether it is an object or a call, in which other values may stand beside the lists.
    has_extras: bool,
    /// How many lines came before it.
    first_line: usize,
    /// The values of `"row"` and `"col"`.
    square: [Option<String>; 2],
}

/// A line, and what stood around it.
pub(super) struct Flattened {
    pub line: Line,
    /// The label or the key before the last bracket that had one.
    pub name: String,
    /// An object may hold lists of anything.
    pub is_in_object: bool,
}

/// The lists that start on one line.
#[derive(Default)]
pub(super) struct Flattener {
    /// The line of the input that is being read. Its `indent` follows `at`.
    source: Line,
    at: usize,
    open: Vec<Bracket>,
    /// The values since the last bracket, with the spaces between them.
    values: Line,
    /// Whether `values` is an entry, such as `"n": 4`.
    has_key: bool,
    /// How many outermost lists have ended on the line.
    ended: u64,
    /// Whether a blank line is due.
    ends_block: bool,
    /// Whether a number has come, after which `...` is no row of three squares.
    has_numbers: bool,
    name: String,
    /// The lines that wait, and how many have been given out before them.
    held: VecDeque<Flattened>,
    given: usize,
}

impl Flattener {
    /// `at` is where [`start`] found a list.
    pub fn new(source: Line, at: usize) -> Result<Self> {
        let mut flattener = Self { source, ..Self::default() };
        flattener.enter(at)?;
        Ok(flattener)
    }

    /// Whether more is to come of the line that it is in.
    pub fn has_more(&self) -> bool {
        !self.held.is_empty() || self.ends_block || self.source.text[self.at..].contains(OPENING)
    }

    /// The next line, or `None` once the last list has ended.
    pub fn read(&mut self, lines: &mut Lines<impl Read>) -> Result<Option<Flattened>> {
        while (self.held.is_empty() || self.is_in_object() && self.held.len() < MAX_HELD)
            && let Some(line) = self.flatten(lines)?
        {
            self.hold(self.held.len(), line);
        }
        self.given += 1;
        Ok(self.held.pop_front())
    }

    fn hold(&mut self, place: usize, line: Line) {
        let (name, is_in_object) = (self.name.clone(), self.is_in_object());
        self.held.insert(place, Flattened { line, name, is_in_object });
    }

    fn flatten(&mut self, lines: &mut Lines<impl Read>) -> Result<Option<Line>> {
        loop {
            let rest = &self.source.text[self.at..];
            if mem::take(&mut self.ends_block) {
                return Ok(Some(Line::default()));
            } else if !self.open.is_empty() && rest.is_empty() {
                self.next_source(lines)?;
            } else if !self.open.is_empty() {
                if let Some(line) = self.step()? {
                    return Ok(Some(line));
                }
            } else if let Some(at) = start(rest) {
                self.enter(at)?;
            } else if count_numbers(rest) > 1 {
                return Err(self.error("numbers stand outside the list"));
            } else if mem::take(&mut self.ended) > 1 && !rest.trim_end().ends_with(',') {
                // `(0,1) (1,3)` on one line are one block, unless a comma leads on to the next.
                self.ends_block = true;
            } else {
                return Ok(None);
            }
        }
    }

    fn is_in_object(&self) -> bool {
        self.open.iter().any(|bracket| bracket.opening == '{' && bracket.has_extras)
    }

    /// Skips a label of `len` bytes, and opens the outermost list after it.
    fn enter(&mut self, len: usize) -> Result<()> {
        self.source.text[self.at..][..len].clone_into(&mut self.name);
        self.pass(len, "");
        self.step().map(drop)
    }

    fn next_source(&mut self, lines: &mut Lines<impl Read>) -> Result<()> {
        self.source = lines.read()?.ok_or_else(|| self.error("the file ends inside a list"))?;
        self.at = 0;
        if self.values.text.len() > MAX_BYTES {
            return Err(too_large(&format!("the list on line {}", self.values.number)));
        } else if !self.values.text.is_empty() {
            self.values.text.push('\n');
        }
        Ok(())
    }

    fn error(&self, cause: &str) -> Error {
        Line { text: String::new(), ..self.source }.error(cause)
    }

    /// Passes `len` bytes and keeps `kept` of them, filled with spaces so that columns stay right.
    fn pass(&mut self, len: usize, kept: &str) {
        let (values, width) =
            (&mut self.values, self.source.text[self.at..][..len].chars().count());
        if values.text.is_empty() {
            (values.number, values.indent) = (self.source.number, self.source.indent);
        }
        values.text.push_str(kept);
        if !values.text.is_empty() {
            values.text.extend(iter::repeat_n(' ', width.saturating_sub(kept.chars().count())));
        }
        self.source.indent += width;
        self.at += len;
    }

    fn take_values(&mut self, origin: Origin) -> Option<Line> {
        self.has_key = false;
        Some(Line { origin, ..mem::take(&mut self.values) }).filter(|line| !line.text.is_empty())
    }

    fn innermost(&mut self) -> &mut Bracket {
        self.open.last_mut().expect("tokens are read inside a list")
    }

    /// Reads one token, and returns the line that it completes.
    fn step(&mut self) -> Result<Option<Line>> {
        let sign = match Token::of(&self.source.text[self.at..]) {
            Token::Sign(sign) => sign,
            Token::Value { text, .. } if self.has_numbers && matches!(&*text, "..." | "…") => {
                return Err(self.error(CUT));
            }
            Token::Value { text, before, len, is_line } => {
                let (is_line, text) = (is_line && !self.has_key, text.into_owned());
                if is_line && !self.values.text.is_empty() {
                    return Err(self.error(MIXED));
                }
                self.has_numbers |= !self.has_key && is_digits(&text);
                let text = if is_line { &text } else { text.trim() };
                self.pass(before, "");
                // An empty string is an empty square.
                self.pass(len - before, if text.is_empty() { "." } else { text });
                return Ok(if is_line { self.one_of_several(Origin::Part) } else { None });
            }
        };
        let line = match sign {
            '[' | '(' | '{' => self.open(sign).map(|()| None)?,
            ']' | ')' | '}' => self.close(sign)?,
            ',' if self.has_key => self.entry()?,
            // MiniZinc draws bars around the rows of a matrix, and Prolog one before a list's tail.
            '|' if self.values.text.is_empty() => {
                self.innermost().has_lines = true;
                None
            }
            '|' if !self.innermost().has_lines => return Err(self.error(CUT)),
            '|' => self.one_of_several(Origin::Part),
            _ => None,
        };
        self.has_key |= matches!(sign, ':' | '=');
        let is_kept = matches!(sign, ',' | ';') && !self.values.text.is_empty();
        self.pass(sign.len_utf8(), if is_kept { [";", ","][usize::from(sign == ',')] } else { "" });
        Ok(line)
    }

    /// The values as a line, of a list that has several.
    fn one_of_several(&mut self, origin: Origin) -> Option<Line> {
        let line = self.take_values(origin)?;
        self.innermost().has_lines = true;
        Some(line)
    }

    /// `0: 1` is a pair, `"row": 0` half of one, and `"n": 4` the title of its object's lists.
    /// Other entries say nothing about the queens.
    fn entry(&mut self) -> Result<Option<Line>> {
        self.innermost().has_extras = true;
        let (key, value) = self.values.text.split_once(is_separator).unwrap_or_default();
        if is_digits(key) {
            return Ok(self.one_of_several(Origin::Tuple));
        } else if matches!(key, "n" | "N" | "size") && is_digits(value.trim()) {
            self.values.text = format!("size: {value}");
            let place = self.innermost().first_line.checked_sub(self.given);
            let place = place.ok_or_else(|| self.error("put the size before so long a list"))?;
            self.take_values(Origin::Part).into_iter().for_each(|size| self.hold(place, size));
            return Ok(None);
        }
        let half = [ROW_NAMES, COLUMN_NAMES].iter().position(|names| is_among(key, names));
        let value = value.trim().to_owned();
        self.take_values(Origin::Part);
        half.into_iter().for_each(|half| self.innermost().square[half] = Some(value.clone()));
        Ok(None)
    }

    fn open(&mut self, sign: char) -> Result<()> {
        let is_call = sign == '(' && self.source.text[..self.at].ends_with(char::is_alphanumeric);
        let (has_key, label) = (self.has_key, self.take_values(Origin::Part));
        if let Some(outer) = self.open.last_mut() {
            outer.has_lines = true;
            outer.has_extras |= has_key;
            let is_name = |label: &Line| is_call && label.words().count() == 1;
            match label {
                Some(label) if !outer.has_extras && !is_name(&label) => {
                    return Err(label.error(MIXED));
                }
                Some(label) if has_key => self.name = label.text,
                _ => {}
            }
        }
        if self.open.len() == MAX_DEPTH {
            return Err(self.error("the lists are nested too deeply"));
        }
        let first_line = self.given + self.held.len();
        self.open.push(Bracket {
            opening: sign,
            has_extras: is_call,
            first_line,
            ..Bracket::default()
        });
        Ok(())
    }

    fn close(&mut self, sign: char) -> Result<Option<Line>> {
        let entry = if self.has_key { self.entry()? } else { None };
        let depth = self.open.iter().filter(|bracket| !bracket.has_extras).count();
        let Bracket { opening, has_lines, has_extras, square, .. } =
            self.open.pop().expect("a list is open");
        let closing = CLOSING[OPENING.iter().position(|&it| it == opening).unwrap_or(0)];
        if sign != closing {
            return Err(self.error(&format!("expected {closing}, not {sign}")));
        }
        self.ended += u64::from(self.open.is_empty());
        self.ends_block = has_lines && !(has_extras && sign == ')');
        // Three lists deep, two numbers are a square, for a placement is only two deep.
        let origin = if sign == ')' || depth > 2 { Origin::Tuple } else { Origin::Part };
        let place = Line { text: String::new(), ..self.source };
        let made = |text, origin| Some(Line { text, origin, ..place });
        let [row, col] = square;
        let of_square = row.zip(col).and_then(|(row, col)| made(row + " " + &col, Origin::Tuple));
        let is_empty_row = depth == 2 && sign == ']' && !has_lines;
        match self.take_values(origin) {
            Some(values) if has_lines && !has_extras => Err(values.error(MIXED)),
            // `[[]]` is the one placement on a board without rows. Elsewhere `[]` lacks its queens.
            None if is_empty_row => {
                let is_all = self.source.text.trim() == "[[]]";
                Ok(made(if is_all { "0" } else { "-1" }.into(), origin))
            }
            values => Ok(entry.or(of_square).or(values.filter(|_| !has_lines))),
        }
    }
}
