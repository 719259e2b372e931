//! One shape of the n-queens split: which rows and columns to visit, and their weights.
//!
//! Write light's even rows, odd rows, even columns and odd columns as X1, X2, Y1 and Y2, and give
//! each set a *key* that rotating or reversing it does not change.
//!
//! **Even n.** A mirror swaps the colours, which halves the shapes. The four symmetries that keep
//! the colours can each bring another of the four sets to the front, so only terms where X1 has
//! the largest key are visited, with weight 4 / (the sets that tie for it).
//!
//! **Sliding.** On a plain even board, move the top row to the bottom. The colour that has no queen
//! on that row has merely slid up, so its table is the same, and the choice of rows is still one of
//! this shape, with the same keys. Walking round all n rotations therefore costs one join a step
//! where it would cost two. Every other step has odd and even rows exchanged; those choices are the
//! mirror images of ordinary ones, so each walk also stands for the walk of its mirror image.
//!
//! **Odd n.** All eight symmetries keep the colours. One mirror halves the choices of rows, the
//! other halves Y1, and the transpose lets X1's key be at least Y1's, with weight 2 / (ties).

mod cost;

use std::iter::successors;

use crate::methods::split::join::Form;
use crate::methods::split::sets::{self, Set, reversed, rotated};
use crate::methods::split::shape::Shape;
use crate::methods::split::sub_board::SubBoard;

/// Which of the arguments above a board allows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Gain {
    None,
    Odd,
    Even { sliding: bool },
}

/// A multiple of every number of ties, so that weights are whole.
pub(super) const SHARES: u32 = 12;

impl Gain {
    pub fn slides(self) -> bool {
        self == Self::Even { sliding: true }
    }

    /// How many times each placement is counted, when a term weighs `SHARES / ties`.
    pub fn scale(self) -> u32 {
        match self {
            Self::None => SHARES,
            Self::Odd | Self::Even { sliding: true } => SHARES / 2,
            Self::Even { sliding: false } => SHARES / 4,
        }
    }
}

/// The sets of one size in the even or the odd family, in classes under rotation.
struct Necklace {
    /// The least of them.
    set: Set,
    sets: usize,
    key: Set,
}

/// The sets of light's columns of one parity that are visited with some X1.
pub(super) struct Columns {
    /// With their weights; those whose key ties with X1's come last.
    pub sets: Vec<(Set, u32)>,
    pub untied: usize,
}

/// One choice of rows: for each colour, light first, its even rows and its odd rows.
pub(super) struct Choice {
    pub rows: [[Set; 2]; 2],
    pub weight: u32,
}

pub(super) struct Case {
    shape: Shape,
    gain: Gain,
    /// The number of even rows and of odd rows, and their necklaces; then the same for columns.
    lens: [usize; 2],
    necklaces: [Vec<Necklace>; 2],
    col_lens: [usize; 2],
    col_necklaces: [Vec<Necklace>; 2],
    /// For each colour.
    pub forms: [Form; 2],
}

/// For each colour, the sub-board on the even columns, which is listed, and the one that is packed.
pub(super) const SIDES: [[usize; 2]; 2] = [[0, 3], [2, 1]];

impl Case {
    pub fn new(boards: &[SubBoard; 4], shape: Shape, gain: Gain) -> Self {
        // Every line has a queen.
        let lens = [0, 1].map(|parity| shape[2 * parity] + shape[2 * parity + 1]);
        let col_lens = [0, 1].map(|parity| shape[parity] + shape[parity + 2]);
        let [necklaces, col_necklaces] = Default::default();
        let mut case =
            Self { shape, gain, lens, necklaces, col_lens, col_necklaces, forms: [Form::Dense; 2] };
        [case.necklaces, case.col_necklaces] = [lens, col_lens]
            .map(|lens| [0, 1].map(|parity| case.necklaces_of(lens[parity], shape[3 * parity])));
        case.forms = case.cheapest_forms(boards);
        case
    }

    fn necklaces_of(&self, len: usize, size: usize) -> Vec<Necklace> {
        let least = sets::of_size(len, size).filter(|&set| least_rotation(set, len) == set);
        least
            .map(|set| Necklace { set, sets: rotations(set, len).count(), key: self.key(set, len) })
            .collect()
    }

    /// Whether the mirror that swaps the colours maps this shape to itself.
    fn is_balanced(&self) -> bool {
        matches!(self.gain, Gain::Even { .. }) && self.shape[0] == self.shape[1]
    }

    fn key(&self, set: Set, len: usize) -> Set {
        let key = |set| least_rotation(set, len).min(least_rotation(reversed(set, len), len));
        if self.is_balanced() { key(set).min(key(sets::full(len) ^ set)) } else { key(set) }
    }

    /// Whether X1's key must be at least that of the lines of this parity: their columns, and for
    /// the odd parity their rows too.
    fn is_bounded(&self, parity: usize) -> bool {
        matches!((self.gain, parity), (Gain::Even { .. }, _) | (Gain::Odd, 0))
    }

