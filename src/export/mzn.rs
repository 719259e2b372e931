//! A MiniZinc model with a variable for each row. For plain queens it is the usual one, with
//! `all_different` on the columns and on each family of diagonals.

use std::fmt::Display;
use std::io::{self, Write};

use crate::problem::{Board, Problem, Rules, Square, Turn};

pub(super) fn write(out: &mut impl Write, problem: &Problem) -> io::Result<()> {
    let (board, rules) = (problem.board(), problem.board().rules());
    let [rows, cols] = rules.sides();
    let is_full = problem.k() == Some(rows) && cols > 0;
    // Debian's Gecode cannot take the whole of globals.mzn.
    writeln!(out, "include \"all_different.mzn\";\ninclude \"alldifferent_except_0.mzn\";\n")?;
    writeln!(out, "int: rows = {rows};\nint: cols = {cols};\n")?;
    writeln!(out, "% Each row's column{}.", if is_full { "" } else { ", or 0 for no queen" })?;
    writeln!(out, "array[1..rows] of var {}..cols: q;", u8::from(is_full))?;
    if let Some(k) = problem.k().filter(|_| !is_full) {
        // A solver's integers are narrower than k may be.
        writeln!(out, "constraint sum(r in 1..rows)(q[r] > 0) = {};", k.min(rows + 1))?;
    }
    marks(out, board)?;
    if rows * cols > 0 {
        for family in 1..rules.families() {
            lines(out, rules, family, is_full)?;
        }
        if rules.has_leaps() {
            leaps(out, rules)?;
        }
        problem.turn().map_or(Ok(()), |turn| symmetry(out, turn))?;
        if problem.is_maximal() {
            cover(out, board)?;
        }
    }
    writeln!(out, "\nsolve satisfy;")
}

fn marks(out: &mut impl Write, board: &Board) -> io::Result<()> {
    for queen in board.placed() {
        writeln!(out, "constraint q[{}] = {};", queen.row() + 1, queen.col() + 1)?;
    }
    let mut holes = board.blocked().peekable();
    if holes.peek().is_none() {
        return Ok(());
    }
    writeln!(out, "\narray[1..rows] of set of int: blocked = [")?;
    for row in 0..board.rows() {
        let own = std::iter::from_fn(|| holes.next_if(|hole| hole.row() == row));
        write!(out, "  {{")?;
        list(out, own.map(|hole| hole.col() + 1))?;
        writeln!(out, "}},")?;
    }
    writeln!(out, "];\nconstraint forall(r in 1..rows)(not (q[r] in blocked[r]));")
}

/// Numbers a family's lines from 1, by a formula if it can, and keeps the queens on different ones.
fn lines(out: &mut impl Write, rules: &Rules, family: usize, is_full: bool) -> io::Result<()> {
    let [rows, cols] = rules.sides().map(|side| side as i64);
    let line = |r: i64, c: i64| {
        rules.line_in(family, Square::new(r.min(rows) as u64 - 1, c.min(cols) as u64 - 1)) as i64
            + 1
    };
    let (down, across) = (line(2, 1) - line(1, 1), line(1, 2) - line(1, 1));
    let offset = line(1, 1) - down - across;
    let fits = |r| (1..=cols).all(|c| line(r, c) == down * r + across * c + offset);
    writeln!(out)?;
    let number = if (1..=rows).all(fits) {
        formula(down, across, offset)
    } else {
        writeln!(
            out,
            "array[1..rows, 0..cols] of int: table{family} = array2d(1..rows, 0..cols, ["
        )?;
        for r in 1..=rows {
            write!(out, "  0, ")?;
            list(out, (1..=cols).map(|c| line(r, c)))?;
            writeln!(out, ",")?;
        }
        writeln!(out, "]);")?;
        format!("table{family}[r, c]")
    };
    writeln!(out, "function var int: line{family}(int: r, var int: c) = {number};")?;
    let held = format!("line{family}(r, q[r])");
    let (held, different) = match is_full {
        true => (held, "all_different"),
        false => (format!("if q[r] = 0 then 0 else {held} endif"), "alldifferent_except_0"),
    };
    writeln!(out, "array[1..rows] of var int: held{family} = [{held} | r in 1..rows];")?;
    writeln!(out, "constraint {different}(held{family});")
}

