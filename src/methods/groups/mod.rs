//! The groups method: squares that share no line are counted apart.
//!
//! Write an area's counts as a polynomial, with the count for k queens as the coefficient of x^k.
//! A *group* is a set of free squares that attacks link to each other and to no other free
//! square. Queens in different groups never meet, so the groups' polynomials multiply:
//!
//! ```text
//! . . # # #      The two squares on the left give 1 + 2x, and the third gives 1 + x.
//! # # # # .      Together: 1 + 3x + 2x^2.
//! ```
//!
//! [`partition`] finds the groups. A sparse one becomes a [`graph`], which falls into smaller
//! groups as [`branch`] decides its squares. A [`dense`] one is left to another method.

mod branch;
mod cost;
mod dense;
mod graph;
mod partition;

use std::ops::RangeInclusive;

use num_bigint::BigInt;

use self::branch::{Branch, Brancher};
use self::graph::{Graph, MAX_SQUARES};
use crate::job::{
    Context, Cost, Digest, Job, Stop, Stopped, Subtotals, Task, Unfit, Units, Worker,
};
use crate::problem::{Area, Square, SquareSet};

// These three decide what the units are, so they never change once released.

/// The groups of up to this many squares take milliseconds at most, and share one unit.
const SMALL_GROUP: usize = 48;
/// A larger group is dense if its box has at most this many squares for each free one.
const DENSE_BOX: u128 = 4;
/// A sparse group has a unit for each of its squares beyond [`SMALL_GROUP`], up to this many.
const MAX_BRANCHES: usize = 64;

/// The job of the quickest scheme for a task.
pub(super) type Quickest = fn(&Task) -> Result<Box<dyn Job>, Unfit>;

/// What [`job`] costs: finding the groups, and sampling the large ones for an estimate.
pub(super) fn cutting(task: &Task) -> Cost {
    let squares = task.area.free().map_or(0, SquareSet::len) as f64;
    let seconds = 1e-4 + 1e-5 * squares.min(MAX_SQUARES as f64) + 1e-7 * squares;
    Cost { seconds, ..Cost::default() }
}

pub(super) fn job(task: &Task, quickest: Quickest) -> Result<Box<dyn Job>, Unfit> {
    let (area, most) = (&task.area, *task.ks.end() as usize);
    let too_large = || Unfit(format!("takes one group of squares only up to {MAX_SQUARES}"));
    let Some(free) = area.free() else {
        return Err(Unfit("takes only boards with holes".into()));
    };
    // A large board that is mostly free has nearly all its squares in one group.
    if free.len() > MAX_SQUARES && is_within(area, 2) {
        return Err(too_large());
    }
    let groups = partition::groups(free, area.rules());
    let (small, large): (Vec<_>, Vec<_>) = groups.iter().partition(|g| g.len() <= SMALL_GROUP);
    let graph = |group: &[Square]| Graph::new(group, area.rules());
    let mut parts = Vec::new();
    for group in large {
        let own = area.part(&SquareSet::of(area.cols(), group.iter().copied()));
        let most = most.min(own.capacity() as usize);
        let is_dense = group.len() > MAX_SQUARES || is_within(&own, DENSE_BOX);
        let kind = if is_dense && groups.len() > 1 {
            PartKind::Dense(quickest(&Task { area: own, ks: 0..=most as u64 })?)
        } else if group.len() <= MAX_SQUARES {
            let graph = graph(group);
            let units = (group.len() - SMALL_GROUP).min(MAX_BRANCHES);
            PartKind::Sparse(Branch::cut(&graph, most, units), graph)
        } else {
            return Err(too_large());
        };
        parts.push(Part { most, kind });
    }
    if !small.is_empty() {
        let most = most.min(small.iter().map(|group| group.len()).sum());
        parts.push(Part {
            most,
            kind: PartKind::Small(small.into_iter().map(|g| graph(g)).collect()),
        });
    }
    let cost = cost::cost(&parts);
    Ok(Box::new(Groups { parts, ks: *task.ks.start() as usize..=most, cost }))
}

/// Whether the area's box has at most `ratio` squares for each free one.
fn is_within(area: &Area, ratio: u128) -> bool {
    u128::from(area.rows()) * u128::from(area.cols()) <= ratio * area.size()
}

/// One factor of the product. Its polynomial is the sum of its units' subtotals.
struct Part {
    /// The polynomial is wanted up to this power.
    most: usize,
    kind: PartKind,
}

enum PartKind {
    /// All the small groups, as one unit.
    Small(Vec<Graph>),
    /// One group, with a unit for each branch.
    Sparse(Vec<Branch>, Graph),
    /// One group, as one unit. Its polynomial is the same whichever job counts it.
    Dense(Box<dyn Job>),
}

