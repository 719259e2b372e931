//! Ranges of sides and of K, several files, and formulas for a number of rows, on the command line.

mod common;

use std::process::Stdio;

use common::{Ran, feed, queencount, run};

/// Runs in a folder that holds these files. `args` are not split.
fn among(files: &[(&str, &str)], args: &[&str]) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    Ran::of(queencount("").args(args).current_dir(&folder))
}

fn texts(svg: &str) -> Vec<String> {
    let chart = roxmltree::Document::parse(svg).unwrap();
    chart.descendants().filter_map(|node| Some(node.text()?.to_owned())).collect()
}

#[test]
fn a_range_on_one_side_starts_each_line_with_that_side() {
    run("4x3..6 4").prints("3 0\n4 2\n5 12\n6 46\n");
    run("3..6x4").prints("3 4\n4 2\n5 12\n6 46\n");
    run("2X0..1 all").prints("0 0 1\n1 0 1\n1 1 2\n");
    run("4x4..5 --format csv").prints("rows,cols,k,count\n4,4,4,2\n4,5,4,12\n");
    run("2..3x2..3").fails(2).says("two ranges");
    run("4x6..5").fails(2).says("backwards");
    run("4x1..2000000000000000000").fails(3).says("10^18");
}

#[test]
fn a_shared_range_equals_its_boards_counted_alone() {
    let marks = ["", "--block a1,b2", "--place r2c2", "--block a1,r1c2", "--place a1,b2"];
    for (marks, k) in marks.into_iter().flat_map(|marks| ["", "2..5", "total"].map(|k| (marks, k)))
    {
        for range in ["4x2..40", "2..40x4"] {
            let alone = run(&format!("{range} {k} {marks} --method search"));
            run(&format!("{range} {k} {marks}")).prints(&alone.stdout);
        }
    }
    run("4x4..12 --unique").prints(&run("4x4..12 --unique --method search").stdout);
}

#[test]
fn a_long_range_is_one_sweep() {
    run("8x1..1000 8 --explain").says("one strip run");
    let lines = run("8x1..1000 8").stdout;
    // OEIS A172449.
    assert_eq!(lines.lines().nth(27), Some("28 16292133888"));
    assert_eq!(lines.lines().last(), run("8x1000..1000").stdout.lines().next());
    let verified = run("5x1..30 4..5 --verify");
    verified.prints(&run("5x1..30 4..5").stdout);
    assert!(verified.stderr.matches("verified").count() >= 30);
}

#[test]
fn k_may_be_a_range_or_counted_back() {
    run("4 2..6").prints("2 44\n3 24\n4 2\n5 0\n6 0\n");
    run("4 7..8").prints("7 0\n8 0\n");
    run("4 1..2 --unique").prints("1 3\n2 6\n");
    run("1000 0..1").prints("0 1\n1 1000000\n");
    run("4..5 n-1").prints("4 24\n5 82\n");
    run("4..5 N-1..n").prints("4 3 24\n4 4 2\n5 4 82\n5 5 10\n");
    feed("- 1..2", "..\n..\n\n.#\n..\n").prints("1 4\n2 0\n\n1 3\n2 0\n");
    run("4 3..2").fails(2).says("backwards");
    run("2 n-3").fails(2).says("below 0 on the 2x2 board");
    run("4 2..3 --checkpoint unused.ckpt").fails(2).says("one problem");
    run("list 2 0..1").prints("0 0\n\n0 1\n0 2\n1 0\n2 0\n");
}

#[test]
fn a_range_of_k_takes_the_cheaper_of_all_and_each() {
    let plans = |args| run(args).stdout.matches("method").count();
    assert_eq!((plans("16 1..15 --explain"), plans("1000 2..4 --explain")), (1, 3));
}

#[test]
fn any_k_above_the_side_gives_zero() {
    run("3 99999999999999999999999").prints("0\n");
    run("3 99999999999999999999999 --format csv")
        .prints("rows,cols,k,count\n3,3,99999999999999999999999,0\n");
}

