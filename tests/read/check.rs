//! `queencount check`, and `--as`.

use std::io::{Read, Write};
use std::process::Stdio;
use std::sync::mpsc;
use std::time::Duration;

use crate::common::{feed, queencount, run};
use crate::oracle::boards;

#[test]
fn check_accepts_what_list_prints() {
    // The numbers of the thin boards also look like a matrix, or like pairs.
    for (size, rest) in [
        ("6", ""),
        ("5", "n-1"),
        ("4", "all --block b2"),
        ("4x5", "3 --block b2"),
        ("4x1", ""),
        ("2x3", ""),
        ("6x4", ""),
        ("4x6", ""),
        ("2x4", "all"),
        ("1x3", "1"),
        ("5", "2..3 --place a1 --torus"),
    ] {
        let count =
            run(&format!("list {size} {rest}")).stdout.lines().filter(|it| !it.is_empty()).count();
        for format in
            ["text", "grid", "json"].into_iter().take(3 - usize::from(rest.contains("..")))
        {
            let listed = run(&format!("list {size} {rest} --format {format}")).stdout;
            feed(&format!("check - {rest} --size {size}"), &listed)
                .prints(&"valid\n".repeat(count));
            if !size.contains('x') {
                feed(&format!("check - {rest}"), listed).prints(&"valid\n".repeat(count));
            }
        }
    }
    feed("check -", run("list 1..6").stdout).prints(&"valid\n".repeat(17));
    feed("check - 0", run("list 0 --format json").stdout).prints("valid\n");
}

#[test]
fn a_placement_must_be_a_solution_unless_k_says_otherwise() {
    let verdict = |args: &str, text: &str| feed(&format!("check - {args}"), text).stdout;
    for text in ["0 4 1 3", "....\n...Q\nQ...\n..Q.", "(2,4) (3,1) (4,3)", "4/3Q/Q3/2Q1"] {
        assert_eq!(verdict("", text), "invalid queens 3\n", "{text}");
        assert_eq!(verdict("1..2", text), "invalid queens 3\n", "{text}");
        for args in ["3", "all", "total", "2..4", "n-1 --size 4"] {
            assert_eq!(verdict(args, text), "valid\n", "{args}: {text}");
        }
    }
    assert_eq!(verdict("4", "2 0 1 3"), "invalid r2c1 r3c2\n");
    assert_eq!(verdict("3", "2 0 1 3"), "valid\n");
    assert_eq!(verdict("all", "X..\n.X.\n..."), "invalid r1c1 r2c2\n");
    assert_eq!(verdict("", "Q..\n\n.Q.\n\n..Q"), "invalid r1c1 r2c2\n");
    assert_eq!(verdict("", "row,col\n1,3\n2,4"), "invalid r1c3 r2c4\n");
    feed("check - n-1", "r1c1 r2c3").fails(2).says("--size");
    feed("check - 1", "Q..\n\n.Q.\n\n..Q").fails(2).says("--size");
    feed("check - many", "1").fails(2).says("n-1");
}

#[test]
fn check_takes_blocked_squares_and_placed_queens() {
    let both = "2 4 1 3\n3 1 4 2\n";
    assert_eq!(feed("check - --block b4", both).stdout, "invalid blocked r1c2\nvalid\n");
    assert_eq!(feed("check - --place b4", both).stdout, "valid\ninvalid missing r1c2\n");
    assert_eq!(feed("check - --block a4", "1 2 3 4").stdout, "invalid r1c1 r2c2\n");
    let folder = tempfile::tempdir().unwrap();
    let on = |board: &str, args: &str, text: &str| {
        let path = folder.path().join("board");
        std::fs::write(&path, board).unwrap();
        feed(&format!("check - {args} --board {}", path.display()), text)
    };
    assert_eq!(on(".#..\n....\n....\n....", "", both).stdout, "invalid blocked r1c2\nvalid\n");
    assert_eq!(
        on("0100\n0000\n0000\n0000", "--as blocked", both).stdout,
        "invalid blocked r1c2\nvalid\n"
    );
    assert_eq!(on("..Q.\n....\n....\n....", "", both).stdout, "invalid missing r1c3\nvalid\n");
    on("...\n...\n...", "", both).fails(2).says("3x3");
    on("..\n..\n\n..\n..", "", both).fails(2).says("one board");
    // From 0 and from 1, these are on the board, and only one of them on a hole.
    on("#....\n.....", "", "1 3").fails(2).says("--as");
    on("#....\n.....", "--as columns0", "1 3").prints("valid\n");
    feed("check - --board -", both).fails(2).says("both");
    feed("check - --as free", both).fails(2).says("--board");
}

