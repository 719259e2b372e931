//! The schemes that build on a torus's symmetries: triples, signs, the sieve and one mark.

mod data;

use fastrand::Rng;
use queencount::{Board, Counter, ErrorKind, Kernel, Method, Piece, Problem, Queens, Square};

use crate::oracle::{Grid, Kind, boards};
use crate::{by, by_scheme, counts, square};

/// A torus with no marks, for a piece that is drawn at random.
fn random_torus(rng: &mut Rng, rows: u64, cols: u64) -> Grid {
    let grid = boards::with_rules(Grid::plain(rows, cols), rng);
    Grid { is_torus: true, is_cylinder: false, regions: Vec::new(), ..grid }
}

fn random_tori(seed: u64) -> impl Iterator<Item = Grid> {
    let mut rng = Rng::with_seed(seed);
    let shapes = [(4, 4), (5, 5), (6, 6), (7, 7), (4, 8), (9, 6), (3, 7), (5, 10), (7, 7)];
    shapes.into_iter().cycle().map(move |(rows, cols)| random_torus(&mut rng, rows, cols))
}

/// Compares all k at once and each alone with the oracle. Says how many cases the scheme took.
fn check(counter: &Counter, grid: &Grid) -> usize {
    let expected = grid.counts();
    let singly = (0..).zip(&expected).map(|(k, &count)| (Queens::Exactly(k), vec![count]));
    let is_taken = |(queens, expected): &(Queens, Vec<u128>)| match counter
        .plan(&Problem::new(grid.board(), *queens))
    {
        Ok(plan) => {
            assert_eq!(&counts(counter, &grid.board(), *queens), expected, "{plan:?}");
            plan.units() > 0
        }
        Err(error) => {
            assert_eq!(error.kind(), ErrorKind::OutOfReach, "{error}");
            false
        }
    };
    singly.chain([(Queens::All, expected.clone())]).filter(is_taken).count()
}

#[test]
fn triples_equal_the_oracle() {
    for scheme in ["search-triples-1", "search-triples-twin-1"].map(by_scheme) {
        let taken: usize = random_tori(1).take(60).map(|grid| check(&scheme, &grid)).sum();
        assert!(taken >= 100, "{taken}");
    }
}

#[test]
fn triples_equal_search_on_larger_tori() {
    let tori = [
        (11, 11, "queen"),
        (12, 12, "amazon"),
        (9, 9, "semi-queen"),
        (8, 16, "queen"),
        (13, 13, "queen+nightrider"),
        (12, 9, "semi-queen+leaper:0,3"),
    ];
    for (rows, cols, piece) in tori {
        let board = Board::new(rows, cols).unwrap().with_piece(piece.parse().unwrap()).torus();
        let [triples, rows] = ["search-triples-1", "search-rows-1"]
            .map(|scheme| counts(&by_scheme(scheme), &board, Queens::All));
        assert_eq!(triples, rows, "{board:?}");
    }
}

#[test]
fn signs_equal_the_oracle_on_every_kernel() {
    for (side, kernel) in (1..=8).flat_map(|side| Kernel::available().map(move |k| (side, k))) {
        let grid = Grid { is_torus: true, piece: Kind::SemiQueen, ..Grid::plain(side, side) };
        assert_eq!(check(&by(Method::Signs).kernel(kernel), &grid), side as usize + 1, "{kernel}");
    }
}

#[test]
fn signs_equal_search_on_larger_tori() {
    for side in 9..=13 {
        let board = square(side, Piece::SemiQueen).torus();
        let [signs, search] =
            [Method::Signs, Method::Search].map(|method| counts(&by(method), &board, Queens::All));
        assert_eq!(signs, search, "{side}");
    }
}

#[test]
fn signs_say_why_they_refuse() {
    let semi = |rows, cols| Board::new(rows, cols).unwrap().with_piece(Piece::SemiQueen);
    let refused =
        [(semi(36, 36).torus(), "up to 35"), (semi(6, 9).torus(), "square"), (semi(6, 6), "take")];
    for (board, why) in refused {
        let error = by(Method::Signs).plan(&Problem::new(board, Queens::Exactly(3))).unwrap_err();
        assert!(error.to_string().contains(why), "{error}");
    }
}

#[test]
fn quick_published_counts_agree() {
    let tables =
        [include_str!("../published/variants.tsv"), include_str!("../published/pieces.tsv")];
    for (scheme, at_least) in [("signs-1", 50), ("search-triples-1", 90)] {
        let (counter, mut checked) = (by_scheme(scheme), 0);
        for line in tables.iter().flat_map(|table| table.lines()) {
            let cells: Vec<_> = line.split('\t').collect();
            let [piece, "torus", side, _, k, "all", count, _] = cells[..] else { continue };
            let board = square(side.parse().unwrap(), piece.parse().unwrap()).torus();
            let problem = Problem::new(board, Queens::Exactly(k.parse().unwrap()));
            if let Some(plan) = counter.plan(&problem).ok().filter(|plan| plan.seconds() < 0.01) {
                assert_eq!(plan.run().unwrap().total().to_string(), count, "{scheme} on {line}");
                checked += 1;
            }
        }
        assert!(checked >= at_least, "{scheme} took {checked}");
    }
}

