//! What the split's steps cost today, in nanoseconds of the reference core with its fastest kernel.
//!
//! Only the planner reads these, so they are free to follow the code. The units' weights are not:
//! see [`cut`](super::cut).

use super::sets::falling;
use super::sub_board::SubBoard;
use super::tuning::Form;

/// Reading one vector of a table, to add it to a sum.
pub(super) const READ: f64 = 0.45;
/// Writing one, or multiplying two.
pub(super) const WRITE: f64 = 1.5;
/// Setting up a loop, a table or a list.
pub(super) const SETUP: f64 = 40.0;

/// The expected size of one side of a join.
#[derive(Clone, Copy)]
pub(super) struct SideEstimate {
    queens: usize,
    pub classes: f64,
    /// The placements in a class.
    class_size: f64,
    diagonals: f64,
}

impl SideEstimate {
    /// `queens` on one set of rows of `board`, in this many classes.
    pub fn new(board: &SubBoard, queens: usize, classes: usize) -> Self {
        let free = board.free_squares() as f64 / (board.rows() * board.cols()).max(1) as f64;
        let fits = (0..queens).map(|before| free * board.survival([1, before]).max(0.01));
        let class_size = falling(queens, queens) * fits.product::<f64>();
        Self { queens, classes: classes as f64, class_size, diagonals: board.diagonals() as f64 }
    }

    /// With this many sets of rows, each in classes of its own.
    pub fn apart(self, row_sets: f64) -> Self {
        Self { classes: self.classes * row_sets, ..self }
    }

    /// With this many sets of rows in each class.
    pub fn merged(self, row_sets: f64) -> Self {
        Self { class_size: self.class_size * row_sets, ..self }
    }

    fn placements(self) -> f64 {
        self.classes * self.class_size
    }

    pub fn listing(self) -> f64 {
        12.0 * self.placements() + 60.0 * self.classes + 20.0 * SETUP
    }

    pub fn packing(self) -> f64 {
        2.0 * self.listing()
    }

    /// With its lists for some keys.
    pub fn listed_bytes(self) -> f64 {
        (14.0 + 3.0 * self.queens as f64) * self.placements() + 30.0 * self.classes + 1000.0
    }

    pub fn packed_bytes(self) -> f64 {
        (self.placements() + 4.0 * self.classes + 256.0) * (self.diagonals / 8.0 + 3.0)
    }

    /// What either takes while it is made.
    pub fn building_bytes(self) -> f64 {
        40.0 * self.placements()
    }
}

/// One join, in which this share of the pairs survives.
pub(super) fn join(listed: SideEstimate, packed: SideEstimate, form: Form, survival: f64) -> f64 {
    let pairs = listed.queens.div_ceil(2).max(1) as f64;
    // Each doubling of a bin adds about a diagonal to its keys, and saves a third of the tests.
    let tested = |bin: f64, smallest: f64| (smallest / bin).sqrt().min(1.0);
    let (placements, for_each_block) = match form {
        Form::Dense => {
            let tests = listed.placements() * tested(packed.class_size, 14.0) + listed.classes;
            let padding = packed.classes * 3.5 * packed.class_size.min(1.0);
            (packed.placements() + padding, 0.5 * pairs * tests + 3.0 * listed.classes)
        }
        Form::Sparse => {
            let tests = listed.placements() * tested(packed.placements(), 250.0);
            (
                packed.placements(),
                0.8 * pairs * tests + 3.0 * 512.0 * listed.placements() * survival,
            )
        }
    };
    (placements / 512.0 + 0.5) * (for_each_block + 120.0 * pairs) + SETUP
}
