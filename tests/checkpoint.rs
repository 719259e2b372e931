//! Checkpoint files: whatever happens to one, it gives the right count or an error.

mod fixtures;

use std::fs;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use fixtures::{reseal, units, with_wrong_subtotal, without_last};
use queencount::{
    Board, Counter, Counts, Error, ErrorKind, Method, Problem, Queens, Result, Shard, Square, Tally,
};
use tempfile::TempDir;

/// A finished count.
struct Saved {
    problem: Problem,
    counts: Counts,
    text: String,
    path: PathBuf,
    folder: TempDir,
}

impl Saved {
    /// One of a few units.
    fn new() -> Self {
        let saved = Self::of(10, 6, "2716096");
        assert!(units(&saved.text).len() >= 3, "{}", saved.text);
        saved
    }

    fn of(n: u64, k: u64, answer: &str) -> Self {
        let problem = Problem::new(Board::new(n, n).unwrap(), Queens::Exactly(k));
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("saved.ckpt");
        let counts = search().plan_resumable(&problem, &path).unwrap().run().unwrap();
        assert_eq!(counts.total().to_string(), answer);
        let text = fs::read_to_string(&path).unwrap();
        Self { problem, counts, text, path, folder }
    }

    fn resume(&self, file: impl AsRef<[u8]>) -> Result<Counts> {
        fs::write(&self.path, file).unwrap();
        Counter::new().plan_resumable(&self.problem, &self.path)?.run()
    }

    /// The run and the merge both refuse `file` with these words, and leave it as it is.
    #[track_caller]
    fn refuses(&self, file: &str, words: &str) {
        assert_fails(self.resume(file), ErrorKind::Input, words);
        assert_fails(merge(&self.path), ErrorKind::Input, words);
        assert_eq!(fs::read_to_string(&self.path).unwrap(), file);
    }
}

fn search() -> Counter {
    Counter::new().method(Method::Search)
}

fn merge(path: &Path) -> Result<Counts> {
    Tally::read([path])?.counts()
}

#[track_caller]
fn assert_fails<T: std::fmt::Debug>(result: Result<T, Error>, kind: ErrorKind, words: &str) {
    let error = result.unwrap_err();
    assert_eq!(error.kind(), kind, "{error}");
    assert!(error.to_string().contains(words), "{words:?} is not in {error}");
}

#[test]
fn every_truncation_resumes_and_none_merges_with_a_gap() {
    // A cut in the header means a whole new count, so the tiny problem stands in for those.
    let (tiny, larger) = (Saved::of(4, 2, "44"), Saved::new());
    let cuts =
        [(&tiny, tiny.text.find('\n').unwrap()), (&larger, larger.text.find("run ").unwrap())]
            .map(|(saved, from)| (from..=saved.text.len()).map(move |len| (saved, len)));
    for (saved, len) in cuts.into_iter().flatten() {
        fs::write(&saved.path, &saved.text[..len]).unwrap();
        match merge(&saved.path) {
            Ok(counts) => assert!(counts == saved.counts && len + 1 >= saved.text.len()),
            Err(error) => assert_eq!(error.kind(), ErrorKind::Incomplete, "{len}: {error}"),
        }
        assert_eq!(saved.resume(&saved.text[..len]).unwrap(), saved.counts, "{len}");
        assert_eq!(merge(&saved.path).unwrap(), saved.counts, "{len}");
    }
}

#[test]
fn every_flipped_byte_gives_the_right_count_or_an_error() {
    let saved = Saved::new();
    for index in 0..saved.text.len() {
        for bits in [1, 2, 8, 32, 255] {
            let mut file = saved.text.clone().into_bytes();
            file[index] ^= bits;
            match saved.resume(&file) {
                Ok(counts) => assert_eq!(counts, saved.counts),
                Err(error) => {
                    assert_eq!(error.kind(), ErrorKind::Input, "{error}");
                    assert_eq!(fs::read(&saved.path).unwrap(), file);
                }
            }
        }
    }
}

