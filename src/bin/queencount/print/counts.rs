//! Counts as text, CSV, JSON or a chart.

use std::io::{self, BufWriter, Stdout, Write};

use queencount::{Count, Counts, Method, Problem, Queens};

use super::chart::Chart;
use crate::failure::Result;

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

/// Prints answers as they come: `print` each, then `finish`.
pub struct Printer {
    out: BufWriter<Stdout>,
    format: Format,
    /// Whether lines of text start with the board's size, as they do for a range.
    with_size: bool,
    started: bool,
    chart: Chart,
}

impl Printer {
    pub fn new(format: Format, with_size: bool) -> Self {
        let out = BufWriter::new(io::stdout());
        Self { out, format, with_size, started: false, chart: Chart::default() }
    }

    pub fn print(&mut self, problem: &Problem, answer: &Answer) -> Result {
        if problem.queens() == Queens::Total {
            self.record(problem, Queens::Total, &answer.counts.total(), answer.method)?;
        } else {
            for (k, count) in answer.counts.iter() {
                self.record(problem, Queens::Exactly(k), count, answer.method)?;
            }
        }
        // The next answer may take hours, or wait for a query that waits for this one.
        Ok(self.out.flush()?)
    }

    pub fn finish(mut self) -> Result {
        if self.started && self.format == Format::Json {
            writeln!(self.out, "]")?;
        }
        self.chart.draw(&mut self.out)?;
        Ok(self.out.flush()?)
    }

    fn record(&mut self, problem: &Problem, k: Queens, count: &Count, method: Method) -> Result {
        let (rows, cols) = (problem.board().rows(), problem.board().cols());
        let (out, started) = (&mut self.out, std::mem::replace(&mut self.started, true));
        match self.format {
            Format::Text => {
                let is_row = problem.queens() == Queens::All;
                if self.with_size {
                    write!(out, "{rows} ")?;
                } else if is_row && started && k == Queens::Exactly(0) {
                    writeln!(out)?;
                }
                if is_row {
                    write!(out, "{k} ")?;
                }
                writeln!(out, "{count}")?;
            }
            Format::Csv => {
                let header = if started { "" } else { "rows,cols,k,count\n" };
                writeln!(out, "{header}{rows},{cols},{k},{count}")?;
            }
            Format::Json => {
                let before = if started { ",\n" } else { "[" };
                let quote = if k == Queens::Total { "\"" } else { "" };
                write!(out, r#"{before}{{"rows":{rows},"cols":{cols},"k":{quote}{k}{quote},"#)?;
                // A string, since most JSON readers round numbers above 2^53.
                write!(out, r#""count":"{count}","method":"{method}"}}"#)?;
            }
            Format::Svg => self.chart.add(problem, k, count)?,
        }
        Ok(())
    }
}
