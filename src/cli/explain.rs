//! `--explain`: plans, for people or as JSON.

use std::io::{self, Write};

use crate::Plan;
use indicatif::HumanBytes;

use crate::cli::args::Question;
use crate::cli::print::{Format, conditions, write_conditions, write_size_and_k};

/// Prints plans as they come: `print` each, then `finish`.
pub struct Explainer {
    is_json: bool,
    started: bool,
}

impl Explainer {
    pub fn new(format: Format) -> Self {
        Self { is_json: format == Format::Json, started: false }
    }

    pub fn print(&mut self, question: &Question, plan: &Plan) -> io::Result<()> {
        let (mut out, started) = (io::stdout().lock(), std::mem::replace(&mut self.started, true));
        if self.is_json {
            write!(out, "{}", if started { ",\n" } else { "[" })?;
            json(&mut out, question, plan)?;
        } else {
            write!(out, "{}", if started { "\n" } else { "" })?;
            text(&mut out, question, plan)?;
        }
        out.flush()
    }

    pub fn finish(self) -> io::Result<()> {
        if self.is_json && self.started { writeln!(io::stdout(), "]") } else { Ok(()) }
    }
}

fn json(out: &mut impl Write, question: &Question, plan: &Plan) -> io::Result<()> {
    write!(out, "{{")?;
    write_size_and_k(out, question, plan.problem().queens())?;
    write_conditions(out, plan.problem())?;
    let scheme = plan.scheme().map_or("null".into(), |scheme| format!(r#""{scheme}""#));
    write!(out, r#","method":"{}","scheme":{scheme},"kernel":"{}""#, plan.method(), plan.kernel())?;
    write!(out, r#","units":{},"threads":{}"#, plan.units(), plan.threads())?;
    write!(out, r#","seconds":{:.2e},"bytes":{}}}"#, plan.seconds(), plan.memory())
}

fn text(out: &mut impl Write, question: &Question, plan: &Plan) -> io::Result<()> {
    let (board, k) = (plan.problem().board(), question.written(plan.problem().queens()));
    writeln!(
        out,
        "problem  {}x{}, k = {k}{}",
        board.rows(),
        board.cols(),
        conditions(plan.problem())
    )?;
    writeln!(out, "method   {}", plan.method())?;
    writeln!(out, "scheme   {}", plan.scheme().map_or("none".into(), |scheme| scheme.to_string()))?;
    writeln!(out, "kernel   {}", plan.kernel())?;
    writeln!(out, "units    {}", plan.units())?;
    writeln!(out, "threads  {}", plan.threads())?;
    writeln!(out, "time     {} of CPU, estimated", duration(plan.seconds()))?;
    writeln!(out, "memory   {}, estimated", HumanBytes(plan.memory()))
}

pub fn duration(seconds: f64) -> String {
    const UNITS: [(f64, &str); 5] =
        [(31_557_600., "years"), (86_400., "days"), (3600., "hours"), (60., "minutes"), (1., "s")];
    match UNITS.into_iter().find(|(length, _)| seconds >= *length) {
        Some((length, unit)) => format!("{:.1} {unit}", seconds / length),
        None if seconds >= 1e-3 => format!("{:.0} ms", seconds * 1e3),
        None => "under 1 ms".into(),
    }
}
