//! `--explain`: a plan, for people.

use std::io::{self, Write};

use indicatif::HumanBytes;
use queencount::{Method, Plan, Problem};

pub fn explain(problem: &Problem, plan: &Plan, is_first: bool) -> io::Result<()> {
    let (board, mut out) = (problem.board(), io::stdout().lock());
    if !is_first {
        writeln!(out)?;
    }
    let caveat = match plan.method() {
        Method::Formula => " (fitted and cross-checked, not proved)",
        _ => "",
    };
    writeln!(out, "problem  {}x{}, k = {}", board.rows(), board.cols(), problem.queens())?;
    writeln!(out, "method   {}{caveat}", plan.method())?;
    writeln!(out, "kernel   {}", plan.kernel())?;
    writeln!(out, "units    {}", plan.units())?;
    writeln!(out, "threads  {}", plan.threads())?;
    writeln!(out, "time     {} of CPU, estimated", duration(plan.seconds()))?;
    writeln!(out, "memory   {}, estimated", HumanBytes(plan.memory()))
}

fn duration(seconds: f64) -> String {
    const UNITS: [(f64, &str); 5] =
        [(31_557_600., "years"), (86_400., "days"), (3600., "hours"), (60., "minutes"), (1., "s")];
    match UNITS.into_iter().find(|(length, _)| seconds >= *length) {
        Some((length, unit)) => format!("{:.1} {unit}", seconds / length),
        None if seconds >= 1e-3 => format!("{:.0} ms", seconds * 1e3),
        None => "under 1 ms".into(),
    }
}
