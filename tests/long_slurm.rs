//! What `slurm` submits, seen by stand-ins for Slurm's commands. `.ci/slurm` runs the real ones.

#![cfg(all(feature = "cli", unix))]

mod common;

use std::fs;
use std::os::unix::fs::symlink;
use std::path::PathBuf;

use common::{Ran, queencount};
use tempfile::TempDir;

const COUNT: &str = "10 all --method search";
const DIR: &str = "it's 100% $(mine) \"now\"";

struct Cluster(TempDir);

impl Cluster {
    fn new(config: &str) -> Self {
        let cluster = Self(tempfile::tempdir().unwrap());
        for name in ["sbatch", "scontrol", "squeue"] {
            let stand_in = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/slurm.sh");
            symlink(stand_in, cluster.path(name)).unwrap();
        }
        fs::write(cluster.path("scontrol.says"), config).unwrap();
        fs::write(cluster.path("squeue.says"), "").unwrap();
        cluster
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().canonicalize().unwrap().join(name)
    }

    fn slurm(&self, args: &str) -> Ran {
        fs::write(self.path("submitted"), "").unwrap();
        let mut command = queencount("slurm --dir");
        command.arg(DIR).args(args.split(' ')).current_dir(&self.0);
        Ran::of(command.env("PATH", self.0.path()))
    }

    /// The arguments of each call of sbatch by the last command.
    fn submitted(&self) -> Vec<Vec<String>> {
        let calls = fs::read_to_string(self.path("submitted")).unwrap();
        calls.lines().map(|call| call.split('|').map(str::to_owned).collect()).collect()
    }

    /// The value that each call gave to an option, if it did.
    fn values(&self, option: &str) -> Vec<String> {
        let value = |word: &String| Some(word.strip_prefix(option)?.to_owned());
        self.submitted().iter().filter_map(|call| call.iter().rev().find_map(value)).collect()
    }
}

#[test]
fn arrays_keep_to_the_limits_and_the_merge_waits_for_all() {
    let cluster = Cluster::new("MaxArraySize   = 4\nMaxJobCount    = 11\n");
    cluster.slurm(&format!("{COUNT} --shards 10 --format csv -- --time=5")).prints("");
    assert_eq!(cluster.values("--array="), ["0-3", "0-3", "0-1"]);
    assert_eq!(cluster.values("--dependency="), ["afterany:1:2:3"]);
    assert_eq!(cluster.values("--time="), ["5"; 4]);
    assert_eq!(cluster.values("--format="), ["csv"]);

    let dir = cluster.path(DIR).into_os_string().into_string().unwrap();
    let third = &cluster.submitted()[2];
    assert!(third.ends_with(&[&dir, "8", "10", "10x10", "all", "--method=search"].map(Into::into)));
    assert_eq!(cluster.values("--output=")[0], dir.replace('%', "%%") + "/slurm.log");

    fs::write(cluster.path("squeue.says"), "77 N/A R other job\n").unwrap();
    cluster.slurm(&format!("{COUNT} --shards 10")).fails(3).says("MaxJobCount of 11");
    assert!(cluster.submitted().is_empty());

    let cluster = Cluster::new("MaxArraySize = 9\nSchedulerParameters = a=1,max_array_tasks=2,b\n");
    cluster.slurm(&format!("{COUNT} --shards 3")).prints("");
    assert_eq!(cluster.values("--array="), ["0-1", "0"]);
    Cluster::new("MaxArraySize = 0\n").slurm("8 --shards 2").fails(3).says("turned off");
}

#[test]
fn the_same_command_submits_only_what_is_neither_done_nor_queued() {
    let cluster = Cluster::new("");
    cluster.slurm(&format!("{COUNT} --shards 4")).prints("");
    let name = &cluster.values("--job-name=")[0];
    let queue = format!("69 2 CG {name}\n70 3 R {name}\n71 0 PD queencount-0+0\n");
    fs::write(cluster.path("squeue.says"), queue).unwrap();
    let mut shard = queencount(&format!("{COUNT} --shard 1/4 --checkpoint shard-1.ckpt"));
    Ran::of(shard.current_dir(cluster.path(DIR))).prints("");

    cluster.slurm("10 all --shards 4").prints("");
    assert_eq!(cluster.values("--array="), ["0,2"]);
    assert_eq!(cluster.values("--method="), ["search"]);
    assert_eq!(cluster.values("--dependency="), ["afterany:1:70"]);

    for other in ["10 all --shards 5", "10 all --block a1 --shards 4"] {
        cluster.slurm(other).fails(2).says("another problem or number of shards");
    }
}

#[test]
fn a_dry_run_or_a_refusal_leaves_nothing_behind() {
    let cluster = Cluster::new("");
    cluster.slurm("4..6 --shards 2").fails(2).says("one problem");
    cluster.slurm("8 --shards 0").fails(2).says("--shards");
    cluster.slurm("8 --shards 2 -- --array=7").fails(2).says("--array");
    cluster.slurm("40 all --shards 2").fails(3);

    fs::remove_file(cluster.path("scontrol")).unwrap();
    cluster.slurm("8 --shards 2").fails(2).says("cannot run Slurm's scontrol");
    let ran = cluster.slurm("8 --shards 2 --dry-run");
    let calls: Vec<_> = ran.stdout.lines().map(|line| shlex::split(line).unwrap()).collect();
    assert_eq!(calls.len(), 2, "{ran:?}");
    assert!(calls[0].contains(&"--array=0-1".to_owned()));
    assert_eq!(PathBuf::from(calls[1].last().unwrap()), cluster.path(DIR));
    assert!(cluster.submitted().is_empty() && !cluster.path(DIR).exists());
}
