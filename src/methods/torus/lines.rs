//! Sets of the lines that are still open, as bits. A square is known by its own lines.
//!
//! Only the open lines are numbered. So the narrow sets, which are twice as quick, serve a side of 35
//! or 37 too, once a unit's own queens are down.

use std::ops::{BitAnd, BitOr, BitXor};

use super::geometry::{Point, Torus};

/// With 32 bits for each of four families, times `WIDTH`, which is 1 or 2.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct LineSet<const WIDTH: usize>([u128; WIDTH]);

impl<const WIDTH: usize> LineSet<WIDTH> {
    pub const EMPTY: Self = Self([0; WIDTH]);

    /// The most lines of one family.
    pub const LINES: usize = 32 * WIDTH;

    /// Just the first of these lines.
    #[inline(always)]
    pub fn first(self) -> Self {
        let mut first = self.0.map(|bits| bits & bits.wrapping_neg());
        if self.0[0] != 0 {
            first[1..].fill(0);
        }
        Self(first)
    }
}

macro_rules! operators {
    ($($Op:ident $op:ident),*) => {$(
        impl<const WIDTH: usize> $Op for LineSet<WIDTH> {
            type Output = Self;

            #[inline(always)]
            fn $op(self, other: Self) -> Self {
                Self(std::array::from_fn(|nth| self.0[nth].$op(other.0[nth])))
            }
        }
    )*};
}
operators!(BitAnd bitand, BitOr bitor, BitXor bitxor);

/// The lines that some queens leave open, in order.
pub(super) struct OpenLines<const WIDTH: usize> {
    torus: Torus,
    /// A bit for each line of each family.
    open: [u64; 4],
    /// The open rows, and the open columns.
    listed: [Vec<u8>; 2],
}

impl<const WIDTH: usize> OpenLines<WIDTH> {
    pub fn new(torus: Torus, queens: &[Point]) -> Self {
        assert!(usize::from(torus.side) - queens.len() <= LineSet::<WIDTH>::LINES);
        let open = torus.open_lines(queens);
        let listed = [0, 1].map(|i| (0..torus.side).filter(|l| open[i] >> l & 1 == 1).collect());
        Self { torus, open, listed }
    }

    pub fn all(&self) -> LineSet<WIDTH> {
        let lines = |family| (0..self.listed[0].len()).map(move |nth| Self::line(family, nth));
        (0..self.torus.families()).flat_map(lines).fold(LineSet::EMPTY, BitOr::bitor)
    }

    /// The lines of a square, if they are all open.
    pub fn of(&self, square: Point) -> Option<LineSet<WIDTH>> {
        self.torus.lines(square).enumerate().try_fold(LineSet::EMPTY, |lines, (family, line)| {
            let nth = (self.open[family] & ((1 << line) - 1)).count_ones() as usize;
            (self.open[family] >> line & 1 == 1).then(|| lines | Self::line(family, nth))
        })
    }

    fn line(family: usize, nth: usize) -> LineSet<WIDTH> {
        let (bit, mut set) = (family * LineSet::<WIDTH>::LINES + nth, LineSet::EMPTY);
        set.0[bit / 128] = 1 << (bit % 128);
        set
    }

    /// The square that has these lines.
    #[inline(always)]
    pub fn point(&self, LineSet(lines): LineSet<WIDTH>) -> Point {
        let nth = |family: usize| (lines[0] >> (family * LineSet::<WIDTH>::LINES)) as u64;
        [0, 1].map(|family| self.listed[family][nth(family).trailing_zeros() as usize])
    }
}
