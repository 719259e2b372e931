//! The counting command: `queencount BOARD [K]`.

use queencount::{Problem, Queens};

use crate::args::{CounterArgs, ProblemArgs, Scope, UniqueArgs};
use crate::explain::explain;
use crate::failure::{Failure, Result};
use crate::long;
use crate::print::{Format, FormatArgs, Printer};

#[derive(clap::Args)]
pub struct Count {
    #[command(flatten)]
    pub problem: ProblemArgs,
    #[command(flatten)]
    unique: UniqueArgs,
    #[command(flatten)]
    output: FormatArgs,
    /// Print the plan and its estimates; count nothing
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
        let problems = problems.map(|problem| Ok(self.unique.apply(problem?)));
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
        let (format, is_range) = (self.output.format, self.problem.is_range());
        let mut printer = Printer::new(format, is_range);
        let counted = problems.try_for_each(|problem| {
            let problem = problem?;
            let has_axis = scope == Scope::One || is_range || problem.queens() == Queens::All;
            if format == Format::Svg && !has_axis {
                return Err(Failure::input("a chart needs a range of sizes, or all for K"));
            }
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
