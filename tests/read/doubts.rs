//! What could be meant in two ways gets a note or an error, and never a verdict alone.

use queencount::read::Numbers;

use crate::notations::read;

#[test]
fn one_note_names_the_other_reading() {
    let cases = [
        ("2 0 1 3", "--as columns0"),
        ("1 3 0 2\n2 0 1 3\n2\n", "--as columns0"),
        ("[2, 0, 1, 3]", "--as columns0"),
        ("1 0 0\n0 0 0\n0 0 1", "--as matrix"),
        ("3\n100\n000\n001", "--as matrix"),
        ("1,0,0\n0,1,0", "--as matrix"),
        ("2413\n3124", "--as digits"),
        ("2413 3124", "--as digits"),
        ("2013", "--as digits0"),
        ("4\n0 0\n1 3\n3 1\n0 2", "--as pairs0"),
        ("1 3\n3 5", "--as pairs"),
        ("[[1, 3], [3, 5]]", "--as pairs"),
        ("[[1, 1], [2, 2], [3, 3]]", "--as columns"),
        ("3\n1\n2\n4\n", "on one line"),
        ("Q..\n\n.Q.\n\n..Q", "3 boards"),
        ("Q..\n...\n.Q.\n\nQ..\n\n.Q.\n...", "3 boards"),
        (".Q.. ...Q Q... ..Q.", "one long row"),
        ("a1\n\nb2\n\nc3", "3 boards"),
        ("queen(1,1) queen(2,3)\nqueen(3,3) queen(4,1)", "an answer of its own"),
        ("0,1 1,3 2,0 3,2", "write pairs as"),
        ("X..\n.X.\n..X", "no queen"),
        (".Q..\n...Q\nQ...\n..Q.\n..Q.\nQ...\n...Q\n.Q..", "several"),
    ];
    for (text, words) in cases {
        let (placements, notes) = read(None, text);
        assert!(
            placements.is_ok() && notes.len() == 1 && notes[0].contains(words),
            "{text:?}: {placements:?} {notes:?}"
        );
    }
}

#[test]
fn no_note_where_the_reading_is_plain_or_the_verdicts_agree() {
    for text in [
        "2 4 1 3",
        "1 3 0 2",
        "0 1 2 3",
        "2 0 1 3\n2 4 1 0",
        "1 0 3",
        "2413\n3142",
        "0 1\n0 2\n1 0\n2 0",
        "...\n...",
    ] {
        assert_eq!(read(None, text).1, [""; 0], "{text:?}");
    }
    assert_eq!(read(Some(Numbers::Columns), "2 0 1 3").1, [""; 0]);
}

#[test]
fn a_damaged_placement_is_never_skipped() {
    let cases = [
        ("1,,3", "line 1, column 3: this cell is empty"),
        ("inf,3\n1,3", "line 1, column 1"),
        ("[1, , 3]", "this cell is empty"),
        ("1,0,0\n0,,0\n0,0,1", "line 2"),
        (" Q  \n   Q\nQ   \n  Q ", "spaces seem to stand for free squares"),
        ("[2, 4, l, 3]", "line 1, column 8"),
        ("q = [2,\n 4, 1,\n 3.5]", "line 3, column 2"),
        ("[[2, 4, 1, 3],\n[3, 1", "ends inside a list"),
        ("[2, 4, 1, 3)", "expected ]"),
        ("[2, 4] 1 3", "outside the list"),
        ("[2, [4, 1, 3]]", "both values and lists"),
        ("[[0 1 ... 0 0]\n ...\n [0 0 ... 1 0]]", "line 1"),
        ("[\".Q..\", \"..o.\"]", "line 1, column 13"),
        ("{\"blocked\": [[1, 2]], \"queens\": [2, 4, 1, 3]}", "blocked ones"),
        ("2 4 1 3\noops\n", "line 2, column 1"),
        ("a2 b4 c d3", "line 1, column 7"),
        ("4\na2 b5", "off the 4x4 board"),
        ("1Q2/3Q/Q2/2Q1", "line 1, column 8: this rank has 3"),
        ("1Q2/3Q/K3/2Q1", "other than a queen"),
        ("queen(1,2). queen(2,x).", "line 1, column 21"),
        ("queen(1,2). queen(2,", "expected a fact"),
        ("board(4). block(1,2).", "no queen"),
        ("1 . .\n. . 1\n. 1 .", "line 2"),
        ("- - -\n- Q -\nQ - -", "not square"),
        ("| . . | Q . |\n| Q . | . . |", "more than one cell"),
        ("# . 1 .\n. . . .", "line 1, column 5"),
        ("#Qoo\n....", "line 1, column 3"),
        ("Q....\n# which?\n..Q..", "line 2"),
    ];
    for (text, words) in cases {
        let error = read(None, text).0.expect_err(text).to_string();
        assert!(error.contains(words), "{text:?}: {error}");
    }
}

#[test]
fn numbers_must_fit_what_was_said() {
    let cases = [
        (Numbers::Digits, "2013", "--as digits0"),
        (Numbers::Digits, "2413 3142", "one run"),
        (Numbers::Matrix, "0 1 0\n0 2 0", "line 2, column 3"),
        (Numbers::Matrix, "0 1 0\n0 1", "2 cells"),
        (Numbers::Pairs, "1 2\n0 3", "--as pairs0"),
        (Numbers::Pairs, "1 2 3", "two numbers"),
        (Numbers::Pairs, "4\n", "size line"),
        (Numbers::Pairs0, "4\n1 4", "off the 4x4 board"),
    ];
    for (numbers, text, words) in cases {
        let error = read(Some(numbers), text).0.expect_err(text).to_string();
        assert!(error.contains(words), "{text:?}: {error}");
    }
}

#[test]
fn a_file_that_is_not_understood_gets_one_message() {
    for text in [
        "Dear all,\nhere it is.\n",
        "=====UNSATISFIABLE=====",
        "<svg>\n</svg>",
        "?!",
        "[]",
        "Title\n\u{1}\u{2}",
    ] {
        let (placements, notes) = read(None, text);
        assert!(placements.unwrap_err().to_string().contains("expected a grid"), "{text:?}");
        assert_eq!(notes, [""; 0], "{text:?}");
    }
}

#[test]
fn many_titles_get_few_notes() {
    let (placements, notes) = read(None, &"Solution\n2 4 1 3\n".repeat(100));
    assert_eq!((placements.unwrap().len(), notes.len()), (100, 11));
    assert!(notes[10].contains("100 lines"));
}
