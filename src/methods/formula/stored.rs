//! The formulas that are built into the library.

use once_cell::race::OnceBox;

use super::{Formula, most_queens, takes, text};
use crate::error::{Error, Result};
use crate::methods::patterns::MAX_POINTS;
use crate::problem::{Board, Piece, Rules, Surface};

/// For queens and then semi-queens, each on the plane and then the torus, and last for amazons
/// on the plane: a line for each k from 0.
const FILES: [&str; 5] = [
    include_str!("../../../data/formulas.txt"),
    include_str!("../../../data/formulas-torus.txt"),
    include_str!("../../../data/formulas-semi-queen.txt"),
    include_str!("../../../data/formulas-semi-queen-torus.txt"),
    include_str!("../../../data/formulas-amazon.txt"),
];

impl Formula {
    /// The built-in formula for `k` queens on n x n.
    ///
    /// # Errors
    ///
    /// [`OutOfReach`](crate::ErrorKind::OutOfReach) for more than 8 queens.
    pub fn stored(k: u64) -> Result<Self> {
        Self::stored_for(k, Piece::Queen, false)
    }

    /// As [`Formula::stored`], for another piece or for a [torus](crate::Board::torus).
    ///
    /// ```
    /// use queencount::{Formula, Piece};
    ///
    /// assert_eq!(Formula::stored_for(5, Piece::Queen, true)?.count(5).to_string(), "10");
    /// # Ok::<(), queencount::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`OutOfReach`](crate::ErrorKind::OutOfReach) unless it is for up to 8 queens or semi-queens,
    /// or for up to 6 amazons on a board with edges.
    pub fn stored_for(k: u64, piece: Piece, is_torus: bool) -> Result<Self> {
        let board = largest_board(k, piece, is_torus)?;
        let rules = board.rules();
        if !is_stored(rules) {
            let message = format!("no formula for {rules} is stored, but one can be derived");
            return Err(Error::out_of_reach(message));
        }
        Ok(formula(rules, k as usize).clone())
    }
}

/// The largest square board for a formula, if such a formula can be derived.
pub(crate) fn largest_board(k: u64, piece: Piece, is_torus: bool) -> Result<Board> {
    let board = Board::new(Board::MAX_SIDE, Board::MAX_SIDE)?.with_piece(piece);
    let board = if is_torus { board.torus() } else { board };
    let (rules, most) = (board.rules(), most_queens(board.rules()));
    if !takes(rules) {
        return Err(Error::out_of_reach(format!("there are no formulas for {rules}")));
    }
    if k > most as u64 {
        return Err(Error::out_of_reach(format!("formulas reach up to {most} {rules}, not {k}")));
    }
    Ok(board)
}

/// Whether the formulas for these rules are built in.
pub(crate) fn is_stored(rules: &Rules) -> bool {
    file(rules).is_some()
}

/// The place in [`FILES`].
fn file(rules: &Rules) -> Option<usize> {
    match rules.lines_only() {
        Some(lines) => Some(2 * usize::from(!lines.has_falling) + usize::from(lines.wraps)),
        None => {
            (*rules == Rules::new(Piece::Amazon, Surface::Plane, rules.sides(), &[])).then_some(4)
        }
    }
}

/// For rules that are [stored](is_stored), and a `k` of at most their [`most_queens`]. Each is
/// parsed on first use, so start-up costs nothing.
pub(super) fn formula(rules: &Rules, k: usize) -> &'static Formula {
    static PARSED: [[OnceBox<Formula>; MAX_POINTS + 1]; FILES.len()] =
        [const { [const { OnceBox::new() }; _] }; _];
    let file = file(rules).expect("it is stored");
    PARSED[file][k].get_or_init(|| {
        let parse = |line| match rules.is_flat() {
            true => text::parse_fraction(line).map(Formula::new),
            false => text::parse_closed(line).map(Formula::closed),
        };
        FILES[file].lines().nth(k).and_then(parse).expect("the tests read every stored line").into()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// In the order of the files.
    fn variants() -> impl Iterator<Item = Rules> {
        let on =
            |piece| [Surface::Plane, Surface::Torus].map(|on| Rules::new(piece, on, [9, 9], &[]));
        [Piece::Queen, Piece::SemiQueen, Piece::Amazon].into_iter().flat_map(on).take(FILES.len())
    }

    #[test]
    fn stored_lines_print_as_they_were_read() {
        for (rules, file) in variants().zip(FILES) {
            let line =
                |formula: &Formula| formula.closed_form().unwrap_or_else(|| formula.to_string());
            let printed: String =
                (0..=most_queens(&rules)).map(|k| line(formula(&rules, k)) + "\n").collect();
            assert_eq!(printed, file);
        }
    }

    #[test]
    fn far_terms_agree_with_the_series() {
        for (rules, k) in
            variants().flat_map(|v| (0..=most_queens(&v)).map(move |k| (v.clone(), k)))
        {
            let formula = formula(&rules, k);
            let len = formula.denominator_coefficients().len() + 100;
            let terms: Vec<_> = (0..len as u64).map(|n| formula.term(n)).collect();
            assert_eq!(terms, formula.fraction().series(len), "{k} {rules:?}");
        }
    }
}
