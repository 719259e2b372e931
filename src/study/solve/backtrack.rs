//! The complete search: it finds a placement, or proves that there is none.
//!
//! Each step picks a square, and either puts a queen on it or, once that has failed, closes it. A
//! queen closes every square that she attacks. It is a dead end when some family has fewer lines with
//! an open square than there are queens to come, so any k and any shape of board are alike to it.
//! A family with just enough lines is *tight*: each must take a queen, and a line that is down to
//! one square forces a move.
//!
//! The square is taken from the line with the fewest open squares for the dead ends that it has
//! caused, which constraint solvers call dom/wdeg. Restarts keep those weights, so the search
//! soon begins with the part of the board that is hard.

use fastrand::Rng;

use super::incidence::{COL, Incidence, ROW};
use super::moments;
use super::outcome::{Effort, Outcome};

/// It restarts after this many dead ends, and then whenever their number has doubled. Late
/// restarts would throw away much of a long proof, and teach little.
const FIRST_RESTART: u64 = 32;
const LAST_RESTART: u64 = 2048;

/// With fewer queens to come, trying them is quicker than adding up [`moments`].
const WORTH_BOUNDING: usize = 9;

/// On most boards that bound never bites. After so many misses in a row, it is tried only this seldom.
const BOUND_PATIENCE: u64 = 64;

#[derive(Clone)]
pub(super) struct Backtrack {
    k: usize,
    is_open: Vec<bool>,
    /// For each line, its open squares.
    counts: Vec<u32>,
    /// For each line, one more than the dead ends that it has caused.
    weights: Vec<f32>,
    /// The first `closed` of these are the closed squares, in the order of closing.
    trail: Vec<u32>,
    closed: usize,
    path: Vec<Decision>,
    /// A guess at the share of the whole tree that lies below the path.
    share: f64,
    dead_ends: u64,
    /// The chances that the bound has had since it last showed a dead end.
    bound_misses: u64,
    is_exhausted: bool,
    rng: Rng,
}

#[derive(Clone, Copy)]
struct Decision {
    square: u32,
    /// How many squares were closed before it.
    closed: usize,
    /// The share of the tree in which the square is closed instead. `None` for a forced move.
    otherwise: Option<f64>,
}

/// The line to take a square from.
struct BranchLine {
    line: usize,
    /// Its open squares, and one more if it may stay empty.
    choices: u32,
    is_tight: [bool; 4],
}

impl Backtrack {
    /// For `k` queens, above 0.
    pub fn new(incidence: &Incidence, k: usize, seed: u64) -> Self {
        let (squares, lines) = (incidence.squares.len(), incidence.lines());
        Self {
            k,
            is_open: vec![true; squares],
            counts: (0..lines).map(|line| incidence.on(line).len() as u32).collect(),
            weights: vec![1.0; lines],
            trail: vec![0; squares + 1],
            closed: 0,
            path: Vec::new(),
            share: 1.0,
            dead_ends: 0,
            bound_misses: 0,
            is_exhausted: false,
            rng: Rng::with_seed(seed),
        }
    }

    /// `Impossible` is said only of what it has not given away by [`split`](Self::split).
    pub fn advance(&mut self, incidence: &Incidence, effort: &mut Effort) -> Option<Outcome> {
        let mut forcing = Vec::new();
        while *effort > 0 {
            *effort -= 200 + 2 * incidence.lines() as Effort;
            let branch = self.branch(incidence);
            let is_alive =
                branch.is_some_and(|to| self.descend(incidence, to, &mut forcing, effort));
            if self.path.len() == self.k {
                let spots = self.path.iter().map(|step| incidence.squares[step.square as usize]);
                return Some(Outcome::Found(spots.map(|spot| incidence.on_board(spot)).collect()));
            }
            if !is_alive && !self.retreat(incidence) {
                self.is_exhausted = true;
                return Some(Outcome::Impossible);
            }
        }
        None
    }

    pub fn is_exhausted(&self) -> bool {
        self.is_exhausted
    }

    /// Gives away the other branch of the first open decision, to a search of its own.
    pub fn split(&mut self, incidence: &Incidence) -> Option<Self> {
        let first = self.path.iter().position(|step| step.otherwise.is_some())?;
        let mut other = self.clone();
        other.refute(incidence, first);
        self.path[first].otherwise = None;
        Some(other)
    }

    /// A guess at the share of the whole tree that it has still to search.
    pub fn share_left(&self) -> f64 {
        self.share + self.path.iter().filter_map(|step| step.otherwise).sum::<f64>()
    }

    /// `None` at a dead end.
    fn branch(&mut self, incidence: &Incidence) -> Option<BranchLine> {
        let needed = self.k - self.path.len();
        let open_lines: [usize; 4] = std::array::from_fn(|family| {
            let counts = &self.counts[incidence.family(family)];
            counts.iter().map(|&count| u32::from(count > 0)).sum::<u32>() as usize
        });
        let fewest = open_lines.into_iter().min().filter(|&fewest| fewest >= needed)?;
        let is_tight = open_lines.map(|lines| lines == needed);
        if is_tight[ROW] && is_tight[COL] && needed >= WORTH_BOUNDING {
            self.bound_misses += 1;
            let is_due = self.bound_misses < BOUND_PATIENCE
                || self.bound_misses.is_multiple_of(BOUND_PATIENCE);
            if is_due && moments::are_too_wide(incidence, &self.counts, needed) {
                self.bound_misses = 0;
                return None;
            }
        }
        let may_stay_empty = u32::from(fewest > needed);
        let score = |(&count, weight): (&u32, &f32)| {
            let others = (count + may_stay_empty) as i32 - 1;
            // The bits of a float that is not negative sort as it does, and integers vectorise.
            if count == 0 { i32::MAX } else { (others as f32 / weight).to_bits() as i32 }
        };
        let scores = |family| {
            let lines = incidence.family(family);
            self.counts[lines.clone()].iter().zip(&self.weights[lines]).map(score)
        };
        let scarcest = (0..4).filter(|&family| open_lines[family] == fewest);
        let (least, family) = scarcest.filter_map(|f| Some((scores(f).min()?, f))).min()?;
        let line = incidence.family(family).start + scores(family).position(|s| s == least)?;
        Some(BranchLine { line, choices: self.counts[line] + may_stay_empty, is_tight })
    }