#[test]
fn one_mark_equals_the_oracle() {
    let (mut rng, mut taken) = (Rng::with_seed(2), [0; 2]);
    let semi = |side| Grid { is_torus: true, piece: Kind::SemiQueen, ..Grid::plain(side, side) };
    for plain in random_tori(2).take(27).chain([semi(6), semi(7)]) {
        let mark = [(rng.u64(..plain.rows), rng.u64(..plain.cols))];
        let hole = Grid { blocked: mark.into(), ..plain.clone() };
        for (grid, taken) in [hole, Grid { placed: mark.into(), ..plain }].iter().zip(&mut taken) {
            for scheme in ["search-rows-1", "search-triples-1", "split-1", "signs-1", "formula-1"] {
                *taken += check(&by_scheme(&format!("{scheme}+mark")), grid);
            }
        }
    }
    assert!(taken.iter().all(|&taken| taken >= 150), "{taken:?}");
}

#[test]
fn other_marks_are_not_taken_for_one() {
    let torus = Grid { is_torus: true, ..Grid::plain(7, 7) };
    let row_and_column = (0..7).flat_map(|i| [(2, i), (i, 3)]);
    let grids = [
        Grid { blocked: [(0, 0), (1, 3)].into(), ..torus.clone() },
        Grid { placed: [(0, 0)].into(), blocked: [(1, 3)].into(), ..torus.clone() },
        // As many squares as a queen takes, with an empty row and column, but not her diagonals.
        Grid {
            blocked: row_and_column.chain((0..7).flat_map(|i| [(4, i), (5, i)])).collect(),
            ..torus.clone()
        },
        torus,
    ];
    for grid in grids {
        let problem = Problem::new(grid.board(), Queens::Exactly(3));
        let error = by_scheme("search-rows-1+mark").plan(&problem).unwrap_err();
        assert!(error.to_string().contains("one hole or one placed queen"), "{error}");
    }
}

#[test]
fn a_full_torus_with_marks_and_leaps_equals_search() {
    let (mut rng, mut with_placements) = (Rng::with_seed(3), 0);
    let pieces = [
        (7, "semi-queen"),
        (9, "semi-queen"),
        (11, "semi-queen+knight"),
        (13, "queen"),
        (13, "amazon"),
        (13, "queen+nightrider"),
    ];
    for (side, piece) in pieces.into_iter().cycle().take(72) {
        let mut board = square(side, piece.parse().unwrap()).torus();
        let mut squares: Vec<_> =
            (0..side * side).map(|i| Square::new(i / side, i % side)).collect();
        rng.shuffle(&mut squares);
        let (placed, blocked) = squares[..rng.usize(3..9)].split_at(rng.usize(..=3));
        placed.iter().for_each(|&square| board.place(square).unwrap());
        blocked.iter().for_each(|&square| board.block(square).unwrap());
        let [expected, usual, twin] = ["search-rows-1", "search-torus-1", "search-torus-twin-1"]
            .map(|scheme| counts(&by_scheme(scheme), &board, Queens::Exactly(side)));
        assert_eq!([&usual, &twin], [&expected; 2], "{board:?}");
        with_placements += usize::from(expected[0] > 0);
    }
    assert!(with_placements >= 25, "{with_placements}");
}

#[test]
fn the_planner_finds_them() {
    let a1 = Square::new(0, 0);
    type Mark = fn(&mut Board, Square) -> queencount::Result<()>;
    let marked = |side, marks: &[(Mark, Square)]| {
        let mut board = square(side, Piece::Queen).torus();
        marks.iter().for_each(|(mark, square)| Result::unwrap(mark(&mut board, *square)));
        board
    };
    let cases = [
        (marked(100, &[(Board::place, a1)]), Queens::Exactly(5), "formula-1+mark"),
        (marked(100, &[(Board::block, a1)]), Queens::Exactly(5), "formula-1+mark"),
        (marked(23, &[(Board::place, a1)]), Queens::Exactly(23), "search-torus-1+mark"),
        (marked(20, &[(Board::block, a1)]), Queens::All, "split-1+mark"),
        (
            marked(23, &[(Board::place, a1), (Board::block, Square::new(3, 7))]),
            Queens::Exactly(23),
            "search-torus-1",
        ),
        (marked(19, &[]), Queens::All, "search-triples-1"),
        (marked(35, &[]), Queens::Exactly(35), "search-torus-1"),
        (square(35, Piece::SemiQueen).torus(), Queens::Exactly(35), "signs-1"),
        (square(17, Piece::SemiQueen).torus(), Queens::All, "signs-1"),
    ];
    for (board, queens, scheme) in cases {
        let plan = Counter::new().memory(1 << 32).plan(&Problem::new(board, queens)).unwrap();
        assert_eq!(plan.scheme().unwrap().to_string(), scheme);
    }
}

/// With the square placed and with it blocked, the plain count would only be added up again.
#[test]
fn a_recount_by_one_square_does_not_use_the_plain_count() {
    let folder = tempfile::tempdir().unwrap();
    for (side, k) in [(13, 13), (9, 5)] {
        let problem = Problem::new(square(side, Piece::Queen).torus(), Queens::Exactly(k));
        let file = |ending: &str| folder.path().join(format!("{side}{ending}"));
        // A recount that has a file keeps its route.
        std::fs::write(file(".verify-placed"), "").unwrap();
        let plan = Counter::new().plan_resumable(&problem, file("")).unwrap();
        let go_on = |_| std::ops::ControlFlow::Continue(());
        plan.recount().unwrap().check(&plan.run().unwrap(), go_on).unwrap();
        for part in [".verify-placed", ".verify-blocked"] {
            let text = std::fs::read_to_string(file(part)).unwrap();
            assert!(!text.contains("+mark") && !text.contains("search-torus"), "{text}");
        }
    }
}
