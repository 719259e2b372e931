//! Keeps to `--timeout` between counts too: while input is awaited, and in an endless family.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{iter, thread};

use crate::ErrorKind;

use crate::cli::args::{LimitArgs, Many, ProblemArgs, Question, Scope};
use crate::cli::failure::{Failure, Result};
use crate::cli::watch::Deadline;

const POLL: Duration = Duration::from_millis(20);

/// How many questions may be read ahead, which spares a switch of threads for each.
const AHEAD: usize = 16;

pub fn check(deadline: Option<Deadline>) -> Result {
    if deadline.is_some_and(Deadline::has_passed) {
        return Err(Failure::new(ErrorKind::Incomplete, "out of time before the next count"));
    }
    Ok(())
}

/// The questions of `args`, which fail once the deadline has passed.
///
/// A read cannot be interrupted, so it is left to a thread that nobody waits for.
pub fn questions(
    args: ProblemArgs,
    limits: LimitArgs,
    deadline: Option<Deadline>,
) -> Result<(Scope, Many<'static, Question>)> {
    // The reading thread may outlive the command.
    let args: &'static ProblemArgs = Box::leak(Box::new(args));
    if deadline.is_none() {
        return args.questions(limits);
    }
    let (send_scope, scope) = mpsc::channel();
    let (send_question, questions) = mpsc::sync_channel(AHEAD);
    // A send fails only when the command has ended.
    let read = move || match args.questions(limits) {
        Ok((scope, mut questions)) => {
            drop(send_scope.send(Ok(scope)));
            questions.all(|question| send_question.send(question).is_ok());
        }
        Err(failure) => drop(send_scope.send(Err(failure))),
    };
    let no_thread = |why| Failure::new(ErrorKind::OutOfReach, format!("no thread starts: {why}"));
    let mut reader = Some(thread::Builder::new().spawn(read).map_err(no_thread)?);
    let scope = receive(&scope, deadline).expect("the reader sends a scope first")?;
    let questions = iter::from_fn(move || {
        let question = receive(&questions, deadline);
        if question.is_none() {
            // Input that ends in a panic must not look complete.
            reader.take()?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
        question
    });
    // The first question is left to its own count, which can say how far it came.
    let in_time = move |(index, question): (usize, Result<Question>)| {
        question.and_then(|question| check(deadline.filter(|_| index > 0)).map(|()| question))
    };
    Ok((scope, Box::new(questions.enumerate().map(in_time))))
}

/// The next item, or `None` at the end.
fn receive<T>(items: &Receiver<Result<T>>, deadline: Option<Deadline>) -> Option<Result<T>> {
    loop {
        match (items.recv_timeout(POLL), check(deadline)) {
            (Ok(item), _) => return Some(item),
            (Err(RecvTimeoutError::Disconnected), _) => return None,
            (Err(RecvTimeoutError::Timeout), Err(late)) => return Some(Err(late)),
            (Err(RecvTimeoutError::Timeout), Ok(())) => {}
        }
    }
}
