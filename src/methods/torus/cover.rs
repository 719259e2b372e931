//! The search: every line must take a queen, so branch on the one that has the fewest free squares.
//!
//! A line with one free square is a forced move, and a line with none ends the branch. A square is
//! a word with a bit for each of its lines, so a few ORs count the squares of all lines at once.

use super::geometry::{MAX_SIDE, Point, Torus};
use super::lines::{LineSet, OpenLines};
use super::orbits::OpeningOrbits;
use crate::job::{Stop, Stopped};

/// The placements that begin with these queens stand for so many. Each adds less than 2^22, so no
/// search lasts long enough for that to wrap.
pub(super) fn count(
    torus: Torus,
    queens: &[Point],
    orbits: &OpeningOrbits,
    stop: &Stop,
) -> Result<u128, Stopped> {
    let is_narrow = usize::from(torus.side) - queens.len() <= LineSet::<1>::LINES;
    (if is_narrow { count_by::<1> } else { count_by::<2> })(torus, queens, orbits, stop)
}

pub(super) fn count_by<const WIDTH: usize>(
    torus: Torus,
    queens: &[Point],
    orbits: &OpeningOrbits,
    stop: &Stop,
) -> Result<u128, Stopped> {
    let mut free: Vec<_> = torus.points().collect();
    for (nth, &queen) in queens.iter().enumerate() {
        if !free.contains(&queen) {
            return Ok(0);
        }
        let shut = orbits.shut(queen, &queens[..nth]);
        free.retain(|&square| !is_among(square, &shut));
    }
    let lines = OpenLines::<WIDTH>::new(torus, queens);
    let free: Vec<_> = free.into_iter().filter_map(|square| lines.of(square)).collect();
    let mut room = vec![LineSet::EMPTY; free.len() * usize::from(torus.side)];
    let mut search = Search { lines: &lines, orbits, stop, queens: queens.to_vec(), total: 0 };
    search.cover(lines.all(), &free, &mut room)?;
    Ok(search.total)
}

#[inline(always)]
fn is_among([row, col]: Point, rows: &[u64; MAX_SIDE]) -> bool {
    rows[usize::from(row)] >> col & 1 == 1
}

struct Search<'a, const WIDTH: usize> {
    lines: &'a OpenLines<WIDTH>,
    orbits: &'a OpeningOrbits<'a>,
    stop: &'a Stop,
    queens: Vec<Point>,
    total: u128,
}

impl<const WIDTH: usize> Search<'_, WIDTH> {
    /// Puts a queen on each `open` line, in every way. `room` is for the shorter lists of squares.
    fn cover(
        &mut self,
        open: LineSet<WIDTH>,
        free: &[LineSet<WIDTH>],
        room: &mut [LineSet<WIDTH>],
    ) -> Result<(), Stopped> {
        self.stop.check()?;
        if open == LineSet::EMPTY {
            self.total += self.orbits.weight(&self.queens) as u128;
            return Ok(());
        }
        let Some(line) = tightest(open, free) else { return Ok(()) };
        let mut choices = [0; MAX_SIDE];
        let mut len = 0;
        for (nth, &square) in free.iter().enumerate() {
            choices[len % MAX_SIDE] = nth as u16;
            len += usize::from(square & line != LineSet::EMPTY);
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
    fn place(
        &mut self,
        queen: LineSet<WIDTH>,
        free: &[LineSet<WIDTH>],
        left: &mut [LineSet<WIDTH>],
    ) -> usize {
        // No CPU could guess which squares stay, so nothing branches on that.
        let mut len = 0;
        for &square in free {
            left[len] = square;
            len += usize::from(square & queen == LineSet::EMPTY);
        }
        let queen = self.lines.point(queen);
        if self.orbits.opening > 0 {
            let shut = self.orbits.shut(queen, &self.queens);
            for nth in 0..std::mem::take(&mut len) {
                left[len] = left[nth];
                len += usize::from(!is_among(self.lines.point(left[nth]), &shut));
            }
        }
        self.queens.push(queen);
        len
    }
}

/// An open line with the fewest free squares. `None` if one has none.
#[inline(always)]
fn tightest<const WIDTH: usize>(
    open: LineSet<WIDTH>,
    free: &[LineSet<WIDTH>],
) -> Option<LineSet<WIDTH>> {
    // Nearly always there is one with one square or two.
    let [mut once, mut twice, mut thrice] = [LineSet::EMPTY; 3];
    for &square in free {
        thrice = thrice | twice & square;
        twice = twice | once & square;
        once = once | square;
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
    Some(lines.first())
}

/// The open lines with the fewest free squares, however many.
fn fewest<const WIDTH: usize>(open: LineSet<WIDTH>, free: &[LineSet<WIDTH>]) -> LineSet<WIDTH> {
    // Each line's count, in binary.
    let mut digits = [LineSet::EMPTY; MAX_SIDE.ilog2() as usize];
    for mut carry in free.iter().copied() {
        for digit in &mut digits {
            (*digit, carry) = (*digit ^ carry, *digit & carry);
        }
    }
    digits.iter().rev().fold(open, |lines, &digit| {
        if lines & digit == lines { lines } else { lines ^ lines & digit }
    })
}
