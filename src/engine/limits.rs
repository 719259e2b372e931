//! What is in reach, and on how many threads.

use std::fmt::Display;

use super::control::Control;
use super::machine;
use crate::error::{Error, Result};
use crate::job::Cost;

const DAY: f64 = 86_400.0;
const YEAR: f64 = 365.25 * DAY;
const MAX_CORE_YEARS: f64 = 100.0;
/// Far below the limit for a count, since a study has no checkpoints and no shards.
const MAX_CORE_DAYS: f64 = 30.0;

/// Asking the system for its cores or its memory costs more than a job below these does.
const ONE_THREAD_SECONDS: f64 = 2e-3;
const ALWAYS_FREE_BYTES: u64 = 8 << 20;

/// What the process takes before it counts: its code, its stacks and its lists of units.
const PROGRAM_BYTES: u64 = 6 << 20;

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

/// Refuses a study that nobody would see the end of. `what` is to take these `seconds`.
pub(crate) fn check_wait(what: &str, seconds: f64) -> Result<()> {
    let days = match seconds / DAY {
        ..=MAX_CORE_DAYS => return Ok(()),
        days @ ..1e6 => format!("about {days:.0}"),
        days @ ..1e30 => format!("about {days:.0e}"),
        _ => return Err(Error::out_of_reach(format!("{what} is out of reach"))),
    };
    Err(Error::out_of_reach(format!(
        "{what} would take {days} core-days, over the limit of {MAX_CORE_DAYS}"
    )))
}

/// What some work is given of the machine.
#[derive(Clone, Copy)]
pub(crate) struct Allotment {
    pub threads: usize,
    /// What they have between them, if the work needs to know.
    pub memory: Option<u64>,
    /// What the work is then expected to take.
    pub peak_bytes: u64,
}

impl Control {
    /// The threads that are wanted, or as many as `what` can keep busy and has memory for.
    pub fn threads(self, what: impl Display, cost: Cost, busy: usize) -> Result<usize> {
        let wanted = match self.threads {
            Some(0) => return Err(Error::input("the number of threads must be at least 1")),
            _ if !self.clock.allows_threads() => 1,
            Some(wanted) => wanted,
            None if cost.seconds < ONE_THREAD_SECONDS => 1,
            None => machine::cores(),
        };
        let wanted = wanted.min(busy).clamp(1, MAX_THREADS);
        if wanted == 1 && cost.peak_bytes(1) <= self.memory.unwrap_or(ALWAYS_FREE_BYTES) {
            return Ok(1);
        }
        let address_space = machine::address_space();
        let (limit, whose) = match self.memory {
            Some(limit) => (limit, "the limit of"),
            None => {
                let available = machine::available_memory().into_iter().chain(address_space).min();
                (available.unwrap_or(isize::MAX as u64), "the available")
            }
        };
        let fits = |&threads: &usize| {
            let bytes = cost.peak_bytes(threads);
            let mapped = bytes.saturating_add(threads as u64 * THREAD_ADDRESS_SPACE);
            bytes <= limit && (threads == 1 || address_space.is_none_or(|room| mapped <= room))
        };
        (1..=wanted).rfind(fits).ok_or_else(|| {
            let (needed, limit) = (in_units(cost.peak_bytes(1)), in_units(limit));
            Error::out_of_reach(format!(
                "{what} needs about {needed} of memory on one thread, over {whose} {limit}"
            ))
        })
    }

    /// As [`Control::threads`], for work that can trade time for memory, from its `least` cost up
    /// to the `most` that it has a use for. A smaller limit costs time before it costs threads.
    pub fn allot(
        self,
        what: impl Display,
        [least, most]: [Cost; 2],
        busy: usize,
    ) -> Result<Allotment> {
        // Work that is fitted to the limit must leave room for the program itself.
        let fixed = least.shared_bytes.saturating_add(PROGRAM_BYTES);
        let least = Cost { shared_bytes: fixed, ..least };
        if most.peak_bytes(1) <= least.peak_bytes(1) {
            let threads = self.threads(what, most, busy)?;
            return Ok(Allotment { threads, memory: None, peak_bytes: most.peak_bytes(threads) });
        }
        let threads = self.threads(what, least, busy)?;
        let limit = self.memory.or_else(|| {
            // Other programs grow too, and lists map more than they touch.
            let mapped = threads as u64 * THREAD_ADDRESS_SPACE;
            let mappable = machine::address_space().map(|room| room.saturating_sub(mapped) / 2);
            machine::available_memory().map(|room| room / 8 * 7).into_iter().chain(mappable).min()
        });
        let limit = limit.map(|limit| limit.max(least.peak_bytes(threads)));
        let peak_bytes = most.peak_bytes(threads).min(limit.unwrap_or(u64::MAX));
        Ok(Allotment { threads, memory: limit.map(|limit| limit - fixed), peak_bytes })
    }

    /// Refuses what one thread has no memory for.
    pub fn check_memory(self, what: impl Display, cost: Cost) -> Result<()> {
        Self { threads: Some(1), ..self }.threads(what, cost, 1).map(drop)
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
