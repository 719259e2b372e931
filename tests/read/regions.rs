//! Files whose cells name regions.

use queencount::read::Settings;
use queencount::{Board, Regions, Result};

use crate::common::{feed, run};
use crate::oracle::{boards, queens};

/// Its one solution is 2 4 1 3.
const PUZZLE: &str = "AABB\nACCB\nCCDB\nCDDD\n";

fn read(text: &str) -> Result<Vec<Board>> {
    Ok(Settings::new().regions(true).boards(text.as_bytes())?.collect())
}

#[test]
fn every_form_gives_the_same_board() {
    let board = Board::from(Regions::new(PUZZLE.lines().map(str::chars)).unwrap());
    for text in [
        PUZZLE,
        "\u{feff}Puzzle 12\r\n4\r\nq q x x\r\nq c c x\r\nc c d x\r\nc d d d\r\n\r\n",
        "0011\n0221\n2231\n2333",
        "4 4\n10 10 11 11\n10  2  2 11\n 2  2  3 11\n 2  3  3  3",
        "\"1\",\"1\",\"12\",\"12\"\n1,3,3,12\n3,3,4,12\n3,4,4,4\n,,,",
        "🟥🟥🟦🟦\n🟥🟩🟩🟦\n🟩🟩🟨🟦\n🟩🟨🟨🟨",
        "[[0,0,1,1],[0,2,2,1],\n[2,2,3,1],[2,3,3,3]]",
        r#"{"id": 7, "size": [4, 4], "grid": ["AABB", "ACCB", "CCDB", "CDDD"]}"#,
        r#"{"answer": [[0, 1]], "colorRegions": [["red", "red", "B", "B"], ["red", "C", "C", "B"],
            ["C", "C", "\u0044", "B"], ["C", "D", "D", "D"]]}"#,
    ] {
        assert_eq!(read(text), Ok(vec![board.clone()]), "{text:?}");
    }
    assert_eq!(read(&format!("{PUZZLE}\n{PUZZLE}")), Ok(vec![board; 2]));
}

#[test]
fn a_bad_file_gets_its_cause() {
    for (text, cause) in [
        ("", "no regions"),
        ("AAB\nAB\nCCB", "line 2, column 1: this row has 2 cells"),
        ("AAB\nA.B\nCCB", "line 2, column 2"),
        ("1,1,2\n1,,2\n3,3,2", "line 2"),
        ("Easy\nAABB\nACCB\nCCDB\nCDDD", "size line"),
        ("0,1,2\n0,0,1\n0,2,1\n2,2,1", "size line"),
        ("AABB\nACCB\n\nCCDB\nCDDD", "size line"),
        ("AABB hard\nACCB\nCCDB\nCDDD", "size line"),
        ("AABB\nACCB\nCCDB\nCDDD\nDDDD hard", "line 5, column 6: \"hard\""),
        ("1,1,2,2\n1,one,2,2\n3,3,4,2\n3,4,4,4", "line 2, column 3: \"one\""),
        ("3\nAAB\nCCB", "are 2x3"),
        ("[[0, 0], [1]]", "row 2"),
        ("[[0, 0], [1, null]]", "row 2"),
        ("[[0, 0], [1, 1]", "not JSON"),
        (r#"{"a": [[0]], "b": [[1]]}"#, "\"regions\""),
    ] {
        feed("- --regions", text).fails(2).says(cause);
    }
    run("8 --regions").fails(2).says("board file");
}

#[test]
fn every_command_takes_them() {
    feed("- --regions", PUZZLE).prints("1\n");
    for command in ["list", "solve", "sample"] {
        feed(&format!("{command} - --regions"), PUZZLE).prints("2 4 1 3\n");
    }
    for command in ["heatmap", "estimate"] {
        assert_eq!(feed(&format!("{command} - --regions"), PUZZLE).code, Some(0), "{command}");
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("placements");
    std::fs::write(&path, "2 4 1 3\n3 1 4 2\n").unwrap();
    let checked = feed(&format!("check {} --board - --regions", path.display()), PUZZLE);
    assert_eq!(checked.stdout, "valid\ninvalid r1c3 r3c4\n");
}

#[test]
fn random_regions_are_counted_as_the_oracle_does() {
    for mut grid in
        boards::ruled(2, 5).filter(|grid| !grid.regions.is_empty() && grid.cols > 1).take(20)
    {
        (grid.blocked, grid.placed) = Default::default();
        let surface = if grid.is_torus {
            "--torus"
        } else if grid.is_cylinder {
            "--cylinder"
        } else {
            ""
        };
        let rows = grid.regions.iter().map(|row| format!("{row:?}\n").replace(['[', ']'], ""));
        let text = format!("{}x{}\n{}", grid.rows, grid.cols, String::from_iter(rows));
        let count = grid.placements().iter().filter(|line| queens(line) == 2).count();
        feed(&format!("- 2 --regions --piece {} {surface}", grid.piece_name()), text)
            .prints(&format!("{count}\n"));
    }
}
