//! The formulas that are built into the library.

use std::sync::OnceLock;

use super::{Formula, takes, text};
use crate::error::{Error, Result};
use crate::methods::patterns::MAX_POINTS;
use crate::problem::{Piece, Variant};

/// For queens and then semi-queens, each on the plane and then the torus: a line for each k from 0.
const FILES: [&str; 4] = [
    include_str!("../../../data/formulas.txt"),
    include_str!("../../../data/formulas-torus.txt"),
    include_str!("../../../data/formulas-semi-queen.txt"),
    include_str!("../../../data/formulas-semi-queen-torus.txt"),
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
    /// [`OutOfReach`](crate::ErrorKind::OutOfReach) for more than 8 pieces, or for amazons.
    pub fn stored_for(k: u64, piece: Piece, is_torus: bool) -> Result<Self> {
        let variant = Variant { piece, is_torus };
        Ok(formula(variant, within_reach(variant, k)?).clone())
    }
}

pub(crate) fn within_reach(variant: Variant, k: u64) -> Result<usize> {
    if !takes(variant) {
        return Err(Error::out_of_reach(format!("there are no formulas for {variant}")));
    }
    if k > MAX_POINTS as u64 {
        let message = format!("formulas reach up to {MAX_POINTS} queens, not {k}");
        return Err(Error::out_of_reach(message));
    }
    Ok(k as usize)
}

/// A formula that is [within reach](within_reach). Each is parsed on first use, so start-up costs
/// nothing.
pub(super) fn formula(variant: Variant, k: usize) -> &'static Formula {
    static PARSED: [[OnceLock<Formula>; MAX_POINTS + 1]; FILES.len()] =
        [const { [const { OnceLock::new() }; _] }; _];
    let file = 2 * usize::from(variant.piece == Piece::SemiQueen) + usize::from(variant.is_torus);
    PARSED[file][k].get_or_init(|| {
        let parse = |line| match variant.is_torus {
            true => text::parse_closed(line).map(Formula::closed),
            false => text::parse_fraction(line).map(Formula::new),
        };
        FILES[file].lines().nth(k).and_then(parse).expect("the tests read every stored line")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn variants() -> impl Iterator<Item = Variant> {
        let both = |piece| [false, true].map(|is_torus| Variant { piece, is_torus });
        [Piece::Queen, Piece::SemiQueen].into_iter().flat_map(both)
    }

    #[test]
    fn stored_lines_print_as_they_were_read() {
        for (variant, file) in variants().zip(FILES) {
            let line =
                |formula: &Formula| formula.closed_form().unwrap_or_else(|| formula.to_string());
            let printed: String =
                (0..=MAX_POINTS).map(|k| line(formula(variant, k)) + "\n").collect();
            assert_eq!(printed, file);
        }
    }

    #[test]
    fn far_terms_agree_with_the_series() {
        for (variant, k) in variants().flat_map(|v| (0..=MAX_POINTS).map(move |k| (v, k))) {
            let formula = formula(variant, k);
            let len = formula.denominator_coefficients().len() + 100;
            let terms: Vec<_> = (0..len as u64).map(|n| formula.term(n)).collect();
            assert_eq!(terms, formula.fraction().series(len), "{k} {variant}");
        }
    }
}
