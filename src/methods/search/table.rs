//! Who attacks whom, looked up: the form in which [`words`](super::words) takes any variant.
//!
//! The squares are packed into *words*, a bit for each. A word's squares lie on one line, so it
//! takes one queen at most. A queen's move is then one mask for each word: the squares that she
//! spares. Nothing here knows a piece or a surface, since the masks are made from the rules.
//!
//! A move may also put queens on a whole *orbit* of squares, and so build symmetric placements.

use rustc_hash::FxHashMap;

use crate::problem::{Family, Rules, Square};

/// A word's number, and some of its squares.
pub(super) type Word = (usize, u64);

/// A word's number, and a bit of it.
pub(super) type Place = (usize, usize);

pub(super) struct MoveTable {
    /// The squares of each word, by bit.
    pub words: Vec<Vec<Square>>,
    /// For each word and bit.
    pub moves: Vec<Vec<Move>>,
    /// For each word, the squares that are left if it takes no queen: its orbits all go.
    pub left_by_empty: Vec<Box<[u64]>>,
    /// The queens of a move, if that is the same for all.
    pub uniform: Option<usize>,
}

#[derive(Clone)]
pub(super) struct Move {
    pub queens: usize,
    /// For each word.
    pub spared: Box<[u64]>,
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
        rules: Rules,
        max_bytes: usize,
    ) -> Option<Self> {
        let squares = orbits.clone().flatten().count();
        let words = (squares <= Self::max_squares(max_bytes))
            .then(|| pack(orbits.clone().flatten().copied().collect(), rules))
            .filter(|words| squares * words.len() <= max_bytes / size_of::<u64>())?;
        let mut places = FxHashMap::default();
        let mut lines: FxHashMap<(usize, u64), Vec<Word>> = FxHashMap::default();
        for (word, squares) in words.iter().enumerate() {
            for (bit, &square) in squares.iter().enumerate() {
                places.insert(square, (word, bit));
                for line in rules.lines(square).into_iter().enumerate() {
                    let held = lines.entry(line).or_default();
                    match held.last_mut() {
                        Some((last, bits)) if *last == word => *bits |= 1 << bit,
                        _ => held.push((word, 1 << bit)),
                    }
                }
            }
        }

        let all: Box<[u64]> = words.iter().map(|word| u64::MAX >> (64 - word.len())).collect();
        let no_move = Move { queens: 0, spared: Box::default() };
        let mut moves: Vec<_> = words.iter().map(|w| vec![no_move.clone(); w.len()]).collect();
        let mut left_by_empty = vec![all.clone(); words.len()];
        for orbit in orbits.clone() {
            let mut spared = all.clone();
            for &queen in orbit {
                let on_lines = rules.lines(queen).into_iter().enumerate().flat_map(|l| &lines[&l]);
                on_lines.for_each(|&(word, bits)| spared[word] &= !bits);
                let leapt_to = rules.leaps(queen).filter_map(|end| places.get(&end));
                leapt_to.for_each(|&(word, bit)| spared[word] &= !(1 << bit));
            }
            let own = || orbit.iter().map(|square| places[square]);
            for (word, bit) in own() {
                moves[word][bit] = Move { queens: orbit.len(), spared: spared.clone() };
                own().for_each(|(other, bit)| left_by_empty[word][other] &= !(1 << bit));
            }
        }
        let sizes = orbits.map(<[_]>::len);
        let uniform = sizes.clone().min().filter(|&least| Some(least) == sizes.max());
        Some(Self { words, moves, left_by_empty, uniform })
    }

    pub fn bytes(&self) -> usize {
        let squares: usize = self.words.iter().map(Vec::len).sum();
        squares * (self.words.len() * size_of::<u64>() + size_of::<(Move, Square)>())
    }
}

/// Along the family that needs the fewest words, and from its middle line out: a queen there
/// attacks the most.
fn pack(squares: Vec<Square>, rules: Rules) -> Vec<Vec<Square>> {
    let along = |family: Family| {
        let mut lined: Vec<_> =
            squares.iter().map(|&s| (rules.lines(s)[family as usize], s)).collect();
        lined.sort_unstable();
        let words = lined.chunk_by(|a, b| a.0 == b.0).flat_map(|line| line.chunks(64));
        words.map(|word| word.iter().map(|&(_, square)| square).collect()).collect()
    };
    let packings = [Family::Row, Family::Column, Family::Rising].map(along);
    let words: Vec<Vec<Square>> = packings.into_iter().min_by_key(Vec::len).unwrap_or_default();
    let last = words.len().saturating_sub(1);
    let mut numbered: Vec<_> = words.into_iter().enumerate().collect();
    numbered.sort_by_key(|(number, _)| (2 * number).abs_diff(last));
    numbered.into_iter().map(|(_, word)| word).collect()
}
