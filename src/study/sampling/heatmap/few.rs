//! The heat of up to three queens, from the number of free squares on each line.
//!
//! Two squares share at most one line. So the pairs among some squares that attack each other are
//! those on each line and those a leap apart. All other pairs are placements of two queens.

use crate::problem::{Area, Spot, Square};

pub(super) const MAX_QUEENS: u64 = 3;

/// Whether no two squares attack in two ways. Where steps wrap, some mostly do.
pub(super) fn applies(area: &Area) -> bool {
    let (rules, side) = (area.rules(), area.rows());
    let is_odd_square = area.cols() == side && side % 2 == 1;
    rules.directions().is_some() && (rules.is_flat() || is_odd_square && !rules.has_leaps())
}

/// The free squares of an area, line by line. They are at most 2^22, so their pairs fit a `u64`.
pub(super) struct SquaresByLine {
    area: Area,
    /// How many of the four families the piece attacks along.
    families: usize,
    squares: u64,
    /// For each line, by family, its free squares. Only three queens need them.
    members: Vec<[Vec<Spot>; 4]>,
    sizes: Vec<[u32; 4]>,
    /// The pairs of free squares that attack each other.
    attacking: u64,
}

impl SquaresByLine {
    /// The memory that it takes, with room for lists that have doubled.
    pub fn bytes(area: &Area, k: u64) -> u64 {
        let members = if k < 3 { 0 } else { area.size() as u64 * area.rules().families() as u64 };
        2 * size_of::<Spot>() as u64 * members + 128 * (area.rows() + area.cols())
    }

    /// For the heat of `k` queens. `free` are the free squares of `area`.
    pub fn new(area: &Area, free: impl Iterator<Item = Square>, k: u64) -> Self {
        let lines = (area.rows() + area.cols()) as usize;
        let (members, sizes) = (vec![Default::default(); lines], vec![[0; 4]; lines]);
        let (families, area) = (area.rules().families(), area.clone());
        let mut all = Self { area, families, squares: 0, members, sizes, attacking: 0 };
        for square in free {
            let own = all.lines(square);
            all.attacking += all.leaps(square).filter(|&end| end < square).count() as u64;
            for (family, line) in own.into_iter().enumerate().take(families) {
                all.attacking += u64::from(all.sizes[line as usize][family]);
                all.sizes[line as usize][family] += 1;
                all.members[line as usize][family].extend((k == 3).then_some(own));
            }
            all.squares += 1;
        }
        all
    }

    /// The time for one square's heat.
    pub fn seconds(&self, k: u64) -> f64 {
        let a_line = if self.area.rules().has_leaps() { 2e-7 } else { 1e-8 };
        if k < 3 { 2e-7 } else { a_line * self.sizes.len() as f64 }
    }

    fn lines(&self, square: Square) -> Spot {
        self.area.rules().spot(square)
    }

    /// The free squares a leap away.
    fn leaps(&self, square: Square) -> impl Iterator<Item = Square> {
        self.area.rules().leaps(square).filter(|&end| self.area.holds(end))
    }

    /// The placements of `k` queens, from 1 to 3, that have one on this free square.
    pub fn heat(&self, square: Square, k: u64) -> u64 {
        let own = self.lines(square);
        let size = |(family, line): (usize, u32)| u64::from(self.sizes[line as usize][family]);
        // The queen's square is on each of her lines, and the sizes of a family that she lacks are 0.
        let on_lines =
            own.into_iter().enumerate().map(size).sum::<u64>() + 1 - self.families as u64;
        let safe = self.squares - on_lines - self.leaps(square).count() as u64;
        match k {
            1 => 1,
            2 => safe,
            _ => safe * safe.saturating_sub(1) / 2 - self.attacking_without(square),
        }
    }

    /// The attacking pairs that are left when a queen's square and all that she attacks are taken out.
    fn attacking_without(&self, queen: Square) -> u64 {
        let (lines, mut sizes, mut attacking) =
            (self.lines(queen), self.sizes.clone(), self.attacking);
        let leapt_to: Vec<_> = self.leaps(queen).map(|end| self.lines(end)).collect();
        let on_line = |(family, line): (usize, u32)| &self.members[line as usize][family];
        let others = lines.into_iter().enumerate().flat_map(on_line).filter(|&&own| own != lines);
        let taken = others.chain([&lines]).chain(&leapt_to);
        taken.clone().for_each(|square| {
            for (family, &line) in square.iter().enumerate().take(self.families) {
                sizes[line as usize][family] -= 1;
                attacking -= u64::from(sizes[line as usize][family]);
            }
        });
        if !self.area.rules().has_leaps() {
            return attacking;
        }
        // A leap between two squares that are both taken out is seen from each end.
        let lost = |&[row, col, ..]: &[u32; 4]| {
            let square = Square::new(row.into(), col.into());
            self.leaps(square)
                .filter(|&end| end < square || !self.area.rules().clash(queen, end))
                .count() as u64
        };
        attacking - taken.map(lost).sum::<u64>()
    }
}
