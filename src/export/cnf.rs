//! DIMACS CNF, with a variable for each square. It is made in one pass over the squares, which
//! keeps a few literals for each line.

use std::io::{self, Write};

use super::clauses::{AtMostOne, Clauses, Literal};
use crate::problem::{Board, Problem, Square, Symmetry};

pub(super) fn write(
    out: &mut impl Write,
    problem: &Problem,
    turn: Option<Symmetry>,
) -> io::Result<()> {
    // The header counts what follows, so the clauses are made twice.
    let mut clauses = 0_u64;
    let variables = encode(problem, turn, |_| {
        clauses += 1;
        Ok(())
    })?;
    let cols = problem.board().cols();
    writeln!(out, "c The square in row r and column c, from 0, is variable {cols} r + c + 1.")?;
    writeln!(out, "p cnf {variables} {clauses}")?;
    encode(problem, turn, |clause| {
        clause.iter().try_for_each(|literal| write!(out, "{literal} "))?;
        out.write_all(b"0\n")
    })
    .map(drop)
}

/// Gives `take` each clause, and returns the number of variables.
fn encode(
    problem: &Problem,
    turn: Option<Symmetry>,
    take: impl FnMut(&[Literal]) -> io::Result<()>,
) -> io::Result<Literal> {
    let (board, rules) = (problem.board(), problem.board().rules());
    let [rows, cols] = rules.sides();
    let variable = |square: Square| (square.row() * cols + square.col() + 1) as Literal;
    let free_leaps = |square| rules.leaps(square).filter(|&end| !board.is_blocked(end));
    let mut clauses = Clauses::new((rows * cols) as Literal, take);
    board.blocked().try_for_each(|hole| clauses.add([-variable(hole)]))?;
    board.placed().try_for_each(|queen| clauses.add([variable(queen)]))?;

    let mut lines = vec![AtMostOne::default(); rules.all_lines() as usize];
    for square in free_squares(board) {
        let queen = variable(square);
        for line in rules.lines(square) {
            clauses.exclude(&mut lines[line as usize], queen)?;
        }
        for end in free_leaps(square).filter(|&end| end < square) {
            clauses.add([-variable(end), -queen])?;
        }
        let image = turn.map(|turn| turn.apply(square, rows, cols));
        if let Some(image) = image.filter(|&image| image != square) {
            clauses.add([-queen, variable(image)])?;
        }
    }
    if let Some(k) = problem.k() {
        let (mut families, mut rest) = (Vec::new(), &mut lines[..]);
        for family in 0..rules.families() {
            let own = rest.split_off_mut(..rules.lines_in(family) as usize).expect("they add up");
            families.push(own.iter_mut().filter(|line| !line.literals().is_empty()).collect());
        }
        require_queens(&mut clauses, k, families)?;
    }
    if problem.is_maximal() {
        let held: Vec<_> =
            lines.iter_mut().map(|line| clauses.any(line)).collect::<Result<_, _>>()?;
        for square in free_squares(board) {
            let on_lines = rules.lines(square).map(|line| held[line as usize]);
            let mut attackers: Vec<_> = on_lines.chain(free_leaps(square).map(variable)).collect();
            attackers.sort_unstable();
            attackers.dedup();
            clauses.add(attackers)?;
        }
    }
    Ok(clauses.variables)
}

/// Each family has `k` lines that hold a queen. `families` has the lines with a free square.
fn require_queens(
    clauses: &mut Clauses<impl FnMut(&[Literal]) -> io::Result<()>>,
    k: u64,
    families: Vec<Vec<&mut AtMostOne>>,
) -> io::Result<()> {
    // One such family would do, but solvers gain much from knowing of them all.
    let full: Vec<_> = families.iter().filter(|lines| lines.len() as u64 == k).collect();
    if !full.is_empty() {
        let mut lines = full.into_iter().flatten();
        return lines.try_for_each(|line| clauses.add(line.literals().iter().copied()));
    }
    // These are no more than the shorter side, so counting them is linear in the squares.
    let fewest = families.into_iter().min_by_key(Vec::len).expect("there are rows");
    let held: Vec<_> =
        fewest.into_iter().map(|line| clauses.any(line)).collect::<Result<_, _>>()?;
    clauses.exactly(usize::try_from(k).unwrap_or(usize::MAX), &held)
}

fn free_squares(board: &Board) -> impl Iterator<Item = Square> {
    let row = |row| (0..board.cols()).map(move |col| Square::new(row, col));
    (0..board.rows()).flat_map(row).filter(|&square| !board.is_blocked(square))
}
