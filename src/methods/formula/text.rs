//! A fraction as one line that PARI/GP and SymPy read, and the way back for the stored lines.

use std::fmt;

use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};

use super::fraction::{Factor, Fraction};
use super::polynomial::Polynomial;

impl fmt::Display for Polynomial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_terms(f, 'x', self.coefficients().iter().enumerate())
    }
}

/// A polynomial that prints in n, with the highest power first.
pub(super) struct InN<'a>(pub &'a Polynomial);

impl fmt::Display for InN<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_terms(f, 'n', self.0.coefficients().iter().enumerate().rev())
    }
}

/// Writes a sum of terms, each given as its power and its coefficient.
fn write_terms<'a>(
    f: &mut fmt::Formatter<'_>,
    variable: char,
    terms: impl ExactSizeIterator<Item = (usize, &'a BigInt)>,
) -> fmt::Result {
    if terms.len() == 0 {
        return f.write_str("0");
    }
    for (place, (power, coefficient)) in terms.filter(|(_, term)| !term.is_zero()).enumerate() {
        if coefficient.is_negative() {
            f.write_str("-")?;
        } else if place > 0 {
            f.write_str("+")?;
        }
        match coefficient.magnitude() {
            size if power == 0 => write!(f, "{size}")?,
            size if size.is_one() => write!(f, "{variable}{}", Exponent(power))?,
            size => write!(f, "{size}*{variable}{}", Exponent(power))?,
        }
    }
    Ok(())
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let show = |factor: &Factor| format!("({}){}", factor.base, Exponent(factor.power));
        let factors: Vec<_> = self.factors.iter().map(show).collect();
        let denominator = if factors.is_empty() { "1".into() } else { factors.join("*") };
        write!(f, "({})/({denominator})", self.numerator)
    }
}

/// `^3`, or nothing for the first power.
struct Exponent(usize);

impl fmt::Display for Exponent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 == 1 { Ok(()) } else { write!(f, "^{}", self.0) }
    }
}

/// Reads a line as `Display` wrote it. Every period up to the longest must have its factor.
pub(super) fn parse(line: &str) -> Option<Fraction> {
    let (numerator, factors) = line.strip_prefix('(')?.strip_suffix(')')?.split_once(")/((")?;
    let factors = factors.split("*(").zip(1..).map(|(text, period)| {
        let (base, exponent) = text.split_once(')')?;
        Some(Factor { period, base: parse_polynomial(base)?, power: parse_exponent(exponent)? })
    });
    let factors = factors.collect::<Option<_>>()?;
    Some(Fraction { numerator: parse_polynomial(numerator)?, factors })
}

fn parse_polynomial(text: &str) -> Option<Polynomial> {
    let mut coefficients = Vec::new();
    for term in text.replace('-', "+-").split('+').filter(|term| !term.is_empty()) {
        let (coefficient, power) = match term.split_once('x') {
            None => (term, 0),
            Some(("", exponent)) => ("1", parse_exponent(exponent)?),
            Some(("-", exponent)) => ("-1", parse_exponent(exponent)?),
            Some((factor, exponent)) => (factor.strip_suffix('*')?, parse_exponent(exponent)?),
        };
        coefficients.resize(power, BigInt::ZERO);
        coefficients.push(coefficient.parse().ok()?);
    }
    Some(Polynomial::new(coefficients))
}

fn parse_exponent(text: &str) -> Option<usize> {
    if text.is_empty() { Some(1) } else { text.strip_prefix('^')?.parse().ok() }
}
