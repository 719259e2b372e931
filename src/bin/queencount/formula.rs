//! `queencount formula K`

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::thread::available_parallelism;

use crate::args::number;
use crate::failure::Result;

#[derive(clap::Args)]
#[command(
    after_help = "It is the sum of T(n,K) x^n over all n, where T(n,K) is the count on n x n.
The formulas are fitted and cross-checked, not proved."
)]
pub struct Formula {
    /// The number of queens, up to 7
    #[arg(allow_negative_numbers = true)]
    k: String,
    /// Work it out afresh
    #[arg(long)]
    derive: bool,
    /// Derive on at most N threads [default: every core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// text, or json for the coefficients
    #[arg(long, default_value = "text", hide_default_value = true, hide_possible_values = true)]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

impl Formula {
    pub fn run(self) -> Result {
        let k = number(&self.k).map_err(|error| error.within("K"))?;
        let formula = if self.derive {
            let threads = self.threads.or_else(|| available_parallelism().ok());
            queencount::Formula::derive(k, threads.map_or(1, NonZeroUsize::get))?
        } else {
            queencount::Formula::stored(k)?
        };
        let text = match self.format {
            Format::Text => formula.to_string(),
            Format::Json => {
                let [above, below] = [formula.numerator(), formula.denominator()]
                    .map(|coefficients| coefficients.join(r#"",""#));
                format!(r#"{{"k":{k},"numerator":["{above}"],"denominator":["{below}"]}}"#)
            }
        };
        Ok(writeln!(io::stdout(), "{text}")?)
    }
}
