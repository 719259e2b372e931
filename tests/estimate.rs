//! Estimates lie near known counts, as near as their errors say.
//!
//! To measure that share: `cargo test --release --test estimate -- --ignored --nocapture`.

#[cfg(feature = "cli")]
mod common;
mod oracle;

use std::ops::ControlFlow;

use oracle::{Grid, boards};
use queencount::{
    Board, Count, Counter, ErrorKind, Estimator, Figure, Piece, Problem, Queens, Square, Turn,
};

fn plain(rows: u64, cols: u64, k: u64) -> Problem {
    Problem::new(Board::new(rows, cols).unwrap(), Queens::Exactly(k))
}

fn estimator(problem: &Problem) -> Estimator {
    Counter::new().threads(1).plan_estimate(problem).unwrap()
}

fn published(n: u64, k: u64) -> (Problem, Count) {
    let start = format!("{n}\t{n}\t{k}\t");
    let mut rows = include_str!("published/counts.tsv").lines();
    let count = rows.find_map(|row| row.strip_prefix(&start)?.split('\t').next()).unwrap();
    (plain(n, n, k), count.parse().unwrap())
}

/// For n pieces on n x n.
fn published_variant(piece: Piece, surface: &str, n: u64) -> (Problem, Count) {
    let start = format!("{piece}\t{surface}\t{n}\t{n}\t{n}\tall\t");
    let mut rows = include_str!("published/variants.tsv").lines();
    let count = rows.find_map(|row| row.strip_prefix(&start)?.split('\t').next()).unwrap();
    let board = Board::new(n, n).unwrap().with_piece(piece);
    let board = if surface == "torus" { board.torus() } else { board };
    (Problem::new(board, Queens::Exactly(n)), count.parse().unwrap())
}

fn counted(problem: Problem) -> (Problem, Count) {
    let count = Counter::new().threads(1).plan(&problem).unwrap().run().unwrap().total();
    (problem, count)
}

/// By how many of its standard errors an estimate is above the count.
fn errors_off(figure: &Figure, count: &Count) -> f64 {
    assert!(figure.exact().is_none(), "{figure} is no estimate");
    (figure.ln() - count.ln()) / figure.ln_error()
}

#[test]
fn estimates_meet_their_error_and_lie_near_published_counts() {
    let (cases, mut offs) = ([published(22, 22), published(20, 10)], Vec::new());
    for ((problem, count), seed) in cases.iter().cycle().zip(0..12) {
        let figure = estimator(problem).error(0.1).seed(seed).run().unwrap();
        assert!(figure.ln_error() <= 0.1, "{figure}");
        offs.push(errors_off(&figure, count));
    }
    assert!(offs.iter().filter(|off| off.abs() <= 2.0).count() >= 10, "{offs:?}");
}

#[test]
fn estimates_of_variants_lie_near_published_counts() {
    let cases = [
        (Piece::SemiQueen, "plane", 21),
        (Piece::SemiQueen, "torus", 21),
        (Piece::Amazon, "plane", 26),
    ];
    for (piece, surface, n) in cases {
        let (problem, count) = published_variant(piece, surface, n);
        let figure = estimator(&problem).error(0.2).run().unwrap();
        assert!(errors_off(&figure, &count).abs() < 3.0, "{figure} for {count}");
    }
}

#[test]
fn a_vast_board_is_estimated_too() {
    // Queens hardly ever meet here, so this is the number of sets of 30 squares.
    let ln_sets: f64 = (1..=30).map(|queen| (1e36 / f64::from(queen)).ln()).sum();
    let side = 10_u64.pow(18);
    let figure = estimator(&plain(side, side, 30)).run().unwrap();
    assert!((figure.ln() - ln_sets).abs() < 1e-6 && figure.ln_error() > 0.0, "{figure}");
}

#[test]
fn small_boards_are_counted() {
    for grid in
        boards::random(1, 6).take(30).chain(boards::random(2, 6).take(10).flat_map(Grid::variants))
    {
        let figure = |queens| estimator(&Problem::new(grid.board(), queens)).run().unwrap();
        let counts = grid.counts();
        for (k, &count) in (0..).zip(counts.iter().chain(&[0])) {
            assert_eq!(figure(Queens::Exactly(k)).exact(), Some(&count.into()), "{grid:?}");
        }
        assert_eq!(figure(Queens::Total).exact(), Some(&counts.iter().sum::<u128>().into()));
    }
}

#[test]
fn one_seed_gives_one_figure() {
    for problem in [plain(40, 40, 30), plain(100, 200, 20)] {
        let figure = |threads, seed| {
            let estimator = Counter::new().threads(threads).plan_estimate(&problem).unwrap();
            estimator.error(0.2).seed(seed).run().unwrap()
        };
        assert_eq!(figure(1, 1), figure(3, 1));
        assert_ne!(figure(1, 1), figure(1, 2));
    }
}

