//! Queries on standard input.

use crate::common::feed;

#[test]
fn each_line_gets_its_count() {
    feed("", "3 2\n4 4\n").prints("8\n2\n");
    feed("", "\u{feff}8 8").prints("92\n");
    feed("", "8\n\n8\n").prints("92\n");
}

#[test]
fn a_side_alone_asks_for_its_solutions() {
    feed("", "8\n").prints("92\n");
    feed("", "n\n4\n5\n").prints("2\n10\n");
}

#[test]
fn a_header_names_the_columns() {
    feed("", "Some counts to do\nqueens,size\n3,8\n").prints("10320\n");
    feed("", "K;Rows;Cols\n2;2;3\n").prints("2\n");
    feed("", "size,holes\n8,3\n").fails(2).says("\"holes\"");
}

#[test]
fn a_board_is_no_query() {
    for (args, input) in
        [("", "..\n.#\n"), ("", "Q.\n..\n"), ("", "2\n..\n..\n"), ("--as pairs0", "6 1\n0 1\n")]
    {
        feed(args, input).fails(2).says("give - as BOARD");
    }
    feed("8 --star free", "").fails(2).says("no effect");
}

#[test]
fn options_apply_to_every_query() {
    feed("--unique --format csv", "5 5\n8 8\n").prints("rows,cols,k,count\n5,5,5,2\n8,8,8,12\n");
    feed("--block a1", "2 1\n3 1\n").prints("3\n8\n");
}

#[test]
fn unread_input_never_becomes_a_number() {
    for input in ["abc", "8 2.9", "-1 0", "8 -1", "", "8 8 8", "8\n8\n8\n8\n"] {
        feed("", input).fails(2).says("standard input");
    }
    feed("", "4294967304 9").fails(3);
    feed("", "18446744073709551624 8").fails(3).says("line 1, column 1");
}

#[test]
fn a_bad_line_ends_the_run_after_the_answers_before_it() {
    let ran = feed("", "4 4\n5 five\n6 6\n");
    assert_eq!((ran.code, ran.stdout.as_str()), (Some(2), "2\n"));
    ran.says("line 2, column 3");
    assert!(feed("--format json", "4 4\n5\n").stdout.ends_with("}]\n"));
}

#[test]
fn a_query_may_be_of_a_rectangle() {
    feed("", "2x3 2\n3 x 2, 1\n2×3\t0\n").prints("2\n6\n1\n");
    feed("", "2x3\n2\n").prints("2\n");
    feed("", "2x3\n").fails(2).says("k is missing");
    feed("", "2x 2\n").fails(2);
}

#[test]
fn any_k_above_the_side_gives_zero() {
    feed("", "3 99999999999999999999999").prints("0\n");
}
