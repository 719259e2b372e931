//! The placements of queens on a board with edges that a turn or a mirror maps onto themselves.
//!
//! A queen off a mirror's axis attacks her image, and the axis is itself a line of attack. So a
//! mirror fixes only the empty placement, and single queens on its axis.
//!
//! What a turn fixes is made of whole orbits of 2 or 4 squares, and perhaps the centre. An orbit
//! attacks itself exactly if it lies on a line through the centre, so the centre goes with any of
//! the others. Two orbits attack each other exactly if they have lines equally far from the centre,
//! in one family or in two that the turn swaps. That makes orbits a case of the search over lists.
//!
//! An orbit of 4 and its mirror image are *twins*: they take the very same lines. So where a mirror
//! keeps the area, one of them is searched, and each orbit of a placement doubles its count.

use std::ops::RangeInclusive;

use num_bigint::BigInt;

use super::fixed::Fixed;
use crate::error::{Error, Result};
use crate::job::{Job, Task};
use crate::methods::search::{Orbit, spots_job};
use crate::problem::{Area, Direction, Spot, Square, Symmetry, Turn};

/// Placements that are built of orbits of one size.
pub(super) struct Classic {
    orbit: Orbit,
    /// Whether a queen may be added on the centre.
    centre: bool,
    /// How many orbits each spot of the search stands for.
    twins: u8,
    /// The ways to take one orbit.
    singles: BigInt,
    /// The ways to take more, where the task needs that: a range of numbers, and its search.
    several: Option<(RangeInclusive<usize>, Box<dyn Job>)>,
}

impl Classic {
    /// What both `symmetry` and the problem's `turn` fix. Each keeps the task's area, and one of
    /// them is not the identity.
    pub fn new(task: &Task, symmetry: Symmetry, turn: Option<Turn>) -> Result<Self> {
        use Symmetry::{FlipCols, HalfTurn, Identity, TurnLeft, TurnRight};
        match (symmetry, turn) {
            (Identity | HalfTurn, None | Some(Turn::Half)) => Self::by_turn(task, Orbit::Pair, 1),
            // Twins would serve here too, but released checkpoints hold this search's units.
            (TurnLeft | TurnRight, None) => Self::by_turn(task, Orbit::Four, 1),
            (Identity | HalfTurn | TurnLeft | TurnRight, Some(_)) => {
                Self::by_turn(task, Orbit::Four, if task.area.has(FlipCols) { 2 } else { 1 })
            }
            (mirror, _) => {
                let area = &task.area;
                let singles =
                    turn.map_or_else(|| on_axis(area, mirror), |_| has_centre(area).into());
                Ok(Self {
                    orbit: Orbit::Single,
                    centre: false,
                    twins: 1,
                    singles: singles.into(),
                    several: None,
                })
            }
        }
    }

    fn by_turn(Task { area, ks }: &Task, orbit: Orbit, twins: u8) -> Result<Self> {
        let (size, centre) = (orbit as u64, has_centre(area));
        let fewest = ks.start().saturating_sub(centre.into()).div_ceil(size).max(2);
        let most = ks.end() / size;
        let mut several = None;
        if fewest <= most {
            let mut spots = orbits(area, orbit).ok_or_else(|| {
                Error::out_of_reach(format!(
                    "symmetric placements of 4 queens or more are limited to {} free squares",
                    Area::MAX_SQUARES
                ))
            })?;
            spots.retain(|&[.., rising, falling]| twins == 1 || rising < falling);
            let numbers = fewest as usize..=most as usize;
            several = Some((numbers.clone(), spots_job(spots, orbit, numbers)));
        }
        let singles = (off_centre_lines(area) / u128::from(size)).into();
        Ok(Self { orbit, centre, twins, singles, several })
    }
}

impl Fixed for Classic {
    fn search(&self) -> Option<&dyn Job> {
        self.several.as_ref().map(|(_, search)| search.as_ref())
    }

    fn count(&self, k: u64, searched: &[BigInt]) -> BigInt {
        let size = self.orbit as u64;
        match (k / size, &self.several) {
            _ if k % size > u64::from(self.centre) => BigInt::ZERO,
            (0, _) => 1.into(),
            (1, _) => self.singles.clone(),
            (_, None) => BigInt::ZERO,
            (orbits, Some((numbers, _))) => {
                &searched[orbits as usize - numbers.start()]
                    * BigInt::from(self.twins).pow(orbits as u32)
            }
        }
    }
}

fn has_centre(area: &Area) -> bool {
    let (rows, cols) = (area.rows(), area.cols());
    rows % 2 == 1 && cols % 2 == 1 && area.holds(Square::new(rows / 2, cols / 2))
}

