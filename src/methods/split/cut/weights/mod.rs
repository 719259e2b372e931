//! The units' weights: what each cost the first release, in cycles, by that release's model.
//!
//! These formulas describe no code that still exists. They stay because they set the weights, the
//! order of `split-1`'s units and which way up it takes a rectangle. Even the order of their
//! additions counts, since floating-point numbers round; they use only arithmetic and square roots,
//! which every CPU rounds alike. Today's costs are in
//! [`cost`](crate::methods::split::cost).

pub(super) mod full;
pub(super) mod partial;

use crate::methods::split::sets::falling;
use crate::methods::split::sub_board::SubBoard;

/// Tables were worked on sixteen counts at a time, and the costs below are for that many.
const SIXTEEN: usize = 16;
const ADDITION: f64 = 2.6;
const PRODUCT: f64 = 14.0;
const MOVE: f64 = 25.0;
const CALL: f64 = 80.0;

/// Weights from costs, small enough that the sum over 2^24 units fits in 64 bits.
pub(super) fn scaled(costs: &[f64]) -> Vec<u64> {
    let heaviest = costs.iter().copied().fold(0.0, f64::max);
    costs.iter().map(|cost| 1 + (cost / heaviest * 1e9) as u64).collect()
}

/// The expected size of one side of a join, if queens fell on diagonals independently.
#[derive(Clone, Copy)]
struct SideSize {
    queens: usize,
    /// The number of equally likely diagonals that would clash as often as the real ones do.
    effective_diagonals: f64,
    diagonals: f64,
    directions: usize,
    /// The placements before any classes are left out, and after.
    found: f64,
    placements: f64,
    classes: f64,
    /// The placements of rooks in one class.
    rooks: f64,
}

impl SideSize {
    /// `queens` queens among `rows` rows of a sub-board, in every class.
    fn new(board: &SubBoard, rows: usize, queens: usize) -> Self {
        let (long, short) = (board.rows().max(board.cols()), board.rows().min(board.cols()));
        let clashes: usize = (1..short).map(|gap| (long - gap) * (short - gap)).sum();
        let effective =
            (falling(long, 2) * falling(short, 2) / 2.0 / clashes.max(1) as f64).max(2.0);
        let free = board.free_squares() as f64 / (long * short).max(1) as f64;
        let directions = board.directions();
        let survive =
            (0..queens).map(|i| free * power((1.0 - i as f64 / effective).max(0.1), directions));
        let classes = falling(board.cols(), queens) / falling(queens, queens);
        let rooks = falling(rows, queens);
        let placements = classes * rooks * survive.product::<f64>();
        let diagonals = board.diagonals() as f64;
        Self {
            queens,
            effective_diagonals: effective,
            diagonals,
            directions,
            found: placements,
            placements,
            classes,
            rooks,
        }
    }

    /// The side with only this many of its classes.
    fn keeping(self, classes: usize) -> Self {
        let placements = self.placements * classes as f64 / self.classes;
        Self { placements, classes: classes as f64, ..self }
    }

    fn building(self) -> f64 {
        90.0 * (self.found + self.placements) / 2.0 + 30.0 * self.classes + 4000.0
    }

    fn bytes(self) -> f64 {
        self.placements * (9.0 + self.diagonals / 8.0)
            + 8.0 * self.classes
            + 33.0 * self.diagonals
            + 500.0
    }

    fn building_bytes(self) -> f64 {
        64.0 * self.placements
    }
}

/// A chance for one direction of diagonals, as one for all of them.
fn power(chance: f64, directions: usize) -> f64 {
    if directions == 2 { chance * chance } else { chance }
}

/// The join had a dense form and a sparse one. Whether it took the sparse one, and its cost.
fn join(listed: SideSize, packed: SideSize) -> (bool, f64) {
    let may_be_dense = listed.queens <= 7 && listed.rooks * packed.rooks <= f64::from(u32::MAX);
    let (dense, sparse) = (dense(listed, packed), sparse(listed, packed));
    if may_be_dense && dense <= sparse { (false, dense) } else { (true, sparse) }
}

fn for_each_vector(listed: SideSize) -> f64 {
    3.0 * listed.diagonals + (0.15 * listed.placements).min(20.0 * listed.placements.sqrt()) + CALL
}

fn dense(listed: SideSize, packed: SideSize) -> f64 {
    let vectors = (packed.classes / 32.0).ceil();
    let layers = (1.2 * packed.placements / packed.classes.max(1.0) / 8.0 + 0.5).max(1.0);
    let layer = for_each_vector(listed) + 4.2 * listed.placements + 12.0 * listed.classes;
    vectors * (layers * layer + 14.0 * listed.classes)
}

fn sparse(listed: SideSize, packed: SideSize) -> f64 {
    let diagonals = (listed.effective_diagonals + packed.effective_diagonals) / 2.0 + 1.0;
    let blocks = (packed.placements / 256.0).ceil().max(1.0);
    let on_long_diagonal = |side: SideSize| (1.3 * side.queens as f64 / diagonals).min(0.9);
    let kept_by_halving = 1.0 - on_long_diagonal(listed) * on_long_diagonal(packed);
    let tested: f64 = (0..(blocks as u64).ilog2()).map(|_| kept_by_halving).product();
    let survive = (0..listed.queens)
        .map(|i| (1.0 - packed.queens as f64 / (diagonals - i as f64).max(1.0)).max(0.05))
        .map(|chance| power(chance, listed.directions));
    let survivors = listed.placements * packed.placements * survive.product::<f64>();
    blocks * (for_each_vector(listed) + listed.placements * (0.4 + 7.5 * tested))
        + 10.5 * survivors
        + 0.25 * packed.classes * listed.classes
}
