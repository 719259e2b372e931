//! The user's options for sbatch, read as sbatch reads them: `--mem=1G`, `--mem 1G`, `-J name`,
//! short flags in one word, as in `-HQ`, and long names cut short, as in `--arr=0-3`.

use std::ffi::OsString;

use crate::cli::failure::{Failure, Result};

/// The options that matter here, by long name and letter. All others are just passed on.
const KNOWN: [(&str, Option<char>); 8] = [
    ("array", Some('a')),
    ("cpus-per-gpu", None),
    ("dependency", Some('d')),
    ("job-name", Some('J')),
    ("mem", None),
    ("quiet", None),
    ("tres-per-task", None),
    ("wrap", None),
];

/// sbatch's letters that take no value, so that another may follow in the same word.
const FLAGS: [char; 8] = ['h', 'H', 'O', 'Q', 's', 'v', 'V', 'W'];

#[derive(Default)]
pub struct SbatchOptions {
    /// All but `--quiet`, with which sbatch would not tell us a job's id.
    pub words: Vec<OsString>,
    values: Vec<(&'static str, String)>,
}

impl SbatchOptions {
    pub fn parse(words: &[OsString]) -> Result<Self> {
        let mut options = Self::default();
        let mut may_be_value = false;
        for (index, word) in words.iter().enumerate() {
            let text = word.to_string_lossy();
            let (name, value) = if let Some(long) = text.strip_prefix("--") {
                let (name, value) = long.split_once('=').unzip();
                (by_name(name.unwrap_or(long)), value)
            } else if let Some(letters) = text.strip_prefix('-') {
                let mut rest = letters.trim_start_matches(FLAGS).chars();
                let name = rest.next().and_then(by_letter);
                (name, Some(rest.as_str()).filter(|value| !value.is_empty()))
            } else if may_be_value {
                (None, Some(&*text))
            } else {
                // sbatch would run it in place of our script.
                return Err(Failure::input(format_args!("{text:?} is not an option of sbatch")));
            };
            may_be_value = value.is_none();

            match name {
                // These would break the tie between jobs and shards.
                Some(name @ ("array" | "job-name" | "wrap")) => {
                    let refusal = Failure::input(format!("sbatch's --{name} cannot be given here"));
                    return Err(match name {
                        "array" => refusal.and("--max-running N limits the tasks that run at once"),
                        _ => refusal,
                    });
                }
                Some("quiet") => continue,
                Some(name) => {
                    let next = words.get(index + 1).and_then(|word| word.to_str());
                    options.values.push((name, value.or(next).unwrap_or_default().to_owned()));
                }
                None => {}
            }
            options.words.extend(without_quiet_flag(word));
        }
        Ok(options)
    }

    /// The value of an option in [`KNOWN`]. The last mention wins.
    fn value(&self, wanted: &str) -> Option<&str> {
        self.values.iter().rfind(|(name, _)| *name == wanted).map(|(_, value)| value.as_str())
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

/// `-HQ` becomes `-H`, and `-Q` nothing.
fn without_quiet_flag(word: &OsString) -> Option<OsString> {
    let Some(letters) = word.to_str().and_then(|text| text.strip_prefix('-')) else {
        return Some(word.clone());
    };
    let rest = letters.trim_start_matches(FLAGS);
    let flags = letters[..letters.len() - rest.len()].replace('Q', "");
    Some(format!("-{flags}{rest}").into()).filter(|word| word != "-")
}
