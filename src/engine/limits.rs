//! What is in reach, and on how many threads.

use std::fmt::Display;

use super::machine;
use crate::error::{Error, Result};
use crate::job::Estimate;

const YEAR: f64 = 365.25 * 86_400.0;
const MAX_CORE_YEARS: f64 = 100.0;

/// Asking the system for its cores or its memory costs more than a job below these does.
const ONE_THREAD_SECONDS: f64 = 2e-3;
const ALWAYS_FREE_BYTES: u64 = 8 << 20;

/// A thread's stack, and the heap that glibc reserves for it. Both count against `ulimit -v`.
const THREAD_ADDRESS_SPACE: u64 = 68 << 20;

/// Far more threads than this exhaust the address maps of a process, which then aborts.
const MAX_THREADS: usize = 4096;

/// Refuses a run that nobody would see the end of. `what` is to take these `seconds`.
pub(crate) fn check_time(what: impl Display, seconds: f64) -> Result<()> {
    let years = seconds / YEAR;
    if years <= MAX_CORE_YEARS {
        return Ok(());
    }
    // Search gives up on estimating what is far beyond this.
    let years = if years < 1e6 { format!("about {years:.0}") } else { "at least a million".into() };
    Err(Error::out_of_reach(format!(
        "{what} would take {years} core-years, over the limit of {MAX_CORE_YEARS} for one run"
    )))
}

/// What the user allows. Where nothing is said, the machine decides.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Limits {
    pub threads: Option<usize>,
    pub memory: Option<u64>,
}

impl Limits {
    /// The threads that are wanted, or as many as `what` can keep busy and has memory for.
    pub fn threads(self, what: impl Display, estimate: Estimate, busy: usize) -> Result<usize> {
        let wanted = match self.threads {
            Some(0) => return Err(Error::input("the number of threads must be at least 1")),
            Some(wanted) => wanted,
            None if estimate.seconds < ONE_THREAD_SECONDS => 1,
            None => machine::cores(),
        };
        let wanted = wanted.min(busy).clamp(1, MAX_THREADS);
        if wanted == 1 && estimate.peak_bytes(1) <= self.memory.unwrap_or(ALWAYS_FREE_BYTES) {
            return Ok(1);
        }
        let address_space = machine::address_space();
        let (limit, whose) = match self.memory {
            Some(limit) => (limit, "the limit of"),
            None => {
                let available = machine::available_memory().into_iter().chain(address_space).min();
                (available.unwrap_or(u64::MAX - 1), "the available")
            }
        };
        let fits = |&threads: &usize| {
            let bytes = estimate.peak_bytes(threads);
            let mapped = bytes.saturating_add(threads as u64 * THREAD_ADDRESS_SPACE);
            bytes <= limit && (threads == 1 || address_space.is_none_or(|room| mapped <= room))
        };
        (1..=wanted).rfind(fits).ok_or_else(|| {
            let (needed, limit) = (in_units(estimate.peak_bytes(1)), in_units(limit));
            Error::out_of_reach(format!(
                "{what} needs about {needed} of memory on one thread, over {whose} {limit}"
            ))
        })
    }

    /// Refuses what one thread has no memory for.
    pub fn check_memory(self, what: impl Display, estimate: Estimate) -> Result<()> {
        Self { threads: Some(1), ..self }.threads(what, estimate, 1).map(drop)
    }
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
