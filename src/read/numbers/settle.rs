//! Which form a file's bare numbers are in.
//!
//! All forms read the file side by side, one placement in each round. A form drops out at the first
//! number that it cannot use or that is off the board. It *shows* when it reads what a placement
//! must be: `2 0 1 3` is four queens on four columns only from 0. That puts out the forms that fit
//! worse, so a stream is answered from its first line on. If several are left at the end, the best
//! fit wins, and two that fit as well must agree on the verdicts.

use std::io::Read;
use std::mem::{Discriminant, discriminant};

use super::cursor::Reading;
use super::form::{Form, Head, Layout};
use super::layouts::is_crowded;
use super::table::Table;
use super::told::Numbers;
use crate::check::{Goal, Verdict};
use crate::error::{Error, Result};
use crate::read::judge::Judge;
use crate::read::lines::line_error;
use crate::read::notation::row::Mark;
use crate::read::position::Position;

/// How many placements are read ahead, at most.
const MAX_ROUNDS: usize = 1 << 12;

const REMEDY: &str = "give K for another number of queens, --size for another board, or --as";

/// How well the reading of one placement fits, from worst to best.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd, Eq, Ord)]
enum Fit {
    #[default]
    OnTheBoard,
    /// K queens, with at most two in the first column: more zeros are rather empty rows.
    Full,
    /// A flat matrix that lacks several queens.
    Sparse,
    /// K queens on distinct rows and columns.
    Distinct,
    /// n pairs.
    Pairs,
    DistinctPairs,
    Matrix,
}

/// One form's attempt at the file.
#[derive(Default)]
struct Trial {
    reading: Reading,
    /// This round's fit, whether that shows the form, and the best fit so far.
    fit: Fit,
    shows: bool,
    best: Fit,
    /// Whether a placement so far had another number of queens than K.
    lacks_queens: bool,
    has_ended: bool,
}

/// The reading in the table's form, at its start.
pub fn settle(table: &mut Table<impl Read>, told: Option<Numbers>, goal: &Goal) -> Result<Reading> {
    let start = |form| Trial { reading: Reading::new(form), ..Trial::default() };
    let (mut trials, mut faults) = (Vec::from_iter(Form::all(told).map(start)), Vec::new());
    for _ in 0..MAX_ROUNDS {
        // A form that shows in all that has arrived spares the later ones, which might wait for more.
        let (mut winner, mut shown) = (None::<Form>, Vec::new());
        trials.retain_mut(|trial| {
            let form = trial.reading.form;
            if winner.is_some_and(|winner| !winner.is_twin(form)) {
                return false;
            } else if let Err(fault) = trial.step(table, goal) {
                faults.push((trial.blame(), fault));
                return false;
            } else if trial.shows {
                let is_all = !trial.reading.after_lone && table.arrived(trial.reading.at).is_none();
                winner = winner.or(is_all.then_some(form));
                shown.push((form, trial.fit, trial.is_firm(table)));
            }
            true
        });
        trials.retain(|trial| {
            let mut better = shown.iter().filter(|(_, fit, _)| *fit > trial.fit);
            !better.any(|&(form, _, is_firm)| is_firm || form.is_twin(trial.reading.form))
        });
        if trials.iter().all(|trial| trial.has_ended)
            || matches!(&trials[..], [only] if only.is_firm(table))
        {
            break;
        }
    }
    let Some(best) = trials.iter().map(|trial| trial.best).max() else {
        let (_, fault) =
            faults.into_iter().rev().max_by_key(|(blame, _)| *blame).expect("a form failed");
        return Err(advised(fault, table, told));
    };
    trials.retain(|trial| trial.best == best);
    trials.sort_by_key(|trial| told.is_none() && trial.lacks_queens);
    let form = trials[0].reading.form;
    if told.is_none() && trials.len() > 1 {
        let verdicts = kinds_of_verdicts(trials[0].reading, table, goal)?;
        for Trial { reading, .. } in &trials[1..] {
            if kinds_of_verdicts(*reading, table, goal)? != verdicts {
                let (line, rival) = (table.get(0)?.map_or(1, |row| row.line), reading.form);
                let cause = format!("may be {form} or {rival}, with different verdicts");
                return Err(line_error(line, format!("these numbers {cause}: {REMEDY}")));
            }
        }
    }
    Ok(Reading::new(form))
}

