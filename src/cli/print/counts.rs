//! Counts as text, CSV, JSON or a chart.

use std::io::{self, BufWriter, Stdout, Write};
use std::ops::RangeInclusive;

use serde::Serialize;

use crate::{Count, Counts, Method, Problem, Queens};

use super::chart::Chart;
use super::json::{self, Conditions, SizeAndK, Text};
use crate::cli::args::Question;
use crate::cli::failure::{Failure, Result};

#[derive(clap::Args)]
pub struct FormatArgs {
    /// text, csv, json, or svg for a chart
    #[arg(long, default_value = "text", hide_default_value = true, hide_possible_values = true)]
    pub format: Format,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Text,
    Csv,
    Json,
    Svg,
}

/// A problem's counts, and the method that found them.
pub struct Answer {
    pub counts: Counts,
    pub method: Method,
}

#[derive(Serialize)]
struct Record<'a> {
    #[serde(flatten)]
    size: SizeAndK<'a>,
    count: Text<&'a Count>,
    method: Text<Method>,
    #[serde(flatten)]
    conditions: Conditions<'a>,
}

/// Prints answers as they come: `print` each, then `finish`.
pub struct Printer {
    out: BufWriter<Stdout>,
    format: Format,
    /// Whether there may be several questions.
    is_family: bool,
    started: bool,
    records: json::List,
    chart: Chart,
}

impl Printer {
    pub fn new(format: Format, is_family: bool) -> Self {
        let (out, (records, chart)) = (BufWriter::new(io::stdout()), Default::default());
        Self { out, format, is_family, started: false, records, chart }
    }

    /// Refuses, before it is counted, a question whose answer could not be shown.
    pub fn admit(&self, question: &Question) -> Result {
        let has_axis = !self.is_family || question.label.is_some() || question.is_row();
        if self.format == Format::Svg && !has_axis {
            return Err(Failure::input("a chart needs a range of sizes or of K, or all for K"));
        }
        Ok(())
    }

    pub fn print(&mut self, problem: &Problem, answer: &Answer) -> Result {
        let question = Question::from(problem.clone());
        self.print_part(&question, question.ks.clone(), answer)
    }

    /// Prints the counts for some of a question's `ks`. The answer may lack those that cannot fit.
    pub fn print_part(
        &mut self,
        question: &Question,
        ks: RangeInclusive<u64>,
        Answer { counts, method }: &Answer,
    ) -> Result {
        if question.problem.queens() == Queens::Total {
            self.record(question, Queens::Total, &counts.total(), *method)?;
        } else {
            let zero = Count::default();
            for k in ks {
                self.record(question, Queens::Exactly(k), counts.get(k).unwrap_or(&zero), *method)?;
            }
        }
        // The next answer may take hours, or wait for a query that waits for this one.
        Ok(self.out.flush()?)
    }

    pub fn finish(mut self) -> Result {
        self.records.close(&mut self.out)?;
        self.chart.draw(&mut self.out)?;
        Ok(self.out.flush()?)
    }

    fn record(&mut self, question: &Question, k: Queens, count: &Count, method: Method) -> Result {
        let (problem, board) = (&question.problem, question.problem.board());
        let (rows, cols) = (board.rows(), board.cols());
        let (out, started) = (&mut self.out, std::mem::replace(&mut self.started, true));
        match self.format {
            Format::Text => {
                if let Some(label) = &question.label {
                    write!(out, "{label} ")?;
                } else if question.is_row() && started && k == Queens::Exactly(*question.ks.start())
                {
                    writeln!(out)?;
                }
                if question.is_row() || question.is_for_k() {
                    write!(out, "{k} ")?;
                }
                writeln!(out, "{count}")?;
            }
            Format::Csv => {
                let header = if started { "" } else { "rows,cols,k,count\n" };
                writeln!(out, "{header}{rows},{cols},{},{count}", question.written(k))?;
            }
            Format::Json => {
                let (size, conditions) = (SizeAndK(question, k), Conditions(problem));
                let record = Record { size, count: Text(count), method: Text(method), conditions };
                self.records.push(out, &record)?;
            }
            Format::Svg => self.chart.add(question, k, count)?,
        }
        Ok(())
    }
}

/// Which placements a problem counts, each word after a comma: ", amazons on a torus, unique".
pub fn conditions(problem: &Problem) -> String {
    let variant = Some(problem.board().rules()).filter(|variant| !variant.is_classic());
    let turn = problem.turn().map(|turn| format!(", symmetric under a {turn}"));
    let maximal = problem.is_maximal().then(|| ", maximal".to_owned());
    let unique = problem.is_unique().then(|| ", unique".to_owned());
    [variant.map(|variant| format!(", {variant}")), turn, maximal, unique]
        .into_iter()
        .flatten()
        .collect()
}
