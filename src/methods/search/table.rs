//! The moves of the search by [`words`](super::words), which takes any rules.
//!
//! The squares are packed so that each word lies on one line, and so takes one queen at most. A
//! *move* puts a queen on a square, or queens on a whole orbit to build a symmetric placement.

use rustc_hash::FxHashMap;

use crate::problem::{AttackTable, Rules, Square};

/// A word's number, and some of its squares.
pub(super) type Word = (usize, u64);

pub(super) struct MoveTable {
    /// The squares of each word, by bit.
    pub words: Vec<Vec<Square>>,
    pub attacks: AttackTable,
    /// For each word and bit, the queens of its move.
    pub queens: Vec<Vec<usize>>,
    /// For each word, the squares that are left if it takes no queen: its orbits all go.
    pub left_by_empty: Vec<Box<[u64]>>,
    /// The queens of a move, if that is the same for all.
    pub uniform: Option<usize>,
}

impl MoveTable {
    /// More than these do not fit even in full words, where each pair of squares takes a bit.
    pub fn max_squares(max_bytes: usize) -> usize {
        max_bytes.saturating_mul(8).isqrt()
    }

    /// For orbits that do not attack themselves, under symmetries that keep the moves. `None` if
    /// that takes more than `max_bytes`.
    pub fn new<'a>(
        orbits: impl Iterator<Item = &'a [Square]> + Clone,
        rules: &Rules,
        max_bytes: usize,
    ) -> Option<Self> {
        let squares = orbits.clone().flatten().count();
        let words = (squares <= Self::max_squares(max_bytes))
            .then(|| pack(orbits.clone().flatten().copied().collect(), rules))
            .filter(|words| squares * words.len() <= max_bytes / size_of::<u64>())?;
        let numbered = words.iter().enumerate().flat_map(|(word, squares)| {
            squares.iter().enumerate().map(move |(bit, &square)| (square, (word, bit)))
        });
        let places: FxHashMap<_, _> = numbered.collect();
        let all: Box<[u64]> = words.iter().map(|word| u64::MAX >> (64 - word.len())).collect();
        let mut queens: Vec<_> = words.iter().map(|word| vec![0; word.len()]).collect();
        let mut left_by_empty = vec![all; words.len()];
        for orbit in orbits.clone() {
            let own = || orbit.iter().map(|square| places[square]);
            for (word, bit) in own() {
                queens[word][bit] = orbit.len();
                own().for_each(|(other, bit)| left_by_empty[word][other] &= !(1 << bit));
            }
        }
        let attacks = AttackTable::of_orbits(rules, &words, orbits.clone());
        let sizes = orbits.map(<[_]>::len);
        let uniform = sizes.clone().min().filter(|&least| Some(least) == sizes.max());
        Some(Self { words, attacks, queens, left_by_empty, uniform })
    }

    pub fn bytes(&self) -> usize {
        let squares: usize = self.words.iter().map(Vec::len).sum();
        self.attacks.bytes() + squares * size_of::<(usize, Square)>()
    }
}

/// Along whichever of the first three families needs the fewest words, and from its middle line out: a queen there
/// attacks the most.
fn pack(squares: Vec<Square>, rules: &Rules) -> Vec<Vec<Square>> {
    let along = |family: usize| {
        let mut lined: Vec<_> = squares.iter().map(|&s| (rules.spot(s)[family], s)).collect();
        lined.sort_unstable();
        let words = lined.chunk_by(|a, b| a.0 == b.0).flat_map(|line| line.chunks(64));
        words.map(|word| word.iter().map(|&(_, square)| square).collect()).collect()
    };
    let packings = [0, 1, 2].map(along);
    let words: Vec<Vec<Square>> = packings.into_iter().min_by_key(Vec::len).unwrap_or_default();
    let last = words.len().saturating_sub(1);
    let mut numbered: Vec<_> = words.into_iter().enumerate().collect();
    numbered.sort_by_key(|(number, _)| (2 * number).abs_diff(last));
    numbered.into_iter().map(|(_, word)| word).collect()
}
