//! `--torus`, `--piece` and `--symmetric` reach every count that a command makes.

use crate::common::{Ran, feed, queencount, run};

const VARIANTS: [&str; 5] = [
    "--torus",
    "--piece semi-queen",
    "--piece amazon",
    "--symmetric half-turn",
    "--piece semi-queen --torus --symmetric half-turn --unique",
];

#[test]
fn a_family_equals_its_problems_counted_alone() {
    for variant in VARIANTS {
        let alone = |board: &str, k| run(&format!("{board} {k} {variant}")).stdout;
        // For queens, this range is one sweep of the strip method.
        let lengths = run(&format!("4x1..60 2 {variant}")).stdout;
        assert!(lengths.ends_with(&format!("\n60 {}", alone("4x60", 2))), "{variant}");
        let ks = format!("2 {}3 {}", alone("7", 2), alone("7", 3));
        run(&format!("7 2..3 {variant}")).prints(&ks);
        feed(variant, "7 2\n").prints(&alone("7", 2));
        assert_ne!(alone("7", 2), run("7 2").stdout, "{variant}");
    }
}

#[test]
fn a_recount_is_of_the_same_variant() {
    for variant in VARIANTS {
        let count = format!("7 all --block a2 {variant}");
        run(&format!("{count} --verify")).prints(&run(&count).stdout).says("verified");
    }
    run("12 --symmetric quarter-turn --verify").prints("8\n").says("verified with a queen on");
}

#[test]
fn what_does_not_apply_says_so() {
    run("8 --piece amazon --method split").fails(3).says("split does not take amazons");
    run("4x8 2 --torus --method strip").fails(3).says("strip does not take queens on a torus");
    run("8 --symmetric half-turn --method split").fails(3).says("split does not count");
    run("4x5 0 --symmetric quarter-turn").fails(2).says("needs a square board, not 4x5");
    run("200 2 --torus --unique").fails(3).says("shifts");
}

#[test]
fn records_and_plans_name_the_variant() {
    let count = "5 1 --torus --piece amazon --symmetric half-turn --unique";
    let keys = r#""unique":true,"symmetric":"half-turn","torus":true,"piece":"amazon""#;
    run(&format!("{count} --format json")).prints(&format!(
        "[{{\"rows\":5,\"cols\":5,\"k\":1,\"count\":\"1\",\"method\":\"search\",{keys}}}]\n"
    ));
    assert!(run(&format!("{count} --explain --format json")).stdout.contains(keys));
    let words = "5x5, k = 1, amazons on a torus, symmetric under a half-turn, unique\n";
    assert!(run(&format!("{count} --explain")).stdout.contains(words));
}

#[test]
fn shards_keep_their_variant_and_refuse_another() {
    for variant in VARIANTS {
        let folder = tempfile::tempdir().unwrap();
        let run = |args: &str| Ran::of(queencount(args).current_dir(&folder));
        for shard in 0..2 {
            run(&format!("7 all {variant} --shard {shard}/2 --checkpoint {shard}")).prints("");
        }
        run("merge 0 1 --format json")
            .prints(&run(&format!("7 all {variant} --format json")).stdout);
        let problem = |args: &str| run(args).stdout.lines().next().map(str::to_owned);
        assert_eq!(problem("status 0"), problem(&format!("7 all {variant} --explain")));

        let why =
            if variant.starts_with("--symmetric") { "with --symmetric" } else { "not queens" };
        run("7 all --shard 0/2 --checkpoint 0").fails(2).says("another problem").says(why);
        run("7 all --shard 1/2 --checkpoint plain").prints("");
        run("merge 0 plain").fails(2).says("another problem");
    }
}
