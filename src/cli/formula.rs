//! `queencount formula K`

use std::io::{self, Write};
use std::path::PathBuf;

use crate::cli::args::{LimitArgs, VariantArgs, number};
use crate::cli::failure::{Failure, Result};
use crate::cli::note::note;
use crate::cli::watch::{WatchArgs, watched};
use crate::{Formula, Piece, Queens, Shard, Tally};

#[derive(clap::Args)]
#[command(
    after_help = "It is the sum of T(n,K) x^n over all n, where T(n,K) is the count on n x n.
With --rows M it is for the count on M x n."
)]
pub struct FormulaCommand {
    /// The number of queens, up to 8 on squares
    #[arg(allow_negative_numbers = true)]
    k: String,
    /// On M x n boards, in place of n x n
    #[arg(long, value_name = "M", allow_negative_numbers = true)]
    #[arg(conflicts_with_all = ["torus", "piece", "checkpoint"])]
    rows: Option<String>,
    #[command(flatten)]
    variant: VariantArgs,
    /// Work it out afresh
    #[arg(long)]
    derive: bool,
    /// Save a derivation's finished work in FILE, and resume from it
    #[arg(long, value_name = "FILE", requires = "derive")]
    checkpoint: Option<PathBuf>,
    /// Do only share I (from 0) of M; merge adds them up
    #[arg(long, value_name = "I/M", requires = "checkpoint")]
    shard: Option<Shard>,
    /// text, json for the coefficients, or on a torus closed for an expression in n
    #[arg(long, default_value = "text", hide_default_value = true, hide_possible_values = true)]
    format: FormulaFormat,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    watch: WatchArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum FormulaFormat {
    Text,
    Json,
    Closed,
}

/// What a formula counts.
struct Subject {
    k: u64,
    rows: Option<u64>,
    piece: Piece,
}

impl FormulaCommand {
    pub fn run(self) -> Result {
        let k = number(&self.k).map_err(|error| error.within("K"))?;
        let rows = self.rows.as_deref().map(number).transpose();
        let rows = rows.map_err(|error| error.within("--rows"))?;
        let (VariantArgs { torus, piece }, counter) = (self.variant, self.limits.counter());
        if self.format == FormulaFormat::Closed && !torus {
            return Err(Failure::input("--format closed needs --torus"));
        }
        let formula = match rows {
            Some(rows) => watched("count", &self.watch, |watch| {
                Formula::for_rows_with(k, rows, &counter, watch)
            })?,
            None if self.derive => {
                let shard = self.shard.map_or(Shard::new(0, 1), Ok)?;
                let checkpoint = self.checkpoint.as_deref().map(|file| (shard, file));
                let plan = counter.plan_derivation(k, piece, torus, checkpoint)?;
                let tally = watched("derivation", &self.watch, |watch| plan.run_with(watch))?;
                if self.shard.is_some() {
                    return Ok(());
                }
                tally.formula()?
            }
            None => Formula::stored_for(k, piece, torus)?,
        };
        print(&formula, &Subject { k, rows, piece }, self.format)
    }
}

/// Prints what the merged shards of a derivation have found.
pub fn print_derived(tally: &Tally, format: FormulaFormat) -> Result {
    let Queens::Exactly(k) = tally.problem().queens() else { unreachable!("it is for one k") };
    let piece = tally.problem().board().piece();
    print(&tally.formula()?, &Subject { k, rows: None, piece }, format)
}

fn print(
    formula: &Formula,
    &Subject { k, rows, piece }: &Subject,
    format: FormulaFormat,
) -> Result {
    let (mut out, for_rows) =
        (io::stdout(), rows.and_then(|rows| Some((rows, formula.polynomial()?))));
    match format {
        FormulaFormat::Text => {
            writeln!(out, "{formula}")?;
            if let Some((_, polynomial)) = for_rows {
                let from = polynomial.holds_from();
                note(format_args!("from n = {from} on, the count is {polynomial}"));
            }
        }
        FormulaFormat::Closed => {
            writeln!(out, "{}", formula.closed_form().expect("it is for a torus"))?;
        }
        FormulaFormat::Json => {
            let (above, below) = (list(&formula.numerator()), list(&formula.denominator()));
            write!(out, r#"{{"k":{k},"numerator":{above},"denominator":{below}"#)?;
            if let Some((rows, polynomial)) = for_rows {
                let (terms, from) = (list(polynomial.coefficients()), polynomial.holds_from());
                write!(out, r#","rows":{rows},"polynomial":{terms},"from":{from}"#)?;
            }
            if let Some(closed) = formula.closed_form() {
                write!(out, r#","torus":true,"closed":"{closed}""#)?;
            }
            if piece != Piece::Queen {
                write!(out, r#","piece":"{piece}""#)?;
            }
            writeln!(out, "}}")?;
        }
    }
    Ok(())
}

/// Coefficients as a JSON list of strings. The polynomial 0 has none, and is written with one.
fn list(coefficients: &[impl ToString]) -> String {
    let mut decimals: Vec<_> = coefficients.iter().map(ToString::to_string).collect();
    decimals.resize(decimals.len().max(1), "0".into());
    format!(r#"["{}"]"#, decimals.join(r#"",""#))
}
