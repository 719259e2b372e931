//! Reads pasted text.

use queencount::read::{Cell, Checked, Settings};
use queencount::{Board, Queens, Result, Square};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::position::Position;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Paste {
    text: String,
    content: Content,
    /// What bare numbers mean, as `--as` names it.
    numbers: Option<String>,
    star: Option<Star>,
    /// A larger board has its verdict, but is not sent to the page.
    max_side: u64,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Content {
    /// Each of n queens on n x n, for any n.
    Solutions,
    /// For the page's board and number of queens.
    Placements,
    Board,
    Regions,
}

/// What a `*` stands for.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Star {
    Free,
    Blocked,
    Queen,
}

impl Paste {
    pub fn read(&self, mut here: Position) -> Result<Value> {
        here.placed.clear();
        let board = here.board()?;
        let star = self.star.map(|star| [Cell::Free, Cell::Blocked, Cell::Queen][star as usize]);
        let settings = Settings::new()
            .numbers(self.numbers.as_deref().map(str::parse).transpose()?)
            .star(star)
            .memory(crate::MEMORY)
            .surface(board.surface());
        match self.content {
            Content::Solutions => self.check(&settings.piece(board.piece())),
            Content::Placements => {
                self.check(&settings.board(board).queens(Queens::Exactly(here.k)))
            }
            Content::Board => self.board(&settings.piece(board.piece())),
            Content::Regions => self.board(&settings.regions(true)),
        }
    }

    /// It shows the first placement that is invalid, or else the first.
    fn check(&self, settings: &Settings) -> Result<Value> {
        let (mut total, mut invalid, mut shown) = (0_u64, 0_u64, None);
        for checked in settings.check(self.text.as_bytes()) {
            let checked = checked?;
            let is_invalid = !checked.verdict.is_valid();
            (total, invalid) = (total + 1, invalid + u64::from(is_invalid));
            if total == 1 || is_invalid && invalid == 1 {
                shown = Some((total, checked));
            }
        }
        let (nth, Checked { placement, problem, verdict, .. }) = shown.expect("none is an error");
        let k = if let Queens::Exactly(k) = problem.queens() { Some(k) } else { None };
        Ok(json!({
            "position": self.position(problem.board(), k, placement.queens()),
            "total": total,
            "checked": { "invalid": invalid, "nth": nth, "verdict": verdict.to_string() },
        }))
    }

    fn board(&self, settings: &Settings) -> Result<Value> {
        let mut boards = settings.boards(self.text.as_bytes())?;
        let (total, board) = (boards.len(), boards.next().expect("none is an error"));
        let position = self.position(&board, None, &Vec::from_iter(board.placed()));
        Ok(json!({ "position": position, "total": total }))
    }

    fn position(&self, board: &Board, k: Option<u64>, queens: &[Square]) -> Option<Position> {
        let sides = [board.rows(), board.cols()];
        let fits = sides.iter().all(|side| (1..=self.max_side).contains(side));
        fits.then(|| Position::new(board, k.unwrap_or(sides[0].min(sides[1])), queens))
    }
}
