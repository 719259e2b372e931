//! Samples are valid, uniform over the oracle's placements, and the same on any threads.

#[cfg(feature = "cli")]
mod common;
mod oracle;

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use oracle::{Grid, Line, boards};
use queencount::{Board, Counter, ErrorKind, Placement, Problem, Queens, Sampler, Square, Turn};

fn sampler(grid: &Grid, queens: Queens) -> Sampler {
    Counter::new().threads(1).plan_sample(&Problem::new(grid.board(), queens)).unwrap()
}

fn lines(grid: &Grid, placements: Vec<Placement>) -> impl Iterator<Item = Line> {
    let cell = |queen: &Square| (queen.row(), queen.col());
    placements.into_iter().map(move |placement| grid.line(placement.queens().iter().map(cell)))
}

fn placements(grid: &Grid, queens: Queens) -> Vec<Line> {
    let mut all = grid.placements();
    if let Queens::Exactly(k) = queens {
        all.retain(|line| oracle::queens(line) as u64 == k);
    }
    all
}

/// Pearson's chi-square against equal chances, in standard deviations above its mean.
fn misfit<T: Ord>(outcomes: impl IntoIterator<Item = T>, drawn: impl Iterator<Item = T>) -> f64 {
    let mut seen: BTreeMap<T, f64> = outcomes.into_iter().map(|outcome| (outcome, 0.0)).collect();
    drawn.for_each(|outcome| *seen.get_mut(&outcome).expect("it is a placement") += 1.0);
    let (expected, freedom) = (seen.values().sum::<f64>() / seen.len() as f64, seen.len() - 1);
    let chi_square: f64 = seen.values().map(|seen| (seen - expected).powi(2) / expected).sum();
    (chi_square - freedom as f64) / (2.0 * freedom.max(1) as f64).sqrt()
}

/// A board with about this many holes and with these queens, and its 15 to 100 placements.
fn with_holes(mut grid: Grid, percent: u8, queens: Queens) -> (Grid, Vec<Line>) {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..100 {
        let is_hole = |cell: &_| rng.u8(..100) < percent && !grid.placed.contains(cell);
        grid.blocked = grid.cells().filter(is_hole).collect();
        let all = placements(&grid, queens);
        if (15..=100).contains(&all.len()) {
            return (grid, all);
        }
    }
    panic!("no board like {grid:?} has a handy number of placements")
}

#[test]
fn samples_pass_a_chi_square_test_on_boards_with_holes() {
    let with_queen = Grid { placed: [(1, 2)].into(), ..Grid::plain(7, 8) };
    // Roomy and tight, full and not, so that each method has its turn.
    let cases = [
        (Grid::plain(5, 5), 25, Queens::Exactly(3)),
        (Grid::plain(8, 8), 82, Queens::Exactly(3)),
        (Grid::plain(9, 9), 12, Queens::Exactly(9)),
        (Grid::plain(10, 11), 50, Queens::Exactly(10)),
        (with_queen, 20, Queens::Exactly(6)),
        (Grid::plain(4, 4), 15, Queens::Total),
    ];
    for (grid, percent, queens) in cases {
        let (grid, all) = with_holes(grid, percent, queens);
        let drawn = sampler(&grid, queens).count(100 * all.len()).seed(1).run().unwrap();
        let misfit = misfit(all, lines(&grid, drawn));
        assert!(misfit.abs() < 3.5, "{misfit} for {queens} on {grid:?}");
    }
}