#[test]
fn several_files_are_named() {
    let files = [("a", "...\n...\n"), ("b", "#..\n...\n\n..\n..\n")];
    among(&files, &["a", "b"]).prints("a 2\nb 1\nb 0\n");
    among(&files, &["a", "a", "0..1"]).prints("a 0 1\na 1 6\na 0 1\na 1 6\n");
    among(&files, &["a", "c"]).fails(2).says("nor is it a file");
    among(&files, &["a", "4", "2"]).fails(2).says("must all be files");
    among(&files, &["a", "b", "--block", "d1"]).fails(2).says("a: --block");
    let missing = among(&files, &["a", "c", "1"]);
    assert_eq!((missing.says("\"c\"").code, missing.stdout.as_str()), (Some(2), "a 6\n"));
}

#[test]
#[cfg(unix)]
fn a_file_name_stays_text() {
    let name = "<b>&\n\u{1b}";
    let files = [(name, "..\n..\n")];
    among(&files, &[name, name, "1"]).prints(&"<b>&\\n\\u{1b} 4\n".repeat(2));
    for k in ["1", "all"] {
        let svg = among(&files, &[name, name, k, "--format", "svg"]).stdout;
        assert!(texts(&svg).iter().any(|text| text.starts_with("<b>&\\n")), "{svg}");
    }
}

#[test]
fn a_chart_names_its_axis_and_its_queens() {
    for (args, labels) in [
        ("4x1..9 3", ["columns", "9: 1000"]),
        ("1..9x4 3", ["rows", "9: 1000"]),
        ("8 2..4", ["queens, k", "3: 10320"]),
        ("4..8 n-1", ["Placements of n - 1 queens on 4 × 4 to 8 × 8", "5: 82"]),
    ] {
        let texts = texts(&run(&format!("{args} --format svg")).stdout);
        assert!(labels.iter().all(|&label| texts.contains(&label.to_owned())), "{texts:?}");
    }
}

#[test]
fn a_json_record_says_what_was_counted() {
    run("4 --unique --block a1,d4 --place r1c2 --format json --method search").prints(concat!(
        r#"[{"rows":4,"cols":4,"k":4,"count":"1","method":"search","#,
        r#""unique":true,"blocked":["r1c4","r4c1"],"placed":["r1c2"]}]"#,
        "\n"
    ));
}

#[test]
fn plans_come_as_json() {
    let plans = run("8x99..100 --block r1c1 --explain --format json --kernel portable").stdout;
    let first = concat!(
        r#"[{"rows":8,"cols":99,"k":8,"blocked":["r1c1"],"method":"strip","scheme":"strip-1","#,
        r#""kernel":"portable","units":1,"threads":1,"seconds":"#
    );
    let (seconds, rest) = plans.strip_prefix(first).unwrap().split_once(r#","bytes":"#).unwrap();
    assert!(seconds.parse::<f64>().unwrap() > 0.0);
    assert!(rest.contains("},\n{") && rest.ends_with("}]\n"), "{plans}");
    assert!(run("3 4 --explain --format json").stdout.contains(r#""scheme":null"#));
    assert!(run("3 all --explain --format json").stdout.contains(r#""k":"all""#));
}

#[test]
fn the_time_out_holds_while_input_is_awaited() {
    for args in ["--timeout 100ms", "- 3 --timeout 100ms"] {
        let mut child =
            queencount(args).stdin(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let _held_open = child.stdin.take();
        assert_eq!(child.wait().unwrap().code(), Some(4), "{args}");
    }
    feed("--timeout 1h", "8 3\n4 4\n").prints("10320\n2\n");
}

#[test]
fn the_time_out_ends_an_endless_family() {
    for args in ["3x1..1000000000000000000", "3 0..1000000000000000000", "1..1000000000000000 0"] {
        assert_eq!(run(&format!("{args} --timeout 50ms")).says("out of time").code, Some(4));
    }
    run("formula 7 --derive --timeout 0s").fails(4).says("derivation");
    run("formula 11 --rows 11 --timeout 0s").fails(4);
}

#[test]
fn a_formula_for_rows_comes_with_its_polynomial() {
    run("formula 2 --rows 2")
        .prints("(2*x^3)/((1-x)^3)\n")
        .says("n = 1 on, the count is n^2-3*n+2");
    run("formula 2 --rows 2 --format json").prints(concat!(
        r#"{"k":2,"numerator":["0","0","0","2"],"denominator":["1","-3","3","-1"],"#,
        r#""rows":2,"polynomial":["2","-3","1"],"from":1}"#,
        "\n"
    ));
    run("formula 11 --rows 11 --memory 1M").fails(3).says("memory");
    run("formula 2 --rows -1").fails(2).says("--rows");
}
