//! Lists in brackets, as JSON, Python, NumPy and MiniZinc write them.
//!
//! They are no notation of their own. They are flattened into the lines that the other notations
//! are made of: an innermost list is a line, and the end of a list of lists is a blank line.
//!
//! ```text
//! [[2, 4, 1, 3], [3, 1, 4, 2]]    a line of numbers, twice
//! [[".Q", ".."], ["..", "Q."]]    a string that holds a row is a line itself: two grids
//! {0: 1, 1: 3}                    so is an entry of a dictionary: two pairs
//! {"n": 4, "q": [2, 4, 1, 3]}     an object counts only for its lists
//! ```

mod tokens;

use std::io::Read;
use std::{iter, mem};

pub(super) use self::tokens::start;
use self::tokens::{OPENING, Token, count_numbers};
use super::lines::{Line, Lines, MAX_BYTES, Origin, too_large};
use super::notation::names_holes;
use super::words::{is_digits, is_separator};
use crate::error::{Error, Result};

const MAX_DEPTH: usize = 16;
const MIXED: &str = "this list has both values and lists";
pub(super) const HOLES: &str = "these squares seem to be blocked ones or given ones, \
    not a placement; a board has them in a grid, a CSPLib file or facts";

/// A bracket that is open.
struct Bracket {
    closing: char,
    /// Whether it has given lines already, so that it is not innermost.
    has_lines: bool,
    /// Whether it is an object or a call, in which other values may stand beside the lists.
    has_extras: bool,
    /// The values of `"row"` and `"col"`.
    square: [Option<String>; 2],
}

/// The lists that start on one line.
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
}

impl Flattener {
    /// `at` is where [`start`] found a list.
    pub fn new(source: Line, at: usize) -> Result<Self> {
        let (open, values) = Default::default();
        let mut flattener =
            Self { source, at: 0, open, values, has_key: false, ended: 0, ends_block: false };
        flattener.enter(at)?;
        Ok(flattener)
    }

