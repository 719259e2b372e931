//! `queencount estimate BOARD [K]`

use std::io::Write;

use serde::Serialize;

use crate::{Count, Figure, Problem, Queens};

use crate::cli::args::{LimitArgs, ProblemArgs, Question, SeedArgs};
use crate::cli::failure::Result;
use crate::cli::note::note;
use crate::cli::print::Stream;
use crate::cli::print::json::{self, Conditions, SizeAndK, Text};
use crate::cli::watch::{WatchArgs, stopping, watched};

#[derive(clap::Args)]
#[command(mut_arg("board", |board| board.required(true)))]
pub struct EstimateCommand {
    #[command(flatten)]
    problem: ProblemArgs,
    /// Run until the standard error is this share of the figure, as in 1% or 0.01
    #[arg(long, value_name = "SHARE", default_value = "5%", value_parser = share)]
    error: f64,
    #[command(flatten)]
    seed: SeedArgs,
    /// text, csv or json
    #[arg(long, default_value = "text", hide_default_value = true, hide_possible_values = true)]
    format: FigureFormat,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    watch: WatchArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum FigureFormat {
    Text,
    Csv,
    Json,
}

#[derive(Serialize)]
struct Record<'a> {
    #[serde(flatten)]
    size: SizeAndK<'a>,
    ln: Option<f64>,
    ln_error: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<Text<&'a Count>>,
    #[serde(flatten)]
    conditions: Conditions<'a>,
}

impl EstimateCommand {
    pub fn run(self) -> Result {
        let (out, records) = (Stream::new(), json::List::default());
        let mut printer = FigurePrinter { out, format: self.format, is_started: false, records };
        let outcome = self.problem.questions(self.limits)?.1.try_for_each(|question| {
            let question = question?;
            let (queens, is_row) = (question.problem.queens(), question.is_row());
            let each_k = question.ks.clone().map(Queens::Exactly).take_while(|_| is_row);
            (!is_row).then_some(queens).into_iter().chain(each_k).try_for_each(|k| {
                let figure = self.figure(&Problem::new(question.problem.board().clone(), k))?;
                printer.print(&question, k, &figure)
            })
        });
        printer.records.close(&mut printer.out)?;
        printer.out.flush()?;
        outcome
    }

    fn figure(&self, problem: &Problem) -> Result<Figure> {
        let estimator = self.limits.counter().plan_estimate(problem)?;
        let estimator = estimator.error(self.error).seed(self.seed.seed());
        // A stop is a failure to `watched`, but the estimator may have a figure all the same.
        let mut figure = None;
        let outcome = watched("estimate", &self.watch, |hook| {
            figure = Some(estimator.run_with(hook)?);
            Ok(())
        });
        let is_late = stopping::is_late();
        match (outcome, figure) {
            (Ok(()), Some(figure)) => Ok(figure),
            (Err(_), Some(figure)) if is_late => {
                if figure.ln_error() > self.error {
                    note("out of time, so the error is larger than was asked for");
                }
                Ok(figure)
            }
            (Err(stop), None) if is_late => {
                Err(stop.and("there is too little evidence for a figure"))
            }
            (Err(stop), Some(figure)) => {
                Err(stop.and(format_args!("the figure so far is {figure}")))
            }
            (outcome, None) => Err(outcome.expect_err("a run that ends well has a figure")),
        }
    }
}

struct FigurePrinter {
    out: Stream,
    format: FigureFormat,
    is_started: bool,
    records: json::List,
}

impl FigurePrinter {
    fn print(&mut self, question: &Question, k: Queens, figure: &Figure) -> Result {
        let (out, is_first) = (&mut self.out, !std::mem::replace(&mut self.is_started, true));
        // Neither CSV nor JSON has a number for the log of 0.
        let ln = Some(figure.ln()).filter(|ln| ln.is_finite());
        let (board, ln_error) = (question.problem.board(), figure.ln_error());
        match self.format {
            FigureFormat::Text => {
                let label = question.label.as_ref().map(|label| format!("{label} "));
                let k = question.is_row().then(|| format!("{k} "));
                if figure.exact().is_some() && label.is_none() && k.is_none() {
                    note("this is the exact count, which was quicker");
                }
                writeln!(out, "{}{}{figure}", label.unwrap_or_default(), k.unwrap_or_default())?;
            }
            FigureFormat::Csv => {
                let header = if is_first { "rows,cols,k,ln,ln_error,count\n" } else { "" };
                write!(out, "{header}{},{},{}", board.rows(), board.cols(), question.written(k))?;
                let count = figure.exact().map(ToString::to_string).unwrap_or_default();
                let ln = ln.map(|ln| format!("{ln:?}")).unwrap_or_default();
                writeln!(out, ",{ln},{ln_error:?},{count}")?;
            }
            FigureFormat::Json => {
                let (size, conditions) = (SizeAndK(question, k), Conditions(&question.problem));
                let count = figure.exact().map(Text);
                self.records.push(out, &Record { size, ln, ln_error, count, conditions })?;
            }
        }
        Ok(out.flush()?)
    }
}

/// A bare 5 is refused, since it may mean 5% or 500%.
fn share(text: &str) -> Result<f64, &'static str> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.), |percent| (percent, 100.));
    let share = number.trim().parse().map(|number: f64| number / whole);
    share.ok().filter(|&share| 0. < share && share < 1.).ok_or("write a share such as 5% or 0.05")
}
