//! `--explain`: plans, for people or as JSON.

use std::io::{self, Write};

use indicatif::HumanBytes;
use serde::Serialize;

use crate::cli::args::Question;
use crate::cli::print::json::{self, Conditions, Digits, SizeAndK, Text};
use crate::cli::print::{Format, conditions};
use crate::{Kernel, Method, Plan, Scheme};

/// Prints plans as they come: `print` each, then `finish`.
pub struct Explainer {
    is_json: bool,
    started: bool,
    records: json::List,
}

impl Explainer {
    pub fn new(format: Format) -> Self {
        Self { is_json: format == Format::Json, started: false, records: json::List::default() }
    }

    pub fn print(&mut self, question: &Question, plan: &Plan) -> io::Result<()> {
        let (mut out, started) = (io::stdout().lock(), std::mem::replace(&mut self.started, true));
        if self.is_json {
            self.records.push(&mut out, &Record::new(question, plan))?;
        } else {
            write!(out, "{}", if started { "\n" } else { "" })?;
            text(&mut out, question, plan)?;
        }
        out.flush()
    }

    pub fn finish(self) -> io::Result<()> {
        self.records.close(&mut io::stdout())
    }
}

#[derive(Serialize)]
struct Record<'a> {
    #[serde(flatten)]
    size: SizeAndK<'a>,
    #[serde(flatten)]
    conditions: Conditions<'a>,
    method: Text<Method>,
    scheme: Option<Text<Scheme>>,
    kernel: Text<Kernel>,
    units: usize,
    threads: usize,
    seconds: Digits,
    bytes: u64,
}

impl<'a> Record<'a> {
    fn new(question: &'a Question, plan: &'a Plan) -> Self {
        Self {
            size: SizeAndK(question, plan.problem().queens()),
            conditions: Conditions(plan.problem()),
            method: Text(plan.method()),
            scheme: plan.scheme().map(Text),
            kernel: Text(plan.kernel()),
            units: plan.units(),
            threads: plan.threads(),
            seconds: Digits(format!("{:.2e}", plan.seconds())),
            bytes: plan.memory(),
        }
    }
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
