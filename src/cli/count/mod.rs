//! The counting command: `queencount BOARD [K]`.

mod contest;
mod sharing;

use std::io::{Write, stdin, stdout};
use std::ops::RangeInclusive;

use crate::{Counter, Method, Plan, Problem, read};

use crate::cli::advice;
use crate::cli::args::{CounterArgs, Input, ProblemArgs, Question, Scope, UniqueArgs};
use crate::cli::explain::{Explainer, duration};
use crate::cli::failure::Result;
use crate::cli::long;
use crate::cli::note::note;
use crate::cli::print::{Answer, Format, FormatArgs, Printer};
use crate::cli::watch::stopping;
use contest::Contest;
use sharing::{Plans, Sharing};

#[derive(clap::Args)]
pub struct CountCommand {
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

impl CountCommand {
    pub fn run(self) -> Result {
        let Self { problem, unique, output, explain, counter, long } = self;
        let sharing = Sharing::new(problem.longest());
        let (scope, questions) = problem.questions(counter.limits)?;
        long.admit(scope)?;
        let closing = if output.format == Format::Json { "]\n" } else { "" };
        let questions = stopping::in_time(questions, closing).map(|question| {
            question.map(|asked| Question { problem: unique.apply(asked.problem), ..asked })
        });
        let mut batch = Batch { counter: counter.counter(), options: long, scope, sharing };
        // What was printed before a failure stands, so it is closed off properly too.
        if explain {
            let mut explainer = Explainer::new(output.format);
            let explained = batch.explain(questions, &mut explainer);
            return explained.and(explainer.finish().map_err(Into::into));
        }
        let mut printer = Printer::new(output.format, scope == Scope::Many);
        let counted = batch.count(questions, &mut printer);
        counted.and(printer.finish())
    }
}

/// What the command does with no argument at all: it counts for each query on standard input.
pub fn answer_queries() -> Result {
    let (mut contest, counter, options) = (Contest::default(), Counter::new(), Default::default());
    let mut batch = Batch { counter, options, scope: Scope::Many, sharing: Sharing::new(None) };
    for query in read::queries(stdin().lock()) {
        let problem = query.map_err(|error| Input::stdin().failure(error))?;
        match contest.count(&problem) {
            Some(count) => writeln!(stdout(), "{count}")?,
            None => batch.count_query(problem)?,
        }
    }
    Ok(())
}

/// What the questions of one command have in common.
struct Batch {
    counter: Counter,
    options: long::Options,
    scope: Scope,
    sharing: Sharing,
}

impl Batch {
    fn explain(
        &mut self,
        questions: impl Iterator<Item = Result<Question>>,
        explainer: &mut Explainer,
    ) -> Result {
        for question in questions {
            let question = question?;
            let plans = Plans::new(&self.counter, &question, &self.options);
            if let Some(lengths) = self.sharing.sweep(&self.counter, &question, &plans) {
                let (board, time) = (question.problem.board(), duration(lengths.seconds()));
                let size = format!("{}x{}", board.rows(), board.cols());
                note(format_args!("from {size} on, one strip run would do for all: {time} of CPU"));
            }
            for plan in self.advised(&question, plans) {
                let plan = plan?;
                self.options.explain_recount(&plan)?;
                explainer.print(&question, &plan)?;
            }
        }
        Ok(())
    }

    fn count(
        &mut self,
        mut questions: impl Iterator<Item = Result<Question>>,
        printer: &mut Printer,
    ) -> Result {
        // Once a sweep has run, it holds the counts for this question and all that follow.
        let mut swept = None;
        questions.try_for_each(|question| {
            let question = question?;
            printer.admit(&question)?;
            if swept.is_none() {
                let plans = Plans::new(&self.counter, &question, &self.options);
                match self.sharing.sweep(&self.counter, &question, &plans) {
                    Some(lengths) => swept = Some(self.options.sweep(&lengths)?),
                    None => return self.count_alone(&question, plans, printer),
                }
            }
            let counts = swept.iter_mut().flatten().next().expect("a sweep reaches the last board");
            self.print_swept(&question, &Answer { counts, method: Method::Strip }, printer)
        })
    }

    #[inline(never)]
    fn count_query(&mut self, problem: Problem) -> Result {
        self.count(std::iter::once(Ok(problem.into())), &mut Printer::new(Format::Text, true))
    }

    /// The plans, where a refusal says what would work instead.
    fn advised(&self, question: &Question, plans: Plans) -> impl Iterator<Item = Result<Plan>> {
        plans.0.into_iter().zip(question.problems()).map(|(plan, problem)| {
            let plans = |counter: &Counter| long::plan(counter, &problem, &self.options).is_ok();
            plan.map_err(|failure| advice::for_count(failure, &problem, plans))
        })
    }

    fn count_alone(&self, question: &Question, plans: Plans, printer: &mut Printer) -> Result {
        let mut last = None;
        for plan in self.advised(question, plans) {
            let plan = plan?;
            last = long::count(&plan, &self.options, self.scope)?;
            let Some(answer) = &last else { return Ok(()) };
            printer.print_part(question, answered(question, plan.problem()), answer)?;
        }
        last.map_or(Ok(()), |answer| self.print_zeros(question, &answer, printer))
    }

    fn print_swept(&self, question: &Question, answer: &Answer, printer: &mut Printer) -> Result {
        for problem in question.problems() {
            self.options.verify(&self.counter, &problem, answer)?;
            printer.print_part(question, answered(question, &problem), answer)?;
        }
        self.print_zeros(question, answer, printer)
    }

    fn print_zeros(&self, question: &Question, answer: &Answer, printer: &mut Printer) -> Result {
        question.split_ks().1.try_for_each(|k| {
            stopping::check()?;
            printer.print_part(question, k..=k, answer)
        })
    }
}

/// The values of k for which `problem` answers `question`.
fn answered(question: &Question, problem: &Problem) -> RangeInclusive<u64> {
    problem.k().map_or_else(|| question.split_ks().0, |k| k..=k)
}
