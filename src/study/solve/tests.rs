//! Each part alone, since in a portfolio one would hide another's faults.

use fastrand::Rng;

use super::backtrack::Backtrack;
use super::matching::Matching;
use super::repair::Repair;
use super::*;
use crate::engine::Control;
use crate::problem::Piece;
use crate::study::tests::{VARIANTS, variants};

/// The free squares of a board.
#[derive(Clone)]
struct Case {
    board: Board,
    free: Vec<Square>,
}

impl Case {
    fn new(rows: u64, cols: u64, mut is_free: impl FnMut(u64, u64) -> bool) -> Self {
        let (mut board, mut free) = (Board::new(rows, cols).unwrap(), Vec::new());
        for square in (0..rows * cols).map(|i| Square::new(i / cols, i % cols)) {
            match is_free(square.row(), square.col()) {
                true => free.push(square),
                false => board.block(square).unwrap(),
            }
        }
        Self { board, free }
    }

    /// Scattered holes, or blocked diagonals.
    fn random(rng: &mut Rng, rows: u64, cols: u64) -> Self {
        let (percent, by_diagonal) = (rng.u32(5..65), rng.u32(..2) == 0);
        let blocked: Vec<_> = (0..2 * (rows + cols)).map(|_| rng.u32(..200) < percent).collect();
        Self::new(rows, cols, |row, col| match by_diagonal {
            true => {
                !blocked[(row + col) as usize]
                    && !blocked[(2 * (rows + cols) - 1 - row - (cols - col)) as usize]
            }
            false => rng.u32(..100) >= percent,
        })
    }

    fn incidence(&self) -> Incidence {
        Incidence::new(self.board.rules(), self.free.iter().copied())
    }

    fn has(&self, k: usize) -> bool {
        let problem = Problem::new(self.board.clone(), Queens::Exactly(k as u64));
        Counter::new().threads(1).plan(&problem).unwrap().run().unwrap().total() != 0.into()
    }

    /// Whether the outcome is a placement, which must be valid.
    fn is_found(&self, k: usize, outcome: Outcome) -> bool {
        let Outcome::Found(mut queens) = outcome else { return false };
        queens.sort();
        let is_valid = is_placement(&self.board, k as u64, &queens, &Stop::default()).unwrap();
        assert!(is_valid, "{queens:?} on {:?}", self.board);
        true
    }
}

/// Boards large enough for the sum of squares to be tried, with a k that is near the most.
fn cases(seed: u64) -> impl Iterator<Item = (Case, usize)> {
    let mut rng = Rng::with_seed(seed);
    (0..150).map(move |_| {
        let rows = rng.u64(3..=11).max(rng.u64(3..=11));
        let (cols, k) = (rows + rng.u64(..4) / 3, rows - rng.u64(..4) / 3);
        (Case::random(&mut rng, rows, cols), k as usize)
    })
}

/// Each other piece and surface in turn, with the most queens that fit and with one more.
fn variant_cases(seed: u64) -> impl Iterator<Item = (Case, usize)> {
    let mut rng = Rng::with_seed(seed);
    (0..VARIANTS).cycle().take(60).flat_map(move |nth| {
        let rows = rng.u64(4..=8);
        let cols = if rng.u32(..3) == 0 { rng.u64(4..=12) } else { rows };
        let Case { board, free } = Case::random(&mut rng, rows, cols);
        let board = variants(board).nth(nth).unwrap();
        let case = Case { board, free };
        let most = (1..).take_while(|&k| case.has(k)).count();
        [most, most + 1].into_iter().filter(|&k| k > 0).map(move |k| (case.clone(), k))
    })
}

#[test]
fn backtracking_agrees_with_counting_however_it_is_split() {
    let mut found = [0; 2];
    for (case, k) in cases(1).chain(variant_cases(1)) {
        let (incidence, mut is_found) = (case.incidence(), false);
        let mut parts = vec![Backtrack::new(&incidence, k, 0)];
        while let Some(mut part) = parts.pop() {
            match part.advance(&incidence, &mut 3000) {
                Some(outcome) => is_found |= case.is_found(k, outcome),
                None => parts.extend(part.split(&incidence).into_iter().chain([part])),
            }
            if is_found {
                break;
            }
        }
        assert_eq!(is_found, case.has(k), "k = {k} on {:?}", case.board);
        found[usize::from(is_found)] += 1;
    }
    assert!(found.iter().all(|&cases| cases > 30), "{found:?}");
}

