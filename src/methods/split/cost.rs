//! What the split's steps cost today, in nanoseconds of the reference core with its fastest kernel.
//!
//! The planner reads these, and a worker that must fit its tables into a limit. No subtotal depends
//! on them, so they are free to follow the code. The units' weights are not: see
//! [`cut`](super::cut).

use super::form::Form;
use super::loops::{BLOCK, CELLS};
use super::sets::{binomial, falling};
use super::sub_board::SubBoard;

/// Reading one vector of a table, to add it to a sum.
pub(super) const READ: f64 = 0.45;
/// Writing one, or multiplying two.
pub(super) const WRITE: f64 = 1.5;
/// Setting up a loop, a table or a list.
pub(super) const SETUP: f64 = 40.0;

/// The bytes that a joiner may need for each placement of a batch: the lists that it is found and
/// sieved in, its blocks, and a listed side.
pub(super) const BATCH_BYTES: usize = 72;
/// The bytes that a worker needs whatever its batches and tables: masks, and the stack.
pub(super) const WORKER_BYTES: usize = 1 << 19;

/// The expected size of one side of a join.
#[derive(Clone, Copy)]
pub(super) struct SideCost {
    pub queens: usize,
    pub classes: f64,
    /// The placements in a class.
    pub class_size: f64,
    diagonals: f64,
    cols: f64,
}

impl SideCost {
    /// `queens` on one set of rows of `board`, in this many classes.
    pub fn new(board: &SubBoard, queens: usize, classes: usize) -> Self {
        let free = board.free_squares() as f64 / (board.rows() * board.cols()).max(1) as f64;
        let fits = (0..queens).map(|before| 0.975 * free * board.survival([1, before]).max(0.01));
        let class_size = falling(queens, queens) * fits.product::<f64>();
        let (diagonals, cols) = (board.diagonals() as f64, board.cols() as f64);
        Self { queens, classes: classes as f64, class_size, diagonals, cols }
    }

    /// With this many sets of rows, each in classes of its own; or with this share of its classes.
    pub fn apart(self, row_sets: f64) -> Self {
        Self { classes: self.classes * row_sets, ..self }
    }

    /// With this many sets of rows in each class.
    pub fn merged(self, row_sets: f64) -> Self {
        Self { class_size: self.class_size * row_sets, ..self }
    }

    pub fn placements(self) -> f64 {
        self.classes * self.class_size
    }

    pub fn listing(self) -> f64 {
        3.0 * self.placements() + 60.0 * self.classes + 20.0 * SETUP
    }

    pub fn packing(self, form: Form) -> f64 {
        4.0 * self.listing() + self.lookup_counts(form) * (0.5 + 0.012 * self.class_size.powf(0.8))
    }

    fn lookup_counts(self, form: Form) -> f64 {
        let Form::Lookup(listed) = form else { return 0.0 };
        // Classes come in groups, and the last is not full.
        binomial(self.diagonals as usize, listed) as f64 * (self.classes + CELLS as f64)
    }

    /// The last group of each class is about half full.
    fn blocks(self, form: Form) -> f64 {
        let size = form.group_size() as f64;
        let padded = (self.class_size + (size - 1.0) / 2.0).max(size * self.class_size.min(1.0));
        self.classes * padded / BLOCK as f64 + 0.5
    }

    pub fn packed_bytes(self, form: Form) -> f64 {
        if let Form::Lookup(_) = form {
            return 2.0 * self.lookup_counts(form) + 8.0 * self.placements();
        }
        let classes = (BLOCK / form.group_size()) as f64;
        self.blocks(form) * (64.0 * (self.diagonals + 1.0) + 4.0 * classes + 200.0)
    }
}

/// The bytes to expect in the largest cell of a join in which this share of the pairs survives.
pub(super) fn digits(listed: SideCost, packed: SideCost, survival: f64) -> usize {
    // The largest cells are those with their queens in the corners.
    let largest = 56.0 * listed.class_size * packed.class_size * survival;
    (largest as u64).max(1).ilog(256) as usize + 1
}

/// The share of the tests that are left by the sparse keys of a side with this many blocks. The
/// fuller the diagonals, the more each one of a key rules out. The figures are fitted to n = 20 to 26.
fn sparse_tested(blocks: f64, listed: SideCost) -> f64 {
    let fullness = listed.queens as f64 / listed.cols.max(1.0);
    blocks.max(1.0).powf(-(1.72 * fullness - 0.545).clamp(0.25, 0.8))
}

/// One join, in which this share of the pairs survives.
pub(super) fn join(listed: SideCost, packed: SideCost, form: Form, survival: f64) -> f64 {
    let (pairs, blocks) = (listed.queens.div_ceil(2).max(1) as f64, packed.blocks(form));
    let masks = 0.5 * pairs * listed.cols * listed.cols;
    let for_each_block = match form {
        Form::Dense(size) => {
            // Each doubling of the groups in a class, or of the blocks, adds about a diagonal to the
            // keys.
            let groups = packed.class_size / size as f64;
            let tested = (3.0 / groups).sqrt().max(2.2 * blocks.powf(-0.35)).min(1.0);
            let tallies = 40.0 / size as f64 * listed.classes;
            0.6 * pairs * (listed.placements() * tested + listed.classes) + tallies
        }
        Form::Lookup(_) => {
            let groups = packed.classes / CELLS as f64 + 0.5;
            return listed.placements() * (8.0 + 2.5 * groups) + listed.classes * groups * SETUP;
        }
        Form::Sparse => {
            let tested = sparse_tested(blocks, listed);
            listed.placements() * (pairs * tested + 2.5 * BLOCK as f64 * survival)
        }
    };
    blocks * (masks + for_each_block) + SETUP
}
