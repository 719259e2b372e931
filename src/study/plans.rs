//! How a [`Counter`] plans each study.

use super::list::Placements;
use super::sampling::{ApproximateHeatMapper, Estimator, HeatMapper, Sampler};
use super::solve::Solver;
use crate::api::Counter;
use crate::error::Result;
use crate::problem::Problem;

impl Counter {
    /// As [`list`](crate::list()), with these settings. The placements are found on one thread.
    /// Others, and any memory to speak of, serve only to get out of dead ends sooner.
    ///
    /// # Errors
    ///
    /// Those of [`list`](crate::list()).
    pub fn plan_listing(&self, problem: &Problem) -> Result<Placements> {
        Placements::new(&self.resolve(problem)?, self)
    }

    /// Plans to find any one placement.
    ///
    /// For a [`unique`](Problem::unique) problem, any member of a class stands for it. For
    /// [`Max`](crate::Queens::Max) or [`Min`](crate::Queens::Min), it is proved that none is larger,
    /// or smaller.
    ///
    /// # Errors
    ///
    /// - [`Input`](crate::ErrorKind::Input) for a [`symmetric`](Problem::symmetric) problem, or
    ///   one for [all](crate::Queens::All) numbers of queens that is not [maximal](Problem::maximal).
    /// - [`OutOfReach`](crate::ErrorKind::OutOfReach) if the queens need more than the memory allowed, or
    ///   more lines than a square of side 2<sup>29</sup> has.
    pub fn plan_solution(&self, problem: &Problem) -> Result<Solver> {
        Solver::new(problem, self)
    }

    /// Plans to draw exactly uniform samples.
    ///
    /// # Errors
    ///
    /// - [`Input`](crate::ErrorKind::Input) for a [`unique`](Problem::unique),
    ///   [`symmetric`](Problem::symmetric) or [`maximal`](Problem::maximal) problem, or for
    ///   [`Max`](crate::Queens::Max).
    /// - [`OutOfReach`](crate::ErrorKind::OutOfReach) if one placement would take more than 30 core-days,
    ///   or more memory than is allowed.
    pub fn plan_sample(&self, problem: &Problem) -> Result<Sampler> {
        Sampler::new(problem, self)
    }

    /// As [`Counter::plan_sample`], for samples from a Markov chain. They reach boards with
    /// millions of queens, and are close to uniform, but not exactly so.
    ///
    /// # Errors
    ///
    /// Those of [`Counter::plan_sample`], and [`Input`](crate::ErrorKind::Input) unless
    /// the problem has [one number](crate::Queens::Exactly) of queens.
    pub fn plan_approximate_sample(&self, problem: &Problem) -> Result<Sampler> {
        Sampler::approximate(problem, self)
    }

    /// Plans the heat map of `problem`.
    ///
    /// # Errors
    ///
    /// - [`Input`](crate::ErrorKind::Input) for a [`unique`](Problem::unique),
    ///   [`symmetric`](Problem::symmetric) or [`maximal`](Problem::maximal) problem, or for
    ///   [`Max`](crate::Queens::Max).
    /// - [`OutOfReach`](crate::ErrorKind::OutOfReach) for more than 2<sup>22</sup> squares, if a count is
    ///   [out of reach](Counter::plan), or if they would take more than 30 core-days together.
    pub fn plan_heat_map(&self, problem: &Problem) -> Result<HeatMapper> {
        HeatMapper::new(problem, self)
    }

    /// Plans a heat map from random placements, for boards that are out of exact reach.
    ///
    /// # Errors
    ///
    /// Those of [`Counter::plan_approximate_sample`], and
    /// [`OutOfReach`](crate::ErrorKind::OutOfReach) for more than 2<sup>22</sup> squares.
    pub fn plan_approximate_heat_map(&self, problem: &Problem) -> Result<ApproximateHeatMapper> {
        ApproximateHeatMapper::new(problem, self)
    }

    /// Plans to estimate the count of `problem`.
    ///
    /// # Errors
    ///
    /// - [`Input`](crate::ErrorKind::Input) for a [`unique`](Problem::unique),
    ///   [`symmetric`](Problem::symmetric) or [`maximal`](Problem::maximal) problem, or for
    ///   [`Max`](crate::Queens::Max).
    /// - [`OutOfReach`](crate::ErrorKind::OutOfReach) if a first figure would take more than 30
    ///   core-days, or more memory than is allowed.
    pub fn plan_estimate(&self, problem: &Problem) -> Result<Estimator> {
        Estimator::new(problem, self)
    }
}
