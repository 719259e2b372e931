//! Annealed importance sampling (Neal, 2001): cools random rooks until they are queens.
//!
//! The *energy* E of some rooks is the number of pairs that share a diagonal, plus the rooks on
//! blocked squares. Let Z(x) be the sum of x^E over all placements of rooks. Then Z(1) is their
//! number, which is known, and Z(0) is the count of the queens' placements.
//!
//! A run starts from uniform rooks at x = 1 and lowers x to 0. Each step from x to x' multiplies
//! its weight by (x'/x)^E, and is followed by Metropolis moves that suit x'. The mean weight is
//! Z(0)/Z(1) exactly, however short the run. Longer runs only make the weights more alike.

use fastrand::Rng;

use super::random::{draw, index};
use super::rooks::Rooks;
use super::runner::Runner;
use crate::error::Result;
use crate::problem::{Family, Rules, Square};

/// The time to propose one move.
const MOVE_SECONDS: f64 = 4e-9;
/// A sweep costs as much again as this many moves.
const SWEEP_OVERHEAD: usize = 8;
/// The rises in energy whose chances are kept in a table.
const TABULATED: usize = 8;

/// Anneals the rooks of one problem.
#[derive(Clone, Copy)]
pub(super) struct Annealer<'a> {
    rooks: &'a Rooks,
    open: [&'a [u32]; 2],
}

/// A run that ended on a placement. Any other has the weight 0.
pub(super) struct Cooled {
    pub queens: Vec<Square>,
    pub ln_weight: f64,
}

impl<'a> Annealer<'a> {
    /// `None` if the board is too large for its lines to be listed.
    pub fn new(rooks: &'a Rooks) -> Option<Self> {
        Some(Self { rooks, open: rooks.listed()? })
    }

    /// The time for one run. A *sweep* proposes one move for each rook.
    pub fn seconds(&self, sweeps: u64) -> f64 {
        let moves = sweeps as f64 * (self.rooks.queens + SWEEP_OVERHEAD) as f64;
        (moves + self.rooks.thread_bytes() as f64 / 64.0) * MOVE_SECONDS
    }

    /// One run.
    pub fn cool(&self, sweeps: u64, rng: &mut Rng, runner: &Runner) -> Result<Option<Cooled>> {
        let mut chain = Chain::new(self, rng);
        let [spare_rows, spare_cols] = self.open.map(|open| open.len() > self.rooks.queens);
        let (mut x, mut ln_weight) = (1.0, 0.0);
        for sweep in (1..sweeps).rev() {
            runner.check()?;
            let next = schedule(sweep as f64 / sweeps as f64);
            ln_weight += chain.energy as f64 * (next / x).ln();
            x = next;
            // Two rooks that trade rows end up as if they had traded columns. So only the rows
            // that hold no rook call for moves of their own.
            if spare_rows && (!spare_cols || sweep % 2 == 0) {
                chain.sweep::<0>(&Metropolis::new(x), rng);
            } else {
                chain.sweep::<1>(&Metropolis::new(x), rng);
            }
        }
        let queens = || (0..self.rooks.queens).map(|rook| chain.square(rook)).collect();
        Ok((chain.energy == 0).then(|| Cooled { queens: queens(), ln_weight }))
    }
}

/// x, when this share of a run is left.
///
/// The weights vary least if x falls slowly where the energy varies much or changes slowly. Its
/// variance goes as x, which calls for even steps of the root of x. And few moves are accepted in
/// the cold, so the steps there are made smaller still.
fn schedule(left: f64) -> f64 {
    let root = left / (4.0 - 3.0 * left);
    root * root
}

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
struct Chain<'a> {
    rooks: &'a Rooks,
    rules: Rules,
    /// The open rows and the open columns. Rook i stands on the ith of each; the rest are spare.
    lines: [Vec<u32>; 2],
    /// For the rising and the falling diagonals, the rooks and placed queens on each.
    loads: [Vec<u32>; 2],
    is_on_hole: Vec<bool>,
    /// Below 2^46, since at most 2^23 pieces stand on the board.
    energy: i64,
}

impl<'a> Chain<'a> {
    fn new(annealer: &Annealer<'a>, rng: &mut Rng) -> Self {
        let (rooks, board) = (annealer.rooks, &annealer.rooks.board);
        let mut chain = Self {
            rooks,
            rules: board.rules(),
            lines: annealer.open.map(Vec::from),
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
