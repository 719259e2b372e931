//! A pattern: a few points, and which of them must share a line.

use super::MAX_POINTS;
use crate::bits::members;
use crate::problem::{Direction, LineRules};

/// The order in which a pattern holds its families, and in which they are multiplied in. It decides
/// how patterns sort, and so which unit each falls to: it must never change.
pub(super) const FAMILIES: [Direction; 4] =
    [Direction::Rising, Direction::Falling, Direction::Row, Direction::Column];
/// The families that a mirror swaps.
pub(super) const DIAGONAL: [Direction; 2] = [Direction::Rising, Direction::Falling];
/// The families that transposing swaps.
pub(super) const STRAIGHT: [Direction; 2] = [Direction::Row, Direction::Column];

/// A family's place in [`FAMILIES`].
fn slot(family: Direction) -> usize {
    match family {
        Direction::Rising => 0,
        Direction::Falling => 1,
        Direction::Row => 2,
        Direction::Column => 3,
    }
}

/// A set of points, one bit for each.
pub(super) type Points = u8;

/// A partition of the points into lines, as a bit matrix: byte p is the line through point p.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Partition(u64);

const _: () = assert!(MAX_POINTS <= Points::BITS as usize);

impl Partition {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    const IDENTITY: u64 = 0x8040_2010_0804_0201;

    /// Each of the first `count` points on a line of its own.
    fn apart(count: usize) -> Self {
        (0..count).fold(Self::default(), |lines, point| lines.with(1 << point))
    }

    fn through(self, point: usize) -> Points {
        (self.0 >> (8 * point)) as Points
    }

    /// Adds a line. It must hold all the points of each earlier line that it meets.
    fn with(self, line: Points) -> Self {
        Self(members(line).fold(self.0, |bits, point| bits | u64::from(line) << (8 * point)))
    }

    /// Makes one line of those through two points.
    fn joined(self, one: usize, other: usize) -> Self {
        let line = self.through(one) | self.through(other);
        // A 1 in the byte of each point on the line.
        let on_line = (self.0 >> one | self.0 >> other) & Self::EACH_BYTE;
        Self(self.0 | (on_line * u64::from(line)))
    }

    fn without(self, point: usize) -> Self {
        Self(self.0 & !(Self::EACH_BYTE << point) & !(0xff << (8 * point)))
    }

    /// The same lines, with each point p called `names[p]`.
    fn renamed(self, mut points: Points, names: &[usize]) -> Self {
        let mut renamed = Self::default();
        while let Some(first) = members(points).next() {
            let line = self.through(first);
            renamed = renamed.with(members(line).map(|point| 1 << names[point]).sum());
            points &= !line;
        }
        renamed
    }
}

/// For each family, the lines that the points must stand on. Different lines may coincide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Pattern([Partition; 4]);

impl Pattern {
    /// `count` points that need share nothing.
    pub fn apart(count: usize) -> Self {
        Self([Partition::apart(count); 4])
    }

    /// With the further demand that two points share a line of `family`.
    pub fn joined(mut self, family: Direction, one: usize, other: usize) -> Self {
        self.0[slot(family)] = self.0[slot(family)].joined(one, other);
        self
    }

    /// With a further line of `family`, of points that it has on no such line yet.
    pub fn with_line(mut self, family: Direction, line: Points) -> Self {
        self.0[slot(family)] = self.0[slot(family)].with(line);
        self
    }

    /// Whether it has the first `count` points, 1 or more, and no two share a line of `family`.
    pub fn keeps_apart(&self, family: Direction, count: usize) -> bool {
        let corner = (Partition::EACH_BYTE >> (64 - 8 * count)) * ((1 << count) - 1);
        self.0[slot(family)].0 & corner == Partition::IDENTITY & corner
    }

    pub fn without(self, point: usize) -> Self {
        Self(self.0.map(|lines| lines.without(point)))
    }

    pub fn swapped(mut self, [one, other]: [Direction; 2]) -> Self {
        self.0.swap(slot(one), slot(other));
        self
    }

    /// The same pattern, with each point p called `names[p]`.
    pub fn renamed(self, names: &[usize]) -> Self {
        let points = self.points();
        Self(self.0.map(|lines| lines.renamed(points, names)))
    }

    /// The pattern as numbers, for a digest.
    pub fn words(self) -> [u64; 4] {
        self.0.map(|lines| lines.0)
    }

    pub fn points(&self) -> Points {
        union(self.0[0].0)
    }

    pub fn first_point(&self) -> usize {
        self.points().trailing_zeros() as usize
    }

    /// The points that share just one of their lines.
    pub fn leaves(&self) -> Points {
        let leaves = members(self.points()).filter(|&point| self.lines_shared(point, !0) == 1);
        leaves.map(|point| 1 << point).sum()
    }

    /// The other points on the line of `family` through `point`.
    pub fn mates(&self, point: usize, family: Direction) -> Points {
        self.0[slot(family)].through(point) & !(1 << point)
    }

    /// The families in which `point` shares its line.
    pub fn shared_by(self, point: usize) -> impl Iterator<Item = Direction> {
        FAMILIES.into_iter().filter(move |&family| self.mates(point, family) != 0)
    }

    /// How many of the lines through `point` hold another of `points`.
    pub fn lines_shared(&self, point: usize, points: Points) -> usize {
        FAMILIES.into_iter().filter(|&family| self.mates(point, family) & points != 0).count()
    }

    /// Two points that share two lines, and so must stand on one square. The exception is an even
    /// torus, where two diagonals cross twice.
    pub fn twins(&self, rules: LineRules) -> Option<(usize, usize)> {
        let [a, b, c, d] = self.0.map(|lines| lines.0);
        let on_diagonals = if rules.wraps { 0 } else { a & b };
        let twice = (on_diagonals | c & d | (a | b) & (c | d)) & !Partition::IDENTITY;
        first_pair(twice)
    }

    /// Two points that share two lines or three, but not all four.
    pub fn partial_twins(&self) -> Option<(usize, usize)> {
        let [a, b, c, d] = self.0.map(|lines| lines.0);
        first_pair((a & b | c & d | (a | b) & (c | d)) & !(a & b & c & d))
    }

    /// The pattern with twins made one point. It has the same layings.
    pub fn merged(mut self, rules: LineRules) -> Self {
        while let Some((kept, twin)) = self.twins(rules) {
            self = Self(self.0.map(|lines| lines.joined(kept, twin))).without(twin);
        }
        self
    }

    /// Whether shared lines lead from every point to every other.
    pub fn is_connected(&self) -> bool {
        let links = Partition(self.0.iter().fold(0, |links, lines| links | lines.0));
        let mut reached = 1 << self.first_point();
        loop {
            let further = members(reached).fold(0, |further, point| further | links.through(point));
            if further == reached {
                return reached == self.points();
            }
            reached = further;
        }
    }
}

/// The row and the column of a matrix's first bit.
fn first_pair(matrix: u64) -> Option<(usize, usize)> {
    members(matrix).next().map(|bit| (bit / 8, bit % 8))
}

/// The union of a matrix's eight bytes.
fn union(matrix: u64) -> Points {
    [32, 16, 8].into_iter().fold(matrix, |bits, shift| bits | bits >> shift) as Points
}
