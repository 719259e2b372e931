//! What Slurm allows, and what it has queued already. Each is asked once.

use std::collections::BTreeSet;
use std::process::{Command, ExitStatus, Stdio};

use crate::ErrorKind;

use crate::cli::failure::{Failure, Result};
use crate::cli::long::files::ranges;
use crate::cli::note::note;

/// Slurm's own defaults.
const MAX_ARRAY_SIZE: usize = 1001;
const MAX_JOB_COUNT: usize = 10_000;

/// Slurm takes 4,096 characters for `--array`. The rest is left for a limit on running tasks.
const MAX_ARRAY_TEXT: usize = 4000;

/// A job array, whose task t counts shard `first + t`.
pub struct Array {
    pub first: usize,
    pub tasks: Vec<usize>,
}

pub struct Cluster {
    /// Task numbers must be below this.
    array_size: usize,
    max_jobs: usize,
    queued_jobs: usize,
    /// Our folder's shards that wait or run, and the ids of the arrays that they are in.
    pub queued_shards: BTreeSet<usize>,
    pub queued_arrays: BTreeSet<String>,
}

impl Cluster {
    /// A dry run also works where there is no Slurm to ask.
    pub fn ask(name: Option<&str>, job_name: &str, dry_run: bool) -> Result<Self> {
        let answers =
            output(command("scontrol", name).args(["show", "config"])).and_then(|config| {
                let mut squeue = command("squeue", name);
                squeue.args(["--all", "--array", "--noheader", "--format=%F %K %t %j %M"]);
                // A user's own defaults for squeue could hide our tasks.
                for (name, _) in std::env::vars_os() {
                    if name.as_encoded_bytes().starts_with(b"SQUEUE_") {
                        squeue.env_remove(name);
                    }
                }
                Ok((config, output(&mut squeue)?))
            });
        let (config, queue) = match answers {
            Err(_) if dry_run => {
                note(
                    "Slurm does not answer, so this assumes its default limits and an empty queue",
                );
                Default::default()
            }
            answers => answers?,
        };
        Ok(Self::from_answers(&config, &queue, job_name))
    }

    fn from_answers(config: &str, queue: &str, job_name: &str) -> Self {
        let array_size = setting(config, "MaxArraySize").unwrap_or(MAX_ARRAY_SIZE);
        let ours = queue.lines().filter_map(|line| {
            let mut fields = line.split(' ');
            let (array, task) = (fields.next()?, fields.next()?);
            let (state, name, time_used) = (fields.next()?, fields.next()?, fields.next());
            let first: usize = name.strip_prefix(job_name)?.strip_prefix('+')?.parse().ok()?;
            let shard = first.checked_add(task.parse().ok()?)?;
            // A task lingers as "completing" whether it has ended for good or was requeued.
            // Only a requeued one has its time set back to zero.
            let has_ended = state == "CG" && time_used != Some("0:00");
            (!has_ended).then(|| (shard, array.to_owned()))
        });
        let (queued_shards, queued_arrays) = ours.unzip();
        Self {
            array_size: array_size.min(setting(config, "max_array_tasks").unwrap_or(usize::MAX)),
            max_jobs: setting(config, "MaxJobCount").unwrap_or(MAX_JOB_COUNT),
            queued_jobs: queue.lines().filter(|line| !line.starts_with("CLUSTER:")).count(),
            queued_shards,
            queued_arrays,
        }
    }

    /// Groups ascending shards into arrays that this cluster takes.
    pub fn arrays(&self, shards: &[usize]) -> Result<Vec<Array>> {
        let Self { array_size: size, max_jobs, queued_jobs, .. } = *self;
        let refusal = |why: String| Err(Failure::new(ErrorKind::OutOfReach, why));
        let jobs = shards.len() + 1;
        if size == 0 {
            return refusal("this cluster has job arrays turned off: MaxArraySize is 0".to_owned());
        } else if queued_jobs + jobs > max_jobs {
            // sbatch would not fail, but sleep and try again.
            return refusal(format!(
                "{jobs} jobs, on top of {queued_jobs} in the queue, are over this cluster's \
                 MaxJobCount of {max_jobs}; wait, or begin a folder with fewer shards"
            ));
        }
        let mut arrays = Vec::new();
        for shards in shards.chunk_by(|a, b| a / size == b / size) {
            let tasks: Vec<_> = shards.iter().map(|shard| shard % size).collect();
            let first = shards[0] - tasks[0];
            arrays.extend(short_lists(&tasks).into_iter().map(|tasks| Array { first, tasks }));
        }
        Ok(arrays)
    }
}

/// Cuts ascending tasks into lists whose [`ranges`] fit in `--array`.
fn short_lists(tasks: &[usize]) -> Vec<Vec<usize>> {
    let (mut lists, mut room) = (Vec::new(), 0);
    for run in tasks.chunk_by(|a, b| a + 1 == *b) {
        let len = ranges(run).len() + ",".len();
        if len > room {
            lists.push(Vec::new());
            room = MAX_ARRAY_TEXT;
        }
        room -= len;
        lists.last_mut().expect("the first run starts one").extend(run);
    }
    lists
}

/// Settings come as `Name = 7`, or within a list as `name=7,`.
fn setting(config: &str, name: &str) -> Option<usize> {
    let mut words = config.split([' ', '\n', '=', ',']).filter(|word| !word.is_empty());
    words.find(|word| word.eq_ignore_ascii_case(name))?;
    words.next()?.parse().ok()
}

/// One of Slurm's commands, for the cluster of this name or else the usual one.
pub fn command(program: &str, cluster: Option<&str>) -> Command {
    let mut command = Command::new(program);
    command.args(cluster.map(|name| format!("--clusters={name}")));
    command
}

/// What one of Slurm's commands prints. Its complaints go straight to the user.
pub fn output(command: &mut Command) -> Result<String> {
    match run(command)? {
        (text, status) if status.success() => Ok(text),
        (_, status) => Err(failed(command, status)),
    }
}

/// As [`output`], however the command ends.
pub fn run(command: &mut Command) -> Result<(String, ExitStatus)> {
    let output = command.stderr(Stdio::inherit()).output().map_err(|why| {
        Failure::input(format_args!(
            "cannot run Slurm's {}: {why}",
            command.get_program().display()
        ))
    })?;
    Ok((String::from_utf8_lossy(&output.stdout).into(), output.status))
}

pub fn failed(command: &Command, status: ExitStatus) -> Failure {
    Failure::input(format_args!("{} failed ({status})", command.get_program().display()))
}
