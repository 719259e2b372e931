//! What `slurm` submits, seen by stand-ins for Slurm's commands. `.ci/slurm` runs the real ones.

#![cfg(all(feature = "cli", unix))]

mod common;
mod fixtures;

use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use common::{Ran, queencount};
use fixtures::with_wrong_subtotal;
use queencount::Tally;
use tempfile::TempDir;

const COUNT: &str = "10 all --method search";
const DIR: &str = "it's 100% $(mine) \"now\"";
const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");

struct Cluster(TempDir);

impl Cluster {
    fn new(config: &str) -> Self {
        let cluster = Self(tempfile::tempdir().unwrap());
        for name in ["sbatch", "scancel", "scontrol", "squeue"] {
            symlink(Path::new(FIXTURES).join("slurm.sh"), cluster.path(name)).unwrap();
        }
        fs::write(cluster.path("scontrol.says"), config).unwrap();
        fs::write(cluster.path("squeue.says"), "").unwrap();
        cluster
    }

    /// With a folder that release 0.1.0 began for `slurm 12 --shards 3`.
    fn with_released() -> Self {
        let (cluster, released) = (Self::new(""), Path::new(FIXTURES).join("slurm-0.1.0"));
        fs::create_dir(cluster.path(DIR)).unwrap();
        for file in ["count.txt", "shard-0.ckpt"] {
            fs::copy(released.join(file), cluster.path(DIR).join(file)).unwrap();
        }
        cluster
    }

    /// Counts a shard in the folder, without Slurm.
    fn count(&self, args: &str) {
        Ran::of(queencount(args).current_dir(self.path(DIR))).prints("");
    }

    fn tally(&self, shards: usize) -> Tally {
        let file = |shard| self.path(DIR).join(format!("shard-{shard}.ckpt"));
        Tally::read((0..shards).map(file)).unwrap()
    }

    /// Makes squeue show these tasks of the folder, each as `ARRAY TASK STATE` and the time used.
    fn show_queued(&self, tasks: &[(&str, &str)]) {
        let folder = crc32fast::hash(self.path(DIR).as_os_str().as_encoded_bytes());
        let lines =
            tasks.iter().map(|(task, time)| format!("{task} queencount-{folder:08x}+0 {time}\n"));
        let others = "71 0 PD queencount-0+0 0:00\n".to_owned();
        fs::write(self.path("squeue.says"), lines.chain([others]).collect::<String>()).unwrap();
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().canonicalize().unwrap().join(name)
    }

    fn slurm(&self, args: &str) -> Ran {
        self.slurm_with(&[], args)
    }

