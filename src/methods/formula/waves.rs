//! Any term of a fraction's series at once, as a sum of waves.
//!
//! Partial fractions give one piece for each factor of the denominator. The series of the piece of
//! period m, its wave, is a polynomial along every m-th term. So a few terms of each wave settle
//! all, however long the common period is.

use num_bigint::BigInt;
use num_integer::Integer;

use super::fraction::{Factor, Fraction, multiply};
use super::polynomial::Polynomial;
use crate::methods::patterns::extrapolate;

#[derive(Clone)]
pub(super) struct Waves {
    waves: Vec<Wave>,
    /// A common denominator: the waves' terms are fractions, and are held multiplied by this.
    scale: BigInt,
}

#[derive(Clone)]
struct Wave {
    period: usize,
    /// For each residue, enough terms to fix its polynomial.
    terms: Vec<BigInt>,
}

impl Waves {
    /// For a fraction whose numerator has the lower degree.
    pub fn of(fraction: &Fraction) -> Self {
        let denominator = fraction.denominator();
        let piece = |factor| piece(&fraction.numerator, &denominator, factor);
        let pieces: Vec<_> = fraction.factors.iter().map(piece).collect();
        let scale = pieces.iter().fold(BigInt::from(1), |scale, (_, own)| scale.lcm(own));
        let wave = |((numerator, own), factor): ((Polynomial, BigInt), &Factor)| {
            let numerator = &numerator * &(&scale / own);
            let piece = Fraction { numerator, factors: vec![factor.clone()] };
            Wave { period: factor.period, terms: piece.series(factor.period * factor.power) }
        };
        Self { waves: pieces.into_iter().zip(&fraction.factors).map(wave).collect(), scale }
    }

    /// The coefficient of x^n.
    pub fn term(&self, n: u64) -> BigInt {
        let height = |wave: &Wave| {
            let (steps, residue) = n.div_rem(&(wave.period as u64));
            let along = wave.terms.iter().skip(residue as usize).step_by(wave.period);
            extrapolate(along.cloned().collect(), steps)
        };
        self.waves.iter().map(height).sum::<BigInt>() / &self.scale
    }
}

/// The numerator over `factor` in the partial fractions: the fraction's own, divided by its other
/// factors modulo this one. To keep integer coefficients it is multiplied by a number, which is
/// returned too.
///
/// It is found a digit at a time, as in long division, with the factor's base as the radix. Each
/// digit, times the other factors, cancels what is left of the numerator modulo the base.
fn piece(
    numerator: &Polynomial,
    denominator: &Polynomial,
    factor: &Factor,
) -> (Polynomial, BigInt) {
    let base = &factor.base;
    let expanded = |factor| multiply(Polynomial::one(), &[factor]);
    // A power of 1 - x^period is a multiple of the factor with far fewer terms, so it goes first.
    let sparse = expanded(Factor::new(1, factor.power)).at_power(factor.period);
    let modulus = expanded(factor.clone());
    let reduce = |polynomial: &Polynomial| &(polynomial % &sparse) % &modulus;
    let others =
        &reduce(&(0..factor.power).fold(denominator.clone(), |rest, _| rest.div_rem(base).0));
    let mut rest = reduce(numerator);
    let (inverse, norm) = invert(others, factor);
    let (mut piece, mut lift) = (Polynomial::default(), Polynomial::one());
    for _ in 0..factor.power {
        let step = &(&(&rest % base) * &inverse) % base;
        rest = (&rest * &norm + &(&step * &BigInt::from(-1)) * others).div_rem(base).0;
        piece = &piece * &norm + &step * &lift;
        lift = &lift * base;
    }
    (piece, norm.pow(factor.power as u32))
}

/// A polynomial whose product with the given one is a number, modulo the factor's base; and that
/// number.
///
/// The base's roots are the powers of any one of them, with exponents prime to the period. The
/// polynomial's values at all of them, its conjugates, multiply to an integer, its norm. So the
/// product of the other conjugates is the inverse, up to that integer.
fn invert(polynomial: &Polynomial, factor: &Factor) -> (Polynomial, BigInt) {
    let Factor { period, base, .. } = factor;
    let residue = polynomial % base;
    let exponents = (2..*period).filter(|exponent| exponent.gcd(period) == 1);
    let conjugates = exponents.map(|exponent| &residue.at_power(exponent) % base);
    let inverse = conjugates.fold(Polynomial::one(), |product, next| &(&product * &next) % base);
    // The common divisor is large, and would weigh on every later step.
    let common = inverse.coefficients().iter().fold(BigInt::ZERO, |common, c| common.gcd(c));
    let inverse = Polynomial::new(inverse.coefficients().iter().map(|c| c / &common).collect());
    let norm = (&(&inverse * &residue) % base).coefficients()[0].clone();
    (inverse, norm)
}