#[test]
fn samples_of_every_variant_pass_it_too() {
    let with_queen = Grid { placed: [(1, 2)].into(), ..Grid::plain(8, 8) };
    let cases = [(Grid::plain(6, 6), 2), (Grid::plain(4, 8), 2), (with_queen, 4)];
    let roomy = cases
        .into_iter()
        .flat_map(|(grid, k)| grid.variants().map(move |grid| (grid, Queens::Exactly(k))));
    let any = Grid::plain(4, 4).variants().map(|grid| (grid, Queens::Total));
    // The least square boards that each variant fills in enough ways.
    let full = Grid::plain(0, 0)
        .variants()
        .zip([7, 5, 5, 11, 11])
        .map(|(grid, side)| (Grid { rows: side, cols: side, ..grid }, Queens::Exactly(side)));
    let mut rng = fastrand::Rng::with_seed(1);
    for (mut grid, queens) in roomy.chain(any).chain(full) {
        // The listing is the oracle's, and is far quicker on a full board.
        let listed = |grid: &Grid| queencount::list(&Problem::new(grid.board(), queens)).unwrap();
        while listed(&grid).nth(30).is_some() {
            let cell = (rng.u64(..grid.rows), rng.u64(..grid.cols));
            grid.blocked.extend(Some(cell).filter(|cell| !grid.placed.contains(cell)));
        }
        let all = if grid.rows < 10 {
            placements(&grid, queens)
        } else {
            lines(&grid, listed(&grid).collect()).collect()
        };
        assert!(all.len() >= 10, "{queens} on {grid:?}");
        let drawn = sampler(&grid, queens).count(20 * all.len()).seed(1).run().unwrap();
        let exact = misfit(all.clone(), lines(&grid, drawn));
        assert!(exact.abs() < 3.5, "{exact} for {queens} on {grid:?}");
        if matches!(queens, Queens::Exactly(4 | 5)) {
            let chain = Counter::new()
                .threads(1)
                .plan_approximate_sample(&Problem::new(grid.board(), queens));
            let drawn = chain.unwrap().count(5 * all.len()).run().unwrap();
            assert!(misfit(all, lines(&grid, drawn)) < 3.5, "the chain for {queens} on {grid:?}");
        }
    }
}

#[test]
fn a_long_torus_with_no_placement_gives_none() {
    // The diagonals that these two leave cross only in their own columns.
    let mut board = Board::new(4 << 40, 4).unwrap().torus();
    for (row, col) in [(0, 0), (7, 2)] {
        board.place(Square::new(row, col)).unwrap();
    }
    assert_eq!(board.attack(), None);
    let problem = Problem::new(board, Queens::Exactly(3));
    assert_eq!(Counter::new().plan_sample(&problem).unwrap().run(), Ok(Vec::new()));
}

#[test]
fn that_test_catches_a_small_bias() {
    // Every other placement comes a fifth more often.
    let mut rng = fastrand::Rng::with_seed(1);
    let draws = std::iter::repeat_with(|| (rng.u32(..100), rng.u32(..6)));
    let biased = draws.filter(|&(outcome, luck)| outcome % 2 == 0 || luck > 0).map(|draw| draw.0);
    assert!(misfit(0..100, biased.take(100 * 100)) > 3.5);
}

#[test]
fn neighbours_in_a_sample_and_neighbouring_seeds_are_independent() {
    let (grid, queens) = (Grid::plain(5, 5), Queens::Exactly(5));
    let all = placements(&grid, queens);
    let pairs =
        || all.iter().flat_map(|one| all.iter().map(move |other| vec![one.clone(), other.clone()]));
    let one_seed = sampler(&grid, queens).count(6000).run().unwrap();
    let many_seeds = (0..1000).flat_map(|seed| sampler(&grid, queens).seed(seed).run().unwrap());
    for drawn in [one_seed, many_seeds.collect()] {
        let drawn: Vec<_> = lines(&grid, drawn).collect();
        assert!(misfit(pairs(), drawn.chunks(2).map(Vec::from)).abs() < 3.5);
    }
}

#[test]
fn any_board_gives_its_own_placements_or_none() {
    let variants = boards::random(2, 6).take(15).flat_map(Grid::variants);
    for grid in boards::plain(4).chain(boards::random(1, 7).take(60)).chain(variants) {
        let ks = (0..=grid.rows.min(grid.cols) + 1).map(Queens::Exactly);
        for queens in ks.chain([Queens::All]) {
            let (all, drawn) = (placements(&grid, queens), sampler(&grid, queens).count(3).run());
            let drawn: Vec<_> = lines(&grid, drawn.unwrap()).collect();
            assert_eq!(drawn.len(), if all.is_empty() { 0 } else { 3 }, "{queens} on {grid:?}");
            assert!(drawn.iter().all(|line| all.contains(line)), "{queens} on {grid:?}");
        }
    }
}

