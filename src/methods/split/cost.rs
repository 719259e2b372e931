//! What the split's steps cost, in cycles of the reference core.
//!
//! Queens are taken to fall on diagonals independently, which gives the number of placements on a
//! sub-board to within a few percent. The weights of work units come from here, and so belong to
//! the unit schemes. Only arithmetic and square roots are used, which every CPU rounds alike.

use super::join::Form;
use super::sets::falling;
use super::sub_board::SubBoard;
use crate::simd::GROUP;

pub(super) const CYCLES_PER_SECOND: f64 = 2.2e9;
/// Adding one cell in a lift.
pub(super) const ADDITION: f64 = 2.6;
/// Multiplying one cell in a dot product.
pub(super) const PRODUCT: f64 = 14.0;
/// Moving one cell to another table, turned or not.
pub(super) const MOVE: f64 = 25.0;
/// A call to a kernel, apart from its loop.
pub(super) const CALL: f64 = 80.0;
/// Finding one placement and filing it in a side.
const PLACEMENT: f64 = 90.0;

/// A unit's weight: its cost, kept small enough that the sum over 2^24 units fits in 64 bits.
pub(super) fn weight(cycles: f64, heaviest: f64) -> u64 {
    1 + (cycles / heaviest * 1e9) as u64
}

/// The expected size of one side of a join.
#[derive(Clone, Copy, Debug)]
pub(super) struct Side {
    queens: usize,
    /// The number of equally likely diagonals that would clash as often as the real ones do.
    diagonals: f64,
    planes: f64,
    /// Before any classes are left out.
    found: f64,
    placements: f64,
    classes: f64,
    /// A bound, not an estimate.
    largest_class: f64,
}

impl Side {
    /// `queens` queens among `rows` rows of a sub-board, in every class.
    pub fn new(board: &SubBoard, rows: usize, queens: usize) -> Self {
        let (long, short) = (board.rows().max(board.cols()), board.rows().min(board.cols()));
        let clashes: usize = (1..short).map(|gap| (long - gap) * (short - gap)).sum();
        let diagonals =
            (falling(long, 2) * falling(short, 2) / 2.0 / clashes.max(1) as f64).max(2.0);
        let free = board.squares() as f64 / (long * short).max(1) as f64;
        let survive = (0..queens).map(|i| free * square((1.0 - i as f64 / diagonals).max(0.1)));
        let classes = falling(board.cols(), queens) / falling(queens, queens);
        let largest_class = falling(rows, queens);
        let placements = classes * largest_class * survive.product::<f64>();
        let planes = board.diagonals() as f64;
        Self { queens, diagonals, planes, found: placements, placements, classes, largest_class }
    }

    /// The side with only this many of its classes.
    pub fn keeping(self, classes: usize) -> Self {
        let placements = self.placements * classes as f64 / self.classes;
        Self { placements, classes: classes as f64, ..self }
    }

    pub fn building(self) -> f64 {
        PLACEMENT * (self.found + self.placements) / 2.0 + 30.0 * self.classes + 4000.0
    }

    /// Its size once built, either way.
    pub fn bytes(self) -> f64 {
        self.placements * (9.0 + self.planes / 8.0)
            + 8.0 * self.classes
            + 33.0 * self.planes
            + 500.0
    }

    /// What it takes meanwhile.
    pub fn building_bytes(self) -> f64 {
        64.0 * self.placements
    }
}

fn square(x: f64) -> f64 {
    x * x
}

/// The cheaper form for a join, and its cost.
pub(super) fn join(listed: Side, packed: Side) -> (Form, f64) {
    // The dense kernel does not check its sums: a class of at most 7! placements cannot fill a
    // 16-bit tally with one layer, and the product of the two classes bounds a cell.
    let largest_cell = listed.largest_class * packed.largest_class;
    let dense_fits = listed.queens <= 7 && largest_cell <= f64::from(u32::MAX);
    let (dense, sparse) = (dense(listed, packed), sparse(listed, packed));
    if dense_fits && dense <= sparse { (Form::Dense, dense) } else { (Form::Sparse, sparse) }
}

/// Filling the listed side's trie for one vector.
fn fill(listed: Side) -> f64 {
    3.0 * listed.planes + (0.15 * listed.placements).min(20.0 * listed.placements.sqrt()) + CALL
}

fn dense(listed: Side, packed: Side) -> f64 {
    let groups = (packed.classes / GROUP as f64).ceil();
    let layers = (1.2 * packed.placements / packed.classes.max(1.0) / 8.0 + 0.5).max(1.0);
    let layer = fill(listed) + 4.2 * listed.placements + 12.0 * listed.classes;
    groups * (layers * layer + 14.0 * listed.classes)
}

fn sparse(listed: Side, packed: Side) -> f64 {
    let diagonals = (listed.diagonals + packed.diagonals) / 2.0 + 1.0;
    let blocks = (packed.placements / 256.0).ceil().max(1.0);
    let on_long_diagonal = |side: Side| (1.3 * side.queens as f64 / diagonals).min(0.9);
    let kept_by_halving = 1.0 - on_long_diagonal(listed) * on_long_diagonal(packed);
    let tested: f64 = (0..(blocks as u64).ilog2()).map(|_| kept_by_halving).product();
    let survive = (0..listed.queens)
        .map(|i| square((1.0 - packed.queens as f64 / (diagonals - i as f64).max(1.0)).max(0.05)));
    let survivors = listed.placements * packed.placements * survive.product::<f64>();
    blocks * (fill(listed) + listed.placements * (0.4 + 7.5 * tested))
        + 10.5 * survivors
        + 0.25 * packed.classes * listed.classes
}
