//! The planner's limits on memory and time, and its choice of a second route.

use std::ops::ControlFlow;

use queencount::{Board, Counter, ErrorKind, Method, Problem, Queens, Shard};

fn problem(n: u64, queens: Queens) -> Problem {
    Problem::new(Board::new(n, n).unwrap(), queens)
}

#[test]
fn short_memory_costs_threads_and_never_changes_the_method() {
    let row = problem(17, Queens::All);
    let plan = |threads, bytes| Counter::new().threads(threads).memory(bytes).plan(&row);
    let roomy = plan(4, u64::MAX).unwrap();
    assert_eq!(roomy.threads(), 4);

    let tight = plan(4, roomy.memory() - 1).unwrap();
    assert_eq!((tight.threads(), tight.method()), (3, roomy.method()));

    let error = plan(4, plan(1, u64::MAX).unwrap().memory() - 1).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::OutOfReach);
    assert!(error.to_string().contains("MiB of memory"), "{error}");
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
        let words = "with a queen on r1c2 (split) plus with it blocked (split)";
        assert_eq!(route(Method::Split, n, Queens::All).unwrap(), words);
    }
    let by_formula = |n, k| route(Method::Formula, n, Queens::Exactly(k));
    assert!(!by_formula(12, 4).unwrap().contains("patterns"));
    assert!(by_formula(300, 4).unwrap().contains("not independent"));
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
