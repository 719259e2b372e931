//! How a command ends early: with a message and an exit code.

use std::fmt::Display;
use std::io::{self, Write};

use crate::ErrorKind;
use crate::cli::note::{Escaped, note};

pub type Result<T = (), E = Failure> = std::result::Result<T, E>;

#[derive(Clone, Debug)]
pub struct Failure {
    code: u8,
    /// Empty where there is nothing more to say.
    message: String,
}

impl Failure {
    /// A failure with the exit code of its kind.
    pub fn new(kind: ErrorKind, message: impl Display) -> Self {
        let code = match kind {
            ErrorKind::Mismatch => 1,
            ErrorKind::OutOfReach => 3,
            ErrorKind::Incomplete => 4,
            ErrorKind::Write => 5,
            _ => 2,
        };
        Self::with_code(code, message)
    }

    /// Bad arguments or input.
    pub fn input(message: impl Display) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    /// For an end that has no kind, as when a signal gives 128 plus its number.
    pub fn with_code(code: u8, message: impl Display) -> Self {
        Self { code, message: message.to_string() }
    }

    /// Says where it happened: in which file, option or query.
    pub fn within(self, place: impl Display) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }

    /// Adds what the user can do about it.
    pub fn and(self, advice: impl Display) -> Self {
        Self { message: format!("{}; {advice}", self.message), ..self }
    }

    /// Whether a time-out or a signal ended the work.
    pub fn is_stop(&self) -> bool {
        self.code == 4 || self.code > 128
    }

    pub fn is_out_of_reach(&self) -> bool {
        self.code == 3
    }

    pub fn is_closed_pipe(&self) -> bool {
        self.code == 0
    }

    pub fn report(self) -> u8 {
        if !self.message.is_empty() {
            // With standard error closed, the exit code still tells.
            let _ = writeln!(io::stderr(), "error: {}", Escaped(self.message));
        }
        self.code
    }
}

/// An answer, not an error, so it gets a note. The exit code is that of a failed check.
pub fn no_placement() -> Failure {
    note("there is no placement");
    Failure::with_code(1, "")
}

impl From<crate::Error> for Failure {
    fn from(error: crate::Error) -> Self {
        Self::new(error.kind(), error)
    }
}

/// For standard output alone. An error on any other file must name the file.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::BrokenPipe {
            // The reader has all that it wants, as with `| head`.
            return Self::with_code(0, "");
        }
        Self::new(ErrorKind::Write, format_args!("cannot write to standard output: {error}"))
    }
}
