//! `queencount check`, and `--as`.

use std::io::Write;
use std::process::Stdio;

use crate::common::{feed, queencount, run};
use crate::oracle::{Grid, Kind, boards};

#[test]
fn check_accepts_what_list_prints() {
    // The JSON of the thin boards also looks like a matrix, or like pairs.
    for problem in ["4x5 3 --block b2", "4x1 1", "2x3 2", "2x4 all", "1x3 1"] {
        let count = run(&problem.replace("all", "total")).stdout.trim().parse().unwrap();
        for format in ["text", "grid", "json"] {
            let listed = run(&format!("list {problem} --format {format}")).stdout;
            feed("check -", listed).prints(&"valid\n".repeat(count));
        }
    }
    feed("check -", run("list 0 --format json").stdout).prints("valid\n");
}

#[test]
fn check_names_the_first_pair_that_attacks() {
    let ran = feed("check -", "1 0 0 4\n2 4 1 3\n3 0 3\n");
    assert_eq!(ran.stdout, "invalid r1c1 r4c4\nvalid\ninvalid r1c3 r3c3\n");
    assert_eq!(ran.code, Some(1));
    assert_eq!(feed("check -", "Q#Q\n").stdout, "invalid r1c1 r1c3\n");
}

#[test]
fn check_judges_every_variant_as_the_oracle_does() {
    let mut rng = fastrand::Rng::with_seed(1);
    for grid in boards::random(1, 9).filter(|grid| grid.rows > 2).take(8).flat_map(Grid::variants) {
        let (mut lines, mut verdicts) = (String::new(), Vec::new());
        for _ in 0..60 {
            let mut queens: Vec<_> =
                (0..rng.u8(2..4)).map(|_| (rng.u64(..grid.rows), rng.u64(..grid.cols))).collect();
            queens.sort();
            queens.dedup_by_key(|queen| queen.0);
            verdicts.push(grid.is_peaceful(queens.iter().copied()));
            lines += &format!("{:?}\n", grid.line(queens.into_iter()));
        }
        let piece = match grid.piece {
            Kind::Queen => "queen",
            Kind::SemiQueen => "semi-queen",
            Kind::Amazon => "amazon",
        };
        let torus = if grid.is_torus { "--torus" } else { "" };
        let ran = feed(
            &format!(
                "check - --as columns --piece {piece} {torus} --size {}x{}",
                grid.rows, grid.cols
            ),
            lines,
        );
        assert!(ran.stdout.lines().map(|line| line == "valid").eq(verdicts), "{grid:?}");
    }
}

#[test]
fn a_torus_takes_its_size_from_the_notation_or_the_option() {
    // These two attack each other on 4 x 4, and not on 5 x 5 or 4 x 8.
    let attack = "invalid r1c1 r2c4\n";
    for text in [
        "1 4 0 0",
        "Q...\n...Q\n....\n....",
        "Q3/3Q/4/4",
        "4\nr1c1 r2c4",
        "board(4). queen(1,1). queen(2,4).",
    ] {
        assert_eq!(feed("check - --torus", text).stdout, attack, "{text}");
        feed("check -", text).prints("valid\n");
        feed("check - --torus --size 5", text).fails(2).says("5x5");
    }
    for text in ["r1c1 r2c4", "a4 d3", "[(0, 0), (1, 3)]", "queen(1,1). queen(2,4)."] {
        feed("check - --torus", text).fails(2).says("--size");
        assert_eq!(feed("check - --torus --size 4", text).stdout, attack, "{text}");
        feed("check - --torus --size 5", text).prints("valid\n");
    }
    feed("check - --torus", "1 0 6 0").fails(2).says("line 1").says("--size");
    feed("check - --torus --size 4x8", "1 0 6 0").prints("valid\n");
    feed("check - --size 4", "1 0 6 0").fails(2).says("r3c6 is off the 4x4 board");
    feed("check - --size 4..5", "1").fails(2).says("--size");
}

#[test]
fn a_rival_notation_is_named_by_the_variants_verdict() {
    assert_eq!(feed("check - --piece semi-queen", "0 1 2").prints("valid\n").stderr, "");
    feed("check - --piece semi-queen", "1 0 2").prints("valid\n").says("--as columns0");
    assert_eq!(feed("check -", "2413").stderr, "");
    feed("check - --piece amazon", "2413").prints("valid\n").says("--as digits");
    feed("check - --torus", "13524").fails(2).says("--as digits");
}

#[test]
fn a_star_is_a_queen_only_in_a_grid_without_one() {
    assert_eq!(feed("check -", "*.\n.*\n").stdout, "invalid r1c1 r2c2\n");
    feed("check -", "Q.\n.*\n").prints("valid\n");
    feed("check - --star blocked", "*.\n.*\n").prints("valid\n");
}

#[test]
fn check_takes_a_board_of_a_hundred_thousand() {
    // Even columns, then odd ones, is valid wherever n is even and n % 6 is not 2.
    let columns = (2..=100_000).step_by(2).chain((1..100_000).step_by(2));
    let line: String = columns.map(|column| format!("{column} ")).collect();
    feed("check -", &line).prints("valid\n");
    assert_eq!(feed("check -", line + "2").stdout, "invalid r1c2 r100001c2\n");
}

#[test]
fn check_never_passes_what_it_cannot_read() {
    feed("check -", "").fails(2).says("no placement");
    feed("check -", "2 4 l 3\n").fails(2).says("line 1, column 5");
    run("check no-such-file").fails(2).says("no-such-file");
}

#[test]
fn as_says_what_bare_numbers_mean() {
    feed("check -", "2 0 1 3\n").prints("valid\n").says("--as columns0");
    let ran = feed("check - --as columns0", "2 0 1 3\n");
    assert_eq!((ran.code, &*ran.stdout, &*ran.stderr), (Some(1), "invalid r2c1 r3c2\n", ""));
    feed("- 1", "2 1\n0 1\n3 0\n0 0\n").fails(2).says("--as");
    feed("- 1 --as pairs0", "2 1\n0 1\n3 0\n0 0\n").prints("3\n9\n");
    feed("check - --as rows", "").fails(2).says("columns0");
}

#[test]
fn a_closed_pipe_hides_no_invalid_placement() {
    for (last, code) in [("1 2\n", 1), ("1 3\n", 0)] {
        let mut child =
            queencount("check -").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        drop(child.stdout.take());
        child.stdin.take().unwrap().write_all(format!("2 4 1 3\n{last}").as_bytes()).unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(code));
    }
}
