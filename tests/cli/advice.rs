//! Every remedy that a refusal names is followed here, for the problem that was refused.

use crate::common::{Ran, queencount, run};

const REMEDIES: [&str; 4] = ["estimate`", "--approximate", "in shards", "without --memory"];

/// Runs a command that is out of reach, follows its advice, and returns that, if there is any.
fn follow(command: &str, problem: &str, settings: &str) -> Option<&'static str> {
    let refusal = run(&format!("{command} {problem} {settings}"));
    let remedy = *REMEDIES.iter().find(|remedy| refusal.fails(3).stderr.contains(*remedy))?;
    let args = match remedy {
        "estimate`" => format!("estimate {problem} --error 50%"),
        "--approximate" => format!("{command} {problem} --approximate --count 100"),
        "in shards" => format!("{problem} --shard 0/1000 --checkpoint f --explain"),
        _ => format!("{command} {problem}"),
    };
    let folder = tempfile::tempdir().unwrap();
    let ran = Ran::of(queencount(&args).current_dir(&folder));
    assert!(ran.code == Some(0) && !ran.stdout.is_empty(), "{args}: {ran:?}");
    Some(remedy)
}

#[test]
fn a_refused_count_names_what_works_or_nothing() {
    assert_eq!(follow("", "40", ""), Some("estimate`"));
    assert_eq!(follow("", "37 --torus", ""), Some("in shards"));
    for settings in ["--memory 1K", "--method formula", "--scheme search-torus-1"] {
        assert_eq!(follow("", "12", settings), Some("without --memory"));
    }
    for hopeless in ["1000000", "100000000", "40 --unique", "101 --torus"] {
        assert_eq!(follow("", hopeless, ""), None, "{hopeless}");
    }
    // Whether these get advice depends on a trial, and so on the machine's load.
    for problem in ["35 20 --torus", "40 --place a1", "40 30 --piece amazon"] {
        follow("", problem, "");
    }
}

#[test]
fn a_refused_heat_map_or_sample_names_what_works_or_nothing() {
    assert_eq!(follow("heatmap", "30", ""), Some("--approximate"));
    assert_eq!(follow("heatmap", "12", "--memory 1K"), Some("without --memory"));
    assert_eq!(follow("sample", "100", ""), Some("--approximate"));
    for hopeless in ["35 --torus", "100000000", "40 all"] {
        assert_eq!(follow("sample", hopeless, ""), None, "{hopeless}");
    }
}