#[test]
fn local_search_finds_what_there_is_and_matching_never_denies_it() {
    for (case, k) in cases(2).chain(variant_cases(2)).filter(|(case, k)| case.has(*k)) {
        let incidence = case.incidence();
        let outcome =
            Repair::new(&incidence, k, [], 0).unwrap().advance(&incidence, &mut (1 << 30));
        assert!(
            outcome.is_some_and(|outcome| case.is_found(k, outcome)),
            "k = {k} on {:?}",
            case.board
        );
        assert!(Matching::new(&incidence, k).advance(&incidence, &mut (1 << 30)).is_none());
    }
}

#[test]
fn matching_sees_too_few_columns_and_too_few_diagonals() {
    let in_columns = Case::new(60, 60, |row, col| row >= 30 || col < 29);
    let in_diagonals = Case::new(60, 60, |row, col| row >= 30 || (30..59).contains(&(row + col)));
    for incidence in [in_columns.incidence(), in_diagonals.incidence()] {
        let outcome = |k| Matching::new(&incidence, k).advance(&incidence, &mut (1 << 30));
        assert!(matches!((outcome(60), outcome(59)), (Some(Outcome::Impossible), None)));
    }
}

#[test]
fn the_sum_of_squares_refuses_the_example_and_nothing_that_has_a_placement() {
    let is_refused = |case: &Case| {
        let (incidence, k) = (case.incidence(), case.board.rows() as usize);
        let counts: Vec<_> =
            (0..incidence.lines()).map(|line| incidence.on(line).len() as u32).collect();
        (0..4).all(|family| incidence.family(family).len() >= k)
            && moments::are_too_wide(&incidence, &counts, k)
    };
    assert!(is_refused(&Case::new(5, 5, |row, col| !(3..=5).contains(&(row + col)))));
    let mut rng = Rng::with_seed(3);
    let cases = (0..1000).map(|i| Case::random(&mut rng, 5 + i % 6, 5 + i % 6));
    let refused: Vec<_> = cases.filter(is_refused).collect();
    assert!(refused.len() > 20, "{}", refused.len());
    assert!(refused.iter().all(|case| !case.has(case.board.rows() as usize)));
}

#[test]
fn a_split_search_finds_one_placement_on_any_number_of_threads() {
    let solve = |case: &Case, threads| {
        let control = Control { threads: Some(threads), ..Control::default() };
        let mut portfolio = Portfolio::new(case.incidence(), 60, 0, control);
        while portfolio.spent() < 3 * portfolio::BEFORE_SPLITTING {
            let is_split = portfolio.spent() >= portfolio::BEFORE_SPLITTING;
            match portfolio.round() {
                Some(Outcome::Found(queens)) if is_split => return Some(queens),
                Some(_) => break,
                None => {}
            }
        }
        None
    };
    let mut rng = Rng::with_seed(4);
    let mut cases = (0..40).map(|_| Case::new(60, 60, |_, _| rng.u32(..1000) < 130));
    let (queens, case) = cases.find_map(|case| Some((solve(&case, 1)?, case))).unwrap();
    assert!(case.is_found(60, Outcome::Found(queens.clone())));
    assert_eq!(solve(&case, 5), Some(queens));
}

#[test]
fn a_count_proves_none_only_once_it_is_due() {
    for (side, is_zero) in [(3, true), (4, false)] {
        let problem = Problem::new(Board::new(side, side).unwrap(), Queens::Exactly(side));
        let mut count = ZeroCount::new(&problem, &Counter::new(), 16);
        assert!(!count.is_proved(0, crate::Plan::run));
        assert_eq!(count.is_proved(1 << 40, crate::Plan::run), is_zero);
    }
}

#[test]
fn the_check_refuses_each_kind_of_fault() {
    let board = Case::new(4, 4, |row, col| (row, col) != (3, 3)).board;
    let passes_on = |board: &Board, k, row, col| {
        let mut queens = [Square::new(1, 2), Square::new(row, col)];
        queens.sort();
        is_placement(board, k, &queens, &Stop::default()).unwrap()
    };
    let passes = |k, row, col| passes_on(&board, k, row, col);
    assert!(!passes_on(&board.clone().with_piece(Piece::Amazon), 2, 0, 0));
    assert!(!passes_on(&Board::new(3, 3).unwrap().torus(), 2, 0, 0));
    assert!(passes(2, 0, 0) && !passes(3, 0, 0));
    for (row, col) in [(1, 0), (3, 2), (3, 0), (0, 1), (3, 3), (4, 0), (0, 4)] {
        assert!(!passes(2, row, col), "{row} {col}");
    }
}

#[test]
fn a_check_that_is_stopped_gives_no_outcome() {
    let stop = Stop::default();
    stop.request();
    assert!(is_placement(&Board::new(1, 1).unwrap(), 1, &[Square::new(0, 0)], &stop).is_err());
}
