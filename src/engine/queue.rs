//! Which thread counts which unit.
//!
//! Neighbouring units share tables, so a thread should get many in a row. But all threads should
//! end together. So a thread takes a stretch that is a fixed share of what is left: long ones at
//! first, and single units at the end. This is guided self-scheduling.

use std::collections::VecDeque;

/// A stretch is at most this part of one thread's share of the rest. Weights can be well off.
const STRETCHES_A_THREAD: u64 = 4;

pub(super) struct Queue {
    /// The units that no thread has yet, each with its weight, and the sum of those.
    open: VecDeque<(usize, u64)>,
    weight: u64,
    /// For each thread, the rest of its stretch.
    stretches: Vec<VecDeque<usize>>,
}

impl Queue {
    pub fn new(units: impl Iterator<Item = (usize, u64)>, threads: usize) -> Self {
        let open: VecDeque<_> = units.collect();
        let weight = open.iter().map(|(_, weight)| weight).sum();
        Self { open, weight, stretches: vec![VecDeque::new(); threads] }
    }

    /// The thread's next unit, or `None` once every unit has been taken.
    pub fn take(&mut self, thread: usize) -> Option<usize> {
        if self.stretches[thread].is_empty() {
            let floor =
                self.weight - self.weight / (STRETCHES_A_THREAD * self.stretches.len() as u64);
            while let Some((unit, weight)) = self.open.pop_front() {
                self.stretches[thread].push_back(unit);
                self.weight -= weight;
                if self.open.front().is_some_and(|(_, next)| self.weight - next < floor) {
                    break;
                }
            }
        }
        // With nothing open, it helps the thread that has the most left.
        let own = self.stretches[thread].pop_front();
        own.or_else(|| self.stretches.iter_mut().max_by_key(|stretch| stretch.len())?.pop_back())
    }

    /// For a thread that ends early. The others take its units once they have none.
    pub fn give_back(&mut self, thread: usize, unit: usize) {
        self.stretches[thread].push_front(unit);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn threads_get_stretches_and_leave_no_unit() {
        let mut queue = Queue::new((0..80).map(|unit| (unit, 1)), 2);
        assert_eq!([0, 1, 0, 1].map(|thread| queue.take(thread).unwrap()), [0, 10, 1, 11]);
        queue.give_back(1, 11);
        let mut rest: Vec<_> = std::iter::from_fn(|| queue.take(0)).collect();
        rest.sort_unstable();
        assert!(rest.into_iter().eq((2..80).filter(|&unit| unit != 10)));
    }
}
