//! The lines of a file, each with its [`Kind`], after lists are flattened and labels dropped.

use std::collections::VecDeque;
use std::io::Read;

use super::header::{Header, stated_size};
use super::lines::{Line, Lines, Origin};
use super::lists::{self, Flattened, Flattener};
use super::notation::{Kind, is_ruler, may_hold_placement, solvers};
use super::words::{indexed, is_among, is_digits, is_separator, words};
use crate::check::{Goal, Sides};
use crate::error::Result;

/// How many lines may stand between a title and its grid.
const MAX_HEAD: usize = 8;

/// How the names of lists start, in any case: those that are no placement, and those that are.
const HOLES: [&str; 6] = ["block", "hole", "diag", "forbid", "obstacle", "init"];
const QUEENS: [&str; 3] = ["q", "placed", "solution"];
/// What stands before the number of a placement, as in `Solution 1:`.
const NUMBERED: [&str; 7] = ["", "solution", "answer", "placement", "board", "case", "no"];

pub(super) struct Scanner<R> {
    lines: Lines<R>,
    lists: Option<Flattener>,
    ahead: VecDeque<(Kind, Line)>,
    /// The header of the table that the lines are in.
    header: Option<Header>,
    /// Whether the last line that was not [skipped](Kind::is_skipped) was a row of a grid.
    after_row: bool,
    /// Whether numbers or squares under a name are refused, unless it is known to mean queens.
    is_strict: bool,
    /// Whether a number of queens is the side too, and the size that was last stated.
    queens_are_side: bool,
    stated: Option<Sides>,
}

impl<R: Read> Scanner<R> {
    pub fn new(input: R, is_strict: bool, goal: &Goal) -> Self {
        Self {
            lines: Lines::new(input),
            lists: None,
            ahead: VecDeque::new(),
            header: None,
            after_row: false,
            is_strict,
            queens_are_side: goal.queens.is_none() && goal.size().is_none(),
            stated: None,
        }
    }

    pub fn read(&mut self) -> Result<Option<(Kind, Line)>> {
        self.ahead.pop_front().map_or_else(|| self.scan(), |next| Ok(Some(next)))
    }

    /// The line that comes after `skipped` others.
    pub fn peek(&mut self, skipped: usize) -> Result<Option<(Kind, &Line)>> {
        while self.ahead.len() <= skipped {
            let Some(next) = self.scan()? else { break };
            self.ahead.push_back(next);
        }
        Ok(self.ahead.get(skipped).map(|(kind, line)| (*kind, line)))
    }

    /// The next line that is not [skipped](Kind::is_skipped). Those before it are dropped.
    pub fn peek_data(&mut self) -> Result<Option<(Kind, &Line)>> {
        while self.read_if(|kind, _| kind.is_skipped())?.is_some() {}
        self.peek(0)
    }

    /// That line, if its kind is `wanted`.
    pub fn read_data(&mut self, wanted: impl FnOnce(Kind) -> bool) -> Result<Option<Line>> {
        self.peek_data()?;
        self.read_if(|kind, _| wanted(kind))
    }

    /// The next line, if it is `wanted`.
    pub fn read_if(&mut self, wanted: impl FnOnce(Kind, &Line) -> bool) -> Result<Option<Line>> {
        let is_wanted = self.peek(0)?.is_some_and(|(kind, line)| wanted(kind, line));
        Ok(if is_wanted { self.ahead.pop_front().map(|(_, line)| line) } else { None })
    }

    pub fn put_back(&mut self, kind: Kind, line: Line) {
        self.ahead.push_front((kind, line));
    }

    /// Whether another line is at hand, without waiting for it.
    pub fn has_arrived(&self) -> bool {
        !self.ahead.is_empty()
            || self.lists.as_ref().is_some_and(Flattener::has_more)
            || self.lines.has_arrived()
    }

