//! `--maximal`, `max` and `min` reach every command that takes them, and the others refuse.

use crate::common::{feed, run};

#[test]
fn families_are_not_swept_as_all_placements() {
    for question in ["2 --maximal", "max", "min --maximal"] {
        let last = format!("\n40 {}", run(&format!("3x40 {question}")).stdout);
        assert!(run(&format!("3x1..40 {question}")).stdout.ends_with(&last), "{question}");
    }
    run("8 4..6 --maximal").prints("4 0\n5 728\n6 6912\n");
    feed("--maximal", "8 5\n").prints("728\n");
}

#[test]
fn records_say_what_was_counted() {
    run("8 min --maximal --format csv").prints("rows,cols,k,count\n8,8,5,728\n");
    let record = run("8 min --maximal --format json").stdout;
    assert!(record.contains(r#""k":5,"count":"728""#), "{record}");
    assert!(record.contains(r#""min":true,"maximal":true"#), "{record}");
}

#[test]
fn check_holds_placements_to_them() {
    let verdicts = |question, text| feed(&format!("check - {question}"), text).stdout;
    let three = "0 2 0\n1 0 0\n1 3 0\n";
    assert_eq!(verdicts("all --maximal", three), "valid\ninvalid unattacked r2c3\nvalid\n");
    assert_eq!(verdicts("max", three), "invalid queens 1\ninvalid queens 1\nvalid\n");
    assert_eq!(verdicts("min --maximal", "0 2 0\n1 3 0\n"), "valid\ninvalid queens 2\n");
    assert_eq!(verdicts("all --maximal", "Q . .\n. . #\n. # .\n"), "valid\n");
    // Bare squares do not show how far the board goes.
    assert_eq!(feed("check - all --maximal", "r2c2\n").code, Some(2));
    let listed = run("list 6 all --maximal --torus").stdout;
    assert_eq!(feed("check - all --maximal --torus", &listed).code, Some(0));
}

#[test]
fn other_commands_refuse() {
    for command in ["sample", "heatmap", "estimate"] {
        for question in ["8 5 --maximal", "8 max", "8 min"] {
            let ran = run(&format!("{command} {question}"));
            assert_eq!((ran.code, ran.stdout.as_str()), (Some(2), ""), "{command} {question}");
        }
    }
    for command in ["8 min", "list 8 min", "solve 8 min"] {
        assert!(run(command).stderr.contains("min needs --maximal"), "{command}");
    }
}
