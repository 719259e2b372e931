//! Whatever limit the system sets on memory, the command gives the count or exit code 3.

#![cfg(all(feature = "cli", target_os = "linux"))]

mod common;

use std::process::Command;

use common::{Ran, feed, queencount, run};

fn under_ulimit(limit: &str, args: &str) -> Ran {
    let script = format!("ulimit {limit} && exec \"$0\" {args}");
    Ran::of(Command::new("sh").args(["-c", &script, env!("CARGO_BIN_EXE_queencount")]))
}

#[test]
fn a_limit_on_address_space_refuses_a_count_at_once() {
    for limit in ["-v 150000", "-d 150000"] {
        under_ulimit(limit, "24 all").fails(3).says("over the available");
    }
}

#[test]
fn a_limit_on_address_space_costs_threads() {
    let plan = under_ulimit("-v 500000", "16 9 --threads 32 --explain").stdout;
    let threads = plan.lines().find_map(|line| line.strip_prefix("threads")).unwrap();
    assert!((2..8).contains(&threads.trim().parse().unwrap()), "{plan}");
    under_ulimit("-v 500000", "14 total --threads 32").prints("67480769839\n");
}

#[test]
fn memory_that_was_promised_and_is_not_there_gives_code_3() {
    under_ulimit("-v 150000", "24 all --memory 1000G --timeout 60s").fails(3).says("no memory");
    under_ulimit("-v 60000", "2048 3 --block a1 --method search --memory 4G")
        .fails(3)
        .says("memory");
}

#[test]
fn the_limit_holds_while_planning() {
    run("2048 3 --block a1 --method search --memory 1M").fails(3).says("planning search needs");
    run("2000 5 --unique --memory 1M").fails(3).says("planning the classes needs");
}

#[test]
fn a_study_is_refused_before_it_takes_the_memory() {
    // Under this limit the system would refuse the tables, and the message would be another.
    for args in ["sample 4000000 4000", "estimate 4000000 4000", "heatmap 1000 3"] {
        under_ulimit("-d 30000", &format!("{args} --memory 40M"))
            .fails(3)
            .says("over the limit of");
    }
}

#[test]
fn the_limit_holds_while_reading() {
    let board = format!("{}\n", ".".repeat(999)).repeat(1000);
    feed("- 1 --memory 1M", &board).fails(3).says("memory");
    feed("- 1 --memory 8M", &board).prints("999000\n");
}

#[test]
fn slurms_grant_is_a_limit() {
    let mut command = queencount("24 all --explain");
    Ran::of(command.env("SLURM_MEM_PER_NODE", "100")).fails(3).says("over the available");
}
