//! Tables of counts, a byte to a cell.
//!
//! Nearly all of a join's counts are below 256, and its tables must stay in the cache. So a table
//! holds each count's lowest byte, and only if one overflows does it grow a second table for the
//! next byte, and so on: the counts' *digits* in base 256.

use bytemuck::cast_slice_mut;

use crate::job::{Stop, Stopped};
use crate::simd::{Kernel, LANES, Simd, Vector, array, dispatch};

/// The cells in a vector.
pub(crate) const CELLS: usize = size_of::<Vector>();

/// Counts in rows, each of which starts a new vector.
pub(crate) struct ByteTable<'a> {
    /// Room for [`DIGITS`](Self::DIGITS) tables or more. The unused ones are never touched.
    room: &'a mut [Vector],
    rows: usize,
    /// The vectors in a row.
    width: usize,
    /// The vectors that each row lacks at its start.
    skipped: usize,
    digits: usize,
    /// A digit may be gigabytes to clear.
    stop: &'a Stop,
}

impl<'a> ByteTable<'a> {
    /// Those of a 32-bit word. A count that outgrows the room is a panic, never a wrong result.
    const DIGITS: usize = 4;

    /// The vectors to set aside for a table of this size, for each word of its counts.
    pub fn room(rows: usize, cols: usize) -> usize {
        Self::DIGITS * rows * cols.div_ceil(CELLS)
    }

    /// A table with no digits yet: all its counts are 0.
    pub fn new(room: &'a mut [Vector], [rows, cols]: [usize; 2], stop: &'a Stop) -> Self {
        Self { room, rows, width: cols.div_ceil(CELLS), skipped: 0, digits: 0, stop }
    }

    /// The table as a part of a wider one: from the vector that has this column on.
    pub fn starting_at(self, col: usize) -> Self {
        Self { skipped: col / CELLS, ..self }
    }

    /// The first column that it has.
    #[inline(always)]
    pub(super) fn first_col(&self) -> usize {
        self.skipped * CELLS
    }

    pub fn clear(&mut self) {
        self.digits = 0;
    }

    /// The vectors in a row.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The tables of the digits in use, lowest first.
    pub fn digits(&self) -> impl Iterator<Item = &[Vector]> {
        self.room.chunks(self.len().max(1)).take(self.digits)
    }

    pub fn digits_mut(&mut self) -> impl Iterator<Item = &mut [Vector]> {
        let len = self.len().max(1);
        self.room.chunks_mut(len).take(self.digits)
    }

    fn len(&self) -> usize {
        self.rows * self.width
    }

    /// Takes another digit into use, and gives its table, which holds whatever was there.
    pub fn push_digit(&mut self) -> &mut [Vector] {
        self.digits += 1;
        let len = self.len();
        let has_room = self.digits * len <= self.room.len();
        assert!(has_room, "a cell of the join has outgrown its words of 32 bits");
        &mut self.room[(self.digits - 1) * len..][..len]
    }

    /// Takes digits into use, as zeros, until there are this many.
    pub fn grow_to(&mut self, digits: usize) -> Result<(), Stopped> {
        while self.digits < digits {
            let stop = self.stop;
            for part in self.push_digit().chunks_mut(1 << 16) {
                stop.check()?;
                part.fill(Vector::ZERO);
            }
        }
        Ok(())
    }

    /// The lowest digits, once in use, for a loop to add to. It must carry what overflows.
    #[inline(always)]
    pub(super) fn lowest(&mut self) -> &mut [Vector] {
        &mut self.room[..self.rows * self.width]
    }

