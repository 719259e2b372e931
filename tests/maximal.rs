//! Maximal placements, and the most and the fewest queens, against the oracle.

mod oracle;

use std::ops::ControlFlow::{Break, Continue};

use oracle::{Cell, Grid, HALF_TURN, Line, QUARTER_TURN, boards, queens};
use queencount::{
    Board, Counter, Counts, ErrorKind, Kernel, Method, Placement, Problem, Queens, Shard, Square,
    Tally, Turn,
};

/// The free cells that no piece of a line stands on or attacks, in reading order.
fn unattacked(grid: &Grid, line: &Line) -> Vec<Cell> {
    let pieces: Vec<Cell> = (0..).zip(line).filter(|p| *p.1 > 0).map(|(r, c)| (r, c - 1)).collect();
    let spares =
        |one: Cell, other: Cell| grid.is_peaceful([one.min(other), one.max(other)].into_iter());
    let is_open = |cell: &Cell| pieces.iter().all(|&piece| spares(piece, *cell));
    grid.cells().filter(|cell| !grid.blocked.contains(cell)).filter(is_open).collect()
}

/// A problem's conditions, in the oracle's terms too.
#[derive(Debug)]
struct Case {
    grid: Grid,
    maximal: bool,
    unique: bool,
    turn: Option<(Turn, u8)>,
}

impl Case {
    fn problem(&self, k: Queens) -> Problem {
        let problem = Problem::new(self.grid.board(), k);
        let problem = if self.maximal { problem.maximal() } else { problem };
        let problem = if self.unique { problem.unique() } else { problem };
        self.turn.iter().fold(problem, |problem, turn| problem.symmetric(turn.0))
    }

    fn lines(&self) -> Vec<Line> {
        let mut lines = self.grid.select(self.turn.map(|turn| turn.1), self.unique);
        lines.retain(|line| !self.maximal || unattacked(&self.grid, line).is_empty());
        lines
    }

    fn line(&self, placement: &Placement) -> Line {
        self.grid.line(placement.queens().iter().map(|queen| (queen.row(), queen.col())))
    }

    /// Each K that it takes, with the k that it stands for.
    fn ks(&self, lines: &[Line]) -> Vec<(Queens, usize)> {
        let sizes = || lines.iter().map(queens);
        let numbers = (0..=self.grid.rows.min(self.grid.cols) + 1).filter(|_| self.maximal);
        let mut ks: Vec<_> = numbers.map(|k| (Queens::Exactly(k), k as usize)).collect();
        ks.push((Queens::Max, sizes().max().unwrap_or(0)));
        ks.extend(self.maximal.then(|| (Queens::Min, sizes().min().unwrap_or(0))));
        ks
    }
}

fn grids(seed: u64) -> impl Iterator<Item = Grid> {
    let plain = boards::plain(5).chain(Grid::plain(6, 6).variants());
    let random = boards::random(seed, 6).take(30).chain(boards::ruled(seed, 6).take(90));
    plain.chain(random).chain(boards::periodic(seed, 6).take(15))
}

/// Each board once with no other condition, and twice more with some. A turn that does not fit the
/// board is left out.
fn cases(seed: u64) -> impl Iterator<Item = Case> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let turns = [None, Some((Turn::Half, HALF_TURN)), Some((Turn::Quarter, QUARTER_TURN))];
    let cases = grids(seed).flat_map(move |grid| {
        let turned = (rng.u8(..4) > 0, rng.bool(), turns[rng.usize(1..3)]);
        [(true, false, None), (rng.u8(..4) > 0, true, None), turned]
            .map(|(maximal, unique, turn)| Case { grid: grid.clone(), maximal, unique, turn })
    });
    cases.filter(|case| match Counter::new().plan(&case.problem(Queens::All)) {
        Err(error) if case.turn.is_some() && error.kind() == ErrorKind::Input => false,
        plan => plan.map(|_| true).unwrap(),
    })
}

fn pairs(counts: &Counts) -> Vec<(usize, u128)> {
    counts.iter().map(|(k, count)| (k as usize, count.to_u128().unwrap())).collect()
}

fn count(counter: &Counter, problem: &Problem) -> Vec<(usize, u128)> {
    pairs(&counter.plan(problem).unwrap().run().unwrap())
}

fn square(side: u64, k: Queens) -> Problem {
    Problem::new(Board::new(side, side).unwrap(), k).maximal()
}

fn twin() -> Counter {
    Counter::new().scheme("search-maximal-twin-1".parse().unwrap())
}

