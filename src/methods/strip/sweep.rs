//! Carries a count for every state along the board.
//!
//! After n columns, a state's count is the number of ways to give each of its open rows a queen in
//! those columns, read from the last to the first. The states in which nothing is attacked then hold
//! the placements on each set of rows. So one sweep gives every k, and every length on its way.

use std::ops::RangeInclusive;

use num_bigint::{BigInt, BigUint};

use super::columns::Columns;
use super::graph::{Block, StateGraph};
use super::reach::Reach;
use super::rows::{RowSet, Sets};
use super::state::MAX_BITS;
use super::table::ByLength;
use super::wide::Wide;
use crate::job::{Context, Stop, Stopped, Unfit};

/// Enough for 17 queens on any area, and for 32 pieces on 1,000 columns.
const MAX_WORDS: usize = 5;

pub(super) struct Sweep {
    pub columns: Columns,
    pub reach: Reach,
    pub sets: Sets,
    pub queens: usize,
    /// The [`Reach::settled_length`].
    settled: u64,
    /// The lengths whose counts are read off. The sweep ends with the last.
    pub read: RangeInclusive<u64>,
    /// How many 64-bit words a count has, and how many a state has.
    pub words: usize,
    pub state_words: usize,
}

/// A sum of states' counts. Each term is a layer and a place in it, and how often that is added.
pub(super) type Reading = Vec<((usize, usize), u64)>;

impl Sweep {
    /// The shortest sweep whose table gives the counts at these lengths.
    pub fn new(
        (columns, reach, sets): (Columns, Reach, Sets),
        queens: usize,
        lengths: &RangeInclusive<u64>,
    ) -> Result<Self, Unfit> {
        let settled = reach.settled_length(queens as u64);
        let polynomial_from = columns.before_last_run() + settled;
        let read = match polynomial_from + queens as u64 {
            end if end < *lengths.end() => polynomial_from.min(*lengths.start())..=end,
            _ => lengths.clone(),
        };
        // Each queen of a count that is read off has one of the columns, so that count is at most
        // this. Every other count only matters modulo the width.
        let bound = BigUint::from(*read.end()).pow(queens as u32);
        let words = bound.bits().div_ceil(64).max(1) as usize;
        if words > MAX_WORDS {
            return Err(Unfit("takes no board with so many queens and columns".into()));
        }
        // Nothing is attacked while all rows are open, so that takes no bits.
        let state_words = match queens.saturating_sub(1) * reach.columns() as usize {
            bits @ ..=256 => bits.div_ceil(64).next_power_of_two(),
            ..=MAX_BITS => MAX_BITS / 64,
            _ => return Err(Unfit(format!("takes no {queens} pieces with so long a reach"))),
        };
        Ok(Self { columns, reach, sets, queens, settled, read, words, state_words })
    }

    /// The columns up to the first length that is read, as steps to take and columns to leap.
    pub fn stages(&self) -> impl Iterator<Item = Stage> {
        // A leap costs about two steps for each queen.
        let worth_leaping = self.settled + 2 * self.queens as u64;
        self.columns.first(*self.read.start()).map(move |run| {
            let steps = if run.len > worth_leaping { self.settled } else { run.len };
            Stage { free: run.free, steps, leap: run.len - steps }
        })
    }

    pub fn graph(
        &self,
        context: &Context,
        stop: &Stop,
        report: impl Fn(usize) + Sync,
    ) -> Result<StateGraph, Stopped> {
        let new = match self.state_words {
            1 => StateGraph::new::<1>,
            2 => StateGraph::new::<2>,
            4 => StateGraph::new::<4>,
            _ => StateGraph::new::<{ MAX_BITS / 64 }>,
        };
        new((self.columns.rows, self.sets, self.queens), &self.reach, context, stop, report)
    }

    /// The table of the `readings`, one for each k from 0. `report` is told after each step how
    /// many there have been.
    pub fn run(
        &self,
        graph: &StateGraph,
        readings: &[Reading],
        context: &Context,
        stop: &Stop,
        report: impl Fn(u64),
    ) -> Result<ByLength, Stopped> {
        let mut stepper = Stepper { graph, context, stop, report: &report, steps: 0 };
        match self.words {
            1 => self.run_in::<1>(&mut stepper, readings),
            2 => self.run_in::<2>(&mut stepper, readings),
            3 => self.run_in::<3>(&mut stepper, readings),
            4 => self.run_in::<4>(&mut stepper, readings),
            _ => self.run_in::<MAX_WORDS>(&mut stepper, readings),
        }
    }

