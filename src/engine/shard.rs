//! Shares of a count, and the dealing of units to them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result};

/// The name and version of [`deal`]. Files hold it, so once released it never changes.
pub(super) const DEAL: &str = "stretches-1";

const STRETCHES_A_SHARD: u64 = 128;
const MAX_SHARDS: usize = 1_000_000;

/// One of several shares of a count, of about equal cost. It reads and prints as `3/16`.
///
/// ```
/// let shard: queencount::Shard = "3/16".parse()?;
/// assert_eq!((shard.index(), shard.of()), (3, 16));
/// assert!("16/16".parse::<queencount::Shard>().is_err());
/// # Ok::<(), queencount::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shard {
    index: usize,
    of: usize,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { index: 0, of: 1 };

    /// Share number `index`, from 0, among `of` shares.
    ///
    /// # Errors
    ///
    /// [`Input`](crate::ErrorKind::Input) unless `index` is below `of`, which is at most a million.
    pub fn new(index: usize, of: usize) -> Result<Self> {
        if !(1..=MAX_SHARDS).contains(&of) {
            Err(Error::input(format!("there may be 1 to {MAX_SHARDS} shards, not {of}")))
        } else if index >= of {
            let last = of - 1;
            Err(Error::input(format!("there is no shard {index}/{of}: they run from 0 to {last}")))
        } else {
            Ok(Self { index, of })
        }
    }

    /// Its number, from 0.
    pub fn index(self) -> usize {
        self.index
    }

    /// How many shards there are.
    pub fn of(self) -> usize {
        self.of
    }
}

/// The shard that each unit belongs to.
///
/// Neighbouring units share tables, so they are dealt in stretches. A shard gets many stretches,
/// from all over the list, so that errors in the weights even out. The heaviest stretch goes
/// first, and each to the shard that has the least so far. Only integers are used, so every
/// machine deals alike.
pub(crate) fn deal(weights: &[u64], of: usize) -> Vec<Shard> {
    let most = weights.iter().sum::<u64>() / (of as u64 * STRETCHES_A_SHARD);
    let mut stretches: Vec<(u64, std::ops::Range<usize>)> = Vec::new();
    for (unit, &weight) in weights.iter().enumerate() {
        match stretches.last_mut() {
            Some((sum, units)) if *sum + weight <= most => {
                *sum += weight;
                units.end += 1;
            }
            _ => stretches.push((weight, unit..unit + 1)),
        }
    }
    stretches.sort_by_key(|&(weight, _)| Reverse(weight));

    let mut loads: BinaryHeap<_> = (0..of).map(|index| Reverse((0, index))).collect();
    let mut owners = vec![Shard::WHOLE; weights.len()];
    for (weight, units) in stretches {
        let Reverse((load, index)) = &mut *loads.peek_mut().expect("there is at least one shard");
        *load += weight;
        owners[units].fill(Shard { index: *index, of });
    }
    owners
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.of)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.split_once('/').map(|(index, of)| (index.parse(), of.parse())) {
            Some((Ok(index), Ok(of))) => Self::new(index, of),
            _ => Err(Error::input(format!("{text:?} is not a shard, such as 3/16"))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_released_deal_stays_the_same() {
        let owners = deal(&[1, 1, 900, 1, 1, 1, 1, 500, 300, 300], 3);
        let indices: Vec<_> = owners.iter().map(|shard| shard.index()).collect();
        assert_eq!(indices, [1, 1, 0, 1, 1, 1, 1, 1, 2, 2]);
    }

    #[test]
    fn very_unequal_units_make_even_shards() {
        let mut rng = fastrand::Rng::with_seed(1);
        let weights: Vec<u64> = (0..5000).map(|_| 1 << rng.u32(0..20)).collect();
        let owners = deal(&weights, 16);
        let load = |index| -> u64 {
            weights.iter().zip(&owners).filter(|(_, owner)| owner.index == index).map(|x| x.0).sum()
        };
        let loads: Vec<_> = (0..16).map(load).collect();
        let total: u64 = weights.iter().sum();
        assert_eq!(loads.iter().sum::<u64>(), total);
        assert!(loads.iter().all(|&load| load * 16 <= total + total / 100), "{loads:?}");
    }
}
