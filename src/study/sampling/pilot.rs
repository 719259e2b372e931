//! Pilot runs, which find how long the runs of an annealer should be.

use std::ops::ControlFlow;

use super::anneal::Annealer;
use super::random::stream;
use crate::engine::Runner;
use crate::error::{Error, ErrorKind, Result};

/// The runs of one round, and their length in the first round.
const RUNS: u64 = 16;
const FIRST_SWEEPS: u64 = 32;
/// The variance of the log of a weight that the runs aim at. Less would need few runs, too few
/// to tell their error by; more would waste runs, and give the weights a long tail.
pub(super) const SPREAD: f64 = 0.5;
/// The variance falls as 1 / sweeps, and up to here one round tells by how much.
const TELLING_SPREAD: f64 = 3.0;
/// The pilot gives up after a round that is this long in both ways and reaches no placement.
const HOPELESS_SWEEPS_PER_QUEEN: u64 = 1 << 11;
const HOPELESS_SECONDS: f64 = 10.0;

/// The sweeps that a run should have. `None` if it would take longer than the `rival` seconds, for
/// which another method does as much. They are infinite if there is no other.
///
/// The pilot's own weights are dropped. They chose the length, so they would bias the result.
pub(super) fn sweeps(
    annealer: Annealer,
    rival: f64,
    seed: u64,
    runner: &Runner,
) -> Result<Option<u64>> {
    let mut sweeps = FIRST_SWEEPS;
    // Its streams are far above any that the runs reach.
    for first in (1 << 63..).step_by(RUNS as usize) {
        let mut logs = Vec::new();
        runner.in_order(
            first..first + RUNS,
            |item| annealer.cool(sweeps, &mut stream(seed, item), runner),
            |ln_weight| {
                logs.extend(ln_weight);
                ControlFlow::Continue(())
            },
        )?;
        let is_long = sweeps > HOPELESS_SWEEPS_PER_QUEEN * annealer.queens() as u64
            && RUNS as f64 * annealer.seconds(sweeps) > HOPELESS_SECONDS;
        if is_long && logs.is_empty() {
            let message = "too little evidence for an estimate: no run reached a placement";
            let error = Error::new(ErrorKind::Incomplete, message);
            return if rival.is_finite() { Ok(None) } else { Err(error) };
        }
        let spread = spread(&logs);
        let growth = match spread {
            ..=TELLING_SPREAD => (spread / SPREAD).max(1.0),
            _ => (spread / (TELLING_SPREAD / 2.0)).min(4.0),
        };
        sweeps = (sweeps as f64 * growth) as u64;
        if rival < annealer.seconds(sweeps) {
            return Ok(None);
        }
        if spread <= TELLING_SPREAD {
            break;
        }
    }
    Ok(Some(sweeps))
}

/// About ln(1 + v), where v is a weight's variance relative to the mean's square. `logs` are those
/// of the weights above 0 in one round. If none is 0, this is their variance.
fn spread(logs: &[f64]) -> f64 {
    let reached = logs.len() as f64;
    if logs.len() < RUNS as usize / 2 {
        return f64::INFINITY;
    }
    let mean = logs.iter().sum::<f64>() / reached;
    let variance = logs.iter().map(|log| (log - mean).powi(2)).sum::<f64>() / (reached - 1.0);
    variance + (RUNS as f64 / reached).ln()
}
