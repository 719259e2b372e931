//! The polytope of a pattern: its layings, with real coordinates, in the unit square.
//!
//! The vertices come from the double description method. A point with the denominator t is held as
//! its whole numerators and t, so the polytope becomes the cone of all 0 <= x <= t that meet the
//! equations. Start from the whole space, and cut it by one inequality at a time. Rays on the wrong
//! side go, and each edge that leads from one of them to the right side leaves a new ray in the cut.

use std::array::from_fn;

use num_integer::Integer;

use super::equations::{MAX_UNKNOWNS, equations};
use super::lattice::Lattice;
use super::pattern::{Pattern, Points};
use crate::bits::members;

/// A bit for each inequality, two for each unknown, that holds with equality. It names a face.
pub(super) type Tight = u32;

pub(super) struct Polytope {
    pub dimension: usize,
    pub vertices: Vec<Vertex>,
}

pub(super) struct Vertex {
    /// The least number that makes all its coordinates whole.
    pub denominator: usize,
    pub tight: Tight,
}

impl Polytope {
    pub fn of(pattern: Pattern) -> Self {
        let (unknowns, equations) = equations(pattern);
        let mut cone = Cone::whole(unknowns);
        for equation in equations {
            cone.take_line(|vector| {
                equation.iter().zip(vector).map(|(&a, x)| i64::from(a) * x).sum()
            });
        }
        let dimension = cone.lines.len() - 1;
        for unknown in 0..unknowns {
            cone.cut(2 * unknown, |vector| vector[unknown]);
            cone.cut(2 * unknown + 1, |vector| vector[DENOMINATOR] - vector[unknown]);
        }
        let vertex =
            |(ray, tight): (&Vector, _)| Vertex { denominator: ray[DENOMINATOR] as usize, tight };
        Self { dimension, vertices: cone.rays.iter().zip(cone.tight).map(vertex).collect() }
    }
}

/// A side from which on the layings of a lattice with a start are a quasi-polynomial in the side.
///
/// The layings on all squares at once are the lattice points of a polyhedron, in which t, the side
/// less 1, is one more unknown. Beyond its last vertex it has no more than its rays to follow.
pub(super) fn settled_side(Lattice { start, basis }: &Lattice, points: Points) -> usize {
    // The unknowns are the basis vectors' multiples, the origin's row and column, and t.
    let (start, origin, t) = (start.unwrap_or_default(), basis.len(), basis.len() + 2);
    let mut cone = Cone::whole(t + 1);
    cone.cut(0, |vector| vector[DENOMINATOR]);
    let coordinates = members(points).flat_map(|point| [(point, 0), (point, 1)]);
    for (nth, (point, axis)) in coordinates.enumerate() {
        let coordinate = |vector: &Vector| {
            let moved: i64 =
                basis.iter().zip(vector).map(|(b, times)| b[point][axis] * times).sum();
            vector[origin + axis] + start[point][axis] * vector[DENOMINATOR] + moved
        };
        cone.cut(2 * nth + 1, coordinate);
        cone.cut(2 * nth + 2, |vector| vector[t] - coordinate(vector));
    }
    let vertices = cone.rays.iter().filter(|ray| ray[DENOMINATOR] > 0);
    vertices.map(|vertex| (vertex[t] / vertex[DENOMINATOR]) as usize + 2).max().unwrap_or(0)
}

/// The unknowns and their denominator, in lowest terms. Each divides a minor of at most 16 rows
/// of length at most 2, so by Hadamard's bound it is at most 2^16. Gaps make them larger, so
/// [`crossing`] checks its products.
type Vector = [i64; MAX_UNKNOWNS + 1];

const DENOMINATOR: usize = MAX_UNKNOWNS;

/// The sums of any multiples of the lines, and positive multiples of the rays.
struct Cone {
    lines: Vec<Vector>,
    rays: Vec<Vector>,
    /// For each ray.
    tight: Vec<Tight>,
    /// How many dimensions the rays add to the lines.
    rank: u32,
}

impl Cone {
    /// The space of so many unknowns and their denominator.
    fn whole(unknowns: usize) -> Self {
        let axes = (0..unknowns).chain([DENOMINATOR]).map(|i| from_fn(|j| i64::from(i == j)));
        Self { lines: axes.collect(), rays: Vec::new(), tight: Vec::new(), rank: 0 }
    }

    /// One step of Gaussian elimination. It takes out a line along which the linear form `value`
    /// grows, if there is one, and adds multiples of it to the other lines and the rays, so that
    /// the form is 0 on them. What is left is the part of the cone where the form is 0.
    fn take_line(&mut self, value: impl Fn(&Vector) -> i64) -> Option<Vector> {
        let line = self.lines.swap_remove(self.lines.iter().position(|line| value(line) != 0)?);
        let sign = value(&line).signum();
        let line = line.map(|x| x * sign);
        for vector in self.lines.iter_mut().chain(&mut self.rays).filter(|v| value(v) != 0) {
            *vector = crossing(&line, vector, &value);
        }
        Some(line)
    }

    /// Keeps the part where `value` is not negative. The inequalities are numbered as they come.
    fn cut(&mut self, inequality: usize, value: impl Fn(&Vector) -> i64) {
        let bit = 1 << inequality;
        if let Some(line) = self.take_line(&value) {
            self.tight.iter_mut().for_each(|tight| *tight |= bit);
            self.rays.push(line);
            self.tight.push(bit - 1);
            self.rank += 1;
            return;
        }
        let on_side = |sign: i64| -> Vec<_> {
            (0..self.rays.len()).filter(|&ray| value(&self.rays[ray]).signum() == sign).collect()
        };
        let (outside, on_cut, inside) = (on_side(-1), on_side(0), on_side(1));
        let old = self.rays.len();
        for &out in &outside {
            for &kept in &inside {
                // Two rays span an edge if the least face that holds both holds no third.
                let face = self.tight[out] & self.tight[kept];
                let holds = |&tight: &Tight| u32::from(tight & face == face);
                if face.count_ones() + 2 >= self.rank
                    && self.tight[..old].iter().map(holds).sum::<u32>() == 2
                {
                    self.rays.push(crossing(&self.rays[kept], &self.rays[out], &value));
                    self.tight.push(face | bit);
                }
            }
        }
        on_cut.into_iter().for_each(|ray| self.tight[ray] |= bit);
        for ray in outside.into_iter().rev() {
            self.rays.swap_remove(ray);
            self.tight.swap_remove(ray);
        }
    }
}

/// A positive multiple of `vector`, plus the multiple of `rising` that brings its `value` to 0.
fn crossing(rising: &Vector, vector: &Vector, value: impl Fn(&Vector) -> i64) -> Vector {
    let (up, down) = (value(rising), value(vector));
    let bits = rising.iter().chain(vector).chain([&up, &down]).fold(0, |bits, x| bits | x.abs());
    assert!(bits < 1 << 31, "a product could wrap");
    let sum: Vector = from_fn(|i| up * vector[i] - down * rising[i]);
    let mut common = 0;
    for x in sum.iter().rev() {
        common = x.gcd(&common);
        if common == 1 {
            return sum;
        }
    }
    sum.map(|x| x / common)
}
