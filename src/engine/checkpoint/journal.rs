//! Where a run writes down its finished units: in a file, or in a text.

use super::seal::Seal;
use crate::error::Result;
use crate::simd::Kernel;

pub(crate) trait Journal {
    /// It makes the lines that [`Journal::append`] takes.
    fn seal(&self) -> Seal;

    /// Once this has failed, so does every later call.
    fn append(&mut self, lines: &str) -> Result<()>;

    /// The last lines. It succeeds only if all that this run wrote is still there.
    fn close(&mut self, lines: &str) -> Result<()> {
        self.append(lines)
    }

    /// What the user should know of it.
    fn note(&self) -> Option<&'static str> {
        None
    }
}

/// What a checkpoint file would hold.
pub(crate) struct Transcript {
    pub text: String,
    seal: Seal,
}

impl Transcript {
    /// It starts with these lines of a header.
    pub fn new(header: impl IntoIterator<Item = String>) -> Self {
        let (mut text, mut seal) = (String::new(), Seal::default());
        for line in header {
            text += &seal.line(&line);
            seal = seal.after(&line);
        }
        Self { text, seal }
    }

    /// Says who counted the units that follow.
    pub fn begin_run(&mut self, kernel: Kernel) {
        self.text += &self.seal.run_line(kernel);
    }
}

impl Journal for Transcript {
    fn seal(&self) -> Seal {
        self.seal
    }

    fn append(&mut self, lines: &str) -> Result<()> {
        self.text += lines;
        Ok(())
    }
}
