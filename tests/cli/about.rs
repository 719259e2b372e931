//! `formula`, `--help`, `completions` and `man`.

use crate::common::run;

#[test]
fn formula_prints_the_generating_function() {
    // The sum of n^2 x^n is x (1 + x) / (1 - x)^3.
    let json = r#"{"k":1,"numerator":["0","1","1"],"denominator":["1","-3","3","-1"]}"#;
    run("formula 1 --format json").prints(&format!("{json}\n"));
    run("formula 3 --derive --threads 1").prints(&run("formula 3").stdout);
    run("formula 8").fails(3);
    run("formula three").fails(2);
}

#[test]
fn help_fits_on_a_screen_and_leads_with_examples() {
    let help = run("--help").stdout;
    assert!(help.lines().count() <= 40 && help.lines().all(|line| line.len() <= 100), "{help}");
    assert!(help.find("queencount 8 3").unwrap() < help.find("Usage").unwrap());
}

#[test]
fn completions_and_man_cover_the_commands() {
    for args in ["completions bash", "completions zsh", "completions fish", "man"] {
        let text = run(args).stdout;
        assert!(["unique", "limit", "derive"].iter().all(|option| text.contains(option)), "{args}");
    }
}
