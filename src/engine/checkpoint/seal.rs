//! The checksum that ends each line.

use crate::simd::Kernel;

/// The CRC-32 of the header so far. Every checksum starts from it, which ties a line to its file.
#[derive(Clone, Copy, Default)]
pub(crate) struct Seal(u32);

impl Seal {
    /// The checksum of `text`, which is also the seal for what follows a header line.
    pub(super) fn after(self, text: &str) -> Self {
        let mut crc = crc32fast::Hasher::new_with_initial(self.0);
        crc.update(text.as_bytes());
        crc.update(b"\n");
        Self(crc.finalize())
    }

    /// `text` as a line of the file.
    pub fn line(self, text: &str) -> String {
        format!("{text} [{:08x}]\n", self.after(text).0)
    }

    /// The line that comes before a run's records.
    pub(super) fn run_line(self, kernel: Kernel) -> String {
        self.line(&format!("run {} {kernel}", env!("CARGO_PKG_VERSION")))
    }

    pub(super) fn fits(self, text: &str, checksum: &str) -> bool {
        u32::from_str_radix(checksum, 16) == Ok(self.after(text).0)
    }
}

/// A line's text and its checksum, if it was written to its end.
pub(super) fn split(line: &str) -> Option<(&str, &str)> {
    line.strip_suffix(']')?.rsplit_once(" [")
}