#[test]
fn one_seed_gives_one_sequence() {
    for (rows, cols, k) in [(12, 12, 12), (30, 40, 12), (1 << 40, 1 << 50, 30), (5, 1 << 40, 5)] {
        let problem = Problem::new(Board::new(rows, cols).unwrap(), Queens::Exactly(k));
        for make in [Counter::plan_sample, Counter::plan_approximate_sample] {
            let draw = |threads, count, seed| {
                let sampler = make(&Counter::new().threads(threads), &problem).unwrap();
                sampler.count(count).seed(seed).run().unwrap()
            };
            let drawn = draw(1, 40, 7);
            assert!(drawn.iter().all(|p| problem.check(p).unwrap().is_valid()));
            assert_eq!(draw(3, 40, 7), drawn);
            assert_eq!(draw(2, 5, 7), drawn[..5]);
            assert_ne!(draw(1, 5, 8), drawn[..5]);
        }
    }
}

#[test]
fn the_markov_chain_is_close_to_uniform() {
    let (grid, all) = with_holes(Grid::plain(7, 7), 10, Queens::Exactly(7));
    let problem = Problem::new(grid.board(), Queens::Exactly(7));
    let chain = Counter::new().threads(1).plan_approximate_sample(&problem).unwrap();
    let drawn = chain.count(30 * all.len()).run().unwrap();
    assert!(misfit(all, lines(&grid, drawn)) < 3.5);
}

#[test]
fn a_sample_can_be_stopped_or_refused() {
    let (grid, queens) = (Grid::plain(8, 8), Queens::Exactly(8));
    let (endless, mut calls) = (sampler(&grid, queens).count(usize::MAX), 0..1);
    let second_call =
        |_| calls.next().map_or(ControlFlow::Break(()), |_| ControlFlow::Continue(()));
    let stopped = endless.for_each(second_call, |_| ControlFlow::Continue(()));
    assert_eq!(stopped.unwrap_err().kind(), ErrorKind::Incomplete);

    let problem = Problem::new(grid.board(), queens);
    for refused in [problem.clone().unique(), problem.symmetric(Turn::Half)] {
        for make in [Counter::plan_sample, Counter::plan_approximate_sample] {
            assert_eq!(make(&Counter::new(), &refused).unwrap_err().kind(), ErrorKind::Input);
        }
    }
}

#[cfg(feature = "cli")]
#[test]
fn the_command() {
    use common::{feed, run};

    let drawn = run("sample 10 --count 20 --seed 1").stdout;
    assert_eq!(drawn.lines().count(), 20);
    assert_eq!(feed("check -", &drawn).code, Some(0));
    run("sample 10 --count 20 --seed 1 --threads 3").prints(&drawn);
    assert_ne!(run("sample 10 --count 20").stdout, run("sample 10 --count 20").stdout);
    run("sample 4 --place a2 --count 2 --format json").prints("[[2,4,1,3],\n[2,4,1,3]]\n");
    run("sample 8 --count 0").prints("");

    run("sample 3").fails(1).says("no placement");
    run("sample 3 --approximate").fails(1).says("no placement");
    run("sample 1000 --torus").fails(1).says("no placement");
    run("sample 100").fails(3).says("--approximate");
    run("sample 20 --memory 64K").fails(3).says("memory");
    run("sample 30 --timeout 1ms").fails(4).says("out of time");
    run("sample 4..5").fails(2).says("one problem");
    run("sample 8 all --approximate").fails(2).says("number of queens");

    let chained = run("sample 100 --approximate");
    assert_eq!(chained.stderr, "");
    assert_eq!(feed("check -", &chained.stdout).code, Some(0));
}
