//! A problem, cut into units: the choice of a scheme, and the way back from sums to counts.

use std::fmt::Arguments;

use num_bigint::BigInt;

use crate::count::Counts;
use crate::engine::{Control, Cut, Header, Shard, deal};
use crate::error::{Error, ErrorKind, Result};
use crate::job::{Frame, Job, SideBySide, Subtotals, Task, Units, reduce};
use crate::methods::classes::{self, Burnside, Symmetric};
use crate::methods::maximal::Maximal;
use crate::methods::patterns::with_few_marks;
use crate::methods::{Method, Pick, Scheme, burden};
use crate::problem::{Motion, Problem, Queens, Turn};

/// Work that is this quick is not worth planning a second time.
const QUICK_SECONDS: f64 = 1e-3;

/// What the user, or a file, says about the scheme. Where nothing is said, the quickest is taken.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Choice {
    pub method: Option<Method>,
    pub scheme: Option<Scheme>,
    /// Whether marks on a torus must be counted as they are, and not by way of the plain torus.
    pub is_direct: bool,
}

impl Choice {
    /// What a file was begun with.
    pub fn of(file: &Header) -> Self {
        Self { method: Some(file.cut.method), scheme: file.cut.scheme, is_direct: false }
    }

    /// The scheme with the least estimate, and its job. Limits can refuse, but never choose.
    fn job(self, task: &Task, control: Control) -> Result<(Scheme, Box<dyn Job>)> {
        let is_wanted = |scheme: Scheme, is_offered: bool| match self.scheme {
            Some(wanted) => wanted == scheme,
            None if self.is_direct && scheme.counts_plain_torus() => false,
            None => self.method.is_none_or(|m| m == scheme.method()) && is_offered,
        };
        Scheme::quickest(task, is_wanted, |method, cutting| {
            control.check_memory(format_args!("planning {method}"), cutting)
        })
    }

    /// Only one scheme counts the placements that a turn fixes.
    fn symmetric_job(
        self,
        task: &Task,
        turn: Turn,
        control: Control,
    ) -> Result<(Scheme, Box<dyn Job>)> {
        let scheme = Symmetric::scheme(task, turn, self.scheme);
        self.expect(scheme, format_args!("the placements that a {turn} fixes"))?;
        control
            .check_memory("planning the symmetric placements", classes::cutting(task, scheme))?;
        Ok((scheme, Box::new(Symmetric::new(task, turn, scheme)?)))
    }

    /// Only one scheme, and its twin, count maximal placements.
    fn maximal_job(
        self,
        task: &Task,
        turn: Option<Turn>,
        control: Control,
    ) -> Result<(Scheme, Box<dyn Job>)> {
        let is_twin = self.scheme == Some(Scheme::maximal(Pick::Twin));
        let pick = if is_twin { Pick::Twin } else { Pick::Usual };
        self.expect(Scheme::maximal(pick), format_args!("maximal placements"))?;
        control.check_memory("planning the maximal placements", Maximal::MOST_MEMORY)?;
        let motion = turn.map(|turn| Motion::from(turn.symmetry()));
        Ok((Scheme::maximal(pick), Box::new(Maximal::new(task, motion.as_slice(), pick)?)))
    }

    fn is_maximal(self) -> bool {
        [Pick::Usual, Pick::Twin].into_iter().any(|pick| self.scheme == Some(Scheme::maximal(pick)))
    }

    /// Fails if another method or scheme is wanted than the only one that counts `what`.
    fn expect(self, only: Scheme, what: Arguments) -> Result<()> {
        let method = self.method.filter(|&method| method != only.method()).map(|m| m.to_string());
        match method.or(self.scheme.filter(|&scheme| scheme != only).map(|s| s.to_string())) {
            Some(other) => Err(Error::out_of_reach(format!("{other} does not count {what}"))),
            None => Ok(()),
        }
    }
}

/// All the units of a problem. They depend on no machine and no limit.
pub(super) struct Work {
    pub problem: Problem,
    pub method: Method,
    /// `None` where the counts are plain on sight.
    placements: Option<(Scheme, Box<dyn Job>)>,
    frame: Frame,
    /// Only for classes of placements. With no task there is one placement at most, so none.
    burnside: Option<Burnside>,
}

impl Work {
    /// Search counts what a half turn fixes, unless the strip makes the whole work quicker.
    pub fn new(problem: &Problem, choice: Choice, control: Control) -> Result<Self> {
        let burden =
            |work: &Result<Self>| work.as_ref().map_or(f64::MAX, |w| burden(w.jobs().cost()));
        let by_search = Self::by(problem, choice, control);
        let may_halve = (problem.is_unique() || problem.turn() == Some(Turn::Half))
            && choice.scheme.is_none()
            && choice.method.is_none_or(|method| method == Method::Strip);
        if !may_halve || burden(&by_search) < QUICK_SECONDS {
            return by_search;
        }
        let by_halves =
            Self::by(problem, Choice { scheme: Some(Scheme::halves()), ..choice }, control);
        if burden(&by_halves) < burden(&by_search) { by_halves } else { by_search }
    }

