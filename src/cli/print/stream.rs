//! Standard output for items that may come by the million, or minutes apart.

use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::time::{Duration, Instant};

/// A buffer that is flushed after the first item, after any slow one, and always on a terminal.
pub struct Stream {
    out: BufWriter<Stdout>,
    patience: Duration,
    due: Instant,
}

impl Stream {
    pub fn new() -> Self {
        let out = io::stdout();
        let patience = Duration::from_millis(if out.is_terminal() { 0 } else { 1 });
        Self { out: BufWriter::with_capacity(1 << 16, out), patience, due: Instant::now() }
    }

    pub fn end_item(&mut self) -> io::Result<()> {
        let now = Instant::now();
        if now >= self.due {
            self.due = now + self.patience;
            self.out.flush()?;
        }
        Ok(())
    }
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes)
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.out.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