/// As in `2 * r - c + 8`.
fn formula(down: i64, across: i64, offset: i64) -> String {
    let term = |(factor, name): (i64, &str)| match factor {
        0 => None,
        _ if name.is_empty() => Some(factor.to_string()),
        1 => Some(name.into()),
        -1 => Some(format!("-{name}")),
        _ => Some(format!("{factor} * {name}")),
    };
    let terms = [(down, "r"), (across, "c"), (offset, "")].into_iter().filter_map(term);
    Vec::from_iter(terms).join(" + ").replace("+ -", "- ")
}

/// The reverse of each leap is one too, so it is enough to look from each row to those below.
fn leaps(out: &mut impl Write, rules: &Rules) -> io::Result<()> {
    writeln!(out)?;
    let axes = [("down", "r", "rows"), ("across", "c", "cols")];
    let mut ends = Vec::new();
    for (axis, (steps, start, side)) in axes.into_iter().enumerate() {
        let (wraps, length) = (rules.wraps()[axis], rules.sides()[axis] as i64);
        let along = rules.leap_steps().iter().map(|step| step[axis]);
        write!(out, "array[int] of int: {steps} = [")?;
        // MiniZinc's `mod` keeps the sign of what is divided.
        list(out, along.map(|step| if wraps { step.rem_euclid(length) } else { step }))?;
        writeln!(out, "];")?;
        let end = format!("{start} + {steps}[leap]");
        ends.push(if wraps { format!("({end} - 1) mod {side} + 1") } else { end });
    }
    writeln!(out, "function int: end_row(int: r, int: leap) = {};", ends[0])?;
    writeln!(out, "function var int: end_col(var int: c, int: leap) = {};", ends[1])?;
    out.write_all(
        br"constraint forall(r in 1..rows, leap in index_set(down) where end_row(r, leap) in r + 1..rows)(
  let { var int: other = q[end_row(r, leap)] } in q[r] = 0 \/ other = 0 \/ other != end_col(q[r], leap)
);
",
    )
}

fn symmetry(out: &mut impl Write, turn: Turn) -> io::Result<()> {
    let image = match turn {
        Turn::Half => "q[rows + 1 - r] = cols + 1 - q[r]",
        Turn::Quarter => "q[max(1, q[r])] = rows + 1 - r",
    };
    writeln!(out, "\nconstraint forall(r in 1..rows)(q[r] > 0 -> {image});")
}

fn cover(out: &mut impl Write, board: &Board) -> io::Result<()> {
    let free = if board.blocked().len() > 0 { " where not (c in blocked[r])" } else { "" };
    writeln!(out, "\n% No free square is left unattacked.")?;
    writeln!(out, "constraint forall(r in 1..rows, c in 1..cols{free})(\n  q[r] > 0")?;
    for family in 1..board.rules().families() {
        writeln!(out, r"  \/ exists(line in held{family})(line = line{family}(r, c))")?;
    }
    if board.rules().has_leaps() {
        writeln!(out, r"  \/ exists(leap in index_set(down) where end_row(r, leap) in 1..rows)(")?;
        writeln!(out, r"    end_col(c, leap) > 0 /\ q[end_row(r, leap)] = end_col(c, leap))")?;
    }
    writeln!(out, ");")
}

fn list(out: &mut impl Write, items: impl Iterator<Item: Display>) -> io::Result<()> {
    items
        .enumerate()
        .try_for_each(|(i, item)| write!(out, "{}{item}", if i > 0 { ", " } else { "" }))
}
