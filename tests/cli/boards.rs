//! Marked squares and board files. The small counts here can be checked by hand.

use crate::common::{Ran, feed, queencount, run};

#[test]
fn chess_counts_from_the_bottom_and_rows_from_the_top() {
    for squares in ["a1,c2", "A1 --block C2", "r2c1,r1c3"] {
        run(&format!("list 2x3 0 --format grid --block {squares}")).prints(". . #\n# . .\n");
    }
    run("list 2x18 1 --place r2").prints("18 0\n");
}

#[test]
fn k_includes_placed_queens() {
    run("4 all --place b4").prints("0 0\n1 1\n2 6\n3 6\n4 1\n");
}

#[test]
fn placed_queens_that_attack_get_a_note() {
    run("8 --place a1,h8").prints("0\n").says("r1c8 and r8c1");
    assert_eq!(run("8 --place a1,h8 --quiet").prints("0\n").stderr, "");
}

#[test]
fn bad_squares_are_named() {
    run("4 --block e1").fails(2).says("--block: e1 is off the 4x4 board");
    run("4 --block a5").fails(2).says("a5 is off");
    run("4 --place r5c1").fails(2).says("--place: r5c1 is off");
    run("4 --block a4 --place r1c1").fails(2).says("r1c1 cannot both");
    for name in ["a0", "r0c1", "1a", "é1", "a18446744073709551617"] {
        run(&format!("4 --block {name}")).fails(2).says(name);
    }
}

#[test]
fn a_file_is_read_by_its_name() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my board.txt");
    std::fs::write(&path, ".#..\n....\n....\n....\n").unwrap();
    Ran::of(queencount("").arg(&path)).prints("1\n");
    Ran::of(queencount("--block c4").arg(&path)).prints("0\n");
    std::fs::write(&path, "..\n.?\n").unwrap();
    Ran::of(queencount("").arg(&path)).fails(2).says("my board.txt: line 2, column 2");
    Ran::of(queencount("").arg(folder.path())).fails(2);
}

#[test]
fn a_batch_gives_a_result_for_each_grid() {
    let batch = "2\n..\n.#\n1 3\n...\n0\n";
    feed("- 1", batch).prints("3\n3\n");
    feed("- all", batch).prints("0 1\n1 3\n2 0\n\n0 1\n1 3\n");
    feed("- 1", "..\n..\n\n..\n.\n").fails(2);
}

#[test]
fn a_star_means_what_the_judge_says() {
    let grid = "*..\n...\n";
    assert_eq!(feed("- 1", grid).prints("5\n").stderr, "");
    feed("- 1", "**.\n***\n").fails(2).says("--star free");
    assert_eq!(feed("- 1 --star blocked", grid).prints("5\n").stderr, "");
    feed("list - 2 --star queen", grid).prints("1 3\n");
    feed("- 1 --star free", "**.\n***\n").prints("5\n");
    feed("- 1 --star free", "...\n...\n").prints("6\n");
}

#[test]
fn blocks_count_from_one_and_init_from_zero() {
    feed("list -", "letting n = 4\nletting blocks = [[1, 2]]").prints("3 1 4 2\n");
    feed("list -", "letting n = 4\nletting init = [[0, 1]]").prints("2 4 1 3\n");
}
