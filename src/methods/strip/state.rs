//! All that the rest of a board needs to know of the queens so far.
//!
//! A state is a set of *open* rows, which must each still get a queen, and the diagonals that enter
//! the next column under attack. A diagonal is named by the number of columns until it crosses the
//! last open row on its way. After that it is forgotten, which is what keeps the states few.
//!
//! ```text
//! row 0  open  . . . .      The queen's falling diagonal crosses row 3 in the second column
//! row 1        Q . . .      to come, and her rising diagonal crosses row 0 in the first:
//! row 2  open  . . . .      falling = 0b10, rising = 0b01.
//! row 3  open  . . . .
//! ```
//!
//! Moving all rows up or down changes neither mask, and turning them upside down swaps the two.

use crate::bits::members;

/// A set of rows: bit r is row r.
pub(super) type RowSet = u32;

/// The diagonals of a state. The default is none.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Diagonals {
    falling: RowSet,
    rising: RowSet,
}

impl Diagonals {
    /// After a column without a queen.
    pub fn after_empty(self) -> Self {
        Self { falling: self.falling >> 1, rising: self.rising >> 1 }
    }

    pub fn mirrored(self) -> Self {
        Self { falling: self.rising, rising: self.falling }
    }
}

/// What a queen on one of the open rows does to the diagonals.
#[derive(Clone, Copy)]
pub(super) struct Queen {
    own: Diagonals,
    /// One for her column, and more if she was on the last or the first of the open rows.
    shifts: [u32; 2],
}

impl Queen {
    pub fn new(open: RowSet, row: usize) -> Self {
        let (row, rest) = (row as u32, open & !(1 << row));
        let own = Diagonals {
            falling: 1 << (open.ilog2() - row),
            rising: 1 << (row - open.trailing_zeros()),
        };
        let shifts = match rest {
            0 => [RowSet::BITS; 2],
            _ => [open.ilog2() - rest.ilog2(), rest.trailing_zeros() - open.trailing_zeros()],
        };
        Self { own, shifts: shifts.map(|shift| shift + 1) }
    }

    /// The diagonals after her column, or `None` if she is attacked.
    pub fn after(self, before: Diagonals) -> Option<Diagonals> {
        let Self { own, shifts } = self;
        (before.falling & own.falling | before.rising & own.rising == 0).then_some(Diagonals {
            falling: (before.falling | own.falling).unbounded_shr(shifts[0]),
            rising: (before.rising | own.rising).unbounded_shr(shifts[1]),
        })
    }
}

/// The least of a set's translates and their mirror images, and whether it is a mirror image.
pub(super) fn shape(rows: RowSet) -> (RowSet, bool) {
    let raised = |rows: RowSet| rows.unbounded_shr(rows.trailing_zeros());
    (raised(rows), false).min((raised(rows.reverse_bits()), true))
}

/// Every subset of `rows` with `size` members.
pub(super) fn subsets(rows: RowSet, size: usize) -> Vec<RowSet> {
    if size == 0 {
        return vec![0];
    }
    let with_last = |last: usize| {
        let earlier = subsets(rows & ((1 << last) - 1), size - 1);
        earlier.into_iter().map(move |subset| subset | 1 << last)
    };
    members(rows).skip(size - 1).flat_map(with_last).collect()
}
