//! Drives the walk a few thousand steps at a time. In the pauses it calls the caller's hook, and
//! gets help for a walk that finds nothing.

use std::ops::ControlFlow;

use super::lookahead::Lookahead;
use super::walk::{Halt, STEP_EFFORT, Walk};
use crate::api::Counter;
use crate::engine::{Control, Progress, Ticker, Watch};
use crate::error::Result;
use crate::job::{Stopped, Task};
use crate::problem::Problem;
use crate::study::solve::{Effort, ZeroCount};

const STEPS: i64 = 1 << 12;

/// The caller takes a step's time to print so many squares. On a large board, that brings the
/// pauses closer.
const SQUARES_A_STEP: u64 = 256;

pub(super) struct Driver {
    pub walk: Walk,
    /// How many more it may take before it pauses.
    steps: i64,
    steps_a_placement: i64,
    /// Whether it has found nothing since its last pause.
    is_stuck: bool,
    lookahead: Option<Lookahead>,
    /// Until a placement is known, a count that may show that there is none, and the effort so far.
    doubt: Option<(ZeroCount, Effort)>,
}

impl Driver {
    pub fn new(problem: &Problem, task: Task, counter: &Counter) -> Result<Self> {
        let (board, walk, k) = (problem.board(), Walk::new(&task, problem.turn())?, *task.ks.end());
        let steps_a_placement = (board.rows().saturating_mul(board.cols()) / SQUARES_A_STEP) as i64;
        // Where every k is listed, there are no dead ends. And the solver knows nothing of orbits.
        let is_helped = *task.ks.start() == k && problem.turn().is_none();
        let doubt = is_helped.then(|| (ZeroCount::new(problem, counter, task.area.size()), 0));
        let lookahead =
            is_helped.then(|| Lookahead::new(task.area, k as usize, counter.control)).flatten();
        Ok(Self { walk, steps: STEPS, steps_a_placement, is_stuck: true, lookahead, doubt })
    }

    /// Takes the walk to its next placement. False at its end.
    #[inline]
    pub fn advance(&mut self, gauge: &mut Gauge, watch: Watch) -> Result<bool> {
        loop {
            match self.walk.advance(&mut self.steps) {
                Halt::Found => {
                    (self.is_stuck, self.doubt) = (false, None);
                    self.steps -= self.steps_a_placement;
                    return Ok(true);
                }
                Halt::End => return Ok(false),
                Halt::OutOfSteps => self.pause(gauge, watch)?,
            }
        }
    }

    fn pause(&mut self, gauge: &mut Gauge, watch: Watch) -> Result<()> {
        gauge.show(self.walk.passed(), watch)?;
        self.steps = STEPS;
        let was_stuck = std::mem::replace(&mut self.is_stuck, true);
        let Some(lookahead) = self.lookahead.as_mut().filter(|_| was_stuck) else { return Ok(()) };
        let effort = lookahead.help(&mut self.walk);
        // The walk gets an eighth as much time, in case it is the quicker of the two.
        self.steps = STEPS.max(effort / (8 * STEP_EFFORT));

        let Some((count, spent)) = self.doubt.as_mut().filter(|_| lookahead.is_in_doubt()) else {
            return Ok(());
        };
        *spent += effort;
        let mut shown = Ok(());
        let hook = |_| {
            shown = gauge.show(0.0, watch);
            if shown.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let is_zero = count.is_proved(*spent, |plan| plan.run_with(hook)?.counts());
        if is_zero {
            self.walk.skip(0);
        }
        Ok(shown?)
    }
}

/// Shows the caller's hook how far a listing is, when a tick is due.
pub(super) struct Gauge {
    control: Control,
    /// From the first call on.
    ticker: Option<Ticker>,
    /// Progress never falls.
    shown: f64,
}

impl Gauge {
    pub fn new(control: Control) -> Self {
        Self { control, ticker: None, shown: 0.0 }
    }

    #[inline]
    pub fn begin(&mut self, watch: Watch) -> Result<(), Stopped> {
        if self.ticker.is_some() { Ok(()) } else { self.show(0.0, watch) }
    }

    pub fn show(&mut self, passed: f64, watch: Watch) -> Result<(), Stopped> {
        self.shown = self.shown.max(passed);
        let ticker = self.ticker.get_or_insert_with(|| Ticker::new(self.control));
        let flow = ticker.tick(|elapsed| watch(Progress::evenly(self.shown, elapsed)));
        flow.continue_value().ok_or(Stopped)
    }
}
