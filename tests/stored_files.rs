//! The files of every release and scheme still mean what they meant.

mod fixtures;

use std::fs;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use fixtures::{header, reseal, units, without_last};
use queencount::{Counter, Shard, Tally};

struct Stored {
    path: PathBuf,
    text: String,
    tally: Tally,
    shard: Shard,
}

impl Stored {
    fn all() -> impl Iterator<Item = Self> {
        let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures")).unwrap();
        let mut paths: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "ckpt"));
        assert!(!paths.is_empty());
        paths.into_iter().map(|path| {
            let text = fs::read_to_string(&path).unwrap();
            let shard = header(&text).last().unwrap()["shard ".len()..].parse().unwrap();
            Self { tally: Tally::read([&path]).unwrap(), path, text, shard }
        })
    }

    /// As `--scheme` would have it.
    fn counter(&self) -> Counter {
        let counter = Counter::new().method(self.tally.method());
        self.tally.scheme().into_iter().fold(counter, Counter::scheme)
    }

    fn run(&self, counter: &Counter, shard: Shard, file: &Path) {
        let plan = counter.plan_shard(self.tally.problem(), shard, file).unwrap();
        plan.run_with(|_| ControlFlow::Continue(())).unwrap();
    }
}

#[test]
fn they_hold_what_this_release_would_write() {
    for stored @ Stored { path, text, .. } in &Vec::from_iter(Stored::all()) {
        assert_eq!(&reseal(text), text, "{path:?}");
        let again = tempfile::NamedTempFile::new().unwrap();
        stored.run(&stored.counter(), stored.shard, again.path());
        let again = fs::read_to_string(again).unwrap();
        // A later format only adds lines.
        assert!(header(text)[1..].iter().all(|line| header(&again).contains(line)), "{path:?}");
        let [mut old, mut new] = [units(text), units(&again)];
        old.sort();
        new.sort();
        assert_eq!(old, new, "{path:?}");
    }
}

#[test]
fn they_resume_by_their_own_scheme_and_merge_with_new_shards() {
    for stored in Stored::all() {
        let (folder, of) = (tempfile::tempdir().unwrap(), stored.shard.of());
        let files: Vec<_> = (0..of).map(|index| folder.path().join(index.to_string())).collect();
        let begun = without_last(&stored.text, units(&stored.text).len().div_ceil(2));
        fs::write(&files[stored.shard.index()], begun).unwrap();
        for (index, file) in files.iter().enumerate() {
            let counter = if file.exists() { Counter::new() } else { stored.counter() };
            stored.run(&counter, Shard::new(index, of).unwrap(), file);
        }
        let merged = Tally::read(files.iter().chain([&stored.path])).unwrap().counts().unwrap();
        let afresh = Counter::new().plan(stored.tally.problem()).unwrap().run().unwrap();
        assert_eq!(merged, afresh, "{:?}", stored.path);
    }
}
