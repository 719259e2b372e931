//! The four sub-boards: the squares whose row and column have given parities.

use std::array::from_fn;
use std::cmp::Reverse;

use crate::bits::members;
use crate::problem::Region;

/// Which sub-board: bit 1 is its rows' parity, and bit 0 its columns'. So `corner ^ 1` shares its
/// rows, `corner ^ 2` its columns, and `corner ^ 3`, its *partner*, its colour and diagonals.
pub(crate) type Corner = usize;

/// A set of one colour's diagonals, rising and falling.
///
/// They are numbered by how many pairs of squares, one from each sub-board, they join. So the low
/// bits are the long diagonals through the centre, on which most pairs of placements clash.
pub(crate) type DiagonalSet = u64;

/// Lines with no free square on any sub-board, such as a placed queen's, are left out, and the
/// others are numbered without gaps.
pub(crate) struct SubBoard {
    /// For each row and column, the two diagonals through that square; none if it is blocked.
    squares: Vec<Vec<DiagonalSet>>,
    cols: usize,
    diagonals: usize,
    pub corner: Corner,
    /// The chance that a free square shares a diagonal with one of the partner's.
    clash: f64,
}

impl SubBoard {
    /// The sub-boards of a region with sides of at most 32, by corner, with `extra_rows` (0 or 1)
    /// more free rows below it.
    pub fn of(region: &Region, extra_rows: usize) -> [Self; 4] {
        let mut masks = region.masks().expect("the sides are at most 32");
        masks.resize(masks.len() + extra_rows, (1 << region.cols()) - 1);
        Self::from_masks(&masks, region.cols() as usize)
    }

    /// The same, from a mask of free columns for each row.
    pub fn from_masks(masks: &[u64], cols: usize) -> [Self; 4] {
        let rising = (masks.len() + cols) / 2;
        assert!(2 * rising <= DiagonalSet::BITS as usize);
        // A colour has every second diagonal of each direction.
        let through = |r: usize, c: usize| [(r + c) / 2, rising + (c + masks.len() - 1 - r) / 2];
        let mut lengths = [[0_u32; 64]; 4];
        for (r, c) in (0..masks.len()).flat_map(|r| members(masks[r]).map(move |c| (r, c))) {
            through(r, c).into_iter().for_each(|d| lengths[r % 2 * 2 + c % 2][d] += 1);
        }
        let open_cols = masks.iter().fold(0, |open, mask| open | mask);

        from_fn(|corner| {
            let mut order: Vec<_> = (0..2 * rising).collect();
            let pairs = |d: usize| lengths[corner][d] * lengths[corner ^ 3][d];
            order.sort_by_key(|&d| Reverse(pairs(d)));
            let mut bit = [0; 64];
            order.iter().enumerate().for_each(|(number, &d)| bit[d] = 1 << number);

            let cols: Vec<_> = members(open_cols).filter(|c| c % 2 == corner % 2).collect();
            let square = |r: usize, c: usize| -> DiagonalSet {
                if masks[r] >> c & 1 == 1 { through(r, c).map(|d| bit[d]).iter().sum() } else { 0 }
            };
            let rows = (corner / 2..masks.len()).step_by(2).filter(|&r| masks[r] != 0);
            let squares = rows.map(|r| cols.iter().map(|&c| square(r, c)).collect()).collect();
            let [own, partners] =
                [corner, corner ^ 3].map(|of| lengths[of].iter().sum::<u32>() / 2);
            let clash =
                f64::from((0..64).map(pairs).sum::<u32>()) / f64::from((own * partners).max(1));
            Self { squares, cols: cols.len(), diagonals: 2 * rising, corner, clash }
        })
    }

    pub fn rows(&self) -> usize {
        self.squares.len()
    }

    pub fn cols(&self) -> usize {
        self.cols
    }

    /// For each column, the two diagonals through its square on this row; none if it is blocked.
    pub fn row(&self, row: usize) -> &[DiagonalSet] {
        &self.squares[row]
    }

    /// How many diagonals its colour has.
    pub fn diagonals(&self) -> usize {
        self.diagonals
    }

    /// About what share of the pairs of placements share no diagonal, with these numbers of queens
    /// on this sub-board and its partner. It is as if each direction had a few, equally long ones.
    pub fn survival(&self, [own, partners]: [usize; 2]) -> f64 {
        let diagonals = 2.0 / self.clash.max(1e-3);
        let keeps_off =
            |before: usize| 1.0 - partners as f64 / (diagonals - before as f64).max(1.0);
        let in_one_direction: f64 = (0..own).map(|before| keeps_off(before).max(0.05)).product();
        in_one_direction * in_one_direction
    }

    pub fn free_squares(&self) -> usize {
        self.squares.iter().flatten().filter(|&&square| square != 0).count()
    }
}
