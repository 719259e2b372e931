//! Times whole commands, checks their answers, and sets rival programs beside them.
//!
//! ```text
//! cargo bench                                  the standard queries
//! cargo bench -- '18 18' --vs '/opt/rival 18' '16 all' '16 all --threads 2'
//! ```
//!
//! A query is `BOARD K`, then any options; it runs on one thread unless they say otherwise. Each
//! `--vs` is a rival for the query before it: a program and its arguments. A rival also gets the
//! line `BOARD K` on standard input, and must print every count of the answer, as words. The
//! programs take turns, `--runs` times (3), and each one's least time is shown.

use std::collections::HashMap;
use std::io::{Read, Write};
use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;

use wait4::Wait4;

const STANDARD: [&str; 9] = [
    "10 7",
    "10 8",
    "14 all",
    "16 all",
    "17 8 --method split",
    "18 18",
    "19 19",
    "20 7 --method split",
    "74 6",
];

struct Query {
    text: String,
    rivals: Vec<String>,
}

#[derive(Clone, Copy)]
struct Cost {
    cpu: f64,
    wall: f64,
    peak_bytes: u64,
}

fn main() -> ExitCode {
    run().map_or_else(
        |message| {
            eprintln!("{message}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run() -> Result<(), String> {
    let (mut queries, mut runs, mut benching) = (Vec::<Query>::new(), 3, false);
    let mut args = std::env::args().skip(1);
    while let Some(arg) = args.next() {
        match arg.as_str() {
            "--bench" => benching = true,
            "--runs" => {
                let number = args.next().and_then(|runs| runs.parse().ok());
                runs = number.filter(|&runs| runs > 0).ok_or("--runs needs a number from 1")?;
            }
            "--vs" => {
                let query = queries.last_mut().ok_or("--vs comes after a query")?;
                query.rivals.push(args.next().ok_or("--vs needs a command")?);
            }
            _ => queries.push(Query { text: arg, rivals: Vec::new() }),
        }
    }
    // `cargo test --all-targets` runs this too, on a build that is not worth timing.
    if !benching {
        return Ok(());
    }
    if queries.is_empty() {
        queries.extend(STANDARD.map(|text| Query { text: text.into(), rivals: Vec::new() }));
    }
    println!(
        "| Command | CPU s | Wall s | Peak MB | CPU ratio | Wall ratio |\n|---|--:|--:|--:|--:|--:|"
    );
    queries.iter().try_for_each(|query| compare(query, runs))
}

fn compare(query: &Query, runs: usize) -> Result<(), String> {
    let mut ours: Vec<_> = query.text.split_whitespace().map(String::from).collect();
    let [board, k, ..] = &ours[..] else { return Err(format!("{:?} is not BOARD K", query.text)) };
    let (input, mut answer) = (format!("{board} {k}\n"), known_answer(board, k));
    if query.text.contains("--block")
        || query.text.contains("--place")
        || query.text.contains("--unique")
    {
        answer = None;
    }
    let unchecked = if answer.is_none() { " (no known count)" } else { "" };
    if !query.text.contains("--threads") {
        ours.extend(["--threads".into(), "1".into()]);
    }
    ours.insert(0, env!("CARGO_BIN_EXE_queencount").into());
    let mut commands = vec![(format!("`queencount {}`{unchecked}", query.text), ours)];
    for rival in &query.rivals {
        let words = shlex::split(rival).filter(|words| !words.is_empty());
        commands.push((format!("`{rival}`"), words.ok_or(format!("{rival:?} is not a command"))?));
    }

    let mut best: Vec<Option<Cost>> = vec![None; commands.len()];
    for _ in 0..runs {
        for ((name, words), best) in commands.iter().zip(&mut best) {
            let (output, cost) = time(words, &input).map_err(|error| format!("{name}: {error}"))?;
            // Where no count is known, every run must at least agree with the first.
            let last_words = || {
                output
                    .lines()
                    .filter_map(|line| line.split(' ').next_back())
                    .map(String::from)
                    .collect()
            };
            let printed: Vec<_> = output.split(|c: char| !c.is_ascii_digit()).collect();
            let answer: &Vec<String> = answer.get_or_insert_with(last_words);
            if let Some(count) = answer.iter().find(|count| !printed.contains(&count.as_str())) {
                return Err(format!("{name} did not print {count}"));
            }
            let Cost { cpu, wall, peak_bytes } = best.unwrap_or(cost);
            let peak_bytes = peak_bytes.max(cost.peak_bytes);
            *best = Some(Cost { cpu: cpu.min(cost.cpu), wall: wall.min(cost.wall), peak_bytes });
        }
    }
    let best: Vec<_> = best.into_iter().flatten().collect();
    for ((name, _), Cost { cpu, wall, peak_bytes }) in commands.iter().zip(&best) {
        let (peak, cpu_ratio, wall_ratio) =
            (*peak_bytes as f64 / 1e6, cpu / best[0].cpu, wall / best[0].wall);
        println!(
            "| {name} | {cpu:.4} | {wall:.4} | {peak:.1} | {cpu_ratio:.1} | {wall_ratio:.1} |"
        );
    }
    Ok(())
}

fn time(words: &[String], input: &str) -> std::io::Result<(String, Cost)> {
    let start = Instant::now();
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let (mut child, mut output) = (command.spawn()?, String::new());
    // Most programs never read it, and may be gone already.
    let _ = child.stdin.take().expect("piped").write_all(input.as_bytes());
    child.stdout.take().expect("piped").read_to_string(&mut output)?;
    let ended = child.wait4()?;
    if !ended.status.success() {
        return Err(std::io::Error::other(ended.status.to_string()));
    }
    let cpu = (ended.rusage.utime + ended.rusage.stime).as_secs_f64();
    Ok((output, Cost { cpu, wall: start.elapsed().as_secs_f64(), peak_bytes: ended.rusage.maxrss }))
}

/// The counts that a query must print, from the published ones and the project's triangle.
fn known_answer(board: &str, k: &str) -> Option<Vec<String>> {
    let fields = |line: &'static str| line.split([',', '\t']).collect::<Vec<_>>();
    let triangle = include_str!("../data/triangle.csv").lines().map(fields);
    let published = include_str!("../tests/published/counts.tsv").lines().map(fields);
    let known: HashMap<_, _> = (triangle.map(|f| ([f[0], f[0], f[1]], f[2])))
        .chain(published.map(|f| ([f[0], f[1], f[2]], f[3])))
        .collect();
    let (rows, cols) = board.split_once('x').unwrap_or((board, board));
    let count = |k: &str| known.get(&[rows, cols, k]).map(|count| count.to_string());
    if k != "all" {
        return Some(vec![count(k)?]);
    }
    (0..=rows.parse::<u64>().ok()?.min(cols.parse().ok()?)).map(|k| count(&k.to_string())).collect()
}
