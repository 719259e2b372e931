//! SIGINT and SIGTERM end the program at once, unless a run has work to save first.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};
use std::{panic, process};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

pub struct Signals {
    exit_at_once: Arc<AtomicBool>,
    /// The exit code of the signal that came, or 0.
    caught: Arc<AtomicUsize>,
}

/// The handlers are set up on first use, which a short count never makes.
pub static SIGNALS: LazyLock<Signals> = LazyLock::new(|| {
    let signals = Signals { exit_at_once: Arc::new(true.into()), caught: Arc::default() };
    // Where a handler cannot be set, the signal ends the process, which a checkpoint survives.
    for signal in [SIGINT, SIGTERM] {
        let code = 128 + signal;
        let _ = flag::register_usize(signal, signals.caught.clone(), code as usize);
        let _ = flag::register_conditional_shutdown(signal, code, signals.exit_at_once.clone());
    }
    // Once this is caught, a write over the limit on file size fails as on a full disk.
    #[cfg(unix)]
    let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
    signals
});

impl Signals {
    /// While deferred, a signal only shows in [`Signals::exit_code`].
    pub fn defer(&self, deferred: bool) {
        self.exit_at_once.store(!deferred, SeqCst);
    }

    pub fn exit_code(&self) -> Option<u8> {
        self.caught.load(SeqCst).try_into().ok().filter(|&code| code != 0)
    }
}

/// Output that cannot hold up a deferred signal, by a reader that stalls or by an endless line.
pub struct Interruptible<W>(pub W);

impl<W> Interruptible<W> {
    fn undeferred<T>(&mut self, write: impl FnOnce(&mut W) -> T) -> T {
        let was_deferred = !SIGNALS.exit_at_once.swap(true, SeqCst);
        let written = write(&mut self.0);
        if was_deferred {
            SIGNALS.defer(true);
        }
        written
    }
}

impl<W: Write> Write for Interruptible<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if SIGNALS.exit_code().is_some() && !bytes.contains(&b'\n') {
            return Err(io::Error::other("stopped by a signal"));
        }
        self.undeferred(|out| out.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.undeferred(W::flush)
    }
}

/// When an allocation fails, Rust says so and aborts. That is a limit of memory like any other.
pub fn exit_when_memory_fails() {
    // A panic may abort too, and must not pass for a limit. It keeps Rust's usual exit code.
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |cause| {
        report(cause);
        process::exit(101);
    }));
    #[cfg(unix)]
    let _ =
        flag::register_conditional_shutdown(signal_hook::consts::SIGABRT, 3, Arc::new(true.into()));
}
