//! A Markov chain on placements of rooks, in which one of energy E has a chance that goes as x^E.
//!
//! The *energy* is the number of [clashes](super::clashes), plus the rooks on blocked squares.

use fastrand::Rng;

use super::clashes::Clashes;
use super::random::{draw, index};
use super::rooks::Rooks;
use crate::problem::{Rules, Square};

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
    rules: &'a Rules,
    /// The open rows and the open columns. Rook i stands on the ith of each; the rest are spare.
    lines: [Vec<u32>; 2],
    /// Among the rooks and the placed queens.
    clashes: Clashes<'a>,
    is_on_hole: Vec<bool>,
    /// Below 2^53, since at most 2^23 pieces stand on the board, with under 2^7 ways to attack.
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
            clashes: Clashes::new(board.rules()),
            is_on_hole: Vec::new(),
            energy: 0,
        };
        board.placed().for_each(|queen| chain.energy += chain.clashes.change(queen, 1));
        // The spare lines too, since a sweep offers them in their order.
        for lines in &mut chain.lines {
            (0..lines.len()).for_each(|drawn| _ = draw(rng, lines, drawn));
        }
        for rook in 0..rooks.queens {
            let square = chain.square(rook);
            chain.is_on_hole.push(board.is_blocked(square));
            chain.energy += i64::from(board.is_blocked(square)) + chain.clashes.change(square, 1);
        }
        chain
    }

    #[inline(always)]
    fn square(&self, rook: usize) -> Square {
        Square::new(self.lines[0][rook].into(), self.lines[1][rook].into())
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
        let (by_rows, metropolis) =
            (spare_rows && (!spare_cols || number.is_multiple_of(2)), &Metropolis::new(x));
        match (by_rows, self.rules.is_classic()) {
            (true, true) => self.sweep::<0, true>(metropolis, rng),
            (false, true) => self.sweep::<1, true>(metropolis, rng),
            (true, false) => self.sweep::<0, false>(metropolis, rng),
            (false, false) => self.sweep::<1, false>(metropolis, rng),
        }
    }

    /// Offers each rook the line a random distance further along `lines[AXIS]`. If another rook
    /// holds that line, the two would trade.
    fn sweep<const AXIS: usize, const CLASSIC: bool>(
        &mut self,
        metropolis: &Metropolis,
        rng: &mut Rng,
    ) {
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
                self.propose::<1, CLASSIC>([rook], [from], [moved(from, offered)], metropolis, luck)
            } else {
                let from = [from, self.square(other)];
                let to = [moved(from[0], offered), moved(from[1], own)];
                other != rook
                    && self.propose::<2, CLASSIC>([rook, other], from, to, metropolis, luck)
            };
            if is_accepted {
                self.lines[AXIS].swap(rook, other);
            }
            other = if other + 1 < lines { other + 1 } else { 0 };
        }
    }

    /// Decides on a move of one rook or two. If it is accepted, all but `lines` is updated.
    #[inline(always)]
    fn propose<const N: usize, const CLASSIC: bool>(
        &mut self,
        rooks: [usize; N],
        from: [Square; N],
        to: [Square; N],
        metropolis: &Metropolis,
        luck: u64,
    ) -> bool {
        let left_holes: i64 = rooks.iter().map(|&rook| i64::from(self.is_on_hole[rook])).sum();
        let pairs =
            if CLASSIC { self.classic_rise(from, to) } else { self.clashes.shift(&from, &to) };
        let (mut rise, mut is_hole) = (pairs - left_holes, [false; N]);
        // Most moves fail even at best, and the slow look for holes is saved.
        let is_accepted = metropolis.accepts(rise, luck) && {
            is_hole = to.map(|square| self.rooks.board.is_blocked(square));
            rise += is_hole.into_iter().map(i64::from).sum::<i64>();
            metropolis.accepts(rise, luck)
        };
        if !is_accepted {
            if !CLASSIC {
                self.clashes.shift(&to, &from);
            }
            return false;
        }
        for i in 0..N {
            if CLASSIC {
                self.diagonals(from[i]).into_iter().for_each(|line| self.clashes.loads[line] -= 1);
                self.diagonals(to[i]).into_iter().for_each(|line| self.clashes.loads[line] += 1);
            }
            self.is_on_hole[rooks[i]] = is_hole[i];
        }
        self.energy += rise;
        true
    }

    #[inline(always)]
    fn diagonals(&self, square: Square) -> [usize; 2] {
        let [_, _, rising, falling] = self.rules.classic_lines(square);
        [rising as usize, falling as usize]
    }

    /// In the classic game, what a move would change in the clashes, without making it. A rook stays
    /// on her row or column, so no new square shares a diagonal with an old one.
    #[inline(always)]
    fn classic_rise<const N: usize>(&self, from: [Square; N], to: [Square; N]) -> i64 {
        let (old, new) = (from.map(|at| self.diagonals(at)), to.map(|at| self.diagonals(at)));
        let load = |lines: [usize; 2]| lines.map(|line| i64::from(self.clashes.loads[line]));
        let shared = |[a, b]: [[usize; 2]; 2]| i64::from(a[0] == b[0]) + i64::from(a[1] == b[1]);
        // A rook is part of the load of her own two diagonals.
        let rise =
            |i: usize| load(new[i]).iter().sum::<i64>() - load(old[i]).iter().sum::<i64>() + 2;
        // The pair's own clash was taken off twice if it ends, and not added if it begins.
        let pair =
            if N == 2 { shared([old[0], old[N - 1]]) + shared([new[0], new[N - 1]]) } else { 0 };
        (0..N).map(rise).sum::<i64>() + pair
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::study::sampling::tests::variants;

    #[test]
    fn the_energy_that_moves_keep_is_that_of_the_rooks() {
        let (mut rng, mut placements) = (Rng::with_seed(1), 0);
        for (board, k) in variants(9).zip([2, 3, 4].into_iter().cycle()).take(200) {
            let Some(rooks) = Rooks::new(&board, k, Default::default()).unwrap() else { continue };
            let mut chain = Chain::new(&rooks, rooks.listed().unwrap(), &mut rng);
            for sweep in 0..100 {
                chain.step(sweep, 0.4, &mut rng);
                let mut all: Vec<_> = (0..rooks.queens).map(|rook| chain.square(rook)).collect();
                all.extend(board.placed());
                let is_valid = !all.iter().any(|&rook| board.is_blocked(rook))
                    && board.rules().first_attack(&all).is_none();
                assert!(chain.energy >= 0 && is_valid == (chain.energy == 0), "{k} on {board}");
                placements += usize::from(is_valid);
            }
        }
        assert!(placements > 1000, "{placements}");
    }
}
