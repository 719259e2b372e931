//! Bad input is refused with its cause and its place, and an assumption is told.

use std::io::{Read, repeat};

use queencount::{Error, ErrorKind, read};

fn board_error(input: impl Read) -> Error {
    read::boards(input, None, |_| ()).unwrap_err()
}

fn query_error(input: impl Read) -> Error {
    read::queries(input).last().unwrap().unwrap_err()
}

fn placement_error(input: impl Read) -> Error {
    read::placements(input, None, |_| ()).last().unwrap().unwrap_err()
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
        ("....\nfree\n....\n", 2, 1, "'f'"),
        ("0 1 0\n0 0 0\n", 1, 1, "'0'"),
        ("3\n..\n..\n", 2, 3, "the size line gives 3"),
        ("2\n..\n", 1, 1, "gives 2 rows, but the grid has 1"),
        ("2\n..\n..\n..\n", 1, 1, "gives 2 rows, but the grid has 3"),
        ("1\n.\n2\n", 3, 1, "no grid follows"),
        ("2\n2\n..\n..\n", 1, 1, "no grid follows"),
        ("only words\n", 1, 1, "no grid follows"),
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
        ("1,000 3\n", 1, 1, "has 3"),
        ("1.000 3\n", 1, 1, "\"1.000\""),
        ("8 3\nn k\n", 2, 1, "\"n\""),
        ("l0 3\n8 3\n", 1, 1, "\"l0\""),
        ("n,k\n8,\n5,\n", 2, 1, "has 1"),
        ("k,n\n3,8\n", 1, 1, "k before n"),
        ("n,k\n#N/A,3\n8,3\n", 2, 1, "\"#N/A\""),
    ];
    assert_faults(query_error, &cases);
}

#[test]
fn in_placements() {
    let cases = [
        ("2 4 -1 3\n", 1, 5, "\"-1\""),
        ("NaN 4 1 3\n2 4 1 3\n", 1, 1, "\"NaN\""),
        ("2 4 1 3\n.Q..\n", 2, 1, "whole number"),
        ("Q..\n..\n", 2, 3, "2 cells"),
    ];
    assert_faults(placement_error, &cases);
    assert_eq!(placement_error("1 1000000000000000001".as_bytes()).kind(), ErrorKind::OutOfReach);
}

#[test]
fn endless_input_is_refused() {
    let errors = [board_error(repeat(b'\n')), query_error(repeat(b'8'))];
    for error in errors {
        assert!(error.kind() == ErrorKind::OutOfReach && error.to_string().contains("16 MiB"));
    }
}

#[test]
fn assumptions_are_told() {
    let cases: [(&[u8], &[&str]); 6] = [
        (b"2\n..\n\n.#\n", &[]),
        (b"language ESSENCE' 1.0\nletting n = 2", &[]),
        (b"Letting queens in the caf\xe9\n..\n", &["line 1 is taken as a title"]),
        (b"*.\n.*\n\n**\n..\n", &["* is read as a blocked square"]),
        (b"...\n\n...\n", &["2 boards"]),
        (b"....\n....\n \n....\n....\n", &["2 boards"]),
    ];
    for (file, expected) in cases {
        let mut notes = Vec::new();
        read::boards(file, None, |note| notes.push(note.to_owned())).unwrap();
        assert_eq!(notes.len(), expected.len(), "{notes:?}");
        assert!(notes.iter().zip(expected).all(|(note, words)| note.contains(words)), "{notes:?}");
    }
}
