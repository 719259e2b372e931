//! What an estimator finds.

use std::f64::consts::LN_10;
use std::fmt;

use crate::count::Count;

/// An estimate of a count with its standard error, or the count itself where that was quicker.
///
/// An estimate prints as in `2.4e117 +- 4.6%`, and so never looks like a count.
#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    ln: f64,
    ln_error: f64,
    exact: Option<Count>,
}

impl Figure {
    pub(super) fn estimated(ln: f64, ln_error: f64) -> Self {
        Self { ln, ln_error, exact: None }
    }

    pub(super) fn counted(count: Count) -> Self {
        Self { ln: count.ln(), ln_error: 0.0, exact: Some(count) }
    }

    /// The sum of two figures that were found independently.
    pub(super) fn plus(&self, other: &Self) -> Self {
        if let (Some(one), Some(other)) = (&self.exact, &other.exact) {
            return Self::counted(Count(&one.0 + &other.0));
        }
        let scale = self.ln.max(other.ln);
        let [own, theirs] = [self.ln, other.ln].map(|ln| (ln - scale).exp());
        let error = (own * self.ln_error).hypot(theirs * other.ln_error) / (own + theirs);
        Self::estimated(scale + (own + theirs).ln(), error)
    }

    /// The natural logarithm of the figure, which is minus infinity for an exact count of 0.
    pub fn ln(&self) -> f64 {
        self.ln
    }

    /// The standard error of [`ln`](Self::ln), which is the figure's own as a share of it.
    pub fn ln_error(&self) -> f64 {
        self.ln_error
    }

    /// The count, if the figure is exact.
    pub fn exact(&self) -> Option<&Count> {
        self.exact.as_ref()
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(count) = &self.exact {
            return count.fmt(f);
        }
        let decimals_for = |step: f64| (-step.log10()).ceil().clamp(0.0, 12.0) as usize;
        let mut exponent = (self.ln / LN_10).floor();
        let mut mantissa = (self.ln - exponent * LN_10).exp();
        // The last digit is worth no more than the error.
        let decimals = decimals_for(mantissa * self.ln_error).max(1);
        if format!("{mantissa:.decimals$}").starts_with("10") {
            (mantissa, exponent) = (1.0, exponent + 1.0);
        }
        let (percent, shown) = (100.0 * self.ln_error, decimals_for(10.0 * self.ln_error));
        write!(f, "{mantissa:.decimals$}e{exponent} +- {percent:.shown$}%")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_estimate_shows_the_digits_that_its_error_earns() {
        let shown = |figure: f64, error| Figure::estimated(figure.ln(), error).to_string();
        assert_eq!(shown(2.4321e117, 0.046), "2.4e117 +- 4.6%");
        assert_eq!(shown(1.0432e20, 0.046), "1.04e20 +- 4.6%");
        assert_eq!(shown(2.4321e9, 0.00123), "2.432e9 +- 0.12%");
        assert_eq!(shown(9.98e5, 0.172), "1.0e6 +- 17%");
    }

    #[test]
    fn errors_add_in_quadrature() {
        let [one, other] = [0.3, 0.4].map(|error| Figure::estimated(100_f64.ln(), error));
        let sum = Figure::counted(0.into()).plus(&one).plus(&other);
        assert_eq!(sum.plus(&Figure::counted(300.into())).to_string(), "5.0e2 +- 10%");
    }
}
