//! The choice of a second route.
//!
//! The best route is another method. Where none is affordable, one free square is singled out:
//! each placement either leaves it empty or has a queen on it. Off the axes, that square breaks
//! every symmetry, so the two counts share no table and no weight with the first.

use super::Recount;
use crate::board::{Board, Region, Square, Symmetry};
use crate::error::{Error, Result};
use crate::methods::{Method, whole};
use crate::plan::{Counter, Plan};
use crate::problem::Problem;

/// Another method that is this quick is taken whatever the square's route would cost.
const QUICK_SECONDS: f64 = 2.0;

/// Only when every independent route takes longer than this may a method's kin stand in.
const PATIENCE_SECONDS: f64 = 600.0;

#[derive(Clone, Copy, Debug)]
pub(super) enum Route {
    /// No method had anything to do.
    OnSight,
    Method(Method),
    /// The formulas were fitted to the counts of patterns, so the two could share a fault.
    Kin(Method),
    Square(Square),
}

impl Route {
    pub fn part_names(self) -> Vec<String> {
        match self {
            Self::OnSight => Vec::new(),
            Self::Method(method) | Self::Kin(method) => vec![method.to_string()],
            Self::Square(_) => vec!["placed".to_owned(), "blocked".to_owned()],
        }
    }
}

impl Plan {
    pub(super) fn choose_route(&self) -> Result<Recount<'_>> {
        if whole::reduce(&self.problem)?.0.is_none() {
            return self.by_method(self.method, Route::OnSight);
        }
        let is_kin = |method| {
            [method, self.method].iter().all(|m| matches!(m, Method::Formula | Method::Patterns))
        };
        let others = Method::ALL.into_iter().filter(|&method| method != self.method);
        let (kin, strangers): (Vec<_>, Vec<_>) = others.partition(|&method| is_kin(method));
        let by_each = |methods: Vec<Method>, route: fn(Method) -> Route| {
            methods.into_iter().filter_map(move |method| self.by_method(method, route(method)).ok())
        };

        let mut best = cheapest(by_each(strangers, Route::Method));
        if best.as_ref().is_none_or(|best| best.seconds() > QUICK_SECONDS) {
            best = cheapest(best.into_iter().chain(self.by_square().ok()));
        }
        if best.as_ref().is_none_or(|best| best.seconds() > PATIENCE_SECONDS) {
            best = cheapest(best.into_iter().chain(by_each(kin, Route::Kin)));
        }
        best.ok_or_else(|| {
            Error::out_of_reach(format!(
                "the count cannot be verified: within the limits, only {} reaches it",
                self.method
            ))
        })
    }

    fn by_method(&self, method: Method, route: Route) -> Result<Recount<'_>> {
        let part = self.part(self.counter.clone().method(method), self.problem.board().clone())?;
        Ok(Recount { first: self, route, parts: vec![part] })
    }

    fn by_square(&self) -> Result<Recount<'_>> {
        let board = self.problem.board();
        let square = off_the_axes(&Region::of(board)?);
        let (mut placed, mut blocked) = (board.clone(), board.clone());
        placed.place(square)?;
        blocked.block(square)?;
        let mut counter = self.counter.clone();
        counter.method = None;
        let parts = vec![self.part(counter.clone(), placed)?, self.part(counter, blocked)?];
        Ok(Recount { first: self, route: Route::Square(square), parts })
    }

    fn part(&self, counter: Counter, board: Board) -> Result<Plan> {
        counter.plan(&Problem::new(board, self.problem.queens()))
    }
}

fn cheapest<'a>(recounts: impl Iterator<Item = Recount<'a>>) -> Option<Recount<'a>> {
    recounts.min_by(|a, b| a.seconds().total_cmp(&b.seconds()))
}

/// The first free square that every turn and mirror moves, or else the first, on the board.
fn off_the_axes(region: &Region) -> Square {
    let (rows, cols) = (region.rows(), region.cols());
    let moves = |square: &&Square| {
        let fitting = Symmetry::ALL.into_iter().filter(|symmetry| symmetry.fits(rows, cols));
        fitting.filter(|symmetry| symmetry.apply(**square, rows, cols) == **square).count() == 1
    };
    let corner = [Square::new(0, 0), Square::new(0, 1.min(cols - 1))];
    let free = region.free().unwrap_or(&corner);
    let square = free.iter().find(moves).unwrap_or(&free[0]);
    Square::new(region.origin().row() + square.row(), region.origin().col() + square.col())
}
