//! The user's options for sbatch, read as sbatch reads them: `--mem=1G`, `--mem 1G`, `-J name`,
//! short flags in one word, as in `-HQ`, and long names cut short, as in `--arr=0-3`.

use std::env;
use std::ffi::OsString;

use crate::cli::failure::{Failure, Result};

/// The options that matter here, by long name and letter. All others are just passed on.
const KNOWN: [(&str, Option<char>); 12] = [
    ("array", Some('a')),
    ("clusters", Some('M')),
    ("cpus-per-gpu", None),
    ("dependency", Some('d')),
    ("job-name", Some('J')),
    ("mem", None),
    ("quiet", None),
    ("signal", None),
    ("test-only", None),
    ("tres-per-task", None),
    ("wait", None),
    ("wrap", None),
];

/// sbatch's letters that take no value, so that another may follow in the same word.
const FLAGS: [char; 8] = ['h', 'H', 'O', 'Q', 's', 'v', 'V', 'W'];

/// The options that our jobs cannot take, each with the reason or the remedy.
const REFUSED: [(&str, &str); 5] = [
    ("array", "--max-running N limits the tasks that run at once"),
    ("job-name", "the names tie the jobs to the folder"),
    ("signal", "each task has one already, to save its work and requeue itself"),
    ("test-only", "--dry-run, before the --, submits nothing"),
    ("wrap", "the jobs have their own scripts"),
];

#[derive(Default)]
pub struct SbatchOptions {
    /// For every job: all but `--quiet`, with which sbatch would not tell us a job's id, and
    /// `--wait`, which is for the last job alone.
    pub words: Vec<OsString>,
    values: Vec<(&'static str, String)>,
}

impl SbatchOptions {
    pub fn parse(words: &[OsString]) -> Result<Self> {
        let mut options = Self::default();
        for (name, variable) in [("clusters", "SBATCH_CLUSTERS"), ("wait", "SBATCH_WAIT")] {
            options.values.extend(env::var(variable).ok().map(|value| (name, value)));
        }
        let mut may_be_value = false;
        for (index, word) in words.iter().enumerate() {
            let text = word.to_string_lossy();
            let (name, value) = if let Some(long) = text.strip_prefix("--") {
                let (name, value) = long.split_once('=').unzip();
                (by_name(name.unwrap_or(long)), value)
            } else if let Some(letters) = text.strip_prefix('-') {
                let mut rest = letters.trim_start_matches(FLAGS).chars();
                if letters[..letters.len() - rest.as_str().len()].contains('W') {
                    options.values.push(("wait", String::new()));
                }
                let name = rest.next().and_then(by_letter);
                (name, Some(rest.as_str()).filter(|value| !value.is_empty()))
            } else if may_be_value {
                (None, Some(&*text))
            } else {
                // sbatch would run it in place of our script.
                return Err(Failure::input(format_args!("{text:?} is not an option of sbatch")));
            };
            may_be_value = value.is_none();

            if let Some((name, why)) = REFUSED.iter().find(|refused| name == Some(refused.0)) {
                return Err(
                    Failure::input(format!("sbatch's --{name} cannot be given here")).and(why)
                );
            }
            let next = words.get(index + 1).and_then(|word| word.to_str());
            let value = value.or(next).unwrap_or_default();
            options.values.extend(name.map(|name| (name, value.to_owned())));
            if !matches!(name, Some("quiet" | "wait")) {
                options.words.extend(without_quiet_and_wait(word));
            }
        }
        // sbatch would choose anew for each job, and none can wait for a job on another cluster.
        if options.cluster().is_some_and(|names| names.contains(',') || names == "all") {
            return Err(Failure::input("sbatch's --clusters must name one cluster here"));
        }
        Ok(options)
    }

    /// The value of an option in [`KNOWN`]. The last mention wins.
    fn value(&self, wanted: &str) -> Option<&str> {
        self.values.iter().rfind(|(name, _)| *name == wanted).map(|(_, value)| value.as_str())
    }

    /// The cluster to submit to, unless it is the one that Slurm's commands take unasked.
    pub fn cluster(&self) -> Option<&str> {
        self.value("clusters").filter(|name| !name.is_empty())
    }

    pub fn waits(&self) -> bool {
        self.value("wait").is_some()
    }

    pub fn dependency(&self) -> Option<&str> {
        self.value("dependency")
    }

    /// Whether CPUs are asked for in a way that sbatch refuses beside `--cpus-per-task`.
    pub fn excludes_cpus_per_task(&self) -> bool {
        let has_cpu = |resources: &str| resources.split(',').any(|one| one.starts_with("cpu"));
        self.value("cpus-per-gpu").is_some() || self.value("tres-per-task").is_some_and(has_cpu)
    }

    /// The bytes that `--mem` asks for. A bare number is in MiB, and 0 is all that the node has.
    pub fn memory(&self) -> Option<u64> {
        let binary = parse_size::Config::new().with_binary().with_default_factor(1 << 20);
        binary.parse_size(self.value("mem")?).ok().filter(|&bytes| bytes > 0)
    }
}

/// One letter is never enough to tell one of these names from all of sbatch's others.
fn by_name(start: &str) -> Option<&'static str> {
    KNOWN.iter().map(|known| known.0).find(|name| start.len() > 1 && name.starts_with(start))
}

fn by_letter(letter: char) -> Option<&'static str> {
    KNOWN.iter().find(|known| known.1 == Some(letter)).map(|known| known.0)
}

/// `-HQ` becomes `-H`, and `-W` nothing.
fn without_quiet_and_wait(word: &OsString) -> Option<OsString> {
    let Some(letters) = word.to_str().and_then(|text| text.strip_prefix('-')) else {
        return Some(word.clone());
    };
    let rest = letters.trim_start_matches(FLAGS);
    let flags = letters[..letters.len() - rest.len()].replace(['Q', 'W'], "");
    Some(format!("-{flags}{rest}").into()).filter(|word| word != "-")
}
