//! A pattern whose demands may have gaps: "b's row is two below a's".
//!
//! Points are *tied* in a family if the distance between their lines is fixed, at 0 or otherwise.
//! Two points that are tied in two families are fixed to each other, and so are tied in all four.
//!
//! ```text
//! a . . . . c      b is a leap from a, so the two are a body. c shares a's row, which ties it
//! . . b . . .      to b's row too, with a gap of 1. If c must also share b's rising diagonal,
//!                  it joins the body, three columns from a.
//! ```

use super::super::lattice::{self, Lattice};
use super::super::pattern::{DIAGONAL, Pattern, Points, STRAIGHT};
use super::super::relabel::names;
use crate::bits::members;
use crate::problem::{Direction, Step};

/// The most pieces. One more would have some fifty times the patterns.
pub(crate) const MAX_LEAPERS: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Tied {
    /// Its "lines" are the sets of tied points.
    pattern: Pattern,
    /// For each direction and point, its line less that of the first point that it is tied to.
    offsets: [[i16; MAX_LEAPERS]; 4],
}

impl Tied {
    /// `count` points that need share nothing.
    pub fn apart(count: usize) -> Self {
        Self { pattern: Pattern::apart(count), offsets: Default::default() }
    }

    /// With one more point, which need share nothing.
    pub fn with(self, point: usize) -> Self {
        let alone = |pattern: Pattern, family| pattern.with_line(family, 1 << point);
        Self { pattern: Direction::ALL.into_iter().fold(self.pattern, alone), ..self }
    }

    pub fn pattern(&self) -> Pattern {
        self.pattern
    }

    /// The line of one point less that of another, if they are tied.
    fn gap(&self, family: Direction, one: usize, other: usize) -> i64 {
        let offsets = &self.offsets[family as usize];
        i64::from(offsets[one]) - i64::from(offsets[other])
    }

    fn shift(&mut self, family: Direction, point: usize, by: i64) {
        let offset = &mut self.offsets[family as usize][point];
        *offset = (i64::from(*offset) + by).try_into().expect("short leaps leave short gaps");
    }

    /// With the demand that two points share a line of `family`. `None` if no laying meets it.
    pub fn joined(mut self, family: Direction, one: usize, other: usize) -> Option<Self> {
        self.tie(family, one, other, 0)?;
        self.settled()
    }

    /// With the demand that `step` leads from one point to another. `None` if no laying meets it.
    pub fn fixed(mut self, from: usize, to: usize, step: Step) -> Option<Self> {
        self.fix(from, to, step)?;
        self.settled()
    }

    fn fix(&mut self, from: usize, to: usize, [down, across]: Step) -> Option<()> {
        let tie = |family: Direction| self.tie(family, to, from, family.form(down, across));
        Direction::ALL.into_iter().try_for_each(tie)
    }

    fn tie(&mut self, family: Direction, one: usize, other: usize, gap: i64) -> Option<()> {
        let tied = |point: usize| self.pattern.mates(point, family) | 1 << point;
        let (ones, others, missing) = (tied(one), tied(other), gap - self.gap(family, one, other));
        if ones == others {
            return (missing == 0).then_some(());
        }
        // The set with the first point of all stays as it is.
        let is_later = ones.trailing_zeros() > others.trailing_zeros();
        let (moved, by) = if is_later { (ones, missing) } else { (others, -missing) };
        members(moved).for_each(|point| self.shift(family, point, by));
        self.pattern = self.pattern.joined(family, one, other);
        Some(())
    }

    /// Ties in all four families the points that are tied in two.
    fn settled(mut self) -> Option<Self> {
        while let Some((from, to)) = self.pattern.partial_twins() {
            let is_tied = |&family: &Direction| self.pattern.mates(from, family) >> to & 1 == 1;
            let equation = |f: Direction| [f.form(1, 0), f.form(0, 1), self.gap(f, to, from)];
            let mut equations = Direction::ALL.into_iter().filter(is_tied).map(equation);
            let ([a, b, e], [c, d, f]) = (equations.next()?, equations.next()?);
            // Cramer's rule. Where two diagonals cross between squares, the rounded step fails.
            self.fix(from, to, [e * d - b * f, a * f - e * c].map(|x| x / (a * d - b * c)))?;
            // That may tie two others in all four families at once, with gaps that fit no step.
            members(self.pattern.points()).all(|point| self.is_sound(point)).then_some(())?;
        }
        Some(self)
    }

