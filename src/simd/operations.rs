//! The few vector operations that the loops need.

use crate::bits::members;

/// The words in a [`Vector`].
pub(crate) const LANES: usize = 16;

/// 512 bits in memory: a cache line. In a table, it is sixteen counts that go through the same
/// sums, each in its own *lane*.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(64))]
pub(crate) struct Vector(pub [u32; LANES]);

// SAFETY: a vector is 64 bytes of integers: it has no padding, and any bits are a valid one.
#[allow(unsafe_code)]
unsafe impl bytemuck::Zeroable for Vector {}
// SAFETY: as above.
#[allow(unsafe_code)]
unsafe impl bytemuck::Pod for Vector {}

impl Vector {
    pub const ZERO: Self = Self([0; LANES]);

    #[inline(always)]
    pub fn splat(word: u32) -> Self {
        Self([word; LANES])
    }

    /// Its `nth` 128 bits.
    #[inline(always)]
    pub fn quarter<T: bytemuck::Pod>(&mut self, nth: usize) -> &mut T {
        &mut bytemuck::cast_mut::<_, [T; 4]>(self)[nth % 4]
    }
}

/// An instruction set. Holding a value proves that the CPU has it.
///
/// Arithmetic works on each 32-bit word alone, and wraps, unless a method says otherwise.
pub(crate) trait Simd: Copy {
    /// A [`Vector`] in registers.
    type Value: bytemuck::Pod;

    /// `None` if the CPU lacks the instructions.
    fn new() -> Option<Self>;

    /// Calls `body` from a function compiled for the instructions, for it to be inlined into.
    #[inline(always)]
    fn enable<T>(self, body: impl FnOnce() -> T) -> T {
        body()
    }

    #[inline(always)]
    fn load(self, vector: &Vector) -> Self::Value {
        bytemuck::cast(*vector)
    }

    #[inline(always)]
    fn store(self, value: Self::Value) -> Vector {
        bytemuck::cast(value)
    }

    #[inline(always)]
    fn splat(self, word: u32) -> Self::Value {
        self.load(&Vector::splat(word))
    }

    fn and(self, a: Self::Value, b: Self::Value) -> Self::Value;
    fn or(self, a: Self::Value, b: Self::Value) -> Self::Value;
    fn add(self, a: Self::Value, b: Self::Value) -> Self::Value;
    fn mul(self, a: Self::Value, b: Self::Value) -> Self::Value;
    fn shift_left(self, a: Self::Value, bits: u32) -> Self::Value;
    fn shift_right(self, a: Self::Value, bits: u32) -> Self::Value;

    /// Whether any bit is set.
    #[inline(always)]
    fn any(self, a: Self::Value) -> bool {
        self.equal(a, self.splat(0)) != u16::MAX
    }

    /// One bit for each word, set if the two words are equal.
    fn equal(self, a: Self::Value, b: Self::Value) -> u16;

    /// Writes the words that `kept` has a bit for to the start of `to`, and anything after them.
    #[inline(always)]
    fn compress(self, a: Self::Value, kept: u16, to: &mut [u32; LANES]) {
        let words = self.store(a).0;
        to.iter_mut().zip(members(kept)).for_each(|(to, lane)| *to = words[lane % LANES]);
    }

    /// Sets each byte of `to` that `wanted` has a bit for to the byte of `from` that the same byte of
    /// `places` names, from 0 to 63.
    #[inline(always)]
    fn pick_bytes(self, from: &Vector, places: &Vector, wanted: u64, to: &mut Vector) {
        let [from, places]: [&[u8; 64]; 2] = [bytemuck::cast_ref(from), bytemuck::cast_ref(places)];
        let to: &mut [u8; 64] = bytemuck::cast_mut(to);
        members(wanted).for_each(|i| to[i % 64] = from[usize::from(places[i % 64]) % 64]);
    }

    /// Hints that `vector` will be read soon.
    #[inline(always)]
    fn prefetch(self, _vector: &Vector) {}

    /// Adds each word's full product to a 64-bit sum: the even words' in `sums[0]`, and the odd
    /// words' in `sums[1]`.
    fn add_products(
        self,
        sums: [Self::Value; 2],
        a: Self::Value,
        b: Self::Value,
    ) -> [Self::Value; 2];

