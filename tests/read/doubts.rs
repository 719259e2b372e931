//! What is damaged, or could be meant in two ways, gets an error and no verdict.

use queencount::Queens;
use queencount::read::{Numbers, Settings};

use crate::notations::read;

#[test]
fn numbers_with_no_reading_or_two_get_no_verdict() {
    let cases = [
        ("1 3 0 0 0", "give K"),
        ("0 1 0 0\n0 0 0 1\n1 0 0 0", "--as"),
        ("0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0\n0 0 0 0", "--as"),
        ("2 4 6 1 3", "--size"),
        ("1 3 5\n1 4 2", "--size"),
        ("6\n2 4 1 3", "6x6"),
        ("2 4 1 3\n8 6 6 5", "wrapped"),
        ("2 4 1 3\n3 1 4 2\n9 9 12 11", "wrapped"),
        ("1 5 8 6 3 7 2 4\n8", "wrapped"),
        ("1 2\n3 1\n\n2 4\n4 3", "--size"),
        ("Solution 1: 2 4 1 3\n8 6 6 5", "wrapped"),
        ("Solution for 1,000 queens\n2 4 1 3", "1000x1000"),
        ("2413 3124", "--as"),
        ("4\n1\n2\n4\n9", "line"),
        (".Q..\n...Q\nQ...", "--size 3x4"),
        (".Q.. ...Q Q... ..Q.", "--size 1x16"),
        (".Q..\n...Q\n\nQ...\n..Q.", "--size"),
        (".X.#\n...X\nX...\n..X.", "which sign"),
    ];
    for (text, words) in cases {
        let first = Settings::new().check(text.as_bytes()).next().unwrap();
        let error = first.expect_err(text).to_string();
        assert!(error.contains(words), "{text:?}: {error}");
    }
}

#[test]
fn a_size_in_words_is_used() {
    let verdicts = |text: &str| {
        let all = Settings::new().check(text.as_bytes());
        Vec::from_iter(all.map(|it| it.map_or_else(|e| e.to_string(), |it| it.verdict.to_string())))
    };
    for title in [
        "n = 8\n",
        "N=8\n",
        "size: 8\n",
        "8 queens\n",
        "8-Queens\n",
        "# n = 8\n",
        "8x8 board\n",
        "Number of queens: 8\n",
        "Solutions for N = 8:\n\n",
        "8\n",
    ] {
        for four in ["2 4 1 3", "2413", "[2, 4, 1, 3]", ".Q..\n...Q\nQ...\n..Q.", "1Q2/3Q/Q3/2Q1"] {
            let all = verdicts(&format!("{title}{four}"));
            assert!(all.len() == 1 && all[0].contains("8x8"), "{title}{four}: {all:?}");
        }
        for four in ["a2 b4 c1 d3\n", "q(1,2) q(2,4) q(3,1) q(4,3)\n", "(1,2) (2,4) (3,1) (4,3)\n"]
        {
            assert_eq!(
                verdicts(&format!("{title}{four}{four}")),
                ["invalid queens 4"; 2],
                "{title}{four}"
            );
        }
        assert_eq!(verdicts(&format!("{title}1 5 8 6\n3 7 2 4")), ["valid"], "{title}");
    }
    for text in [
        "n = 8: 2 4 1 3",
        "8 queens: [2, 4, 1, 3]",
        r#"{"n": 8, "q": [2, 4, 1, 3]}"#,
        r#"{"q": [2, 4, 1, 3], "n": 5}"#,
        "{\n  \"solutions\": [\n    [2, 4, 1, 3]\n  ],\n  \"size\": 5,\n  \"time\": 1\n}",
        "n = 8\n4\n2 4 1 3",
    ] {
        assert!(!verdicts(text).contains(&"valid".into()), "{text}");
    }
    assert_eq!(verdicts("n = 4\n2 4 1 3\nn = 5\n1 3 5 2 4"), ["valid"; 2]);
    let late = "{\"q\": [2, 4, 1, 3], \"n\": 4}\n{\"q\": [1, 3, 5, 2, 4], \"n\": 5}";
    assert_eq!(verdicts(late), ["valid"; 2]);
    let mut three = Settings::new().queens(Queens::Exactly(3)).check(&b"3 queens\n0 4 1 3"[..]);
    assert!(three.next().unwrap().unwrap().verdict.is_valid());
}

#[test]
fn a_damaged_placement_is_never_skipped() {
    let cases = [
        ("1,,3", "line 1, column 3: this cell is empty"),
        ("2 4 1 3\n2 x 1 3", "line 2, column 3"),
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
        ("[[0 1 ... 0 0]\n ...\n [0 0 ... 1 0]]", "cut short"),
        ("Qs = [2, 4, 1, 3|...]", "cut short"),
        ("[[2, 4, 1, 3], ...]", "cut short"),
        ("v -1 2 -3 -4", "cut short"),
        ("[Q_1 = 2, Q_2 = 4, Q_4 = 3]", "variable 3"),
        ("q1,q2,q3,q4,q5\n2,4,1,3,", "the header names 5"),
        ("2 4 1 3\nAnd then we also found 3 1 2 4 to be one", "line 2"),
        ("2 4 1 3\n0\n3 1 2 4", "line 3, column 1: this follows the 0 on line 2"),
        ("1 3 0 2\n2 4 1 3", "line 2"),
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
        ("1 . .\n. . 2\n. 1 .", "line 3"),
        ("- Q -\nQ - -", "not square"),
        ("| . . | Q . |\n| Q . | . . |", "more than one cell"),
        ("# . 1 .\n. . . .", "line 1, column 5"),
        ("Q.\n..\n\n.O\n..", "line 4, column 2"),
        ("#Qoo\n....", "line 1, column 3"),
        ("Q....\n# which?\n..Q..", "line 2"),
    ];
    for (text, words) in cases {
        let error = read(None, text).expect_err(text).to_string();
        assert!(error.contains(words), "{text:?}: {error}");
    }
}

#[test]
fn numbers_must_fit_what_was_said() {
    let cases = [
        (Numbers::Digits, "2013", "--as digits0"),
        (Numbers::Digits, "2413 3142", "one run"),
        (Numbers::Matrix, "0 1 0\n0 2 0", "line 2"),
        (Numbers::Matrix, "0 1 0\n0 1", "2 cells"),
        (Numbers::Pairs, "1 2\n0 3", "count from 1"),
        (Numbers::Pairs, "1 2 3", "two numbers"),
        (Numbers::Pairs, "4\n", "two numbers"),
        (Numbers::Pairs0, "4\n1 4", "off the 4x4 board"),
    ];
    for (numbers, text, words) in cases {
        let error = read(Some(numbers), text).expect_err(text).to_string();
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
        assert!(read(None, text).unwrap_err().to_string().contains("expected a grid"), "{text:?}");
    }
}
