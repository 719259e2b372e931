//! The search: every line must take a queen, so branch on the one that has the fewest free squares.
//!
//! A line with one free square is a forced move, and a line with none ends the branch. A square is
//! a word with a bit for each of its lines, so a few ORs count the squares of all lines at once.

use super::cut::{TorusCut, Unit};
use super::geometry::{LineSet, MAX_SIDE, Point, point};
use super::orbits::OpeningOrbits;
use crate::job::{Stop, Stopped};

/// The placements that a unit stands for. They are fewer than 31!, which is below 2^113.
pub(super) fn count(
    cut: &TorusCut,
    unit: &Unit,
    orbits: &OpeningOrbits,
    stop: &Stop,
) -> Result<u128, Stopped> {
    let mut free: Vec<_> = cut.torus.points().map(|point| cut.torus.lines(point)).collect();
    let mut open = free.iter().fold(0, |open, square| open | square);
    let mut room = vec![0; free.len() * usize::from(cut.torus.side)];
    let mut search = Search { orbits, stop, queens: Vec::new(), total: 0 };
    for &queen in &unit.queens {
        let queen = cut.torus.lines(queen);
        if !free.contains(&queen) {
            return Ok(0);
        }
        let len = search.place(queen, &free, &mut room);
        (free, open) = (room[..len].to_vec(), open ^ queen);
    }
    search.cover(open, &free, &mut room)?;
    Ok(search.total)
}

struct Search<'a> {
    orbits: &'a OpeningOrbits<'a>,
    stop: &'a Stop,
    queens: Vec<Point>,
    total: u128,
}

impl Search<'_> {
    /// Puts a queen on each `open` line, in every way. `room` is for the shorter lists of squares.
    fn cover(
        &mut self,
        open: LineSet,
        free: &[LineSet],
        room: &mut [LineSet],
    ) -> Result<(), Stopped> {
        self.stop.check()?;
        if open == 0 {
            self.total += self.orbits.weight(&self.queens) as u128;
            return Ok(());
        }
        let Some(line) = tightest(open, free) else { return Ok(()) };
        let mut choices = [0; MAX_SIDE];
        let mut len = 0;
        for (nth, square) in free.iter().enumerate() {
            choices[len % MAX_SIDE] = nth as u16;
            len += usize::from(square & line != 0);
        }
        for &nth in &choices[..len] {
            let queen = free[usize::from(nth)];
            let len = self.place(queen, free, room);
            let (left, room) = room.split_at_mut(len);
            self.cover(open ^ queen, left, room)?;
            self.queens.pop();
        }
        Ok(())
    }

    /// Adds a queen. Writes the squares that stay free to `left`, and says how many they are.
    #[inline(always)]
    fn place(&mut self, queen: LineSet, free: &[LineSet], left: &mut [LineSet]) -> usize {
        // No CPU could guess which squares stay, so nothing branches on that.
        let mut len = 0;
        for &square in free {
            left[len] = square;
            len += usize::from(square & queen == 0);
        }
        if self.orbits.opening > 0 {
            let shut = self.orbits.shut(point(queen), &self.queens);
            for nth in 0..std::mem::take(&mut len) {
                let [row, col] = point(left[nth]);
                left[len] = left[nth];
                len += usize::from(shut[usize::from(row)] >> col & 1 == 0);
            }
        }
        self.queens.push(point(queen));
        len
    }
}

/// An open line with the fewest free squares. `None` if one has none.
#[inline(always)]
fn tightest(open: LineSet, free: &[LineSet]) -> Option<LineSet> {
    // Nearly always there is one with one square or two.
    let [mut once, mut twice, mut thrice] = [0; 3];
    for square in free {
        thrice |= twice & square;
        twice |= once & square;
        once |= square;
    }
    if once != open {
        return None;
    }
    let lines = if open != twice {
        open ^ twice
    } else if open != thrice {
        open ^ thrice
    } else {
        fewest(open, free)
    };
    Some(lines & lines.wrapping_neg())
}

/// The open lines with the fewest free squares, however many.
fn fewest(open: LineSet, free: &[LineSet]) -> LineSet {
    // Each line's count, in binary.
    let mut digits = [0; MAX_SIDE.ilog2() as usize];
    for mut carry in free.iter().copied() {
        for digit in &mut digits {
            (*digit, carry) = (*digit ^ carry, *digit & carry);
        }
    }
    digits
        .iter()
        .rev()
        .fold(open, |lines, digit| if lines & !digit == 0 { lines } else { lines & !digit })
}
