//! The formulas that are built into the library.

use std::sync::OnceLock;

use super::{Formula, text};
use crate::error::{Error, Result};
use crate::methods::patterns::MAX_QUEENS;

/// One line for each k from 0, as `queencount formula K --derive` prints it.
const LINES: &str = include_str!("../../../data/formulas.txt");

impl Formula {
    /// The built-in formula for `k` queens on n x n.
    ///
    /// # Errors
    ///
    /// [`OutOfReach`](crate::ErrorKind::OutOfReach) for more than 7 queens.
    pub fn stored(k: u64) -> Result<Self> {
        Ok(formula(within_reach(k)?).clone())
    }
}

pub(super) fn within_reach(k: u64) -> Result<usize> {
    if k > MAX_QUEENS as u64 {
        let message = format!("formulas reach up to {MAX_QUEENS} queens, not {k}");
        return Err(Error::out_of_reach(message));
    }
    Ok(k as usize)
}

/// The stored formula for `k` queens. Each is parsed on first use, so start-up costs nothing.
pub(super) fn formula(k: usize) -> &'static Formula {
    static PARSED: [OnceLock<Formula>; MAX_QUEENS + 1] = [const { OnceLock::new() }; _];
    PARSED[k].get_or_init(|| {
        let fraction = LINES.lines().nth(k).and_then(text::parse);
        Formula::new(fraction.expect("the tests read every stored line"))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stored_lines_print_as_they_were_read() {
        let printed: String = (0..=MAX_QUEENS).map(|k| format!("{}\n", formula(k))).collect();
        assert_eq!(printed, LINES);
    }

    #[test]
    fn waves_add_up_to_the_series() {
        for (k, line) in LINES.lines().enumerate() {
            let terms: Vec<_> = (0..500).map(|n| formula(k).term(n)).collect();
            assert_eq!(terms, text::parse(line).unwrap().series(500), "k = {k}");
        }
    }
}
