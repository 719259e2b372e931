//! The four sub-boards: the squares whose row and column have given parities.

use std::array::from_fn;
use std::cmp::Reverse;

use crate::bits::members;
use crate::problem::{Area, Direction, Square};

/// Which sub-board: bit 1 is its rows' parity, and bit 0 its columns'. So `corner ^ 1` shares its
/// rows, `corner ^ 2` its columns, and `corner ^ 3`, its *partner*, its colour and diagonals.
pub(crate) type Corner = usize;

/// A set of one colour's diagonals, in each direction that the piece attacks in.
///
/// They are numbered by how many pairs of squares, one from each sub-board, they join. So the low
/// bits are the long diagonals through the centre, on which most pairs of placements clash.
pub(crate) type DiagonalSet = u64;

/// Lines with no free square on any sub-board, such as a placed queen's, are left out, and the
/// others are numbered without gaps.
pub(crate) struct SubBoard {
    /// For each row and column, the diagonals through that square; none if it is blocked.
    squares: Vec<Vec<DiagonalSet>>,
    cols: usize,
    diagonals: usize,
    /// The families of diagonals: 2, or 1 for semi-queens.
    directions: usize,
    /// The chance that a free square shares a diagonal with one of the partner's.
    clash: f64,
}

impl SubBoard {
    /// The sub-boards of an area with sides of at most 32, by corner, with `extra_rows` (0 or 1)
    /// more free rows below it.
    pub fn of(area: &Area, extra_rows: usize) -> [Self; 4] {
        let mut masks = area.masks().expect("the sides are at most 32");
        masks.resize(masks.len() + extra_rows, (1 << area.cols()) - 1);
        Self::from_masks(&masks, area)
    }

    /// The same, with a mask of free columns for each row in place of the area's own.
    pub fn from_masks(masks: &[u64], area: &Area) -> [Self; 4] {
        let (cols, lines, rules) = (area.cols() as usize, area.line_rules(), area.rules());
        // A colour has every second diagonal of each direction.
        let each = if lines.wraps { rules.capacity() as usize } else { masks.len() + cols } / 2;
        let families = &lines.directions()[Direction::Rising as usize..];
        let (directions, diagonals) = (families.len(), families.len() * each);
        assert!(diagonals <= DiagonalSet::BITS as usize);
        let through = |r: usize, c: usize| {
            let spot = rules.spot(Square::new(r as u64, c as u64));
            let number = move |nth: usize| spot[families[nth] as usize] as usize / 2 % each;
            (0..directions).map(move |nth| nth * each + number(nth))
        };
        let mut lengths = [[0_u32; 64]; 4];
        for (r, c) in (0..masks.len()).flat_map(|r| members(masks[r]).map(move |c| (r, c))) {
            through(r, c).for_each(|d| lengths[r % 2 * 2 + c % 2][d] += 1);
        }
        let open_cols = masks.iter().fold(0, |open, mask| open | mask);

        from_fn(|corner| {
            let mut order: Vec<_> = (0..diagonals).collect();
            let pairs = |d: usize| lengths[corner][d] * lengths[corner ^ 3][d];
            order.sort_by_key(|&d| Reverse(pairs(d)));
            let mut bit = [0; 64];
            order.iter().enumerate().for_each(|(number, &d)| bit[d] = 1 << number);

            let cols: Vec<_> = members(open_cols).filter(|c| c % 2 == corner % 2).collect();
            let square = |r: usize, c: usize| -> DiagonalSet {
                if masks[r] >> c & 1 == 1 { through(r, c).map(|d| bit[d]).sum() } else { 0 }
            };
            let rows = (corner / 2..masks.len()).step_by(2).filter(|&r| masks[r] != 0);
            let squares = rows.map(|r| cols.iter().map(|&c| square(r, c)).collect()).collect();
            let [own, partners] =
                [corner, corner ^ 3].map(|of| lengths[of].iter().sum::<u32>() / directions as u32);
            let clash =
                f64::from((0..64).map(pairs).sum::<u32>()) / f64::from((own * partners).max(1));
            Self { squares, cols: cols.len(), diagonals, directions, clash }
        })
    }

    pub fn rows(&self) -> usize {
        self.squares.len()
    }

    pub fn cols(&self) -> usize {
        self.cols
    }

    /// For each column, the diagonals through its square on this row; none if it is blocked.
    pub fn row(&self, row: usize) -> &[DiagonalSet] {
        &self.squares[row]
    }

    /// How many diagonals its colour has.
    pub fn diagonals(&self) -> usize {
        self.diagonals
    }

    /// Those of them that its own free squares are on.
    pub fn own_diagonals(&self) -> DiagonalSet {
        self.squares.iter().flatten().fold(0, |all, square| all | square)
    }

    pub fn directions(&self) -> usize {
        self.directions
    }

    /// About what share of the pairs of placements share no diagonal, with these numbers of queens
    /// on this sub-board and its partner. It is as if each direction had a few, equally long ones.
    pub fn survival(&self, [own, partners]: [usize; 2]) -> f64 {
        let diagonals = self.directions as f64 / self.clash.max(1e-3);
        let keeps_off =
            |before: usize| 1.0 - partners as f64 / (diagonals - before as f64).max(1.0);
        let in_one_direction: f64 = (0..own).map(|before| keeps_off(before).max(0.05)).product();
        std::iter::repeat_n(in_one_direction, self.directions).product()
    }

    /// About what share of the placements of this many queens stand on a diagonal.
    pub fn chance_on(&self, diagonal: usize, queens: usize) -> f64 {
        let on = self.squares.iter().flatten().filter(|&&square| square >> diagonal & 1 == 1);
        (0.9 * (queens * on.count()) as f64 / self.free_squares().max(1) as f64).min(0.9)
    }

    pub fn free_squares(&self) -> usize {
        self.squares.iter().flatten().filter(|&&square| square != 0).count()
    }
}
