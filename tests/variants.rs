//! Any piece, on any surface and in any regions, equals the oracle by every method that takes it.

mod oracle;

use std::collections::HashMap;

use oracle::{Grid, HALF_TURN, Line, QUARTER_TURN, boards};
use queencount::{Board, Counter, ErrorKind, Piece, Placement, Problem, Queens, Square, Turn};

/// A case estimated above this is left out, to keep the tests quick.
const MAX_SECONDS: f64 = 0.003;

/// Each method with its own choice of a scheme, and then each scheme of search.
fn counters() -> Vec<(&'static str, Counter)> {
    let counter = || Counter::new().threads(1);
    let methods = ["split", "strip", "patterns", "formula", "groups"];
    let methods = methods.map(|name| (name, counter().method(name.parse().unwrap())));
    let schemes = ["search-rows-1", "search-lists-1", "search-torus-1"];
    let schemes = schemes.map(|name| (name, counter().scheme(name.parse().unwrap())));
    methods.into_iter().chain(schemes).chain([("the planner", counter())]).collect()
}

/// Every k singly, one too many, and all at once, with the expected counts.
fn cases(counts: &[u128]) -> impl Iterator<Item = (Queens, Vec<u128>)> {
    let singly = (0..).zip(counts.iter().chain([&0])).map(|(k, &n)| (Queens::Exactly(k), vec![n]));
    singly.chain([(Queens::All, counts.to_vec())])
}

/// The counts, unless the counter refuses, or takes longer than `seconds`.
fn count(counter: &Counter, problem: &Problem, seconds: f64) -> Option<Vec<u128>> {
    let plan = match counter.plan(problem) {
        Ok(plan) => Some(plan).filter(|plan| plan.seconds() <= seconds)?,
        Err(error) if error.kind() == ErrorKind::OutOfReach => return None,
        Err(error) => panic!("{error} on {problem:?}"),
    };
    Some(plan.run().unwrap().iter().map(|(_, count)| count.to_u128().unwrap()).collect())
}

/// Search must take every case, and groups every torus with holes.
fn check(grids: impl Iterator<Item = Grid>, counters: &[(&str, Counter)]) {
    for grid in grids {
        for (queens, expected) in cases(&grid.counts()) {
            let problem = Problem::new(grid.board(), queens);
            for (name, counter) in counters {
                let must = matches!(*name, "search-rows-1" | "search-lists-1")
                    || *name == "groups" && grid.is_torus && !grid.blocked.is_empty();
                match count(counter, &problem, if must { f64::MAX } else { MAX_SECONDS }) {
                    Some(counts) => assert_eq!(counts, expected, "{name} on {problem:?}"),
                    None => assert!(!must, "{name} refuses {problem:?}"),
                }
            }
        }
    }
}

#[test]
fn small_plain_boards() {
    check(
        boards::plain(6)
            .chain([Grid::plain(7, 7), Grid::plain(4, 8), Grid::plain(9, 6)])
            .flat_map(Grid::variants),
        &counters(),
    );
}

#[test]
fn random_boards() {
    check(boards::random(11, 8).take(40).flat_map(Grid::variants), &counters());
}

#[test]
fn random_rules() {
    check(boards::ruled(21, 7).take(300), &counters());
}

#[test]
fn cylinders() {
    let grids = boards::plain(6).flat_map(with_variants).filter(|grid| !grid.is_torus);
    check(grids.map(|grid| Grid { is_cylinder: true, ..grid }), &counters());
}

/// Boards too wide for a word, under random rules.
fn wide_and_ruled(seed: u64) -> impl Iterator<Item = Grid> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let grids = boards::sparse(seed, 10).take(8).chain(vec![Grid::plain(2, 66); 4]);
    grids.map(move |grid| boards::with_rules(grid, &mut rng))
}

