//! A formula as one line that PARI/GP reads, and the way back for the stored lines.

use std::fmt;

use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};

use super::closed::{ClosedForm, DivisorSum};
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

impl fmt::Display for ClosedForm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let show = |(&divisor, polynomial)| match divisor {
            1 => InN(polynomial).to_string(),
            _ => format!("(n%{divisor}==0)*({})", InN(polynomial)),
        };
        let terms: Vec<_> = self.labelled.0.iter().map(show).collect();
        write!(f, "({})/{}", terms.join("+"), self.labellings)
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
pub(super) fn parse_fraction(line: &str) -> Option<Fraction> {
    let (numerator, factors) = line.strip_prefix('(')?.strip_suffix(')')?.split_once(")/((")?;
    let factors = factors.split("*(").zip(1..).map(|(text, period)| {
        let (base, exponent) = text.split_once(')')?;
        Some(Factor {
            period,
            base: parse_polynomial(base, 'x')?,
            power: parse_exponent(exponent)?,
        })
    });
    let factors = factors.collect::<Option<_>>()?;
    Some(Fraction { numerator: parse_polynomial(numerator, 'x')?, factors })
}

/// Reads a line as `Display` wrote it.
pub(super) fn parse_closed(line: &str) -> Option<ClosedForm> {
    let (sum, labellings) = line.strip_prefix('(')?.rsplit_once(")/")?;
    let mut terms = sum.split("+(n%");
    let mut labelled = DivisorSum([(1, parse_polynomial(terms.next()?, 'n')?)].into());
    for term in terms {
        let (divisor, polynomial) = term.strip_suffix(')')?.split_once("==0)*(")?;
        labelled.0.insert(divisor.parse().ok()?, parse_polynomial(polynomial, 'n')?);
    }
    Some(ClosedForm { labelled, labellings: labellings.parse().ok()? })
}

fn parse_polynomial(text: &str, variable: char) -> Option<Polynomial> {
    let mut coefficients = Vec::new();
    for term in text.replace('-', "+-").split('+').filter(|term| !term.is_empty()) {
        let (coefficient, power) = match term.split_once(variable) {
            None => (term, 0),
            Some(("", exponent)) => ("1", parse_exponent(exponent)?),
            Some(("-", exponent)) => ("-1", parse_exponent(exponent)?),
            Some((factor, exponent)) => (factor.strip_suffix('*')?, parse_exponent(exponent)?),
        };
        coefficients.resize(coefficients.len().max(power + 1), BigInt::ZERO);
        // Most fit in a word, which is far quicker to read.
        let small = coefficient.parse::<i64>().map(BigInt::from);
        coefficients[power] = small.or_else(|_| coefficient.parse()).ok()?;
    }
    Some(Polynomial::new(coefficients))
}

fn parse_exponent(text: &str) -> Option<usize> {
    if text.is_empty() { Some(1) } else { text.strip_prefix('^')?.parse().ok() }
}
