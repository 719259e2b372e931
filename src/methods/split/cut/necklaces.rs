//! Which of light's rows and columns `split-full-1` visits in one shape, and with what weights.
//!
//! Light's lines are four sets: its even rows, odd rows, even columns and odd columns. Each is a
//! string of bits, and its *necklace* is that string with all its rotations: 0011, 1001, 1100 and
//! 0110 are one. Its *bracelet* takes in their mirror images too, and is known by its least string.
//! No symmetry of the board changes the four bracelets; it only permutes them.
//!
//! **Even n.** A mirror swaps the colours, which halves the shapes. Of the four symmetries that
//! keep the colours, one takes each of the four sets to the even rows. So it is enough to visit
//! the terms in which the even rows have the largest bracelet, each with weight 4 / ties, where the
//! *ties* are the sets that have that bracelet.
//!
//! On a plain even board, a unit also holds the mirror images of its two necklaces, which
//! [sliding](mod@crate::methods::split::full) passes through anyway; and it counts everything
//! twice.
//!
//! **Odd n.** All eight symmetries keep the colours. One mirror halves the choices of rows, the
//! other halves the even columns, and the transpose lets the even rows' bracelet be at least the
//! even columns', with weight 2 / ties.
//!
//! **Semi-queens** have only the half turn and the two transposes. On an even board those are the
//! four that keep the colours. On an odd one the half turn halves the rows, and nothing the columns.
//!
//! Any order of the bracelets would do. The [twin](Pick) reverses it.

use super::shape::SplitShape;
use super::symmetries::Symmetries;
use crate::methods::Pick;
use crate::methods::split::sets::{self, LineSet, reversed, rotations};

pub(crate) struct Necklace {
    pub least: LineSet,
    /// How many different rotations it has.
    pub sets: usize,
    pub bracelet: LineSet,
}

/// A set of light's columns of one parity that is visited.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct ColumnSet {
    pub set: LineSet,
    /// Whether its bracelet ties with the even rows'.
    pub is_tied: bool,
    /// 2 if it also stands for its mirror image.
    pub weight: u32,
}

/// Light's even rows and its odd rows.
pub(crate) type RowPair = [LineSet; 2];

pub(crate) struct FullShape {
    pub queens: SplitShape,
    symmetries: Symmetries,
    /// For each parity, the number of rows and the necklaces of light's; then the same for columns.
    pub row_lens: [usize; 2],
    pub rows: [Vec<Necklace>; 2],
    col_lens: [usize; 2],
    cols: [Vec<Necklace>; 2],
}

impl FullShape {
    pub(super) fn new(queens: SplitShape, symmetries: Symmetries, pick: Pick) -> Self {
        // Every line has a queen.
        let row_lens = [0, 1].map(|parity| queens[2 * parity] + queens[2 * parity + 1]);
        let col_lens = [0, 1].map(|parity| queens[parity] + queens[parity + 2]);
        let [rows, cols] = Default::default();
        let mut shape = Self { queens, symmetries, row_lens, rows, col_lens, cols };
        [shape.rows, shape.cols] = [row_lens, col_lens]
            .map(|lens| [0, 1].map(|parity| shape.necklaces(lens[parity], queens[3 * parity])));
        if pick == Pick::Twin {
            let necklaces = shape.rows.iter_mut().chain(&mut shape.cols).flatten();
            necklaces.for_each(|necklace| necklace.bracelet = !necklace.bracelet);
        }
        shape
    }

    fn necklaces(&self, len: usize, size: usize) -> Vec<Necklace> {
        let bracelet = |set| bracelet(set, len);
        let necklace = |least| Necklace {
            least,
            sets: rotations(least, len).count(),
            // Where the colours can be swapped, a set must share its bracelet with its complement.
            bracelet: bracelet(least).min(bracelet(if self.is_balanced() {
                sets::full(len) ^ least
            } else {
                least
            })),
        };
        sets::of_size(len, size)
            .filter(|&set| least_rotation(set, len) == set)
            .map(necklace)
            .collect()
    }

    fn is_even(&self) -> bool {
        matches!(self.symmetries, Symmetries::Even { .. })
    }

    fn is_odd(&self) -> bool {
        matches!(self.symmetries, Symmetries::Odd { .. })
    }

    /// Whether the mirror that swaps the colours maps this shape to itself.
    fn is_balanced(&self) -> bool {
        self.symmetries.swaps_colours() && self.queens[0] == self.queens[1]
    }

    /// Whether the even rows' bracelet must be at least that of the other sets of this parity.
    fn is_bounded(&self, parity: usize) -> bool {
        self.is_even() || (self.is_odd() && parity == 0)
    }

    /// Whether a mirror halves the sets of columns of this parity.
    fn is_halved(&self, parity: usize) -> bool {
        (self.symmetries, parity) == (Symmetries::Odd { mirrors: true }, 0)
    }

