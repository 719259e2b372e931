//! `queencount formula K`

use std::io::{self, Write};

use crate::cli::args::{LimitArgs, number};
use crate::cli::failure::Result;
use crate::cli::note::note;
use crate::cli::watch::{WatchArgs, watched};

#[derive(clap::Args)]
#[command(
    after_help = "It is the sum of T(n,K) x^n over all n, where T(n,K) is the count on n x n.
These formulas are fitted and cross-checked, not proved.
With --rows M it is for the count on M x n, and rests on no fit."
)]
pub struct Formula {
    /// The number of queens, up to 7 on squares
    #[arg(allow_negative_numbers = true)]
    k: String,
    /// On M x n boards, in place of n x n
    #[arg(long, value_name = "M", allow_negative_numbers = true)]
    rows: Option<String>,
    /// Work it out afresh
    #[arg(long)]
    derive: bool,
    /// text, or json for the coefficients
    #[arg(long, default_value = "text", hide_default_value = true, hide_possible_values = true)]
    format: FormulaFormat,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    watch: WatchArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FormulaFormat {
    Text,
    Json,
}

impl Formula {
    pub fn run(self) -> Result {
        let k = number(&self.k).map_err(|error| error.within("K"))?;
        let rows = self.rows.as_deref().map(number).transpose();
        let rows = rows.map_err(|error| error.within("--rows"))?;
        let counter = self.limits.counter();
        let formula = match rows {
            Some(rows) => watched("count", &self.watch, |watch| {
                crate::Formula::for_rows_with(k, rows, &counter, watch)
            })?,
            None if self.derive => watched("derivation", &self.watch, |watch| {
                crate::Formula::derive_with(k, &counter, watch)
            })?,
            None => crate::Formula::stored(k)?,
        };
        let (mut out, for_rows) = (io::stdout(), rows.zip(formula.polynomial()));
        match self.format {
            FormulaFormat::Text => {
                writeln!(out, "{formula}")?;
                if let Some((_, polynomial)) = for_rows {
                    let from = polynomial.holds_from();
                    note(format_args!("from n = {from} on, the count is {polynomial}"));
                }
            }
            FormulaFormat::Json => {
                let (above, below) = (list(&formula.numerator()), list(&formula.denominator()));
                write!(out, r#"{{"k":{k},"numerator":{above},"denominator":{below}"#)?;
                if let Some((rows, polynomial)) = for_rows {
                    let (terms, from) = (list(polynomial.coefficients()), polynomial.holds_from());
                    write!(out, r#","rows":{rows},"polynomial":{terms},"from":{from}"#)?;
                }
                writeln!(out, "}}")?;
            }
        }
        Ok(())
    }
}

/// Coefficients as a JSON list of strings. The polynomial 0 has none, and is written with one.
fn list(coefficients: &[impl ToString]) -> String {
    let mut decimals: Vec<_> = coefficients.iter().map(ToString::to_string).collect();
    decimals.resize(decimals.len().max(1), "0".into());
    format!(r#"["{}"]"#, decimals.join(r#"",""#))
}
