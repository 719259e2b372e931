//! The folder of one count on a cluster.

use std::fs;
use std::io;
use std::path::{self, Path, PathBuf};

use queencount::{ErrorKind, Tally};

use crate::failure::{Failure, Result};

pub const SHARD_SCRIPT: &str = "shard.sh";
pub const MERGE_SCRIPT: &str = "merge.sh";

/// It claims the folder for one count from the start, while the tasks have written nothing yet.
const CLAIM: &str = "count.txt";

pub struct Folder {
    pub path: PathBuf,
    /// The problem, as arguments of the counting command.
    pub arguments: Vec<String>,
    pub shards: usize,
}

impl Folder {
    /// Fails if the folder belongs to another count. It need not exist yet.
    pub fn new(path: &Path, arguments: Vec<String>, shards: usize) -> Result<Self> {
        let path = resolve(path).map_err(|why| Failure::input(why).within("--dir"))?;
        let folder = Self { path, arguments, shards };
        let claim = folder.path.join(CLAIM);
        match fs::read_to_string(&claim) {
            Ok(text) if text.split_whitespace().eq(folder.claim().split_whitespace()) => Ok(folder),
            Err(why) if why.kind() == io::ErrorKind::NotFound => folder.expect_unused(),
            Err(why) => Err(Failure::input(why).within(claim.display())),
            Ok(_) => Err(Failure::input(format_args!(
                "the folder belongs to another problem or number of shards: see {}",
                claim.display()
            ))),
        }
    }

    fn claim(&self) -> String {
        format!("{} --shards={}\n", self.arguments.join(" "), self.shards)
    }

    /// Files that we would replace, or take for ours, must not be someone else's.
    fn expect_unused(self) -> Result<Self> {
        let ours = [self.result(), self.path.join(SHARD_SCRIPT), self.path.join(MERGE_SCRIPT)];
        match ours.iter().find(|file| file.exists()) {
            Some(file) => Err(Failure::input(format_args!(
                "{} is there already, and not from this count",
                file.display()
            ))),
            None => Ok(self),
        }
    }

    /// A name by which the queue shows this folder's jobs.
    pub fn job_name(&self) -> String {
        format!("queencount-{:08x}", crc32fast::hash(self.path.as_os_str().as_encoded_bytes()))
    }

    pub fn checkpoint(&self, shard: usize) -> PathBuf {
        self.path.join(format!("shard-{shard}.ckpt"))
    }

    pub fn result(&self) -> PathBuf {
        self.path.join("result.txt")
    }

    /// The shards that have a file.
    pub fn begun(&self) -> impl Iterator<Item = usize> {
        (0..self.shards)
            .filter(|&shard| self.checkpoint(shard).metadata().is_ok_and(|m| m.len() > 0))
    }

    pub fn unfinished(&self) -> Result<Vec<usize>> {
        match Tally::read(self.begun().map(|shard| self.checkpoint(shard))) {
            Ok(tally) => tally
                .missing_shards()
                .iter()
                .map(|shard| match shard.of() {
                    of if of == self.shards => Ok(shard.index()),
                    of => Err(Failure::input(format_args!("it has files for {of} shards"))
                        .within("--dir")),
                })
                .collect(),
            Err(error) if error.kind() == ErrorKind::Incomplete => Ok((0..self.shards).collect()),
            Err(error) => Err(error.into()),
        }
    }

    pub fn prepare(&self) -> Result {
        self.write(CLAIM, &self.claim())?;
        self.write(SHARD_SCRIPT, include_str!("shard.sh"))?;
        self.write(MERGE_SCRIPT, include_str!("merge.sh"))
    }

    /// By way of a draft, so that a full disk leaves the old file whole.
    fn write(&self, name: &str, text: &str) -> Result {
        let (file, draft) = (self.path.join(name), self.path.join(format!("{name}.part")));
        // A checkout on Windows may have changed the line ends, and sbatch takes only LF.
        let written = fs::create_dir_all(&self.path)
            .and_then(|()| fs::write(&draft, text.replace('\r', "")))
            .and_then(|()| fs::rename(&draft, &file));
        written.map_err(|why| {
            Failure::new(ErrorKind::Write, format_args!("cannot write {}: {why}", file.display()))
        })
    }
}

/// One spelling for the folder, before it is made and after, since the job name comes from it.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    let path = path::absolute(path)?;
    path.canonicalize().or_else(|why| match path.parent().zip(path.file_name()) {
        Some((parent, name)) => Ok(resolve(parent)?.join(name)),
        None => Err(why),
    })
}
