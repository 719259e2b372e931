//! `formula`, `--help`, `completions` and `man`.

use crate::common::run;

#[test]
fn formula_prints_the_generating_function() {
    // The sum of n^2 x^n is x (1 + x) / (1 - x)^3.
    let json = r#"{"k":1,"numerator":["0","1","1"],"denominator":["1","-3","3","-1"]}"#;
    run("formula 1 --format json").prints(&format!("{json}\n"));
    run("formula 3 --derive --threads 1").prints(&run("formula 3").stdout);
    run("formula 9").fails(3);
    run("formula three").fails(2);
}

#[test]
fn help_fits_on_a_screen_and_leads_with_examples() {
    let [short, long] = ["-h", "--help"].map(|flag| run(flag).stdout);
    for (help, most_lines) in [(&short, 40), (&long, 50)] {
        let fits = help.lines().count() <= most_lines && help.lines().all(|line| line.len() <= 100);
        assert!(fits, "{help}");
        assert!(help.find("queencount 8 3").unwrap() < help.find("Usage").unwrap());
    }
    assert!(long.contains("--scheme") && !short.contains("--scheme"));
}

#[test]
fn help_names_every_command() {
    let (help, man) = (run("-h").stdout, run("man").stdout);
    let commands = man.lines().filter_map(|line| line.strip_prefix(".SH \"QUEENCOUNT "));
    let commands: Vec<_> = commands.map(|name| name.trim_matches('"').to_lowercase()).collect();
    let listed = &help[help.find("Commands").unwrap()..help.find("Arguments").unwrap()];
    assert!(commands.len() >= 8 && commands.iter().all(|name| listed.contains(name)), "{help}");
}

#[test]
fn completions_and_man_cover_the_commands() {
    for args in ["completions bash", "completions zsh", "completions fish", "man"] {
        let text = run(args).stdout;
        assert!(["unique", "limit", "derive"].iter().all(|option| text.contains(option)), "{args}");
    }
}