    fn scan(&mut self) -> Result<Option<(Kind, Line)>> {
        let (kind, mut line) = loop {
            if let Some(lists) = &mut self.lists
                && let Some(Flattened { line, name, is_in_object }) = lists.read(&mut self.lines)?
            {
                let may_be_title = line.origin == Origin::Part && is_in_object;
                let kind = match Kind::of(&line) {
                    Kind::Words if may_be_title => Kind::Words,
                    // Nothing else in a list is a title or a comment.
                    Kind::Words | Kind::Comment => Kind::Unknown,
                    kind => kind,
                };
                admit_name(&name, kind, &line, self.is_strict)?;
                break (kind, line);
            }
            self.lists = None;
            let Some(line) = self.lines.read()? else { return Ok(None) };
            if let Some(sorted) = self.sort(line)? {
                break sorted;
            }
        };
        // A SAT solver's comments are about its own sizes.
        if kind == Kind::Words || (kind == Kind::Comment && !line.text.starts_with('c')) {
            self.note_size(&line.text);
        }
        line.stated = self.stated;
        if kind == Kind::Words {
            self.header = Header::of(&line);
        } else if kind == Kind::Numbers {
            line.drop_comment('#');
            if let Some(header) = self.header.as_ref().filter(|_| line.origin == Origin::Whole) {
                header.pick(&mut line)?;
            }
        }
        if !kind.is_skipped() {
            self.after_row = kind == Kind::Row;
        }
        Ok(Some((kind, line)))
    }

    fn note_size(&mut self, title: &str) {
        self.stated = stated_size(title, self.queens_are_side).or(self.stated);
    }

    /// A line of the input with its kind, or `None` if it starts a list.
    fn sort(&mut self, mut line: Line) -> Result<Option<(Kind, Line)>> {
        let kind = Kind::of(&line);
        if kind == Kind::Numbers && line.text.starts_with(is_separator) && is_ruler(&line.text) {
            let is_frame = self.after_row || self.next_data(Kind::Rule)? == Some(Kind::Row);
            return Ok(Some((if is_frame { Kind::Rule } else { kind }, line)));
        } else if kind == Kind::Variables {
            return Ok(Some((Kind::Numbers, solvers::columns(&line, &mut self.lines)?)));
        }
        let Some(Inner { at, is_list }) = Inner::of(&line, kind) else {
            return Ok(Some((if self.is_title(&line, kind)? { Kind::Words } else { kind }, line)));
        };
        self.note_size(&line.text[..at]);
        if is_list {
            self.lists = Some(Flattener::new(line, at)?);
            return Ok(None);
        }
        admit_name(&line.text[..at], Kind::Numbers, &line, self.is_strict)?;
        line.drop_label(at);
        Ok(Some((Kind::of(&line), line)))
    }

    /// Titles that look like data: `q1,q2,q3,q4` above numbers, and `B1` or `No 1` above a grid.
    fn is_title(&mut self, line: &Line, kind: Kind) -> Result<bool> {
        if kind.is_skipped() || !line.before_comment('#').contains(char::is_alphabetic) {
            return Ok(false);
        } else if kind != Kind::Numbers && Header::of(line).is_some() {
            // `a1 a2 a3` may be queens, but nobody means the file q by `q1,q2,q3`.
            let is_q = |word| indexed(word).is_some_and(|it| it.0.eq_ignore_ascii_case("q"));
            let is_header = words(&line.text).all(is_q);
            return Ok(is_header || self.next_data(Kind::Words)? == Some(Kind::Numbers));
        }
        let is_short = line.size().is_none() && !may_hold_placement(&line.text);
        Ok(matches!(kind, Kind::Numbers | Kind::Squares)
            && is_short
            && self.next_data(Kind::Words)? == Some(Kind::Row))
    }

