//! `queencount audit FILE...`

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use crate::cli::args::{LimitArgs, SeedArgs, checkpoint_file};
use crate::cli::failure::{Failure, Result};
use crate::cli::note::note;
use crate::cli::watch::{WatchArgs, watched};
use crate::{ErrorKind, Kernel};

#[derive(clap::Args)]
pub struct AuditCommand {
    /// Checkpoints of one problem, in any order
    #[arg(required = true, value_name = "FILE", value_parser = checkpoint_file())]
    files: Vec<PathBuf>,
    /// Count N of their units again, drawn at random
    #[arg(long, value_name = "N", default_value = "20")]
    units: NonZeroUsize,
    #[command(flatten)]
    seed: SeedArgs,
    /// portable, avx2, avx512 or neon [default: one that did not count them]
    #[arg(long, value_name = "NAME")]
    kernel: Option<Kernel>,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    watch: WatchArgs,
}

impl AuditCommand {
    pub fn run(self) -> Result {
        let counter = self.kernel.into_iter().fold(self.limits.counter(), crate::Counter::kernel);
        let auditor =
            counter.plan_audit(&self.files)?.units(self.units.get()).seed(self.seed.seed());
        let audit = watched("audit", &self.watch, |hook| auditor.run_with(hook))?;
        note(format_args!("counted again with the {} kernel", audit.kernel()));
        let (agreed, disputes) = (audit.agreed(), audit.disputes());
        let printed = writeln!(io::stdout(), "{agreed} of {} units agree", agreed + disputes.len());
        if disputes.is_empty() {
            return Ok(printed?);
        }
        let places: Vec<_> = disputes.iter().map(ToString::to_string).collect();
        let message = format!("other subtotals come out for {}", places.join("; "));
        Err(Failure::new(ErrorKind::Mismatch, message)
            .and("delete such lines, and the count's own command counts those units again"))
    }
}
