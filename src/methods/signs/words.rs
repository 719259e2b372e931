//! Words of n signs, and their orbits under rotation and under multiplying the places by a unit.

use num_integer::Integer;

use crate::bits::members;
use crate::job::{Stop, Stopped};

/// Four row sums, none above the side, then have a product that fits in an `i32`, and a word's orbit
/// has fewer than 2^11 members.
pub(super) const MAX_SIDE: usize = 35;

/// A bit for each minus sign.
pub(super) type Word = u64;

#[derive(Clone, Copy)]
pub(super) struct Orbit {
    pub word: Word,
    /// How many words it has: at most the side times the units, which is below 2^11.
    pub size: u16,
}

/// The places of a word: the numbers modulo the side.
#[derive(Clone)]
pub(super) struct Ring {
    pub side: usize,
    /// For each unit, from 1 on, its product with each place.
    products: Vec<Vec<u8>>,
}

impl Ring {
    pub fn new(side: usize) -> Self {
        let units = (1..=side).filter(|unit| unit.gcd(&side) == 1);
        let products = |unit| (0..side).map(|place| (place * unit % side) as u8).collect();
        Self { side, products: units.map(products).collect() }
    }

    pub fn units(&self) -> usize {
        self.products.len()
    }

    #[inline(always)]
    pub fn rotated(&self, word: Word, by: usize) -> Word {
        (word >> by | word << (self.side - by)) & ((1 << self.side) - 1)
    }

    pub fn rotations(&self, word: Word) -> impl ExactSizeIterator<Item = Word> {
        (0..self.side).map(move |by| self.rotated(word, by))
    }

    /// The sum of the products of two words' signs, place by place.
    #[inline(always)]
    pub fn row_sum(&self, d: Word, e: Word) -> i32 {
        self.side as i32 - 2 * (d ^ e).count_ones() as i32
    }

    /// The word with its places multiplied by each unit.
    pub fn multiples(&self, word: Word) -> impl Iterator<Item = Word> {
        self.products.iter().map(move |to| members(word).map(|place| 1 << to[place]).sum())
    }

    /// The orbits of the words with so many minus signs, each by its least word, ascending.
    pub fn orbits(&self, minuses: usize, stop: &Stop) -> Result<Vec<Orbit>, Stopped> {
        if minuses == 0 {
            return Ok(vec![Orbit { word: 0, size: 1 }]);
        }
        // A least word has its lowest bit set, and its highest clear.
        let mut orbits = Vec::new();
        for rest in subsets(self.side - 2, minuses - 1) {
            let word = rest << 1 | 1;
            if self.rotations(word).all(|rotated| rotated >= word) {
                stop.check()?;
                orbits.extend(self.orbit_if_least(word));
            }
        }
        Ok(orbits)
    }

    fn orbit_if_least(&self, word: Word) -> Option<Orbit> {
        let mut fixing = 0;
        for image in self.multiples(word).flat_map(|multiple| self.rotations(multiple)) {
            if image < word {
                return None;
            }
            fixing += usize::from(image == word);
        }
        Some(Orbit { word, size: (self.side * self.units() / fixing) as u16 })
    }
}

/// The words of `len` bits with `ones` of them set, ascending, by Gosper's hack.
fn subsets(len: usize, ones: usize) -> impl Iterator<Item = Word> {
    let next = |&word: &Word| {
        let carried = (word != 0).then(|| word + (word & word.wrapping_neg()))?;
        Some(carried | (word ^ carried) >> 2 >> word.trailing_zeros())
    };
    std::iter::successors(Some((1 << ones) - 1), next).take_while(move |word| word >> len == 0)
}
