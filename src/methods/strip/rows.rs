//! The sets of rows that the queens may stand on.

use crate::bits::members;

/// A set of rows: bit r is row r.
pub(super) type RowSet = u32;

/// Which sets of rows are counted, and which of them share their states.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sets {
    /// Every set, by itself.
    Each,
    /// Every set, together with its translates and, if the piece is `symmetric`, their mirror
    /// images. That is right only where no column has a hole.
    ByShape { symmetric: bool },
    /// Those that share no row with their mirror image on a board of this many rows.
    Unpaired { rows: u32 },
}

impl Sets {
    /// Those of `size` members within `rows`.
    pub fn list(self, rows: RowSet, size: usize) -> Vec<RowSet> {
        if size == 0 {
            return vec![0];
        }
        let with_last = |last: usize| {
            let mut earlier = rows & ((1 << last) - 1);
            if let Self::Unpaired { rows } = self {
                earlier &= !(1 << (rows as usize - 1 - last));
            }
            self.list(earlier, size - 1).into_iter().map(move |set| set | 1 << last)
        };
        let is_middle = |row: usize| self == Self::Unpaired { rows: 2 * row as u32 + 1 };
        members(rows).skip(size - 1).filter(|&row| !is_middle(row)).flat_map(with_last).collect()
    }

    /// The set that stands for this one, and whether it is a mirror image.
    pub fn name(self, rows: RowSet) -> (RowSet, bool) {
        let raised = |rows: RowSet| rows.unbounded_shr(rows.trailing_zeros());
        match self {
            Self::Each | Self::Unpaired { .. } => (rows, false),
            Self::ByShape { symmetric: false } => (raised(rows), false),
            Self::ByShape { symmetric: true } => {
                (raised(rows), false).min((raised(rows.reverse_bits()), true))
            }
        }
    }
}
