//! The wide sets of lines, which no whole count that a test could wait for reaches.

use super::cover::{count, count_by};
use super::cut::TorusCut;
use super::geometry::{Point, Torus};
use super::lines::{LineSet, OpenLines};
use super::orbits::OpeningOrbits;
use crate::job::Stop;
use crate::methods::Pick;

#[test]
fn wide_sets_give_the_same_subtotals() {
    for (side, diagonals, total) in [(13, 2, 4524), (11, 1, 37_851)] {
        let (cut, stop) =
            (TorusCut::new(Torus::new(side, diagonals), Pick::Usual), Stop::default());
        let subtotals = cut.units.iter().map(|unit| {
            let orbits = OpeningOrbits::new(&cut, None, unit.opening);
            let wide = count_by::<2>(cut.torus, &unit.queens, &orbits, &stop).unwrap();
            assert_eq!(wide, count_by::<1>(cut.torus, &unit.queens, &orbits, &stop).unwrap());
            wide
        });
        assert_eq!(subtotals.sum::<u128>(), total);
    }
}

#[test]
fn squares_share_a_bit_just_if_they_share_a_line() {
    let torus = Torus::new(63, 2);
    let lines = OpenLines::<2>::new(torus, &[[5, 40]]);
    let clash = |a: Point, b: Point| {
        let [down, across] = [0, 1].map(|i| (63 + a[i] - b[i]) % 63);
        down == 0 || across == 0 || down == across || down + across == 63
    };
    let mut all = LineSet::EMPTY;
    for a in torus.points() {
        assert_eq!(lines.of(a).is_none(), clash(a, [5, 40]));
        let Some(own) = lines.of(a) else { continue };
        assert_eq!(lines.point(own), a);
        for b in [[0, 0], [62, 61], [33, 1], [17, 60]] {
            assert_eq!(own & lines.of(b).unwrap() != LineSet::EMPTY, clash(a, b));
        }
        all = all | own;
    }
    assert_eq!(all, lines.all());
}

/// For a prime n, each slope but 0, 1 and -1 gives n placements that lie along a line.
#[test]
fn a_large_torus_has_its_linear_placements() {
    let (cut, mut total) = (TorusCut::new(Torus::new(37, 2), Pick::Usual), 0);
    for (opening, &[_, [_, slope], [_, third]]) in cut.openings.iter().enumerate() {
        if third == 2 * slope % 37 {
            let queen = |row: u8| [row, (usize::from(row) * usize::from(slope) % 37) as u8];
            let (queens, orbits) =
                (Vec::from_iter((0..34).map(queen)), OpeningOrbits::new(&cut, None, opening));
            total += count(cut.torus, &queens, &orbits, &Stop::default()).unwrap();
        }
    }
    assert_eq!(total, 37 * 34);
    // No stored file could have so many units, and they must never change.
    assert_eq!(cut.units.len(), 633_845);
}
