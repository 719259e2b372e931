//! A program written against release 0.1.0: every public item, with its exact types.
//!
//! Never adapt it to a change in the library. `.ci/semver` also runs it against the release itself.

#![allow(deprecated, reason = "a deprecated item must keep working")]

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::iter::FusedIterator;
use std::ops::ControlFlow;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use queencount::read::{self, Cell};
use queencount::{
    Board, Count, Counter, Counts, Error, ErrorKind, Formula, Kernel, Method, Placement,
    Placements, Plan, Problem, Progress, Queens, Recount, Result, Shard, Square, Tally,
};

/// Compiles only if each type has all the traits.
macro_rules! implement {
    ($($type:ty),+ => $($traits:tt)+) => {
        const _: () = {
            const fn check<T: $($traits)+>() {}
            $(check::<$type>();)+
        };
    };
}

implement!(Cell, ErrorKind, Kernel, Method, Queens, Shard, Square => Copy + Eq + Hash);
implement!(Board, Count, Counts, Error, Formula, Placement, Problem => Clone + Eq);
implement!(Count, Placement => Hash);
implement!(Count, Shard, Square => Ord);
implement!(Counter, Tally => Clone);
implement!(Progress => Copy);
implement!(Count, Counter => Default);
implement!(Count, Formula, Kernel, Method, Queens, Recount<'_>, Shard, Square => Display);
implement!(Kernel, Method, Shard, Square => FromStr<Err = Error>);
implement!(Error => std::error::Error);
implement!(Placements => FusedIterator<Item = Placement>);
implement!(Placements, Plan, Recount<'_> => Debug + Send + Sync + Unpin);
implement!(
    Board, Cell, Count, Counter, Counts, Error, ErrorKind, Formula, Kernel, Method, Placement,
    Problem, Progress, Queens, Shard, Square, Tally
    => Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static
);

fn problem(side: u64, queens: Queens) -> Problem {
    Problem::new(Board::new(side, side).unwrap(), queens)
}

fn go_on(progress: Progress) -> ControlFlow<()> {
    let (fraction, _): (f64, Option<Duration>) = (progress.fraction(), progress.time_left());
    assert!((0.0..=1.0).contains(&fraction));
    ControlFlow::Continue(())
}

/// Each line stops compiling if `Count` gains a second `From` of an integer, or a `PartialEq` or
/// `PartialOrd` with another type.
#[test]
fn the_types_of_literals_are_inferred() -> Result<()> {
    let count: Count = queencount::count(4, 4)?;
    assert_eq!(count, Count::from(2));
    assert_eq!(Count::from(1 << 100).to_u128(), Some(1 << 100));
    assert!(count == 2.into() && count < 3.into() && count != Default::default());
    assert_eq!(format!("{count} {count:?} {count:>3}"), "2 2   2");
    assert!(Method::Split == "split".parse()? && Square::new(1, 2) == "r2c3".parse()?);
    Ok(())
}

#[test]
fn boards_and_problems() -> Result<()> {
    const CORNER: Square = Square::new(1, 2);
    const PLACE: (u64, u64) = (CORNER.row(), CORNER.col());
    assert_eq!((PLACE, CORNER.to_string().as_str()), ((1, 2), "r2c3"));

    let mut board = Board::new(4_u64, 5_u64)?;
    let (): () = board.block(Square::new(3, 4))?;
    let (): () = board.place(CORNER)?;
    assert_eq!((board.rows(), board.cols(), board.attack()), (4_u64, 5_u64, None));
    board.place(Square::new(2, 3))?;
    assert_eq!(board.attack(), Some((CORNER, Square::new(2, 3))));
    assert_eq!((board.blocked().len(), board.placed().len()), (1, 2));
    assert_eq!(board.placed().next(), Some(CORNER));

    let problem = Problem::new(board.clone(), Queens::Exactly(3_u64));
    assert_eq!((problem.board(), problem.queens()), (&board, Queens::Exactly(3)));
    assert!(!problem.is_unique() && problem.unique().is_unique());
    assert_eq!(format!("{} {} {}", Queens::Exactly(3), Queens::All, Queens::Total), "3 all total");
    Ok(())
}

#[test]
fn names_and_numbers_of_variants() -> Result<()> {
    let methods = [Method::Search, Method::Split, Method::Patterns, Method::Formula];
    assert_eq!(
        methods.map(|method| method.to_string()),
        ["search", "split", "patterns", "formula"]
    );
    assert_eq!(methods.map(|method| method as u8), [0, 1, 2, 3]);
    let kernels: [Kernel; 2] = ["portable".parse()?, "avx2".parse()?];
    assert_eq!(kernels, [Kernel::Portable, Kernel::Avx2]);
    assert_eq!(kernels.map(|kernel| kernel as u8), [0, 1]);
    assert_eq!(Kernel::available().next(), Some(Kernel::Portable));
    assert_eq!([Cell::Free, Cell::Blocked, Cell::Queen].map(|cell| cell as u8), [0, 1, 2]);

    use ErrorKind::{Incomplete, Input, Mismatch, OutOfReach, Write};
    let kinds = [Mismatch, Input, OutOfReach, Incomplete, Write];
    assert_eq!(kinds.map(|kind| kind as u8), [0, 1, 2, 3, 4]);
    let refused: Result<Method, Error> = "guess".parse();
    assert_eq!(refused.map_err(|error| error.kind()), Err(Input));
    Ok(())
}

#[test]
fn a_plan_runs_and_is_recounted() -> Result<()> {
    /// The lifetime is part of the name, and can be shortened.
    fn recount<'long: 'short, 'short>(plan: &'long Plan) -> Result<Recount<'short>> {
        let recount: Recount<'long> = plan.recount()?;
        Ok(recount)
    }

    let counter = Counter::new().threads(1_usize).memory(1_u64 << 30);
    let counter = counter.method(Method::Search).kernel(Kernel::Portable);
    let plan: Plan = counter.plan(&problem(6, Queens::All))?;
    assert_eq!((plan.method(), plan.kernel()), (Method::Search, Kernel::Portable));
    let (threads, units, seconds, memory): (usize, usize, f64, u64) =
        (plan.threads(), plan.units(), plan.seconds(), plan.memory());
    assert!(threads == 1 && units > 0 && seconds > 0.0 && memory <= 1 << 30);

    let counts: Counts = plan.run()?;
    assert_eq!((counts.get(6_u64), counts.get(7)), (Some(&4.into()), None));
    let second: Option<(u64, &Count)> = counts.iter().nth(1);
    assert_eq!((second, counts.total()), (Some((1, &36.into())), 2635.into()));

    // The hook need not be `Send` or `'static`.
    let (calls, recount) = (std::rc::Rc::new(std::cell::Cell::new(0)), recount(&plan)?);
    let watch = |progress| {
        calls.set(calls.get() + 1);
        go_on(progress)
    };
    assert_eq!(plan.run_with(watch)?.counts()?, counts);
    let (): () = recount.check(&counts, watch)?;
    assert!(calls.get() >= 2 && recount.seconds() >= 0.0_f64 && !recount.to_string().is_empty());
    let stopped = plan.run_with(|_| ControlFlow::Break(()));
    assert_eq!(stopped.unwrap_err().kind(), ErrorKind::Incomplete);
    Ok(())
}

