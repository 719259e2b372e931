//! A problem as an instance for a SAT solver, a model counter or MiniZinc.

mod clauses;
mod cnf;
mod mzn;

use std::fmt;
use std::io::{self, Write};
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::problem::{Problem, Symmetry};

/// The most that the squares times the families of lines may come to, and the most lines. So
/// DIMACS's variables stay below 2^31, and what is kept for the lines stays below 1 GiB.
const MAX_CROSSINGS: u128 = 1 << 28;
const MAX_LINES: u128 = 1 << 24;

/// The language of an [`Export`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ExportFormat {
    /// DIMACS CNF. The square in row r and column c, from 0, is variable r * columns + c + 1.
    #[default]
    Cnf,
    /// A MiniZinc model with its data. `q` holds each row's column from 1, or 0 for no queen.
    Mzn,
}

impl FromStr for ExportFormat {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name {
            "cnf" => Ok(Self::Cnf),
            "mzn" => Ok(Self::Mzn),
            _ => Err(Error::input(format!("the format is cnf or mzn, not {name:?}"))),
        }
    }
}

impl fmt::Display for ExportFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Cnf => "cnf",
            Self::Mzn => "mzn",
        })
    }
}

/// An instance that has exactly one model for each placement, so a model counter gives the count.
///
/// For [`Queens::All`](crate::Queens::All) and [`Total`](crate::Queens::Total), those are the
/// placements of any number of queens. Its size is linear in the squares.
///
/// ```
/// use queencount::{Board, Export, ExportFormat, Problem, Queens};
///
/// let problem = Problem::new(Board::new(1, 2)?, Queens::Exactly(1));
/// let mut cnf = Vec::new();
/// Export::new(&problem, ExportFormat::Cnf)?.write(&mut cnf)?;
/// assert!(cnf.ends_with(b"p cnf 2 2\n-1 -2 0\n1 2 0\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Export {
    problem: Problem,
    turn: Option<Symmetry>,
    format: ExportFormat,
}

impl Export {
    /// Checks that `problem` can be written.
    ///
    /// # Errors
    ///
    /// - [`Input`](crate::ErrorKind::Input) for a [`unique`](Problem::unique) problem, a turn that
    ///   does not fit the board, or `Max` or `Min` unless [resolved](crate::Counter::resolve).
    /// - [`OutOfReach`](crate::ErrorKind::OutOfReach) for a board that is too large: for queens,
    ///   above 8192 x 8192.
    pub fn new(problem: &Problem, format: ExportFormat) -> Result<Self> {
        if problem.is_unique() {
            return Err(Error::input("an export is of placements, not of symmetry classes"));
        } else if problem.is_unresolved() {
            let word = problem.queens();
            return Err(Error::input(format!("an export needs K as a number, not as {word}")));
        }
        let (board, turn) = (problem.board(), problem.symmetry()?);
        let (rules, squares) = (board.rules(), u128::from(board.rows()) * u128::from(board.cols()));
        let most = MAX_CROSSINGS / rules.families() as u128;
        if squares > most || rules.all_lines() > MAX_LINES {
            return Err(Error::out_of_reach(format!(
                "an export of {rules} is limited to {most} squares and {MAX_LINES} lines"
            )));
        }
        Ok(Self { problem: problem.clone(), turn, format })
    }

    /// Writes the instance as it is made, in many small pieces, so `out` should be buffered.
    ///
    /// # Errors
    ///
    /// Those of `out`.
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let (problem, board) = (&self.problem, self.problem.board());
        let k = problem.k().map_or("any number of".into(), |k| k.to_string());
        let comment = if self.format == ExportFormat::Cnf { 'c' } else { '%' };
        write!(out, "{comment} One model for each ")?;
        write!(out, "{}", if problem.is_maximal() { "maximal " } else { "" })?;
        write!(out, "placement of {k} {}, on {}x{}", board.rules(), board.rows(), board.cols())?;
        problem.turn().iter().try_for_each(|turn| write!(out, ", that a {turn} fixes"))?;
        writeln!(out, ".")?;
        match self.format {
            ExportFormat::Cnf => cnf::write(out, problem, self.turn),
            ExportFormat::Mzn => mzn::write(out, problem),
        }
    }
}