    fn by(problem: &Problem, choice: Choice, control: Control) -> Result<Self> {
        if let Some((method, scheme)) = choice.method.zip(choice.scheme)
            && method != scheme.method()
        {
            return Err(Error::input(format!("{scheme} is not a scheme of {method}")));
        }
        let reduced = reduce(problem);
        if (reduced.is_err() || choice.scheme == Some(Scheme::few_marks()))
            && let Some(work) = Self::by_few_marks(problem, choice)
        {
            return Ok(work);
        }
        let (task, mut frame) = reduced?;
        // Where all placements are maximal any scheme will do, and so does that for maximal ones.
        frame.needs_cover |= problem.is_maximal() && choice.is_maximal();
        let placements = task.as_ref().map(|task| match problem.turn() {
            turn if frame.needs_cover => choice.maximal_job(task, turn, control),
            Some(turn) => choice.symmetric_job(task, turn, control),
            None => choice.job(task, control),
        });
        let placements = placements.transpose()?;
        let scheme = placements.as_ref().map(|(scheme, _)| *scheme).or(choice.scheme);
        let method = scheme.map(Scheme::method).or(choice.method).unwrap_or(Method::Search);
        let task = task.filter(|_| problem.is_unique()).zip(scheme);
        let burnside = task.map(|(task, scheme)| {
            control.check_memory("planning the classes", classes::cutting(&task, scheme))?;
            Burnside::new(problem, &task, frame, scheme)
        });
        let burnside = burnside.transpose()?;
        Ok(Self { problem: problem.clone(), method, placements, frame, burnside })
    }

    /// Whether its jobs count only maximal placements.
    pub fn needs_cover(&self) -> bool {
        self.frame.needs_cover
    }

    /// The work that needs no area, if the problem and the choice allow it.
    fn by_few_marks(problem: &Problem, choice: Choice) -> Option<Self> {
        let (scheme, board, queens) = (Scheme::few_marks(), problem.board(), problem.queens());
        let is_wanted = choice.scheme.is_none_or(|wanted| wanted == scheme)
            && choice.method.is_none_or(|wanted| wanted == scheme.method());
        let counts_all = matches!(queens, Queens::Exactly(_) | Queens::All | Queens::Total)
            && *problem == Problem::new(board.clone(), queens);
        let job = (is_wanted && counts_all).then(|| with_few_marks(board, problem.ks()))??;
        let (placements, frame) = (Some((scheme, job)), Frame::whole(problem.ks().count()));
        Some(Self {
            problem: problem.clone(),
            method: scheme.method(),
            placements,
            frame,
            burnside: None,
        })
    }

    pub fn scheme(&self) -> Option<Scheme> {
        self.placements.as_ref().map(|(scheme, _)| *scheme)
    }

    /// The job that counts the placements, and then the [searches](Self::searches).
    pub fn jobs(&self) -> SideBySide<'_> {
        let placements = self.placements.iter().map(|(_, job)| job.as_ref());
        SideBySide(placements.chain(self.searches().0).collect())
    }

    /// The jobs that count what the board's motions fix, if classes are asked for.
    pub fn searches(&self) -> SideBySide<'_> {
        SideBySide(self.burnside.iter().flat_map(Burnside::searches).collect())
    }

    /// The shard that each unit belongs to. Each job is dealt alone, by its own frozen weights.
    pub fn owners(&self, shards: usize) -> Vec<Shard> {
        if shards == 1 {
            return vec![Shard::WHOLE; self.jobs().units()];
        }
        self.jobs().0.iter().flat_map(|job| deal(&job.weights(), shards)).collect()
    }

    /// A shard's units, in ascending order.
    pub fn share(&self, shard: Shard) -> Vec<usize> {
        let owners = self.owners(shard.of());
        (0..owners.len()).filter(|&unit| owners[unit] == shard).collect()
    }

    pub fn header(&self, shard: Shard) -> Header {
        let (jobs, method, scheme) = (self.jobs(), self.method, self.scheme());
        let (units, width, digest) = (jobs.units(), jobs.width(), Some(jobs.digest()));
        let cut = Cut { method, scheme, units, width, digest };
        Header { problem: self.problem.clone(), cut, shard }
    }

    /// The counts, from the sum over every unit.
    pub fn finish(&self, sums: Subtotals) -> Result<Counts> {
        let mut counts = self.jobs().finish(sums).ok_or_else(impossible)?.into_iter();
        self.answer(self.frame.spread(counts.next().unwrap_or_default()), counts)
    }

    /// The counts, from the placements for each k, and the sum over the searches' units.
    pub fn finish_with(&self, placements: Vec<BigInt>, searched: Subtotals) -> Result<Counts> {
        let searched = self.searches().finish(searched).ok_or_else(impossible)?;
        self.answer(placements, searched.into_iter())
    }

    fn answer(
        &self,
        placements: Vec<BigInt>,
        searched: impl Iterator<Item = Vec<BigInt>>,
    ) -> Result<Counts> {
        let counts = match &self.burnside {
            Some(burnside) => burnside.classes(&placements, searched).ok_or_else(impossible)?,
            None => placements,
        };
        let counts: Option<Vec<_>> = counts.iter().map(BigInt::to_biguint).collect();
        Ok(Counts::new(*self.problem.ks().start(), counts.ok_or_else(impossible)?))
    }
}

fn impossible() -> Error {
    Error::new(ErrorKind::Mismatch, "a subtotal is wrong: the units add up to no possible count")
}