#[test]
fn shards_are_saved_and_added_up() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    let files: [PathBuf; 3] = ["0", "1", "whole"].map(|name| folder.path().join(name));
    let (problem, counter) =
        (problem(11, Queens::Exactly(11)), Counter::new().method(Method::Split));
    let shards: [Shard; 2] = [Shard::new(0_usize, 2_usize)?, "1/2".parse()?];
    assert_eq!((shards[1].index(), shards[1].of(), shards[1].to_string()), (1, 2, "1/2".into()));

    let tally: Tally = counter.plan_shard(&problem, shards[0], &files[0])?.run_with(go_on)?;
    assert_eq!((tally.problem(), tally.method()), (&problem, Method::Split));
    assert_eq!(tally.missing_shards(), &shards[1..]);
    assert_eq!(tally.counts().unwrap_err().kind(), ErrorKind::Incomplete);

    counter.plan_shard(&problem, shards[1], files[1].to_str().unwrap())?.run_with(go_on)?;
    let merged = Tally::read(files[..2].iter().map(Path::new))?;
    let (fraction, _): (f64, Duration) = (merged.fraction(), merged.time_spent());
    assert_eq!(fraction, 1.0);
    assert_eq!(merged.counts()?.total(), 2680.into());
    assert_eq!(counter.plan_resumable(&problem, files[2].clone())?.run()?, merged.counts()?);
    Ok(())
}

#[test]
fn placements_outlive_their_problem() -> Result<()> {
    let placements: Placements = queencount::list(&problem(4, Queens::Exactly(4)))?;
    let placements: Vec<Placement> = placements.collect();
    let first: &[Square] = placements[0].queens();
    assert_eq!(first.iter().map(|queen| queen.col()).collect::<Vec<_>>(), [1, 3, 0, 2]);
    assert_eq!((placements.len(), placements[0].attack()), (2, None::<(Square, Square)>));
    Ok(())
}

#[test]
fn formulas() -> Result<()> {
    let formula: Formula = Formula::stored(1_u64)?;
    assert_eq!(Formula::derive(1_u64, 1_usize)?, formula);
    let (numerator, denominator): (Vec<String>, Vec<String>) =
        (formula.numerator(), formula.denominator());
    assert_eq!((numerator.join(" "), denominator.join(" ")), ("0 1 1".into(), "1 -3 3 -1".into()));
    assert!(formula.to_string().contains('x'));
    Ok(())
}

#[test]
fn readers() -> Result<()> {
    /// What a reader returns may go to another thread, if its input may.
    fn sent<T: Send>(iterator: T) -> T {
        iterator
    }

    let mut notes = Vec::new();
    let note = |text: &str| notes.push(text.to_owned());
    let boards: Vec<Board> = read::boards("*..\n...\n..Q\n".as_bytes(), Some(Cell::Blocked), note)?;
    assert_eq!((boards.len(), boards[0].blocked().len(), boards[0].placed().len()), (1, 1, 1));

    let placements = sent(read::placements("2 4 1 3\n1 2\n".as_bytes(), None, |_| ()));
    let placements = placements.collect::<Result<Vec<Placement>>>()?;
    assert_eq!(
        placements.iter().map(|one| one.attack().is_some()).collect::<Vec<_>>(),
        [false, true]
    );

    let queries = sent(read::queries("8 3\n".as_bytes())).collect::<Result<Vec<Problem>>>()?;
    assert_eq!(queries, [problem(8, Queens::Exactly(3))]);
    Ok(())
}