    /// Places a queen, and all that she forces. False if that leaves a tight line with no square.
    fn descend(
        &mut self,
        incidence: &Incidence,
        BranchLine { line, choices, is_tight }: BranchLine,
        forcing: &mut Vec<u32>,
        effort: &mut Effort,
    ) -> bool {
        self.share /= f64::from(choices);
        let mut otherwise = (choices > 1).then(|| self.share * f64::from(choices - 1));
        let mut square = self.quietest_square(incidence, line);
        forcing.clear();
        loop {
            let (closed, own) = (self.closed, incidence.squares[square as usize]);
            self.path.push(Decision { square, closed, otherwise: otherwise.take() });
            for line in own.into_iter().chain(incidence.further(own)) {
                let squares = incidence.on(line as usize);
                self.close(incidence, squares);
                *effort -= squares.len() as Effort;
            }
            for end in incidence.leaps(own) {
                self.close(incidence, incidence.crossing(end).as_slice());
                *effort -= 20 + incidence.on(end[ROW] as usize).len() as Effort / 2;
            }
            *effort -= 60 + 12 * (self.closed - closed) as Effort;
            let mut is_alive = true;
            for family in (0..4).filter(|&family| is_tight[family]) {
                for &square in &self.trail[closed..self.closed] {
                    let line = incidence.squares[square as usize][family];
                    let count = self.counts[line as usize];
                    if (count < 2) & (line != own[family]) {
                        forcing.push(line);
                        self.weights[line as usize] += f32::from(u8::from(count == 0));
                        is_alive &= count > 0;
                    }
                }
            }
            // A line that is listed here and has no square has been given its queen since.
            let mut lines = std::iter::from_fn(|| forcing.pop()).map(|line| line as usize);
            let Some(line) = lines.find(|&line| is_alive && self.counts[line] > 0) else {
                return is_alive;
            };
            let if_open = |&square: &u32| square * u32::from(self.is_open[square as usize]);
            square = incidence.on(line).iter().map(if_open).sum();
        }
    }

    /// The line's open square that attacks the fewest others. Chance breaks ties.
    fn quietest_square(&mut self, incidence: &Incidence, line: usize) -> u32 {
        let salt = self.rng.u32(..) | 1;
        let key = |&square: &u32| {
            let lines = incidence.squares[square as usize];
            let attacked: u32 = lines.iter().map(|&line| self.counts[line as usize]).sum();
            let attacked = if self.is_open[square as usize] { attacked } else { u32::MAX };
            u64::from(attacked) << 32 | u64::from((square + 1).wrapping_mul(salt))
        };
        incidence.on(line).iter().copied().min_by_key(key).expect("the line has an open square")
    }

    /// Leaves a dead end by the other branch of the last open decision. False if there is none.
    fn retreat(&mut self, incidence: &Incidence) -> bool {
        let is_open = |step: &Decision| step.otherwise.is_some();
        let Some(last) = self.path.iter().rposition(is_open) else { return false };
        self.refute(incidence, last);
        self.dead_ends += 1;
        if (FIRST_RESTART..=LAST_RESTART).contains(&self.dead_ends)
            && self.dead_ends.is_power_of_two()
            && let Some(first) = self.path.iter().position(is_open)
        {
            self.share = self.share_left();
            self.take_back(incidence, first);
        }
        true
    }

    /// Takes the other branch of the open decision at this depth.
    fn refute(&mut self, incidence: &Incidence, depth: usize) {
        let Decision { square, otherwise, .. } = self.path[depth];
        self.take_back(incidence, depth);
        self.close(incidence, &[square]);
        self.share = otherwise.expect("a forced move has no other branch");
    }

    /// Undoes the decision at this depth, and all after it.
    fn take_back(&mut self, incidence: &Incidence, depth: usize) {
        let closed = self.path[depth].closed;
        for &square in &self.trail[closed..self.closed] {
            self.is_open[square as usize] = true;
            for line in incidence.squares[square as usize] {
                self.counts[line as usize] += 1;
            }
        }
        self.closed = closed;
        self.path.truncate(depth);
    }

    fn close(&mut self, incidence: &Incidence, squares: &[u32]) {
        let (trail, is_open, mut end) = (&mut self.trail[..], &mut self.is_open[..], self.closed);
        for &square in squares {
            // Writing every square and advancing past the open ones has no branch to mispredict.
            trail[end] = square;
            end += usize::from(std::mem::take(&mut is_open[square as usize]));
        }
        let counts = &mut self.counts[..];
        for &square in &trail[self.closed..end] {
            for line in incidence.squares[square as usize] {
                counts[line as usize] -= 1;
            }
        }
        self.closed = end;
    }
}