    /// `rows`, with their mirror image if `mirrored`, and with the colours swapped if that keeps
    /// the shape.
    fn images(&self, rows: RowPair, mirrored: bool) -> impl Iterator<Item = RowPair> {
        let image = [0, 1].map(|parity| reversed(rows[parity], self.row_lens[parity]));
        let kept = std::iter::once(rows).chain(mirrored.then_some(image));
        let swapped = kept.clone().filter(|_| self.is_balanced()).map(|rows| self.dark_rows(rows));
        kept.chain(swapped)
    }

    pub fn dark_rows(&self, light: RowPair) -> RowPair {
        [0, 1].map(|parity| sets::full(self.row_lens[parity]) ^ light[parity])
    }

    /// The choices of light's rows that a symmetry gives the same count as `rows`, and that are
    /// therefore in the same unit. Some may come twice.
    pub fn equivalents(&self, rows: RowPair) -> impl Iterator<Item = RowPair> {
        self.images(rows, self.is_odd())
    }

    /// How many times a unit counts each of its choices of rows.
    pub fn repeats(&self) -> u32 {
        let stands_for_swapped_shape = self.symmetries.swaps_colours() && !self.is_balanced();
        1 << (u32::from(stands_for_swapped_shape) + u32::from(self.symmetries.slides()))
    }

    /// The pairs of necklaces that are units: of those that are each other's images, the least.
    /// Each comes with its choices of rows, divided by the symmetries that map it to itself.
    pub(super) fn necklace_pairs(&self) -> Vec<([usize; 2], f64)> {
        let mirrored = self.is_odd() || self.symmetries.slides();
        // A symmetry moves the two sets independently, so each necklace's images are found once.
        let images = [0, 1].map(|parity| -> Vec<Vec<_>> {
            let least = |rows: RowPair| least_rotation(rows[parity], self.row_lens[parity]);
            let alone = |set| if parity == 0 { [set, 0] } else { [0, set] };
            let images = |necklace: &Necklace| {
                self.images(alone(necklace.least), mirrored).map(least).collect()
            };
            self.rows[parity].iter().map(images).collect()
        });
        let mut pairs = Vec::new();
        for (i, even) in self.rows[0].iter().enumerate() {
            for (j, odd) in self.rows[1].iter().enumerate() {
                let (own, images) =
                    ((&even.least, &odd.least), images[0][i].iter().zip(&images[1][j]));
                let is_visited = !self.is_bounded(1) || odd.bracelet <= even.bracelet;
                if is_visited && images.clone().all(|image| own <= image) {
                    let fixed = images.filter(|&image| image == own).count();
                    pairs.push(([i, j], (even.sets * odd.sets) as f64 / fixed as f64));
                }
            }
        }
        pairs
    }

    fn visited_cols(&self, even_rows: usize, parity: usize) -> impl Iterator<Item = &Necklace> {
        let (bound, is_bounded) = (self.rows[0][even_rows].bracelet, self.is_bounded(parity));
        self.cols[parity].iter().filter(move |necklace| !is_bounded || necklace.bracelet <= bound)
    }

    /// About how many sets [`columns`](Self::columns) gives, without listing them.
    pub fn column_counts(&self, even_rows: usize) -> [usize; 2] {
        [0, 1].map(|parity| {
            let sets = self.visited_cols(even_rows, parity).map(|necklace| necklace.sets);
            sets.sum::<usize>().div_ceil(1 + usize::from(self.is_halved(parity)))
        })
    }

    /// Light's sets of even columns and of odd columns that go with a necklace of even rows.
    pub fn columns(&self, even_rows: usize) -> [Vec<ColumnSet>; 2] {
        [0, 1].map(|parity| {
            let (len, mut columns) = (self.col_lens[parity], Vec::new());
            for necklace in self.visited_cols(even_rows, parity) {
                let is_tied = self.is_bounded(parity)
                    && necklace.bracelet == self.rows[0][even_rows].bracelet;
                columns.extend(rotations(necklace.least, len).filter_map(|set| {
                    let weight = sets::mirror_weight(set, len, self.is_halved(parity))?;
                    Some(ColumnSet { set, is_tied, weight })
                }));
            }
            columns
        })
    }

    /// The ties among a unit's two sets of rows: 1 or 2.
    pub fn row_ties(&self, [even, odd]: [usize; 2]) -> u32 {
        1 + u32::from(
            self.is_bounded(1) && self.rows[0][even].bracelet == self.rows[1][odd].bracelet,
        )
    }
}

/// The least of a set's rotations and their mirror images.
pub(super) fn bracelet(set: LineSet, len: usize) -> LineSet {
    least_rotation(set, len).min(least_rotation(reversed(set, len), len))
}

fn least_rotation(set: LineSet, len: usize) -> LineSet {
    rotations(set, len).min().unwrap_or(set)
}