/// The problem for each symmetry that fits, with the oracle's placements.
fn selections(grid: &Grid, queens: Queens) -> impl Iterator<Item = (Problem, Vec<Line>)> {
    let turns = [None, Some((Turn::Half, HALF_TURN)), Some((Turn::Quarter, QUARTER_TURN))];
    let fitting = if grid.rows == grid.cols && !grid.is_cylinder { 3 } else { 2 };
    let asked = turns.into_iter().take(fitting).flat_map(|turn| [(turn, false), (turn, true)]);
    asked.map(move |(turn, unique)| {
        let problem = Problem::new(grid.board(), queens);
        let problem = turn.into_iter().fold(problem, |p, turn| p.symmetric(turn.0));
        (
            if unique { problem.unique() } else { problem },
            grid.select(turn.map(|turn| turn.1), unique),
        )
    })
}

fn line(grid: &Grid, placement: &Placement) -> Line {
    grid.line(placement.queens().iter().map(|queen| (queen.row(), queen.col())))
}

fn with_queens(problem: &Problem, queens: Queens) -> Problem {
    let other = Problem::new(problem.board().clone(), queens);
    let other = problem.turn().into_iter().fold(other, Problem::symmetric);
    if problem.is_unique() { other.unique() } else { other }
}

#[test]
fn listing_under_random_rules() {
    for grid in boards::ruled(22, 6).take(150).chain(wide_and_ruled(22)) {
        for (all, expected) in selections(&grid, Queens::All) {
            let listed = Vec::from_iter(queencount::list(&all).unwrap().map(|p| line(&grid, &p)));
            assert_eq!(listed, expected, "{all:?}");
            for k in 0..=grid.rows.min(grid.cols) {
                let problem = with_queens(&all, Queens::Exactly(k));
                let found = queencount::list(&problem).unwrap().map(|p| line(&grid, &p));
                let of_k = expected.iter().filter(|line| oracle::queens(line) as u64 == k);
                assert!(found.eq(of_k.cloned()), "{problem:?}");
            }
        }
    }
}