#[test]
fn damage_is_named_with_its_line() {
    let saved = Saved::new();
    let text = &saved.text;
    let first_unit = text.lines().nth(14).unwrap();
    saved.refuses(&text.replacen("us ", "us 1", 1), "saved.ckpt, line 15: the line is damaged");
    saved.refuses(&text.replace(first_unit, &first_unit[..12]), "line 15: the line is damaged");
    saved.refuses(&text.replace("queens 6", "queens 7"), "line 3: the line is damaged");
    for remark in ["my notes\n", "my notes", "unit 3 is slow", "run it again", "unit 2\n# torn?"] {
        saved.refuses(&format!("{text}{remark}"), "start a remark with #");
    }
    saved.refuses(&text.chars().flat_map(|c| [c, '\0']).collect::<String>(), "byte order mark");
    saved.refuses("my notes", "line 1: this is not a queencount checkpoint");

    let forged = |old, new| reseal(&text.replacen(old, new, 1));
    saved.refuses(&forged("checkpoint 2", "checkpoint 3"), "reads formats 1 to 2, not \"3\"");
    saved.refuses(&forged("scheme ", "scheme later-"), "no scheme is called \"later-");
    saved.refuses(&forged("units ", "units 1"), "is cut into other units");
    let digest = &text[text.find("digest ").unwrap()..][.."digest 00000000".len()];
    saved.refuses(&forged(digest, "digest 0000abcd"), "is cut into other units");
    saved.refuses(&forged("variant", "variant klein"), "does not know the variant \"klein\"");
    saved.refuses(&forged("variant", "variant amazon semi-queen"), "does not know the variant");
    saved.refuses(&forged("deal ", "deal later-"), "line 12: this release deals");
    saved.refuses(&forged("blocked", "blocked r11c1"), "line 4: r11c1 is off the 10x10 board");
    saved.refuses(&forged("unit 0", "unit 999"), "there is no unit 999");
    saved.refuses(&forged("us ", "us 0 "), "has 2 subtotals, not 1");
}

#[test]
fn a_record_from_another_file_is_damage() {
    let saved = Saved::new();
    let other = reseal(&saved.text.replace("queens 6", "queens 5"));
    let spliced = without_last(&saved.text, 1) + other.lines().last().unwrap() + "\n";
    saved.refuses(&spliced, "the line is damaged");
}

#[test]
fn a_file_that_went_through_windows_or_an_editor_goes_on() {
    let saved = Saved::new();
    // The wrong subtotal shows that the stored units were read, not counted again.
    let text = with_wrong_subtotal(&without_last(&saved.text, 1), 60);
    let crlf = text.replace('\n', "\r\n");
    let utf16 = |text: String, bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
        text.encode_utf16().flat_map(bytes).collect()
    };
    let variants: [Vec<u8>; 11] = [
        crlf.clone().into(),
        format!("\u{feff}{crlf}\x1a").into(),
        text.replace('\n', "\r").into(),
        text.trim_end().into(),
        format!("\n# Zoë's run\n{}# the end", text.replace('\n', " \n\n  ")).into(),
        text.replace(' ', "\t").into(),
        format!("{crlf}unit 2 17\r\n").into(),
        format!("{text}\0\0\0\0").into(),
        utf16(format!("\u{feff}{crlf}unit 2"), u16::to_le_bytes),
        utf16(format!("\u{feff}{}", text.trim_end()), u16::to_be_bytes),
        [utf16(format!("\u{feff}{crlf}"), u16::to_le_bytes), vec![b'u']].concat(),
    ];
    for (index, file) in variants.into_iter().enumerate() {
        assert_eq!(saved.resume(file).unwrap().total().to_string(), "2716156", "{index}");
        assert_eq!(merge(&saved.path).unwrap().total().to_string(), "2716156", "{index}");
        assert!(!fs::read_to_string(&saved.path).unwrap().contains(['\0', '\u{feff}']), "{index}");
    }
}

