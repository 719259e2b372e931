//! Pipes that stay open, pipes that close, and a disk that is full.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::common::queencount;

#[test]
fn a_query_is_answered_before_the_next_is_asked() {
    let mut child = queencount("").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut queries = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (query, answer) in [("4 4\n", "2"), ("5 5\r\n", "10"), ("6 6\r", "4")] {
        queries.write_all(query.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    drop(queries);
    assert!(child.wait().unwrap().success());
}

#[test]
fn endless_output_streams_and_a_closed_pipe_ends_it_quietly() {
    for (args, first) in [("1..1000000000000000000 1", "1 1"), ("list 3x1000000 3", "1 3 5")] {
        let mut child =
            queencount(args).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next();
        assert_eq!(line.unwrap().unwrap(), first);
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn output_that_cannot_be_written_is_a_failure() {
    for args in ["4", "4 --format json", "list 4", "formula 2", "man", "completions bash"] {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        crate::common::Ran::of(queencount(args).stdout(full)).fails(5).says("standard output");
    }
}
