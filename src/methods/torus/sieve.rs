//! A full torus with holes, placed queens, leaps or riders, by the search of the plain one.
//!
//! Its placements are among those of the plain torus. That search finds one of each orbit, so it is
//! enough to count the images that fit. A word tries all the shifts along a row at once, which makes
//! that cheap beside the search.

use super::geometry::{ByPoint, Map, Point, Torus};
use crate::job::Digest;
use crate::problem::{Area, Square};

/// What a placement of the plain torus must pass.
pub(super) struct Sieve {
    /// For each row, the columns that may hold a queen, and all of them again above those.
    rows: Vec<u128>,
    /// Whether each step is an attack, where there is more to that than the diagonals.
    attacks: Option<ByPoint<bool>>,
}

impl Sieve {
    /// `None` if every placement passes. A placed queen's row has no other square, so it needs her.
    pub fn new(torus: Torus, area: &Area, placed: &[Square]) -> Option<Self> {
        let attacks = area.rules().lines_only().is_none().then(|| {
            let mut attacks = ByPoint::new(torus);
            for step @ [row, col] in torus.points() {
                let to = Square::new(row.into(), col.into());
                attacks[step] = area.rules().clash(Square::new(0, 0), to);
            }
            attacks
        });
        let mut rows = area.masks().expect("the side is below 64");
        placed.iter().for_each(|queen| rows[queen.row() as usize] |= 1 << queen.col());
        let twice = |row: u64| u128::from(row) << torus.side | u128::from(row);
        let rows = rows.into_iter().map(twice).collect();
        (attacks.is_some() || !area.is_plain()).then_some(Self { rows, attacks })
    }

    /// How many symmetries take a placement to one that passes.
    pub fn passes(&self, torus: Torus, maps: &[Map], queens: &[Point]) -> usize {
        let (mut image, mut passes) = (Vec::new(), 0);
        for map in maps {
            image.clear();
            image.extend(queens.iter().map(|&queen| torus.apply(map, queen)));
            if self.has_attack(torus, &image) {
                continue;
            }
            for down in 0..torus.side {
                let shifts = image.iter().fold((1 << torus.side) - 1, |shifts: u64, &queen| {
                    let [row, col] = torus.add(queen, [down, 0]);
                    shifts & (self.rows[usize::from(row)] >> col) as u64
                });
                passes += shifts.count_ones() as usize;
            }
        }
        passes
    }

    fn has_attack(&self, torus: Torus, queens: &[Point]) -> bool {
        let Some(attacks) = &self.attacks else { return false };
        let attacks_earlier =
            |nth: usize| queens[..nth].iter().any(|&to| attacks[torus.step(queens[nth], to)]);
        (1..queens.len()).any(attacks_earlier)
    }

    pub fn describe(&self, digest: &mut Digest) {
        digest.add(self.rows.iter().map(|&row| row as u64));
    }
}