#[test]
fn a_stream_is_answered_as_it_comes() {
    for first in [
        "2 4 1 3",
        "1 3 0 2",
        "[2, 4, 1, 3]",
        "2413",
        "6\n2 4 6\n1 3 5",
        "a2 b4 c1 d3",
        "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0",
    ] {
        let mut child =
            queencount("check -").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut input, mut verdict) = (child.stdin.take().unwrap(), [0; 6]);
        input.write_all(format!("{first}\n").as_bytes()).unwrap();
        let (mut output, (send, answered)) = (child.stdout.take().unwrap(), mpsc::channel());
        std::thread::spawn(move || send.send(output.read_exact(&mut verdict).map(|()| verdict)));
        let verdict = answered.recv_timeout(Duration::from_secs(20));
        drop(input);
        child.wait().unwrap();
        assert_eq!(&verdict.expect(first).unwrap(), b"valid\n");
    }
}

#[test]
fn check_names_the_first_pair_that_attacks() {
    let ran = feed("check -", "1 0 0 4\n2 4 1 3\n3 0 3\n");
    assert_eq!(ran.stdout, "invalid r1c1 r4c4\nvalid\ninvalid r1c3 r3c3\n");
    assert_eq!(ran.code, Some(1));
    assert_eq!(feed("check - 2", "Q#Q\n").stdout, "invalid r1c1 r1c3\n");
}

#[test]
fn check_judges_every_variant_as_the_oracle_does() {
    let mut rng = fastrand::Rng::with_seed(1);
    for grid in boards::ruled(1, 9)
        .filter(|it| it.rows > 2 && it.cols > 0 && it.regions.is_empty())
        .take(40)
    {
        let (mut lines, mut verdicts) = (String::new(), Vec::new());
        for _ in 0..60 {
            let mut queens: Vec<_> =
                (0..rng.u8(2..4)).map(|_| (rng.u64(..grid.rows), rng.u64(..grid.cols))).collect();
            queens.sort();
            queens.dedup_by_key(|queen| queen.0);
            verdicts.push(grid.is_peaceful(queens.iter().copied()));
            lines += &format!("{:?}\n", grid.line(queens.into_iter()));
        }
        let (size, piece) = (format!("{}x{}", grid.rows, grid.cols), grid.piece_name());
        let surface = if grid.is_torus {
            "--torus"
        } else if grid.is_cylinder {
            "--cylinder"
        } else {
            ""
        };
        let ran = feed(&format!("check - all --piece {piece} {surface} --size {size}"), lines);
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
        assert_eq!(feed("check - 2 --torus", text).stdout, attack, "{text}");
        feed("check - 2", text).prints("valid\n");
        feed("check - 2 --torus --size 5", text).fails(2).says("5x5");
    }
    for text in ["r1c1 r2c4", "a4 d3", "[(0, 0), (1, 3)]", "queen(1,1). queen(2,4)."] {
        feed("check - 2 --torus", text).fails(2).says("--size");
        assert_eq!(feed("check - 2 --torus --size 4", text).stdout, attack, "{text}");
        feed("check - 2 --torus --size 5", text).prints("valid\n");
    }
    feed("check - 2 --torus", "1 0 6 0").fails(2).says("line 1").says("--size");
    feed("check - 2 --torus --size 4x8", "1 0 6 0").prints("valid\n");
    feed("check - 2 --size 4", "1 0 6 0").fails(2).says("r3c6 is off the 4x4 board");
    feed("check - --size 4..5", "1").fails(2).says("--size");
}

#[test]
fn a_star_is_a_queen_only_in_a_grid_without_one() {
    assert_eq!(feed("check -", "*.\n.*\n").stdout, "invalid r1c1 r2c2\n");
    feed("check - 1", "Q.\n.*\n").prints("valid\n");
    feed("check - 0 --star blocked", "*.\n.*\n").prints("valid\n");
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
    assert_eq!(feed("check - --as columns", "2 0 1 3\n").stdout, "invalid queens 3\n");
    let ran = feed("check - --as columns0", "2 0 1 3\n");
    assert_eq!((ran.code, &*ran.stdout, &*ran.stderr), (Some(1), "invalid r2c1 r3c2\n", ""));
    feed("- 1", "2 1\n0 1\n3 0\n0 0\n").fails(2).says("--as");
    feed("- 1 --as pairs0", "2 1\n0 1\n3 0\n0 0\n").prints("3\n9\n");
    feed("check - --as rows", "").fails(2).says("columns0");
}

#[test]
fn a_closed_pipe_hides_no_invalid_placement() {
    for (last, code) in [("1 2\n", 1), ("3 1 4 2\n", 0)] {
        let mut child =
            queencount("check -").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        drop(child.stdout.take());
        child.stdin.take().unwrap().write_all(format!("2 4 1 3\n{last}").as_bytes()).unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(code));
    }
}
