//! The cores and the memory that this process may use.

use std::fs;
use std::num::NonZero;
use std::path::Path;

pub(super) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}

/// The bytes that can be had without swapping or passing a cgroup's limit. Only Linux tells.
pub(super) fn available_memory() -> Option<u64> {
    available_under(Path::new("/"))
}

fn available_under(root: &Path) -> Option<u64> {
    let system = field(&root.join("proc/meminfo"), "MemAvailable:");
    let memberships = fs::read_to_string(root.join("proc/self/cgroup")).unwrap_or_default();
    let cgroups = memberships.lines().filter_map(|line| room_in_cgroup(root, line));
    cgroups.chain(system.map(|kib| kib.saturating_mul(1024))).min()
}

/// Any ancestor's limit binds too: Slurm and systemd set theirs above the process's own group.
fn room_in_cgroup(root: &Path, membership: &str) -> Option<u64> {
    let (controllers, group) = membership.split_once(':')?.1.split_once(":/")?;
    // The page cache gives way when memory is short, so only anonymous memory is taken.
    let (mount, limit, taken) = match controllers {
        "" => ("sys/fs/cgroup", "memory.max", "anon"),
        "memory" => ("sys/fs/cgroup/memory", "memory.limit_in_bytes", "total_rss"),
        _ => return None,
    };
    let room = |group: &Path| {
        let folder = root.join(mount).join(group);
        let limit: u64 = fs::read_to_string(folder.join(limit)).ok()?.trim().parse().ok()?;
        Some(limit.saturating_sub(field(&folder.join("memory.stat"), taken).unwrap_or(0)))
    };
    Path::new(group).ancestors().filter_map(room).min()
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

    fn available_with(files: &[(&str, &str)]) -> Option<u64> {
        let root = tempfile::tempdir().unwrap();
        for (path, text) in files {
            let path = root.path().join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        available_under(root.path())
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
            ("sys/fs/cgroup/job/memory.stat", "file 3000\nanon 1000\n"),
        ];
        assert_eq!(available_with(&version_2), Some(4000));
        let version_1_in_a_container = [
            system,
            ("proc/self/cgroup", "3:cpu:/box\n2:memory:/box\n"),
            ("sys/fs/cgroup/memory/memory.limit_in_bytes", "3000\n"),
        ];
        assert_eq!(available_with(&version_1_in_a_container), Some(3000));
    }
}
