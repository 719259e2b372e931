//! The public [`Formula`].

use std::fmt;

use num_bigint::BigInt;
use once_cell::race::OnceBox;

use super::closed::ClosedForm;
use super::fraction::{Factor, Fraction, multiply};
use super::polynomial::Polynomial;
use super::text::InN;
use super::waves::Waves;
use crate::count::Count;
use crate::job::divide_exactly;

/// Below this n, running the series out is quicker than finding the waves.
const SHORT_SERIES: u64 = 32;

/// A generating function: the coefficient of x<sup>n</sup> in its power series is the count of k
/// queens on n x n, or on a [fixed number of rows](Formula::for_rows) and n columns.
///
/// It prints as `(numerator)/(denominator)`, in lowest terms, as PARI/GP and SymPy read it.
///
/// ```
/// let formula = queencount::Formula::stored(2)?;
/// assert_eq!(formula.to_string(), "(8*x^3+4*x^4)/((1-x)^5)");
/// assert_eq!(formula.numerator_coefficients(), [0, 0, 0, 8, 4].map(Into::into));
/// assert_eq!(formula.count(8).to_string(), "1288");
/// # Ok::<(), queencount::Error>(())
/// ```
#[derive(Clone)]
pub struct Formula(Form);

/// What a formula was made from, and what has since been worked out from that.
#[derive(Clone)]
enum Form {
    /// The fraction becomes a polynomial plus waves, once a far term is asked for.
    Fraction(Fraction, OnceBox<(Polynomial, Waves)>),
    Closed(ClosedForm, OnceBox<Fraction>),
}

impl Formula {
    pub(super) fn new(fraction: Fraction) -> Self {
        Self(Form::Fraction(fraction, OnceBox::new()))
    }

    /// Its terms must be whole.
    pub(super) fn closed(closed: ClosedForm) -> Self {
        Self(Form::Closed(closed, OnceBox::new()))
    }

    pub(super) fn fraction(&self) -> &Fraction {
        match &self.0 {
            Form::Fraction(fraction, _) => fraction,
            Form::Closed(closed, fraction) => {
                fraction.get_or_init(|| closed.fraction().expect("the terms are whole").into())
            }
        }
    }

    /// The series that starts with `terms`, and goes on as the polynomial of at most this `degree`
    /// through the last of them.
    pub(crate) fn ending_in_polynomial(terms: Vec<BigInt>, degree: usize) -> Self {
        let (len, factors) = (terms.len(), vec![Factor::new(1, degree + 1)]);
        let numerator = Polynomial::new(multiply(Polynomial::new(terms), &factors).series(len));
        Self::new(Fraction { numerator, factors }.reduced())
    }

    /// The count for `n`: the coefficient of x<sup>n</sup>. It is quick for any `n`.
    pub fn count(&self, n: u64) -> Count {
        Count(self.term(n).try_into().expect("a count is not negative"))
    }

    pub(super) fn term(&self, n: u64) -> BigInt {
        let (fraction, parts) = match &self.0 {
            Form::Fraction(fraction, parts) => (fraction, parts),
            Form::Closed(closed, _) => return closed.term(n).expect("the terms are whole"),
        };
        if n < SHORT_SERIES {
            return fraction.series(n as usize + 1).swap_remove(n as usize);
        }
        let (early, waves) = parts.get_or_init(|| {
            let (early, proper) = fraction.split_off_polynomial();
            Box::new((early, Waves::of(&proper)))
        });
        let early = usize::try_from(n).ok().and_then(|n| early.coefficients().get(n));
        waves.term(n) + early.unwrap_or(&BigInt::ZERO)
    }

    /// The numerator's coefficients, lowest power first.
    pub fn numerator_coefficients(&self) -> Vec<BigInt> {
        self.fraction().numerator.coefficients().to_vec()
    }

    /// The expanded denominator's coefficients, lowest power first. The first is 1.
    pub fn denominator_coefficients(&self) -> Vec<BigInt> {
        self.fraction().denominator().coefficients().to_vec()
    }

    /// On a torus, the count as an expression in n that PARI/GP reads. There `(n%2==0)` is 1 for
    /// even n, and else 0.
    ///
    /// ```
    /// use queencount::{Formula, Piece};
    ///
    /// let formula = Formula::stored_for(2, Piece::Queen, true)?;
    /// assert_eq!(formula.closed_form().unwrap(), "(n^4-4*n^3+3*n^2+(n%2==0)*(n^2))/2");
    /// # Ok::<(), queencount::Error>(())
    /// ```
    pub fn closed_form(&self) -> Option<String> {
        match &self.0 {
            Form::Fraction(..) => None,
            Form::Closed(closed, _) => Some(closed.to_string()),
        }
    }

    /// The least n from which on the count is one quasi-polynomial. It is 0 for queens on squares,
    /// but a piece that leaps needs room before its counts settle.
    ///
    /// ```
    /// use queencount::{Formula, Piece};
    ///
    /// assert_eq!(Formula::stored_for(5, Piece::Amazon, false)?.holds_from(), 10);
    /// # Ok::<(), queencount::Error>(())
    /// ```
    pub fn holds_from(&self) -> u64 {
        self.fraction().split_off_polynomial().0.coefficients().len() as u64
    }

    /// The count as a polynomial in n with whole coefficients, if it ends as one. Every formula
    /// [for a number of rows](Formula::for_rows) does.
    ///
    /// ```
    /// let polynomial = queencount::Formula::for_rows(3, 3)?.polynomial().unwrap();
    /// assert_eq!(polynomial.to_string(), "n^3-9*n^2+30*n-36");
    /// assert_eq!(polynomial.holds_from(), 3);
    /// # Ok::<(), queencount::Error>(())
    /// ```
    pub fn polynomial(&self) -> Option<EventualPolynomial> {
        if self.fraction().factors.iter().any(|factor| factor.period > 1) {
            return None;
        }
        // The proper fraction's terms are the polynomial's values from n = 0 on.
        let (early, proper) = self.fraction().split_off_polynomial();
        let mut differences = proper.series(proper.denominator().degree());
        // Newton's series: the i-th divided difference at 0, times n (n - 1) ... (n - i + 1).
        let (mut polynomial, mut falling) = (Polynomial::default(), Polynomial::one());
        for order in 0..differences.len() {
            polynomial = polynomial + &falling * &differences[0];
            falling = &falling * &Polynomial::new(vec![-BigInt::from(order), 1.into()]);
            let divided = |pair: &[BigInt]| divide_exactly(&(&pair[1] - &pair[0]), order + 1);
            differences = differences.windows(2).map(divided).collect::<Option<_>>()?;
        }
        Some(EventualPolynomial { polynomial, holds_from: early.coefficients().len() as u64 })
    }
}

impl PartialEq for Formula {
    fn eq(&self, other: &Self) -> bool {
        self.fraction() == other.fraction()
    }
}

impl Eq for Formula {}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.fraction().fmt(f)
    }
}

impl fmt::Debug for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Formula({self})")
    }
}

/// The polynomial in n that a count equals from some n on. It prints with the highest power first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EventualPolynomial {
    polynomial: Polynomial,
    holds_from: u64,
}

impl EventualPolynomial {
    /// The coefficients, lowest power first.
    pub fn coefficients(&self) -> &[BigInt] {
        self.polynomial.coefficients()
    }

    /// The least n from which on it gives every count.
    pub fn holds_from(&self) -> u64 {
        self.holds_from
    }
}

impl fmt::Display for EventualPolynomial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        InN(&self.polynomial).fmt(f)
    }
}
