//! The transfer matrix, as a graph of numbered states.
//!
//! States are hashed once, here, so that a column of the sweep is only a pass over arrays. Those
//! with the same open rows form a block, and the blocks with j open rows form layer j. An empty
//! column leads to the same block, and a queen to a block of the layer below. A block is small
//! enough for the cache, and the blocks of a layer can be made and updated on different threads.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use rustc_hash::FxHashMap;

use super::reach::Reach;
use super::rows::{RowSet, Sets};
use super::state::{Attacked, Fields, Queen};
use crate::bits::members;
use crate::job::{Context, Stop, Stopped};

/// The layers, from no open row up.
pub(super) struct StateGraph(pub Vec<Vec<Block>>);

#[derive(Default)]
pub(super) struct Block {
    open: RowSet,
    /// How many sets of rows it stands for.
    pub copies: usize,
    /// Where its states stand in their layer. In the first, nothing is attacked.
    pub places: Range<usize>,
    /// For each state, the one that an empty column leads to, which never comes later.
    pub after_empty: Vec<u32>,
    /// For each open row.
    pub moves: Vec<Edges>,
}

/// The edges by which a queen on one row leaves a block.
pub(super) struct Edges {
    pub row: usize,
    /// The block that they lead to, in the layer below.
    pub target: usize,
    /// From and to, each numbered within its block. Sorted.
    pub edges: Vec<[u32; 2]>,
}

/// A block in the making.
#[derive(Default)]
struct Draft<const WORDS: usize> {
    block: Block,
    states: Vec<Attacked<WORDS>>,
    arrivals: Vec<Arrival>,
}

/// Moves into a block, from the block `source` of the layer above.
struct Arrival {
    source: usize,
    is_mirrored: bool,
    moves: Edges,
}

impl StateGraph {
    /// The states that up to `queens` queens on some `sets` of the `rows` pass through. Each must
    /// fit in `WORDS` words.
    ///
    /// `report` is told now and then how many states there are so far.
    pub fn new<const WORDS: usize>(
        (rows, sets, queens): (RowSet, Sets, usize),
        reach: &Reach,
        context: &Context,
        stop: &Stop,
        report: impl Fn(usize) + Sync,
    ) -> Result<Self, Stopped> {
        let (mut layers, mut above, numbered) = (Vec::new(), Vec::new(), AtomicUsize::new(0));
        for size in (0..=queens).rev() {
            let mut layer =
                drafts::<WORDS>(sets.list(rows, size), &above, |open| sets.name(open), stop)?;
            context.for_each(layer.iter_mut(), |draft| {
                draft.number_states(&above, reach, stop)?;
                report(numbered.fetch_add(draft.states.len(), Ordering::Relaxed));
                Ok(())
            })?;
            let mut start = 0;
            for draft in &mut layer {
                draft.block.places = start..start + draft.states.len();
                start = draft.block.places.end;
                for arrival in std::mem::take(&mut draft.arrivals) {
                    above[arrival.source].block.moves.push(arrival.moves);
                }
            }
            layers
                .push(std::mem::replace(&mut above, layer).into_iter().map(|d| d.block).collect());
        }
        layers.push(above.into_iter().map(|draft| draft.block).collect());
        Ok(Self(layers.into_iter().skip(1).rev().collect()))
    }
}

/// The blocks for these sets of open rows, each with the moves into it, but without any state yet.
fn drafts<const WORDS: usize>(
    mut sets: Vec<RowSet>,
    above: &[Draft<WORDS>],
    name: impl Fn(RowSet) -> (RowSet, bool),
    stop: &Stop,
) -> Result<Vec<Draft<WORDS>>, Stopped> {
    sets.iter_mut().for_each(|open| *open = name(*open).0);
    sets.sort_unstable();
    let block = |same: &[RowSet]| Block { open: same[0], copies: same.len(), ..Block::default() };
    let draft = |same| Draft { block: block(same), ..Draft::default() };
    let mut drafts: Vec<_> = sets.chunk_by(RowSet::eq).map(draft).collect();
    for (source, Draft { block, .. }) in above.iter().enumerate() {
        stop.check()?;
        for row in members(block.open) {
            let (open, is_mirrored) = name(block.open & !(1 << row));
            let target = drafts.partition_point(|draft| draft.block.open < open);
            let moves = Edges { row, target, edges: Vec::new() };
            drafts[target].arrivals.push(Arrival { source, is_mirrored, moves });
        }
    }
    Ok(drafts)
}

impl<const WORDS: usize> Draft<WORDS> {
    /// Finds every state that the layer above leads to, and the edges that do.
    fn number_states(&mut self, above: &[Self], reach: &Reach, stop: &Stop) -> Result<(), Stopped> {
        let fields = Fields::new(self.block.open, reach);
        let mut numbering = Numbering::new(fields);
        for Arrival { source, is_mirrored, moves } in &mut self.arrivals {
            stop.check()?;
            let source = &above[*source];
            let queen = Queen::new(source.block.open, moves.row, reach);
            moves.edges.try_reserve_exact(source.states.len()).or(Err(Stopped))?;
            for (from, &state) in (0..).zip(&source.states) {
                if let Some(state) = queen.after(state, &fields) {
                    let to = numbering.number(if *is_mirrored {
                        fields.mirrored(state)
                    } else {
                        state
                    })?;
                    moves.edges.push([from, to]);
                }
            }
            moves.edges.shrink_to_fit();
        }
        (self.states, self.block.after_empty) = (numbering.states, numbering.after_empty);
        self.states.shrink_to_fit();
        self.block.after_empty.shrink_to_fit();
        Ok(())
    }
}

/// The states of one block.
struct Numbering<const WORDS: usize> {
    fields: Fields<WORDS>,
    numbers: FxHashMap<Attacked<WORDS>, u32>,
    states: Vec<Attacked<WORDS>>,
    after_empty: Vec<u32>,
}

impl<const WORDS: usize> Numbering<WORDS> {
    fn new(fields: Fields<WORDS>) -> Self {
        let numbers = FxHashMap::from_iter([(Attacked::NONE, 0)]);
        Self { fields, numbers, states: vec![Attacked::NONE], after_empty: vec![0] }
    }

    /// The state's number. A new state gets one after the states that empty columns lead it to.
    fn number(&mut self, state: Attacked<WORDS>) -> Result<u32, Stopped> {
        if let Some(&number) = self.numbers.get(&state) {
            return Ok(number);
        }
        let after_empty = self.number(self.fields.after_empty(state))?;
        let number = u32::try_from(self.states.len()).or(Err(Stopped))?;
        let room = self.states.try_reserve(1).and(self.after_empty.try_reserve(1));
        room.and(self.numbers.try_reserve(1)).or(Err(Stopped))?;
        self.numbers.insert(state, number);
        self.states.push(state);
        self.after_empty.push(after_empty);
        Ok(number)
    }
}
