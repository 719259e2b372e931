//! Integers modulo 2^(64 * WORDS).

use std::ops::{AddAssign, Mul, SubAssign};

use num_bigint::{BigInt, BigUint};

/// The lowest word comes first.
#[derive(Clone, Copy)]
pub(super) struct Wide<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Wide<WORDS> {
    pub const ZERO: Self = Self([0; WORDS]);

    pub fn of(number: &BigUint) -> Self {
        let mut words = number.iter_u64_digits();
        Self(std::array::from_fn(|_| words.next().unwrap_or(0)))
    }

    pub fn to_big(self) -> BigInt {
        self.0.iter().rev().fold(BigInt::ZERO, |high, &word| (high << 64) + word)
    }

    #[inline(always)]
    fn add_with_carry(&mut self, other: Self, mut carry: bool) {
        for place in 0..WORDS {
            let (sum, first) = self.0[place].overflowing_add(other.0[place]);
            let (sum, second) = sum.overflowing_add(carry.into());
            (self.0[place], carry) = (sum, first | second);
        }
    }
}

impl<const WORDS: usize> AddAssign for Wide<WORDS> {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        self.add_with_carry(other, false);
    }
}

impl<const WORDS: usize> SubAssign for Wide<WORDS> {
    fn sub_assign(&mut self, other: Self) {
        self.add_with_carry(Self(other.0.map(|word| !word)), true);
    }
}

impl<const WORDS: usize> Mul for Wide<WORDS> {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let mut product = [0; WORDS];
        for (place, factor) in self.0.into_iter().enumerate() {
            let mut carry = 0;
            for (word, other) in product[place..].iter_mut().zip(other.0) {
                let sum = u128::from(factor) * u128::from(other) + u128::from(*word) + carry;
                (*word, carry) = (sum as u64, sum >> 64);
            }
        }
        Self(product)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn arithmetic_is_that_of_big_integers(
            words in prop::array::uniform6(prop_oneof![Just(0), Just(u64::MAX), any::<u64>()]),
        ) {
            let [a, b] = [0, 3].map(|start| Wide::<3>(words[start..][..3].try_into().unwrap()));
            let (mut sum, mut difference, modulus) = (a, a, BigInt::from(1) << 192);
            sum += b;
            difference -= b;
            let (x, y) = (a.to_big(), b.to_big());
            prop_assert_eq!(Wide::<3>::of(x.magnitude()).0, a.0);
            prop_assert_eq!(sum.to_big(), (&x + &y) % &modulus);
            prop_assert_eq!(difference.to_big(), (&x - &y + &modulus) % &modulus);
            prop_assert_eq!((a * b).to_big(), x * y % modulus);
        }
    }
}
