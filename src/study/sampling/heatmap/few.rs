//! The heat of up to three queens, from the number of free squares on each line.
//!
//! Two squares share at most one line. So the pairs among some squares that attack each other are
//! those on each line, added up, and all other pairs are placements of two queens.

use crate::problem::{Region, Rules, Square};

pub(super) const MAX_QUEENS: u64 = 3;

/// The free squares of a region, line by line. They are at most 2^22, so their pairs fit a `u64`.
pub(super) struct SquaresByLine {
    rules: Rules,
    squares: u64,
    /// For each line, by family, its free squares.
    members: Vec<[Vec<[u32; 4]>; 4]>,
    sizes: Vec<[u32; 4]>,
    /// The pairs of free squares that share a line.
    attacking: u64,
}

impl SquaresByLine {
    /// `free` are the free squares of `region`.
    pub fn new(region: &Region, free: impl Iterator<Item = Square>) -> Self {
        let lines = (region.rows() + region.cols()) as usize;
        let (members, sizes) = (vec![Default::default(); lines], vec![[0; 4]; lines]);
        let mut all = Self { rules: region.rules(), squares: 0, members, sizes, attacking: 0 };
        for square in free {
            let own = all.lines(square);
            for (family, line) in own.into_iter().enumerate() {
                all.attacking += u64::from(all.sizes[line as usize][family]);
                all.sizes[line as usize][family] += 1;
                all.members[line as usize][family].push(own);
            }
            all.squares += 1;
        }
        all
    }

    /// The time for one square's heat.
    pub fn seconds(&self, k: u64) -> f64 {
        if k < 3 { 2e-7 } else { 1e-8 * self.sizes.len() as f64 }
    }

    fn lines(&self, square: Square) -> [u32; 4] {
        self.rules.lines(square).map(|line| line as u32)
    }

    /// The placements of `k` queens, from 1 to 3, that have one on this free square.
    pub fn heat(&self, square: Square, k: u64) -> u64 {
        let own = self.lines(square);
        let size = |(family, line): (usize, u32)| u64::from(self.sizes[line as usize][family]);
        // The queen's square is on all four of her lines.
        let safe = self.squares + 3 - own.into_iter().enumerate().map(size).sum::<u64>();
        match k {
            1 => 1,
            2 => safe,
            _ => safe * safe.saturating_sub(1) / 2 - self.attacking_without(own),
        }
    }

    /// The attacking pairs that are left when the squares on these lines are taken out.
    fn attacking_without(&self, lines: [u32; 4]) -> u64 {
        let (mut sizes, mut attacking) = (self.sizes.clone(), self.attacking);
        let on_line = |(family, line): (usize, u32)| &self.members[line as usize][family];
        let others = lines.into_iter().enumerate().flat_map(on_line).filter(|&&own| own != lines);
        others.chain([&lines]).for_each(|square| {
            for (family, &line) in square.iter().enumerate() {
                sizes[line as usize][family] -= 1;
                attacking -= u64::from(sizes[line as usize][family]);
            }
        });
        attacking
    }
}
