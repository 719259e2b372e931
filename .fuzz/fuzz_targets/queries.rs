//! Any bytes give queries or an error, and the queries read back the same once written out.

#![no_main]

use queencount::read;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let items: Vec<_> = read::queries(bytes).collect();
    let queries: Vec<_> = items.iter().flatten().cloned().collect();
    assert!(
        items.last().is_some_and(|last| queries.len() + usize::from(last.is_err()) == items.len())
    );

    let clean: String = queries
        .iter()
        .map(|query| {
            format!("{}x{} {}\n", query.board().rows(), query.board().cols(), query.queens())
        })
        .collect();
    assert!(read::queries(clean.as_bytes()).flatten().eq(queries));
});
