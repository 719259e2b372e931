//! How a signal or `--timeout` ends any command.
//!
//! A run learns of either through its hook, and stops in good order. But a command may also be
//! planning, waiting for input, or printing without end, and no hook is called then. It has nothing
//! to save either. So a signal ends it at once, and the *sentry*, a thread, ends it shortly after
//! its time is up.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, Once, OnceLock};
use std::time::{Duration, Instant};
use std::{fs, panic, process, thread};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

use crate::cli::failure::{Failure, Result};

const OUT_OF_TIME: u8 = 4;

/// The sentry looks this often, and lets a command that should stop go on for so many looks.
const LOOK: Duration = Duration::from_millis(20);
const GRACE_LOOKS: u32 = 20;

static DEADLINE: OnceLock<Instant> = OnceLock::new();

/// While a run has work to save or a result to give, the sentry waits.
static IS_SAVING: AtomicBool = AtomicBool::new(false);

/// What the sentry prints last, to close off the output. It holds the lock until the end.
static CLOSING: Mutex<&str> = Mutex::new("");

#[derive(Default)]
struct Signals {
    /// Whether a signal ends the program at once. If not, it only shows in `exit_code`.
    are_fatal: Arc<AtomicBool>,
    /// For the signal that came, or 0.
    exit_code: Arc<AtomicUsize>,
}

static SIGNALS: LazyLock<Signals> = LazyLock::new(Signals::default);

/// The command has this long from now.
pub fn set_timeout(allowed: Duration) {
    if let Some(deadline) = Instant::now().checked_add(allowed) {
        DEADLINE.get_or_init(|| deadline);
        start_sentry();
    }
}

pub fn is_late() -> bool {
    DEADLINE.get().is_some_and(|&deadline| Instant::now() >= deadline)
}

/// Why the command should stop, if it should: the exit code, and the words. Work that
/// `is_finished` is never late.
pub(super) fn cause(is_finished: bool) -> Option<(u8, &'static str)> {
    match SIGNALS.exit_code.load(SeqCst) {
        0 => (!is_finished && is_late()).then_some((OUT_OF_TIME, "out of time")),
        code => Some((code as u8, "stopped by a signal")),
    }
}

/// Fails if the command should stop.
pub fn check() -> Result {
    cause(false).map_or(Ok(()), |(code, words)| Err(Failure::with_code(code, words)))
}

/// The items, which may be endless or slow to come, until the command should stop. If the sentry
/// ends the wait for one, it prints `closing` after the output for those before.
pub fn in_time<T>(
    mut items: impl Iterator<Item = Result<T>>,
    closing: &'static str,
) -> impl Iterator<Item = Result<T>> {
    let set_closing = |text| CLOSING.lock().map(|mut closing| *closing = text).ok();
    // The first is left to its own run, which can say how far it came.
    items.next().into_iter().chain(std::iter::from_fn(move || {
        set_closing(closing);
        let item = items.next();
        set_closing("");
        Some(check().and(item?))
    }))
}

/// While it lives, a signal is left to a run's hook.
pub(super) struct Deferral;

impl Deferral {
    /// A run that `is_printing` has nothing to save, and can be held up by its reader or by an
    /// endless line. So the sentry stands by.
    pub fn begin(is_printing: bool) -> Self {
        // A short count never gets here, and is spared the handlers.
        static HANDLERS: Once = Once::new();
        HANDLERS.call_once(handle_signals);
        IS_SAVING.store(!is_printing, SeqCst);
        SIGNALS.are_fatal.store(is_printing && !start_sentry(), SeqCst);
        Self
    }
}

impl Drop for Deferral {
    fn drop(&mut self) {
        SIGNALS.are_fatal.store(true, SeqCst);
        IS_SAVING.store(false, SeqCst);
    }
}

/// Where a handler cannot be set, the signal ends the process, which a checkpoint survives.
fn handle_signals() {
    for signal in [SIGINT, SIGTERM].into_iter().filter(|&signal| !is_ignored(signal)) {
        let (code, are_fatal) = (128 + signal, SIGNALS.are_fatal.clone());
        let _ = flag::register_usize(signal, SIGNALS.exit_code.clone(), code as usize);
        let _ = match can_die_of_signal() {
            true => flag::register_conditional_default(signal, are_fatal),
            false => flag::register_conditional_shutdown(signal, code, are_fatal),
        };
    }
}

/// As SIGINT is for a command that a script starts with `&`. Only Linux tells without `unsafe`.
fn is_ignored(signal: i32) -> bool {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let mask = mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok());
    mask.is_some_and(|mask| mask >> (signal - 1) & 1 == 1)
}

/// A container's first process cannot.
fn can_die_of_signal() -> bool {
    cfg!(unix) && process::id() != 1
}

/// Whether the sentry is running.
fn start_sentry() -> bool {
    static IS_RUNNING: OnceLock<bool> = OnceLock::new();
    let sentry = || {
        let mut looks = 0;
        let failure = loop {
            thread::sleep(LOOK);
            match check().err().filter(|_| !IS_SAVING.load(SeqCst)) {
                Some(failure) if looks == GRACE_LOOKS => break failure,
                Some(_) => looks += 1,
                None => looks = 0,
            }
        };
        let closing = CLOSING.lock();
        if let Ok(closing @ [_, ..]) = closing.as_ref().map(|closing| closing.as_bytes()) {
            let _ = io::stdout().write_all(closing);
        }
        // Unlike `process::exit`, this does not flush half a line.
        low_level::exit(end(failure.report()).into());
    };
    *IS_RUNNING.get_or_init(|| crate::job::detachable(sentry).is_ok())
}

/// Takes the command's exit code. If that stands for a signal, it dies of the signal instead,
/// which is what makes a shell leave its loop.
pub fn end(code: u8) -> u8 {
    IS_SAVING.store(true, SeqCst);
    if code > 128 && can_die_of_signal() {
        let _ = low_level::emulate_default_handler((code - 128).into());
    }
    code
}

/// When an allocation fails, Rust says so and aborts, and the system ends a process that writes
/// past its limit on file size. Both are limits like any other, and get their exit codes.
pub fn catch_system_limits() {
    // A panic may abort too, and must not pass for a limit. It keeps Rust's usual exit code.
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |cause| {
        report(cause);
        process::exit(101);
    }));
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGABRT, SIGXFSZ};
        let _ = flag::register_conditional_shutdown(SIGABRT, 3, Arc::new(true.into()));
        // Once this is caught, the write fails as on a full disk.
        let _ = flag::register(SIGXFSZ, Arc::default());
    }
}
