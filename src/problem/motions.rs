//! What symmetry means for a problem: the motions behind its classes, and the turn of its placements.

use std::borrow::Cow;

use super::{Board, Motion, Problem, Regions, Square, Surface, Symmetry, Turn};
use crate::error::{Error, Result};

/// The most shifts that are tried: those of a plain 128 x 128.
const MAX_SHIFTS: u128 = 1 << 14;

impl Problem {
    /// Every motion that keeps the rules, the blocked squares and the placed queens, the identity
    /// among them. If the problem has a turn, they keep that too: few shifts do.
    pub(crate) fn motions(&self) -> Result<Vec<Motion>> {
        let (board, rows, cols) = (self.board(), self.board().rows(), self.board().cols());
        if board.rules().period().is_none() || board.shorter_side() == 0 {
            return Ok(board.symmetries().into_iter().map(Motion::from).collect());
        }
        let mut motions = with_shifts(board)?;
        if let Some(turn) = self.symmetry()? {
            let both_ways = [turn, turn.inverse()].map(Motion::from);
            motions.retain(|&by| both_ways.contains(&both_ways[0].conjugate(by, rows, cols)));
        }
        Ok(motions)
    }

    /// The problem's turn, which must fit its board.
    pub(crate) fn symmetry(&self) -> Result<Option<Symmetry>> {
        let (rows, cols) = (self.board().rows(), self.board().cols());
        match self.turn() {
            Some(turn) if !turn.symmetry().fits(rows, cols) => {
                Err(Error::input(format!("a {turn} needs a square board, not {rows}x{cols}")))
            }
            Some(turn) if self.board().surface() == Surface::Cylinder && turn != Turn::Half => {
                Err(Error::input(format!("a {turn} does not map a cylinder onto itself")))
            }
            turn => Ok(turn.map(Turn::symmetry)),
        }
    }

    /// A board with the same symmetric placements, which the problem's turn maps onto itself: the
    /// images of the moves and the regions are added, those of the holes are blocked, and those of
    /// the placed queens hold queens. `None` if a square would be both, so that there is no placement.
    pub(crate) fn closed_board(&self) -> Result<Option<Cow<'_, Board>>> {
        let board = self.board();
        let Some(turn) = self.symmetry()? else { return Ok(Some(Cow::Borrowed(board))) };
        let turned = |regions: &Regions| Some(regions.moved(turn.into()));
        let turned = std::iter::successors(board.regions().cloned(), turned);
        let again = |regions: &Regions| Some(regions) == board.regions();
        let others = turned.skip(1).take_while(|regions| !again(regions));
        let regions: Vec<_> = board.regions().cloned().into_iter().chain(others).collect();
        let piece = board.piece().closed_under(turn);
        let mut closed = board.clone().ruled(piece, board.surface(), &regions);
        let images = |square| {
            let next = |&last: &Square| Some(turn.apply(last, board.rows(), board.cols()));
            std::iter::successors(Some(square), next).take(4)
        };
        let is_sound = board.blocked().flat_map(images).all(|square| closed.block(square).is_ok())
            && board.placed().flat_map(images).all(|square| closed.place(square).is_ok());
        Ok(is_sound.then_some(Cow::Owned(closed)))
    }
}

/// A symmetry takes a placed, a blocked or a free square to another of its kind. So it is fixed by
/// its turn or mirror, and by where it takes the first square of the rarest kind.
fn with_shifts(board: &Board) -> Result<Vec<Motion>> {
    let (rows, cols) = (board.rows(), board.cols());
    let (placed, blocked) = (board.placed().len() as u128, board.blocked().len() as u128);
    let sizes = [placed, blocked, u128::from(rows) * u128::from(cols) - placed - blocked];
    let kind = |square| match (board.is_placed(square), board.is_blocked(square)) {
        (true, _) => 0,
        (_, true) => 1,
        _ => 2,
    };
    let squares_of = |wanted: usize| -> Vec<Square> {
        let all = (0..rows).flat_map(|row| (0..cols).map(move |col| Square::new(row, col)));
        match wanted {
            0 => board.placed().collect(),
            1 => board.blocked().collect(),
            _ => all.filter(|&square| kind(square) == wanted).collect(),
        }
    };
    let mut kinds: Vec<_> = (0..3).filter(|&kind| sizes[kind] > 0).collect();
    kinds.sort_by_key(|&kind| sizes[kind]);
    if sizes[kinds[0]] > MAX_SHIFTS {
        let message = format!(
            "classes on a {} are limited to {MAX_SHIFTS} shifts, as on 128x128",
            board.surface()
        );
        return Err(Error::out_of_reach(message));
    }
    let rarest = squares_of(kinds[0]);
    // What keeps the other kinds keeps the commonest.
    kinds.pop();
    let marked: Vec<_> = kinds.into_iter().flat_map(squares_of).collect();
    let fits = |&symmetry: &Symmetry| symmetry.fits(rows, cols);
    let candidates = Symmetry::ALL.into_iter().filter(fits).flat_map(|symmetry| {
        let from = rarest[0];
        rarest.iter().map(move |&to| Motion::taking(symmetry, from, to, rows, cols))
    });
    let keeps =
        |motion: &Motion| marked.iter().all(|&s| kind(motion.apply(s, rows, cols)) == kind(s));
    Ok(candidates.filter(keeps).filter(|&motion| board.rules().has(motion)).collect())
}
