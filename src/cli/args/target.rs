//! What `check` holds placements to.

use std::path::PathBuf;

use crate::read::Settings;

use super::board::BoardArg;
use super::file::{Input, ReadArgs};
use super::problem::{MarkArgs, MaximalArg, VariantArgs};
use super::queens::{FORMS, QueensArg};
use crate::cli::failure::{Failure, Result};

#[derive(clap::Args)]
pub struct TargetArgs {
    /// A number of queens, n-1, 2..4, all, max or min [default: n, on n x n]
    #[arg(index = 2, value_name = "K", allow_negative_numbers = true)]
    queens: Option<String>,
    /// Every board's size, as in 8 or 5x9; a rectangle needs it
    #[arg(long)]
    size: Option<PathBuf>,
    /// The board file, with its blocked squares, placed queens or regions
    #[arg(long, value_name = "FILE")]
    board: Option<PathBuf>,
    #[command(flatten)]
    marks: MarkArgs,
    #[command(flatten)]
    variant: VariantArgs,
    #[command(flatten)]
    maximal: MaximalArg,
    #[command(flatten)]
    read: ReadArgs,
}

impl TargetArgs {
    /// The settings for the placements in `input`.
    pub fn settings(&self, input: Input) -> Result<Settings> {
        let (for_board, for_placements) = self.read.divide(self.board.is_some());
        let board = match self.board.as_deref().map(|path| (Input(path), BoardArg::parse(path))) {
            None => for_board.refuse("without --board").map(|()| None)?,
            Some((_, Ok(BoardArg::Size(board)))) => {
                for_board.refuse("on a size").map(|()| Some(board))?
            }
            Some((file, _)) if file.is_stdin() && input.is_stdin() => {
                return Err(Failure::input("FILE and --board cannot both be standard input"));
            }
            Some((file, _)) => {
                let mut boards = for_board.boards(file, None)?;
                if boards.len() > 1 {
                    return Err(Failure::input("--board takes one board, not a batch").within(file));
                }
                boards.next()
            }
        };
        let settings = for_placements.settings().board(board).size(self.size()?);
        let settings = settings.piece(self.variant.piece).surface(self.variant.surface());
        let settings = settings.marks(self.marks.block.clone(), self.marks.place.clone());
        let settings = settings.maximal(self.maximal.maximal);
        let Some(text) = &self.queens else { return Ok(settings) };
        let unknown = || Failure::input(format_args!("K is {FORMS}, and not {text:?}"));
        Ok(QueensArg::parse(text).ok_or_else(unknown)?.tell(settings))
    }

    fn size(&self) -> Result<Option<(u64, u64)>> {
        let Some(size) = &self.size else { return Ok(None) };
        match BoardArg::parse(size).map_err(|error| error.within("--size"))? {
            BoardArg::Size(board) => Ok(Some((board.rows(), board.cols()))),
            _ => {
                Err(Failure::input(format_args!("--size: {size:?} is not a size such as 8 or 5x9")))
            }
        }
    }
}
