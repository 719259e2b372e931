//! With no argument at all, the queries of SGU 224 take a path of their own.

use crate::common::feed;
use crate::oracle::Grid;

#[test]
fn every_query_of_the_contest_has_its_count_among_other_queries() {
    let mut queries = String::new();
    for n in (0..=11).chain([10]) {
        for k in (0..=12).chain([100]) {
            queries += &format!("{n} {k}\n4x{n} {k}\n");
        }
    }
    // An option, of any kind, leads through the planner.
    feed("", &queries).prints(&feed("--quiet", &queries).stdout);

    let queries: String = (0..=9).map(|k| format!("9 {k}\n")).collect();
    let counts: String = Grid::plain(9, 9).counts().iter().map(|it| format!("{it}\n")).collect();
    feed("", queries + "10 9\n10 10\n").prints(&(counts + "56832\n724\n"));
}