/// The fault of a reading with its remedy, unless a line is damaged or the user chose the form.
pub fn advised(fault: Error, table: &Table<impl Read>, told: Option<Numbers>) -> Error {
    let advised = Error::new(fault.kind(), format!("{fault}; {REMEDY}"));
    table.fault.clone().unwrap_or(if told.is_some() { fault } else { advised })
}

/// How a position fits, whether it has K queens, and its rows.
fn fit(position: &Position, form: Form, goal: &Goal) -> (Fit, bool, u64) {
    let listed = match position {
        Position::Listed(listed) => listed,
        Position::Grid(grid) => {
            let is_whole =
                form.layout == Layout::Matrix || is_crowded(grid.count(Mark::Queen), grid.rows);
            let fit = if is_whole { Fit::Matrix } else { Fit::Sparse };
            return (fit, true, grid.rows.max(grid.cols));
        }
    };
    let size = listed.size.unwrap_or_else(|| (listed.span(), listed.span()));
    let count = listed.queens.len() as u64;
    let has_k = goal.ks(size).is_ok_and(|ks| ks.contains(&count));
    let fit = match (has_k, matches!(form.layout, Layout::Pairs | Layout::FlatPairs)) {
        (false, _) => Fit::OnTheBoard,
        (true, true) if listed.is_distinct() => Fit::DistinctPairs,
        (true, true) if count > 2 => Fit::Pairs,
        (true, _) if listed.is_distinct() => Fit::Distinct,
        (true, _) if listed.queens.iter().filter(|queen| queen.col() == 0).count() < 3 => Fit::Full,
        (true, _) => Fit::OnTheBoard,
    };
    (fit, has_k, size.0)
}

/// The verdicts of a reading so far, without their squares and repeats: either base finds an attack.
fn kinds_of_verdicts(
    reading: Reading,
    table: &mut Table<impl Read>,
    goal: &Goal,
) -> Result<Vec<Discriminant<Verdict>>> {
    let (mut again, mut judge, mut kinds) = (Reading::new(reading.form), Judge::default(), vec![]);
    while again.count < reading.count
        && let Some(position) = again.read(table, goal)?
    {
        kinds.push(discriminant(&judge.check(position, goal)?.verdict));
    }
    kinds.dedup();
    Ok(kinds)
}

impl Trial {
    /// Reads one more placement.
    fn step(&mut self, table: &mut Table<impl Read>, goal: &Goal) -> Result<()> {
        let form = self.reading.form;
        let position = if self.has_ended { None } else { self.reading.read(table, goal)? };
        let Some(position) = position else {
            (self.fit, self.shows, self.has_ended) = (self.best, false, true);
            return Ok(());
        };
        let (fit, has_k, rows) = fit(&position, form, goal);
        // A line that starts with 0 or 1 is numbered only if a gap, a ruler or the next line says so.
        if form.is_labelled && form.layout == Layout::Columns && self.reading.count == 1 {
            let is_set_apart = table.get(self.reading.at - 1)?.is_some_and(|row| row.is_set_apart);
            let mut again = Reading::new(form);
            let mut has_second = || (0..2).all(|_| matches!(again.read(table, goal), Ok(Some(_))));
            if rows < 4 || !(is_set_apart || form.head == Head::Ruler || has_second()) {
                return Err(Error::input("these lines are not numbered"));
            }
        }
        // On a board of side 2, almost any numbers fit.
        self.shows = fit >= Fit::Distinct && fit != Fit::Pairs && rows > 2;
        (self.fit, self.best) = (fit, self.best.max(fit));
        self.lacks_queens |= !has_k;
        Ok(())
    }

    /// Whether its last placement is sure to have ended. One of many lines may be the start of more.
    fn is_firm(&self, table: &mut Table<impl Read>) -> bool {
        let Reading { height, count, at, .. } = self.reading;
        height == 1 || count > 1 || table.arrived(at).is_none()
    }

    /// If every form fails, the fault that is told is that of the usual form that came furthest.
    fn blame(&self) -> (bool, usize, bool) {
        let Reading { form, at, .. } = self.reading;
        let is_usual = !form.is_rare() && !form.is_labelled && form.layout != Layout::FlatMatrix;
        (is_usual || self.best >= Fit::Distinct, at, form.layout == Layout::Columns)
    }
}
