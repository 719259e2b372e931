//! Semi-queens on a square torus, by a sum over signs. `docs/methods/signs.md` is the guide.
//!
//! Give each column a sign `d[j]` and each diagonal a sign `e[j]`. The *row sum* `s[i]` adds up
//! `d[j] e[i + j]` over the squares of row i. With E the sum of the products of every k numbers of a
//! list, E(s) has a term for each way to put k queens on different rows. Multiplied by E(d) E(e) and
//! averaged over all signs, a term stays only if its columns differ, and its diagonals too:
//!
//! ```text
//! T(n,k) = 4^-n x the sum over d and e of E(d) E(e) E(s)
//! ```
//!
//! A summand stays the same if `d` or `e` is rotated or negated, if the places of both are
//! multiplied by a unit, or if the two are swapped. So `d` takes one word of each orbit
//! ([`words`]), and `e` the multiples of one. The work units are frozen, in [`cut`], and
//! [`terms`] sums one exactly.

mod cut;
mod lanes;
mod polynomials;
mod products;
mod terms;
mod words;

use std::ops::RangeInclusive;

use num_bigint::BigInt;

use self::cut::Chunk;
use self::lanes::{BATCH, LANES};
use self::terms::Terms;
use self::words::{MAX_SIDE, Orbit, Ring};
use crate::job::{
    Context, Cost, Digest, Job, Shared, Stop, Stopped, Subtotals, Task, Unfit, Units, Worker,
    divide_exactly,
};
use crate::problem::Rules;

/// Three families of lines, which every shift keeps.
pub(super) fn takes(rules: &Rules) -> bool {
    rules.is_homogeneous() && rules.lines_only().is_some_and(|lines| !lines.has_falling)
}

pub(super) fn job(Task { area, ks }: &Task) -> Result<Box<dyn Job>, Unfit> {
    if area.rows() != area.cols() || !area.is_plain() {
        return Err(Unfit("takes only a square with no blocked squares".into()));
    }
    if area.rows() > MAX_SIDE as u64 {
        return Err(Unfit(format!("takes sides up to {MAX_SIDE}")));
    }
    let ring = Ring::new(area.rows() as usize);
    let orbits = (0..=ring.side / 2).map(|_| Shared::new()).collect();
    let ks = *ks.start() as usize..=*ks.end() as usize;
    Ok(Box::new(Signs { units: cut::units(&ring), ring, ks, orbits }))
}

struct Signs {
    ring: Ring,
    ks: RangeInclusive<usize>,
    units: Vec<[Chunk; 2]>,
    /// For each number of minus signs.
    orbits: Vec<Shared<Orbit>>,
}

impl Signs {
    /// E for each k, of a word of the chunk, and as much again where its negative is in no chunk.
    fn factors(&self, Chunk { minuses, .. }: Chunk) -> impl Iterator<Item = BigInt> {
        let signs = (0..self.ring.side).map(|place| if place < minuses { -1 } else { 1 });
        let words = if 2 * minuses == self.ring.side { 1 } else { 2 };
        polynomials::symmetric(signs, &self.ks).into_iter().map(move |factor| factor * words)
    }
}

impl Units for Signs {
    fn units(&self) -> usize {
        self.units.len()
    }

    fn weights(&self) -> Vec<u64> {
        self.units.iter().map(cut::weight).collect()
    }

    fn width(&self) -> usize {
        self.ks.clone().count()
    }

    fn worker(&self, context: Context) -> Box<dyn Worker + '_> {
        let terms = Terms::new(self.ring.clone(), self.ks.clone(), context.kernel);
        Box::new(SignsWorker { job: self, terms })
    }
}

impl Job for Signs {
    fn cost(&self) -> Cost {
        let (side, units) = (self.ring.side, self.ring.units());
        let terms = self.units.iter().map(cut::weight).sum::<u64>() as f64 * units as f64;
        let steps: usize =
            (0..side).map(|nth| polynomials::needed(nth, side, &self.ks).len()).sum();
        let each = if *self.ks.start() == side {
            5e-11 * side as f64
        } else {
            3e-10 * (steps + 2 * side) as f64
        };
        let orbits = (1 << side) / (side * units) as u64;
        Cost {
            seconds: terms * each + 2e-5 * self.units.len() as f64,
            // Half of the orbits are listed, and a growing list can take twice its room.
            shared_bytes: orbits * size_of::<Orbit>() as u64 + size_of_val(&self.units[..]) as u64,
            thread_bytes: 2 << 20,
        }
    }

    fn describe(&self, digest: &mut Digest) {
        let chunks = self.units.iter().flatten();
        digest.add(chunks.flat_map(|chunk| [chunk.minuses as u64, chunk.part as u64]));
    }

    /// An orbit of `e` was summed once for each unit of the ring.
    fn finish(&self, sums: Subtotals) -> Option<Vec<BigInt>> {
        let divisor = BigInt::from(self.ring.units()) << (2 * self.ring.side);
        sums.iter().map(|sum| divide_exactly(sum, divisor.clone())).collect()
    }
}

struct SignsWorker<'a> {
    job: &'a Signs,
    terms: Terms,
}

impl Worker for SignsWorker<'_> {
    fn count(&mut self, unit: usize, stop: &Stop) -> Result<Subtotals, Stopped> {
        let job = self.job;
        let [d, e] = job.units[unit];
        let list = |minuses: usize| job.orbits[minuses].get(|| job.ring.orbits(minuses, stop));
        let (mut ds, es) = (d.of(&list(d.minuses)?).to_vec(), list(e.minuses)?);
        ds.sort_by_key(|orbit| orbit.size);
        let batches = ds.chunk_by(|a, b| a.size == b.size).flat_map(|alike| alike.chunks(BATCH));
        let batches: Vec<_> = batches.collect();
        let multiples =
            |&e: &Orbit| job.ring.multiples(e.word).map(move |word| Orbit { word, ..e });
        let mut es = e.of(&es).iter().flat_map(multiples).peekable();
        let mut sums = vec![BigInt::ZERO; job.width()];
        while es.peek().is_some() {
            let lanes: Vec<_> = es.by_ref().take(LANES).collect();
            for batch in &batches {
                stop.check()?;
                self.terms.add(batch, &lanes, &mut sums);
            }
        }
        let orders = if d == e { 1 } else { 2 };
        let factors = job.factors(d).zip(job.factors(e));
        Ok(sums.into_iter().zip(factors).map(|(sum, (d, e))| sum * d * e * orders).collect())
    }
}
