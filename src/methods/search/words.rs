//! Search by a [`Table`], for any piece and surface, and for placements that are made of orbits.
//!
//! A node holds the open squares of each word. It branches on the word with the fewest: a queen
//! stands on one of them, or the word stays empty and the next tightest is tried. A child with
//! fewer open words than it needs queens is never made.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::frozen::words::*;
use super::table::{Table, Word};
use super::tree::{SearchTree, Visitor};
use crate::bits::members;
use crate::job::Stopped;
use crate::problem::Square;

#[derive(Clone)]
pub(super) struct Words {
    table: Arc<Table>,
    fewest: usize,
    most: usize,
    /// For each word and bit, what a first queen there stands for. A mirror makes that 2 on one
    /// side of its axis, and 0 on the other.
    images: Vec<Vec<u8>>,
}

pub(super) struct WordNode {
    /// The words with an open square.
    open: Vec<Word>,
    queens: usize,
    images: u64,
}

impl Words {
    /// The tree and its root. Each of the `mirrors` maps the table's moves onto themselves.
    pub fn new(
        table: Table,
        mut mirrors: impl Iterator<Item = impl Fn(Square) -> Square>,
        ks: RangeInclusive<usize>,
    ) -> (Self, WordNode) {
        // Only a mirror that keeps each word pairs the root's children.
        let images_by = |mirror: &dyn Fn(Square) -> Square| -> Option<Vec<Vec<u8>>> {
            let in_word = |word: &Vec<Square>| {
                let images = |(bit, &square): (usize, _)| {
                    let image = word.binary_search(&mirror(square)).ok()?;
                    Some(u8::from(bit <= image) + u8::from(bit < image))
                };
                word.iter().enumerate().map(images).collect()
            };
            table.words.iter().map(in_word).collect()
        };
        let images = mirrors.find_map(|mirror| images_by(&mirror));
        let images = images.or_else(|| images_by(&|square| square)).expect("words are sorted");
        let open = table.words.iter().map(|word| u64::MAX >> (64 - word.len())).enumerate();
        let root = WordNode { open: open.collect(), queens: 0, images: 1 };
        (Self { table: Arc::new(table), fewest: *ks.start(), most: *ks.end(), images }, root)
    }

    fn branch(
        &mut self,
        table: &Table,
        node: &WordNode,
        (word, squares): Word,
        others: &[Word],
        visitor: &mut impl Visitor<Self>,
    ) -> Result<(), Stopped> {
        for bit in members(squares) {
            let step = &table.moves[word][bit];
            let queens = node.queens + step.queens;
            let images = if node.queens == 0 { self.images[word][bit].into() } else { node.images };
            if images == 0 || queens > self.most {
                continue;
            }
            if queens >= self.fewest {
                visitor.found(queens, || images)?;
            }
            let (needed, allowed) = (self.fewest.saturating_sub(queens).max(1), self.most - queens);
            if allowed < table.uniform.unwrap_or(1) {
                continue;
            }
            let spared = others.iter().map(|&(word, open)| (word, open & step.spared[word]));
            visitor.spend(MOVE_STEPS + WORD_STEPS * others.len());
            if let Some(size) = table.uniform.filter(|size| allowed < 2 * size) {
                // The last move is only counted.
                let squares = || spared.map(|(_, open)| u64::from(open.count_ones())).sum::<u64>();
                visitor.found(queens + size, || images * (squares() / size as u64))?;
                continue;
            }
            let words = spared.clone().filter(|&(_, open)| open != 0).count();
            if words >= needed {
                visitor.expect(allowed.min(words), words);
                visitor.child(self, || {
                    let mut open = Vec::with_capacity(words);
                    open.extend(spared.filter(|&(_, open)| open != 0));
                    WordNode { open, queens, images }
                })?;
            }
        }
        Ok(())
    }
}

impl SearchTree for Words {
    type Node = WordNode;

    const STEP_SECONDS: f64 = super::tuning::WORDS_STEP_SECONDS;

    fn open(&mut self, node: &WordNode, visitor: &mut impl Visitor<Self>) -> Result<(), Stopped> {
        let (table, mut open) = (self.table.clone(), node.open.clone());
        let needed = self.fewest.saturating_sub(node.queens).max(1);
        visitor.spend(NODE_STEPS);
        while open.len() >= needed {
            visitor.spend(BRANCH_STEPS + WORD_STEPS * open.len());
            let tightest = (0..open.len()).min_by_key(|&at| open[at].1.count_ones());
            let word = open.remove(tightest.expect("a word is needed"));
            self.branch(&table, node, word, &open, visitor)?;
            let left = &table.left_by_empty[word.0];
            open.retain_mut(|(word, open)| {
                *open &= left[*word];
                *open != 0
            });
        }
        Ok(())
    }

    fn bytes(node: &WordNode) -> usize {
        size_of_val(&node.open[..])
    }

    fn table_bytes(&self) -> usize {
        self.table.bytes()
    }
}
