//! All that the rest of a board needs to know of the queens so far.
//!
//! A state is a set of *open* rows, which must each still get a queen, and the squares of those rows
//! that are attacked in the columns ahead. Attacks on other rows are forgotten, which is what keeps
//! the states few. Each open row, from the top down, has a *field* with a bit for each column.
//!
//! ```text
//! row 0  open  . . x .      field 0 = 0b001
//! row 1        . . . Q
//! row 2  open  . . x .      field 1 = 0b001
//! row 3  open  . x . .      field 2 = 0b010
//! ```
//!
//! Moving all rows up or down changes no field, and turning them upside down reverses their order.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Not, Shl, Shr};

use super::reach::Reach;
use super::rows::RowSet;
use crate::bits::members;

/// The most bits that the fields of a state may have together.
pub(super) const MAX_BITS: usize = 1024;

/// The fields of a state, as one number. The lowest word comes first.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Attacked<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Attacked<WORDS> {
    pub const NONE: Self = Self([0; WORDS]);

    fn lowest(bits: usize) -> Self {
        !(!Self::NONE << bits)
    }

    fn bit(place: usize) -> Self {
        Self::lowest(1) << place
    }

    /// The 64 bits from `place` on. There are zeros beyond both ends.
    #[inline(always)]
    fn word_at(self, place: isize) -> u64 {
        let word = |nth: isize| u128::from(self.0.get(nth as usize).copied().unwrap_or(0));
        ((word((place >> 6) + 1) << 64 | word(place >> 6)) >> (place & 63)) as u64
    }
}

/// The layout of the states with some number of open rows.
#[derive(Clone, Copy)]
pub(super) struct Fields<const WORDS: usize> {
    count: usize,
    width: usize,
    first: Attacked<WORDS>,
    /// Every field's bits but the one for its furthest column.
    nearer: Attacked<WORDS>,
}

impl<const WORDS: usize> Fields<WORDS> {
    pub fn new(open: RowSet, reach: &Reach) -> Self {
        let (count, width) = (open.count_ones() as usize, reach.columns() as usize);
        let nearer = (0..count).map(|field| Attacked::lowest(width - 1) << (field * width));
        let nearer = nearer.fold(Attacked::NONE, BitOr::bitor);
        Self { count, width, first: Attacked::lowest(width), nearer }
    }

    /// After a column without a queen.
    #[inline(always)]
    pub fn after_empty(&self, state: Attacked<WORDS>) -> Attacked<WORDS> {
        state >> 1 & self.nearer
    }

    #[inline(always)]
    pub fn mirrored(&self, mut state: Attacked<WORDS>) -> Attacked<WORDS> {
        let mut mirrored = Attacked::NONE;
        for _ in 0..self.count {
            (mirrored, state) = (mirrored << self.width | state & self.first, state >> self.width);
        }
        mirrored
    }
}

/// What a queen on one of the open rows does to a state.
pub(super) struct Queen<const WORDS: usize> {
    /// Her square, and the fields above hers, in the state before her.
    square: Attacked<WORDS>,
    above: Attacked<WORDS>,
    /// What she attacks in the state after her.
    attacks: Attacked<WORDS>,
}

impl<const WORDS: usize> Queen<WORDS> {
    pub fn new(open: RowSet, row: usize, reach: &Reach) -> Self {
        let field = |rows: RowSet, row: usize| {
            members(rows).take_while(|&other| other < row).count() * reach.columns() as usize
        };
        let (rest, mut attacks) = (open & !(1 << row), Attacked::NONE);
        for &(down, ahead) in reach.steps() {
            let to = row.wrapping_add_signed(down as isize);
            if to < RowSet::BITS as usize && rest >> to & 1 == 1 {
                attacks = attacks | Attacked::bit(field(rest, to) + ahead as usize - 1);
            }
        }
        let own = field(open, row);
        Self { square: Attacked::bit(own), above: Attacked::lowest(own), attacks }
    }

    /// The state after her column, which has these `fields`, or `None` if she is attacked.
    #[inline(always)]
    pub fn after(
        &self,
        before: Attacked<WORDS>,
        fields: &Fields<WORDS>,
    ) -> Option<Attacked<WORDS>> {
        let without_her_row = before & self.above | before >> fields.width & !self.above;
        let after = fields.after_empty(without_her_row) | self.attacks;
        (before & self.square == Attacked::NONE).then_some(after)
    }
}

impl<const WORDS: usize> BitAnd for Attacked<WORDS> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const WORDS: usize> BitOr for Attacked<WORDS> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const WORDS: usize> Not for Attacked<WORDS> {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(Not::not))
    }
}

impl<const WORDS: usize> Shl<usize> for Attacked<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn shl(self, bits: usize) -> Self {
        match WORDS {
            1 => Self(self.0.map(|word| word.unbounded_shl(bits as u32))),
            _ => Self(from_fn(|word| self.word_at(64 * word as isize - bits as isize))),
        }
    }
}

impl<const WORDS: usize> Shr<usize> for Attacked<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn shr(self, bits: usize) -> Self {
        match WORDS {
            1 => Self(self.0.map(|word| word.unbounded_shr(bits as u32))),
            _ => Self(from_fn(|word| self.word_at((64 * word + bits) as isize))),
        }
    }
}
