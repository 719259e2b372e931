//! A group as a graph: its squares are the vertices, and those that attack are neighbours.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Sub};

use crate::bits::members;
use crate::problem::{AttackTable, Rules, Square};

/// The most squares in a [`Graph`].
pub(super) const MAX_SQUARES: usize = 512;

/// Above this many neighbours, a square's fill is not worked out: it is taken as the worst.
const MAX_FILL_DEGREE: usize = 32;

/// Some of a graph's squares, a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Set([u64; MAX_SQUARES / 64]);

impl Set {
    pub fn of(square: usize) -> Self {
        let mut set = Self::default();
        set.0[square / 64] = 1 << (square % 64);
        set
    }

    pub fn words(self) -> impl Iterator<Item = u64> {
        self.0.into_iter()
    }

    pub fn is_empty(self) -> bool {
        self.0.into_iter().fold(0, u64::bitor) == 0
    }

    pub fn len(self) -> usize {
        self.0.into_iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn first(self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(64 * word + self.0[word].trailing_zeros() as usize)
    }

    pub fn iter(self) -> impl Iterator<Item = usize> {
        (0..self.0.len())
            .flat_map(move |word| members(self.0[word]).map(move |bit| 64 * word + bit))
    }
}

impl FromIterator<usize> for Set {
    fn from_iter<I: IntoIterator<Item = usize>>(squares: I) -> Self {
        squares.into_iter().map(Self::of).fold(Self::default(), Self::bitor)
    }
}

impl BitOr for Set {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl BitAnd for Set {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl Sub for Set {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & !other.0[word]))
    }
}

/// Its squares are numbered in the order in which to branch on them.
pub(super) struct Graph {
    /// For each square, what a queen there rules out: its neighbours and itself.
    pub attacks: Vec<Set>,
}

impl Graph {
    pub fn new(squares: &[Square], rules: &Rules) -> Self {
        let mut order = elimination_order(attacks(squares, rules));
        order.reverse();
        let ordered: Vec<_> = order.into_iter().map(|square| squares[square]).collect();
        Self { attacks: attacks(&ordered, rules) }
    }

    pub fn all(&self) -> Set {
        (0..self.attacks.len()).collect()
    }

    /// The squares that queens on all of `squares` would rule out.
    pub fn attacked(&self, squares: Set) -> Set {
        squares.iter().fold(Set::default(), |attacked, square| attacked | self.attacks[square])
    }

    /// The groups that `squares` fall into.
    pub fn groups(&self, mut squares: Set) -> impl Iterator<Item = Set> {
        std::iter::from_fn(move || {
            let (before, mut reached) = (squares, self.attacks[squares.first()?] & squares);
            loop {
                squares = squares - reached;
                if reached.is_empty() || squares.is_empty() {
                    return Some(before - squares);
                }
                reached = self.attacked(reached) & squares;
            }
        })
    }
}

fn attacks(squares: &[Square], rules: &Rules) -> Vec<Set> {
    let words: Vec<_> = squares.chunks(64).map(Vec::from).collect();
    let (table, all) = (AttackTable::new(rules, &words), Set::from_iter(0..squares.len()));
    let attacked = |square: usize| {
        let spared = table.spared((square / 64, square % 64));
        all - Set(from_fn(|word| spared.get(word).copied().unwrap_or(0)))
    };
    (0..squares.len()).map(attacked).collect()
}

/// The min-fill order. To eliminate a square is to take it out and join its neighbours to each
/// other; the square that adds the fewest edges goes first. Those that go last separate the rest.
fn elimination_order(mut near: Vec<Set>) -> Vec<usize> {
    let attacked: Vec<_> = near.iter().map(|near| near.len()).collect();
    let cost = |near: &[Set], square: usize| {
        let degree = near[square].len();
        let missing = |other: usize| (near[square] - near[other]).len();
        let fill = if degree > MAX_FILL_DEGREE {
            degree * degree
        } else {
            near[square].iter().map(missing).sum()
        };
        (fill, degree, attacked[square], square)
    };
    let mut costs: Vec<_> = (0..near.len()).map(|square| Some(cost(&near, square))).collect();
    std::iter::from_fn(|| {
        let &(.., square) = costs.iter().flatten().min()?;
        costs[square] = None;
        let others = near[square] - Set::of(square);
        others.iter().for_each(|other| near[other] = (near[other] | others) - Set::of(square));
        others.iter().for_each(|other| costs[other] = Some(cost(&near, other)));
        Some(square)
    })
    .collect()
}