#[test]
fn counts_are_the_oracles() {
    let (counter, mut turned) = (Counter::new(), 0);
    for case in cases(1) {
        let lines = case.lines();
        let row = case.grid.tally(&lines);
        let all = count(&counter, &case.problem(Queens::All));
        assert_eq!(all, Vec::from_iter(row.iter().copied().enumerate()), "{case:?}");
        for (queens, k) in case.ks(&lines) {
            let expected = [(k, row.get(k).copied().unwrap_or(0))];
            assert_eq!(count(&counter, &case.problem(queens)), expected, "{queens} {case:?}");
        }
        turned += usize::from(case.turn.is_some() && case.maximal && !lines.is_empty());
    }
    assert!(turned >= 20, "{turned}");
}

/// Only boards of over 64 free squares have nodes above the endgame, and units cut by symmetry.
#[test]
fn every_kernel_and_the_twin_agree_with_the_oracle_on_larger_boards() {
    let plain = [Grid::plain(8, 9), Grid::plain(3, 30), Grid::plain(2, 70)];
    let torus = Grid { is_torus: true, ..Grid::plain(9, 9) };
    let ruled = boards::with_holes(2, 9).take(3).map(|mut grid| {
        (grid.riders, grid.leapers) = (vec![(1, 2)], vec![(1, 3)]);
        grid
    });
    for grid in plain.into_iter().chain([torus]).chain(ruled) {
        let case = Case { grid, maximal: true, unique: false, turn: None };
        let row = Vec::from_iter(case.grid.tally(&case.lines()).into_iter().enumerate());
        let counters = Kernel::available().map(|kernel| Counter::new().kernel(kernel));
        for counter in counters.chain([twin()]) {
            assert_eq!(count(&counter, &case.problem(Queens::All)), row, "{counter:?} {case:?}");
            for &(k, expected) in &row {
                let problem = case.problem(Queens::Exactly(k as u64));
                assert_eq!(count(&counter, &problem), [(k, expected)], "{counter:?} {case:?}");
            }
        }
    }
    println!("kernels: {:?}", Vec::from_iter(Kernel::available()));
}

#[test]
fn listings_are_the_oracles() {
    // These have more placements than one batch.
    let large = [(Grid::plain(8, 8), None), (Grid::plain(3, 24), None)];
    let large = large.map(|(grid, turn)| Case { grid, maximal: true, unique: false, turn });
    for case in cases(3).chain(large) {
        let list = |k| {
            let placements = queencount::list(&case.problem(k)).unwrap();
            Vec::from_iter(placements.map(|placement| case.line(&placement)))
        };
        let lines = case.lines();
        assert_eq!(list(Queens::All), lines, "{case:?}");
        for (asked, k) in case.ks(&lines) {
            let expected = Vec::from_iter(lines.iter().filter(|line| queens(line) == k).cloned());
            assert_eq!(list(asked), expected, "{asked} {case:?}");
        }
    }
}

#[test]
fn a_long_symmetric_listing_is_in_order_and_as_long_as_its_count() {
    let problem = square(14, Queens::All).symmetric(Turn::Half);
    let case = Case { grid: Grid::plain(14, 14), maximal: true, unique: false, turn: None };
    let lines: Vec<_> = queencount::list(&problem).unwrap().map(|p| case.line(&p)).collect();
    assert!(lines.len() > 4096 && lines.is_sorted_by(|a, b| a < b), "{}", lines.len());
    let counts = Counter::new().plan(&problem).unwrap().run().unwrap();
    assert_eq!(counts.total(), (lines.len() as u128).into());
}

#[test]
fn solutions_are_among_the_oracles() {
    for (seed, case) in (0..).zip(cases(4).filter(|case| case.turn.is_none() && !case.unique)) {
        let solve = |k| {
            let solver = Counter::new().plan_solution(&case.problem(k)).unwrap();
            solver.seed(seed).run().unwrap().map(|placement| case.line(&placement))
        };
        let lines = case.lines();
        assert_eq!(solve(Queens::All).is_some_and(|line| lines.contains(&line)), !lines.is_empty());
        for (asked, k) in case.ks(&lines) {
            match solve(asked) {
                Some(line) => assert!(lines.contains(&line) && queens(&line) == k, "{case:?}"),
                None => assert!(lines.iter().all(|line| queens(line) != k), "{asked} {case:?}"),
            }
        }
    }
}