    /// Whether the gaps from a point to the others that it is tied to in all families are steps.
    fn is_sound(&self, point: usize) -> bool {
        let body =
            Direction::ALL.iter().fold(Points::MAX, |body, &f| body & self.pattern.mates(point, f));
        members(body).all(|mate| {
            let [down, across] = STRAIGHT.map(|family| self.gap(family, point, mate));
            DIAGONAL
                .iter()
                .all(|&family| self.gap(family, point, mate) == family.form(down, across))
        })
    }

    /// Whether no two of the first `count` points must share a line of `family`.
    pub fn keeps_apart(&self, family: Direction, count: usize) -> bool {
        (1..count).all(|point| {
            let earlier = self.pattern.mates(point, family) & ((1 << point) - 1);
            members(earlier).all(|mate| self.gap(family, point, mate) != 0)
        })
    }

    /// Each body is replaced by the top left and the bottom right corner of its box, or by one point
    /// if those are one. That keeps the layings, and makes many patterns alike.
    pub fn boxed(mut self) -> Self {
        let mut rest = self.pattern.points();
        while let Some(first) = members(rest).next() {
            let [rows, cols] = STRAIGHT.map(|family| self.pattern.mates(first, family));
            let body = rows & cols | 1 << first;
            rest &= !body;
            let before = self;
            let place = |point| STRAIGHT.map(|family| before.gap(family, point, first));
            let corner = |pick: fn(i64, i64) -> i64| {
                let further = |[a, b]: Step, [c, d]: Step| [pick(a, c), pick(b, d)];
                members(body).map(place).fold([0, 0], further)
            };
            let corners = [corner(i64::min), corner(i64::max)];
            let mut corners = corners[usize::from(corners[0] == corners[1])..].iter();
            for (point, [row, col]) in members(body).map(|point| (point, place(point))) {
                match corners.next() {
                    Some([down, across]) => Direction::ALL.into_iter().for_each(|family| {
                        self.shift(family, point, family.form(down - row, across - col));
                    }),
                    None => self.pattern = self.pattern.without(point),
                }
            }
        }
        self
    }

    /// Some of its points, which `part` has, under names that do not depend on their old ones.
    pub fn relabelled(&self, part: Pattern) -> Self {
        let names = names(&part, |family, point, mate| self.gap(family, point, mate));
        let mut renamed = Self { pattern: part.renamed(&names), offsets: Default::default() };
        for (family, point) in members(part.points()).flat_map(|p| Direction::ALL.map(|f| (f, p))) {
            let tied = members(part.mates(point, family) | 1 << point);
            let first = tied.min_by_key(|&mate| names[mate]).unwrap_or(point);
            renamed.shift(family, names[point], self.gap(family, point, first));
        }
        renamed
    }

    pub fn half_turned(self) -> Self {
        Direction::ALL.into_iter().fold(self, Self::negated)
    }

    /// From left to right.
    pub fn mirrored(self) -> Self {
        self.swapped(DIAGONAL).negated(Direction::Column)
    }

    pub fn transposed(self) -> Self {
        self.swapped(STRAIGHT).negated(Direction::Falling)
    }

    fn swapped(mut self, families @ [one, other]: [Direction; 2]) -> Self {
        self.offsets.swap(one as usize, other as usize);
        Self { pattern: self.pattern.swapped(families), ..self }
    }

    fn negated(mut self, family: Direction) -> Self {
        self.offsets[family as usize].iter_mut().for_each(|offset| *offset = -*offset);
        self
    }

    /// Its layings up to translation. `None` if they all lie between the squares.
    pub fn lattice(&self) -> Option<Lattice> {
        let gap = |family, point, mate| self.gap(family, point, mate);
        lattice::with_gaps(&self.pattern, self.pattern.first_point(), gap)
    }

    /// The pattern as numbers, for a digest.
    pub fn words(self) -> impl Iterator<Item = u64> {
        let offsets = self.offsets.into_iter().flatten().map(|offset| offset as u64);
        self.pattern.words().into_iter().chain(offsets)
    }
}
