//! `list`. The tests of `check` are with those of the readers.

use crate::common::run;

#[test]
fn list_prints_each_format() {
    run("list 4").prints("2 4 1 3\n3 1 4 2\n");
    run("list 2 1").prints("0 1\n0 2\n1 0\n2 0\n");
    run("list 2 1 --limit 3 --format json").prints("[[0,1],\n[0,2],\n[1,0]]\n");
    run("list 3 --format json").prints("[]\n");
    run("list 1x3 --block b1 --format grid").prints("Q # .\n\n. # Q\n");
    run("list 4 --unique").prints("2 4 1 3\n");
    run("list 4..5 --limit 1").prints("2 4 1 3\n\n1 3 5 2 4\n");
    run("list 4 --limit 0").prints("");
    run("list 4..5 --format json").fails(2);
    run("list").fails(2);
}
