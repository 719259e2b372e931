//! All that each of some squares attacks among them, looked up.
//!
//! The caller packs the squares into *words* of up to 64, a bit for each. Putting down a queen is
//! then one mask for each word: the squares that she spares. With a word for each row of 3 x 3:
//!
//! ```text
//! Q . .     0 0 0
//! . . .     0 0 1
//! . . .     0 1 0
//! ```

use rustc_hash::FxHashMap;

use super::{Rules, Square};

/// A word's number, and a bit of it.
pub(crate) type Place = (usize, usize);

#[derive(Default)]
pub(crate) struct AttackTable {
    /// For each word, where the masks of its first square begin.
    starts: Vec<usize>,
    masks: Vec<u64>,
}

impl AttackTable {
    /// For single queens.
    pub fn new(rules: &Rules, words: &[Vec<Square>]) -> Self {
        Self::of_orbits(rules, words, words.iter().flatten().map(|&square| [square]))
    }

    /// For queens who come a whole orbit at a time. Only some of an orbit's squares need be in the
    /// `words`, and a square that is in no orbit spares nothing.
    pub fn of_orbits(
        rules: &Rules,
        words: &[Vec<Square>],
        orbits: impl Iterator<Item = impl AsRef<[Square]>>,
    ) -> Self {
        let (mut starts, mut places) = (Vec::new(), FxHashMap::<Square, Place>::default());
        // For each line, the words that it crosses, and its squares in each.
        let mut lines = FxHashMap::<u128, Vec<(usize, u64)>>::default();
        for (word, squares) in words.iter().enumerate() {
            starts.push(places.len() * words.len());
            for (bit, &square) in squares.iter().enumerate() {
                places.insert(square, (word, bit));
                for line in rules.lines(square) {
                    let crossed = lines.entry(line).or_default();
                    match crossed.last_mut() {
                        Some((last, bits)) if *last == word => *bits |= 1 << bit,
                        _ => crossed.push((word, 1 << bit)),
                    }
                }
            }
        }
        let mut masks = vec![0; places.len() * words.len()];
        for orbit in orbits {
            let mut spared: Vec<_> =
                words.iter().map(|word| u64::MAX >> (64 - word.len())).collect();
            for &queen in orbit.as_ref() {
                let on_lines = rules.lines(queen).filter_map(|line| lines.get(&line)).flatten();
                on_lines.for_each(|&(word, bits)| spared[word] &= !bits);
                let leapt_to = rules.leaps(queen).filter_map(|end| places.get(&end));
                leapt_to.for_each(|&(word, bit)| spared[word] &= !(1 << bit));
            }
            for &(word, bit) in orbit.as_ref().iter().filter_map(|queen| places.get(queen)) {
                masks[starts[word] + bit * words.len()..][..words.len()].copy_from_slice(&spared);
            }
        }
        Self { starts, masks }
    }

    /// For each word, the squares that stay open beside a queen on this place.
    #[inline(always)]
    pub fn spared(&self, (word, bit): Place) -> &[u64] {
        let words = self.starts.len();
        &self.masks[self.starts[word] + bit * words..][..words]
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.masks[..])
    }
}
