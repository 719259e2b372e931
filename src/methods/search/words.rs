//! Search by a [`MoveTable`], for any rules, and for placements made of orbits.
//!
//! A node holds the open squares of each word. It branches on the word with the fewest: a queen
//! stands on one of them, or the word stays empty and the next tightest is tried. A child with
//! fewer open words than it needs queens is never made.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::frozen::words::*;
use super::mirrors::Mirrors;
use super::table::{MoveTable, Word};
use super::tree::{SearchTree, Visitor};
use crate::bits::members;
use crate::job::Stopped;
use crate::problem::Place;

#[derive(Clone)]
pub(super) struct Words {
    table: Arc<MoveTable>,
    mirrors: Arc<Mirrors>,
    fewest: usize,
    most: usize,
    /// The lists of nodes that are done with.
    spare: Vec<Vec<Word>>,
}

pub(super) struct WordNode {
    /// The words with an open square, in ascending order.
    open: Vec<Word>,
    queens: usize,
    /// How many nodes it stands for: itself and its mirror images.
    images: u64,
}

impl Words {
    /// The tree and its root. Only a table of single queens may have mirrors.
    pub fn new(table: MoveTable, mirrors: Mirrors, ks: RangeInclusive<usize>) -> (Self, WordNode) {
        let open = table.words.iter().map(|word| u64::MAX >> (64 - word.len())).enumerate();
        let root = WordNode { open: open.collect(), queens: 0, images: 1 };
        let (table, mirrors) = (Arc::new(table), Arc::new(mirrors));
        (Self { table, mirrors, fewest: *ks.start(), most: *ks.end(), spare: Vec::new() }, root)
    }

    /// The root's children, but only one of each set of mirror images.
    ///
    /// A mirror may swap a word with its partner, as the top row with the bottom one. A queen on one
    /// word alone is then mirrored to no sibling of hers. So the root fills both words at once: in
    /// every way with one or two queens, and then it leaves both empty and goes on to the next two.
    fn open_root(
        &mut self,
        root: &WordNode,
        visitor: &mut impl Visitor<Self>,
    ) -> Result<(), Stopped> {
        let (mirrors, mut rest, mut spared) = (self.mirrors.clone(), root.open.clone(), Vec::new());
        let rank = |&&(word, open): &&Word| (mirrors.partner(word).is_none(), open.count_ones());
        while rest.len() >= self.fewest
            && let Some(&(word, squares)) = rest.iter().min_by_key(rank)
        {
            let partner = mirrors.partner(word).map(|partner| root.open[partner]);
            rest.retain(|&other| other.0 != word && Some(other) != partner);
            // A queen on the partner alone is the image of one on the word alone.
            for first in members(squares).map(|bit| (word, bit)) {
                self.take(first, &rest, 0, mirrors.class([first; 2]), visitor)?;
                let Some((partner, open)) = partner else { continue };
                let kept = self.table.attacks.spared(first);
                sift(&rest, kept, &mut spared);
                for second in members(open & kept[partner]).map(|bit| (partner, bit)) {
                    visitor.spend(MOVE_STEPS);
                    self.take(second, &spared, 1, mirrors.class([first, second]), visitor)?;
                }
            }
        }
        Ok(())
    }

    /// The children with a queen on the tightest of the `open` words, whose number it gives.
    #[inline]
    fn branch(
        &mut self,
        node: &WordNode,
        open: &[Word],
        visitor: &mut impl Visitor<Self>,
    ) -> Result<usize, Stopped> {
        visitor.spend(BRANCH_STEPS + WORD_STEPS * open.len());
        let tightest = open.iter().min_by_key(|word| word.1.count_ones());
        let &(word, squares) = tightest.expect("a word is open");
        for bit in members(squares) {
            self.take((word, bit), open, node.queens, node.images, visitor)?;
        }
        Ok(word)
    }

    /// The placements that add this move to so many `queens`, and go on among the `open` words.
    #[inline(always)]
    fn take(
        &mut self,
        (word, bit): Place,
        open: &[Word],
        queens: usize,
        images: u64,
        visitor: &mut impl Visitor<Self>,
    ) -> Result<(), Stopped> {
        let (kept, uniform) = (self.table.attacks.spared((word, bit)), self.table.uniform);
        let queens = queens + uniform.unwrap_or_else(|| self.table.queens[word][bit]);
        if images == 0 || queens > self.most {
            return Ok(());
        }
        if queens >= self.fewest {
            visitor.found(queens, || images)?;
        }
        let (needed, allowed) = (self.fewest.saturating_sub(queens).max(1), self.most - queens);
        if allowed < uniform.unwrap_or(1) {
            return Ok(());
        }
        visitor.spend(MOVE_STEPS + WORD_STEPS * open.len());
        if let Some(size) = uniform.filter(|size| allowed < 2 * size) {
            // The last move is only counted.
            visitor.spend(LEAF_WORD_STEPS * open.len());
            let spared = |&(word, open): &Word| (open & kept[word]).count_ones();
            let moves = || open.iter().map(spared).sum::<u32>() / size as u32;
            return visitor.found(queens + size, || images * u64::from(moves()));
        }
        let mut left = self.spare.pop().unwrap_or_default();
        sift(open, kept, &mut left);
        if left.len() < needed {
            self.spare.push(left);
            return Ok(());
        }
        visitor.expect(allowed.min(left.len()), left.len());
        visitor.child(self, |_| WordNode { open: left, queens, images })
    }
}

/// Puts in `left` the words of `open` that have a square in `kept`.
#[inline]
fn sift(open: &[Word], kept: &[u64], left: &mut Vec<Word>) {
    // Writing every word and advancing past the good ones has no branch to mispredict.
    left.resize(open.len(), (0, 0));
    let (slots, mut len) = (&mut left[..], 0);
    for &(word, squares) in open {
        slots[len] = (word, squares & kept[word]);
        len += usize::from(squares & kept[word] != 0);
    }
    left.truncate(len);
}

impl SearchTree for Words {
    type Node = WordNode;

    const STEP_SECONDS: f64 = super::tuning::WORDS_STEP_SECONDS;

    fn open(&mut self, node: &WordNode, visitor: &mut impl Visitor<Self>) -> Result<(), Stopped> {
        let needed = self.fewest.saturating_sub(node.queens).max(1);
        visitor.spend(NODE_STEPS);
        if node.open.len() < needed {
            return Ok(());
        } else if node.queens == 0 && !self.mirrors.is_empty() {
            return self.open_root(node, visitor);
        }
        let mut word = self.branch(node, &node.open, visitor)?;
        if node.open.len() == needed {
            return Ok(());
        }
        let [mut open, mut left] = [(); 2].map(|()| self.spare.pop().unwrap_or_default());
        sift(&node.open, &self.table.left_by_empty[word], &mut open);
        while open.len() >= needed {
            word = self.branch(node, &open, visitor)?;
            sift(&open, &self.table.left_by_empty[word], &mut left);
            std::mem::swap(&mut open, &mut left);
        }
        self.spare.extend([open, left]);
        Ok(())
    }

    fn recycle(&mut self, node: WordNode) {
        self.spare.push(node.open);
    }

    fn bytes(node: &WordNode) -> usize {
        size_of_val(&node.open[..])
    }

    fn table_bytes(&self) -> usize {
        self.table.bytes()
    }
}
