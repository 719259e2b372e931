//! The planner's limits on memory, time and threads, and its choice of a second route.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::time::Duration;

use queencount::{Board, Counter, ErrorKind, Method, Problem, Progress, Queens, Shard};

fn problem(n: u64, queens: Queens) -> Problem {
    Problem::new(Board::new(n, n).unwrap(), queens)
}

#[test]
fn short_memory_costs_time_then_threads_and_never_changes_the_method() {
    let row = problem(19, Queens::All);
    let plan = |bytes| Counter::new().threads(4).memory(bytes).plan(&row);
    let [roomy, tight, tighter] = [u64::MAX, 100 << 20, 32 << 20].map(|bytes| plan(bytes).unwrap());
    assert_eq!([&roomy, &tight, &tighter].map(|plan| plan.threads()), [4, 4, 1]);
    assert!(tight.memory() <= 100 << 20 && tight.seconds() > roomy.seconds());
    assert_eq!(tighter.method(), roomy.method());

    let error = plan(8 << 20).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::OutOfReach);
    assert!(error.to_string().contains("MiB of memory"), "{error}");
}

#[test]
fn the_records_in_reach_fit_in_two_gigabytes() {
    let rows = [23, 24].map(|n| problem(n, Queens::All));
    for problem in [28, 29, 30].map(|n| problem(n, Queens::Exactly(n))).iter().chain(&rows) {
        let plan = Counter::new().memory(2 << 30).threads(2).plan(problem).unwrap();
        assert_eq!((plan.method(), plan.threads()), (Method::Split, 2));
        assert!(plan.memory() <= 2 << 30);
    }
}

#[test]
fn a_little_speed_is_not_worth_terabytes() {
    let problem = Problem::new(Board::new(31, 32).unwrap(), Queens::Exactly(8));
    let plan = Counter::new().memory(u64::MAX).threads(1).plan(&problem);
    assert_eq!(plan.unwrap().method(), Method::Split);
}

#[test]
fn the_limit_on_time_is_for_one_run_or_shard() {
    let (row, search) = (problem(22, Queens::All), Counter::new().method(Method::Search));
    let error = search.plan(&row).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::OutOfReach);
    assert!(error.to_string().contains("core-years, over the limit of 100"), "{error}");

    let folder = tempfile::tempdir().unwrap();
    let shard = search.plan_shard(&row, Shard::new(7, 1000).unwrap(), folder.path().join("7"));
    assert!(shard.unwrap().seconds() < 100.0 * 365.25 * 86_400.0);
}

#[test]
fn hopeless_problems_are_refused() {
    for hopeless in [problem(1000, Queens::Exactly(500)), problem(40, Queens::All)] {
        assert_eq!(Counter::new().plan(&hopeless).unwrap_err().kind(), ErrorKind::OutOfReach);
    }
    for n in [50, 100, 200] {
        let error = Counter::new().plan(&problem(n, Queens::Exactly(n))).unwrap_err();
        assert!(error.to_string().contains("at least a million core-years"), "{error}");
    }
    let no_threads = Counter::new().threads(0).plan(&problem(8, Queens::All));
    assert_eq!(no_threads.unwrap_err().kind(), ErrorKind::Input);
}

#[test]
fn threads_change_no_count_and_a_tiny_job_takes_one() {
    assert_eq!(Counter::new().plan(&problem(6, Queens::All)).unwrap().threads(), 1);
    for threads in [1, 2, 7, usize::MAX] {
        let counter = Counter::new().method(Method::Search).threads(threads);
        let plan = counter.plan(&problem(13, Queens::Exactly(13))).unwrap();
        assert_eq!(plan.threads(), threads.min(plan.units()));
        assert_eq!(plan.run().unwrap().total().to_string(), "73712");
    }
}

#[test]
fn a_recount_takes_the_most_independent_route_that_is_affordable() {
    let route = |method, n, queens| {
        let plan = Counter::new().method(method).plan(&problem(n, queens)).unwrap();
        plan.recount().map(|recount| recount.to_string()).map_err(|error| error.kind())
    };
    assert_eq!(route(Method::Split, 8, Queens::All).unwrap(), "by formula");
    assert_eq!(route(Method::Split, 9, Queens::All).unwrap(), "by search");
    for n in 15..=20 {
        assert_eq!(
            route(Method::Split, n, Queens::All).unwrap(),
            "by the twin scheme split-twin-1"
        );
    }
    let by_formula = |n, k| route(Method::Formula, n, Queens::Exactly(k));
    assert!(!by_formula(12, 4).unwrap().contains("patterns"));
    assert_eq!(by_formula(300, 4).unwrap(), "by patterns");
    assert_eq!(by_formula(1_000_000_000_000_000_000, 7), Err(ErrorKind::OutOfReach));
}

