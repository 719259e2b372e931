//! Boards in the notations other than plain grids, each compared with its grid.

use queencount::read::{Cell, Numbers, Settings};
use queencount::{Board, ErrorKind, Result};

fn boards(numbers: Option<Numbers>, text: &str) -> Result<Vec<Board>> {
    Ok(Settings::new().numbers(numbers).boards(text.as_bytes())?.collect())
}

#[test]
fn each_notation_gives_the_board_of_its_grid() {
    let (holes, queen) = (".#.\n...\n#..", ".Q.\n...\n...");
    let cases = [
        (None, "board(3).\n\nblock(1,2). % top\nblock(3,1).", holes),
        (None, "num(1). num(2). num(3). block(1,2). block(3,1).", holes),
        (None, "row(1..3). col(1..3).\nqueen(1,2).", queen),
        (None, "['.#.', '...', '#..']", holes),
        (None, "|   | # |   |\n|   |   |   |\n| # |   |   |", holes),
        (None, "#\n.#.\n...\n#..\n# a comment", holes),
        (None, "n = 3\n.#.\n...\n#..", holes),
        (None, "n = 3;\nblocks = [[1, 2], [3, 1]];", holes),
        (None, "1Q1/3/3 w - - 0 1", queen),
        (None, "3/3/3", "...\n...\n..."),
        (None, "3\nb3", queen),
        (Some(Numbers::Columns), "[2, 0, 0]", queen),
        (Some(Numbers::Matrix), "0,1,0\n0,0,0\n0,0,0", queen),
        (None, "n = 3\nnumdiags = 1\ndiags = [[1, 1]]", ".#.\n#..\n..."),
        (None, "n = 3\ndiags = [[3, 0],\n [0, 0], [3, 0]]", "..#\n#..\n.#."),
        (None, "n = 3\nnumsum = 1\nsumdiags = [1]\ndiffdiags = []", ".#.\n#..\n..."),
        (None, "letting n = 3\nletting diffdiags = [-1, 2]", "..#\n#..\n.#."),
        (None, ".*.\n...\n*..", holes),
        (None, "Test\n....\n.#..\n....", "....\n.#..\n...."),
        (None, "⬜👑⬜\n⬛⬜⬛\n⬜⬛⬜", queen),
        (Some(Numbers::Free), "3\n1 0 1\n1 1 1\n0 1 1", holes),
        (Some(Numbers::Free), "101\n111\n011", holes),
        (Some(Numbers::Free), "1 1\n1 0", "..\n.#"),
        (Some(Numbers::Blocked), "2 3\n0,1,0\n0,0,0", ".#.\n..."),
        (Some(Numbers::Blocked), "0 1 0\n0 0 0\n\n1 0\n0 0", ".#.\n...\n\n#.\n.."),
        (Some(Numbers::Columns0), "1 -1 -1", queen),
        (Some(Numbers::Matrix), "010\n000\n000", queen),
        (Some(Numbers::Pairs), "3 2\n1 2\n\n3 1\n", holes),
        (Some(Numbers::Pairs0), "3 2\n0 1\n2 0\n2 0\n0 0\nthe end", ".#.\n...\n#..\n\n..\n.."),
    ];
    for (numbers, text, grid) in cases {
        assert_eq!(boards(numbers, text), Ok(boards(None, grid).unwrap()), "{text:?}");
    }
}

