//! The models of an exported formula are the oracle's placements, each once. `.ci/solvers` gives
//! both formats to real solvers.

use queencount::{Board, ErrorKind, Export, ExportFormat, Problem, Queens, Turn};

use crate::oracle::{self, Grid, HALF_TURN, Line, QUARTER_TURN, boards};

/// The number of variables, and the clauses, which must be as the header says.
fn formula(problem: &Problem) -> (usize, Vec<Vec<i32>>) {
    let mut text = Vec::new();
    Export::new(problem, ExportFormat::Cnf).unwrap().write(&mut text).unwrap();
    let text = String::from_utf8(text).unwrap();
    let numbers = |line: &str| Vec::from_iter(line.split(' ').map(|n| n.parse::<i32>().unwrap()));
    let mut lines = text.lines().skip_while(|line| line.starts_with("c "));
    let header = numbers(lines.next().unwrap().strip_prefix("p cnf ").unwrap());
    let clauses: Vec<_> = lines.map(|line| numbers(line.strip_suffix(" 0").unwrap())).collect();
    assert_eq!(clauses.len(), header[1] as usize);
    (header[0] as usize, clauses)
}

/// Tries both values of each variable in turn. `ending` has the clauses by their last variable.
fn search(ending: &[Vec<Vec<i32>>], values: &mut Vec<bool>, found: &mut impl FnMut(&[bool])) {
    let Some(clauses) = ending.get(values.len()) else { return found(values) };
    for value in [false, true] {
        values.push(value);
        let holds = |literal: &i32| values[literal.unsigned_abs() as usize - 1] == (*literal > 0);
        if clauses.iter().all(|clause| clause.iter().any(holds)) {
            search(ending, values, found);
        }
        values.pop();
    }
}

/// The placement in each model, in ascending order.
fn models(grid: &Grid, problem: &Problem) -> Vec<Line> {
    let (variables, clauses) = formula(problem);
    // Each further variable is taken right after those that define it, or no branch would end early.
    let squares = (grid.rows * grid.cols) as usize;
    let mut ranks: Vec<_> = (0..variables).map(|at| (at < squares).then_some((at, at))).collect();
    let index = |literal: &i32| literal.unsigned_abs() as usize - 1;
    for at in squares..variables {
        let own = clauses.iter().filter(|clause| clause.iter().map(index).max() == Some(at));
        let latest = own.flatten().filter_map(|literal| ranks[index(literal)]).max();
        ranks[at] = Some((latest.map_or(0, |rank| rank.0), at));
    }
    let mut order = ranks.clone();
    order.sort();
    let turn = |at: usize| order.binary_search(&ranks[at]).unwrap();
    let mut ending = vec![Vec::new(); variables];
    for clause in clauses {
        let renamed = clause.iter().map(|it| it.signum() * (turn(index(it)) as i32 + 1));
        ending[renamed.clone().map(|it| index(&it)).max().unwrap()].push(renamed.collect());
    }
    let mut lines = Vec::new();
    search(&ending, &mut Vec::new(), &mut |values| {
        let held = grid.cells().enumerate().filter(|&(at, _)| values[turn(at)]);
        lines.push(grid.line(held.map(|(_, cell)| cell)));
    });
    lines.sort();
    lines
}

fn check(grid: Grid) {
    let all = grid.placements();
    let is_maximal = |line: &Line| {
        grid.cells().filter(|&(row, _)| line[row as usize] == 0).all(|(row, col)| {
            let mut more = line.clone();
            more[row as usize] = col + 1;
            all.binary_search(&more).is_err()
        })
    };
    let ks = (0..=grid.rows.min(grid.cols) + 1).chain([u64::MAX]);
    for queens in ks.map(Queens::Exactly).chain([Queens::All]) {
        let problem = Problem::new(grid.board(), queens);
        let check = |problem: Problem, mut lines: Vec<Line>| {
            let k = |line: &Line| Queens::Exactly(oracle::queens(line) as u64);
            lines.retain(|line| queens == Queens::All || queens == k(line));
            assert_eq!(models(&grid, &problem), lines, "{problem:?}");
        };
        check(problem.clone(), all.clone());
        check(
            problem.clone().maximal(),
            all.iter().filter(|line| is_maximal(line)).cloned().collect(),
        );
        check(problem.clone().symmetric(Turn::Half), grid.select(Some(HALF_TURN), false));
        if grid.rows == grid.cols && !grid.is_cylinder {
            check(problem.symmetric(Turn::Quarter), grid.select(Some(QUARTER_TURN), false));
        }
    }
}

#[test]
fn each_placement_is_one_model() {
    boards::plain(4).chain(boards::ruled(1, 5).take(60)).for_each(check);
}

#[test]
fn long_lines_add_no_model() {
    let torus = Grid { is_torus: true, ..Grid::plain(3, 10) };
    [Grid::plain(2, 26), Grid::plain(17, 3), torus].into_iter().for_each(check);
}

#[test]
fn a_formula_is_linear_in_the_squares() {
    for (side, k) in [(40, 40), (40, 20), (120, 120), (120, 60)] {
        let problem = Problem::new(Board::new(side, side).unwrap(), Queens::Exactly(k));
        assert!(formula(&problem.maximal()).1.len() < 25 * side.pow(2) as usize);
    }
}

#[test]
fn what_cannot_be_written_is_refused() {
    let problem = |rows, cols, k| Problem::new(Board::new(rows, cols).unwrap(), k);
    let refusal = |problem| Export::new(&problem, ExportFormat::Mzn).unwrap_err().kind();
    assert_eq!(refusal(problem(8, 8, Queens::All).unique()), ErrorKind::Input);
    assert_eq!(refusal(problem(8, 8, Queens::Max)), ErrorKind::Input);
    assert_eq!(refusal(problem(8, 9, Queens::All).symmetric(Turn::Quarter)), ErrorKind::Input);
    assert_eq!(refusal(problem(8193, 8193, Queens::All)), ErrorKind::OutOfReach);
    assert_eq!(refusal(problem(0, 1 << 50, Queens::All)), ErrorKind::OutOfReach);
}
