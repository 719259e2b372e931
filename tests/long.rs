//! Long counts on the command line: signals, time-outs, full disks, shards and recounts.

#![cfg(all(feature = "cli", unix))]

mod common;
mod fixtures;

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use common::{Folder, Ran, queencount, run};
use fixtures::{units, with_wrong_subtotal, without_last};
use queencount::Kernel;

/// A run that no test sees the end of, nor even the end of one of its units.
const ENDLESS: &str = "20 all --method search --threads 1";

impl Folder {
    fn start(&self, args: &str) -> Running {
        let mut command = queencount(args);
        command.current_dir(&self.0).stdout(Stdio::piped()).stderr(Stdio::piped());
        Running(command.spawn().unwrap())
    }

    /// In `script`, `$0` is the program.
    fn shell(&self, script: &str) -> Command {
        let mut shell = Command::new("sh");
        shell.args(["-c", script, env!("CARGO_BIN_EXE_queencount")]).current_dir(&self.0);
        shell
    }

    fn edit(&self, name: &str, edit: impl Fn(&str) -> String) {
        self.write(name, &edit(&self.read(name)));
    }
}

/// It ends with its test, pass or fail.
struct Running(Child);

impl Running {
    /// Waits for the first line of `--progress`.
    fn under_way(mut self) -> Self {
        let mut lines = BufReader::new(self.0.stderr.as_mut().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().starts_with("count ")));
        self
    }

    fn send(&self, signal: &str) {
        let kill = format!("kill -{signal} {}", self.0.id());
        Ran::of(Command::new("sh").args(["-c", &kill])).prints("");
    }

    /// Death by a signal shows as the negative of its number.
    fn end_with(mut self, signal: &str) -> Ran {
        self.send(signal);
        let (mut stdout, mut stderr) = (String::new(), String::new());
        self.0.stdout.as_mut().unwrap().read_to_string(&mut stdout).unwrap();
        self.0.stderr.as_mut().unwrap().read_to_string(&mut stderr).unwrap();
        let status = self.0.wait().unwrap();
        Ran { code: status.code().or(status.signal().map(|signal| -signal)), stdout, stderr }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[test]
fn runs_that_are_killed_at_random_resume_to_the_same_count() {
    let mut rng = fastrand::Rng::with_seed(6);
    let kernels: Vec<_> = Kernel::available().collect();
    for (count, answer) in [
        ("12 8 --method search", "207667564\n"),
        ("14 total --method split", "67480769839\n"),
        ("16 --method split", "14772512\n"),
    ] {
        let (folder, mut before) = (Folder::new(), String::new());
        for signal in ["KILL", "INT", "KILL", "TERM"].repeat(2) {
            let (threads, kernel) = (rng.usize(1..5), rng.choice(&kernels).unwrap());
            let options = format!("--threads {threads} --kernel {kernel} --progress");
            let running = folder.start(&format!("{count} --checkpoint f {options}")).under_way();
            // Any moment must do, so nothing depends on the length of this pause.
            std::thread::sleep(Duration::from_millis(rng.u64(0..150)));
            let ran = running.end_with(signal);
            assert!(
                ran.stdout == answer || ran.stdout.is_empty() && ran.code != Some(0),
                "{ran:?}"
            );
            let after = folder.read("f");
            assert!(units(&after).starts_with(&units(&before)));
            before = after;
        }
        folder.run(&format!("{count} --checkpoint f")).prints(answer);
        let mut numbers: Vec<_> = units(&folder.read("f")).iter().map(|unit| unit.0).collect();
        numbers.sort_unstable();
        assert!(numbers.iter().copied().eq(0..numbers.len()), "a unit was counted twice");
    }
}

#[test]
fn a_signal_or_a_time_out_stops_a_run_inside_a_unit() {
    let folder = Folder::new();
    for (signal, code, options) in [("INT", -2, ""), ("TERM", -15, "--checkpoint f")] {
        let running = folder.start(&format!("{ENDLESS} --progress {options}")).under_way();
        running.end_with(signal).fails(code).says("stopped by a signal at 0.0%");
    }
    let ran = folder.run(&format!("{ENDLESS} --timeout 150ms"));
    ran.fails(4).says("out of time").says("this will take about").says("--checkpoint FILE");
    run("8 --timeout 0s").fails(4);
    run("8 --timeout 10000years").prints("92\n");
    run("8 --timeout soon").fails(2).says("90s");
}

#[test]
#[cfg(target_os = "linux")]
fn a_signal_that_was_ignored_stays_ignored() {
    let folder = Folder::new();
    let mut shell = folder.shell(&format!("trap '' INT; exec \"$0\" {ENDLESS} --progress"));
    let child = shell.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut running = Running(child).under_way();
    running.send("INT");
    std::thread::sleep(Duration::from_millis(400));
    assert_eq!(running.0.try_wait().unwrap(), None);
    running.end_with("TERM").fails(-15);
}

#[test]
fn the_time_out_ends_every_command_whatever_it_waits_for() {
    // Input stays open, and output is either never read or never full.
    let waiting = ["solve -", "check -", "estimate -", "status /dev/stdin", "list 100 3"];
    let waiting = waiting.into_iter().chain(["sample 8 --count 1000000000000"]);
    let endless = ["solve 1000000 --format grid", "list 1000000000000000000 0"];
    let all = waiting.map(|args| (args, Stdio::piped())).chain(endless.map(|a| (a, Stdio::null())));
    let start = |(args, out)| {
        let mut command = queencount(&format!("{args} --timeout 100ms"));
        command.stdin(Stdio::piped()).stdout::<Stdio>(out).stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        (args, child.stdin.take(), Running(child))
    };
    for (args, _input, mut running) in all.map(start).collect::<Vec<_>>() {
        assert_eq!(running.0.wait().unwrap().code(), Some(4), "{args}");
    }
    run("slurm 12 --shards 2 --dir d --dry-run --timeout 1h").fails(2).says("-- --time=");
}

#[test]
fn a_time_out_while_a_query_is_awaited_closes_the_json() {
    let mut command = queencount("--format json --timeout 500ms");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    input.write_all(b"4 0\n").unwrap();
    let output = child.wait_with_output().unwrap();
    let records: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((output.status.code(), records[0]["count"].as_str()), (Some(4), Some("1")));
}

#[test]
fn only_a_count_of_several_units_is_said_to_resume() {
    let folder = Folder::new();
    folder.run("12 all --checkpoint f --timeout 0s").fails(4).says("the same command resumes");
    let strip = folder.run("10x100 10 --checkpoint g --timeout 0s");
    assert!(!strip.fails(4).says("one unit").stderr.contains("resumes"));
}

#[test]
fn output_never_goes_into_a_checkpoint() {
    let folder = Folder::new();
    folder.run("8 --checkpoint f").prints("92\n");
    let saved = folder.read("f");
    for args in ["8 --checkpoint f", "merge f", "status ./f", "formula 3 --derive --checkpoint f"] {
        Ran::of(&mut folder.shell(&format!("\"$0\" {args} >>f"))).fails(2).says("another file");
    }
    assert_eq!(folder.read("f"), saved);
    Ran::of(&mut folder.shell("\"$0\" 8 --checkpoint g >g")).fails(2).says("another file");
}

#[test]
fn a_files_name_is_escaped_in_a_message() {
    Ran::of(queencount("status").arg("a\nb\x1b[2J")).fails(2).says(r"a\nb\u{1b}[2J");
}

#[test]
fn a_file_that_a_live_run_holds_is_refused_but_can_be_read() {
    let folder = Folder::new();
    let count = format!("{ENDLESS} --checkpoint f");
    let running = folder.start(&format!("{count} --progress")).under_way();
    let held = folder.read("f");
    folder.run(&count).fails(2).says("held by a run");
    assert!(folder.run("status f").stdout.contains("0.0%"));
    assert_eq!(folder.read("f"), held);
    running.end_with("KILL");
    folder.run(&format!("{count} --timeout 0s")).fails(4);
}

#[test]
fn a_full_disk_gives_code_5_and_a_file_that_resumes() {
    let folder = Folder::new();
    let count = "11 total --method search --checkpoint f";
    for blocks in 0..3 {
        let mut shell = folder.shell(&format!("ulimit -f {blocks} && exec \"$0\" {count}"));
        Ran::of(&mut shell).fails(5).says("cannot write f");
    }
    let saved = folder.read("f");
    assert!(!units(&saved).is_empty());
    folder.run(count).prints("66807234\n");
    assert!(units(&folder.read("f")).starts_with(&units(&saved)));

    folder.run("8 --checkpoint no/such/folder").fails(5).says("no/such/folder");
    folder.run("8 --checkpoint .").fails(5).says("not a plain file");
}

#[test]
fn progress_rises_to_exactly_100_percent() {
    let folder = Folder::new();
    let percents = |options| -> Vec<f64> {
        let ran = folder.run(&format!("11 total --method search --checkpoint f {options}"));
        let percent = |line: &str| line.split([' ', '%']).nth(1).unwrap().parse().unwrap();
        ran.prints("66807234\n").stderr.lines().map(percent).collect()
    };
    let fresh = percents("--progress");
    assert!(fresh.is_sorted() && fresh[0] == 0.0 && fresh.ends_with(&[100.0]), "{fresh:?}");
    folder.edit("f", |file| without_last(file, 3));
    let resumed = percents("--progress");
    assert!(resumed[0] > 50.0 && resumed[0] < 100.0 && resumed.ends_with(&[100.0]), "{resumed:?}");
    assert_eq!([percents(""), percents("--progress --quiet")], [[0.0; 0]; 2]);
}

#[test]
fn merge_prints_what_the_unsharded_command_would() {
    let folder = Folder::new();
    let count = "10 all --block b2 --method search";
    for shard in [0, 2] {
        folder.run(&format!("{count} --shard {shard}/3 --checkpoint {shard}")).prints("");
    }
    folder.run("merge 2 0").fails(4).says("shard 1 of 3");
    let status = folder.run("status 2 0").stdout;
    assert!(status.contains("10x10, k = all, 1 blocked") && status.contains("shard 1 of 3"));

    folder.run(&format!("{count} --shard 1/3 --checkpoint 1")).prints("");
    for format in ["text", "csv", "json"] {
        let whole = run(&format!("{count} --format {format}"));
        folder.run(&format!("merge 2 0 1 0 --format {format}")).prints(&whole.stdout);
    }
    assert!(folder.run("status 0 1 2").stdout.contains("100%"));

    fs::write(folder.0.path().join("wrong"), with_wrong_subtotal(&folder.read("1"), 1)).unwrap();
    folder.run("merge 0 1 2 wrong").fails(1).says("1, line 15, and wrong, line 15, disagree");
    folder.run("merge 0 1 2 absent").fails(2).says("absent");
}

#[test]
fn options_that_cannot_go_together_are_refused() {
    let folder = Folder::new();
    for args in [
        "4..6 --checkpoint f",
        "8 --shard 0/2",
        "8 --shard 2/2 --checkpoint f",
        "8 --shard 0/0 --checkpoint f",
    ] {
        folder.run(args).fails(2);
    }
    assert_eq!(folder.run("8 --checkpoint f --explain").code, Some(0));
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 0);
}

#[test]
fn verify_catches_a_wrong_subtotal_and_resumes_too() {
    let folder = Folder::new();
    let count = "9 --method search --checkpoint f";
    folder.run(&format!("{count} --verify")).prints("352\n").says("note: verified ");
    folder.edit("f", |file| with_wrong_subtotal(file, 8));
    folder.run(count).prints("360\n");
    folder.run(&format!("{count} --verify")).fails(1).says("the count is 360, but 352");
    let names = fs::read_dir(&folder.0).unwrap().map(|entry| entry.unwrap().file_name());
    assert!(names.filter(|name| name.to_str().unwrap().starts_with("f.verify-")).count() > 0);
}

#[test]
fn verify_takes_ranges_classes_and_marked_boards() {
    run("0..6 --verify").prints("0 1\n1 1\n2 0\n3 0\n4 2\n5 10\n6 4\n").says("on sight");
    run("8 --unique --verify").prints("12\n").says("symmetric placements");
    for args in
        ["1..6 all --unique", "7x9 all --block a1,b1 --place d4", "1x5 1", "4 --place a1,b2"]
    {
        run(&format!("{args} --verify")).prints(&run(args).stdout).says("verified");
    }
}
