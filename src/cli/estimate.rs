//! `queencount estimate BOARD [K]`

use std::io::Write;

use crate::{Estimator, Figure, Problem, Queens};

use crate::cli::args::{LimitArgs, ProblemArgs, Question, SeedArgs};
use crate::cli::failure::Result;
use crate::cli::note::note;
use crate::cli::print::{Stream, write_conditions, write_size_and_k};
use crate::cli::watch::{Deadline, WatchArgs, watched};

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

impl EstimateCommand {
    pub fn run(self) -> Result {
        let (mut out, mut is_started) = (Stream::new(), false);
        let outcome = self.problem.questions(self.limits)?.1.try_for_each(|question| {
            let question = question?;
            let is_total = question.problem.queens() == Queens::Total;
            let each_k = question.ks.clone().map(Queens::Exactly).take_while(|_| !is_total);
            is_total.then_some(Queens::Total).into_iter().chain(each_k).try_for_each(|k| {
                let figure = self.figure(&Problem::new(question.problem.board().clone(), k))?;
                let is_first = !std::mem::replace(&mut is_started, true);
                self.print(&mut out, &question, k, &figure, is_first)
            })
        });
        if is_started && self.format == FigureFormat::Json {
            writeln!(out, "]")?;
        }
        out.flush()?;
        outcome
    }

    fn figure(&self, problem: &Problem) -> Result<Figure> {
        let estimator = Estimator::new(problem, &self.limits.counter())?;
        let estimator = estimator.error(self.error).seed(self.seed.seed());
        // A stop is a failure to `watched`, but the estimator may have a figure all the same.
        let mut figure = None;
        let outcome = watched("estimate", &self.watch, |hook| {
            figure = Some(estimator.run_with(hook)?);
            Ok(())
        });
        let is_late = self.watch.timeout.is_some_and(Deadline::has_passed);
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

    fn print(
        &self,
        out: &mut Stream,
        question: &Question,
        k: Queens,
        figure: &Figure,
        is_first: bool,
    ) -> Result {
        // Neither CSV nor JSON has a number for the log of 0.
        let ln = Some(figure.ln()).filter(|ln| ln.is_finite()).map(|ln| format!("{ln:?}"));
        let (board, error) = (question.problem.board(), figure.ln_error());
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
                writeln!(out, ",{},{error:?},{count}", ln.unwrap_or_default())?;
            }
            FigureFormat::Json => {
                write!(out, "{}{{", if is_first { "[" } else { ",\n" })?;
                write_size_and_k(out, question, k)?;
                write!(out, r#","ln":{},"ln_error":{error:?}"#, ln.as_deref().unwrap_or("null"))?;
                figure.exact().map_or(Ok(()), |count| write!(out, r#","count":"{count}""#))?;
                write_conditions(out, &question.problem)?;
                write!(out, "}}")?;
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