#[test]
fn large_boards_are_solved() {
    let size = |problem: &Problem| {
        Counter::new().plan_solution(problem).unwrap().run().unwrap().unwrap().queens().len()
    };
    let mut holed = Board::new(1000, 1000).unwrap();
    (0..5).for_each(|nth| holed.block(Square::new(199 * nth, 7 * nth)).unwrap());
    assert_eq!(size(&Problem::new(holed.clone(), Queens::Max)), 1000);
    (0..1000).for_each(|col| holed.block(Square::new(500, col)).unwrap());
    assert_eq!(size(&Problem::new(holed, Queens::Max)), 999);
    assert_eq!(size(&Problem::new(Board::new(12, 12).unwrap().torus(), Queens::Max)), 10);
    assert_eq!(size(&square(100, Queens::Exactly(85))), 85);
    assert!(size(&square(1000, Queens::All)) > 500);
}

#[test]
fn the_fewest_are_the_same_on_any_threads() {
    let solve =
        |threads| Counter::new().threads(threads).plan_solution(&square(11, Queens::Min))?.run();
    assert_eq!(solve(1).unwrap().unwrap().queens().len(), 5);
    assert_eq!(solve(1), solve(4));
}

#[test]
fn the_most_cost_what_their_number_does() {
    let plan = |k| Counter::new().plan(&Problem::new(Board::new(20, 20).unwrap(), k)).unwrap();
    let (most, twenty) = (plan(Queens::Max), plan(Queens::Exactly(20)));
    assert_eq!((most.scheme(), most.units()), (twenty.scheme(), twenty.units()));
    assert_eq!(Counter::new().plan(&square(20, Queens::Max)).unwrap().scheme(), twenty.scheme());
}

#[test]
fn shards_merge_and_are_verified() {
    let torus = Problem::new(Board::new(9, 9).unwrap().torus(), Queens::Max);
    let problems = [
        square(10, Queens::All).unique(),
        square(12, Queens::Min),
        square(10, Queens::Max).symmetric(Turn::Quarter),
        torus,
    ];
    for problem in problems {
        let folder = tempfile::tempdir().unwrap();
        let files = ["0", "1", "2"].map(|name| folder.path().join(name));
        for (index, file) in files.iter().enumerate() {
            let plan = Counter::new().plan_shard(&problem, Shard::new(index, 3).unwrap(), file);
            plan.unwrap().run_with(|_| Continue(())).unwrap();
        }
        let (plan, tally) = (Counter::new().plan(&problem).unwrap(), Tally::read(&files).unwrap());
        assert_eq!((tally.problem(), tally.counts()), (plan.problem(), plan.run()));
        plan.recount().unwrap().check(&plan.run().unwrap(), |_| Continue(())).unwrap();
    }
}

#[test]
fn recounts_agree_with_every_count() {
    for case in cases(5).step_by(3) {
        for (queens, _) in case.ks(&[]).into_iter().chain([(Queens::All, 0)]) {
            let plan = Counter::new().plan(&case.problem(queens)).unwrap();
            let checked = plan.recount().unwrap().check(&plan.run().unwrap(), |_| Continue(()));
            assert_eq!(checked, Ok(()), "{queens} {case:?}");
        }
    }
}

#[test]
fn no_checkpoint_is_taken_for_another_kind() {
    let plain = |k| Problem::new(Board::new(8, 8).unwrap(), k);
    let problems = [Queens::All, Queens::Exactly(5), Queens::Exactly(8), Queens::Max]
        .into_iter()
        .flat_map(|k| [plain(k), square(8, k)])
        .chain([square(8, Queens::Min)]);
    for written in problems.clone() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let counts = Counter::new().plan_resumable(&written, file.path()).unwrap().run().unwrap();
        for asked in problems.clone() {
            let resumed = Counter::new().plan_resumable(&asked, file.path()).and_then(|p| p.run());
            let expected =
                if asked == written { Ok(counts.clone()) } else { Err(ErrorKind::Input) };
            assert_eq!(resumed.map_err(|error| error.kind()), expected, "{written:?} {asked:?}");
        }
    }
}