#[test]
fn a_file_in_utf16_is_written_anew_with_its_comments_and_its_links() {
    let saved = Saved::new();
    let text = format!("# Zoë's ♛\r\n{}", without_last(&saved.text, 1));
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write::<_, Vec<u8>>(&saved.path, utf16).unwrap();
    let link = saved.path.with_extension("link");
    #[cfg(unix)]
    std::os::unix::fs::symlink(&saved.path, &link).unwrap();
    let path = if cfg!(unix) { &link } else { &saved.path };
    assert_eq!(search().plan_resumable(&saved.problem, path).unwrap().run().unwrap(), saved.counts);
    assert!(fs::read_to_string(&saved.path).unwrap().starts_with(&text));
    assert_eq!(merge(&saved.path).unwrap(), saved.counts);
}

#[test]
fn shards_without_files_merge_with_those_of_files() {
    let saved = Saved::new();
    let plan = search().plan(&saved.problem).unwrap();
    let run = |index| plan.run_shard(Shard::new(index, 2).unwrap(), |_| ControlFlow::Continue(()));
    let [first, second] = [0, 1].map(|index| run(index).unwrap());
    assert_eq!(Tally::parse([&first]).unwrap().missing_shards(), [Shard::new(1, 2).unwrap()]);
    assert_eq!(Tally::parse([&second, &first]).unwrap().counts().unwrap(), saved.counts);
    let wrong = with_wrong_subtotal(&saved.text, 1);
    assert_fails(Tally::parse([first, second, wrong]), ErrorKind::Mismatch, "and text 3, line 15");
}

#[test]
fn a_resumed_run_keeps_the_method_and_redoes_no_unit() {
    let saved = Saved::new();
    let begun = without_last(&saved.text, 2);
    assert_eq!(saved.resume(&begun).unwrap(), saved.counts);
    let text = fs::read_to_string(&saved.path).unwrap();
    assert!(text.starts_with(&begun));
    assert_eq!(units(&text).len(), units(&saved.text).len());

    let plan = |counter: Counter| counter.plan_resumable(&saved.problem, &saved.path);
    assert_eq!(plan(Counter::new()).unwrap().method(), Method::Search);
    let words = "counted by search, not by split";
    assert_fails(plan(Counter::new().method(Method::Split)), ErrorKind::Input, words);
    plan(search()).unwrap().run().unwrap();
    assert_eq!(fs::read_to_string(&saved.path).unwrap(), text);
}

#[test]
fn one_square_or_another_k_is_another_problem() {
    let saved = Saved::new();
    let board = saved.problem.board();
    let (mut blocked, mut placed) = (board.clone(), board.clone());
    blocked.block(Square::new(4, 1)).unwrap();
    placed.place(Square::new(0, 0)).unwrap();
    for (board, k, words) in [
        (blocked, 6, "r5c2 is not blocked"),
        (placed, 6, "r1c1 is not taken by a queen"),
        (board.clone(), 5, "its K is 6, not 5"),
        (Board::new(10, 9).unwrap(), 6, "its board is 10x10, not 10x9"),
    ] {
        let problem = Problem::new(board, Queens::Exactly(k));
        assert_fails(search().plan_resumable(&problem, &saved.path), ErrorKind::Input, words);
        let other = saved.folder.path().join(words);
        search().plan_resumable(&problem, &other).unwrap().run().unwrap();
        assert_fails(Tally::read([&other, &saved.path]), ErrorKind::Input, words);
    }
    assert_eq!(fs::read_to_string(&saved.path).unwrap(), saved.text);
}