    /// Adds 256 times each byte of `carry` to the cells of one vector.
    #[inline(always)]
    pub(super) fn carry<S: Simd>(
        &mut self,
        simd: S,
        vector: usize,
        mut carry: S::Value,
    ) -> Result<(), Stopped> {
        let mut digit = 0;
        loop {
            digit += 1;
            if digit >= self.digits {
                self.grow_to(digit + 1)?;
            }
            let cells = &mut self.room[digit * self.rows * self.width + vector];
            let (sum, overflow) = simd.add_bytes(simd.load(cells), carry);
            *cells = simd.store(sum);
            let Some(overflow) = overflow else { return Ok(()) };
            carry = overflow;
        }
    }

    /// Whether every count fits in 32 bits.
    pub fn fits_words(&self) -> bool {
        self.digits <= Self::DIGITS
    }

    /// Writes each row's counts in the `nth` sixteen columns to `to`, as words. The table
    /// must have a digit.
    pub fn widen(&self, kernel: Kernel, nth: usize, first_row: usize, to: &mut [Vector]) {
        assert!(self.fits_words(), "a cell of the join has passed 32 bits");
        let sixteens: &[[u8; LANES]] = bytemuck::cast_slice(self.room);
        let (row_len, digit_len) = (self.width * CELLS / LANES, self.len() * CELLS / LANES);
        dispatch!(kernel, simd => for digit in 0..self.digits {
            let bytes = sixteens[digit * digit_len + first_row * row_len..].chunks_exact(row_len);
            for (to, bytes) in to.iter_mut().zip(bytes) {
                let counts = simd.widen(&bytes[nth - self.first_col() / LANES]);
                *to = simd.store(match digit {
                    0 => counts,
                    _ => simd.add(simd.load(to), simd.shift_left(counts, 8 * digit as u32)),
                });
            }
        });
    }
}

/// Transposes a table of one digit with this many rows and columns. The cells that fill up the
/// rows of `to` get anything.
pub(crate) fn transpose_cells(
    kernel: Kernel,
    from: &[Vector],
    [rows, cols]: [usize; 2],
    to: &mut [Vector],
) {
    let (width, to_width) = (cols.div_ceil(CELLS), rows.div_ceil(CELLS));
    dispatch!(kernel, simd => {
        let mut turned = [Vector::ZERO; CELLS];
        for (across, down) in (0..width * to_width).map(|i| (i / to_width, i % to_width)) {
            for (nth, first) in (down * CELLS..rows).step_by(16).take(4).enumerate() {
                let sixteen = array!(i => from[(first + i).min(rows - 1) * width + across]; 16);
                simd.transpose_bytes(&sixteen, &mut turned, nth);
            }
            for (col, turned) in (across * CELLS..cols).zip(&turned) {
                to[col * to_width + down] = *turned;
            }
        }
    });
}

/// The sum of a * b * weight over the cells of two tables of one digit. Each row has one of the
/// rows of `weights`, by its number in `kinds`. A weight is at most 127.
pub(crate) fn weighted_dot(
    kernel: Kernel,
    [a, b]: [&[Vector]; 2],
    kinds: &[u8],
    weights: &[Vector],
) -> u64 {
    let width = a.len() / kinds.len();
    dispatch!(kernel, simd => {
        // There are fewer than 2^28 cells, each of which adds less than 2^23.
        let mut total = 0;
        // A word gains less than 2^25 from each of these rows.
        for (first, kinds) in (0..).step_by(128).zip(kinds.chunks(128)) {
            for across in 0..width {
                let mut sums = simd.splat(0);
                for (row, &kind) in (first..).zip(kinds) {
                    let i = row * width + across;
                    let (a, b) = (simd.load(&a[i]), simd.load(&b[i]));
                    let weights = simd.load(&weights[usize::from(kind) * width + across]);
                    sums = simd.add(sums, simd.byte_products(a, b, weights));
                }
                total += simd.store(sums).0.into_iter().map(u64::from).sum::<u64>();
            }
        }
        total
    })
}

/// A table of one digit, cell by cell.
#[inline(always)]
pub(crate) fn cells_mut(digit: &mut [Vector]) -> &mut [u8] {
    cast_slice_mut(digit)
}
