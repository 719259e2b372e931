//! The two kinds of submission.

use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::Command;

use super::cluster::output;
use super::folder::{Folder, MERGE_SCRIPT, SHARD_SCRIPT};
use crate::failure::{Failure, Result};
use crate::long::files::ranges;

/// Options that would break the tie between jobs and shards.
const RESERVED: [&str; 5] = ["--array", "-a", "--job-name", "-J", "--wrap"];

pub struct Sbatch<'a> {
    folder: &'a Folder,
    users_options: &'a [OsString],
    queencount: PathBuf,
    dry_run: bool,
}

impl<'a> Sbatch<'a> {
    pub fn new(folder: &'a Folder, users_options: &'a [OsString], dry_run: bool) -> Result<Self> {
        let given = |name: &str| {
            users_options.iter().any(|word| word.as_encoded_bytes().starts_with(name.as_bytes()))
        };
        if let Some(name) = RESERVED.into_iter().find(|name| given(name)) {
            return Err(Failure::input(format_args!("sbatch's {name} cannot be given here")));
        }
        let queencount = std::env::current_exe()
            .map_err(|why| Failure::input(why).within("the path of this program"))?;
        Ok(Self { folder, users_options, queencount, dry_run })
    }

    /// Submits the shards `first + task`, and returns the array's id.
    pub fn array(&self, first: usize, tasks: &[usize], count: &[String]) -> Result<String> {
        let mut command = self.command(&["--requeue", "--signal=B:USR1@60"]);
        command.arg(format!("--job-name={}+{first}", self.folder.job_name()));
        command.arg(format!("--array={}", ranges(tasks)));
        self.script(&mut command, SHARD_SCRIPT);
        command.args([first.to_string(), self.folder.shards.to_string()]).args(count);
        self.submit(command, format!("ARRAY_{first}"))
    }

    /// Submits the job that runs once `arrays` have ended, and returns its id.
    pub fn merge(
        &self,
        arrays: &BTreeSet<String>,
        options: impl Iterator<Item = String>,
    ) -> Result<String> {
        let mut command = self.command(&[]);
        command.arg(format!("--job-name={}-merge", self.folder.job_name()));
        command.arg("--cpus-per-task=1");
        if !arrays.is_empty() {
            let ids: String = arrays.iter().flat_map(|id| [":", id]).collect();
            command.arg(format!("--dependency=afterany{ids}"));
        }
        self.script(&mut command, MERGE_SCRIPT);
        command.args(options);
        self.submit(command, "MERGE".to_owned())
    }

    /// The last mention of an option wins, so the user's come after our defaults.
    fn command(&self, defaults: &[&str]) -> Command {
        let mut command = Command::new("sbatch");
        command.args(["--parsable", "--nodes=1", "--open-mode=append"]).args(defaults);
        command.arg(format!("--output={}", self.log_pattern())).args(self.users_options);
        command
    }

    /// Where Slurm's own messages go. It reads `%` as a pattern, unless there is a backslash,
    /// which it then reads as an escape.
    fn log_pattern(&self) -> String {
        match self.folder.path.join("slurm.log").to_str() {
            Some(path) if path.contains('\\') => path.replace('\\', r"\\"),
            Some(path) => path.replace('%', "%%"),
            None => "/dev/null".to_owned(),
        }
    }

    fn script(&self, command: &mut Command, name: &str) {
        command.arg(self.folder.path.join(name)).arg(&self.queencount).arg(&self.folder.path);
    }

    fn submit(&self, mut command: Command, stand_in_id: String) -> Result<String> {
        if self.dry_run {
            let words = [command.get_program()].into_iter().chain(command.get_args());
            io::stdout().write_all(&shell_line(words))?;
            return Ok(stand_in_id);
        }
        // On a federation the id is followed by `;` and the cluster's name.
        let answer = output(&mut command)?;
        let id = answer.lines().last().and_then(|line| line.split(';').next()?.parse::<u64>().ok());
        let id =
            id.ok_or_else(|| Failure::input(format_args!("sbatch gave no job id: {answer:?}")));
        Ok(id?.to_string())
    }
}

fn shell_line<'a>(words: impl Iterator<Item = &'a OsStr>) -> Vec<u8> {
    let quoter = shlex::bytes::Quoter::new().allow_nul(true);
    let quote = |word: &OsStr| {
        let word = word.as_encoded_bytes();
        // shlex would also quote `=` and `,`, which no shell minds in an argument.
        let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"-=,:@+_./".contains(byte);
        if !word.is_empty() && word.iter().all(is_plain) {
            return word.to_vec();
        }
        quoter.quote(word).expect("only a NUL can be refused").into_owned()
    };
    [words.map(quote).collect::<Vec<_>>().join(&b' '), b"\n".to_vec()].concat()
}
