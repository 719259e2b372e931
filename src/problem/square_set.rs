//! A set of squares that is small both when it is sparse and when it is dense.

use std::collections::BTreeMap;
use std::fmt;

use super::Square;
use crate::bits::members;

/// A bitmap of a board in reading order, without its empty words: under a byte a square on a full
/// board, and one word for one square on a board of any size.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct SquareSet {
    cols: u64,
    words: BTreeMap<u128, u64>,
    len: usize,
}

impl SquareSet {
    /// An empty set, for squares in the first `cols` columns.
    pub fn new(cols: u64) -> Self {
        Self { cols, words: BTreeMap::new(), len: 0 }
    }

    pub fn of(cols: u64, squares: impl IntoIterator<Item = Square>) -> Self {
        let mut set = Self::new(cols);
        squares.into_iter().for_each(|square| set.insert(square));
        set
    }

    /// The number of the square's word, and its bit there.
    fn locate(&self, square: Square) -> (u128, u64) {
        debug_assert!(square.col() < self.cols);
        let index = u128::from(square.row()) * u128::from(self.cols) + u128::from(square.col());
        (index / 64, 1 << (index % 64))
    }

    pub fn insert(&mut self, square: Square) {
        let (number, bit) = self.locate(square);
        // Squares mostly come in reading order, and the last word is found without a search.
        let word = match self.words.last_entry() {
            Some(last) if *last.key() == number => last.into_mut(),
            _ => self.words.entry(number).or_default(),
        };
        self.len += usize::from(*word & bit == 0);
        *word |= bit;
    }

    pub fn contains(&self, square: Square) -> bool {
        let (number, bit) = self.locate(square);
        self.words.get(&number).is_some_and(|word| word & bit != 0)
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// In reading order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Square> + use<'_> {
        let cols = self.cols;
        let mut squares = self.words.iter().flat_map(move |(number, &word)| {
            let (row, col) = (64 * number / u128::from(cols), 64 * number % u128::from(cols));
            members(word).map(move |bit| match (row as u64, col as u64 + bit as u64) {
                (row, col) if col < cols => Square::new(row, col),
                (row, col) => Square::new(row + col / cols, col % cols),
            })
        });
        (0..self.len).map(move |_| squares.next().expect("`len` counts the bits"))
    }
}

impl fmt::Debug for SquareSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
