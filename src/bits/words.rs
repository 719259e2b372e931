//! Sets of up to 64 members, as many side by side as a kernel handles well.
//!
//! AVX-512 looks up, counts and compresses eight 64-bit words at once. The other kernels have no
//! such instructions, so each of them takes one word at a time.

/// The most words that any kernel takes at once.
pub(crate) const MAX_WORDS: usize = 8;

/// Operations on each word alone. A `u8` has a bit for each word.
pub(crate) trait Words: Copy {
    const LEN: usize;
    type Words: Copy;

    fn repeat(self, word: u64) -> Self::Words;

    /// The first `LEN`.
    fn read(self, from: &[u64; MAX_WORDS]) -> Self::Words;

    /// Writes those that `kept` has a bit for to the start of `to`, and anything in the rest of its
    /// first `LEN`.
    fn write(self, a: Self::Words, kept: u8, to: &mut [u64; MAX_WORDS]);

    fn both(self, a: Self::Words, b: Self::Words) -> Self::Words;
    fn without(self, a: Self::Words, b: Self::Words) -> Self::Words;
    fn without_lowest(self, a: Self::Words) -> Self::Words;

    /// `a`, or `b` where that is empty.
    fn or_else(self, a: Self::Words, b: Self::Words) -> Self::Words;

    /// The entry for the lowest member, or any entry for an empty word.
    fn at_lowest(self, table: &[u64; 64], a: Self::Words) -> Self::Words;

    fn not_empty(self, a: Self::Words) -> u8;

    /// Where `a` has at least as many members as `b`.
    fn as_many(self, a: Self::Words, b: Self::Words) -> u8;
}

/// For any kernel.
#[derive(Clone, Copy)]
pub(crate) struct OneWord;

macro_rules! inlined {
    ($(fn $name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)? $body:block)*) => {$(
        #[inline(always)]
        fn $name(self, $($argument: $type),*) $(-> $result)? $body
    )*};
}

impl Words for OneWord {
    const LEN: usize = 1;
    type Words = u64;

    inlined! {
        fn repeat(word: u64) -> u64 { word }
        fn read(from: &[u64; MAX_WORDS]) -> u64 { from[0] }
        fn write(a: u64, _kept: u8, to: &mut [u64; MAX_WORDS]) { to[0] = a }
        fn both(a: u64, b: u64) -> u64 { a & b }
        fn without(a: u64, b: u64) -> u64 { a & !b }
        fn without_lowest(a: u64) -> u64 { a & a.wrapping_sub(1) }
        fn or_else(a: u64, b: u64) -> u64 { std::hint::select_unpredictable(a == 0, b, a) }
        fn at_lowest(table: &[u64; 64], a: u64) -> u64 { table[a.trailing_zeros() as usize % 64] }
        fn not_empty(a: u64) -> u8 { u8::from(a != 0) }
        fn as_many(a: u64, b: u64) -> u8 { u8::from(a.count_ones() >= b.count_ones()) }
    }
}
