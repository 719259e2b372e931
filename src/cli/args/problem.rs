//! BOARD, K and the options that mark squares: what to count or list.

use std::io::stdin;
use std::iter;
use std::path::{Path, PathBuf};

use crate::{Board, Piece, Problem, SquareName, Surface, Turn, read};

use super::LimitArgs;
use super::board::{BoardArg, Varying};
use super::file::{Input, ReadArgs};
use super::queens::{FORMS, QueensArg};
use super::question::{Label, Question};
use crate::cli::failure::{Failure, Result};
use crate::cli::note::note;

/// The help for the BOARD of a command that takes no range.
pub const ONE_BOARD: &str = "8, 5x9, a board file, or - for standard input";

#[derive(clap::Args)]
pub struct ProblemArgs {
    /// 8, 5x9, 4..12, 8x1..100, board files, or - for standard input
    #[arg(index = 1, allow_negative_numbers = true)]
    pub board: Option<PathBuf>,
    /// A number of queens, n-1, 2..4, all, total, max or min [default: n, the shorter side]
    // Any further board files come first.
    #[arg(index = 2, value_name = "K", allow_negative_numbers = true)]
    rest: Vec<PathBuf>,
    #[command(flatten)]
    marks: MarkArgs,
    #[command(flatten)]
    variant: VariantArgs,
    #[command(flatten)]
    read: ReadArgs,
}

#[derive(clap::Args)]
pub struct MarkArgs {
    /// Keep queens off these squares, as in b4,r5c2
    #[arg(long, value_name = "SQUARES", value_delimiter = ',')]
    pub block: Vec<SquareName>,
    /// Put queens on these squares
    #[arg(long, value_name = "SQUARES", value_delimiter = ',')]
    pub place: Vec<SquareName>,
}

#[derive(Clone, Copy, clap::Args)]
pub struct VariantArgs {
    /// Join the board's opposite edges
    #[arg(long)]
    pub torus: bool,
    /// Join its left and right edges
    #[arg(long, conflicts_with = "torus")]
    pub cylinder: bool,
    /// queen, semi-queen, amazon, or parts, as in rook+leaper:1,3
    #[arg(long)]
    pub piece: Option<Piece>,
}

impl VariantArgs {
    pub fn apply(self, board: Board) -> Board {
        self.piece.into_iter().fold(board.with_surface(self.surface()), Board::with_piece)
    }

    pub fn surface(self) -> Surface {
        match (self.torus, self.cylinder) {
            (true, _) => Surface::Torus,
            (_, true) => Surface::Cylinder,
            _ => Surface::Plane,
        }
    }
}

// Apart from `ProblemArgs`, since not every command takes it.
#[derive(clap::Args)]
pub struct UniqueArgs {
    #[command(flatten)]
    maximal: MaximalArg,
    /// Take turned, mirrored and (where edges join) shifted placements as one
    #[arg(long)]
    unique: bool,
    /// Only placements with this symmetry: half-turn or quarter-turn
    #[arg(long, value_name = "TURN")]
    symmetric: Option<Turn>,
}

impl UniqueArgs {
    pub fn apply(&self, problem: Problem) -> Problem {
        let problem = if self.unique { problem.unique() } else { problem };
        self.symmetric.into_iter().fold(self.maximal.apply(problem), Problem::symmetric)
    }
}

#[derive(Clone, Copy, clap::Args)]
pub struct MaximalArg {
    /// Only placements that leave no free square unattacked
    #[arg(long)]
    pub maximal: bool,
}

impl MaximalArg {
    pub fn apply(self, problem: Problem) -> Problem {
        if self.maximal { problem.maximal() } else { problem }
    }
}

/// Whether a command has one problem, or many: a range, a batch of grids, or queries.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    One,
    Many,
}

pub type Many<'a, T> = Box<dyn Iterator<Item = Result<T>> + 'a>;

impl ProblemArgs {
    /// One question for each board, made when it is asked for. With no BOARD, they are queries.
    pub fn questions(&self, limits: LimitArgs) -> Result<(Scope, Many<'_, Question>)> {
        let Some(arg) = &self.board else {
            self.read.refuse("on queries; to read a board from standard input, give - as BOARD")?;
            let queries = read::queries(stdin().lock()).map(|query| {
                let query = query.map_err(|error| Input::stdin().failure(error))?;
                Ok(Problem::new(self.marked(query.board().clone())?, query.queens()).into())
            });
            return Ok((Scope::Many, Box::new(queries.inspect(note_attack))));
        };
        let (more_files, queens) = self.files_and_queens(arg)?;
        let scope = if matches!(queens, QueensArg::Range(..)) { Scope::Many } else { Scope::One };
        let board = BoardArg::parse(arg)?;
        if !matches!(board, BoardArg::File(_)) {
            self.read.refuse("on a size")?;
        }
        let (scope, boards): (_, Many<(Board, Option<Label>)>) = match board {
            BoardArg::Size(board) => (scope, Box::new(iter::once(Ok((board, None))))),
            BoardArg::Range(varying, sides) => {
                let board =
                    move |side| Ok((varying.board(side)?, Some(Label::Side(varying, side))));
                (Scope::Many, Box::new(sides.map(board)))
            }
            BoardArg::File(path) if more_files.is_empty() => {
                let boards = self.read.boards(Input(path), limits.memory)?;
                let scope = if boards.len() == 1 { scope } else { Scope::Many };
                (scope, Box::new(boards.map(|board| Ok((board, None)))))
            }
            BoardArg::File(_) => {
                let paths = iter::once(arg).chain(more_files);
                (Scope::Many, Box::new(paths.flat_map(move |path| self.named_boards(path, limits))))
            }
        };
        let questions = boards.map(move |board| {
            let (board, label) = board?;
            let question = self.marked(board).and_then(|board| queens.on(board));
            match (question, &label) {
                (Err(error), Some(name @ Label::File(_))) => Err(error.within(name)),
                (question, _) => Ok(Question { label, ..question? }),
            }
        });
        Ok((scope, Box::new(questions.inspect(note_attack))))
    }

