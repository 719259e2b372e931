//! A proved denominator for the generating function of a pattern's layings on squares.
//!
//! The layings on a side of n are the lattice points of the pattern's polytope, dilated n - 1
//! times. The j-th cyclotomic polynomial then has a power of at most 1 + the largest dimension of a
//! face whose vertices all have denominators that j divides. `docs/methods/formula.md` has the proof.
//!
//! For example, let a and b share a row, and c share a diagonal with each. With a and b in the top
//! corners, c is at the centre. That vertex has the denominator 2, and so has the edge along which
//! the three slide down. Hence (1 + x)^2.

use super::pattern::Pattern;
use super::polytope::{Polytope, Tight};

/// The bound on the power for each period from 1 up. The first is the dimension plus 1.
pub(super) fn powers(pattern: Pattern) -> Vec<usize> {
    let Polytope { dimension, vertices } = Polytope::of(pattern);
    let longest = vertices.iter().map(|vertex| vertex.denominator).max().unwrap_or(1);
    let power = |period: usize| {
        let those = |is_divided: bool| -> Vec<_> {
            let those = vertices.iter().filter(|v| (v.denominator % period == 0) == is_divided);
            those.map(|vertex| vertex.tight).collect()
        };
        longest_chain(&those(true), &those(false))
    };
    std::iter::once(dimension + 1).chain((2..=longest).map(power)).collect()
}

/// The most faces, each within the next, that have only `allowed` vertices. That is 1 + the
/// dimension of the largest such face, since its own faces are such too, and of every dimension.
fn longest_chain(allowed: &[Tight], others: &[Tight]) -> usize {
    // Faces grow by a vertex at a time: the least face that holds both is the AND of their bits.
    // Some longest chain adds its vertices in falling order, so each face is kept with the number
    // of its last vertex, and only lower ones are tried.
    let mut faces: Vec<_> = allowed.iter().copied().zip(0..).collect();
    let mut length = 0;
    while !faces.is_empty() {
        length += 1;
        let mut larger = Vec::new();
        for (face, last) in faces {
            let grown = allowed[..last].iter().map(|vertex| face & vertex).zip(0..);
            larger.extend(grown.filter(|&(grown, _)| {
                grown != face && !others.iter().any(|other| other & grown == grown)
            }));
        }
        larger.sort_unstable_by(|a, b| b.cmp(a));
        larger.dedup_by_key(|&mut (face, _)| face);
        faces = larger;
    }
    length
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::Direction::{Falling, Rising, Row};

    #[test]
    fn small_patterns_have_the_powers_found_by_hand() {
        assert_eq!(powers(Pattern::apart(1)), [3]);
        assert_eq!(powers(Pattern::apart(2).joined(Rising, 0, 1)), [4]);
        let roof = Pattern::apart(3).joined(Row, 0, 1).joined(Rising, 0, 2).joined(Falling, 1, 2);
        assert_eq!(powers(roof), [4, 2]);
    }
}
