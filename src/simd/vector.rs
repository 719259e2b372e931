//! The few vector operations that the loops need.

/// An array of `$len` values of `$value`. Unlike `array::from_fn`, it is inlined in every build,
/// and so compiled for the kernel that it stands in.
macro_rules! array {
    ($i:ident => $value:expr; $len:expr) => {{
        let mut array = [Default::default(); $len];
        for ($i, element) in array.iter_mut().enumerate() {
            *element = $value;
        }
        array
    }};
}
pub(super) use array;

/// 256 bits in memory, as eight words.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(32))]
pub(crate) struct Bits(pub [u32; 8]);

/// An instruction set. Holding a value proves that the CPU has it.
pub(super) trait Simd: Copy {
    /// Eight 32-bit words. Arithmetic works on each word alone, and wraps.
    type Vector: Copy;
    /// Eight 64-bit sums.
    type Sums: Copy;

    fn load(self, words: &[u32; 8]) -> Self::Vector;
    fn words(self, vector: Self::Vector) -> [u32; 8];

    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn mul(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn shift_right(self, a: Self::Vector, bits: u32) -> Self::Vector;

    /// In each byte, `WEIGHT` times the number of its set bits.
    fn count_ones<const WEIGHT: u8>(self, a: Self::Vector) -> Self::Vector;

    /// Whether any bit is set.
    fn any(self, a: Self::Vector) -> bool;
    /// One bit for each word, set if the word is 0.
    fn zero_words(self, a: Self::Vector) -> u8;

    fn no_sums(self) -> Self::Sums;
    /// Adds each word's full product to its sum, modulo 2^64.
    fn add_products(self, sums: Self::Sums, a: Self::Vector, b: Self::Vector) -> Self::Sums;
    fn sums(self, sums: Self::Sums) -> [u64; 8];

    fn transpose(self, rows: [[u32; 4]; 4]) -> [[u32; 4]; 4];

    #[inline(always)]
    fn splat(self, word: u32) -> Self::Vector {
        self.load(&[word; 8])
    }
}
