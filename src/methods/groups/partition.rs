//! Parts the free squares into groups.

use rustc_hash::FxHashMap;

use crate::problem::{Rules, Square, SquareSet};

/// The groups, in reading order of their first squares, and each in reading order.
pub(super) fn groups(free: &SquareSet, rules: &Rules) -> Vec<Vec<Square>> {
    // A union-find forest over the lines. Each square joins its own, and a leap joins two rows.
    let mut numbers = FxHashMap::<u128, usize>::default();
    let mut parents = Vec::new();
    for square in free.iter() {
        let mut joined = None;
        for line in rules.lines(square) {
            let number = *numbers.entry(line).or_insert_with(|| {
                parents.push(parents.len());
                parents.len() - 1
            });
            let root = root(&mut parents, number);
            parents[root] = *joined.get_or_insert(root);
        }
    }
    for square in free.iter() {
        for end in rules.leaps(square).filter(|&end| free.contains(end)) {
            let [one, other] = [square, end].map(|s| root(&mut parents, numbers[&s.row().into()]));
            parents[one] = other;
        }
    }
    let (mut groups, mut places) = (Vec::new(), FxHashMap::default());
    for square in free.iter() {
        let root = root(&mut parents, numbers[&square.row().into()]);
        let place = *places.entry(root).or_insert(groups.len());
        groups.resize(groups.len().max(place + 1), Vec::new());
        groups[place].push(square);
    }
    groups
}

/// Halves the path on its way up.
fn root(parents: &mut [usize], mut line: usize) -> usize {
    while parents[line] != line {
        parents[line] = parents[parents[line]];
        line = parents[line];
    }
    line
}
