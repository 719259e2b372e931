//! Who attacks whom. This file alone says so.
//!
//! The board is ruled with *families* of parallel lines. Two queens attack each other if they share
//! a line, or if they are amazons a knight's *leap* apart. Attacks pass over blocked squares.
//!
//! On a torus a diagonal leaves by one edge and comes back by the opposite one, until it closes.
//! So there are gcd(rows, cols) of each family: on 4 x 6 just two, of twelve squares each.
//!
//! A method whose arithmetic builds on these lines, as shifting masks does, is tested against them.

use std::fmt;

use num_integer::Integer;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Board, Piece, Square, Symmetry};

/// The lines of one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Family {
    Row,
    Column,
    /// The diagonals that rise to the right, as a1 to h8 does.
    Rising,
    Falling,
}

impl Family {
    pub const ALL: [Self; 4] = [Self::Row, Self::Column, Self::Rising, Self::Falling];

    /// The linear form that is constant along each of the family's lines.
    #[inline(always)]
    pub const fn form(self, row: i64, col: i64) -> i64 {
        match self {
            Self::Row => row,
            Self::Column => col,
            Self::Rising => row + col,
            Self::Falling => row - col,
        }
    }
}

/// The piece, and the surface that it stands on. The default is the classic game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Variant {
    pub piece: Piece,
    pub is_torus: bool,
}

impl Variant {
    /// Queens on a board with edges.
    pub const CLASSIC: Self = Self { piece: Piece::Queen, is_torus: false };

    pub fn is_classic(self) -> bool {
        self == Self::CLASSIC
    }

    /// The families whose lines the piece attacks along.
    pub fn families(self) -> &'static [Family] {
        &Family::ALL[..if self.piece == Piece::SemiQueen { 3 } else { 4 }]
    }

    /// The steps, down and across, by which the piece attacks a square that is on none of its lines.
    pub fn leaps(self) -> &'static [[i64; 2]] {
        const KNIGHT: [[i64; 2]; 8] =
            [[-2, -1], [-2, 1], [-1, -2], [-1, 2], [1, -2], [1, 2], [2, -1], [2, 1]];
        if self.piece == Piece::Amazon { &KNIGHT } else { &[] }
    }

    /// Whether `symmetry` maps the piece's moves onto themselves.
    pub fn has(self, symmetry: Symmetry) -> bool {
        use Symmetry::{AntiTranspose, HalfTurn, Identity, Transpose};
        self.piece != Piece::SemiQueen
            || matches!(symmetry, Identity | HalfTurn | Transpose | AntiTranspose)
    }
}

/// As in "semi-queens on a torus".
impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}s{}", self.piece, if self.is_torus { " on a torus" } else { "" })
    }
}

/// The lines and leaps of one board.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rules {
    variant: Variant,
    rows: u64,
    cols: u64,
    /// On a torus, how many diagonals each family has. Else 0.
    diagonals: u64,
}

impl Rules {
    /// For a board with no side above 10^18.
    pub fn new(variant: Variant, rows: u64, cols: u64) -> Self {
        Self { variant, rows, cols, diagonals: if variant.is_torus { rows.gcd(&cols) } else { 0 } }
    }

    /// For queens on a board with edges, of any size.
    pub fn classic() -> Self {
        Self::new(Variant::CLASSIC, Board::MAX_SIDE, Board::MAX_SIDE)
    }

    pub fn variant(self) -> Variant {
        self.variant
    }

    /// A bound on the queens that fit: the lines of the family that has fewest.
    pub fn capacity(self) -> u64 {
        let shorter = self.rows.min(self.cols);
        if self.variant.is_torus { shorter.min(self.diagonals) } else { shorter }
    }

    /// The square's line in each [`Family`], as a number below the rows plus the columns.
    ///
    /// A semi-queen has her rising line again in the falling one's place, so that comparing all
    /// four is right for every piece.
    #[inline(always)]
    pub fn lines(self, square: Square) -> [u64; 4] {
        let mut lines = Family::ALL.map(|f| f.form(square.row() as i64, square.col() as i64));
        lines[Family::Falling as usize] += self.cols as i64;
        let [row, col, mut rising, mut falling] = lines.map(|line| line as u64);
        if self.diagonals > 0 {
            (rising, falling) = (rising % self.diagonals, falling % self.diagonals);
        }
        [row, col, rising, if self.variant.piece == Piece::SemiQueen { rising } else { falling }]
    }

