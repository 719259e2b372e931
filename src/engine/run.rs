//! Hands units to threads, adds up their subtotals, and shows and saves the progress.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use super::checkpoint::{Journal, Record, Seal};
use super::control::Control;
use super::ledger::Ledger;
use super::progress::{Pace, Progress, Watch};
use super::queue::Queue;
use crate::error::{Error, Result};
use crate::job::{Context, Meter, Stop, Subtotals, Units, lock, spread};
use crate::simd::Kernel;

/// Some units, and the means to count them.
#[derive(Clone, Copy)]
pub(crate) struct Run<'a> {
    pub units: &'a dyn Units,
    /// Its memory is what the workers have between them: see [`Control::allot`].
    pub control: Control,
    pub kernel: Kernel,
    pub threads: usize,
}

/// It is shown the share of a run that is done, after each unit and on that unit's thread.
pub(crate) type Show<'a> = &'a (dyn Fn(f64) + Sync);

impl Run<'_> {
    /// The sum over every unit.
    pub fn sum(self, watch: Watch) -> Result<Subtotals> {
        let mut ledger = Ledger::new(self.units);
        self.count((0..self.units.units()).collect(), &mut ledger, None, watch)?;
        Ok(ledger.sums)
    }

    /// The sum over every unit, as a step of work that is watched already, or not at all.
    pub fn sum_until(self, stop: &Stop, show: Show) -> Result<Subtotals> {
        let mut ledger = Ledger::new(self.units);
        self.work(&self.books((0..self.units.units()).collect(), &mut ledger, None), stop, show)?;
        Ok(ledger.sums)
    }

    /// Adds to `ledger`, and writes to `journal`, those units of `share` that the ledger lacks.
    ///
    /// `watch` is called on this thread: before the first unit, about ten times a second, and at
    /// the end. The units that it sees as finished are written already.
    pub fn count(
        self,
        share: Vec<usize>,
        ledger: &mut Ledger,
        mut journal: Option<&mut dyn Journal>,
        watch: Watch,
    ) -> Result<()> {
        let books = self.books(share, ledger, journal.as_ref().map(|journal| journal.seal()));
        let tick = |elapsed| {
            let (unsaved, progress) = lock(&books).take_stock(elapsed);
            // A journal that fails says why when it is closed.
            if journal.as_mut().is_some_and(|journal| journal.append(&unsaved).is_err()) {
                return Break(());
            }
            let flow =
                watch(progress.with_note(journal.as_ref().and_then(|journal| journal.note())));
            if progress.fraction() < 1.0 { flow } else { Continue(()) }
        };
        let outcome = self.control.supervise(tick, |stop| self.work(&books, stop, &drop));
        journal.as_mut().map_or(Ok(()), |journal| journal.close(&lock(&books).unsaved))?;
        outcome??;
        let _ = watch(
            Progress::FINISHED.with_note(journal.as_ref().and_then(|journal| journal.note())),
        );
        Ok(())
    }

    fn books(self, share: Vec<usize>, ledger: &mut Ledger, seal: Option<Seal>) -> Mutex<Books<'_>> {
        let weights = self.units.weights();
        let left: Vec<_> = share.iter().copied().filter(|&unit| !ledger.done[unit]).collect();
        let workers = self.threads.min(left.len());
        let total = share.iter().map(|&unit| weights[unit]).sum();
        let pace = Pace::new(workers.max(1), total, left.iter().map(|&unit| weights[unit]).sum());
        let queue = Queue::new(left.into_iter().map(|unit| (unit, weights[unit])), workers);
        let (running, unsaved) = (vec![None; workers], String::new());
        Mutex::new(Books { queue, weights, running, ledger, pace, seal, unsaved })
    }

    /// Counts every unit in the books, on this thread and others.
    fn work(self, books: &Mutex<Books>, stop: &Stop, show: Show) -> Result<()> {
        let (workers, working) = (lock(books).running.len(), AtomicUsize::new(0));
        let outcome = spread(workers, 0..workers, |number| {
            let _guard = stop.on_panic();
            let memory = self.control.memory.unwrap_or(u64::MAX) / workers as u64;
            let context =
                Context { threads: self.threads / workers, memory, ..Context::new(self.kernel) };
            working.fetch_add(1, Ordering::SeqCst);
            self.take_units(number, &context, books, stop, show);
            // A unit that was given up for memory may fit once the other threads' tables are gone.
            if working.fetch_sub(1, Ordering::SeqCst) == 1 && workers > 1 {
                self.take_units(number, &context, books, stop, show);
            }
            stop.check()
        });
        if lock(books).pace.done() == 1.0 {
            return Ok(());
        }
        outcome?;
        Err(Error::out_of_reach("the system has no memory for one thread's tables"))
    }

    /// One worker's life: it counts units until none is left, or it gives one up.
    fn take_units(
        self,
        number: usize,
        context: &Context,
        books: &Mutex<Books>,
        stop: &Stop,
        show: Show,
    ) {
        let mut worker = None;
        while stop.check_now().is_ok() {
            let Some((unit, seal)) = lock(books).begin(number, &context.meter) else { return };
            let (is_first, stopwatch) = (worker.is_none(), self.control.clock.start());
            let counter = worker.get_or_insert_with(|| self.units.worker(context.clone()));
            let Ok(subtotals) = counter.count(unit, stop) else {
                // Its tables are freed before another thread tries the unit.
                drop(worker);
                return lock(books).queue.give_back(number, unit);
            };
            let record = Record { unit, time: stopwatch.elapsed(), subtotals };
            let line = seal.map(|seal| seal.line(&record.to_string()));
            let done = lock(books).finish(number, &record, is_first, line);
            show(done);
        }
    }
}

/// What the threads update together.
struct Books<'a> {
    queue: Queue,
    weights: Vec<u64>,
    /// For each worker, the weight of its unit, and how much of that is done.
    running: Vec<Option<(u64, Meter)>>,
    ledger: &'a mut Ledger,
    pace: Pace,
    seal: Option<Seal>,
    /// Counting threads never wait for the disk: the caller's thread saves these lines.
    unsaved: String,
}

impl Books<'_> {
    fn begin(&mut self, worker: usize, meter: &Meter) -> Option<(usize, Option<Seal>)> {
        let unit = self.queue.take(worker)?;
        meter.set(0.0);
        self.running[worker] = Some((self.weights[unit], meter.clone()));
        Some((unit, self.seal))
    }

    /// Returns the share of the run that is done.
    fn finish(
        &mut self,
        worker: usize,
        record: &Record,
        is_first: bool,
        line: Option<String>,
    ) -> f64 {
        self.running[worker] = None;
        self.ledger.add(record);
        self.pace.add(self.weights[record.unit], record.time, is_first);
        self.unsaved.extend(line);
        self.pace.done()
    }

    /// The lines that are yet to be saved, and the progress once they are.
    fn take_stock(&mut self, elapsed: Duration) -> (String, Progress) {
        let running = self.running.iter().flatten();
        let begun = running.map(|(weight, meter)| *weight as f64 * meter.get()).sum();
        (std::mem::take(&mut self.unsaved), self.pace.progress(begun, elapsed))
    }
}
