//! The cores and the memory that this process may use.

use std::fs;
use std::num::NonZero;
use std::path::Path;

pub(super) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}

/// The bytes that can be had without swapping, or passing a cgroup's limit or Slurm's grant. Only
/// Linux tells.
pub(super) fn available_memory() -> Option<u64> {
    let root = Path::new("/");
    let grant = slurm_grant(|name| std::env::var(name).ok()?.parse().ok());
    let resident = || kib_field(&root.join("proc/self/status"), "VmRSS:").unwrap_or(0);
    available_under(root).into_iter().chain(grant.map(|g| g.saturating_sub(resident()))).min()
}

/// The bytes that may still be mapped under `ulimit -v` and `ulimit -d`, if there is such a limit.
#[cfg(target_os = "linux")]
pub(super) fn address_space() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};
    let room = |(resource, taken)| {
        let limit = getrlimit(resource).current?;
        Some(limit.saturating_sub(kib_field(Path::new("/proc/self/status"), taken)?))
    };
    [(Resource::As, "VmSize:"), (Resource::Data, "VmData:")].into_iter().filter_map(room).min()
}

/// Other systems do not tell how much of such a limit is taken.
#[cfg(not(target_os = "linux"))]
pub(super) fn address_space() -> Option<u64> {
    None
}

/// Without cgroups, which are off by default, Slurm shows its limit only in the environment.
fn slurm_grant(variable: impl Fn(&str) -> Option<u64>) -> Option<u64> {
    let for_cpus = || {
        let cpus = variable("SLURM_CPUS_ON_NODE").or_else(|| variable("SLURM_CPUS_PER_TASK"));
        variable("SLURM_MEM_PER_CPU")?.checked_mul(cpus.unwrap_or(1))
    };
    // `--mem=0` asks for all that the node has.
    variable("SLURM_MEM_PER_NODE").or_else(for_cpus).filter(|&mib| mib > 0)?.checked_mul(1 << 20)
}

fn available_under(root: &Path) -> Option<u64> {
    let system = kib_field(&root.join("proc/meminfo"), "MemAvailable:");
    let memberships = fs::read_to_string(root.join("proc/self/cgroup")).unwrap_or_default();
    let cgroups = memberships.lines().filter_map(|line| room_in_cgroup(root, line));
    cgroups.chain(system).min()
}

/// Any ancestor's limit binds too: Slurm and systemd set theirs above the process's own group.
fn room_in_cgroup(root: &Path, membership: &str) -> Option<u64> {
    let (controllers, group) = membership.split_once(':')?.1.split_once(":/")?;
    // The page cache gives way when memory is short, but not anonymous memory, nor files in tmpfs.
    let (mount, limits, taken): (_, &[_], _) = match controllers {
        "" => ("sys/fs/cgroup", &["memory.max", "memory.high"], ["anon", "shmem"]),
        "memory" => {
            ("sys/fs/cgroup/memory", &["memory.limit_in_bytes"], ["total_rss", "total_shmem"])
        }
        _ => return None,
    };
    let room = |group: &Path| {
        let folder = root.join(mount).join(group);
        let read = |name: &&str| fs::read_to_string(folder.join(name)).ok()?.trim().parse().ok();
        let limit: u64 = limits.iter().filter_map(read).min()?;
        let taken = taken.iter().filter_map(|name| field(&folder.join("memory.stat"), name));
        Some(taken.fold(limit, u64::saturating_sub))
    };
    Path::new(group).ancestors().filter_map(room).min()
}

fn kib_field(file: &Path, name: &str) -> Option<u64> {
    field(file, name).map(|kib| kib.saturating_mul(1024))
}

/// The number after `name`, in a file with a name and a number on each line.
fn field(file: &Path, name: &str) -> Option<u64> {
    fs::read_to_string(file).ok()?.lines().find_map(|line| {
        let mut words = line.split_whitespace();
        (words.next()? == name).then(|| words.next()?.parse().ok())?
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tree(files: &[(&str, &str)]) -> tempfile::TempDir {
        let root = tempfile::tempdir().unwrap();
        for (path, text) in files {
            let path = root.path().join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        root
    }

    fn available_with(files: &[(&str, &str)]) -> Option<u64> {
        available_under(tree(files).path())
    }

    #[test]
    fn slurm_grants_by_the_node_or_by_the_cpu() {
        let grant =
            |set: &[(&str, u64)]| slurm_grant(|name| Some(set.iter().find(|v| v.0 == name)?.1));
        assert_eq!(grant(&[("SLURM_CPUS_ON_NODE", 4)]), None);
        assert_eq!(grant(&[("SLURM_MEM_PER_NODE", 0)]), None);
        assert_eq!(grant(&[("SLURM_MEM_PER_NODE", 100)]), Some(100 << 20));
        assert_eq!(
            grant(&[("SLURM_MEM_PER_CPU", 100), ("SLURM_CPUS_ON_NODE", 4)]),
            Some(400 << 20)
        );
    }

    #[test]
    fn the_tightest_limit_binds() {
        let system = ("proc/meminfo", "MemTotal: 16 kB\nMemAvailable:   8 kB\n");
        assert_eq!(available_with(&[]), None);
        assert_eq!(available_with(&[system]), Some(8192));
        let version_2 = [
            system,
            ("proc/self/cgroup", "0::/job/step\n"),
            ("sys/fs/cgroup/job/step/memory.max", "max\n"),
            ("sys/fs/cgroup/job/memory.max", "5000\n"),
            ("sys/fs/cgroup/job/memory.stat", "file 3000\nanon 600\nshmem 400\n"),
        ];
        assert_eq!(available_with(&version_2), Some(4000));
        let throttled = [&version_2[..], &[("sys/fs/cgroup/job/memory.high", "2500\n")]].concat();
        assert_eq!(available_with(&throttled), Some(1500));
        let version_1_in_a_container = [
            system,
            ("proc/self/cgroup", "3:cpu:/box\n2:memory:/box\n"),
            ("sys/fs/cgroup/memory/memory.limit_in_bytes", "3000\n"),
            ("sys/fs/cgroup/memory/memory.stat", "total_rss 200\ntotal_shmem 300\n"),
        ];
        assert_eq!(available_with(&version_1_in_a_container), Some(2500));
    }
}
