//! How a list of spots lies on the lines of one family.

use crate::problem::Spot;

/// What most nodes need to know of a list.
#[derive(Clone, Copy)]
pub(super) struct Glance {
    /// How many lines hold a spot.
    pub lines: usize,
    /// A line that holds just one.
    pub lonely: Option<u32>,
}

#[derive(Clone)]
pub(super) struct Loads {
    family: usize,
    /// For each line, the spots on it.
    held: Vec<u32>,
    /// The lines that hold any, so that no pass takes longer than the list.
    lines: Vec<u32>,
}

impl Loads {
    /// No spots yet, with room for any list drawn from `spots`.
    pub fn new(spots: &[Spot], family: usize) -> Self {
        let last_line = spots.iter().map(|spot| spot[family]).max().unwrap_or(0);
        Self { family, held: vec![0; last_line as usize + 1], lines: Vec::new() }
    }

    /// Forgets the last list, and counts this one.
    pub fn count(&mut self, spots: &[Spot]) {
        self.lines.iter().for_each(|&line| self.held[line as usize] = 0);
        self.lines.resize(spots.len().min(self.held.len() + 1), 0);
        let (held, lines, mut len) = (&mut self.held[..], &mut self.lines[..], 0);
        for spot in spots {
            // Writing every line and advancing past the new ones has no branch to mispredict.
            let line = spot[self.family];
            lines[len] = line;
            len += usize::from(held[line as usize] == 0);
            held[line as usize] += 1;
        }
        self.lines.truncate(len);
    }

    /// Afterwards the counters are stale, until the next [`count`](Self::count).
    pub fn glance(&mut self, spots: &[Spot]) -> Glance {
        if self.held.len() > 64 {
            self.count(spots);
            let lonely = self.lines.iter().copied().find(|&line| self.held[line as usize] == 1);
            return Glance { lines: self.lines.len(), lonely };
        }
        // Two masks in registers are faster than counters in memory.
        let (once, twice) = spots.iter().fold((0_u64, 0_u64), |(once, twice), spot| {
            let line = 1 << spot[self.family];
            (once | line, twice | once & line)
        });
        let lonely = (once != twice).then(|| (once ^ twice).trailing_zeros());
        Glance { lines: once.count_ones() as usize, lonely }
    }

    /// How many spots are on this one's line, itself included.
    pub fn beside(&self, spot: &Spot) -> u32 {
        self.held[spot[self.family] as usize]
    }

    /// The fewest spots on any line that holds one, and the lowest such line.
    pub fn tightest(&self) -> Option<(u32, u32)> {
        self.lines.iter().map(|&line| (self.held[line as usize], line)).min()
    }

    /// The pairs of spots that share a line.
    pub fn clashes(&self) -> u64 {
        self.lines.iter().map(|&line| pairs_among(self.held[line as usize].into())).sum()
    }

    pub fn bytes(&self) -> usize {
        2 * size_of_val(&self.held[..])
    }
}

/// For at least one thing.
pub(super) fn pairs_among(things: u64) -> u64 {
    things * (things - 1) / 2
}
