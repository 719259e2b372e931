//! Several jobs as one: the units of each follow those of the one before, and so do its subtotals.

use num_bigint::BigInt;

use super::{Context, Cost, Digest, Job, Stop, Stopped, Subtotals, Units, Worker};

/// About what the weights of several jobs add up to.
const TOTAL_WEIGHT: f64 = 1e15;

/// Any number of jobs. One alone is just that job.
pub(crate) struct SideBySide<'a>(pub Vec<&'a dyn Job>);

impl<'a> SideBySide<'a> {
    /// As [`Units::worker`], but it borrows only the jobs.
    pub fn workers(&self, context: Context) -> Box<dyn Worker + 'a> {
        Box::new(Workers(self.0.iter().map(|&job| (job, job.worker(context.clone()))).collect()))
    }

    pub fn cost(&self) -> Cost {
        Self::sum(self.0.iter().map(|job| job.cost()))
    }

    /// See [`Job::least_cost`].
    pub fn least_cost(&self) -> Cost {
        Self::sum(self.0.iter().map(|job| job.least_cost()))
    }

    /// See [`Job::seconds`].
    pub fn seconds(&self, mut units: &[usize], memory: u64) -> f64 {
        let (mut seconds, mut first) = (0.0, 0);
        for job in &self.0 {
            let (own, later) = units.split_at(units.partition_point(|&u| u < first + job.units()));
            seconds += job.seconds(&Vec::from_iter(own.iter().map(|unit| unit - first)), memory);
            (units, first) = (later, first + job.units());
        }
        seconds
    }

    fn sum(costs: impl Iterator<Item = Cost>) -> Cost {
        costs.fold(Cost::default(), |sum, next| Cost {
            seconds: sum.seconds + next.seconds,
            shared_bytes: sum.shared_bytes.saturating_add(next.shared_bytes),
            thread_bytes: sum.thread_bytes.saturating_add(next.thread_bytes),
        })
    }

    /// A fingerprint of the units, their order and their weights.
    pub fn digest(&self) -> u32 {
        let mut digest = Digest::default();
        for job in &self.0 {
            digest.add([job.width() as u64]);
            digest.add(job.weights());
            job.describe(&mut digest);
        }
        digest.finish()
    }

    /// Each job's own counts.
    pub fn finish(&self, sums: Subtotals) -> Option<Vec<Vec<BigInt>>> {
        let mut sums = sums.into_iter();
        self.0.iter().map(|job| job.finish(sums.by_ref().take(job.width()).collect())).collect()
    }
}

impl Units for SideBySide<'_> {
    fn units(&self) -> usize {
        self.0.iter().map(|job| job.units()).sum()
    }

    /// Each job has a scale of its own, so its weights are scaled to its share of the time. That
    /// rests on estimates: it serves to show progress, but shards are dealt job by job.
    fn weights(&self) -> Vec<u64> {
        if let [job] = self.0[..] {
            return job.weights();
        }
        let seconds = self.cost().seconds;
        let scaled = |job: &&dyn Job| {
            let weights = job.weights();
            let share = job.cost().seconds / seconds;
            let scale = share * TOTAL_WEIGHT / weights.iter().sum::<u64>() as f64;
            weights.into_iter().map(move |weight| ((weight as f64 * scale) as u64).max(1))
        };
        self.0.iter().flat_map(scaled).collect()
    }

    fn width(&self) -> usize {
        self.0.iter().map(|job| job.width()).sum()
    }

    fn max_threads(&self) -> usize {
        self.0.iter().map(|job| job.max_threads()).fold(0, usize::saturating_add)
    }

    fn worker(&self, context: Context) -> Box<dyn Worker + '_> {
        self.workers(context)
    }
}

/// A worker for each job.
struct Workers<'a>(Vec<(&'a dyn Job, Box<dyn Worker + 'a>)>);

impl Worker for Workers<'_> {
    fn count(&mut self, unit: usize, stop: &Stop) -> Result<Subtotals, Stopped> {
        let (mut subtotals, mut first) = (Vec::new(), 0);
        for (job, worker) in &mut self.0 {
            let units = first..first + job.units();
            if units.contains(&unit) {
                subtotals.extend(worker.count(unit - first, stop)?);
            } else {
                subtotals.resize(subtotals.len() + job.width(), BigInt::ZERO);
            }
            first = units.end;
        }
        Ok(subtotals)
    }
}
