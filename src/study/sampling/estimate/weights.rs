//! The mean of independent weights, and how far to trust it.

/// The least effective sample size that gives a figure. With less, a few runs hold most of the
/// weight, and the standard error tends to come out too small.
pub(crate) const MIN_EFFECTIVE_RUNS: f64 = 32.0;

/// A variance from few runs is itself unsure, as in Student's t, and the weights are skewed. So it
/// is raised by this over the effective sample size. Two errors then cover 95% from the start.
const FEW_RUNS: f64 = 8.0;

/// Sums over some runs. A weight may be far too small for a float, so the sums share a scale.
#[derive(Clone, Copy)]
pub(crate) struct Weights {
    runs: f64,
    /// The log of the largest weight, by which each is divided.
    ln_scale: f64,
    sum: f64,
    squares: f64,
}

impl Weights {
    pub const NONE: Self = Self { runs: 0.0, ln_scale: f64::NEG_INFINITY, sum: 0.0, squares: 0.0 };

    /// One run, with the log of its weight unless that is 0.
    pub fn of_run(ln_weight: Option<f64>) -> Self {
        match ln_weight {
            Some(ln_scale) => Self { runs: 1.0, ln_scale, sum: 1.0, squares: 1.0 },
            None => Self { runs: 1.0, ..Self::NONE },
        }
    }

    /// Runs of which `found` have the weight 1, and the others 0.
    pub fn of_tries(tries: u64, found: usize) -> Self {
        Self { runs: tries as f64, ln_scale: 0.0, sum: found as f64, squares: found as f64 }
    }

    pub fn add(&mut self, other: Self) {
        self.runs += other.runs;
        if other.sum > 0.0 {
            let ln_scale = self.ln_scale.max(other.ln_scale);
            let [own, theirs] = [self.ln_scale, other.ln_scale].map(|ln| (ln - ln_scale).exp());
            self.sum = self.sum * own + other.sum * theirs;
            self.squares = self.squares * own * own + other.squares * theirs * theirs;
            self.ln_scale = ln_scale;
        }
    }

    /// The log of the mean weight, unless that is 0.
    pub fn ln_mean(&self) -> Option<f64> {
        (self.sum > 0.0).then(|| self.ln_scale + (self.sum / self.runs).ln())
    }

    /// The standard error, as a share of the mean. It is `None` on too little evidence.
    pub fn error(&self) -> Option<f64> {
        (self.effective_runs() >= MIN_EFFECTIVE_RUNS).then(|| self.variance().sqrt())
    }

    /// The share of the runs that an error of `target` needs. At 1, it is met.
    pub fn share_done(&self, target: f64) -> f64 {
        (self.effective_runs() / MIN_EFFECTIVE_RUNS).min(target * target / self.variance())
    }

    /// How many equal weights would be worth as much as these.
    fn effective_runs(&self) -> f64 {
        if self.sum > 0.0 { self.sum * self.sum / self.squares } else { 0.0 }
    }

    /// Of the mean, relative to its square.
    fn variance(&self) -> f64 {
        let effective = self.effective_runs();
        let seen = (1.0 / effective - 1.0 / self.runs).max(0.0);
        // The last term allows for one run unlike any seen, so that weights which happen to be
        // equal do not claim to be exact.
        seen * (1.0 + FEW_RUNS / effective) + self.runs.powi(-2)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Runner;
    use crate::study::sampling::anneal::Annealer;
    use crate::study::sampling::random::stream;
    use crate::study::sampling::rejection::Rejection;
    use crate::study::sampling::rooks::Rooks;
    use crate::study::sampling::tests::{boards, listed, variants};

    #[test]
    fn one_heavy_run_is_too_little_evidence() {
        let mut weights = Weights::of_tries(2000, 1000);
        assert!((weights.error().unwrap() - 0.02245).abs() < 1e-4);
        weights.add(Weights::of_run(Some(1000_f64.ln())));
        assert_eq!(weights.error(), None);
    }

    /// Even runs that are far too short have the right mean.
    #[test]
    fn the_mean_weight_gives_the_count() {
        let mut offs = Vec::new();
        let classic = boards(7).zip((1..=5).cycle()).take(60);
        let others = variants(8).zip([2, 3].into_iter().cycle()).take(50);
        for ((board, k), seed) in classic.chain(others).zip(0..) {
            let count = listed(&board, k).len() as f64;
            let Some(rooks) = Rooks::new(&board, k, Default::default()).unwrap() else { continue };
            let (annealer, rejection) = (Annealer::new(&rooks).unwrap(), Rejection::new(&rooks));
            let (mut rng, mut annealed) = (stream(seed, 0), Weights::NONE);
            for _ in 0..2000 {
                let cooled = Runner::unwatched(|runner| annealer.cool(12, &mut rng, runner));
                annealed.add(Weights::of_run(cooled.unwrap()));
            }
            let batch = rejection.batch(usize::MAX, &mut rng);
            let tried = Weights::of_tries(batch.tries, batch.found.len());
            for (weights, ln_factor) in
                [(annealed, rooks.ln_ways()), (tried, rejection.ln_outcomes)]
            {
                assert_eq!(weights.ln_mean().is_some(), count > 0.0, "{k} on {board:?}");
                let figure = weights.ln_mean().zip(weights.error());
                offs.extend(figure.map(|(ln, error)| (ln + ln_factor - count.ln()) / error));
            }
        }
        let mean = offs.iter().sum::<f64>() / offs.len() as f64;
        assert!(offs.len() > 130 && mean.abs() < 0.35, "{offs:?}");
        assert!(offs.iter().all(|off| off.abs() < 4.0), "{offs:?}");
    }
}
