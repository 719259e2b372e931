//! Every command in the README and the docs runs, and prints what they say. Every link leads
//! somewhere.
//!
//! A `console` block holds commands after `$ `, each followed by its standard output; a line of
//! `...` stands for any lines. A command must succeed, unless it ends in `# exit code N`.
//! A `console long` block is not run. A page's commands share a folder.

#![cfg(all(unix, feature = "cli"))]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::thread;

/// The README's table of questions names commands too, without their output.
fn tabled(page: &str) -> impl Iterator<Item = (String, Vec<&str>)> {
    let table = page.lines().skip_while(|line| !line.contains("| `queencount ...` |")).skip(2);
    let rows = table.take_while(|line| line.starts_with('|'));
    rows.map(|row| (format!("queencount {}", row.split('`').nth(1).unwrap()), vec!["..."]))
}

/// Each command of a page, with the lines that it should print.
fn commands(page: &str) -> Vec<(String, Vec<&str>)> {
    let (mut commands, mut fence) = (Vec::<(String, Vec<_>)>::new(), None);
    for line in page.lines() {
        if let Some(tag) = line.strip_prefix("```") {
            assert!(!matches!(tag, "sh" | "bash" | "shell"), "a `{tag}` block would not be run");
            fence = fence.xor(Some(tag));
        } else if fence == Some("console") {
            match (line.strip_prefix("$ "), commands.last_mut()) {
                (Some(command), _) => commands.push((command.into(), Vec::new())),
                (None, Some((command, _))) if command.ends_with('\\') => {
                    *command += &format!("\n{line}")
                }
                (None, Some((_, output))) => output.push(line),
                (None, None) => panic!("{line:?} follows no command"),
            }
        }
    }
    commands
}

fn matches(expected: &[&str], printed: &[&str]) -> bool {
    match expected {
        [] => printed.is_empty(),
        ["...", rest @ ..] => (0..=printed.len()).any(|skip| matches(rest, &printed[skip..])),
        [line, rest @ ..] => printed.first() == Some(line) && matches(rest, &printed[1..]),
    }
}

/// Runs a page's commands, and tells how many they are.
fn run(page: &Path) -> usize {
    let binaries = Path::new(env!("CARGO_BIN_EXE_queencount")).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    let (text, folder) = (fs::read_to_string(page).unwrap(), tempfile::tempdir().unwrap());
    let commands: Vec<_> = commands(&text).into_iter().chain(tabled(&text)).collect();
    for (command, expected) in &commands {
        let mut bash = Command::new("bash");
        let output = bash.args(["-c", command]).env("PATH", &path).current_dir(&folder).output();
        let output = output.unwrap();
        let [stdout, stderr] =
            [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
        let printed: Vec<_> = stdout.lines().collect();
        let code = command.split_once("# exit code ").map_or(0, |(_, code)| code.parse().unwrap());
        let right = matches(expected, &printed) && output.status.code() == Some(code);
        assert!(
            right,
            "{}: `{command}` printed\n{stdout}{stderr}{}",
            page.display(),
            output.status
        );
    }
    commands.len()
}

/// The pages in a folder, and in those within it.
fn pages_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let paths = entries.flat_map(|path| if path.is_dir() { pages_in(&path) } else { vec![path] });
    paths.filter(|page| page.extension() == Some("md".as_ref())).collect()
}

fn pages() -> impl Iterator<Item = PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let top = ["README.md", "ARCHITECTURE.md", "CHANGELOG.md"].map(|name| root.join(name));
    pages_in(&root.join("docs")).into_iter().chain(top)
}

#[test]
fn links_lead_to_a_file_and_a_heading() {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|c: char| !c.is_alphanumeric() && c != '-' && c != '_', "")
    };
    let mut broken = Vec::new();
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.contains("://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading = || {
                let text = fs::read_to_string(&target).unwrap();
                text.lines().any(|line| line.starts_with('#') && anchor(line) == heading)
            };
            if !(target.exists() && (heading.is_empty() || has_heading())) {
                broken.push(format!("{link} in {}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn commands_print_what_the_docs_say() {
    let runs: Vec<_> = pages().map(|page| thread::spawn(move || run(&page))).collect();
    let ran: usize = runs.into_iter().map(|run| run.join().unwrap()).sum();
    assert!(ran >= 30, "only {ran} commands were found");
}
