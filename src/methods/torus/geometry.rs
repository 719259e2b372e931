//! A square torus of odd side n as arithmetic modulo n: its squares, its lines and its symmetries.

use num_integer::Integer;

use crate::problem::Direction;

/// Every side is below this, so the lines of one family fit in a word.
pub(super) const MAX_SIDE: usize = 64;

/// A row and a column: a square, or the step from one square to another.
pub(super) type Point = [u8; 2];

#[derive(Clone, Copy)]
pub(super) struct Torus {
    pub side: u8,
    families: &'static [Direction],
}

/// A symmetry that keeps the top left square: a linear map. Every other is one of these and a shift.
pub(super) struct Map {
    /// The images of (i, 0) and of (0, i).
    multiples: [[Point; MAX_SIDE]; 2],
}

impl Torus {
    /// With one family of diagonals, or two.
    pub fn new(side: u8, diagonals: usize) -> Self {
        Self { side, families: &Direction::ALL[..2 + diagonals] }
    }

    pub fn families(self) -> usize {
        self.families.len()
    }

    /// Whether only one family of diagonals counts.
    pub fn is_semi(self) -> bool {
        !self.families.contains(&Direction::Falling)
    }

    /// In reading order.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.side).flat_map(move |row| (0..self.side).map(move |col| [row, col]))
    }

    /// The square's line in each family.
    pub fn lines(self, [row, col]: Point) -> impl Iterator<Item = u8> {
        let [rising, falling] = self.add([row, row], [col, self.side - col]);
        [row, col, rising, falling].into_iter().take(self.families())
    }

    /// For each family, a bit for each line that holds none of these queens.
    pub fn open_lines(self, queens: &[Point]) -> [u64; 4] {
        let mut open = [(1 << self.side) - 1; 4];
        for &queen in queens {
            open.iter_mut().zip(self.lines(queen)).for_each(|(open, line)| *open &= !(1 << line));
        }
        open
    }

    fn reduce(self, number: i64) -> u8 {
        number.rem_euclid(self.side.into()) as u8
    }

    #[inline(always)]
    pub fn add(self, a: Point, b: Point) -> Point {
        [a[0] + b[0], a[1] + b[1]].map(|sum| sum.min(sum.wrapping_sub(self.side)))
    }

    /// The step from one square to another.
    #[inline(always)]
    pub fn step(self, from: Point, to: Point) -> Point {
        self.add(to, [self.side - from[0], self.side - from[1]])
    }

    #[inline(always)]
    pub fn apply(self, map: &Map, [row, col]: Point) -> Point {
        self.add(map.multiples[0][usize::from(row)], map.multiples[1][usize::from(col)])
    }

    /// The square that `map` takes to this one, by Cramer's rule.
    pub fn source(self, map: &Map, image: Point) -> Point {
        let [down, across] = [map.multiples[0][1], map.multiples[1][1]];
        let cross = |a: Point, b: Point| {
            i64::from(a[0]) * i64::from(b[1]) - i64::from(a[1]) * i64::from(b[0])
        };
        let divides = |&by: &i64| self.reduce(by * cross(down, across)) == 1;
        let by = (1..self.side.into()).find(divides).expect("a map is one to one");
        [cross(image, across), cross(down, image)].map(|number| self.reduce(number * by))
    }

    /// The group of maps: each way to permute the families, times each number prime to the side.
    ///
    /// Any two families can serve as the rows and the columns, so long as the others are then the
    /// diagonals. That gives 6 ways for semi-queens and 8 for queens, among them an eighth of a
    /// turn, (r, c) to (r + c, r - c), which is one to one because the side is odd.
    pub fn maps(self) -> Vec<Map> {
        let mut maps = Vec::new();
        let pairs = self.families.iter().flat_map(|&a| self.families.iter().map(move |&b| (a, b)));
        for (rows, cols) in pairs.filter(|(rows, cols)| rows != cols) {
            for sign in [1, -1] {
                let images =
                    [(1, 0), (0, 1)].map(|(r, c)| [rows.form(r, c), sign * cols.form(r, c)]);
                if self.families.iter().all(|&family| self.has_family(images, family)) {
                    let units = (1..self.side).filter(|unit| unit.gcd(&self.side) == 1);
                    maps.extend(units.map(|unit| self.map(images, unit.into())));
                }
            }
        }
        maps
    }

    /// Whether some family goes to this one, if (1, 0) and (0, 1) have these images.
    fn has_family(self, images: [[i64; 2]; 2], family: Direction) -> bool {
        let [down, across] = images.map(|[row, col]| family.form(row, col));
        self.families.iter().any(|source| down * source.form(0, 1) == across * source.form(1, 0))
    }

    fn map(self, images: [[i64; 2]; 2], unit: i64) -> Map {
        let multiple = |image: [i64; 2], i: usize| image.map(|x| self.reduce(x * unit * i as i64));
        Map { multiples: images.map(|image| std::array::from_fn(|i| multiple(image, i))) }
    }
}

/// A value for each point.
pub(super) struct ByPoint<T> {
    side: usize,
    values: Vec<T>,
}

impl<T: Clone + Default> ByPoint<T> {
    pub fn new(torus: Torus) -> Self {
        let side = usize::from(torus.side);
        Self { side, values: vec![T::default(); side * side] }
    }
}

impl<T> std::ops::Index<Point> for ByPoint<T> {
    type Output = T;

    fn index(&self, [row, col]: Point) -> &T {
        &self.values[usize::from(row) * self.side + usize::from(col)]
    }
}

impl<T> std::ops::IndexMut<Point> for ByPoint<T> {
    fn index_mut(&mut self, [row, col]: Point) -> &mut T {
        &mut self.values[usize::from(row) * self.side + usize::from(col)]
    }
}
