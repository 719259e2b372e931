//! Notes for people, on standard error, unless `--quiet` was given.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

static QUIET: AtomicBool = AtomicBool::new(false);

pub fn silence() {
    QUIET.store(true, Ordering::Relaxed);
}

pub fn is_quiet() -> bool {
    QUIET.load(Ordering::Relaxed)
}

pub fn note(message: impl Display) {
    if !is_quiet() {
        // A note that nobody can read is no reason to stop counting.
        let _ = writeln!(io::stderr(), "note: {}", Escaped(message));
    }
}

/// Text that may hold a file's name. It must not break its line, steer a terminal, or hold what XML
/// forbids.
pub struct Escaped<T>(pub T);

impl<T: Display> Display for Escaped<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut escaped = String::new();
        for letter in self.0.to_string().chars() {
            match letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}') {
                true => escaped.extend(letter.escape_default()),
                false => escaped.push(letter),
            }
        }
        f.write_str(&escaped)
    }
}
