//! `queencount formula K`

use std::io::{self, Write};
use std::path::PathBuf;

use num_bigint::BigInt;
use serde::Serialize;

use crate::cli::args::{LimitArgs, VariantArgs, checkpoint_file, number};
use crate::cli::failure::{Failure, Result};
use crate::cli::note::note;
use crate::cli::print::json::{self, Text};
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
    #[arg(conflicts_with_all = ["torus", "cylinder", "piece", "checkpoint"])]
    rows: Option<String>,
    #[command(flatten)]
    variant: VariantArgs,
    /// Work it out afresh
    #[arg(long)]
    derive: bool,
    /// Save a derivation's finished work in FILE, and resume from it
    #[arg(long, value_name = "FILE", requires = "derive", value_parser = checkpoint_file())]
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
        // A square cylinder has the diagonals of a torus, and so its formulas.
        let (torus, piece) =
            (self.variant.torus || self.variant.cylinder, self.variant.piece.unwrap_or_default());
        let counter = self.limits.counter();
        if self.format == FormulaFormat::Closed && !torus {
            return Err(Failure::input("--format closed needs --torus, and takes no --rows"));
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
            let document = Document {
                k,
                numerator: list(&formula.numerator_coefficients()),
                denominator: list(&formula.denominator_coefficients()),
                for_rows: for_rows.map(|(rows, polynomial)| ForRows {
                    rows,
                    polynomial: list(polynomial.coefficients()),
                    from: polynomial.holds_from(),
                }),
                on_torus: formula.closed_form().map(|closed| OnTorus { torus: true, closed }),
                piece: (piece != Piece::Queen).then_some(Text(piece)),
            };
            json::write(&mut out, &document)?;
        }
    }
    Ok(())
}

#[derive(Serialize)]
struct Document {
    k: u64,
    numerator: Vec<String>,
    denominator: Vec<String>,
    #[serde(flatten)]
    for_rows: Option<ForRows>,
    #[serde(flatten)]
    on_torus: Option<OnTorus>,
    #[serde(skip_serializing_if = "Option::is_none")]
    piece: Option<Text<Piece>>,
}

#[derive(Serialize)]
struct ForRows {
    rows: u64,
    polynomial: Vec<String>,
    from: u64,
}

#[derive(Serialize)]
struct OnTorus {
    torus: bool,
    closed: String,
}

/// Coefficients in decimal. The polynomial 0 has none, and is written with one.
fn list(coefficients: &[BigInt]) -> Vec<String> {
    let mut decimals: Vec<_> = coefficients.iter().map(ToString::to_string).collect();
    decimals.resize(decimals.len().max(1), "0".into());
    decimals
}