#[test]
fn a_recount_outlives_its_plan_and_stops_when_asked() {
    let plan = Counter::new().plan(&problem(9, Queens::All)).unwrap();
    let (counts, recount) = (plan.run().unwrap(), plan.recount().unwrap());
    drop(plan);
    recount.check(&counts, |_| ControlFlow::Continue(())).unwrap();
    let stopped = recount.check(&counts, |_| ControlFlow::Break(()));
    assert_eq!(stopped.unwrap_err().kind(), ErrorKind::Incomplete);
}

#[test]
fn the_second_route_agrees_with_the_first_and_with_nothing_else() {
    // Only strip counts this board soon, and the second route is then all that is left.
    let mut board = Board::new(8, 40).unwrap();
    board.block(queencount::Square::new(0, 0)).unwrap();
    board.block(queencount::Square::new(7, 39)).unwrap();
    let placements = Problem::new(board, Queens::All);
    let plans = [placements.clone(), placements.unique()].map(|p| Counter::new().plan(&p).unwrap());
    let counts = [0, 1].map(|index| plans[index].run().unwrap());
    for (index, plan) in plans.iter().enumerate() {
        let recount = plan.recount().unwrap();
        assert!(recount.to_string().starts_with("with a queen on r1c2"), "{recount}");
        let check = |counts| recount.check(counts, |_| ControlFlow::Continue(()));
        check(&counts[index]).unwrap();
        assert_eq!(check(&counts[1 - index]).unwrap_err().kind(), ErrorKind::Mismatch);
    }
}

thread_local!(static READINGS: Cell<u32> = const { Cell::new(0) });

/// One thread, and a clock that gains 30 ms at each reading, so that no test waits.
fn alone() -> Counter {
    READINGS.set(1);
    Counter::new().threads(4).on_this_thread(|| {
        assert!(READINGS.get() > 0, "the clock is read on another thread");
        READINGS.replace(READINGS.get() + 1) * Duration::from_millis(30)
    })
}

#[test]
fn the_callers_thread_alone_gives_the_same_answers() {
    let answers = |counter: Counter| {
        let (ten, go_on) = (problem(10, Queens::Exactly(10)), |_| ControlFlow::Continue(()));
        let counts = |method| {
            let plan = counter.clone().method(method).plan(&problem(9, Queens::Exactly(5)));
            plan.unwrap().run_with(go_on).unwrap().counts().unwrap()
        };
        (
            [Method::Search, Method::Split, Method::Strip, Method::Patterns].map(counts),
            counter.plan_listing(&ten).unwrap().collect::<Vec<_>>(),
            counter.plan_solution(&problem(99, Queens::Exactly(99))).unwrap().run().unwrap(),
            counter.plan_sample(&ten).unwrap().count(50).run().unwrap(),
            counter.plan_heat_map(&ten).unwrap().run().unwrap(),
            counter.plan_estimate(&problem(24, Queens::Exactly(24))).unwrap().run().unwrap().ln(),
        )
    };
    assert_eq!(answers(alone()), answers(Counter::new().threads(2)));
}

#[test]
fn the_callers_thread_alone_calls_the_hook_and_stops() {
    /// The work is stopped at the hook's third call.
    #[track_caller]
    fn stops<T>(
        work: impl FnOnce(&mut dyn FnMut(Progress) -> ControlFlow<()>) -> queencount::Result<T>,
    ) {
        let mut calls = 0;
        let outcome = work(&mut |progress| {
            assert!(progress.fraction() < 1.0);
            calls += 1;
            if calls < 3 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        assert_eq!(
            (outcome.err().map(|error| error.kind()), calls),
            (Some(ErrorKind::Incomplete), 3)
        );
    }
    let (counter, queens) = (alone(), |n| problem(n, Queens::Exactly(n)));
    for method in [Method::Search, Method::Split] {
        let plan = counter.clone().method(method).plan(&queens(20)).unwrap();
        assert_eq!(plan.threads(), 1);
        stops(|hook| plan.run_with(hook));
    }
    stops(|hook| counter.plan_heat_map(&queens(20))?.run_with(hook));
    stops(|hook| counter.plan_sample(&queens(16))?.count(usize::MAX).run_with(hook));
    stops(|hook| counter.plan_estimate(&queens(200))?.error(1e-6).run_with(hook));
    stops(|hook| counter.plan_solution(&queens(100_000))?.run_with(hook));
    stops(|hook| {
        let mut placements = counter.plan_listing(&queens(20))?;
        while placements.next_with(&mut *hook)?.is_some() {}
        Ok(())
    });
}
