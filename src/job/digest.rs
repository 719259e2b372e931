//! A fingerprint of how a task was cut.

/// A CRC-32 over lists of numbers, the same on every machine.
#[derive(Default)]
pub(crate) struct Digest(crc32fast::Hasher);

impl Digest {
    /// Adds a list, and then its length, so that `[1], [2]` differs from `[1, 2]`.
    pub fn add(&mut self, numbers: impl IntoIterator<Item = u64>) {
        let mut len = 0_u64;
        for number in numbers {
            self.0.update(&number.to_le_bytes());
            len += 1;
        }
        self.0.update(&len.to_le_bytes());
    }

    pub fn finish(self) -> u32 {
        self.0.finalize()
    }
}
