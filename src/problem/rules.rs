//! Who attacks whom, as data: families of lines, leaps, and how a step wraps.
//!
//! Two queens attack each other if they share a line of some [family](super::family), or are a
//! *leap* apart. Attacks pass over blocked squares. A piece, a surface and regions are no more than
//! ways to name such data, so code outside this folder asks the rules and never who the piece is.

use std::fmt;

use num_integer::Integer;

use super::family::Family;
use super::{Direction, LineRules, Motion, Piece, Regions, Square, Step, Surface, Symmetry};

/// A square's line in each of the first four families: the rows, the columns, any regions, and then
/// the diagonals and the riders. Where there are fewer, the last one is repeated.
///
/// Searches reason about these four, which are all that most pieces have. A *further* family only
/// rules squares out, as a leap does.
pub(crate) type Spot = [u32; 4];

/// The lines and leaps of one board.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Rules {
    piece: Piece,
    surface: Surface,
    rows: u64,
    cols: u64,
    pub(super) families: Vec<Family>,
    leaps: Vec<Step>,
    is_classic: bool,
}

impl Rules {
    /// For a board with no side above 10^18. Each division into `regions` is of that size.
    pub fn new(
        piece: Piece,
        surface: Surface,
        [rows, cols]: [u64; 2],
        regions: &[Regions],
    ) -> Self {
        let along = |step| Family::along(step, surface, rows, cols);
        let mut families: Vec<_> = piece.rides().map(along).collect();
        families.splice(2..2, regions.iter().cloned().map(Family::Regions));
        let is_classic = piece == Piece::Queen && surface == Surface::Plane && regions.is_empty();
        Self { piece, surface, rows, cols, families, leaps: piece.leaps().collect(), is_classic }
    }

    /// The same piece within the edges of a rectangle, with no regions.
    pub fn flat(&self, sides: [u64; 2]) -> Self {
        Self::new(self.piece, Surface::Plane, sides, &[])
    }

    /// The same piece and surface on a board of another size, with no regions.
    pub fn resized(&self, sides: [u64; 2]) -> Self {
        Self::new(self.piece, self.surface, sides, &[])
    }

    /// The same attacks, with the top and the bottom joined if that changes none. So it is where
    /// the columns divide the rows, as on a square: each diagonal of a cylinder then meets itself.
    pub(super) fn most_wrapped(&self) -> Self {
        let torus = || Self::new(self.piece, Surface::Torus, self.sides(), &[]);
        let meets = self.surface == Surface::Cylinder && self.rows.is_multiple_of(self.cols);
        if meets && self.directions().is_some() && !self.has_leaps() {
            torus()
        } else {
            self.clone()
        }
    }

    pub(super) fn piece(&self) -> Piece {
        self.piece
    }

    pub(super) fn surface(&self) -> Surface {
        self.surface
    }

    pub(super) fn regions(&self) -> impl Iterator<Item = &Regions> {
        self.families.iter().filter_map(|family| match family {
            Family::Regions(regions) => Some(regions),
            _ => None,
        })
    }

    /// The rows and the columns.
    pub fn sides(&self) -> [u64; 2] {
        [self.rows, self.cols]
    }
}

/// What a method may need of the rules.
impl Rules {
    /// Whether they are rows, columns and both diagonals within edges, and nothing else.
    #[inline(always)]
    pub fn is_classic(&self) -> bool {
        self.is_classic
    }

    pub fn lines_only(&self) -> Option<LineRules> {
        let (directions, [down, across]) = (self.directions()?.len(), self.wraps());
        let rules = LineRules { has_falling: directions == 4, wraps: down };
        (directions > 2 && down == across && !self.has_leaps()).then_some(rules)
    }

