//! What some queens attack, on a board of any size: a bit for each line that holds one.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Rules, Square};
use crate::bits::members;

/// Queens who come and go one at a time. For all that each of many squares attacks, there is the
/// [`AttackTable`](super::AttackTable).
#[derive(Clone, Debug)]
pub(crate) struct Occupancy<'a> {
    rules: Cow<'a, Rules>,
    /// By the number that [`Rules::lines`] gives.
    held: Bits,
    /// Kept only if they leap.
    queens: FxHashSet<Square>,
}

impl<'a> Occupancy<'a> {
    /// An empty board, which about so many `queens` will stand on.
    pub fn new(rules: &'a Rules, queens: usize) -> Self {
        let words = rules.all_lines() / 64 + 2;
        let held = match words <= 512 + 8 * queens as u128 {
            true => Bits::Listed(vec![0; words as usize]),
            false => Bits::Hashed(FxHashMap::default()),
        };
        Self { rules: Cow::Borrowed(rules), held, queens: FxHashSet::default() }
    }

    /// A board with these queens, and room for so many `more`.
    pub fn of(
        rules: &'a Rules,
        queens: impl ExactSizeIterator<Item = Square>,
        more: usize,
    ) -> Self {
        let mut occupancy = Self::new(rules, queens.len() + more);
        queens.for_each(|queen| occupancy.add(queen));
        occupancy
    }

    /// The same, with rules of its own.
    pub fn into_owned(self) -> Occupancy<'static> {
        let Self { rules, held, queens } = self;
        Occupancy { rules: Cow::Owned(rules.into_owned()), held, queens }
    }

    #[inline(always)]
    pub fn add(&mut self, queen: Square) {
        self.set(queen, true);
    }

    /// Takes off a queen who shares no line with another.
    #[inline(always)]
    pub fn remove(&mut self, queen: Square) {
        self.set(queen, false);
    }

    #[inline(always)]
    fn set(&mut self, queen: Square, is_held: bool) {
        let Self { rules, held, queens } = self;
        if rules.is_classic() {
            let lines = rules.classic_lines(queen);
            return lines.into_iter().for_each(|line| held.set(line.into(), is_held));
        }
        rules.lines(queen).for_each(|line| held.set(line, is_held));
        if rules.has_leaps() {
            let _ = if is_held { queens.insert(queen) } else { queens.remove(&queen) };
        }
    }

    /// Whether a queen attacks the square or stands on it.
    #[inline(always)]
    pub fn attacks(&self, square: Square) -> bool {
        if self.rules.is_classic() {
            // One branch for all four is mispredicted less often than one for each.
            let lines = self.rules.classic_lines(square);
            return lines.into_iter().fold(false, |any, line| any | self.held.get(line.into()));
        }
        self.rules.lines(square).any(|line| self.held.get(line)) || self.leaps_to(square)
    }

    fn leaps_to(&self, square: Square) -> bool {
        !self.queens.is_empty() && self.rules.leaps(square).any(|end| self.queens.contains(&end))
    }

    pub fn holds_row(&self, row: u64) -> bool {
        self.held.get(row.into())
    }

    pub fn holds_col(&self, col: u64) -> bool {
        self.held.get(self.rules.lines_in(0) + u128::from(col))
    }

    /// Those of `squares` that no queen attacks. They are bits for `first` and the 63 on its right.
    pub fn spared(&self, first: Square, mut squares: u64) -> u64 {
        if self.holds_row(first.row()) {
            return 0;
        }
        let mut is_whole = !self.rules.has_leaps();
        for (family, line) in self.rules.families.iter().zip(self.rules.lines(first)).skip(1) {
            match family.slope() {
                Some(1) => squares &= !self.held.word(line),
                Some(_) if line >= 63 => squares &= !self.held.word(line - 63).reverse_bits(),
                _ => is_whole = false,
            }
        }
        let is_attacked =
            |&bit: &usize| self.attacks(Square::new(first.row(), first.col() + bit as u64));
        let rest = members(if is_whole { 0 } else { squares });
        rest.filter(is_attacked).fold(squares, |squares, bit| squares & !(1 << bit))
    }
}

impl Rules {
    /// The first queen that an earlier one attacks, after the earliest such attacker. Linear time.
    pub fn first_attack(&self, queens: &[Square]) -> Option<(Square, Square)> {
        let mut occupancy = Occupancy::new(self, queens.len());
        let attacked = queens.iter().position(|&queen| {
            let is_attacked = occupancy.attacks(queen);
            occupancy.add(queen);
            is_attacked
        })?;
        let attackers =
            queens[..attacked].iter().filter(|&&other| self.clash(other, queens[attacked]));
        Some((*attackers.min()?, queens[attacked]))
    }
}

/// A set of lines: all words of its bitmap, or only those that are not 0.
#[derive(Clone, Debug)]
enum Bits {
    Listed(Vec<u64>),
    Hashed(FxHashMap<u128, u64>),
}

impl Bits {
    #[inline(always)]
    fn nth_word(&self, nth: u128) -> u64 {
        match self {
            Self::Listed(words) => words[nth as usize],
            Self::Hashed(words) => words.get(&nth).copied().unwrap_or(0),
        }
    }

    #[inline(always)]
    fn get(&self, line: u128) -> bool {
        self.nth_word(line / 64) >> (line % 64) & 1 == 1
    }

    /// The bits of this line and the next 63.
    fn word(&self, line: u128) -> u64 {
        let [low, high] = [0, 1].map(|next| u128::from(self.nth_word(line / 64 + next)));
        ((high << 64 | low) >> (line % 64)) as u64
    }

    #[inline(always)]
    fn set(&mut self, line: u128, is_held: bool) {
        let changed = |word: u64| word & !(1 << (line % 64)) | u64::from(is_held) << (line % 64);
        let word = changed(self.nth_word(line / 64));
        match self {
            Self::Listed(words) => words[(line / 64) as usize] = word,
            Self::Hashed(words) if word == 0 => drop(words.remove(&(line / 64))),
            Self::Hashed(words) => drop(words.insert(line / 64, word)),
        }
    }
}