#[test]
fn all_else_refuses() {
    let (counter, five) = (Counter::new(), square(8, Queens::Exactly(5)));
    let plain = |k| Problem::new(Board::new(8, 8).unwrap(), k);
    for problem in [five.clone(), plain(Queens::Max)] {
        let errors = [
            counter.plan_sample(&problem).err(),
            counter.plan_approximate_sample(&problem).err(),
            counter.plan_heat_map(&problem).err(),
            counter.plan_estimate(&problem).err(),
        ];
        assert!(errors.iter().all(|e| e.as_ref().unwrap().kind() == ErrorKind::Input));
    }
    for method in [Method::Split, Method::Strip, Method::Patterns, Method::Formula, Method::Groups]
    {
        let error = Counter::new().method(method).plan(&five).unwrap_err();
        assert_eq!(error.to_string(), format!("{method} does not count maximal placements"));
    }
    assert!(Counter::new().scheme("search-rows-1".parse().unwrap()).plan(&five).is_err());
    assert!(twin().plan(&plain(Queens::Exactly(5))).is_err());
    assert_eq!(counter.plan(&plain(Queens::Min)).unwrap_err().kind(), ErrorKind::Input);
    for problem in [square(65, Queens::All), square(40, Queens::All), square(40, Queens::Min)] {
        assert_eq!(counter.plan(&problem).unwrap_err().kind(), ErrorKind::OutOfReach);
    }
}

#[test]
fn long_searches_stop() {
    let second_call_breaks = || {
        let mut calls = 0;
        move |_| if std::mem::replace(&mut calls, 1) == 0 { Continue(()) } else { Break(()) }
    };
    let errors = [
        Counter::new().resolve_with(&square(20, Queens::Min), second_call_breaks()).err(),
        queencount::list(&square(24, Queens::Exactly(12)))
            .unwrap()
            .next_with(second_call_breaks())
            .err(),
        Counter::new().plan(&square(19, Queens::All)).unwrap().run_with(second_call_breaks()).err(),
    ];
    assert!(errors.iter().all(|error| error.as_ref().unwrap().kind() == ErrorKind::Incomplete));
}

/// Checks the published rows whose board is within `sides` for the total and for the fewest, and
/// tells how many they are. The fewest are asked for as such, so that k is checked too.
fn check_published(sides: [u64; 2]) -> usize {
    let mut checked = 0;
    for line in include_str!("published/maximal.tsv").lines().skip(1) {
        let ["queen", "plane", side, _, k, which, count, _] = Vec::from_iter(line.split('\t'))[..]
        else {
            panic!("{line}");
        };
        let (side, k) = (side.parse().unwrap(), k.parse().ok());
        if side <= sides[usize::from(k.is_some())] {
            let problem = square(side, k.map_or(Queens::Total, |_| Queens::Min));
            let problem = if which == "maximal-unique" { problem.unique() } else { problem };
            let plan = Counter::new().plan(&problem).unwrap();
            let total = plan.run().unwrap().total().to_string();
            assert_eq!((plan.problem().k(), total.as_str()), (k, count), "{line}");
            checked += 1;
        }
    }
    checked
}

#[test]
fn published_counts_to_side_12() {
    assert_eq!(check_published([12, 12]), 24);
}

#[test]
#[ignore = "slow"]
fn published_counts_to_side_16() {
    assert_eq!(check_published([15, 16]), 31);
}

/// The rows of a table whose lines start with n, k and a count, and come in that order.
fn triangle(csv: &str) -> Vec<Vec<u128>> {
    let mut rows = Vec::<Vec<u128>>::new();
    for line in csv.lines().skip(1) {
        let cell: Vec<u128> = line.split(',').take(3).map(|cell| cell.parse().unwrap()).collect();
        rows.resize(cell[0] as usize + 1, Vec::new());
        let row = rows.last_mut().unwrap();
        assert_eq!(row.len() as u128, cell[1], "{line}");
        row.push(cell[2]);
    }
    rows
}

#[test]
fn the_stored_triangle_agrees_with_all_that_is_known() {
    let rows = triangle(include_str!("../data/maximal.csv"));
    let all = triangle(include_str!("../data/triangle.csv"));
    assert!(rows.len() > 15);
    for (n, row) in rows.iter().enumerate().skip(1) {
        // n - 1 queens leave room for one more at most, and each solution comes from n of those.
        assert_eq!(row[n - 1..], [all[n][n - 1] - n as u128 * all[n][n], all[n][n]], "n = {n}");
        if n <= 11 {
            let again = count(&Counter::new(), &square(n as u64, Queens::All));
            assert_eq!(again, Vec::from_iter(row.iter().copied().enumerate()));
        }
    }
    for line in include_str!("published/maximal.tsv").lines().filter(|l| l.contains("\tmaximal\t"))
    {
        let cells: Vec<_> = line.split('\t').collect();
        let Some(row) = rows.get(cells[2].parse::<usize>().unwrap()) else { continue };
        let up_to_k = &row[..cells[4].parse().map_or(row.len(), |k: usize| k + 1)];
        assert_eq!(up_to_k.iter().sum::<u128>().to_string(), cells[6], "{line}");
    }
}
