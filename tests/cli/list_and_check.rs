//! `list` and `check`.

use crate::common::{feed, run};

#[test]
fn list_prints_each_format() {
    run("list 4").prints("2 4 1 3\n3 1 4 2\n");
    run("list 2 1").prints("0 1\n0 2\n1 0\n2 0\n");
    run("list 2 1 --limit 3 --format json").prints("[[0,1],\n[0,2],\n[1,0]]\n");
    run("list 3 --format json").prints("[]\n");
    run("list 1x3 --block b1 --format grid").prints("Q # .\n\n. # Q\n");
    run("list 4 --unique").prints("2 4 1 3\n");
    run("list 4..5 --limit 1").prints("2 4 1 3\n\n1 3 5 2 4\n");
    run("list 4 --limit 0").prints("");
    run("list 4..5 --format json").fails(2);
    run("list").fails(2);
}

#[test]
fn check_accepts_what_list_prints() {
    for format in ["text", "grid"] {
        let listed = run(&format!("list 4x5 3 --block b2 --format {format}")).stdout;
        let count = run("4x5 3 --block b2").stdout.trim().parse().unwrap();
        feed("check -", listed).prints(&"valid\n".repeat(count));
    }
}

#[test]
fn check_names_the_first_pair_that_attacks() {
    let ran = feed("check -", "1 0 0 4\n2 4 1 3\n3 0 3\n");
    assert_eq!(ran.stdout, "invalid r1c1 r4c4\nvalid\ninvalid r1c3 r3c3\n");
    assert_eq!(ran.code, Some(1));
    assert_eq!(feed("check -", "Q#Q\n").stdout, "invalid r1c1 r1c3\n");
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