#[test]
fn shards_merge_in_any_order_with_repeats_but_no_gap_or_conflict() {
    let saved = Saved::new();
    let run = |index, of| {
        let path = saved.folder.path().join(format!("{index}-{of}.ckpt"));
        let plan = search().plan_shard(&saved.problem, Shard::new(index, of).unwrap(), &path);
        let tally = plan.unwrap().run_with(|_| ControlFlow::Continue(())).unwrap();
        assert_fails(tally.counts(), ErrorKind::Incomplete, "not counted yet");
        path
    };
    let [a, b, c, half] = [run(0, 3), run(1, 3), run(2, 3), run(0, 2)];
    assert_eq!(Tally::read([&c, &half, &a, &c, &b]).unwrap().counts().unwrap(), saved.counts);

    let partial = Tally::read([&c, &a, &a]).unwrap();
    assert_eq!(partial.missing_shards(), [Shard::new(1, 3).unwrap()]);
    assert!(0.0 < partial.fraction() && partial.fraction() < 1.0);
    assert_fails(partial.counts(), ErrorKind::Incomplete, "not counted yet");

    let whole = search().plan_resumable(&saved.problem, &a).unwrap().run();
    assert_fails(whole, ErrorKind::Input, "is for shard 0/3, not for the whole count");

    fs::write(&saved.path, with_wrong_subtotal(&saved.text, 1)).unwrap();
    assert_fails(Tally::read([&a, &b, &c, &saved.path]), ErrorKind::Mismatch, "disagree on unit");
}

#[test]
fn a_count_with_no_units_has_shards_too() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("none.ckpt");
    let problem = Problem::new(Board::new(5, 5).unwrap(), Queens::Exactly(0));
    let plan = Counter::new().plan_shard(&problem, Shard::new(3, 4).unwrap(), &path).unwrap();
    assert_eq!(plan.run().unwrap().total().to_string(), "1");
    assert_eq!(merge(&path).unwrap().total().to_string(), "1");
}

#[test]
fn all_and_total_are_the_same_work_but_classes_are_not() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("eight.ckpt");
    let plan = |problem: Problem| Counter::new().plan_resumable(&problem, &path);
    let [all, total] =
        [Queens::All, Queens::Total].map(|k| Problem::new(Board::new(8, 8).unwrap(), k));
    plan(all.clone()).unwrap().run().unwrap();
    let text = fs::read_to_string(&path).unwrap();
    assert_eq!(plan(total).unwrap().run().unwrap().total().to_string(), "118969");
    assert_fails(plan(all.unique()), ErrorKind::Input, "counted without --unique");
    assert_eq!(fs::read_to_string(&path).unwrap(), text);
}

#[test]
fn classes_are_resumed_and_sharded() {
    let folder = tempfile::tempdir().unwrap();
    let problem = Problem::new(Board::new(13, 13).unwrap(), Queens::Exactly(13)).unique();
    let files = [0, 1, 2].map(|index| folder.path().join(index.to_string()));
    let run = |index: usize| {
        let plan =
            Counter::new().plan_shard(&problem, Shard::new(index, 3).unwrap(), &files[index]);
        plan.unwrap().run_with(|_| ControlFlow::Continue(())).unwrap();
    };
    (0..3).for_each(run);
    fs::write(&files[0], without_last(&fs::read_to_string(&files[0]).unwrap(), 1)).unwrap();
    assert_eq!(Tally::read(&files).unwrap().missing_shards(), [Shard::new(0, 3).unwrap()]);
    run(0);
    let tally = Tally::read(&files).unwrap();
    assert_eq!(tally.problem(), &problem);
    // OEIS A002562.
    assert_eq!(tally.counts().unwrap().total().to_string(), "9233");
}

#[test]
fn a_file_that_is_not_ours_is_never_written() {
    let saved = Saved::new();
    for file in
        ["#..\n##.\n#.#\n", "# my notes", "\n# notes\nqueen", "Q", "queen", "\u{feff}##\r\n"]
    {
        saved.refuses(file, "not a queencount checkpoint");
    }
    for unbegun in ["", "\n"] {
        assert_eq!(saved.resume(unbegun).unwrap(), saved.counts);
    }
    assert_eq!(fs::read_dir(&saved.folder).unwrap().count(), 1, "a lock was left behind");
}

