//! What is in reach, and on how many threads.

use super::{Shard, machine};
use crate::error::{Error, Result};
use crate::methods::{Job, Method};

const YEAR: f64 = 365.25 * 86_400.0;
const MAX_CORE_YEARS: f64 = 100.0;

/// Asking the system for its cores or its memory costs more than a job below these does.
const ONE_THREAD_SECONDS: f64 = 2e-3;
const ALWAYS_FREE_BYTES: u64 = 8 << 20;

/// Far more than this exhaust the address maps of a process, which then aborts.
const MAX_THREADS: usize = 4096;

/// The shard's part of the estimate, unless nobody would see the end of it.
pub(super) fn seconds(method: Method, job: &dyn Job, shard: Shard) -> Result<f64> {
    let mut seconds = job.estimate().seconds;
    // The mean comes first, so that a hopeless job is refused before its units are weighed.
    check_time(method, seconds / shard.of() as f64)?;
    if shard != Shard::WHOLE {
        let weights = job.weights();
        let share: u64 = shard.units(&weights).iter().map(|&unit| weights[unit]).sum();
        seconds *= share as f64 / weights.iter().sum::<u64>().max(1) as f64;
        check_time(method, seconds)?;
    }
    Ok(seconds)
}

fn check_time(method: Method, seconds: f64) -> Result<()> {
    let years = seconds / YEAR;
    if years <= MAX_CORE_YEARS {
        return Ok(());
    }
    let years = match years {
        ..1e6 => format!("about {years:.0}"),
        ..f64::INFINITY => format!("about {years:.0e}"),
        _ => "more than 1e300".to_owned(),
    };
    Err(Error::out_of_reach(format!(
        "{method} would take {years} core-years, over the limit of {MAX_CORE_YEARS} for one run"
    )))
}

/// The threads that are wanted, or as many as have units to count and memory to count them in.
pub(super) fn threads(
    method: Method,
    job: &dyn Job,
    wanted: Option<usize>,
    memory: Option<u64>,
) -> Result<usize> {
    let estimate = job.estimate();
    let wanted = match wanted {
        Some(0) => return Err(Error::input("the number of threads must be at least 1")),
        Some(wanted) => wanted,
        None if estimate.seconds < ONE_THREAD_SECONDS => 1,
        None => machine::cores(),
    };
    let wanted = wanted.min(job.units()).clamp(1, MAX_THREADS);
    let (limit, whose) = match memory {
        Some(limit) => (limit, "the limit of"),
        None if peak_bytes(job, wanted) <= ALWAYS_FREE_BYTES => return Ok(wanted),
        None => (machine::available_memory().unwrap_or(u64::MAX - 1), "the available"),
    };
    (1..=wanted).rfind(|&threads| peak_bytes(job, threads) <= limit).ok_or_else(|| {
        let (needed, limit) = (in_units(peak_bytes(job, 1)), in_units(limit));
        Error::out_of_reach(format!(
            "{method} needs about {needed} of memory on one thread, over {whose} {limit}"
        ))
    })
}

/// It saturates, and no machine has `u64::MAX` bytes.
pub(super) fn peak_bytes(job: &dyn Job, threads: usize) -> u64 {
    let estimate = job.estimate();
    estimate.thread_bytes.saturating_mul(threads as u64).saturating_add(estimate.shared_bytes)
}

fn in_units(bytes: u64) -> String {
    match bytes.checked_ilog(1024).unwrap_or(0) {
        0 => format!("{bytes} bytes"),
        power => {
            let unit = ["KiB", "MiB", "GiB", "TiB", "PiB", "EiB"][power as usize - 1];
            format!("{:.1} {unit}", bytes as f64 / 1024_f64.powi(power as i32))
        }
    }
}