    fn slurm_with(&self, variables: &[(&str, &str)], args: &str) -> Ran {
        fs::write(self.path("submitted"), "").unwrap();
        fs::write(self.path("asked"), "").unwrap();
        let mut command = queencount("slurm --dir");
        command.envs(variables.iter().copied());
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
    assert!(third.join("|").contains(&format!("{dir}|8|10|10x10|all|--method=search|--scheme=")));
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
    cluster.slurm(&format!("{COUNT} --shards 5")).prints("");
    // Task 2 was cancelled, and task 4 has requeued itself.
    cluster.show_queued(&[("69 2 CG", "0:07"), ("70 3 R", "1:00"), ("68 4 CG", "0:00")]);
    cluster.count(&format!("{COUNT} --shard 1/5 --checkpoint shard-1.ckpt"));

    cluster.slurm("10 all --shards 5").prints("").says("still in the queue: shards 3-4");
    assert_eq!(cluster.values("--array="), ["0,2"]);
    assert_eq!(cluster.values("--method="), ["search"]);
    assert_eq!(cluster.values("--dependency="), ["afterany:1:68:70"]);

    for other in ["10 all --shards 4", "10 all --block a1 --shards 5", "10 all --unique --shards 5"]
    {
        cluster.slurm(other).fails(2).says("another problem or number of shards");
    }
}

#[test]
fn the_tasks_count_the_same_variant() {
    let (cluster, variant) = (Cluster::new(""), "--torus --piece=amazon --symmetric=half-turn");
    cluster.slurm(&format!("9 4 {variant} --shards 2")).prints("");
    assert!(cluster.submitted()[0].join(" ").contains(&format!("9x9 4 {variant} --method=search")));
    cluster.slurm("9 4 --shards 2").fails(2).says("another problem or number of shards");
}

#[test]
fn the_tasks_count_the_same_regions_once_the_board_file_is_gone() {
    for options in ["all --regions", "3 --regions --piece queen --block a1"] {
        let cluster = Cluster::new("");
        fs::write(cluster.path("map"), "AAABB\nAACBB\nCCCBD\nEECDD\nEEEDD\n").unwrap();
        let whole = Ran::of(queencount(&format!("map {options}")).current_dir(&cluster.0)).stdout;
        cluster.slurm(&format!("map {options} --shards 1")).prints("");
        let task = cluster.submitted()[0].clone();

        fs::write(cluster.path("map"), "AABBB\nAACBB\nCCCBD\nEECDD\nEEEDD\n").unwrap();
        cluster.slurm(&format!("map {options} --shards 1")).fails(2).says("another problem");
        fs::remove_file(cluster.path("map")).unwrap();
        let count = task.iter().position(|word| word.starts_with("regions-")).unwrap();
        Ran::of(queencount(&task[count..].join(" ")).current_dir(cluster.path(DIR))).prints(&whole);
    }
}

#[test]
fn a_dry_run_or_a_refusal_leaves_nothing_behind() {
    let cluster = Cluster::new("");
    cluster.slurm("4..6 --shards 2").fails(2).says("one problem");
    cluster.slurm("8 --shards 0").fails(2).says("--shards");
    for array in ["--array=7", "--arr=0-3%2", "--ar 7", "-a7", "-Ha 7"] {
        cluster.slurm(&format!("8 --shards 2 -- {array}")).fails(2).says("--array cannot");
    }
    cluster.slurm("8 --shards 2 -- --job x").fails(2).says("--job-name cannot");
    for (option, name) in
        [("--signal=TERM@9", "--signal"), ("--sig 2", "--signal"), ("--test-only", "--dry-run")]
    {
        cluster.slurm(&format!("8 --shards 2 -- {option}")).fails(2).says(name);
    }
    for clusters in ["-M a,b", "--clusters=all"] {
        cluster.slurm(&format!("8 --shards 2 -- {clusters}")).fails(2).says("one cluster");
    }
    cluster.slurm("8 --shards 2 -- --time=5 job.sh").fails(2).says("is not an option");
    for memory in ["--mem=1", "--mem 1M", "--mem=9G --mem=1024k", "--mem=1MB"] {
        cluster
            .slurm(&format!("22 all --shards 2 -- {memory}"))
            .fails(3)
            .says("sbatch's --mem")
            .says("1.0 MiB");
    }
    cluster.slurm("22 all --shards 2 --memory 4G -- --mem=1G").fails(3).says("--mem of 1.00 GiB");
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

#[test]
fn a_split_is_submitted_with_less_memory_than_it_would_like() {
    Cluster::new("").slurm("26 --shards 8 -- --mem=500M").prints("");
}

#[test]
fn other_options_reach_sbatch_as_given_but_for_quiet() {
    let cluster = Cluster::new("");
    let options = "--mem=0 --mem-per-gpu=1 -pQa --qos a --quiet -HQ -Q --qui -QpQ";
    cluster.slurm(&format!("16 all --shards 2 -- {options}")).prints("");
    let calls = cluster.submitted();
    assert_eq!(calls.len(), 2);
    for call in calls.iter().map(|call| call.join(" ")) {
        assert!(call.contains(" --mem=0 --mem-per-gpu=1 -pQa --qos a -H -pQ --job-name"), "{call}");
    }
}

#[test]
fn the_cluster_that_gets_the_jobs_is_the_one_that_is_asked() {
    let cluster = Cluster::new("MaxJobCount = 3\n");
    fs::write(cluster.path("squeue.says"), "CLUSTER: far\n").unwrap();
    for (variable, options) in [
        ("", "-M far"),
        ("", "-HMfar"),
        ("", "--cluster=far"),
        ("far", "-H"),
        ("near", "--clusters far"),
    ] {
        let args = format!("8 --shards 2 -- {options}");
        cluster.slurm_with(&[("SBATCH_CLUSTERS", variable)], &args).prints("");
        let asked = fs::read_to_string(cluster.path("asked")).unwrap();
        assert_eq!(asked, "scontrol --clusters=far\nsqueue --clusters=far\n", "{options}");
    }
}

#[test]
fn scattered_shards_go_into_arrays_whose_text_slurm_takes() {
    let cluster = Cluster::new("MaxArraySize = 9000\n");
    let queued: Vec<_> = (0..4000).step_by(2).map(|task| format!("70 {task} PD")).collect();
    cluster.show_queued(&Vec::from_iter(queued.iter().map(|task| (task.as_str(), "0:00"))));
    cluster.slurm("12 --shards 4000").prints("");
    let arrays = cluster.values("--array=");
    assert!(arrays.len() == 3 && arrays.iter().all(|array| array.len() <= 4096));
    let due: Vec<_> = (1..4000).step_by(2).map(|task| task.to_string()).collect();
    assert_eq!(arrays.join(","), due.join(","));
}

#[test]
fn only_the_merge_job_is_waited_for() {
    let cluster = Cluster::new("");
    for options in ["--wait", "-W", "-vW"] {
        cluster.slurm(&format!("8 --shards 2 -- {options}")).prints("").says("job 2 wrote");
        let waits =
            |call: &Vec<String>| call.iter().any(|word| word == "--wait" || word == options);
        assert_eq!(Vec::from_iter(cluster.submitted().iter().map(waits)), [false, true]);
    }
    fs::write(cluster.path("fail-2"), "").unwrap();
    cluster.slurm_with(&[("SBATCH_WAIT", "1")], "8 --shards 2").fails(4).says("merge.log");
    assert!(!cluster.path("cancelled").exists());
}

#[test]
fn the_merge_job_takes_one_cpu_where_sbatch_allows_it() {
    let cluster = Cluster::new("");
    for (option, cpus) in [
        ("--cpus-per-task=4", &["4", "1"][..]),
        ("--tres-per-task=license/x:1", &["1"]),
        ("--tres-per-task=cpu=4", &[]),
        ("--tres-per license/x:1,cpu:4", &[]),
        ("--cpus-per-gpu=4", &[]),
    ] {
        cluster.slurm(&format!("8 --shards 2 -- {option}")).prints("");
        assert_eq!(cluster.submitted().len(), 2);
        assert_eq!(cluster.values("--cpus-per-task="), cpus, "{option}");
    }
}

#[test]
fn a_refused_job_takes_back_those_before_it() {
    let cluster = Cluster::new("MaxArraySize = 2\n");
    fs::write(cluster.path("refuse-3"), "").unwrap();
    cluster.slurm("12 --shards 3").fails(2).says("sbatch failed");
    let cancelled = fs::read_to_string(cluster.path("cancelled")).unwrap();
    assert_eq!(cancelled, "--clusters=cluster 2\n--clusters=cluster 1\n");
}

#[test]
fn a_limit_on_running_shards_holds_across_arrays() {
    let cluster = Cluster::new("MaxArraySize = 4\n");
    cluster.slurm("12 --shards 6 --max-running 2").prints("");
    assert_eq!(cluster.values("--array="), ["0-3%2", "0-1%2"]);
    assert_eq!(cluster.values("--dependency="), ["afterany:1", "afterany:1:2"]);

    cluster.show_queued(&[("70 3 R", "1:00")]);
    cluster.slurm("12 --shards 6 --max-running 2 -- -d afterok:9").prints("");
    let turns = ["afterok:9,afterany:70", "afterok:9,afterany:1:70", "afterany:1:2:70"];
    assert_eq!(cluster.values("--dependency="), turns);
    cluster.slurm("12 --shards 6 --max-running 2 -- -d afterok:8?afterok:9").fails(2).says("a ?");
}

#[test]
fn a_recount_is_submitted_for_the_shards_that_lack_it() {
    let cluster = Cluster::new("");
    cluster.slurm("18 --shards 2").prints("");
    cluster.count("18 --shard 0/2 --checkpoint shard-0.ckpt --verify");
    cluster.count("18 --shard 1/2 --checkpoint shard-1.ckpt");
    fs::write(cluster.path(DIR).join("result.txt"), "666090624\n").unwrap();
    cluster.slurm("18 --shards 2").prints("").says("finished");

    cluster.slurm("18 --shards 2 --verify").prints("");
    assert_eq!(cluster.values("--array="), ["1"]);
    assert_eq!(cluster.values("--verify"), ["", ""]);

    cluster.count("18 --shard 1/2 --checkpoint shard-1.ckpt --verify");
    let merge = || {
        let mut job = std::process::Command::new("bash");
        job.arg(cluster.path(DIR).join("merge.sh")).arg(env!("CARGO_BIN_EXE_queencount"));
        let code =
            Ran::of(job.arg(cluster.path(DIR)).arg("--verify").env("SLURM_JOB_ID", "1")).code;
        (code, fs::read_to_string(cluster.path(DIR).join("result.txt")).ok())
    };
    assert_eq!(merge(), (Some(0), Some("666090624\n".to_owned())));
    let file = cluster.path(DIR).join("shard-1.ckpt");
    fs::write(&file, with_wrong_subtotal(&fs::read_to_string(&file).unwrap(), 96)).unwrap();
    assert_eq!(merge(), (Some(1), None));
}

#[test]
fn a_folder_keeps_its_scheme() {
    let cluster = Cluster::new("");
    cluster.slurm("12 --shards 3 --scheme split-1").prints("");
    cluster.slurm("12 --shards 3").prints("");
    assert_eq!(cluster.values("--scheme="), ["split-1"]);

    cluster.show_queued(&[("70 0 PD", "0:00")]);
    cluster.slurm("12 --shards 3 --scheme search-rows-1").fails(2).says("has the scheme split-1");
    cluster.slurm("12 --shards 3 --method search").fails(2).says("split-1");

    cluster.show_queued(&[]);
    cluster.slurm("12 --shards 3 --scheme search-rows-1").prints("");
    assert_eq!(cluster.values("--scheme="), ["search-rows-1"]);
}

#[test]
fn a_released_folder_is_finished_by_its_own_scheme() {
    let cluster = Cluster::with_released();
    cluster.slurm("12 --shards 3").prints("");
    assert_eq!(cluster.values("--array="), ["1-2"]);
    assert_eq!(cluster.values("--scheme="), ["split-full-1"]);
    for shard in 1..3 {
        let file = format!("--checkpoint shard-{shard}.ckpt");
        cluster.count(&format!("12 --scheme split-full-1 --shard {shard}/3 {file}"));
    }
    assert_eq!(cluster.tally(3).counts().unwrap().total(), 14_200.into());
}

#[test]
fn a_folder_of_two_schemes_is_refused_with_a_remedy() {
    let cluster = Cluster::with_released();
    cluster.count("12 --scheme split-1 --shard 1/3 --checkpoint elsewhere.ckpt");
    let stray = cluster.path(DIR).join("shard-1.ckpt");
    fs::rename(cluster.path(DIR).join("elsewhere.ckpt"), &stray).unwrap();
    cluster.slurm("12 --shards 3").fails(2).says("shard-1.ckpt").says("move such files");

    fs::remove_file(stray).unwrap();
    cluster.slurm("12 --shards 3").prints("");
    assert_eq!(cluster.values("--array="), ["1-2"]);
}

#[test]
fn tasks_count_maximal_placements_too() {
    let cluster = Cluster::new("");
    cluster.slurm("9 min --maximal --shards 2").prints("");
    let task = "9x9 min --maximal --method=search --scheme=search-maximal-1";
    assert!(cluster.submitted()[0].join(" ").contains(task));
    cluster.slurm("9 5 --shards 2").fails(2).says("another problem or number of shards");
}