#[test]
fn a_second_header_from_a_run_without_locks_does_no_damage() {
    let saved = Saved::new();
    let (header, records) = saved.text.split_at(saved.text.find("run ").unwrap());
    let other = reseal(&header.replace("queens 6", "queens 5"));
    let records = &with_wrong_subtotal(&saved.text, 60)[saved.text.len() - records.len()..];
    for file in
        [[header, header, records], [header, &other, records], [header, records, &other[..70]]]
    {
        assert_eq!(saved.resume(file.concat()).unwrap().total().to_string(), "2716156");
        assert_eq!(merge(&saved.path).unwrap().total().to_string(), "2716156");
    }
    saved.resume([header, header].concat()).unwrap();
    assert_eq!(fs::read_to_string(&saved.path).unwrap().matches("queencount").count(), 1);
}

/// Resumes a file that lacks two units, and has `meddle` happen to it once the run has opened it.
fn meddled_with(saved: &Saved, meddle: impl FnOnce(&Path)) -> Result<Tally> {
    fs::write(&saved.path, without_last(&saved.text, 2)).unwrap();
    let mut meddle = Some(meddle);
    search().plan_resumable(&saved.problem, &saved.path).unwrap().run_with(|_| {
        meddle.take().into_iter().for_each(|meddle| meddle(&saved.path));
        ControlFlow::Continue(())
    })
}

#[test]
fn a_run_whose_file_is_deleted_fails_and_puts_it_back() {
    let saved = Saved::new();
    let run = meddled_with(&saved, |path| fs::remove_file(path).unwrap());
    assert_fails(run, ErrorKind::Write, "deleted or replaced");
    assert!(units(&fs::read_to_string(&saved.path).unwrap()).len() >= units(&saved.text).len() - 1);
}

#[test]
fn a_run_whose_file_is_replaced_fails_and_leaves_the_new_one_alone() {
    let (saved, notes) = (Saved::new(), "my notes\n".repeat(100));
    let run = meddled_with(&saved, |path| fs::write(path, &notes).unwrap());
    assert_fails(run, ErrorKind::Write, "overwritten");
    assert_eq!(fs::read_to_string(&saved.path).unwrap(), notes);

    let draft = saved.folder.path().join("draft");
    fs::write(&draft, &notes).unwrap();
    let run = meddled_with(&saved, |path| fs::rename(&draft, path).unwrap());
    assert_fails(run, ErrorKind::Write, "saved.ckpt.rescued-");
    assert_eq!(fs::read_to_string(&saved.path).unwrap(), notes);
    let rescued = saved.folder.path().join(format!("saved.ckpt.rescued-{}", std::process::id()));
    assert!(Tally::read([rescued]).unwrap().fraction() > 0.0);
}

#[test]
fn of_two_runs_without_locks_one_stops() {
    let saved = Saved::new();
    let run = meddled_with(&saved, |path| {
        // With the lock's file gone, a second run gets in.
        fs::remove_file(path.with_file_name(".saved.ckpt.queencount-lock")).unwrap();
        search().plan_resumable(&saved.problem, path).unwrap().run().unwrap();
    });
    assert_fails(run, ErrorKind::Input, "held by a run");
    assert_eq!(merge(&saved.path).unwrap(), saved.counts);
}

#[test]
fn a_lock_on_the_file_itself_holds_too() {
    let saved = Saved::new();
    let plan = search().plan_resumable(&saved.problem, &saved.path).unwrap();
    let file = fs::File::open(&saved.path).unwrap();
    file.lock().unwrap();
    assert_fails(plan.run(), ErrorKind::Input, "held by a run");
}
