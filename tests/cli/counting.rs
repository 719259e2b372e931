//! Sizes, ranges, formats and refusals. The counts are from `tests/published`.

use crate::common::run;

#[test]
fn k_is_a_number_a_row_or_a_total() {
    run("8 3").prints("10320\n");
    run("8").prints("92\n");
    run("5x9 3").prints("2600\n");
    run("9X5 3").prints("2600\n");
    run("4 all").prints("0 1\n1 16\n2 44\n3 24\n4 2\n");
    run("4 total").prints("87\n");
    run("4 5").prints("0\n");
    run("4 18446744073709551615").prints("0\n");
}

#[test]
fn a_range_puts_the_size_first() {
    run("4..6 3").prints("4 24\n5 204\n6 1024\n");
    run("4..4").prints("4 2\n");
    run("1..2 all").prints("1 0 1\n1 1 1\n2 0 1\n2 1 4\n2 2 0\n");
    run("3..4 total").prints("3 18\n4 87\n");
}

#[test]
fn an_empty_board_has_one_placement() {
    for args in ["0", "0 0", "3x0", "0x3 total"] {
        run(args).prints("1\n");
    }
    run("3x0 1").prints("0\n");
}

#[test]
fn csv_and_json_name_the_board() {
    run("5x9 3 --format csv").prints("rows,cols,k,count\n5,9,3,2600\n");
    run("3..4 total --format csv").prints("rows,cols,k,count\n3,3,total,18\n4,4,total,87\n");
    let record =
        |k, count| format!(r#"{{"rows":1,"cols":2,"k":{k},"count":"{count}","method":"search"}}"#);
    run("1x2 all --format json --method search").prints(&format!(
        "[{},\n{}]\n",
        record("0", 1),
        record("1", 2)
    ));
    run("1x2 total --format json --method search")
        .prints(&format!("[{}]\n", record("\"total\"", 3)));
}

#[test]
fn faults_that_other_programs_have_shipped() {
    let cases = [
        ("5 5", "10", "a mirror shortcut counts the middle column twice"),
        ("14 7", "5613017128", "32 bits wrap"),
        ("74 6", "18716907492532573788", "64 bits wrap"),
        ("1 1", "1", "tiny boards take another path"),
        ("4 4", "2", "tiny boards take another path"),
        ("6 6", "4", "tiny boards take another path"),
        ("32 1", "1024", "the board is wider than a mask"),
        ("33 1", "1089", "the board is wider than a mask"),
        ("34 2", "604384", "the board is wider than a mask"),
        ("12 0", "1", "the search ignores k"),
        ("8 8 --unique", "12", "every class is taken to have 8 members"),
    ];
    for (args, count, fault) in cases {
        assert_eq!(run(args).stdout.trim_end(), count, "{args}: {fault}");
    }
}

#[test]
fn settings_do_not_change_the_count() {
    for options in ["--threads 3", "--memory 64M", "--memory 1.5GiB", "--kernel portable"] {
        run(&format!("8 5 {options}")).prints("46736\n");
    }
    for method in ["auto", "search", "split", "strip", "patterns", "formula"] {
        run(&format!("8 3 --method {method}")).prints("10320\n");
    }
}

#[test]
fn bad_arguments_are_named() {
    for (args, cause) in [
        ("abc", "\"abc\" is neither a size"),
        ("8x", "\"8x\" is neither a size"),
        ("-1 0", "\"-1\" is neither a size"),
        ("8 2.9", "\"2.9\" is not a whole number"),
        ("8 -1", "\"-1\" is not a whole number"),
        ("8 3 4", "'4'"),
        ("6..4", "runs backwards"),
        ("8 --threads 0", "--threads"),
        ("8 --memory lots", "512K"),
        ("8 --method guess", "split"),
        ("8 --kernel mmx", "portable"),
        ("--quiet list 8", "write list before its options"),
    ] {
        run(args).fails(2).says(cause);
    }
}

#[test]
fn what_is_out_of_reach_is_refused() {
    for args in ["4294967304 9", "1000 500", "40 all"] {
        run(args).fails(3);
    }
    for args in ["18446744073709551624 8", "1000000000000000001 1", "1..2000000000000000000 1"] {
        run(args).fails(3).says("10^18");
    }
    run("40 all").fails(3).says("queencount estimate");
    run("5x9 3 --method formula").fails(3).says("formula");
    run("14 all --method split --memory 1K").fails(3).says("memory");
}

#[test]
fn explain_counts_nothing() {
    let plan = run("20 --explain").stdout;
    for field in ["method", "scheme", "kernel", "units", "time", "memory"] {
        assert!(plan.lines().any(|line| line.starts_with(field)), "{field} is not in {plan}");
    }
    assert!(run("1000 7 --explain").stdout.contains("method   formula\n"));
}