    /// The choices of light's rows that count as much as `rows`, apart from sliding.
    fn images(&self, rows: [Set; 2]) -> impl Iterator<Item = [Set; 2]> + Clone {
        let [even, odd] = [0, 1].map(|parity| reversed(rows[parity], self.lens[parity]));
        let mirror = match self.gain {
            Gain::Odd => Some([even, odd]),
            // The image has its parities exchanged; this is the next step of its walk.
            Gain::Even { sliding: true } => Some([even, rotated(odd, self.lens[1])]),
            Gain::Even { sliding: false } | Gain::None => None,
        };
        let kept = std::iter::once(rows).chain(mirror);
        let swapped = kept.clone().filter(|_| self.is_balanced()).map(|rows| self.others(rows));
        kept.chain(swapped)
    }

    fn others(&self, rows: [Set; 2]) -> [Set; 2] {
        [0, 1].map(|parity| sets::full(self.lens[parity]) ^ rows[parity])
    }

    fn least_rotations(&self, rows: [Set; 2]) -> [Set; 2] {
        [0, 1].map(|parity| least_rotation(rows[parity], self.lens[parity]))
    }

    /// Every second step of the walk from `start`; or only `start`, where nothing slides.
    fn walk(&self, start: [Set; 2]) -> impl Iterator<Item = [Set; 2]> {
        successors(Some(start), move |rows| {
            let next = rows.map(|set| rotated(set, self.lens[1]));
            (self.gain.slides() && next != start).then_some(next)
        })
    }

    /// The units' necklaces, each with its cost.
    pub fn units(&self, boards: &[SubBoard; 4]) -> impl Iterator<Item = ([usize; 2], f64)> {
        // Images move both sets alike, so each necklace's images can be found by itself.
        let images = [0, 1].map(|parity| -> Vec<Vec<_>> {
            let least = |rows: [Set; 2]| least_rotation(rows[parity], self.lens[parity]);
            let alone = |set| if parity == 0 { [set, 0] } else { [0, set] };
            self.necklaces[parity]
                .iter()
                .map(|necklace| self.images(alone(necklace.set)).map(least).collect())
                .collect()
        });
        let mut units = Vec::new();
        for (i, even) in self.necklaces[0].iter().enumerate() {
            let (choice, building) = self.costs(boards, even.key);
            for (j, odd) in self.necklaces[1].iter().enumerate() {
                let (own, images) = ((&even.set, &odd.set), images[0][i].iter().zip(&images[1][j]));
                if (!self.is_bounded(1) || odd.key <= even.key)
                    && images.clone().all(|image| own <= image)
                {
                    let choices = (even.sets * odd.sets) as f64
                        / images.filter(|&image| image == own).count() as f64;
                    units.push(([i, j], choices * choice + odd.sets as f64 * building));
                }
            }
        }
        units.into_iter()
    }

    /// The sets of light's even columns and of its odd columns to visit, for X1 in a necklace.
    pub fn columns(&self, necklace: usize) -> [Columns; 2] {
        let bound = self.necklaces[0][necklace].key;
        [0, 1].map(|parity| {
            let (len, mirror) = (self.col_lens[parity], self.gain == Gain::Odd && parity == 0);
            let (mut untied, mut tied) = (Vec::new(), Vec::new());
            for necklace in &self.col_necklaces[parity] {
                let sets = rotations(necklace.set, len);
                let sets =
                    sets.filter_map(|set| Some((set, sets::mirror_weight(set, len, mirror)?)));
                if !self.is_bounded(parity) || necklace.key < bound {
                    untied.extend(sets);
                } else if necklace.key == bound {
                    tied.extend(sets);
                }
            }
            Columns { untied: untied.len(), sets: [untied, tied].concat() }
        })
    }

    /// How many of X1 and X2 have X1's key.
    pub fn row_ties(&self, [even, odd]: [usize; 2]) -> u32 {
        1 + u32::from(
            self.is_bounded(1) && self.necklaces[0][even].key == self.necklaces[1][odd].key,
        )
    }

    /// A unit's choices of rows, each walk's in order.
    pub fn choices(&self, necklaces: [usize; 2]) -> Vec<Choice> {
        let [evens, odds] = [0, 1].map(|parity| {
            rotations(self.necklaces[parity][necklaces[parity]].set, self.lens[parity])
                .collect::<Vec<_>>()
        });
        let shapes =
            if matches!(self.gain, Gain::Even { .. }) && !self.is_balanced() { 2 } else { 1 };
        let mut choices = Vec::new();
        for start in evens.iter().flat_map(|&even| odds.iter().map(move |&odd| [even, odd])) {
            // Each walk is known by its least choice; the least of these walks stands for all.
            let least = |rows| (self.least_rotations(rows), self.walk(rows).min().unwrap_or(rows));
            let mut walks: Vec<_> = self.images(start).map(least).collect();
            walks.sort_unstable();
            walks.dedup();
            if walks[0].1 != start {
                continue;
            }
            let weight = shapes * walks.len() as u32;
            for light in self.walk(start) {
                let rows = [light, self.others(light)];
                choices.push(Choice { rows, weight });
                if self.gain.slides() {
                    // The top row moves to the extra row below the board.
                    let slid = rows.map(|[even, odd]| [rotated(even, self.lens[0]) << 1, odd]);
                    choices.push(Choice { rows: slid, weight });
                }
            }
        }
        choices
    }
}

/// The distinct rotations of a set.
fn rotations(set: Set, len: usize) -> impl Iterator<Item = Set> {
    successors(Some(set), move |&last| Some(rotated(last, len)).filter(|&next| next != set))
}

fn least_rotation(set: Set, len: usize) -> Set {
    rotations(set, len).min().unwrap_or(set)
}