    /// The kind of the next line of the input that is not blank, a size, or of the kind `passed`.
    fn next_data(&mut self, passed: Kind) -> Result<Option<Kind>> {
        let (mut head, mut found) = (Vec::new(), None);
        while found.is_none() && head.len() < MAX_HEAD {
            let Some(line) = self.lines.read()? else { break };
            let kind = Kind::of(&line);
            let kind = if Inner::of(&line, kind).is_none() { kind } else { Kind::Unknown };
            let is_passed = kind == passed
                || matches!(kind, Kind::Blank | Kind::Comment)
                || line.size().is_some();
            found = Some(kind).filter(|_| !is_passed);
            head.push(line);
        }
        head.into_iter().rev().for_each(|line| self.lines.put_back(line));
        Ok(found)
    }
}

/// Refuses numbers or squares that stand under a label, unless they may be queens.
fn admit_name(label: &str, kind: Kind, line: &Line, is_strict: bool) -> Result<()> {
    let name = label.split(|c: char| !c.is_alphabetic()).rfind(|word| !word.is_empty());
    let Some(name) = name.filter(|_| !kind.is_skipped()) else { return Ok(()) };
    let starts = |stem: &str| name.get(..stem.len()).is_some_and(|it| is_among(it, &[stem]));
    let is_bare = is_strict && matches!(kind, Kind::Numbers | Kind::Squares);
    if HOLES.into_iter().any(starts) || (is_bare && !QUEENS.into_iter().any(starts)) {
        let advice = "a board has its blocked ones in a grid, a CSPLib file or facts";
        return Err(line.error(format!("the list {name:?} is not known to hold queens: {advice}")));
    }
    Ok(())
}

/// A list, or what follows a label, with the byte offset at which it starts in its line.
struct Inner {
    at: usize,
    is_list: bool,
}

impl Inner {
    fn of(line: &Line, kind: Kind) -> Option<Self> {
        use Kind::{Comment, Facts, Fen, Rule, Variables};
        // After numbers, `#` starts a comment; in `Solution #1: 2 4 1 3` it does not.
        let text = if kind == Kind::Numbers { line.before_comment('#') } else { &line.text };
        let after_digits =
            text.trim_ascii_start().bytes().enumerate().find(|it| !it.1.is_ascii_digit());
        let has_sign =
            text.bytes().any(|byte| matches!(byte, b'[' | b'(' | b'{' | b':' | b'=' | b')'))
                || matches!(after_digits, Some((1.., b'.')));
        if !has_sign || matches!(kind, Comment | Rule | Fen | Facts | Variables) {
            return None;
        }
        let list = || lists::start(text).map(|at| Self { at, is_list: true });
        label_end(text).map(|at| Self { at, is_list: false }).or_else(list)
    }
}

/// The end of the label in `Solution 1: 2 4 1 3`, `1. 2413`, `1) a2 b4` or R's `[1] 2 4 1 3`. One
/// or two numbers are a statistic, such as `nodes: 2413`, unless a run of digits is numbered.
fn label_end(text: &str) -> Option<usize> {
    let end = text.rfind([':', '=', ')', ']']).or_else(|| text.find(". "))? + 1;
    let (label, rest) = text.split_at(end);
    let bare = label.trim_matches(|c| is_separator(c) || ":=.()[]".contains(c));
    let is_label =
        if label.ends_with([':', '=']) { !label.contains(['[', '{']) } else { is_digits(bare) };
    let name = bare.trim_end_matches(char::is_numeric);
    let is_numbered = name != bare && is_among(name.trim_end_matches([' ', '#', '.']), &NUMBERED);
    let is_run = is_numbered && is_digits(rest.trim()) && rest.trim().len() > 3;
    let is_data = || match Kind::of(&Line { text: rest.into(), ..Line::default() }) {
        Kind::Numbers => words(rest).nth(2).is_some() && words(rest).next().is_some_and(is_digits),
        Kind::Squares => words(rest).nth(1).is_some(),
        _ => false,
    };
    (is_label && !rest.contains(['[', '(', '{']) && (is_run || is_data())).then_some(end)
}