#[test]
fn solving_sampling_and_heat_under_random_rules() {
    let counter = Counter::new().threads(1);
    for grid in boards::ruled(23, 6).take(120).chain(wide_and_ruled(23)) {
        let placements = grid.placements();
        for k in 1..=grid.rows.min(grid.cols) {
            let problem = Problem::new(grid.board(), Queens::Exactly(k));
            let of_k =
                Vec::from_iter(placements.iter().filter(|line| oracle::queens(line) as u64 == k));
            let solved = counter.plan_solution(&problem).unwrap().run().unwrap();
            let drawn = counter.plan_sample(&problem).unwrap().count(1).run().unwrap().pop();
            for found in [solved, drawn] {
                let is_right = found.map_or(of_k.is_empty(), |p| of_k.contains(&&line(&grid, &p)));
                assert!(is_right, "{problem:?}");
            }
            if k <= 3 && grid.cols < 60 && grid.rows < 60 {
                for (square, heat) in counter.plan_heat_map(&problem).unwrap().run().unwrap().iter()
                {
                    let using =
                        of_k.iter().filter(|line| line[square.row() as usize] == square.col() + 1);
                    assert_eq!(
                        heat.to_u128(),
                        Some(using.count() as u128),
                        "{square} of {problem:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn checking_under_random_rules() {
    let (mut rng, mut verdicts) = (fastrand::Rng::with_seed(24), [0; 2]);
    for grid in boards::ruled(24, 12).take(400) {
        for _ in 0..20 {
            let cell = |_| (rng.u64(..grid.rows), rng.u64(..grid.cols));
            let cells: std::collections::BTreeSet<_> = (0..3).map(cell).collect();
            let placement = Placement::from_squares(cells.iter().map(|&(r, c)| Square::new(r, c)));
            let is_valid = placement.unwrap().attack_on(&grid.board()).unwrap().is_none();
            assert_eq!(is_valid, grid.is_peaceful(cells.iter().copied()), "{cells:?} on {grid:?}");
            verdicts[usize::from(is_valid)] += 1;
        }
    }
    assert!(verdicts.iter().all(|&seen| seen > 500), "{verdicts:?}");
}

/// The numbers of a rider's lines pass 64 bits here, and wrap on the joined surfaces.
#[test]
fn riders_on_the_largest_board() {
    let side = 10_u64.pow(18);
    let plane = Board::new(side, side).unwrap().with_piece("rook+rider:200,255".parse().unwrap());
    let attacks = |board: &Board, row, col| {
        let pair = Placement::from_squares([Square::new(0, 0), Square::new(row, col)]).unwrap();
        pair.attack_on(board).unwrap().is_some()
    };
    let far = side / 256;
    assert!(
        attacks(&plane, 200 * far, 255 * far) && !attacks(&plane, 200 * far + 40, 255 * far + 51)
    );
    let (row, col) = (200 * (side / 201), 255 * (side / 201) % side);
    assert!(!attacks(&plane, row, col) && attacks(&plane.clone().cylinder(), row, col));
    assert!(attacks(&plane.clone().torus(), 200, side - 255) && !attacks(&plane.torus(), 1, 2));
}

#[test]
fn few_queens_are_found_on_huge_boards_under_any_rules() {
    let side = 10_u64.pow(18);
    for piece in ["rook", "amazon", "rook+leaper:1,200", "queen+nightrider"] {
        for (rows, cols) in [(side, side), (side, 7), (21, side)] {
            let plane = Board::new(rows, cols).unwrap().with_piece(piece.parse().unwrap());
            let wrapped = [plane.clone().cylinder(), plane.clone().torus()];
            let wrapped = wrapped.into_iter().filter(|_| !piece.contains("rider"));
            for board in wrapped.chain([plane]) {
                // These sides have no common factor, so such a torus has one diagonal.
                let has_room = !board.is_torus() || rows == cols || piece.starts_with("rook");
                let problem = Problem::new(board, Queens::Exactly(5));
                let found = Counter::new().plan_solution(&problem).unwrap().run().unwrap();
                assert_eq!(found.is_some(), has_room, "{problem:?}");
            }
        }
    }
}

#[test]
fn spellings_of_one_piece_are_one_value_with_one_name() {
    for (name, spellings) in [
        (
            "amazon",
            &["queen+leaper:2,1", "empress+bishop", "superqueen", "Knight + Queen+king"][..],
        ),
        ("queen", &["rook+bishop", "rider:1,0+rider:1,1", "semi-queen+bishop", "queen+rider:2,2"]),
        ("rook", &["rook+leaper:0,3", "rook+rider:2,0"]),
        ("rook+king", &["rook+leaper:1,1"]),
        ("rook+nightrider", &["empress+rider:2,1+rider:2,4+leaper:6,3"]),
        ("rook+rider:2,2", &["rook+leaper:4,4+rider:2,2"]),
        ("semi-queen+king+knight+rider:1,3", &["rider:3,1+knight+king+semi-queen"]),
    ] {
        let piece: Piece = name.parse().unwrap();
        assert_eq!(piece.to_string(), name);
        spellings.iter().for_each(|spelling| assert_eq!(spelling.parse(), Ok(piece), "{spelling}"));
    }
}

#[test]
fn a_bad_piece_is_refused_with_its_cause() {
    let many = (2..11).fold("rook".to_owned(), |name, long| format!("{name}+leaper:1,{long}"));
    for (name, cause) in [
        ("king", "lacks a rook's moves"),
        ("bishop+rider:0,2", "lacks a rook's moves"),
        ("rook+", "no piece is called \"\""),
        ("rook+camel", "no piece is called \"camel\""),
        ("rook+leaper", "needs two whole numbers"),
        ("rook+leaper:0,0", "not both 0"),
        ("rook+rider:1,256", "up to 255"),
        ("rook+rider:1,-2", "needs two whole numbers"),
        (&many, "8 leapers and riders at most"),
    ] {
        let error = name.parse::<Piece>().unwrap_err();
        assert!(error.kind() == ErrorKind::Input && error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn wide_boards() {
    let mut counters = counters();
    counters.retain(|(name, _)| name.starts_with("search") || *name == "groups");
    check(
        boards::sparse(12, 14)
            .take(2)
            .chain([Grid::plain(2, 66), Grid::plain(3, 12)])
            .flat_map(Grid::variants)
            .chain(wide_and_ruled(12)),
        &counters,
    );
}

/// The classes, the placements that each turn fixes, and their classes.
fn check_symmetry(grids: impl Iterator<Item = Grid>) {
    let counter = Counter::new().threads(1);
    for grid in grids {
        for (all, placements) in selections(&grid, Queens::All).skip(1) {
            for (queens, expected) in cases(&grid.tally(&placements)) {
                let problem = with_queens(&all, queens);
                assert_eq!(count(&counter, &problem, f64::MAX), Some(expected), "{problem:?}");
            }
        }
    }
}

#[test]
fn symmetry_under_random_rules() {
    check_symmetry(boards::ruled(25, 6).take(200));
}

fn with_variants(grid: Grid) -> impl Iterator<Item = Grid> {
    grid.clone().variants().chain([grid])
}

#[test]
fn symmetry_on_plain_boards() {
    let sides =
        [(6, 6), (4, 8), (6, 4), (3, 6), (5, 7)].map(|(rows, cols)| Grid::plain(rows, cols));
    let small = boards::plain(5).filter(|grid| grid.rows.abs_diff(grid.cols) < 3);
    check_symmetry(small.chain(sides).flat_map(with_variants));
}

#[test]
fn symmetry_on_random_boards() {
    check_symmetry(boards::random(13, 6).take(30).flat_map(with_variants));
    check_symmetry(boards::sparse(14, 12).take(2).flat_map(with_variants));
}

#[test]
fn symmetry_on_tori_whose_marks_repeat() {
    let grids = boards::periodic(15, 6).take(20).flat_map(Grid::variants);
    check_symmetry(grids.filter(|grid| grid.is_torus));
}

/// With so many squares, the search over lists counts its last two queens without a visit.
#[test]
fn pairs_on_large_boards() {
    let lists = Counter::new().scheme("search-lists-1".parse().unwrap());
    for (rows, cols) in [(24, 24), (20, 30), (2, 280), (4, 142)] {
        for grid in (Grid { blocked: [(1, 1)].into(), ..Grid::plain(rows, cols) }).variants() {
            let free: Vec<_> = grid.cells().filter(|cell| !grid.blocked.contains(cell)).collect();
            // An attack depends only on the step between the two cells.
            let mut attacks = HashMap::new();
            let pairs = free.iter().flat_map(|&a| free.iter().map(move |&b| (a, b)));
            let peaceful = pairs.filter(|&(a, b)| {
                let step = || (b.0 - a.0, b.1.wrapping_sub(a.1));
                a.0 < b.0 && !*attacks.entry(step()).or_insert_with(|| grid.attacks(a, b))
            });
            let (problem, expected) =
                (Problem::new(grid.board(), Queens::Exactly(2)), peaceful.count());
            assert_eq!(
                count(&lists, &problem, f64::MAX),
                Some(vec![expected as u128]),
                "{problem:?}"
            );
        }
    }
}

#[test]
fn many_lengths_at_once_are_for_queens_alone() {
    for grid in Grid::plain(4, 4).variants() {
        let (shortest, longest) = (grid.board(), Grid { cols: 9, ..grid }.board());
        let refusal = Counter::new().plan_lengths(&shortest, &longest, 4).unwrap_err();
        assert_eq!(refusal.kind(), ErrorKind::OutOfReach);
    }
}

/// With the diagonal blocked, the rooks are derangements: D(n) = (n - 1) (D(n - 1) + D(n - 2)).
#[test]
fn rooks_are_counted_at_once_on_any_surface() {
    let rooks = |side| Board::new(side, side).unwrap().with_piece(Piece::Rook);
    let full = |board: Board, k| {
        count(&Counter::new(), &Problem::new(board, Queens::Exactly(k)), 0.1).unwrap()[0]
    };
    for board in [rooks(30), rooks(30).torus(), rooks(30).cylinder()] {
        assert_eq!(full(board, 30), (1..=30).product());
    }
    let mut derangements = [1, 0];
    for side in 2..=16 {
        derangements = [derangements[1], u128::from(side - 1) * derangements.iter().sum::<u128>()];
        let mut board = rooks(side).torus();
        (0..side).for_each(|line| board.block(Square::new(line, line)).unwrap());
        assert_eq!(full(board, side), derangements[1]);
    }
}
