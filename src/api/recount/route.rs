//! The routes to a second count. Each is a sum of *parts*, which are counts of their own.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::api::Plan;
use crate::api::work::{Choice, Work};
use crate::error::{Error, Result};
use crate::job::reduce;
use crate::methods::{Method, Pick, Scheme};
use crate::problem::{Area, Board, Problem, Queens, Square, SquareSet, Symmetry};

#[derive(Clone, Copy, Debug)]
pub(super) enum Route {
    /// No method had anything to do.
    OnSight,
    Method(Method),
    /// Each placement either leaves this square empty or has a queen on it. Off the axes, it breaks
    /// every symmetry, so the two parts share no table and no weight with the first count.
    Square(Square),
    /// The same for the one, two or four squares at the centre, all at once. Most placements leave
    /// them empty, and that part keeps the board's symmetries, with what they save.
    Centre,
    Twin(Scheme),
}

/// A count that a route adds up, `weight` times.
#[derive(Debug)]
pub(super) struct Part {
    name: String,
    pub problem: Problem,
    pub choice: Choice,
    pub weight: usize,
}

impl Part {
    /// Where its units are saved, if the first count's are in `checkpoint`.
    pub fn file(&self, checkpoint: &Path) -> PathBuf {
        let mut path = checkpoint.as_os_str().to_owned();
        path.push(format!(".verify-{}", self.name));
        path.into()
    }

    /// The same shard of it as `first` is of the count, with the same settings.
    pub fn plan(&self, first: &Plan, checkpoint: Option<&Path>) -> Result<Plan> {
        let mut counter = first.counter.clone();
        counter.choice = self.choice;
        if let Some(checkpoint) = checkpoint {
            return counter.plan_shard(&self.problem, first.shard, self.file(checkpoint));
        }
        let work = Work::new(&self.problem, self.choice, counter.control)?;
        Plan::new(&counter, work, first.shard, None)
    }
}

impl Route {
    /// Every route that might check this plan.
    pub fn all(first: &Plan) -> Vec<Self> {
        let Some(scheme) = first.scheme() else { return vec![Self::OnSight] };
        if first.work.needs_cover() {
            // No other method counts these, and a square that is blocked need not be attacked.
            return Vec::from_iter(scheme.twin().map(Self::Twin));
        }
        let others = Method::ALL.into_iter().filter(|&method| method != first.method());
        let square = off_the_axes(first.problem()).ok().map(Self::Square);
        // With no unit, as where arithmetic rules out every placement, a twin has nothing to vary.
        let twin = scheme.twin().filter(|_| first.units() > 0).map(Self::Twin);
        others.map(Self::Method).chain(square).chain([Self::Centre]).chain(twin).collect()
    }

    /// Fails if the route does not apply.
    pub fn parts(self, first: &Plan) -> Result<Vec<Part>> {
        let (whole, board) = (first.problem(), first.problem().board());
        let part = |name: &str, board: Board, method, scheme| {
            let problem = Problem::new(board, whole.k().map_or(whole.queens(), Queens::Exactly));
            let problem = if first.work.needs_cover() { problem.maximal() } else { problem };
            let problem = whole.turn().into_iter().fold(problem, Problem::symmetric);
            // Parts that are each a share of the first count would add up to it, right or wrong.
            let is_direct = matches!(self, Self::Square(_) | Self::Centre);
            let choice = Choice { method, scheme, is_direct };
            Part { name: name.to_owned(), problem, choice, weight: 1 }
        };
        let mut parts = match self {
            Self::OnSight => vec![part("sight", board.clone(), None, None)],
            Self::Method(by) => vec![part(&by.to_string(), board.clone(), Some(by), None)],
            Self::Twin(twin) => vec![part("twin", board.clone(), None, Some(twin))],
            Self::Square(square) => {
                let (mut placed, mut blocked) = (board.clone(), board.clone());
                placed.place(square)?;
                blocked.block(square)?;
                vec![part("placed", placed, None, None), part("blocked", blocked, None, None)]
            }
            Self::Centre => {
                let named = |(nth, (board, weight))| Part {
                    weight,
                    ..part(&format!("centre-{nth}"), board, None, None)
                };
                by_centre(whole)?.into_iter().enumerate().map(named).collect()
            }
        };
        parts.extend(beyond(whole)?);
        Ok(parts)
    }
}

