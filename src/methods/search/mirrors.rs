//! The mirrors and the half turn of a board, as they move the squares of a [`MoveTable`].
//!
//! They keep a word, or swap it with a *partner*, as the two middle rows of an even board. So they
//! permute the ways to fill the two, and only the least of each class needs a search.

use rustc_hash::FxHashMap;

use super::table::MoveTable;
use crate::problem::{Place, Square};

/// For each of them, each word and each bit, the image. With the identity they form a group.
#[derive(Default)]
pub(super) struct Mirrors(Vec<Vec<Vec<Place>>>);

impl Mirrors {
    /// `maps` keep the table's squares and moves, and form a group with the identity. None is used
    /// if they break up a word, or give it several partners.
    pub fn new(table: &MoveTable, maps: impl Iterator<Item = impl Fn(Square) -> Square>) -> Self {
        let numbered = table.words.iter().enumerate().flat_map(|(word, squares)| {
            squares.iter().enumerate().map(move |(bit, &square)| (square, (word, bit)))
        });
        let places: FxHashMap<_, _> = numbered.collect();
        let images = maps.map(|map| {
            let of_word = |word: &Vec<Square>| word.iter().map(|&s| places[&map(s)]).collect();
            table.words.iter().map(of_word).collect()
        });
        let mirrors = Self(images.collect());
        let stays_in_pair = |word: usize| {
            let partner = mirrors.partner(word).unwrap_or(word);
            let is_all_in = |images: &[Place], to| images.iter().all(|image| image.0 == to);
            mirrors
                .0
                .iter()
                .all(|images| [word, partner].iter().any(|&to| is_all_in(&images[word], to)))
        };
        if (0..table.words.len()).all(stays_in_pair) { mirrors } else { Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn partner(&self, word: usize) -> Option<usize> {
        self.0.iter().map(|images| images[word][0].0).find(|&image| image != word)
    }

    /// The size of the class of queens on two places in ascending order, or on one that is given
    /// twice. It is 0 unless they are the least of their class.
    pub fn class(&self, queens: [Place; 2]) -> u64 {
        let mut fixing = 1;
        for images in &self.0 {
            let mut image = queens.map(|(word, bit)| images[word][bit]);
            image.sort_unstable();
            if image < queens {
                return 0;
            }
            fixing += u64::from(image == queens);
        }
        (self.0.len() as u64 + 1) / fixing
    }
}
