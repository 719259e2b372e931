//! Bad input is refused with its cause and its place.

use std::io::{Read, repeat};

use queencount::read::Settings;
use queencount::{Error, ErrorKind, read};

fn board_error(input: impl Read) -> Error {
    Settings::new().boards(input).err().unwrap()
}

fn query_error(input: impl Read) -> Error {
    read::queries(input).last().unwrap().unwrap_err()
}

fn placement_error(input: impl Read) -> Error {
    Settings::new().placements(input).last().unwrap().unwrap_err()
}

/// Each case is a text, the line and the column of its fault, and words of the cause.
fn assert_faults<'a>(error_of: fn(&'a [u8]) -> Error, cases: &[(&'a str, u64, u64, &str)]) {
    for (text, line, column, cause) in cases {
        let error = error_of(text.as_bytes());
        let message = error.to_string();
        assert_eq!(error.kind(), ErrorKind::Input, "{text:?}");
        assert!(
            message.starts_with(&format!("line {line}, column {column}:")),
            "{text:?}: {error}"
        );
        assert!(message.contains(cause), "{text:?}: {error}");
    }
}

#[test]
fn in_grids() {
    let cases = [
        ("...\n..\n", 2, 3, "2 cells, but the first row has 3"),
        (". .\n. . . .\n", 2, 5, "4 cells"),
        ("..o.\n....\n", 1, 3, "'o' is not a cell"),
        ("..\n\u{a0}.é\n", 2, 3, "'é'"),
        ("....\nfree\n....\n", 2, 1, "\"free\""),
        ("0 1 0\n0 0 0\n", 1, 1, "--as"),
        ("3\n..\n..\n", 2, 3, "a 3x3 board has 3"),
        ("2\n..\n", 1, 1, "is 2x2, but the grid has 1"),
        ("2\n..\n..\n..\n", 1, 1, "is 2x2, but the grid has 3"),
        ("1\n.\n2\n", 3, 1, "no grid follows"),
        ("2\n2\n..\n..\n", 1, 1, "no grid follows"),
        (".\0.\0\n\0", 1, 1, "byte order mark"),
        ("Q,,,\n,,Q,\n", 1, 1, "empty cells"),
        ("\tQ\t\t\n", 1, 2, "empty cells"),
        ("Q,,#\n#,,Q\n", 1, 3, "empty cells"),
        ("Q;#;\n;#;Q\n", 2, 1, "empty cells"),
    ];
    assert_faults(board_error, &cases);
}

#[test]
fn in_param_files() {
    let cases = [
        ("letting n = 4\nletting rooks = 2", 2, 9, "\"rooks\" is unknown"),
        ("letting n = 4\nletting n = 5", 2, 9, "twice"),
        ("letting n = -4", 1, 13, "whole number"),
        ("letting n = 4 4", 1, 15, "expected \"letting\""),
        ("letting n = 4\nletting blocks = [[1, 0]]", 2, 23, "off the 4x4 board"),
        ("letting init = [[4, 0]]\nletting n = 4", 1, 18, "from 0"),
        ("letting n = 4\nletting init = [[1, 2, 3]]", 2, 24, "expected ]"),
        ("letting n = 4\nletting init = [[1, 2],", 2, 22, "the file ends"),
        ("letting n=4 letting blocks=[[1,1]]\nletting init=[[0,0]]", 2, 16, "cannot both"),
        ("....\nletting n = 4", 1, 1, "expected \"letting\""),
    ];
    assert_faults(board_error, &cases);
    assert!(board_error("letting init = []".as_bytes()).to_string().contains("size is missing"));
}

#[test]
fn in_queries() {
    let cases = [
        ("8 3\n\n8\n3\n", 3, 1, "has 1"),
        ("8\n3\n4 4\n", 1, 1, "has 1"),
        ("1,000 3\n", 1, 3, "thousands"),
        ("1.000 3\n", 1, 1, "\"1.000\""),
        ("8 3\nn k\n", 2, 1, "\"n\""),
        ("l0 3\n8 3\n", 1, 1, "\"l0\""),
        ("n,k\n8,\n5,\n", 2, 1, "has 1"),
        ("n,time\n8,3\n", 1, 3, "\"time\""),
        ("k,k\n8,3\n", 2, 1, "one size"),
        ("n,k\n\"1,500\"\n", 2, 2, "thousands"),
        ("4\n....\n", 2, 1, "give - as BOARD"),
        ("n,k\n#N/A,3\n8,3\n", 2, 1, "\"#N/A\""),
    ];
    assert_faults(query_error, &cases);
}

#[test]
fn in_placements() {
    let cases = [
        ("2 4 -2 3\n", 1, 5, "\"-2\""),
        ("NaN 4 1 3\n2 4 1 3\n", 1, 1, "\"NaN\""),
        ("2 4 1 3\n.Q..\n", 2, 1, "not numbers"),
        ("Q..\n..\n", 2, 3, "2 cells"),
    ];
    assert_faults(placement_error, &cases);
}

#[test]
fn endless_input_is_refused() {
    let errors = [board_error(repeat(b'\n')), query_error(repeat(b'8'))];
    for error in errors {
        assert!(error.kind() == ErrorKind::OutOfReach && error.to_string().contains("16 MiB"));
    }
}