    /// Each byte's sum, modulo 256; and if any overflowed, a 1 in each that did.
    fn add_bytes(self, a: Self::Value, b: Self::Value) -> (Self::Value, Option<Self::Value>);

    /// In each word, the sum of its four bytes' products. No byte of `weights` is above 127.
    fn byte_products(self, a: Self::Value, b: Self::Value, weights: Self::Value) -> Self::Value;

    /// Adds to each byte of `counts` the bits that are set in that byte of the three `values`,
    /// and stops at 255.
    fn add_ones(self, counts: Self::Value, values: [Self::Value; 3]) -> Self::Value;

    /// The same, with `counts` for the low nibbles and for the high ones.
    #[inline(always)]
    fn add_ones_by_nibble(
        self,
        counts: [Self::Value; 2],
        values: [Self::Value; 3],
    ) -> [Self::Value; 2] {
        array!(nibble => {
            let mask = self.splat(0x0f0f_0f0f << (4 * nibble));
            self.add_ones(counts[nibble], array!(i => self.and(values[i], mask); 3))
        }; 2)
    }

    /// Whether any byte of any of `vectors` is 255.
    fn any_byte_is_full(self, vectors: &[Vector; LANES]) -> bool;

    /// Sixteen bytes, each as a word.
    fn widen(self, bytes: &[u8; LANES]) -> Self::Value;

    /// Transposes sixteen rows of 64 bytes into the `nth` quarter of 64 columns.
    fn transpose_bytes(self, rows: &[Vector; 16], columns: &mut [Vector; 64], nth: usize);

    /// Transposes four 4 x 4 matrices of words, one in each quarter of the rows.
    fn transpose_words(self, rows: [Self::Value; 4]) -> [Self::Value; 4];
}

/// Transposes the square matrix `$rows` of side 2^`$rounds`, given how to interleave the elements
/// of two rows' first halves and of their second halves.
///
/// Write an element's row and column as one binary number. Interleaving each row with the one half
/// the matrix below it rotates that number by a bit, so `$rounds` rounds swap row and column.
#[allow(unused_macros, reason = "only the portable kernel exists on some CPUs")]
macro_rules! transposed {
    ($rows:expr, [$($round:literal)*], $low:ident, $high:ident) => {{
        let mut rows = $rows;
        let half = rows.len() / 2;
        $(
            let (before, _) = (rows, $round);
            sixteen_times!(i => if i < half {
                let (upper, lower) = (before[i % half], before[half + i % half]);
                rows[2 * (i % half)] = $low(upper, lower);
                rows[2 * (i % half) + 1] = $high(upper, lower);
            });
        )*
        rows
    }};
}

/// Repeats `$body` for `$i` from 0 to 15. A loop would send an array of registers through memory.
#[allow(unused_macros, reason = "as above")]
macro_rules! sixteen_times {
    ($i:ident => $body:expr) => {
        sixteen_times!($i => $body; 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
    };
    ($i:ident => $body:expr; $($n:literal)*) => {$({
        let $i: usize = $n;
        $body;
    })*};
}

/// Defines methods whose bodies are intrinsics that work on registers and touch no memory.
#[allow(unused_macros, reason = "as above")]
macro_rules! on_registers {
    ($(fn $name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)? $body:block)*) => {$(
        #[inline(always)]
        fn $name(self, $($argument: $type),*) $(-> $result)? {
            // SAFETY: such an intrinsic needs only that the CPU has it, which `self` proves.
            unsafe { $body }
        }
    )*};
}

/// An array of `$len` values of `$value`. Unlike `array::from_fn`, it is inlined in every build,
/// and so compiled for the kernel that it stands in.
macro_rules! array {
    ($i:ident => $value:expr; $len:expr) => {{
        let mut array = [bytemuck::Zeroable::zeroed(); $len];
        for ($i, element) in array.iter_mut().enumerate() {
            *element = $value;
        }
        array
    }};
}

pub(crate) use array;
#[allow(unused_imports, reason = "as above")]
pub(super) use {on_registers, sixteen_times, transposed};
