//! The one error type.

use std::fmt;

/// A result whose error is this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, as a program would branch on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Two routes, or two files, disagree on a count.
    Mismatch,
    /// Bad arguments or input, a damaged file, or a file of another problem.
    Input,
    /// The problem is over a limit of size, memory or time.
    OutOfReach,
    /// The count has gaps: the run was stopped, or shards are missing.
    Incomplete,
    /// A file could not be written.
    Write,
}

/// An error: a [kind](Error::kind) for programs, and for people a message with cause and place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into() }
    }

    pub(crate) fn input(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    pub(crate) fn out_of_reach(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::OutOfReach, message)
    }

    /// The kind of error. Unlike the message, it stays the same from release to release.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