    /// The families, if they are all rows, columns or diagonals.
    pub fn directions(&self) -> Option<&'static [Direction]> {
        Some(self.piece.directions()).filter(|directions| directions.len() == self.families.len())
    }

    /// How many families of diagonals there are.
    pub fn diagonals(&self) -> usize {
        self.piece.directions().len() - 2
    }

    #[inline(always)]
    pub fn has_leaps(&self) -> bool {
        !self.leaps.is_empty()
    }

    /// If so, they are the third family.
    pub fn has_regions(&self) -> bool {
        matches!(self.families.get(2), Some(Family::Regions(_)))
    }

    /// Whether a step wraps downwards, and whether it wraps across.
    pub fn wraps(&self) -> [bool; 2] {
        self.surface.wraps()
    }

    /// Whether an attack depends on nothing but the step between the two squares, as it is drawn.
    /// Any rectangle within the board is then a board of its own.
    pub fn is_flat(&self) -> bool {
        self.wraps() == [false; 2] && !self.has_regions()
    }

    /// Whether a shift takes any square to any other, and keeps the rules.
    pub fn is_homogeneous(&self) -> bool {
        self.wraps() == [true; 2] && !self.has_regions()
    }

    /// If steps wrap, how many diagonals rise across the board, whether or not they attack.
    pub fn period(&self) -> Option<u64> {
        let [down, across] = self.wraps();
        across.then(|| if down { self.rows.gcd(&self.cols) } else { self.cols })
    }

    /// A bound on the queens that fit: the lines of the family that has fewest.
    pub fn capacity(&self) -> u64 {
        self.families.iter().map(Family::lines).min().unwrap_or(0) as u64
    }

    /// Whether `motion` maps the board, its lines and its leaps onto themselves.
    pub fn has(&self, motion: impl Into<Motion>) -> bool {
        let (motion @ Motion { symmetry, shift }, wraps) = (motion.into(), self.wraps());
        let swaps_axes = !symmetry.fits(0, 1);
        let is_kept = |regions: &Regions| self.regions().any(|to| regions.moves_to(motion, to));
        symmetry.fits(self.rows, self.cols)
            && (!swaps_axes || wraps[0] == wraps[1])
            && (0..2).all(|axis| wraps[axis] || shift[axis] == 0)
            && (self.is_classic || self.has_moves_of(symmetry) && self.regions().all(is_kept))
    }

    fn has_moves_of(&self, symmetry: Symmetry) -> bool {
        symmetry.keeps(self.piece.rides()) && symmetry.keeps(self.leaps.iter().copied())
    }
}

/// The lines and the leaps of a square.
impl Rules {
    /// The number of families, which is 2 at least.
    #[inline(always)]
    pub fn families(&self) -> usize {
        self.families.len()
    }

    /// Each line's number within this family is below this.
    pub fn lines_in(&self, family: usize) -> u128 {
        self.families[family].lines()
    }

    /// The square's line in one family, as its number within that family.
    #[inline]
    pub fn line_in(&self, family: usize, square: Square) -> u128 {
        self.families[family].line(square)
    }

    /// The lines of all families together.
    pub fn all_lines(&self) -> u128 {
        self.families.iter().map(Family::lines).sum()
    }

    /// The square's line in each family, where [all lines](Self::all_lines) are numbered in one
    /// sequence: the rows, then the columns, and so on.
    #[inline]
    pub fn lines(&self, square: Square) -> impl Iterator<Item = u128> {
        self.families.iter().scan(0, move |first, family| {
            Some(std::mem::replace(first, *first + family.lines()) + family.line(square))
        })
    }

    /// What [`lines`](Self::lines) gives in the classic game, in a few instructions.
    #[inline(always)]
    pub fn classic_lines(&self, square: Square) -> [u64; 4] {
        let (row, col, sides) = (square.row(), square.col(), self.rows + self.cols);
        [row, self.rows + col, sides + row + col, 2 * sides - 1 + row + self.cols - col]
    }

    /// Whether a [`Spot`] can hold the number of any line.
    pub fn has_spots(&self) -> bool {
        self.families.iter().all(|family| family.lines() < 1 << 31)
    }

    /// The square's row and column, and its next two lines, must be below 2^32.
    #[inline(always)]
    pub fn spot(&self, square: Square) -> Spot {
        let (row, col) = (square.row() as u32, square.col() as u32);
        if self.is_classic {
            return [row, col, row + col, row + self.cols as u32 - col];
        }
        let third = self.families.get(2).map_or(col, |family| family.line(square) as u32);
        [row, col, third, self.families.get(3).map_or(third, |family| family.line(square) as u32)]
    }

    /// The other squares that are a leap away. Where steps wrap, one may come several times, or lie
    /// on one of the square's lines.
    #[inline]
    pub fn leaps(&self, from: Square) -> impl Iterator<Item = Square> {
        let along = move |axis: usize, start: u64, step: i64| {
            let (end, side) = (start as i64 + step, self.sides()[axis] as i64);
            let wrapped = || self.wraps()[axis].then(|| end.rem_euclid(side));
            (0..side).contains(&end).then_some(end).or_else(wrapped).map(|end| end as u64)
        };
        let ends = self.leaps.iter().filter_map(move |&[down, across]| {
            Some(Square::new(along(0, from.row(), down)?, along(1, from.col(), across)?))
        });
        ends.filter(move |&end| end != from)
    }

    /// One step along each family of lines, but for regions.
    pub fn ride_steps(&self) -> impl Iterator<Item = Step> {
        self.piece.rides()
    }

    /// The steps of the leaps. The reverse of each is among them.
    pub fn leap_steps(&self) -> &[Step] {
        &self.leaps
    }

    /// Whether queens on these squares attack each other, or the squares are one.
    pub fn clash(&self, one: Square, other: Square) -> bool {
        self.families.iter().any(|family| family.line(one) == family.line(other))
            || self.leaps(one).any(|end| end == other)
    }
}

/// As in "semi-queens on a torus".
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.piece.plural())?;
        if self.surface != Surface::Plane {
            write!(f, " on a {}", self.surface)?;
        }
        if self.has_regions() { f.write_str(" in regions") } else { Ok(()) }
    }
}
