//! Hands units to threads, adds up their subtotals, and shows and saves the progress.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use super::checkpoint::{Record, Seal, Writer};
use super::ledger::Ledger;
use super::progress::{Pace, Progress, Watch};
use super::queue::Queue;
use super::threads::{on_threads, stopped};
use crate::error::{Error, Result};
use crate::job::{Context, Meter, Stop, Subtotals, Units, lock};
use crate::simd::Kernel;

/// Some units, and the means to count them.
#[derive(Clone, Copy)]
pub(crate) struct Run<'a> {
    pub units: &'a dyn Units,
    pub kernel: Kernel,
    pub threads: usize,
}

impl Run<'_> {
    /// The sum over every unit.
    pub fn sum(self, watch: Option<Watch>) -> Result<Subtotals> {
        let mut ledger = Ledger::new(self.units);
        self.count((0..self.units.units()).collect(), &mut ledger, None, watch)?;
        Ok(ledger.sums)
    }

    /// Adds to `ledger`, and writes to `writer`, those units of `share` that the ledger lacks.
    ///
    /// `watch` is called on this thread: before the first unit, about ten times a second, and at
    /// the end. The units that it sees as finished are written already.
    pub fn count(
        self,
        share: Vec<usize>,
        ledger: &mut Ledger,
        mut writer: Option<Writer>,
        mut watch: Option<Watch>,
    ) -> Result<()> {
        let weights = self.units.weights();
        let left: Vec<_> = share.iter().copied().filter(|&unit| !ledger.done[unit]).collect();
        let workers = self.threads.min(left.len());
        let total = share.iter().map(|&unit| weights[unit]).sum();
        let pace = Pace::new(workers.max(1), total, left.iter().map(|&unit| weights[unit]).sum());
        let queue = Queue::new(left.into_iter().map(|unit| (unit, weights[unit])), workers);
        let (running, seal) = (vec![None; workers], writer.as_ref().map(Writer::seal));
        let unsaved = String::new();
        let books = Mutex::new(Books { queue, weights, running, ledger, pace, seal, unsaved });

        let working = AtomicUsize::new(0);
        let work = |worker, stop: &Stop| {
            working.fetch_add(1, Ordering::SeqCst);
            self.work(worker, workers, &books, stop);
            // A unit that was given up for memory may fit once the other threads' tables are gone.
            if working.fetch_sub(1, Ordering::SeqCst) == 1 && workers > 1 {
                self.work(worker, workers, &books, stop);
            }
        };
        let mut save = |how: fn(&mut Writer, &str) -> Result<()>| -> Result<Progress> {
            let (unsaved, progress) = lock(&books).take_stock();
            let Some(writer) = &mut writer else { return Ok(progress) };
            how(writer, &unsaved)?;
            Ok(progress.with_note(writer.note()))
        };
        let outcome = if workers == 1 && seal.is_none() && watch.is_none() {
            // Starting a thread would take longer than many a count does.
            work(0, &Stop::default());
            Ok(())
        } else {
            on_threads(workers, work, || {
                let progress = save(Writer::append)?;
                let is_broken = watch.as_mut().is_some_and(|watch| watch(progress).is_break());
                if is_broken && progress.fraction() < 1.0 { Err(stopped()) } else { Ok(()) }
            })
        };
        let progress = save(Writer::close)?;
        outcome?;
        if progress.fraction() < 1.0 {
            return Err(Error::out_of_reach("the system has no memory for one thread's tables"));
        }
        let _ = watch.map(|watch| watch(progress));
        Ok(())
    }

    /// One thread's life: it counts units until none is left, or it gives one up.
    fn work(self, number: usize, workers: usize, books: &Mutex<Books>, stop: &Stop) {
        let context = Context { threads: self.threads / workers, ..Context::new(self.kernel) };
        let mut worker = None;
        while stop.check().is_ok() {
            let Some((unit, seal)) = lock(books).begin(number, &context.meter) else { return };
            let (is_first, start) = (worker.is_none(), Instant::now());
            let counter = worker.get_or_insert_with(|| self.units.worker(context.clone()));
            let Ok(subtotals) = counter.count(unit, stop) else {
                // Its tables are freed before another thread tries the unit.
                drop(worker);
                return lock(books).queue.give_back(number, unit);
            };
            let record = Record { unit, time: start.elapsed(), subtotals };
            let line = seal.map(|seal| seal.line(&record.to_string()));
            lock(books).finish(number, &record, is_first, line);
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

    fn finish(&mut self, worker: usize, record: &Record, is_first: bool, line: Option<String>) {
        self.running[worker] = None;
        self.ledger.add(record);
        self.pace.add(self.weights[record.unit], record.time, is_first);
        self.unsaved.extend(line);
    }

    /// The lines that are yet to be saved, and the progress once they are.
    fn take_stock(&mut self) -> (String, Progress) {
        let running = self.running.iter().flatten();
        let begun = running.map(|(weight, meter)| *weight as f64 * meter.get()).sum();
        (std::mem::take(&mut self.unsaved), self.pace.progress(begun))
    }
}