    /// The other squares that are a leap away. On a small torus, one may come several times.
    #[inline]
    pub fn leaps(self, from: Square) -> impl Iterator<Item = Square> {
        let along = move |start: u64, step: i64, side: u64| {
            let end = start as i64 + step;
            let end = if self.variant.is_torus { end.rem_euclid(side as i64) } else { end };
            u64::try_from(end).ok().filter(|&end| end < side)
        };
        let ends = self.variant.leaps().iter().filter_map(move |&[down, across]| {
            let row = along(from.row(), down, self.rows)?;
            Some(Square::new(row, along(from.col(), across, self.cols)?))
        });
        ends.filter(move |&end| end != from)
    }

    /// Whether queens on these squares attack each other, or the squares are one.
    pub fn clash(self, one: Square, other: Square) -> bool {
        self.lines(one).into_iter().zip(self.lines(other)).any(|(a, b)| a == b)
            || self.leaps(one).any(|end| end == other)
    }

    /// The first queen that an earlier one attacks, after the earliest such attacker. Linear time.
    pub fn first_attack(
        self,
        queens: impl IntoIterator<Item = Square>,
    ) -> Option<(Square, Square)> {
        // A bit for each line that holds a queen, in words of 64 lines that exist only once used.
        // That is far smaller than `Attacks`, and the attacker is looked for just once.
        let (mut held, mut earlier) = (FxHashMap::<u64, u64>::default(), Vec::new());
        let mut leapt_to = FxHashSet::default();
        for queen in queens {
            let mut is_attacked = leapt_to.contains(&queen);
            for (family, line) in (0..).zip(self.lines(queen)) {
                let word = held.entry(line / 64 * 4 + family).or_default();
                is_attacked |= *word >> (line % 64) & 1 == 1;
                *word |= 1 << (line % 64);
            }
            if is_attacked {
                let attackers = earlier.into_iter().filter(|&other| self.clash(other, queen));
                return Some((attackers.min()?, queen));
            }
            leapt_to.extend(self.leaps(queen));
            earlier.push(queen);
        }
        None
    }
}

/// The squares that some queens attack, on a board of any size.
#[derive(Clone, Debug)]
pub(crate) struct Attacks {
    rules: Rules,
    /// For each family, the queen on each line that has one.
    holders: [FxHashMap<u64, Square>; 4],
}

impl Attacks {
    pub fn new(rules: Rules) -> Self {
        Self { rules, holders: Default::default() }
    }

    pub fn add(&mut self, queen: Square) {
        for (holders, line) in self.holders.iter_mut().zip(self.rules.lines(queen)) {
            holders.insert(line, queen);
        }
    }

    /// Takes off a queen who shares no line with another.
    pub fn remove(&mut self, queen: Square) {
        for (holders, line) in self.holders.iter_mut().zip(self.rules.lines(queen)) {
            holders.remove(&line);
        }
    }

    /// The first queen, in reading order, who attacks the square or stands on it.
    pub fn attacker(&self, square: Square) -> Option<Square> {
        let lines = self.holders.iter().zip(self.rules.lines(square));
        let on_lines = lines.filter_map(|(holders, line)| holders.get(&line).copied());
        let by_row = &self.holders[Family::Row as usize];
        let leapers = self.rules.leaps(square).filter(|end| by_row.get(&end.row()) == Some(end));
        on_lines.chain(leapers).min()
    }

    /// Whether a queen stands on this line.
    pub fn holds(&self, family: Family, line: u64) -> bool {
        self.holders[family as usize].contains_key(&line)
    }

    /// How many of the family's lines hold a queen.
    pub fn lines_held(&self, family: Family) -> u64 {
        self.holders[family as usize].len() as u64
    }
}
