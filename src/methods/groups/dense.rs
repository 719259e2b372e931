//! Runs another method's whole job as one unit.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use num_bigint::BigInt;

use crate::job::{Context, Job, Stop, Stopped, add_up, lock};

/// The job's counts. Its units are spread over the context's threads, and move its meter.
pub(super) fn count(job: &dyn Job, context: &Context, stop: &Stop) -> Result<Vec<BigInt>, Stopped> {
    let weights = job.weights();
    let total = weights.iter().sum::<u64>() as f64;
    let (next, done) = (AtomicUsize::new(0), AtomicU64::new(0));
    let sums = Mutex::new(vec![BigInt::ZERO; job.width()]);
    let workers = context.threads.min(weights.len()).max(1);
    context.for_each(0..workers, |_| {
        let threads = context.threads / workers;
        let mut worker = job.worker(Context { threads, ..Context::new(context.kernel) });
        loop {
            let unit = next.fetch_add(1, Relaxed);
            let Some(&weight) = weights.get(unit) else { return Ok(()) };
            let subtotals = worker.count(unit, stop)?;
            add_up(&mut lock(&sums), &subtotals);
            context.meter.set((done.fetch_add(weight, Relaxed) + weight) as f64 / total);
        }
    })?;
    let sums = std::mem::take(&mut *lock(&sums));
    Ok(job.finish(sums).expect("sums that were just counted are right"))
}
