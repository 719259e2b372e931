//! The polytope of a pattern: its layings, with real coordinates, in the unit square.
//!
//! The vertices come from the double description method. A point with the denominator t is held as
//! its whole numerators and t, so the polytope becomes the cone of all 0 <= x <= t that meet the
//! equations. Start from the whole space, and cut it by one inequality at a time. Rays on the wrong
//! side go, and each edge that leads from one of them to the right side leaves a new ray in the cut.

use std::array::from_fn;

use num_integer::Integer;

use super::equations::{MAX_UNKNOWNS, equations};
use super::pattern::Pattern;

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
        let axes = (0..unknowns).chain([DENOMINATOR]).map(|i| from_fn(|j| i64::from(i == j)));
        let mut cone = Cone { lines: axes.collect(), rays: Vec::new(), tight: Vec::new(), rank: 0 };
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

/// The unknowns and their denominator, in lowest terms. Each divides a minor of at most 16 rows
/// of length at most 2, so by Hadamard's bound it is at most 2^16, and no product wraps.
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
    /// Takes out a line on which `value` grows, if there is one, and moves all else along that line
    /// to where `value` is 0.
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
