//! Tables of counts, a byte to a cell.
//!
//! Nearly all of a join's counts are below 256, and its tables must stay in the cache. So a table
//! holds each count's lowest byte, and only if one overflows does it grow a second table for the
//! next byte, and so on: the counts' *digits* in base 256.

use std::collections::BTreeMap;

use bytemuck::cast_slice_mut;

use crate::job::{Stop, Stopped};
use crate::simd::{Kernel, LANES, Simd, Vector, array, dispatch};

/// The cells in a vector.
pub(crate) const CELLS: usize = size_of::<Vector>();

/// Counts in rows, each of which starts a new vector.
pub(crate) struct ByteTable<'a> {
    /// For the digits that are expected: at least one. The unused ones are never touched.
    room: &'a mut [Vector],
    /// Any further digits.
    extra: Vec<Vec<Vector>>,
    rows: usize,
    /// The vectors in a row.
    width: usize,
    digits: usize,
    /// A digit may be gigabytes to clear.
    stop: &'a Stop,
}

impl<'a> ByteTable<'a> {
    /// The vectors in one digit of a table of this size.
    pub fn room([rows, cols]: [usize; 2]) -> usize {
        rows * cols.div_ceil(CELLS)
    }

    /// A table with no digits yet: all its counts are 0.
    pub fn new(room: &'a mut [Vector], [rows, cols]: [usize; 2], stop: &'a Stop) -> Self {
        let width = cols.div_ceil(CELLS);
        Self { room, extra: Vec::new(), rows, width, digits: 0, stop }
    }

    /// A table in each `len` vectors of `room`.
    pub fn each(room: &'a mut [Vector], len: usize, size: [usize; 2], stop: &'a Stop) -> Vec<Self> {
        room.chunks_mut(len).map(|room| Self::new(room, size, stop)).collect()
    }

    /// Makes it a table of 0s with this many rows, for which it must have room.
    pub fn clear(&mut self, rows: usize) {
        (self.rows, self.digits) = (rows, 0);
        self.extra.clear();
    }

    /// The vectors in a row.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The tables of the digits in use, lowest first.
    pub fn digits(&self) -> impl Iterator<Item = &[Vector]> {
        let extra = self.extra.iter().map(Vec::as_slice);
        self.room.chunks_exact(self.len().max(1)).chain(extra).take(self.digits)
    }

    pub fn digits_mut(&mut self) -> impl Iterator<Item = &mut [Vector]> {
        let (len, extra) = (self.len().max(1), self.extra.iter_mut().map(Vec::as_mut_slice));
        self.room.chunks_exact_mut(len).chain(extra).take(self.digits)
    }

    fn len(&self) -> usize {
        self.rows * self.width
    }

    /// Takes another digit into use, and gives its table, which holds whatever was there.
    pub fn push_digit(&mut self) -> &mut [Vector] {
        self.digits += 1;
        if self.digits().count() < self.digits {
            self.extra.push(vec![Vector::ZERO; self.len()]);
        }
        self.digits_mut().last().expect("there is one now")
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

    /// Adds `bytes` to one digit of the cells of one vector, and carries.
    #[inline(always)]
    pub(super) fn add<S: Simd>(
        &mut self,
        simd: S,
        (mut digit, vector): (usize, usize),
        mut bytes: S::Value,
    ) -> Result<(), Stopped> {
        loop {
            self.grow_to(digit + 1)?;
            let cells = &mut self.digits_mut().nth(digit).expect("it is in use")[vector];
            let (sum, carry) = simd.add_bytes(simd.load(cells), bytes);
            *cells = simd.store(sum);
            let Some(carry) = carry else { return Ok(()) };
            (digit, bytes) = (digit + 1, carry);
        }
    }

    /// Whether every count fits in 32 bits.
    pub fn fits_words(&self) -> bool {
        self.digits <= size_of::<u32>()
    }

    /// Writes each row's counts in the `nth` sixteen columns to `to`, as words; or with a `shift`
    /// above 0, adds them there, shifted left, modulo 2^32. The table must have a digit.
    pub fn widen(
        &self,
        kernel: Kernel,
        nth: usize,
        (first_row, shift): (usize, u32),
        to: &mut [Vector],
    ) {
        assert!(self.fits_words(), "a cell of the join has passed 32 bits");
        let row_len = self.width * CELLS / LANES;
        dispatch!(kernel, simd => for (digit, cells) in self.digits().enumerate() {
            let shift = shift + 8 * digit as u32;
            if shift >= u32::BITS {
                break;
            }
            let sixteens: &[[u8; LANES]] = bytemuck::cast_slice(cells);
            let rows = to.iter_mut().zip(sixteens[first_row * row_len..].chunks_exact(row_len));
            assert!(nth < row_len);
            if shift == 0 {
                for (to, bytes) in rows {
                    *to = simd.store(simd.widen(&bytes[nth]));
                }
            } else {
                for (to, bytes) in rows {
                    let counts = simd.shift_left(simd.widen(&bytes[nth]), shift);
                    *to = simd.store(simd.add(simd.load(to), counts));
                }
            }
        });
    }
}

/// A way to copy some cells of one row of a table to other places in another.
pub(crate) struct CellMoves(Vec<VectorMoves>);

/// The cells that go from one vector to another.
#[derive(Default)]
struct VectorMoves {
    to: usize,
    from: usize,
    wanted: u64,
    places: Vector,
}

impl CellMoves {
    /// From each cell's new place and its old one.
    pub fn new(cells: &[[usize; 2]]) -> Self {
        let mut moves = BTreeMap::<_, VectorMoves>::new();
        for &[to, from] in cells {
            let (to_vector, from_vector) = (to / CELLS, from / CELLS);
            // By source, so that no move has to wait for the one before it.
            let moves = moves.entry((from_vector, to_vector)).or_default();
            (moves.to, moves.from) = (to_vector, from_vector);
            moves.wanted |= 1 << (to % CELLS);
            cells_mut(std::slice::from_mut(&mut moves.places))[to % CELLS] = (from % CELLS) as u8;
        }
        Self(moves.into_values().collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline(always)]
    pub fn copy<S: Simd>(&self, simd: S, from: &[Vector], to: &mut [Vector]) {
        for moves in &self.0 {
            simd.pick_bytes(&from[moves.from], &moves.places, moves.wanted, &mut to[moves.to]);
        }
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
