//! Where a list starts, and the pieces that it is made of.

use std::borrow::Cow;

use crate::read::notation::row::{self, Mark};
use crate::read::notation::square_name;
use crate::read::words::{is_among, is_digits, is_separator};

pub const OPENING: [char; 3] = ['[', '(', '{'];
pub const CLOSING: [char; 3] = [']', ')', '}'];
const CONSTANTS: [&str; 5] = ["true", "false", "none", "null", "nan"];
const QUOTES: [char; 2] = ['"', '\''];

pub enum Token<'a> {
    /// A bracket, a comma, a space or the like.
    Sign(char),
    /// A word or a string, which takes `len` bytes. Its `text` starts after `before` of them.
    Value {
        text: Cow<'a, str>,
        before: usize,
        len: usize,
        /// Whether it is a whole line, such as `".Q.."`, and not one number or cell.
        is_line: bool,
    },
}

impl<'a> Token<'a> {
    /// The first token of a text that is not empty.
    pub fn of(text: &'a str) -> Self {
        let first = text.chars().next().unwrap_or(' ');
        let (len, value) = if let Some((len, string)) = json_string(text) {
            (len, Cow::Owned(string))
        } else if QUOTES.contains(&first) {
            let Some(len) = text[1..].find(first) else { return Self::Sign(first) };
            (len + 2, Cow::Borrowed(&text[1..=len]))
        } else if is_sign(first) {
            return Self::Sign(first);
        } else {
            let word = &text[..text.find(is_sign).unwrap_or(text.len())];
            let (len, value) = numpy_scalar(text, word).unwrap_or((word.len(), word));
            (len, Cow::Borrowed(value))
        };
        let (is_key, is_quoted) =
            (text[len..].trim_start().starts_with([':', '=']), QUOTES.contains(&first));
        let is_line = !is_key && is_line(&value, is_quoted);
        Self::Value { text: value, before: is_quoted.into(), len, is_line }
    }
}

/// The length of the JSON string at the start of `text`, and its value.
fn json_string(text: &str) -> Option<(usize, String)> {
    let mut values =
        text.starts_with('"').then(|| serde_json::Deserializer::from_str(text))?.into_iter();
    let string = values.next()?.ok()?;
    Some((values.byte_offset(), string))
}

/// The length of `np.int64(3)` or `np.True_` at the start of `text`, and the value in it.
fn numpy_scalar<'a>(text: &'a str, word: &'a str) -> Option<(usize, &'a str)> {
    let name = word.strip_prefix("np.").filter(|&name| name != "array")?;
    let Some(inside) = text[word.len()..].strip_prefix('(') else {
        return Some((word.len(), name.trim_end_matches('_')));
    };
    let len = inside.bytes().take(64).position(|byte| byte == b')')?;
    Some((word.len() + len + 2, inside[..len].trim_matches(QUOTES)))
}

fn is_line(value: &str, is_quoted: bool) -> bool {
    let is_one_sign = value.chars().filter(|&c| !is_separator(c)).nth(1).is_none();
    match is_quoted {
        // `" Q "` is a padded cell, but `" Q  "` a row.
        true if is_one_sign => value.trim_start().len() != value.trim_end().len(),
        true => !(is_among(value, &CONSTANTS) || (is_digits(value) && value.len() < 3)),
        false => !is_one_sign && !value.contains(char::is_numeric) && row::fits(value),
    }
}

fn is_sign(c: char) -> bool {
    is_separator(c) || matches!(c, '[' | '(' | '{' | ']' | ')' | '}' | '\'' | ':' | '=' | '|')
}

fn items(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_sign).filter(|item| !item.is_empty())
}

pub fn count_numbers(text: &str) -> usize {
    items(text).filter(|item| is_digits(item)).count()
}

fn is_value(item: &str) -> bool {
    item.chars().all(|c| c.is_ascii_digit() || c == '-' || Mark::of(c).is_some())
        || square_name(item).is_some()
        || is_among(item, &CONSTANTS)
        || item.starts_with("np.")
        || item == "array"
        || item.starts_with("\\u")
}

/// Where a list starts in `text`. Brackets in prose, as in `Board (8 by 8)`, start none.
pub fn start(text: &str) -> Option<usize> {
    let is_list = |&at: &usize| {
        let (label, list) = text.split_at(at);
        // `q[1]` is an element, and `queen(1,2)` a fact.
        let is_call = label.ends_with(char::is_alphanumeric) && !list.starts_with('{');
        // The first few words tell, and a longer look would take quadratic time on a long line.
        let end = (0..=list.len().min(200)).rfind(|&end| list.is_char_boundary(end)).unwrap_or(1);
        !is_call && opens_list(label.trim_matches(is_separator), &list[..end])
    };
    let found = text.match_indices(OPENING).take(4).map(|(at, _)| at).find(is_list);
    found.filter(|&at| !row::is_boxed(&text[at..]))
}

/// Most of its items must be values. After words, it must also be long, or follow `name =`.
fn opens_list(label: &str, list: &str) -> bool {
    let inside = list[1..]
        .trim_start_matches(|c: char| OPENING.contains(&c) || c.is_whitespace() || c == '|');
    let (first, after) = inside.split_once(CLOSING).unwrap_or((inside, ""));
    let (values, all) = items(first)
        .fold((0, 0), |(values, all), item| (values + usize::from(is_value(item)), all + 1));
    let is_named = label.is_empty() || label.ends_with([':', '=']);
    let has_several = [&list[1..], after]
        .iter()
        .any(|text| text.trim_start_matches(is_separator).starts_with(OPENING));
    match all {
        0 => is_named,
        _ if inside.starts_with(QUOTES) => is_named || has_several || values >= 3,
        _ if 2 * values <= all => false,
        _ if values >= 3 || has_several => true,
        // `[1] starting` is a line of a log.
        _ if label.is_empty() => all > 1 || !after.contains(char::is_alphanumeric),
        _ => is_named && list.starts_with('[') && (label.ends_with('=') || !list.contains(']')),
    }
}
