//! A Markov chain on placements of rooks, in which one of energy E has a chance that goes as x^E.
//!
//! The *energy* is the number of pairs that share a diagonal, plus the rooks on blocked squares.

use fastrand::Rng;

use super::random::{draw, index};
use super::rooks::Rooks;
use crate::problem::{Family, Rules, Square};

/// The rises in energy whose chances are kept in a table.
const TABULATED: usize = 8;

/// Accepts a rise in energy with the chance x^rise, and every fall.
struct Metropolis {
    x: f64,
    /// The chance for each rise, in units of 2^-53.
    chances: [u64; TABULATED],
}

impl Metropolis {
    const CERTAIN: f64 = (1u64 << 53) as f64;

    fn new(x: f64) -> Self {
        let (mut chances, mut chance) = ([0; TABULATED], Self::CERTAIN);
        for entry in &mut chances {
            *entry = chance as u64;
            chance *= x;
        }
        Self { x, chances }
    }

    /// `luck` is uniform below 2^53.
    #[inline(always)]
    fn accepts(&self, rise: i64, luck: u64) -> bool {
        let tabulated = rise.clamp(0, TABULATED as i64 - 1);
        let beyond = || (0..rise).fold(Self::CERTAIN, |chance, _| chance * self.x) as u64;
        luck < self.chances[tabulated as usize] && (rise <= tabulated || luck < beyond())
    }
}

/// Rooks on the move.
pub(super) struct Chain<'a> {
    rooks: &'a Rooks,
    rules: Rules,
    /// The open rows and the open columns. Rook i stands on the ith of each; the rest are spare.
    lines: [Vec<u32>; 2],
    /// For the rising and the falling diagonals, the rooks and placed queens on each.
    loads: [Vec<u32>; 2],
    is_on_hole: Vec<bool>,
    /// Below 2^46, since at most 2^23 pieces stand on the board.
    pub energy: i64,
}

impl<'a> Chain<'a> {
    /// Uniform rooks on the `open` rows and columns.
    pub fn new(rooks: &'a Rooks, open: [&[u32]; 2], rng: &mut Rng) -> Self {
        let board = &rooks.board;
        let mut chain = Self {
            rooks,
            rules: board.rules(),
            lines: open.map(Vec::from),
            loads: [(); 2].map(|()| vec![0; rooks.lines().unwrap_or_default()]),
            is_on_hole: Vec::new(),
            energy: 0,
        };
        board.placed().for_each(|queen| chain.load(queen, 1));
        // The spare lines too, since a sweep offers them in their order.
        for lines in &mut chain.lines {
            (0..lines.len()).for_each(|drawn| _ = draw(rng, lines, drawn));
        }
        for rook in 0..rooks.queens {
            let square = chain.square(rook);
            chain.is_on_hole.push(board.is_blocked(square));
            chain.energy += chain.company(square) + i64::from(board.is_blocked(square));
            chain.load(square, 1);
        }
        chain
    }

    #[inline(always)]
    fn square(&self, rook: usize) -> Square {
        Square::new(self.lines[0][rook].into(), self.lines[1][rook].into())
    }

    #[inline(always)]
    fn diagonals(&self, square: Square) -> [usize; 2] {
        let lines = self.rules.lines(square);
        [Family::Rising, Family::Falling].map(|family| lines[family as usize] as usize)
    }

    /// The loads of the square's two diagonals.
    #[inline(always)]
    fn company(&self, square: Square) -> i64 {
        let [rising, falling] = self.diagonals(square);
        i64::from(self.loads[0][rising] + self.loads[1][falling])
    }

    #[inline(always)]
    fn load(&mut self, square: Square, change: i32) {
        for (family, line) in self.diagonals(square).into_iter().enumerate() {
            self.loads[family][line] = self.loads[family][line].wrapping_add_signed(change);
        }
    }

    /// The rooks, if they are a placement of queens.
    pub fn queens(&self) -> Option<Vec<Square>> {
        (self.energy == 0).then(|| (0..self.rooks.queens).map(|rook| self.square(rook)).collect())
    }

    /// One sweep at `x`, over the rows or the columns as its `number` says.
    pub fn step(&mut self, number: u64, x: f64, rng: &mut Rng) {
        // Two rooks that trade rows end up as if they had traded columns. So only the rows that
        // hold no rook call for moves of their own.
        let [spare_rows, spare_cols] =
            self.lines.each_ref().map(|all| all.len() > self.rooks.queens);
        if spare_rows && (!spare_cols || number.is_multiple_of(2)) {
            self.sweep::<0>(&Metropolis::new(x), rng);
        } else {
            self.sweep::<1>(&Metropolis::new(x), rng);
        }
    }

    /// Offers each rook the line a random distance further along `lines[AXIS]`. If another rook
    /// holds that line, the two would trade.
    fn sweep<const AXIS: usize>(&mut self, metropolis: &Metropolis, rng: &mut Rng) {
        let (rooks, lines) = (self.rooks.queens, self.lines[AXIS].len());
        let mut other = index(rng, lines);
        for rook in 0..rooks {
            let (own, offered) = (self.lines[AXIS][rook], self.lines[AXIS][other]);
            let moved = |square: Square, line: u32| match AXIS {
                0 => Square::new(line.into(), square.col()),
                _ => Square::new(square.row(), line.into()),
            };
            let (from, luck) = (self.square(rook), rng.u64(..) >> 11);
            let is_accepted = if other >= rooks {
                self.propose([rook], [from], [moved(from, offered)], metropolis, luck)
            } else {
                let from = [from, self.square(other)];
                let to = [moved(from[0], offered), moved(from[1], own)];
                other != rook && self.propose([rook, other], from, to, metropolis, luck)
            };
            if is_accepted {
                self.lines[AXIS].swap(rook, other);
            }
            other = if other + 1 < lines { other + 1 } else { 0 };
        }
    }

    /// Decides on a move of one rook or two. If it is accepted, all but `lines` is updated.
    #[inline(always)]
    fn propose<const N: usize>(
        &mut self,
        rooks: [usize; N],
        from: [Square; N],
        to: [Square; N],
        metropolis: &Metropolis,
        luck: u64,
    ) -> bool {
        let mut rise = 0;
        for i in 0..N {
            // A rook is part of the load of her own two diagonals.
            let before = self.company(from[i]) - 2 + i64::from(self.is_on_hole[rooks[i]]);
            rise += self.company(to[i]) - before;
        }
        if N == 2 {
            // The pair's own clash was taken off twice if it ends, and not added if it begins.
            for squares in [from, to] {
                let (one, other) = (self.diagonals(squares[0]), self.diagonals(squares[N - 1]));
                rise += i64::from(one[0] == other[0]) + i64::from(one[1] == other[1]);
            }
        }
        // Most moves fail even so, and the slow look for holes is saved.
        if !metropolis.accepts(rise, luck) {
            return false;
        }
        let is_hole = to.map(|square| self.rooks.board.is_blocked(square));
        rise += is_hole.into_iter().map(i64::from).sum::<i64>();
        if !metropolis.accepts(rise, luck) {
            return false;
        }
        for i in 0..N {
            self.load(from[i], -1);
            self.load(to[i], 1);
            self.is_on_hole[rooks[i]] = is_hole[i];
        }
        self.energy += rise;
        true
    }
}