#[test]
fn a_stopped_estimate_is_a_figure_only_on_enough_evidence() {
    let stop_at = |share: f64| {
        let problem = plain(40, 40, 30);
        let estimator = estimator(&problem).error(1e-4);
        estimator.run_with(|progress| {
            let is_due = share == 0.0 || progress.fraction() >= share;
            if is_due { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })
    };
    assert_eq!(stop_at(0.0).unwrap_err().kind(), ErrorKind::Incomplete);
    // An error of 10% is a millionth of the way to 0.01%.
    assert!((1e-4..=0.1).contains(&stop_at(1e-6).unwrap().ln_error()));
}

#[test]
fn bad_settings_are_refused() {
    for error in [0.0, -1.0, f64::NAN] {
        let outcome = estimator(&plain(8, 8, 8)).error(error).run();
        assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Input);
    }
    let classes = Counter::new().plan_estimate(&plain(8, 8, 8).unique());
    assert_eq!(classes.unwrap_err().kind(), ErrorKind::Input);
    let symmetric = Counter::new().plan_estimate(&plain(8, 8, 8).symmetric(Turn::Half));
    assert_eq!(symmetric.unwrap_err().kind(), ErrorKind::Input);
}

#[cfg(feature = "cli")]
#[test]
fn the_command() {
    use common::run;

    let line = run("estimate 40 20 --seed 1").stdout;
    assert!(line.contains("e37") && line.contains(" +- ") && line.ends_with("%\n"), "{line}");
    run("estimate 40 20 --seed 1 --error 0.05 --threads 3").prints(&line);
    let json = run("estimate 40 20 --error 2% --format json").stdout;
    let records: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert!(records[0]["ln"].as_f64() > Some(86.0) && records[0].get("count").is_none());
    assert!((1e-3..=0.02).contains(&records[0]["ln_error"].as_f64().unwrap()));

    run("estimate 8").prints("92\n").says("exact");
    run("estimate 1000 --torus").prints("0\n").says("exact");
    run("estimate 2..3 all").prints("2 0 1\n2 1 4\n2 2 0\n3 0 1\n3 1 9\n3 2 8\n3 3 0\n");
    run("estimate 1 --format csv").prints("rows,cols,k,ln,ln_error,count\n1,1,1,0.0,0.0,1\n");
    let none = r#"[{"rows":3,"cols":3,"k":3,"ln":null,"ln_error":0.0,"count":"0"}]"#;
    run("estimate 3 --format json").prints(&format!("{none}\n"));

    run("estimate 3000 --timeout 200ms").fails(4).says("too little evidence");
    run("estimate 1000000").fails(3).says("core-days");
    run("estimate 100000 100 --memory 64K").fails(3).says("memory");
    for error in ["5", "0%", "NaN", "x"] {
        run(&format!("estimate 100 --error {error}")).fails(2).says("5%");
    }
}

fn with_holes(side: u64, percent: u8, placed: &[Square], k: u64) -> Problem {
    let (mut board, mut rng) = (Board::new(side, side).unwrap(), fastrand::Rng::with_seed(side));
    placed.iter().for_each(|&queen| board.place(queen).unwrap());
    for square in (0..side * side).map(|index| Square::new(index / side, index % side)) {
        if rng.u8(..100) < percent && !board.is_placed(square) {
            board.block(square).unwrap();
        }
    }
    Problem::new(board, Queens::Exactly(k))
}

#[test]
#[ignore = "takes about twenty minutes"]
fn about_95_percent_lie_within_two_errors() {
    let full = (20..=27).map(|n| published(n, n)).collect();
    let fewer = vec![
        published(18, 9),
        published(20, 10),
        counted(plain(17, 17, 14)),
        counted(plain(14, 18, 14)),
    ];
    let placed = [Square::new(0, 3), Square::new(9, 8)];
    let marked = [
        with_holes(18, 5, &[], 18),
        with_holes(19, 25, &[], 19),
        with_holes(16, 10, &[], 12),
        with_holes(20, 5, &placed, 20),
    ];
    let variants = [
        (Piece::SemiQueen, "plane", 21),
        (Piece::SemiQueen, "torus", 21),
        (Piece::Amazon, "plane", 24),
    ];
    let variants = variants.map(|(piece, surface, n)| published_variant(piece, surface, n)).into();
    let groups: [(_, Vec<_>); 4] = [
        ("k = n", full),
        ("k < n", fewer),
        ("holes", marked.map(counted).into()),
        ("variants", variants),
    ];
    // The default error, and one so large that the runs end on the least evidence that is allowed.
    for error in [0.05, 0.5] {
        let (mut all, mut seeds) = (Vec::new(), (1000.0 * error) as u64 * 1000..);
        for (name, cases) in &groups {
            let mut offs = Vec::new();
            for ((problem, count), seed) in cases.iter().cycle().zip(seeds.by_ref()).take(200) {
                let figure = estimator(problem).error(error).seed(seed).run().unwrap();
                offs.extend(figure.exact().is_none().then(|| errors_off(&figure, count)));
            }
            report(name, error, &offs);
            all.extend(offs);
        }
        assert!(all.len() >= 200 && (0.92..0.98).contains(&report("all", error, &all)));
    }
}

/// Prints and returns the share within two errors.
fn report(name: &str, error: f64, offs: &[f64]) -> f64 {
    let runs = offs.len() as f64;
    let share = offs.iter().filter(|off| off.abs() <= 2.0).count() as f64 / runs;
    let mean = offs.iter().sum::<f64>() / runs;
    let worst = offs.iter().fold(0.0, |worst, off| off.abs().max(worst));
    println!(
        "{name}, to {error}: {runs} runs, {share:.3} within 2, mean {mean:+.2}, worst {worst:.1}"
    );
    share
}
