//! The counting command: `queencount BOARD [K]`.

use queencount::Problem;

use crate::args::{CounterArgs, ProblemArgs, Scope};
use crate::explain::explain;
use crate::failure::Result;
use crate::long;
use crate::print::{FormatArgs, Printer};

#[derive(clap::Args)]
pub struct Count {
    #[command(flatten)]
    pub problem: ProblemArgs,
    /// Count once the placements that are turns or mirrors of each other
    #[arg(long)]
    unique: bool,
    #[command(flatten)]
    output: FormatArgs,
    /// Print the method and the estimated time and memory; count nothing
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    counter: CounterArgs,
    #[command(flatten)]
    long: long::Options,
}

impl Count {
    pub fn run(self) -> Result {
        let (scope, problems) = self.problem.problems()?;
        let problems = problems.map(|problem| match self.unique {
            true => problem.map(Problem::unique),
            false => problem,
        });
        if self.explain { self.explain(scope, problems) } else { self.count(scope, problems) }
    }

    fn explain(&self, scope: Scope, problems: impl Iterator<Item = Result<Problem>>) -> Result {
        let counter = self.counter.counter();
        problems.enumerate().try_for_each(|(index, problem)| {
            let problem = problem?;
            let plan = long::plan(&counter, &problem, &self.long, scope)?;
            Ok(explain(&problem, &plan, index == 0)?)
        })
    }

    fn count(&self, scope: Scope, mut problems: impl Iterator<Item = Result<Problem>>) -> Result {
        let counter = self.counter.counter();
        let mut printer = Printer::new(self.output.format, self.problem.is_range());
        let counted = problems.try_for_each(|problem| {
            let problem = problem?;
            match long::count(&counter, &problem, &self.long, scope)? {
                Some(answer) => printer.print(&problem, &answer),
                None => Ok(()),
            }
        });
        // The answers before a failure stand, so they are closed off properly too.
        let finished = printer.finish();
        counted.and(finished)
    }
}
