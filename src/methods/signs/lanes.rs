//! Numbers side by side, and the [sums](super::terms) that the inner loops leave in them.
//!
//! The loops are plain ones over the lanes, which the compiler turns into each kernel's vectors.

pub(super) const LANES: usize = 32;

/// The most words `d` in one sum.
pub(super) const BATCH: usize = 512;

/// The largest [`Sums::magnitude`] to trust. A term is rounded at most 70 times as it is made, and
/// [`BATCH`] times as it is added, each time by one part in 2^53. A sum is then off by under 2^62.
const TRUSTED: f64 = (1_u128 << 105) as f64;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Lanes<T, const LEN: usize = LANES>(pub [T; LEN]);

/// An integer in each lane, as its low bits and its rough size.
#[derive(Clone, Copy)]
pub(super) struct Twice<const LEN: usize = LANES> {
    pub low: Lanes<i64, LEN>,
    pub rough: Lanes<f64, LEN>,
}

impl<const LEN: usize> Twice<LEN> {
    pub const ZERO: Self = Self { low: Lanes([0; _]), rough: Lanes([0.0; _]) };
    pub const ONE: Self = Self { low: Lanes([1; _]), rough: Lanes([1.0; _]) };
}

pub(super) struct Sums {
    /// For each k, the sum of the terms.
    pub by_k: Vec<Twice>,
    /// A bound on each of those, had no sign in them been negative.
    pub magnitude: Lanes<f64>,
}

impl Sums {
    pub fn new(ks: usize) -> Self {
        Self { by_k: vec![Twice::ZERO; ks], magnitude: Lanes([0.0; _]) }
    }

    pub fn clear(&mut self) {
        self.by_k.fill(Twice::ZERO);
        self.magnitude = Lanes([0.0; _]);
    }

    /// A lane's sum for each k, unless its floats may be too far off.
    pub fn exact(&self, lane: usize) -> Option<impl Iterator<Item = i128>> {
        let exact = move |sum: &Twice| {
            let low = sum.low.0[lane];
            let high = (sum.rough.0[lane] - low as f64) / (1_u128 << 64) as f64;
            (i128::from(high.round() as i64) << 64) + i128::from(low)
        };
        (self.magnitude.0[lane] <= TRUSTED).then(|| self.by_k.iter().map(exact))
    }
}
