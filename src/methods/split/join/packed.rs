//! The side of a join that is packed into vectors.

use std::cmp::Reverse;

use super::Form;
use super::planes::{NOBODY, planes};
use crate::bits::members;
use crate::job::{Stop, Stopped};
use crate::methods::split::sets::{Classes, Set};
use crate::methods::split::sub_board::{Placement, SubBoard, class_sizes};
use crate::simd::{Bits, GROUP, Tally};

/// Placements with a lane for each class that has any. The largest classes come first, so that
/// those that share a vector need about as many layers.
pub(in crate::methods::split) struct Packable {
    /// Their `class` is their lane.
    placements: Vec<Placement>,
    lanes: Vec<u16>,
    /// By lane.
    sizes: Vec<usize>,
    /// By form.
    packed: [Option<Packed>; 2],
}

pub(in crate::methods::split) struct Packed {
    lanes: Vec<u16>,
    pub(super) planes: Vec<Bits>,
    pub(super) planes_per_vector: usize,
    pub(super) layout: Layout,
}

pub(super) enum Layout {
    /// How many vectors each group of lanes has, a class to a byte.
    Layers(Vec<usize>),
    /// For each vector, the diagonals that all its placements stand on, and each one's lane.
    Blocks { shared: Vec<u64>, lanes: Vec<[u16; 256]> },
}

impl Packable {
    /// The placements on any of `row_sets`.
    pub fn new(
        board: &SubBoard,
        row_sets: impl IntoIterator<Item = Set>,
        classes: &Classes,
        stop: &Stop,
    ) -> Result<Self, Stopped> {
        let mut placements = Vec::new();
        for rows in row_sets {
            board.place(rows, classes, &mut placements, stop)?;
        }
        let sizes = class_sizes(&placements, classes);
        let size = |class: &u16| sizes[usize::from(*class)];
        let mut lanes: Vec<_> =
            (0..classes.count() as u16).filter(|class| size(class) > 0).collect();
        lanes.sort_unstable_by_key(|class| Reverse(size(class)));
        let mut lane_of = vec![0; classes.count()];
        for (lane, &class) in lanes.iter().enumerate() {
            lane_of[usize::from(class)] = lane as u16;
        }
        placements
            .iter_mut()
            .for_each(|placement| placement.class = lane_of[usize::from(placement.class)]);
        Ok(Self {
            placements,
            sizes: lanes.iter().map(size).collect(),
            lanes,
            packed: [None, None],
        })
    }

    /// Each lane's class.
    pub fn lanes(&self) -> &[u16] {
        &self.lanes
    }

    pub fn pack(&self, board: &SubBoard, form: Form) -> Packed {
        let (diagonals, layout) = match form {
            Form::Dense => in_layers(&self.placements, &self.sizes),
            Form::Sparse => in_blocks(board, &self.placements),
        };
        let planes = planes(&diagonals, board.diagonals());
        Packed {
            lanes: self.lanes.clone(),
            planes,
            planes_per_vector: 1 + board.diagonals(),
            layout,
        }
    }

    /// As [`pack`](Self::pack), once for each form.
    pub fn packed(&mut self, board: &SubBoard, form: Form) -> &Packed {
        let packed = self.packed[form as usize].take().unwrap_or_else(|| self.pack(board, form));
        self.packed[form as usize].insert(packed)
    }
}

impl Packed {
    /// Each lane's class.
    pub fn lanes(&self) -> &[u16] {
        &self.lanes
    }
}

fn in_layers(placements: &[Placement], sizes: &[usize]) -> (Vec<u64>, Layout) {
    let (mut groups, mut next, mut end) = (Vec::new(), Vec::new(), 0);
    for group in sizes.chunks(GROUP) {
        next.extend((0..group.len()).map(|lane| end + 8 * Tally::byte(lane)));
        let layers = group[0].div_ceil(8);
        groups.push(layers);
        end += 256 * layers;
    }
    let mut diagonals = vec![NOBODY; end];
    for placement in placements {
        let place = &mut next[usize::from(placement.class)];
        diagonals[*place] = placement.diagonals;
        // After a byte's last bit comes the same byte of the next layer.
        *place += if *place % 8 == 7 { 256 - 7 } else { 1 };
    }
    (diagonals, Layout::Layers(groups))
}

fn in_blocks(board: &SubBoard, placements: &[Placement]) -> (Vec<u64>, Layout) {
    let mut sorted: Vec<_> = placements.iter().map(|p| (p.diagonals, p.class)).collect();
    gather(&mut sorted, 0, &board.diagonal_lengths());
    sorted.resize(sorted.len().next_multiple_of(256), (NOBODY, 0));
    let blocks = sorted.as_chunks::<256>().0;
    let shared = blocks.iter().map(|block| block.iter().fold(NOBODY, |all, p| all & p.0)).collect();
    let lanes = blocks.iter().map(|block| block.map(|(_, lane)| lane)).collect();
    (sorted.iter().map(|p| p.0).collect(), Layout::Blocks { shared, lanes })
}

/// Orders placements so that each 256 have long diagonals in common: whatever stands on one of
/// those need not be tested against them. All of `placements` are known to stand on `shared`.
fn gather(mut placements: &mut [(u64, u16)], shared: u64, lengths: &[u32; 64]) {
    const SAMPLES: usize = 64;
    let mut spent = shared;
    while placements.len() > 256 {
        // A diagonal prunes as much as both sides use it, and the other side's use goes by length.
        let mut gain = [0; 64];
        for placement in placements.iter().step_by(placements.len() / SAMPLES) {
            members(placement.0 & !spent).for_each(|d| gain[d] += lengths[d]);
        }
        let Some(best) = (0..64).filter(|&d| gain[d] > 0).max_by_key(|&d| gain[d]) else { return };
        let mut on = 0;
        for i in 0..placements.len() {
            let is_on = placements[i].0 >> best & 1;
            placements.swap(i, on);
            on += is_on as usize;
        }
        if on < 256 {
            return;
        }
        // Only whole blocks go on; the odd ones stay with the rest, and so no block is short.
        let (front, rest) = placements.split_at_mut(on - on % 256);
        gather(front, shared | 1 << best, lengths);
        (placements, spent) = (rest, spent | 1 << best);
    }
}
