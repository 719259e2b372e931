//! Derivations give the stored formulas, and run as counts do.

use std::ops::ControlFlow;

use queencount::{Board, Counter, ErrorKind, Formula, Piece, Problem, Queens};

use crate::common::run;
use crate::variants::WITH_FORMULAS;

fn derive_each(ks: std::ops::RangeInclusive<u64>) {
    for (k, (piece, is_torus)) in ks.flat_map(|k| WITH_FORMULAS.map(|variant| (k, variant))) {
        let plan = Counter::new().plan_derivation(k, piece, is_torus, None).unwrap();
        let derived = plan.run_with(|_| ControlFlow::Continue(())).unwrap().formula();
        assert_eq!(derived, Formula::stored_for(k, piece, is_torus), "{k} {piece} {is_torus}");
    }
}

#[test]
fn formulas_are_derived_afresh() {
    derive_each(0..=5);
    assert_eq!(Formula::derive(4, 2), Formula::stored(4));
}

#[test]
#[ignore = "slow without --release"]
fn six_queens_are_derived_afresh() {
    derive_each(6..=6);
}

#[test]
#[ignore = "slow without --release"]
fn seven_queens_are_derived_afresh() {
    derive_each(7..=7);
}

#[test]
fn a_derivation_can_be_stopped() {
    let stopped = Formula::derive_with(5, &Counter::new(), |_| ControlFlow::Break(()));
    assert_eq!(stopped.unwrap_err().kind(), ErrorKind::Incomplete);
}

#[test]
fn a_derivation_counts_on_any_square_and_a_count_has_no_formula() {
    let board = Board::new(5, 5).unwrap().with_piece(Piece::SemiQueen);
    let problem = Problem::new(board, Queens::All);
    let counter = Counter::new().scheme("derivation-1".parse().unwrap());
    let tally = counter.plan(&problem).unwrap().run_with(|_| ControlFlow::Continue(())).unwrap();
    assert_eq!(tally.counts(), Counter::new().plan(&problem).unwrap().run());
    assert_eq!(tally.formula().unwrap_err().kind(), ErrorKind::Input);
}

#[test]
fn shards_of_a_derivation_merge_to_the_formula() {
    for variant in ["", "--torus --piece semi-queen"] {
        let folder = tempfile::tempdir().unwrap();
        let files = ["a", "b"].map(|name| folder.path().join(name).display().to_string());
        let shard = |i: usize| format!("--derive --shard {i}/2 --checkpoint {}", files[i]);
        run(&format!("formula 5 {variant} {}", shard(0))).prints("");
        run(&format!("merge {}", files[0])).fails(4).says("shard 1 of 2");
        run(&format!("formula 4 {variant} {}", shard(0))).fails(2).says("its K is 5");
        run(&format!("formula 5 {variant} {}", shard(1))).prints("");
        for format in ["text", "json"] {
            let stored = run(&format!("formula 5 {variant} --format {format}")).stdout;
            run(&format!("merge {} --format {format}", files.join(" "))).prints(&stored);
        }
    }
}

#[test]
fn options_that_do_not_fit_a_formula_are_refused() {
    run("formula 3 --format closed").fails(2).says("needs --torus");
    run("formula 3 --rows 3 --torus").fails(2);
    run("formula 3 --rows 3 --piece semi-queen").fails(2);
    run("formula 3 --piece amazon --torus --derive").fails(3).says("no formulas for amazons");
    run("formula 3 --piece empress").fails(3).says("can be derived");
    run("formula 7 --piece amazon").fails(3).says("up to 6 amazons");
}