/// The free squares on a mirror's axis.
fn on_axis(area: &Area, mirror: Symmetry) -> u64 {
    let (rows, cols) = (area.rows(), area.cols());
    match (area.free(), mirror) {
        (Some(free), _) => {
            free.iter().filter(|&square| mirror.apply(square, rows, cols) == square).count() as u64
        }
        (None, Symmetry::FlipRows) => rows % 2 * cols,
        (None, Symmetry::FlipCols) => cols % 2 * rows,
        (None, _) => rows,
    }
}

/// The free squares on no line through the centre.
fn off_centre_lines(area: &Area) -> u128 {
    if let Some(free) = area.free() {
        return free.iter().filter(|&square| !offsets(square, area).contains(&0)).count() as u128;
    }
    // Without the middle row and column, if there are such. The diagonals through the centre meet
    // squares only if both sides are odd, or both even.
    let [rows, cols] = [area.rows(), area.cols()].map(|side| u128::from(side - side % 2));
    let on_diagonals = if area.rows() % 2 == area.cols() % 2 { 2 * rows.min(cols) } else { 0 };
    rows * cols - on_diagonals
}

/// One spot for each orbit that does not attack itself. `None` if there are too many to list.
fn orbits(area: &Area, orbit: Orbit) -> Option<Vec<Spot>> {
    // One square stands for each orbit: that in the upper half, or in the upper quarter.
    let stands_for_orbit = |&[row, _, rising, falling]: &[i64; 4]| match orbit {
        Orbit::Four => rising < 0 && falling < 0,
        _ => row < 0,
    };
    let mut spots: Vec<Spot> = area
        .squares()?
        .map(|square| offsets(square, area))
        .filter(|offsets| !offsets.contains(&0) && stands_for_orbit(offsets))
        .map(|offsets| offsets.map(|offset| offset.unsigned_abs() as u32))
        .collect();
    // From the centre out.
    spots.reverse();
    Some(spots)
}

/// How far each of a square's lines is from the centre, in half squares.
fn offsets(square: Square, area: &Area) -> [i64; 4] {
    let row = 2 * square.row() as i64 + 1 - area.rows() as i64;
    let col = 2 * square.col() as i64 + 1 - area.cols() as i64;
    Direction::ALL.map(|family| family.form(row, col))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::job::{Context, Stop, add_up};
    use crate::simd::Kernel;

    fn fixed(rows: u64, cols: u64, k: u64, turn: Symmetry) -> BigInt {
        let fixed =
            Classic::new(&Task { area: Area::plain(rows, cols), ks: k..=k }, turn, None).unwrap();
        let Some(job) = fixed.search() else { return fixed.count(k, &[]) };
        let (mut sums, mut worker) =
            (vec![BigInt::ZERO], job.worker(Context::new(Kernel::Portable)));
        for unit in 0..job.units() {
            add_up(&mut sums, &worker.count(unit, &Stop::default()).unwrap());
        }
        fixed.count(k, &sums)
    }

    #[test]
    fn turns_fix_the_published_numbers_of_solutions() {
        let mut checked = 0;
        for line in include_str!("../../../tests/published/symmetry.tsv").lines().skip(1) {
            let cells: Vec<_> = line.split('\t').collect();
            let n = cells[0].parse().unwrap();
            let turn = match cells[2] {
                "placements_fixed_by_half_turn" if n <= 19 => Symmetry::HalfTurn,
                "placements_fixed_by_quarter_turn" if n <= 25 => Symmetry::TurnLeft,
                _ => continue,
            };
            assert_eq!(fixed(n, n, n, turn).to_string(), cells[3], "{line}");
            checked += 1;
        }
        assert_eq!(checked, 19 + 25);
    }

    /// These boards have so many orbits that their pairs are counted, not visited.
    #[test]
    fn a_half_turn_fixes_the_four_queens_that_trying_all_finds() {
        for (rows, cols) in [(14, 14), (15, 15), (9, 22), (30, 7)] {
            let turned = |square| Symmetry::HalfTurn.apply(square, rows, cols);
            let area = Area::plain(rows, cols);
            let half: Vec<_> = area.squares().unwrap().filter(|&s| s < turned(s)).collect();
            let pairs = half.iter().flat_map(|&a| half.iter().map(move |&b| (a, b)));
            let valid = |&(a, b): &_| {
                a < b && area.rules().first_attack(&[a, b, turned(a), turned(b)]).is_none()
            };
            assert_eq!(
                fixed(rows, cols, 4, Symmetry::HalfTurn),
                pairs.filter(valid).count().into()
            );
        }
    }
}