    /// As [`Self::questions`], where a range of K gives a problem for each k.
    pub fn problems(&self, limits: LimitArgs) -> Result<(Scope, Many<'_, Problem>)> {
        let (scope, questions) = self.questions(limits)?;
        let problems = questions.flat_map(|question| -> Many<Problem> {
            match question {
                Ok(question) => Box::new(question.problems().map(Ok)),
                Err(error) => Box::new(iter::once(Err(error))),
            }
        });
        Ok((scope, Box::new(problems)))
    }

    /// For a `command` that takes a BOARD, and no range or batch.
    pub fn one(&self, command: &str, limits: LimitArgs) -> Result<Problem> {
        if self.board.is_none() {
            return Err(Failure::input(format_args!("{command} needs a BOARD")));
        }
        let (scope, mut questions) = self.questions(limits)?;
        let question = questions.next().filter(|_| scope == Scope::One).ok_or_else(|| {
            Failure::input(format_args!("{command} takes one problem, not a range or a batch"))
        });
        Ok(question??.problem)
    }

    /// If BOARD is a range on one side, its last question.
    pub fn longest(&self) -> Option<Question> {
        let arg = self.board.as_ref()?;
        let BoardArg::Range(varying, sides) = BoardArg::parse(arg).ok()? else { return None };
        let board = self.marked(varying.board(*sides.end()).ok()?).ok()?;
        self.files_and_queens(arg).ok()?.1.on(board).ok().filter(|_| varying != Varying::Both)
    }

    /// Reads what follows the `first` BOARD. The last word is K if it can be.
    fn files_and_queens(&self, first: &Path) -> Result<(&[PathBuf], QueensArg)> {
        let is_file = |arg: &Path| matches!(BoardArg::parse(arg), Ok(BoardArg::File(_)));
        let Some((last, before)) = self.rest.split_last() else {
            return Ok((&[], QueensArg::default()));
        };
        let (files, queens) = match last.to_str().and_then(QueensArg::parse) {
            Some(queens) => (before, queens),
            None if is_file(first) && (last.exists() || last == Input::stdin().0) => {
                (&self.rest[..], QueensArg::default())
            }
            None => {
                let nor = if is_file(first) { ", nor is it a file" } else { "" };
                let message = format!("K ({FORMS}): {last:?} is not a whole number from 0 up{nor}");
                return Err(Failure::input(message));
            }
        };
        if files.is_empty() || is_file(first) && files.iter().all(|arg| is_file(arg)) {
            return Ok((files, queens));
        }
        Err(Failure::input(format_args!(
            "unexpected argument '{}': several boards must all be files, and one K may follow",
            last.display()
        )))
    }

    fn named_boards<'a>(
        &self,
        path: &'a Path,
        limits: LimitArgs,
    ) -> Many<'a, (Board, Option<Label>)> {
        let name = Label::File(path.display().to_string());
        match self.read.boards(Input(path), limits.memory) {
            Ok(boards) => Box::new(boards.map(move |board| Ok((board, Some(name.clone()))))),
            Err(error) => Box::new(iter::once(Err(error))),
        }
    }

    fn marked(&self, board: Board) -> Result<Board> {
        let mut board = self.variant.apply(board);
        mark(&mut board, &self.marks.block, Board::block)
            .map_err(|error| error.within("--block"))?;
        mark(&mut board, &self.marks.place, Board::place)
            .map_err(|error| error.within("--place"))?;
        Ok(board)
    }
}

fn note_attack(question: &Result<Question>) {
    if let Ok(question) = question
        && let Some((one, other)) = question.problem.board().attack()
    {
        note(format_args!("the placed queens on {one} and {other} attack each other"));
    }
}

fn mark(
    board: &mut Board,
    names: &[SquareName],
    how: fn(&mut Board, crate::Square) -> crate::Result<()>,
) -> Result {
    names.iter().try_for_each(|name| Ok(how(board, name.on(board)?)?))
}