#[test]
fn what_might_be_holes_is_never_dropped() {
    let cases = [
        (None, "3 2\n0 1\n2 0\n0 0\n", "--as pairs0"),
        (None, "0 1 0\n0 0 0\n0 0 0", "--as matrix"),
        (None, "[[0, 1], [2, 0]]", "--as pairs"),
        (None, "[(0, 1), (2, 0)]", "--as pairs"),
        (None, "[2, 0, 0]", "--as columns"),
        (None, "0,1,0\n0,0,0\n0,0,0", "--as free"),
        (None, "n = 3;\nxs = [1, 2];\nys = [3, 1];", "\"xs\""),
        (None, "walls: a1 b3", "\"walls\""),
        (None, "Blocked: b3 a1\n...\n...\n...", "\"Blocked\""),
        (None, "a1 j9", "size line"),
        (None, "#OOO\n....\n....\n....", "line 1, column 2"),
        (None, "....\n....\n....\n#OOO", "line 4, column 2"),
        (None, "B B B .\n. . . .\n. . . .\n. . . .", "line 1, column 1"),
        (None, ". . . .\n. . . .\n. . . .\n. . . .\nB B B .", "line 5, column 1"),
        (None, ".,.,.\n.,#,.\n\n.,.,.", "blank line"),
        (None, ".,.\n.,#\n,\n.,.", "blank line"),
        (None, "...\n\n.#.", "blank line"),
        (None, "....\n....\n\n....\n....", "blank line"),
        (None, ".,.,#,the top row of the board\n.,.,.,\n.,.,.,", "column 4 holds remarks"),
        (None, "...\n.#. the centre is taken\n...", "column 4 holds remarks"),
        (None, "1\n.\n0\n1\n#", "line 4, column 1: this follows the 0 on line 3"),
        (None, "**\n**", "--star"),
        (None, "□■□\n□□□\n■□□", "dark squares"),
        (None, "n = 3\nnumdiff = 2\ndiffdiags = [1]", "diffdiags has 1"),
        (None, "n = 3\ndiffdiags = [-3]", "off the 3x3 board"),
        (Some(Numbers::Pairs0), "3 0\n0 0\n2 0", "line 3"),
        (Some(Numbers::Pairs0), "...\n...", "--as has no effect"),
        (Some(Numbers::Free), "1 1 1\n\n1 0 1\n1 1 1", "blank line"),
        (None, "board(3). wall(1,2).", "\"wall\""),
        (None, "board(3). block(1,4).", "off the 3x3 board"),
        (None, "board(3). block(0,1).", "count from 1"),
        (None, "board(3). block(1,1). queen(1,1).", "cannot both"),
        (None, "block(1,2).", "size is missing"),
        (None, "n = 3\nnumdiags = 2\ndiags = [[1, 1]]", "line 2, column 12"),
        (None, "n = 3\ndiags = [[5, 1]]", "off the 3x3 board"),
        (None, "n = 3\ndiags = [[1, 2]]", "no kind of diagonal"),
        (Some(Numbers::Pairs0), "3 2\n0 1\n", "2 holes are announced, but 1 follow"),
        (Some(Numbers::Pairs0), "3 1\n0 3\n", "line 2, column 3"),
    ];
    for (numbers, text, words) in cases {
        let error = boards(numbers, text).expect_err(text).to_string();
        assert!(error.contains(words), "{text:?}: {error}");
    }
}

#[test]
fn a_file_too_large_for_the_memory_is_refused_before_it_is_read() {
    let read = |bytes| {
        Settings::new()
            .memory(bytes)
            .boards("#\n\n".repeat(1000).as_bytes())
            .map(|boards| boards.len())
    };
    assert_eq!(read(100_000), Ok(1000));
    assert_eq!(read(10_000).unwrap_err().kind(), ErrorKind::OutOfReach);
    let crowded = boards(None, &format!("{0}/{0}", "Q".repeat(1_200_000)));
    assert_eq!(crowded.unwrap_err().kind(), ErrorKind::OutOfReach);
    let diagonal = boards(None, "n = 1000000000\ndiags = [[999999999, 1]]");
    assert_eq!(diagonal.unwrap_err().kind(), ErrorKind::OutOfReach);
}

#[test]
fn a_star_has_no_meaning_outside_a_grid() {
    let error = Settings::new().star(Cell::Free).boards("3/3/3".as_bytes()).err().unwrap();
    assert!(error.to_string().contains("--star has no effect"));
}
