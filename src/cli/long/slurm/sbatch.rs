//! Submits the arrays and their merge job: all of them, or none.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::{Command, ExitStatus};

use super::cluster::{self, Array};
use super::folder::{Folder, MERGE_SCRIPT, SHARD_SCRIPT};
use super::options::SbatchOptions;
use crate::cli::failure::{Failure, Result};
use crate::cli::long::files::ranges;
use crate::cli::note::note;

/// The first two would make an array of the merge job, and wait for each array. The others are set
/// if this command itself runs in a job, and the tasks would take them for their own.
const UNWANTED_VARIABLES: [&str; 5] = [
    "SBATCH_ARRAY_INX",
    "SBATCH_WAIT",
    "SLURM_MEM_PER_NODE",
    "SLURM_MEM_PER_CPU",
    "SLURM_RESTART_COUNT",
];

pub struct Sbatch<'a> {
    pub folder: &'a Folder,
    pub options: &'a SbatchOptions,
    pub max_running: Option<NonZeroUsize>,
    pub dry_run: bool,
    /// The path of this program.
    pub queencount: PathBuf,
    /// For the counting command, and for `merge`.
    pub count_arguments: Vec<String>,
    pub merge_arguments: Vec<String>,
}

/// A job that sbatch has queued.
pub struct Submitted {
    pub id: String,
    /// With `--wait`, how the job ended.
    pub status: ExitStatus,
    /// Only where sbatch was told to use another cluster than this one.
    cluster: Option<String>,
}

impl Sbatch<'_> {
    /// Returns the merge job, which also waits for the arrays that are `queued` already.
    pub fn submit_all(&self, arrays: &[Array], mut queued: BTreeSet<String>) -> Result<Submitted> {
        let mut ours = Vec::new();
        let submitted = arrays.iter().try_for_each(|array| {
            let job = self.submit(self.array(array, &queued), format!("ARRAY_{}", ours.len()))?;
            queued.insert(job.id.clone());
            ours.push(job);
            Ok(())
        });
        let merge = submitted.and_then(|()| self.submit(self.merge(&queued), "MERGE".to_owned()));
        if merge.is_err() && !self.dry_run {
            ours.iter().rev().for_each(Submitted::cancel);
        }
        merge
    }

    fn array(&self, Array { first, tasks }: &Array, earlier: &BTreeSet<String>) -> Command {
        let mut command = self.command(&["--requeue", "--signal=B:USR1@60"]);
        command.arg(format!("--job-name={}+{first}", self.folder.job_name()));
        let limit = self.max_running.map(|limit| format!("%{limit}"));
        command.arg(format!("--array={}{}", ranges(tasks), limit.unwrap_or_default()));
        // Slurm limits each array by itself, so the arrays have to take turns.
        if let Some(turn) = self.max_running.and(after(earlier)) {
            let users = self.options.dependency().map(|users| format!("{users},"));
            command.arg(format!("--dependency={}{turn}", users.unwrap_or_default()));
        }
        self.script(&mut command, SHARD_SCRIPT);
        command.args([first, &self.folder.shards].map(usize::to_string));
        command.args(&self.count_arguments);
        command
    }

    fn merge(&self, arrays: &BTreeSet<String>) -> Command {
        let mut command = self.command(&[]);
        command.arg(format!("--job-name={}-merge", self.folder.job_name()));
        if !self.options.excludes_cpus_per_task() {
            command.arg("--cpus-per-task=1");
        }
        command.args(after(arrays).map(|arrays| format!("--dependency={arrays}")));
        command.args(self.options.waits().then_some("--wait"));
        self.script(&mut command, MERGE_SCRIPT);
        command.args(&self.merge_arguments);
        command
    }

    /// The last mention of an option wins, so the user's come after our defaults.
    fn command(&self, defaults: &[&str]) -> Command {
        let mut command = Command::new("sbatch");
        command.args(["--parsable", "--nodes=1", "--open-mode=append"]).args(defaults);
        command.arg(format!("--output={}", self.log_pattern())).args(&self.options.words);
        for name in UNWANTED_VARIABLES {
            command.env_remove(name);
        }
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

    fn submit(&self, mut command: Command, stand_in_id: String) -> Result<Submitted> {
        if self.dry_run {
            let words = [command.get_program()].into_iter().chain(command.get_args());
            io::stdout().write_all(&shell_line(words))?;
            return Ok(Submitted { id: stand_in_id, status: ExitStatus::default(), cluster: None });
        }
        // It answers `ID`, or `ID;CLUSTER`.
        let (answer, status) = cluster::run(&mut command)?;
        let mut fields = answer.lines().last().unwrap_or_default().split(';').map(str::to_owned);
        match fields.next().filter(|id| id.parse::<u64>().is_ok()) {
            Some(id) => Ok(Submitted { id, status, cluster: fields.next() }),
            None if !status.success() => Err(cluster::failed(&command, status)),
            None => Err(Failure::input(format_args!("sbatch gave no job id: {answer:?}"))),
        }
    }
}

impl Submitted {
    fn cancel(&self) {
        match cluster::output(cluster::command("scancel", self.cluster.as_deref()).arg(&self.id)) {
            Ok(_) => note(format_args!("cancelled job {} again", self.id)),
            Err(_) => note(format_args!("job {} could not be cancelled", self.id)),
        }
    }
}

/// The dependency on the end of all these jobs, if there are any.
fn after(ids: &BTreeSet<String>) -> Option<String> {
    (!ids.is_empty()).then(|| ids.iter().fold("afterany".to_owned(), |text, id| text + ":" + id))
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
