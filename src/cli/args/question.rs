//! What the arguments ask about one board.

use std::fmt;
use std::ops::RangeInclusive;

use crate::{Problem, Queens};

use super::board::Varying;
use crate::cli::note::Escaped;

/// A problem, and how its answer is to be shown.
pub struct Question {
    /// For a range of K, it is that of all k.
    pub problem: Problem,
    /// The values of k that are asked for.
    pub ks: RangeInclusive<u64>,
    /// K as it was written, if no `u64` holds it.
    pub huge_k: Option<String>,
    pub label: Option<Label>,
}

impl From<Problem> for Question {
    fn from(problem: Problem) -> Self {
        let ks = problem.k().map_or(0..=shorter_side(&problem), |k| k..=k);
        Self { problem, ks, huge_k: None, label: None }
    }
}

impl Question {
    /// Whether K is `max` or `min`, so that its number is part of the answer.
    pub fn is_for_k(&self) -> bool {
        matches!(self.problem.queens(), Queens::Max | Queens::Min)
    }

    /// Whether the answer is a row of counts, each beside its k.
    pub fn is_row(&self) -> bool {
        self.problem.queens() == Queens::All
    }

    /// One of the question's values of K, as output shows it.
    pub fn written(&self, k: Queens) -> String {
        self.huge_k.clone().unwrap_or_else(|| k.to_string())
    }

    pub fn is_range_of_k(&self) -> bool {
        self.is_row() && self.ks != (0..=shorter_side(&self.problem))
    }

    /// The values of k to count, of which there is at least one, and the rest of a range that runs
    /// beyond the board's shorter side. Their counts are 0.
    pub fn split_ks(&self) -> (RangeInclusive<u64>, impl Iterator<Item = u64> + use<>) {
        let (first, last) = self.ks.clone().into_inner();
        let counted = shorter_side(&self.problem).clamp(first, last);
        (first..=counted, (counted..=last).skip(1))
    }

    /// The problem; or for a range of K, one for each k to count.
    pub fn problems(&self) -> Box<dyn Iterator<Item = Problem>> {
        let whole = self.problem.clone();
        if !self.is_range_of_k() {
            return Box::new(std::iter::once(whole));
        }
        Box::new(self.split_ks().0.map(move |k| whole.with_queens(Queens::Exactly(k))))
    }
}

fn shorter_side(problem: &Problem) -> u64 {
    problem.board().rows().min(problem.board().cols())
}

/// Which board of a family it is. It prints as a line of text starts.
#[derive(Clone)]
pub enum Label {
    Side(Varying, u64),
    /// The file's name.
    File(String),
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Side(_, side) => side.fmt(f),
            Self::File(name) => Escaped(name).fmt(f),
        }
    }
}
