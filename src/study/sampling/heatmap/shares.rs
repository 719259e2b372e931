//! An approximate heat map, and the sums over weighted placements that it is made from.
//!
//! Let y be the share of an orbit's squares that a placement holds, and w that placement's weight.
//! The estimate for each of those squares is p = Σwy / Σw. The placements are independent, so its
//! variance is about Σw²(y - p)² / (Σw)².

use super::orbits::Places;
use crate::problem::Square;
use crate::study::sampling::estimate::MIN_EFFECTIVE_RUNS;

/// The variance allows for this many placements unlike any seen, so that a square that no placement
/// happened to hold does not claim to be cold for certain.
const UNSEEN: f64 = 2.0;

/// An estimate of the share of all placements that have a queen on some square.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Share {
    /// From 0 to 1.
    pub value: f64,
    /// The standard error of the value. It is 0 only where the value is certain.
    pub error: f64,
}

/// For each square of a board, an estimate of the share of placements that have a queen on it.
/// About 95% of the true shares lie within two standard errors.
#[derive(Clone, Debug, PartialEq)]
pub struct ApproximateHeatMap {
    places: Places,
    shares: Vec<Share>,
    samples: usize,
}

impl ApproximateHeatMap {
    /// The number of placements that were drawn. It is 0 only if there is provably none, and every
    /// share is then 0.
    pub fn samples(&self) -> usize {
        self.samples
    }

    /// The largest standard error of any square.
    pub fn error(&self) -> f64 {
        self.shares.iter().map(|share| share.error).fold(0.0, f64::max)
    }

    /// The share for `square`, or `None` if it is off the board.
    pub fn get(&self, square: Square) -> Option<Share> {
        self.places.get(square).map(|place| self.shares[place])
    }

    /// Each square with its share, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Square, Share)> {
        self.places.iter().map(|(square, place)| (square, self.shares[place]))
    }
}

/// A weight may be far too small for a float, so all are divided by the largest so far.
pub(super) struct Sums<'a> {
    places: &'a Places,
    pub samples: usize,
    ln_scale: f64,
    /// Σw and Σw².
    weights: [f64; 2],
    /// For each place, Σwq, Σw²q and Σw²q², where a placement has q queens in that orbit.
    orbits: Vec<[f64; 3]>,
}

impl<'a> Sums<'a> {
    pub fn new(places: &'a Places, orbits: usize) -> Self {
        let orbits = vec![[0.0; 3]; Places::FIRST_ORBIT as usize + orbits];
        Self { places, samples: 0, ln_scale: f64::NEG_INFINITY, weights: [0.0; 2], orbits }
    }

    /// The placed queens may be left out.
    pub fn add(&mut self, queens: &[Square], ln_weight: f64) {
        if ln_weight > self.ln_scale {
            let by = (std::mem::replace(&mut self.ln_scale, ln_weight) - ln_weight).exp();
            self.weights = [self.weights[0] * by, self.weights[1] * by * by];
            for [plain, once, twice] in &mut self.orbits {
                (*plain, *once, *twice) = (*plain * by, *once * by * by, *twice * by * by);
            }
        }
        let w = (ln_weight - self.ln_scale).exp();
        self.samples += 1;
        self.weights = [self.weights[0] + w, self.weights[1] + w * w];
        let mut places: Vec<_> = queens.iter().filter_map(|&at| self.places.get(at)).collect();
        places.sort_unstable();
        for alike in places.chunk_by(PartialEq::eq) {
            let ([plain, once, twice], q) = (&mut self.orbits[alike[0]], alike.len() as f64);
            (*plain, *once, *twice) = (*plain + w * q, *once + w * w * q, *twice + w * w * q * q);
        }
    }

    /// Whether the weight is spread over enough placements to tell an error by.
    pub fn is_enough(&self) -> bool {
        self.effective() >= MIN_EFFECTIVE_RUNS
    }

    /// How many equal weights would be worth as much as these.
    fn effective(&self) -> f64 {
        self.weights[0] * self.weights[0] / self.weights[1]
    }

    /// With no placement added, it takes it that there is none.
    pub fn finish(self) -> ApproximateHeatMap {
        let (places, samples, [sum, squares]) = (self.places.clone(), self.samples, self.weights);
        let mut shares = vec![Share::default(); self.orbits.len()];
        if samples == 0 {
            return ApproximateHeatMap { places, shares, samples };
        }
        let effective = self.effective();
        let mut sizes = vec![0_u32; shares.len()];
        places.iter().for_each(|(_, place)| sizes[place] += 1);
        shares[Places::ALWAYS as usize].value = 1.0;
        for place in Places::FIRST_ORBIT as usize..shares.len() {
            let ([plain, once, twice], size) = (self.orbits[place], f64::from(sizes[place]));
            let mean = plain / sum;
            let seen = (twice - 2.0 * mean * once + mean * mean * squares).max(0.0) / (sum * sum);
            let variance = seen + UNSEEN / (effective * effective);
            shares[place] = Share { value: mean / size, error: variance.sqrt() / size };
        }
        ApproximateHeatMap { places, shares, samples }
    }
}
