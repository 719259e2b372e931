//! Shapes: how many queens stand on each of the four sub-boards.

use crate::methods::split::sub_board::{Corner, SubBoard};
use crate::problem::{Area, Square, Symmetry};

/// The number of queens, by corner.
pub(crate) type SplitShape = [usize; 4];

/// A shape for [`split-1`](super::partial) to count, and the number of shapes that it stands for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ShapeTerm {
    pub b: usize,
    pub c: usize,
    pub d: usize,
    pub weight: u32,
}

/// Whether a shape has room on the lines and diagonals of an area.
pub(super) struct Room {
    rows: [usize; 2],
    cols: [usize; 2],
    on_one_colour: usize,
}

impl Room {
    pub fn new(area: &Area, boards: &[SubBoard; 4]) -> Self {
        Self {
            rows: [boards[0].rows(), boards[3].rows()],
            cols: [boards[0].cols(), boards[3].cols()],
            on_one_colour: on_one_colour(area, boards[0].directions()),
        }
    }

    /// Whether `k` queens take every row and every column.
    pub fn is_filled_by(&self, k: usize) -> bool {
        [self.rows, self.cols].iter().all(|[even, odd]| even + odd == k)
    }

    pub fn fits(&self, shape: SplitShape) -> bool {
        (0..4).all(|corner: Corner| {
            shape[corner] + shape[corner ^ 1] <= self.rows[corner / 2]
                && shape[corner] + shape[corner ^ 2] <= self.cols[corner % 2]
                && shape[corner] + shape[corner ^ 3] <= self.on_one_colour
        })
    }

    /// Every shape that fits, with a number of queens that `wanted` accepts.
    pub fn shapes(&self, wanted: impl Fn(usize) -> bool) -> Vec<SplitShape> {
        let mut shapes = Vec::new();
        for a in 0..=self.rows[0] {
            for c in 0..=self.rows[0] - a {
                for d in 0..=self.rows[1] {
                    let with_b = (0..=self.rows[1] - d).map(|b| [a, c, d, b]);
                    shapes.extend(with_b.filter(|&s| wanted(s.iter().sum()) && self.fits(s)));
                }
            }
        }
        shapes
    }
}

/// A bound on the queens of one colour; it is 25 on a board of side 32.
///
/// Measured from the centre, (r + c)² + (r - c)² = 2 (r² + c²). A colour's diagonals lie two apart,
/// so for k queens the left side adds up to at least 2 k (k² - 1) / 3. The right side is largest
/// when they stand on the outermost rows and columns.
///
/// Semi-queens have only the first term on the left. On a torus, the diagonals run out sooner.
fn on_one_colour(area: &Area, directions: usize) -> usize {
    let (rows, cols) = (area.rows() as usize, area.cols() as usize);
    let most = area.rules().capacity() as usize / if area.line_rules().wraps { 2 } else { 1 };
    // Twice each distance is whole, which puts a factor of 4 on both sides.
    let outermost =
        |lines: usize, k: usize| -> usize { (0..k).map(|i| (lines - 1 - i / 2 * 2).pow(2)).sum() };
    let fits = |&k: &usize| {
        3 * (outermost(rows, k) + outermost(cols, k)) >= 2 * directions * k * (k * k - 1)
    };
    (1..=most).rfind(fits).unwrap_or(0)
}

/// Where a symmetry of the area takes each sub-board.
pub(super) fn corner_images(area: &Area, symmetry: Symmetry) -> [Corner; 4] {
    std::array::from_fn(|corner| {
        // Two more lines change no parity, and give even the thinnest area all four corners.
        let square = Square::new(corner as u64 / 2, corner as u64 % 2);
        let image = symmetry.apply(square, area.rows() + 2, area.cols() + 2);
        (image.row() % 2 * 2 + image.col() % 2) as Corner
    })
}
