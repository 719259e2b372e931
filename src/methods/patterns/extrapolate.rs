//! A polynomial's value far away, from its values at 0, 1, 2 and so on.

use num_bigint::BigInt;

/// The value at `x` of the polynomial of least degree that takes `values` at 0, 1, 2, ...
///
/// This is Newton's series: the i-th difference at 0, times x choose i.
pub(crate) fn extrapolate(mut values: Vec<BigInt>, x: u64) -> BigInt {
    let (mut value, mut choose) = (BigInt::ZERO, BigInt::from(1));
    for i in 0..values.len() {
        value += &values[i] * &choose;
        choose = choose * x.saturating_sub(i as u64) / (i + 1);
        for later in (i + 1..values.len()).rev() {
            values[later] = std::mem::take(&mut values[later]) - &values[later - 1];
        }
    }
    value
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cubic_is_recovered_near_and_far() {
        let cubic = |x: u64| BigInt::from(x).pow(3) - BigInt::from(x) * 7 + 2;
        for x in [0, 2, 3, 4, 1000, u64::MAX] {
            assert_eq!(extrapolate((0..4).map(cubic).collect(), x), cubic(x));
        }
    }
}
