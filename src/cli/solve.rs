//! `queencount solve BOARD... [K]`

use std::io::{self, Write};

use crate::{Counter, Placement, Problem};

use crate::cli::args::{LimitArgs, MaximalArg, ProblemArgs, Question, Scope};
use crate::cli::failure::{Failure, Result, no_placement};
use crate::cli::print::{PlacementFormatArgs, Shown};
use crate::cli::watch::{WatchArgs, stopping, watched};

#[derive(clap::Args)]
#[command(mut_arg("board", |board| board.required(true)))]
pub struct Solve {
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    maximal: MaximalArg,
    /// Another seed gives another placement
    #[arg(long, value_name = "S", default_value = "0")]
    seed: u64,
    #[command(flatten)]
    format: PlacementFormatArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    watch: WatchArgs,
}

impl Solve {
    pub fn run(self) -> Result {
        let (counter, (scope, questions)) =
            (self.limits.counter(), self.problem.questions(self.limits)?);
        if scope == Scope::Many && !self.format.is_text() {
            return Err(Failure::input("several boards get a line each, so --format must be text"));
        }
        let mut are_all_solved = true;
        for question in stopping::in_time(questions, "") {
            let question = question?;
            if question.is_range_of_k() {
                return Err(Failure::input(
                    "solving needs a number of queens, not a range of them",
                ));
            }
            let Question { problem, label, .. } = question;
            let problem = self.maximal.apply(problem);
            let mut printer = self.format.printer(&problem, Shown::Any)?;
            let found = self.solve(&problem, &counter);
            let found = found.map_err(|failure| label.iter().fold(failure, Failure::within))?;
            label.iter().try_for_each(|label| write!(io::stdout(), "{label} "))?;
            match &found {
                Some(placement) => printer.print(placement)?,
                None if scope == Scope::One => return Err(no_placement()),
                None => writeln!(io::stdout(), "none")?,
            }
            printer.finish()?;
            are_all_solved &= found.is_some();
        }
        if are_all_solved { Ok(()) } else { Err(Failure::with_code(1, "")) }
    }

    fn solve(&self, problem: &Problem, counter: &Counter) -> Result<Option<Placement>> {
        let solver = counter.plan_solution(problem)?.seed(self.seed);
        watched("search", &self.watch, |hook| solver.run_with(hook))
    }
}
