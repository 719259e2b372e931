//! Runs the built binary.

#![allow(dead_code, reason = "each test file uses its own part of this")]

use std::fs;
use std::io::{Seek, Write};
use std::process::Command;

use tempfile::TempDir;

/// The binary, with these arguments, which spaces keep apart.
pub fn queencount(args: &str) -> Command {
    // Tests that a script starts with `&` ignore SIGINT, and their children would too.
    #[cfg(unix)]
    #[allow(unsafe_code, reason = "the standard library cannot set a signal's action")]
    // SAFETY: the default action runs no code of ours.
    unsafe {
        libc::signal(libc::SIGINT, libc::SIG_DFL);
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_queencount"));
    command.args(args.split_whitespace());
    command
}

/// Runs the binary with nothing on standard input.
pub fn run(args: &str) -> Ran {
    feed(args, "")
}

/// Runs the binary with `input` on standard input.
pub fn feed(args: &str, input: impl AsRef<[u8]>) -> Ran {
    // Unlike a pipe, a file holds input of any size, read or not.
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input.as_ref()).unwrap();
    file.rewind().unwrap();
    Ran::of(queencount(args).stdin(file))
}

/// A temporary folder to run the binary in.
pub struct Folder(pub TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn run(&self, args: &str) -> Ran {
        Ran::of(queencount(args).current_dir(&self.0))
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }
}

/// A finished run.
#[derive(Debug)]
pub struct Ran {
    /// `None` if a signal killed it.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            code: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    /// Asserts success, with exactly this output.
    #[track_caller]
    pub fn prints(&self, stdout: &str) -> &Self {
        assert_eq!((self.code, self.stdout.as_str()), (Some(0), stdout), "{}", self.stderr);
        self
    }

    /// Asserts this exit code, and no output.
    #[track_caller]
    pub fn fails(&self, code: i32) -> &Self {
        assert_eq!((self.code, self.stdout.as_str()), (Some(code), ""), "{}", self.stderr);
        self
    }

    /// Asserts that standard error holds these words.
    #[track_caller]
    pub fn says(&self, words: &str) -> &Self {
        assert!(self.stderr.contains(words), "{words:?} is not in {:?}", self.stderr);
        self
    }
}