    fn run_in<const WORDS: usize>(
        &self,
        stepper: &mut Stepper,
        readings: &[Reading],
    ) -> Result<ByLength, Stopped> {
        let mut counts = stepper.zeros::<WORDS>()?;
        counts[0][0] = Wide::of(&1_u8.into());
        for Stage { free, steps, leap } in self.stages() {
            (0..steps).try_for_each(|_| stepper.step(&mut counts, free))?;
            if leap > 0 {
                stepper.leap(&mut counts, free, leap)?;
            }
        }
        let (first_length, last_length) = self.read.clone().into_inner();
        let mut table = vec![read_off(&counts, readings)];
        for (_, free) in (first_length..last_length).zip(self.columns.starting_at(first_length)) {
            stepper.step(&mut counts, free)?;
            table.push(read_off(&counts, readings));
        }
        Ok(ByLength { first_length, counts: table })
    }
}

/// How a run of equal columns is passed.
pub(super) struct Stage {
    free: RowSet,
    pub steps: u64,
    pub leap: u64,
}

/// A count for each state, layer by layer.
type StateCounts<const WORDS: usize> = Vec<Vec<Wide<WORDS>>>;

struct Stepper<'a> {
    graph: &'a StateGraph,
    context: &'a Context,
    stop: &'a Stop,
    report: &'a dyn Fn(u64),
    steps: u64,
}

impl Stepper<'_> {
    fn zeros<const WORDS: usize>(&self) -> Result<StateCounts<WORDS>, Stopped> {
        let zeros = |layer: &Vec<Block>| {
            let (mut zeros, len) = (Vec::new(), layer.last().map_or(0, |last| last.places.end));
            self.stop.check()?;
            zeros.try_reserve_exact(len).or(Err(Stopped))?;
            zeros.resize(len, Wide::ZERO);
            Ok(zeros)
        };
        self.graph.0.iter().map(zeros).collect()
    }

    /// Adds a column. That is done in place: from the top layer down, and from each block's last
    /// state to its first, a count is read before it is overwritten.
    fn step<const WORDS: usize>(
        &mut self,
        counts: &mut StateCounts<WORDS>,
        free: RowSet,
    ) -> Result<(), Stopped> {
        let (StateGraph(layers), stop) = (self.graph, self.stop);
        for layer in (1..layers.len()).rev() {
            let (lower, upper) = counts.split_at_mut(layer);
            let (below, mut rest) = (&lower[layer - 1], &mut upper[0][..]);
            let blocks = layers[layer].iter().map_while(|block| {
                rest.split_off_mut(..block.places.len()).map(|own| (block, own))
            });
            self.context.for_each(blocks, |(block, own)| {
                for (state, &next) in block.after_empty.iter().enumerate().rev() {
                    own[state] = own[next as usize];
                }
                for moves in block.moves.iter().filter(|moves| free >> moves.row & 1 == 1) {
                    let target = &below[layers[layer - 1][moves.target].places.clone()];
                    for &[from, to] in &moves.edges {
                        own[from as usize] += target[to as usize];
                    }
                }
                stop.check()
            })?;
        }
        self.steps += 1;
        (self.report)(self.steps);
        Ok(())
    }

    /// Adds `len` equal columns to a settled run, by Newton's series: the i-th difference of the
    /// counts, times `len` choose i. It ends at the number of queens, as the polynomial does.
    ///
    /// A single state's count may not have settled yet. But all that is read off later has, and it
    /// is linear in the states' counts, so it comes out right.
    fn leap<const WORDS: usize>(
        &mut self,
        counts: &mut StateCounts<WORDS>,
        free: RowSet,
        len: u64,
    ) -> Result<(), Stopped> {
        let (mut difference, mut before) = (self.zeros()?, self.zeros()?);
        difference.clone_from(counts);
        let mut choose = BigUint::from(1_u8);
        for order in 1..counts.len() as u64 {
            before.clone_from(&difference);
            self.step(&mut difference, free)?;
            choose = choose * (len + 1 - order) / order;
            let factor = Wide::of(&choose);
            for ((counts, difference), before) in
                counts.iter_mut().zip(&mut difference).zip(&before)
            {
                self.stop.check()?;
                for ((count, difference), &before) in counts.iter_mut().zip(difference).zip(before)
                {
                    *difference -= before;
                    *count += *difference * factor;
                }
            }
        }
        Ok(())
    }
}

fn read_off<const WORDS: usize>(counts: &StateCounts<WORDS>, readings: &[Reading]) -> Vec<BigInt> {
    let term =
        |&((layer, place), times): &((usize, usize), u64)| counts[layer][place].to_big() * times;
    readings.iter().map(|reading| reading.iter().map(term).sum()).collect()
}