/// For `max` and `min`, the counts that must be 0 if the number of queens is the right one. They are
/// added to the others, so any placement among them shows as a mismatch.
fn beyond(whole: &Problem) -> Result<Vec<Part>> {
    let (whole, end) = (whole.clone().all_members(), whole.board().rules().most_queens() + 1);
    let (ks, whole) = match (whole.queens(), whole.k(), whole.turn()) {
        (Queens::Min, Some(k), _) => (0..k, whole),
        (Queens::Max, Some(k), Some(_)) if whole.is_maximal() => (k + 1..end, whole),
        // A larger placement would hold one that is larger by one queen, or by one orbit.
        (Queens::Max, Some(k), turn) => {
            (k + 1..end.min(k + 1 + turn.map_or(1, |_| 4)), whole.not_only_maximal())
        }
        _ => return Ok(Vec::new()),
    };
    let scheme = whole.is_maximal().then(|| Scheme::maximal(Pick::Twin));
    let mut parts = Vec::new();
    for k in ks {
        let (name, problem) = (format!("beyond-{k}"), whole.with_queens(Queens::Exactly(k)));
        if reduce(&problem)?.0.is_some() {
            let choice = Choice { scheme, ..Choice::default() };
            parts.push(Part { name, problem, choice, weight: 1 });
        }
    }
    Ok(parts)
}

/// The first free square that every turn and mirror moves, or else the first, on the board.
fn off_the_axes(problem: &Problem) -> Result<Square> {
    let area = Area::of(problem.closed_board()?.as_deref().unwrap_or(problem.board()))?;
    let (rows, cols) = (area.rows(), area.cols());
    let moves = |&square: &Square| {
        let fitting = Symmetry::ALL.into_iter().filter(|symmetry| symmetry.fits(rows, cols));
        fitting.filter(|symmetry| symmetry.apply(square, rows, cols) == square).count() == 1
    };
    let corner = SquareSet::of(cols, [Square::new(0, 0), Square::new(0, 1.min(cols - 1))]);
    let free = area.free().unwrap_or(&corner);
    let square = free.iter().find(moves).or(free.iter().next());
    Ok(area.on_board(square.expect("a task has a free square")))
}

/// For each way to fill the centre, up to symmetry: the board, and how many ways it stands for. On
/// an even square those are no queen, and one queen in four ways.
fn by_centre(problem: &Problem) -> Result<Vec<(Board, usize)>> {
    let area = Area::of(problem.board())?;
    let first = Square::new(area.rows() / 2, area.cols() / 2);
    let symmetries: Vec<_> = Symmetry::ALL.into_iter().filter(|&s| area.has(s)).collect();
    let image = |symmetry: Symmetry, square| symmetry.apply(square, area.rows(), area.cols());
    let sorted = |squares: &mut dyn Iterator<Item = Square>| {
        let mut squares: Vec<_> = squares.collect();
        squares.sort_unstable();
        squares.dedup();
        squares
    };
    let centre = sorted(&mut symmetries.iter().map(|&symmetry| image(symmetry, first)));
    if symmetries.len() == 1 || !area.holds(first) || problem.turn().is_some() {
        return Err(Error::out_of_reach("the board has no free centre of symmetry"));
    }
    let mut ways = BTreeMap::new();
    for set in 0..1 << centre.len() {
        let queens = || (0..centre.len()).filter(|nth| set >> nth & 1 == 1).map(|nth| centre[nth]);
        let images = symmetries.iter().map(|&s| sorted(&mut queens().map(|queen| image(s, queen))));
        *ways.entry(images.min().expect("the identity is among them")).or_insert(0) += 1;
    }
    let mut boards = Vec::new();
    for (queens, ways) in ways {
        let mut board = problem.board().clone();
        for square in &centre {
            let mark = if queens.contains(square) { Board::place } else { Board::block };
            mark(&mut board, area.on_board(*square))?;
        }
        boards.extend(board.attack().is_none().then_some((board, ways)));
    }
    Ok(boards)
}
