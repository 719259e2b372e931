//! The public [`Formula`], and the formulas that are built into the library.

use std::fmt;
use std::sync::OnceLock;

use num_bigint::BigInt;

use super::fraction::Fraction;
use super::polynomial::Polynomial;
use super::text;
use super::waves::Waves;
use crate::error::{Error, Result};
use crate::methods::patterns::MAX_QUEENS;

/// One line for each k from 0, as `queencount formula K --derive` prints it.
const LINES: &str = include_str!("../../../data/formulas.txt");

/// Below this n, running the series out is quicker than finding the waves.
const SHORT_SERIES: u64 = 32;

/// The generating function for k queens on square boards: the sum of T(n,k) x<sup>n</sup>.
///
/// Formulas are fitted to exact counts and cross-checked, not proved. One prints as
/// `(numerator)/(denominator)`, in lowest terms, as PARI/GP and SymPy read it.
///
/// ```
/// let formula = queencount::Formula::stored(2)?;
/// assert_eq!(formula.to_string(), "(8*x^3+4*x^4)/((1-x)^5)");
/// assert_eq!(formula.numerator(), ["0", "0", "0", "8", "4"]);
/// # Ok::<(), queencount::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Formula(pub(super) Fraction);

impl Formula {
    /// The built-in formula for `k` queens.
    ///
    /// # Errors
    ///
    /// [`OutOfReach`](crate::ErrorKind::OutOfReach) for more than 7 queens.
    pub fn stored(k: u64) -> Result<Self> {
        Ok(Self(fraction(within_reach(k)?).clone()))
    }

    /// The numerator's coefficients in decimal, lowest power first.
    pub fn numerator(&self) -> Vec<String> {
        decimal(&self.0.numerator)
    }

    /// The expanded denominator's coefficients in decimal, lowest power first. The first is 1.
    pub fn denominator(&self) -> Vec<String> {
        decimal(&self.0.denominator())
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

fn decimal(polynomial: &Polynomial) -> Vec<String> {
    polynomial.coefficients().iter().map(ToString::to_string).collect()
}

pub(super) fn within_reach(k: u64) -> Result<usize> {
    if k > MAX_QUEENS as u64 {
        let message = format!("formulas reach up to {MAX_QUEENS} queens, not {k}");
        return Err(Error::out_of_reach(message));
    }
    Ok(k as usize)
}

/// The stored fraction for `k` queens. Each is parsed on first use, so start-up costs nothing.
fn fraction(k: usize) -> &'static Fraction {
    static PARSED: [OnceLock<Fraction>; MAX_QUEENS + 1] = [const { OnceLock::new() }; _];
    PARSED[k].get_or_init(|| {
        LINES.lines().nth(k).and_then(text::parse).expect("the tests read every stored line")
    })
}

/// T(n,k), from the stored formula.
pub(super) fn count(n: u64, k: usize) -> BigInt {
    static WAVES: [OnceLock<Waves>; MAX_QUEENS + 1] = [const { OnceLock::new() }; _];
    if n < SHORT_SERIES {
        return fraction(k).series(n as usize + 1).swap_remove(n as usize);
    }
    WAVES[k].get_or_init(|| Waves::of(fraction(k))).term(n)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stored_lines_print_as_they_were_read() {
        let printed: String = (0..=MAX_QUEENS).map(|k| format!("{}\n", fraction(k))).collect();
        assert_eq!(printed, LINES);
    }

    #[test]
    fn waves_add_up_to_the_series() {
        for k in 0..=MAX_QUEENS {
            let waves = Waves::of(fraction(k));
            let terms: Vec<_> = (0..500).map(|n| waves.term(n)).collect();
            assert_eq!(terms, fraction(k).series(500), "k = {k}");
        }
    }
}
