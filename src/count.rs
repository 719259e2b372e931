//! Finished counts, of any size.

use std::fmt;
use std::iter::{Product, Sum};
use std::ops::{Add, AddAssign, Mul, MulAssign};
use std::str::FromStr;

use num_bigint::BigUint;
use num_traits::{CheckedSub, ToPrimitive};

use crate::error::Error;

/// An exact count, of any size. It prints and parses in decimal, adds and multiplies, and
/// converts to and from a [`BigUint`] for anything more.
///
/// ```
/// use queencount::{Count, count};
///
/// let sum = count(8, 7)? + count(8, 8)?;
/// assert_eq!(sum, "3284".parse()?);
/// assert_eq!(&sum * &Count::from(2), Count::from(6568));
/// assert_eq!(Count::from(92).checked_sub(&sum), None);
/// assert!((sum.ln() - 8.0968).abs() < 1e-4);
/// # Ok::<(), queencount::Error>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(pub(crate) BigUint);

impl Count {
    /// The count as a machine integer, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        self.0.to_u128()
    }

    /// The natural logarithm, also of a count that no `f64` holds. For 0 it is minus infinity.
    pub fn ln(&self) -> f64 {
        let dropped_bits = self.0.bits().saturating_sub(64);
        let top = (&self.0 >> dropped_bits).to_f64().expect("64 bits fit");
        top.ln() + dropped_bits as f64 * std::f64::consts::LN_2
    }

    /// The difference, unless it is negative.
    pub fn checked_sub(&self, other: &Self) -> Option<Self> {
        self.0.checked_sub(&other.0).map(Self)
    }
}

/// An operator on owned and borrowed counts, with its assignment and its fold.
macro_rules! operator {
    ($Op:ident $op:ident, $Assign:ident $assign:ident, $Fold:ident $fold:ident) => {
        operator!(@for Count, $Op $op, $Assign $assign, $Fold $fold);
        operator!(@for &'a Count, $Op $op, $Assign $assign, $Fold $fold);
    };
    (@for $Other:ty, $Op:ident $op:ident, $Assign:ident $assign:ident, $Fold:ident $fold:ident) => {
        impl<'a> $Assign<$Other> for Count {
            fn $assign(&mut self, other: $Other) {
                self.0.$assign(&other.0);
            }
        }

        impl<'a> $Op<$Other> for Count {
            type Output = Count;

            fn $op(self, other: $Other) -> Count {
                Count(self.0.$op(&other.0))
            }
        }

        impl<'a> $Op<$Other> for &Count {
            type Output = Count;

            fn $op(self, other: $Other) -> Count {
                self.clone().$op(other)
            }
        }

        impl<'a> $Fold<$Other> for Count {
            fn $fold<I: Iterator<Item = $Other>>(counts: I) -> Self {
                Self(counts.map(|count| count.0.clone()).$fold())
            }
        }
    };
}

operator!(Add add, AddAssign add_assign, Sum sum);
operator!(Mul mul, MulAssign mul_assign, Product product);

// This must stay the only machine integer that converts, or `Count::from(2)` would not compile.
impl From<u128> for Count {
    fn from(count: u128) -> Self {
        Self(count.into())
    }
}

impl From<BigUint> for Count {
    fn from(count: BigUint) -> Self {
        Self(count)
    }
}

impl From<Count> for BigUint {
    fn from(count: Count) -> Self {
        count.0
    }
}

impl FromStr for Count {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let count = text.parse().ok().filter(|_| text.bytes().all(|byte| byte.is_ascii_digit()));
        count.map(Self).ok_or_else(|| Error::input(format!("{text:?} is not a count")))
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl fmt::Debug for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The whole answer to a [`Problem`](crate::Problem): one count for each k that it asks about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counts {
    first_k: u64,
    counts: Vec<Count>,
}

impl Counts {
    pub(crate) fn new(first_k: u64, counts: impl IntoIterator<Item = BigUint>) -> Self {
        Self { first_k, counts: counts.into_iter().map(Count).collect() }
    }

    /// The count for `k` queens, if the problem asked for it.
    pub fn get(&self, k: u64) -> Option<&Count> {
        self.counts.get(usize::try_from(k.checked_sub(self.first_k)?).ok()?)
    }

    /// Each k with its count, in ascending order of k.
    pub fn iter(&self) -> impl Iterator<Item = (u64, &Count)> {
        self.counts.iter().enumerate().map(|(i, count)| (self.first_k + i as u64, count))
    }

    /// The sum of the counts. For a single k, that is its count.
    pub fn total(&self) -> Count {
        self.counts.iter().sum()
    }
}
