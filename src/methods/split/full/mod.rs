//! The split for n queens on n x n, or on any region with n open rows and n open columns.
//!
//! Every line holds a queen, so light's rows and columns decide dark's, and nothing is lifted. For
//! one choice of light's rows, both colours are joined into tables by their columns, and the
//! placements are the tables' dot product. Those tables are small enough to stay in the cache.
//!
//! A unit holds the choices whose even rows are rotations of one set, and whose odd rows are
//! rotations of another, since these share their sides. [`case`] tells which choices and columns
//! symmetry makes needless, and how one choice can inherit a table from the one before.

mod case;
mod worker;

use num_bigint::BigInt;

use self::case::{Case, Gain};
use super::cost;
use super::join::Listed;
use super::shape::{self, Room};
use super::sub_board::SubBoard;
use crate::job::{Context, Digest, Estimate, Job, Subtotals, Units, Worker, divide_exactly};
use crate::problem::{Region, Symmetry};

pub(super) struct Full {
    boards: [SubBoard; 4],
    gain: Gain,
    cases: Vec<Case>,
    units: Vec<Unit>,
}

#[derive(Clone, Copy)]
struct Unit {
    case: usize,
    /// The necklaces of light's even rows and of its odd rows, by their index in the case.
    necklaces: [usize; 2],
    cycles: f64,
}

impl Full {
    /// `None` unless `k` queens fill the region's lines, in shapes that can be listed.
    pub fn new(region: &Region, k: usize) -> Option<Self> {
        let room = Room::new(region, &shape::sub_boards(region, 0));
        let mut shapes = room.is_filled_by(k).then(|| room.shapes(|queens| queens == k))?;
        if shapes.as_flattened().iter().any(|&queens| queens > Listed::MAX_QUEENS) {
            return None;
        }
        let gain = if !Symmetry::ALL.into_iter().all(|symmetry| region.has(symmetry)) {
            Gain::None
        } else if region.rows() % 2 == 1 {
            Gain::Odd
        } else {
            Gain::Even { sliding: region.free().is_none() }
        };
        let boards = shape::sub_boards(region, usize::from(gain.slides()));
        // On an even board a mirror swaps the colours.
        shapes.retain(|shape| !matches!(gain, Gain::Even { .. }) || shape[0] <= shape[1]);
        // The most even shapes hold nearly all the work; they go first, so that the tail is light.
        shapes.sort_by_key(|shape| (shape[0] + shape[3]).abs_diff(shape[1] + shape[2]));
        let cases: Vec<_> =
            shapes.into_iter().map(|shape| Case::new(&boards, shape, gain)).collect();
        let units = cases.iter().enumerate().flat_map(|(index, case)| {
            case.units(&boards).map(move |(necklaces, cycles)| Unit {
                case: index,
                necklaces,
                cycles,
            })
        });
        let units = units.collect();
        Some(Self { boards, gain, cases, units })
    }
}

impl Units for Full {
    fn units(&self) -> usize {
        self.units.len()
    }

    fn weights(&self) -> Vec<u64> {
        let heaviest = self.units.iter().map(|unit| unit.cycles).fold(0.0, f64::max);
        self.units.iter().map(|unit| cost::weight(unit.cycles, heaviest)).collect()
    }

    fn width(&self) -> usize {
        1
    }

    fn worker(&self, context: Context) -> Box<dyn Worker + '_> {
        Box::new(worker::FullWorker::new(self, context.kernel))
    }
}

impl Job for Full {
    fn estimate(&self) -> Estimate {
        Estimate {
            seconds: self.units.iter().map(|unit| unit.cycles).sum::<f64>()
                / cost::CYCLES_PER_SECOND,
            shared_bytes: size_of_val(&self.units[..]) as u64,
            thread_bytes: self.cases.iter().map(|case| case.bytes(&self.boards)).fold(0.0, f64::max)
                as u64,
        }
    }

    fn describe(&self, digest: &mut Digest) {
        for unit in &self.units {
            digest.add([unit.case, unit.necklaces[0], unit.necklaces[1]].map(|index| index as u64));
        }
    }

    fn finish(&self, sums: Subtotals) -> Option<Vec<BigInt>> {
        Some(vec![divide_exactly(&sums[0], self.gain.scale())?])
    }
}
