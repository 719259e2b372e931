//! Small sets, as the bits of a word.

pub(crate) mod words;

/// The places of the set bits, ascending.
#[inline(always)]
pub(crate) fn members(bits: impl Into<u64>) -> impl Iterator<Item = usize> + Clone {
    let mut bits = bits.into();
    std::iter::from_fn(move || {
        let member = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(member)
    })
}
