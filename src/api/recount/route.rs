//! The choice of a second route.
//!
//! The best route is another method. Where none is affordable, one free square is singled out:
//! each placement either leaves it empty or has a queen on it. Off the axes, that square breaks
//! every symmetry, so the two counts share no table and no weight with the first.

use std::marker::PhantomData;

use super::Recount;
use crate::api::Plan;
use crate::api::work::Choice;
use crate::error::{Error, Result};
use crate::methods::Method;
use crate::problem::Problem;
use crate::problem::{Board, Region, Square, SquareSet, Symmetry};

/// Another method that is this quick is taken whatever the square's route would cost.
const QUICK_SECONDS: f64 = 2.0;

/// Only when every independent route takes longer than this may a dependent one stand in.
const PATIENCE_SECONDS: f64 = 600.0;

#[derive(Clone, Copy, Debug)]
pub(super) enum Route {
    /// No method had anything to do.
    OnSight,
    Method(Method),
    Square(Square),
}

impl Route {
    pub fn part_names(self) -> Vec<String> {
        match self {
            Self::OnSight => Vec::new(),
            Self::Method(method) => vec![method.to_string()],
            Self::Square(_) => vec!["placed".to_owned(), "blocked".to_owned()],
        }
    }
}

impl Plan {
    pub(super) fn choose_route(&self) -> Result<Recount<'static>> {
        if self.scheme().is_none() {
            return self.by_method(self.method(), Route::OnSight);
        }
        let others = Method::ALL.into_iter().filter(|&method| method != self.method());
        let others = others.filter_map(|method| self.by_method(method, Route::Method(method)).ok());
        let mut routes: Vec<_> = others.collect();
        let is_within = |seconds, routes: &[Recount]| {
            routes.iter().any(|route| route.is_independent() && route.seconds() <= seconds)
        };
        if !is_within(QUICK_SECONDS, &routes) {
            routes.extend(self.by_square());
        }
        if is_within(PATIENCE_SECONDS, &routes) {
            routes.retain(Recount::is_independent);
        }
        let best = routes.into_iter().min_by(|a, b| a.seconds().total_cmp(&b.seconds()));
        best.ok_or_else(|| {
            Error::out_of_reach(format!(
                "the count cannot be verified: within the limits, only {} reaches it",
                self.method()
            ))
        })
    }

    fn by_method(&self, method: Method, route: Route) -> Result<Recount<'static>> {
        let part = self.part(Some(method), self.problem().board().clone())?;
        Ok(self.by_route(route, vec![part]))
    }

    fn by_square(&self) -> Result<Recount<'static>> {
        let board = self.problem().board();
        let closed = self.problem().closed_board()?;
        let square = off_the_axes(&Region::of(closed.as_deref().unwrap_or(board))?);
        let (mut placed, mut blocked) = (board.clone(), board.clone());
        placed.place(square)?;
        blocked.block(square)?;
        let parts = vec![self.part(None, placed)?, self.part(None, blocked)?];
        Ok(self.by_route(Route::Square(square), parts))
    }

    fn by_route(&self, route: Route, parts: Vec<Plan>) -> Recount<'static> {
        Recount { first: self.clone(), route, parts, lifetime: PhantomData }
    }

    fn part(&self, method: Option<Method>, board: Board) -> Result<Plan> {
        let mut counter = self.counter.clone();
        counter.choice = Choice { method, scheme: None };
        let problem = Problem::new(board, self.problem().queens());
        counter.plan(&self.problem().turn().into_iter().fold(problem, Problem::symmetric))
    }
}

/// The first free square that every turn and mirror moves, or else the first, on the board.
fn off_the_axes(region: &Region) -> Square {
    let (rows, cols) = (region.rows(), region.cols());
    let moves = |&square: &Square| {
        let fitting = Symmetry::ALL.into_iter().filter(|symmetry| symmetry.fits(rows, cols));
        fitting.filter(|symmetry| symmetry.apply(square, rows, cols) == square).count() == 1
    };
    let corner = SquareSet::of(cols, [Square::new(0, 0), Square::new(0, 1.min(cols - 1))]);
    let free = region.free().unwrap_or(&corner);
    let square = free.iter().find(moves).or(free.iter().next());
    region.on_board(square.expect("a task has a free square"))
}