    /// The next line, or `None` once the last list has ended.
    pub fn read(&mut self, lines: &mut Lines<impl Read>) -> Result<Option<Line>> {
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

    /// Whether the last line came from an object, which may hold lists of anything.
    pub fn is_in_object(&self) -> bool {
        self.open.iter().any(|bracket| bracket.closing == '}' && bracket.has_extras)
    }

    /// Skips a label of `len` bytes, and opens the outermost list after it.
    fn enter(&mut self, len: usize) -> Result<()> {
        if names_holes(&self.source.text[self.at..][..len]) {
            return Err(self.error(HOLES));
        }
        self.pass(len, false);
        self.step().map(drop)
    }

    fn next_source(&mut self, lines: &mut Lines<impl Read>) -> Result<()> {
        self.source = lines.read()?.ok_or_else(|| self.error("the file ends inside a list"))?;
        self.at = 0;
        if self.values.text.len() > MAX_BYTES {
            return Err(too_large(format_args!("the list on line {}", self.values.number)));
        } else if !self.values.text.is_empty() {
            self.values.text.push('\n');
        }
        Ok(())
    }

    fn error(&self, cause: &str) -> Error {
        Line { text: String::new(), ..self.source }.error(0, cause)
    }

    /// Passes `len` bytes. Those that are not kept become spaces, so that the columns stay right.
    fn pass(&mut self, len: usize, is_kept: bool) {
        let text = &self.source.text[self.at..][..len];
        let (values, width) = (&mut self.values, text.chars().count());
        if values.text.is_empty() {
            (values.number, values.indent) = (self.source.number, self.source.indent);
        }
        if is_kept {
            values.text.push_str(text);
        } else if !values.text.is_empty() {
            values.text.extend(iter::repeat_n(' ', width));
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
            Token::Value { before, len, after, is_line } => {
                let is_line = is_line && !self.has_key;
                if is_line && !self.values.text.is_empty() {
                    return Err(self.error(MIXED));
                }
                self.pass(before, false);
                self.pass(len, true);
                // An empty string is an empty square.
                self.values.text.extend((len == 0).then_some('.'));
                self.pass(after, false);
                return Ok(if is_line { self.one_of_several(Origin::Part) } else { None });
            }
        };
        let line = match sign {
            '[' | '(' | '{' => self.open(sign).map(|()| None)?,
            ']' | ')' | '}' => self.close(sign)?,
            ',' if self.has_key => self.entry(),
            // MiniZinc draws a bar between the rows of a matrix.
            '|' => self.one_of_several(Origin::Part),
            _ => None,
        };
        self.has_key |= matches!(sign, ':' | '=');
        self.pass(sign.len_utf8(), matches!(sign, ',' | ';') && !self.values.text.is_empty());
        Ok(line)
    }

    /// The values as a line, of a list that has several.
    fn one_of_several(&mut self, origin: Origin) -> Option<Line> {
        let line = self.take_values(origin)?;
        self.innermost().has_lines = true;
        Some(line)
    }

    /// `0: 1` is a pair, and `"row": 0` half of one. Other entries say nothing about the queens.
    fn entry(&mut self) -> Option<Line> {
        self.innermost().has_extras = true;
        let (key, value) = self.values.text.split_once(is_separator).unwrap_or_default();
        if is_digits(key) {
            return self.one_of_several(Origin::Tuple);
        }
        let keys = [["row", "r", "y", "i"], ["col", "column", "x", "j"]];
        let half =
            keys.iter().position(|keys| keys.iter().any(|known| key.eq_ignore_ascii_case(known)));
        let value = value.trim().to_owned();
        self.take_values(Origin::Part);
        self.innermost().square[half?] = Some(value);
        None
    }

    fn open(&mut self, sign: char) -> Result<()> {
        let is_call = sign == '(' && self.source.text[..self.at].ends_with(char::is_alphanumeric);
        let (has_key, label) = (self.has_key, self.take_values(Origin::Part));
        if let Some(outer) = self.open.last_mut() {
            outer.has_lines = true;
            outer.has_extras |= has_key;
            let is_name = |label: &Line| is_call && label.words().count() == 1;
            match label {
                Some(label) if names_holes(&label.text) => return Err(label.error(0, HOLES)),
                Some(label) if !outer.has_extras && !is_name(&label) => {
                    return Err(label.error(0, MIXED));
                }
                _ => {}
            }
        }
        if self.open.len() == MAX_DEPTH {
            return Err(self.error("the lists are nested too deeply"));
        }
        let closing =
            tokens::CLOSING[OPENING.iter().position(|&opening| opening == sign).unwrap_or(0)];
        self.open.push(Bracket {
            closing,
            has_lines: false,
            has_extras: is_call,
            square: [None, None],
        });
        Ok(())
    }

    fn close(&mut self, sign: char) -> Result<Option<Line>> {
        let entry = if self.has_key { self.entry() } else { None };
        let depth = self.open.iter().filter(|bracket| !bracket.has_extras).count();
        let Bracket { closing, has_lines, has_extras, square } =
            self.open.pop().expect("a list is open");
        if sign != closing {
            return Err(self.error(&format!("expected {closing}, not {sign}")));
        }
        self.ended += u64::from(self.open.is_empty());
        self.ends_block = has_lines && !(has_extras && sign == ')');
        // Three lists deep, two numbers are a square, for a placement is only two deep.
        let origin = if sign == ')' || depth > 2 { Origin::Tuple } else { Origin::Part };
        let made = |text, origin| Some(Line { text, origin, ..self.source });
        let (of_square, of_nothing) = match square {
            [Some(row), Some(col)] => (made(format!("{row} {col}"), Origin::Tuple), None),
            // `[[]]` is the one placement on a board without rows.
            _ => (
                None,
                if depth == 2 && sign == ']' && !has_lines {
                    made("0".into(), origin)
                } else {
                    None
                },
            ),
        };
        match self.take_values(origin) {
            Some(values) if has_lines && !has_extras => Err(values.error(0, MIXED)),
            values => Ok(entry.or(of_square).or(values.filter(|_| !has_lines)).or(of_nothing)),
        }
    }
}
