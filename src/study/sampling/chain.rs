//! A Markov chain on placements of rooks, in which one of energy E has a chance that goes as x^E.
//!
//! The *energy* is the number of pairs that share a diagonal or are a leap apart, plus the rooks on
//! blocked squares. On a torus a pair may attack in several ways, and counts once for each.

use fastrand::Rng;

use super::leaps::Leaps;
use super::random::{draw, index};
use super::rooks::Rooks;
use crate::problem::{Family, Rules, Square, Variant};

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

/// A square's rising and falling line.
type Diagonals = [usize; 2];

/// Rooks on the move.
pub(super) struct Chain<'a> {
    rooks: &'a Rooks,
    rules: Rules,
    sides: [u64; 2],
    has_falling: bool,
    /// The open rows and the open columns. Rook i stands on the ith of each; the rest are spare.
    lines: [Vec<u32>; 2],
    /// For the rising and the falling diagonals, the rooks and placed queens on each.
    loads: [Vec<u32>; 2],
    leaps: Option<Leaps>,
    is_on_hole: Vec<bool>,
    /// Below 2^47, since at most 2^23 pieces stand on the board.
    pub energy: i64,
}

impl<'a> Chain<'a> {
    /// Uniform rooks on the `open` rows and columns.
    pub fn new(rooks: &'a Rooks, open: [&[u32]; 2], rng: &mut Rng) -> Self {
        let board = &rooks.board;
        let mut chain = Self {
            rooks,
            rules: board.rules(),
            sides: rooks.sides(),
            has_falling: board.variant().families().contains(&Family::Falling),
            lines: open.map(Vec::from),
            loads: [(); 2].map(|()| vec![0; rooks.lines().unwrap_or_default()]),
            leaps: Leaps::new(board),
            is_on_hole: Vec::new(),
            energy: 0,
        };
        board.placed().for_each(|queen| chain.add(queen));
        // The spare lines too, since a sweep offers them in their order.
        for lines in &mut chain.lines {
            (0..lines.len()).for_each(|drawn| _ = draw(rng, lines, drawn));
        }
        for rook in 0..rooks.queens {
            let square = chain.square(rook);
            chain.is_on_hole.push(board.is_blocked(square));
            chain.energy += i64::from(board.is_blocked(square));
            chain.add(square);
        }
        chain
    }

    #[inline(always)]
    fn square(&self, rook: usize) -> Square {
        Square::new(self.lines[0][rook].into(), self.lines[1][rook].into())
    }

    /// The loads of a square's diagonals.
    #[inline(always)]
    fn company<const CLASSIC: bool>(&self, [rising, falling]: Diagonals) -> i64 {
        i64::from(self.loads[0][rising])
            + self.falling::<CLASSIC>() * i64::from(self.loads[1][falling])
    }

    /// How many diagonals two squares share.
    #[inline(always)]
    fn shared<const CLASSIC: bool>(&self, one: Diagonals, other: Diagonals) -> i64 {
        i64::from(one[0] == other[0]) + self.falling::<CLASSIC>() * i64::from(one[1] == other[1])
    }

    /// 1 if the piece attacks along falling diagonals, and else 0.
    #[inline(always)]
    fn falling<const CLASSIC: bool>(&self) -> i64 {
        i64::from(CLASSIC || self.has_falling)
    }

    #[inline(always)]
    fn diagonals<const CLASSIC: bool>(&self, square: Square) -> Diagonals {
        // With rules that the compiler can see, the classic game pays nothing for the others.
        let rules = if CLASSIC {
            Rules::new(Variant::CLASSIC, self.sides[0], self.sides[1])
        } else {
            self.rules
        };
        let lines = rules.lines(square);
        [Family::Rising, Family::Falling].map(|family| lines[family as usize] as usize)
    }

    #[inline(always)]
    fn load(&mut self, diagonals: Diagonals, change: i32) {
        for (loads, line) in self.loads.iter_mut().zip(diagonals) {
            loads[line] = loads[line].wrapping_add_signed(change);
        }
    }

    fn add(&mut self, square: Square) {
        let diagonals = self.diagonals::<false>(square);
        self.energy += self.company::<false>(diagonals);
        self.energy += self.leaps.as_mut().map_or(0, |leaps| leaps.change(square, 1));
        self.load(diagonals, 1);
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
        match (by_rows, self.rooks.board.variant().is_classic()) {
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
        let (old, new) = (
            from.map(|at| self.diagonals::<CLASSIC>(at)),
            to.map(|at| self.diagonals::<CLASSIC>(at)),
        );
        let mut rise = 0;
        for i in 0..N {
            // A rook is part of the load of her own diagonals.
            let before = self.company::<CLASSIC>(old[i]) - 1 - self.falling::<CLASSIC>();
            rise += self.company::<CLASSIC>(new[i]) - before - i64::from(self.is_on_hole[rooks[i]]);
        }
        if N == 2 {
            // The pair's own clash was taken off twice if it ends, and not added if it begins.
            rise += self.shared::<CLASSIC>(old[0], old[N - 1])
                + self.shared::<CLASSIC>(new[0], new[N - 1]);
        }
        if !CLASSIC && self.sides[0] != self.sides[1] {
            // A diagonal of an oblong torus may cross a line twice, and a rook has left her old square.
            rise -= old
                .iter()
                .flat_map(|&old| new.map(|new| self.shared::<CLASSIC>(old, new)))
                .sum::<i64>();
        }
        // Most moves fail even at best, and the slow looks for holes and leaps are saved.
        let leaps = self.leaps.as_ref().filter(|_| !CLASSIC);
        let relief = leaps.map_or(0, |leaps| from.iter().map(|&square| leaps.at(square)).sum());
        if !metropolis.accepts(rise - relief, luck) {
            return false;
        }
        let is_hole = to.map(|square| self.rooks.board.is_blocked(square));
        rise += is_hole.into_iter().map(i64::from).sum::<i64>();
        let mut leaps = self.leaps.as_mut().filter(|_| !CLASSIC);
        rise += leaps.as_mut().map_or(0, |leaps| leaps.shift(&from, &to));
        if !metropolis.accepts(rise, luck) {
            if let Some(leaps) = leaps {
                leaps.shift(&to, &from);
            }
            return false;
        }
        for i in 0..N {
            self.load(old[i], -1);
            self.load(new[i], 1);
            self.is_on_hole[rooks[i]] = is_hole[i];
        }
        self.energy += rise;
        true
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
            let Some(rooks) = Rooks::new(&board, k).unwrap() else { continue };
            let mut chain = Chain::new(&rooks, rooks.listed().unwrap(), &mut rng);
            for sweep in 0..100 {
                chain.step(sweep, 0.4, &mut rng);
                let mut all: Vec<_> = (0..rooks.queens).map(|rook| chain.square(rook)).collect();
                all.extend(board.placed());
                let is_valid = !all.iter().any(|&rook| board.is_blocked(rook))
                    && board.rules().first_attack(all).is_none();
                assert!(chain.energy >= 0 && is_valid == (chain.energy == 0), "{k} on {board}");
                placements += usize::from(is_valid);
            }
        }
        assert!(placements > 1000, "{placements}");
    }
}
