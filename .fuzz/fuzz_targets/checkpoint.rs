//! No checkpoint makes the reader panic. Seed the corpus with `tests/fixtures/*.ckpt`.

#![no_main]

#[path = "../../tests/fixtures/seal.rs"]
mod seal;

use queencount::Tally;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // No mutation would get past a checksum, so each input is also read with them made right.
    let sealed = seal::reseal(&String::from_utf8_lossy(bytes));
    let files = ["raw", "sealed"]
        .map(|kind| std::env::temp_dir().join(format!("queencount-{}.{kind}", std::process::id())));
    std::fs::write(&files[0], bytes).unwrap();
    std::fs::write(&files[1], sealed).unwrap();
    for files in [&files[..1], &[files[1].clone(), files[0].clone()]] {
        if let Ok(tally) = Tally::read(files) {
            assert_eq!(tally.fraction() == 1.0, tally.missing_shards().is_empty());
            assert!(tally.counts().is_err() || tally.missing_shards().is_empty());
        }
    }
    files.iter().for_each(|file| std::fs::remove_file(file).unwrap());
});
