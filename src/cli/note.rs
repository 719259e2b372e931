//! Notes for people, on standard error, unless `--quiet` was given.

use std::fmt::Display;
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
        let _ = writeln!(io::stderr(), "note: {message}");
    }
}
