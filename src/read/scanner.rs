//! The lines of a file, each with its [`Kind`], after lists are flattened and labels dropped.

use std::collections::VecDeque;
use std::io::Read;

use super::lines::{Line, Lines, Origin};
use super::lists::{self, Flattener, HOLES};
use super::notation::{Kind, is_ruler, names_holes};
use super::words::{is_digits, is_separator, words};
use crate::error::Result;

/// How many lines may stand between a title and its grid.
const MAX_HEAD: usize = 8;

pub(super) struct Scanner<R> {
    lines: Lines<R>,
    lists: Option<Flattener>,
    ahead: VecDeque<(Kind, Line)>,
    /// The kind of the last line that was not [skipped](Kind::is_skipped).
    last: Option<Kind>,
}

impl<R: Read> Scanner<R> {
    pub fn new(input: R) -> Self {
        Self { lines: Lines::new(input), lists: None, ahead: VecDeque::new(), last: None }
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

    /// The next line, if it is `wanted`.
    pub fn read_if(
        &mut self,
        wanted: impl FnOnce(Kind, &Line) -> bool,
    ) -> Result<Option<(Kind, Line)>> {
        let is_wanted = self.peek(0)?.is_some_and(|(kind, line)| wanted(kind, line));
        if is_wanted { self.read() } else { Ok(None) }
    }

    pub fn put_back(&mut self, kind: Kind, line: Line) {
        self.ahead.push_front((kind, line));
    }

    fn scan(&mut self) -> Result<Option<(Kind, Line)>> {
        let (kind, mut line) = loop {
            if let Some(lists) = &mut self.lists {
                match lists.read(&mut self.lines)? {
                    Some(line) => match Kind::of(&line) {
                        Kind::Words if line.origin == Origin::Part && lists.is_in_object() => {
                            break (Kind::Words, line);
                        }
                        // Nothing else in a list is a title or a comment.
                        Kind::Words | Kind::Comment => break (Kind::Unknown, line),
                        kind => break (kind, line),
                    },
                    None => self.lists = None,
                }
            }
            let Some(line) = self.lines.read()? else { return Ok(None) };
            if let Some(sorted) = self.sort(line)? {
                break sorted;
            }
        };
        if kind == Kind::Numbers {
            line.drop_comment('#');
        }
        if !kind.is_skipped() {
            self.last = Some(if line.origin == Origin::Whole { kind } else { Kind::Unknown });
        }
        Ok(Some((kind, line)))
    }

    /// A line of the input with its kind, or `None` if it starts a list.
    fn sort(&mut self, mut line: Line) -> Result<Option<(Kind, Line)>> {
        let kind = Kind::of(&line);
        if kind == Kind::Numbers && line.text.starts_with(is_separator) && is_ruler(&line.text) {
            let is_frame =
                self.last == Some(Kind::Row) || self.next_data(Kind::Rule)? == Some(Kind::Row);
            return Ok(Some((if is_frame { Kind::Rule } else { kind }, line)));
        } else if kind.is_skipped() && kind != Kind::Words {
            return Ok(Some((kind, line)));
        }
        let inner = Inner::of(&line, kind);
        if (inner.is_some() || kind != Kind::Words) && self.is_title(&line, kind, inner)? {
            return Ok(Some((Kind::Words, line)));
        } else if let Some(Inner::List(at)) = inner {
            self.lists = Some(Flattener::new(line, at)?);
            return Ok(None);
        } else if let Some(Inner::Labelled(end)) = inner {
            if names_holes(&line.text[..end]) {
                return Err(line.error(0, HOLES));
            }
            line.drop_label(end);
            return Ok(Some((Kind::of(&line), line)));
        }
        Ok(Some((kind, line)))
    }

    /// Any line with a letter is a title if a grid follows it, even `Solution: [2, 4, 1, 3]`.
    /// So is the first line above bare numbers, such as `r1,r2,r3,r4`.
    fn is_title(&mut self, line: &Line, kind: Kind, inner: Option<Inner>) -> Result<bool> {
        let is_open = |at| {
            line.text[at..].matches(['[', '(', '{']).count()
                > line.text[at..].matches([']', ')', '}']).count()
        };
        let is_size = kind == Kind::Numbers && line.size().is_some();
        if kind == Kind::Row
            || is_size
            || !line.before_comment('#').contains(char::is_alphabetic)
            || matches!(inner, Some(Inner::List(at)) if is_open(at))
        {
            return Ok(false);
        }
        Ok(match self.next_data(Kind::Words)? {
            Some(Kind::Row) => true,
            Some(Kind::Numbers) => self.last.is_none() && kind != Kind::Numbers,
            _ => false,
        })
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

/// Something to read inside a line, with the byte offset at which it starts.
#[derive(Clone, Copy)]
enum Inner {
    List(usize),
    Labelled(usize),
}

impl Inner {
    fn of(line: &Line, kind: Kind) -> Option<Self> {
        // After numbers, `#` starts a comment; in `Solution #1: 2 4 1 3` it does not.
        let text = if kind == Kind::Numbers { line.before_comment('#') } else { &line.text };
        let has_sign =
            text.bytes().any(|byte| matches!(byte, b'[' | b'(' | b'{' | b':' | b'=' | b')'));
        match kind {
            _ if !has_sign => None,
            Kind::Blank | Kind::Comment | Kind::Rule | Kind::Fen | Kind::Facts => None,
            Kind::Row => lists::start(text).map(Self::List),
            _ => label_end(text).map(Self::Labelled).or_else(|| lists::start(text).map(Self::List)),
        }
    }
}

/// The end of the label in `Solution 1: 2 4 1 3`, `1) a2 b4` or R's `[1] 2 4 1 3`. One or two
/// numbers after a label are a statistic, and no placement.
fn label_end(text: &str) -> Option<usize> {
    let end = text.rfind([':', '=', ')', ']'])? + 1;
    let (label, rest) = text.split_at(end);
    let is_index =
        || is_digits(label.trim_matches(|c| is_separator(c) || matches!(c, '(' | ')' | '[' | ']')));
    let is_label =
        if label.ends_with([':', '=']) { !label.contains(['[', '{']) } else { is_index() };
    let is_data = || match Kind::of(&Line { text: rest.into(), ..Line::default() }) {
        Kind::Numbers => words(rest).nth(2).is_some() && words(rest).next().is_some_and(is_digits),
        Kind::Squares => words(rest).nth(1).is_some(),
        _ => false,
    };
    (is_label && !rest.contains(['[', '(', '{']) && is_data()).then_some(end)
}
