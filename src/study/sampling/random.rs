//! Random numbers that are the same on every platform and on any number of threads.

use fastrand::Rng;
use num_bigint::BigUint;

/// The generator for one item of work. No two items share one, so their order does not matter.
pub(super) fn stream(seed: u64, item: u64) -> Rng {
    // A generator's state only counts upwards, so nearby states would give related numbers. Its
    // output is a hash of that state, and puts each stream at an unrelated point of the cycle.
    let hash = |state| Rng::with_seed(state).u64(..);
    Rng::with_seed(hash(hash(seed).wrapping_add(item)))
}

/// A uniform index below `len`. `Rng::usize` would draw differently on a 32-bit platform.
#[inline]
pub(super) fn index(rng: &mut Rng, len: usize) -> usize {
    rng.u64(..len as u64) as usize
}

/// One step of Fisher and Yates's shuffle: brings a random one of `deck[drawn..]` to `drawn`.
#[inline]
pub(super) fn draw<T: Copy>(rng: &mut Rng, deck: &mut [T], drawn: usize) -> T {
    deck.swap(drawn, drawn + index(rng, deck.len() - drawn));
    deck[drawn]
}

/// A uniform number below `bound`, which is not 0.
pub(super) fn below(rng: &mut Rng, bound: &BigUint) -> BigUint {
    let words = bound.bits().div_ceil(32);
    loop {
        let bits = BigUint::new((0..words).map(|_| rng.u32(..)).collect());
        let number = bits >> (32 * words - bound.bits());
        if number < *bound {
            return number;
        }
    }
}