impl Part {
    fn units(&self) -> usize {
        match &self.kind {
            PartKind::Sparse(branches, _) => branches.len(),
            PartKind::Small(_) | PartKind::Dense(_) => 1,
        }
    }
}

/// The units of each part follow those of the one before, and so do its subtotals.
struct Groups {
    parts: Vec<Part>,
    ks: RangeInclusive<usize>,
    cost: Cost,
}

impl Units for Groups {
    fn units(&self) -> usize {
        self.parts.iter().map(Part::units).sum()
    }

    /// The large groups count alike, and the small ones for next to nothing.
    fn weights(&self) -> Vec<u64> {
        let weights = |part: &Part| match part.kind {
            PartKind::Small(_) => vec![1],
            _ => vec![(1 << 16) / part.units() as u64; part.units()],
        };
        self.parts.iter().flat_map(weights).collect()
    }

    fn width(&self) -> usize {
        self.parts.iter().map(|part| part.most + 1).sum()
    }

    fn max_threads(&self) -> usize {
        let threads = |part: &Part| match &part.kind {
            PartKind::Dense(job) => job.max_threads(),
            _ => part.units(),
        };
        self.parts.iter().map(threads).fold(0, usize::saturating_add)
    }

    fn worker(&self, context: Context) -> Box<dyn Worker + '_> {
        Box::new(GroupsWorker { job: self, context, brancher: None })
    }
}

impl Job for Groups {
    fn cost(&self) -> Cost {
        self.cost
    }

    fn describe(&self, digest: &mut Digest) {
        for part in &self.parts {
            digest.add([part.most as u64]);
            if let PartKind::Sparse(branches, graph) = &part.kind {
                let sets = branches.iter().map(|branch| branch.open).chain(graph.attacks.clone());
                digest.add(sets.flat_map(|set| set.words()));
            }
        }
    }

    fn finish(&self, sums: Subtotals) -> Option<Vec<BigInt>> {
        let (most, mut sums) = (*self.ks.end(), sums.into_iter());
        let mut product = vec![1.into()];
        for part in &self.parts {
            let factor: Vec<_> = sums.by_ref().take(part.most + 1).collect();
            // There is one way to place no queen.
            (factor[0] == 1.into()).then_some(())?;
            product = times(&product, &factor, most);
        }
        product.resize(most + 1, BigInt::ZERO);
        Some(product.split_off(*self.ks.start()))
    }
}

struct GroupsWorker<'a> {
    job: &'a Groups,
    context: Context,
    /// That of the last sparse part, by the part's number. Its cache serves the next branch too.
    brancher: Option<(usize, Brancher<'a>)>,
}

impl GroupsWorker<'_> {
    /// One unit's share of a part's polynomial, perhaps without its highest terms if they are 0.
    fn share(&mut self, number: usize, unit: usize, stop: &Stop) -> Result<Vec<BigInt>, Stopped> {
        let Part { most, ref kind } = self.job.parts[number];
        match kind {
            PartKind::Small(graphs) => graphs.iter().try_fold(vec![1.into()], |product, graph| {
                let factor = Brancher::new(graph, most).count(Branch::whole(graph), stop)?;
                Ok(times(&product, &factor, most))
            }),
            PartKind::Sparse(branches, graph) => {
                self.brancher.take_if(|(last, _)| *last != number);
                let new = || (number, Brancher::new(graph, most));
                self.brancher.get_or_insert_with(new).1.count(branches[unit], stop)
            }
            PartKind::Dense(job) => {
                self.brancher = None;
                dense::count(job.as_ref(), &self.context, stop)
            }
        }
    }
}

impl Worker for GroupsWorker<'_> {
    fn count(&mut self, unit: usize, stop: &Stop) -> Result<Subtotals, Stopped> {
        let (mut subtotals, mut first) = (Vec::new(), 0);
        for (number, part) in self.job.parts.iter().enumerate() {
            let (units, end) = (first..first + part.units(), subtotals.len() + part.most + 1);
            if units.contains(&unit) {
                subtotals.extend(self.share(number, unit - first, stop)?);
            }
            subtotals.resize(end, BigInt::ZERO);
            first = units.end;
        }
        Ok(subtotals)
    }
}

/// The product of two polynomials, up to x^most.
fn times(one: &[BigInt], other: &[BigInt], most: usize) -> Vec<BigInt> {
    let mut product = vec![BigInt::ZERO; (one.len() + other.len() - 1).min(most + 1)];
    for (power, factor) in other.iter().enumerate() {
        let sums = product.iter_mut().skip(power);
        sums.zip(one).for_each(|(sum, coefficient)| *sum += coefficient * factor);
    }
    product
}
