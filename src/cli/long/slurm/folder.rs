//! The folder of one count on a cluster.

use std::fs;
use std::io;
use std::path::{self, Path, PathBuf};

use crate::{ErrorKind, Problem, Recount, Scheme, Shard, Tally};

use super::problem::{arguments, regions_file};
use crate::cli::failure::{Failure, Result};

pub const SHARD_SCRIPT: &str = "shard.sh";
pub const MERGE_SCRIPT: &str = "merge.sh";
const RESULT: &str = "result.txt";

/// It claims the folder for one count from the start, while the tasks have written nothing yet.
const CLAIM: &str = "count.txt";

/// It names the scheme of all shards.
const SCHEME: &str = "scheme.txt";

pub struct Folder {
    pub path: PathBuf,
    /// The problem, as arguments of the counting command.
    pub arguments: Vec<String>,
    /// The name and text of a board file that the arguments refer to.
    board_file: Option<(String, String)>,
    pub shards: usize,
}

impl Folder {
    /// Fails if the folder belongs to another count. It need not exist yet.
    pub fn new(path: &Path, problem: &Problem, shards: usize) -> Result<Self> {
        let path = resolve(path).map_err(|why| Failure::input(why).within("--dir"))?;
        let (arguments, board_file) = (arguments(problem)?, regions_file(problem.board()));
        let folder = Self { path, arguments, board_file, shards };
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
        let ours = [RESULT, SCHEME, SHARD_SCRIPT, MERGE_SCRIPT].map(|name| self.path.join(name));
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
        self.path.join(RESULT)
    }

    /// The shards that have a file.
    pub fn begun(&self) -> impl Iterator<Item = usize> {
        (0..self.shards)
            .filter(|&shard| self.checkpoint(shard).metadata().is_ok_and(|file| file.len() > 0))
    }

    /// What the shards' files hold, or `None` if no task has written anything yet.
    pub fn tally(&self) -> Result<Option<Tally>> {
        if_begun(Tally::read(self.begun().map(|shard| self.checkpoint(shard))))
    }

    pub fn unfinished(&self, tally: Option<&Tally>) -> Result<Vec<usize>> {
        self.indices(tally.map(Tally::missing_shards))
    }

    /// The shards that have some of their recount left.
    pub fn unverified(&self) -> Result<Vec<usize>> {
        let recount = if_begun(Recount::read(self.begun().map(|shard| self.checkpoint(shard))))?;
        self.indices(recount.map(|recount| recount.missing_shards()).as_deref())
    }

    /// Those of the `missing` shards, or of all if nothing is begun.
    fn indices(&self, missing: Option<&[Shard]>) -> Result<Vec<usize>> {
        let Some(missing) = missing else { return Ok((0..self.shards).collect()) };
        let index = |shard: &Shard| match shard.of() {
            of if of == self.shards => Ok(shard.index()),
            of => Err(Failure::input(format_args!("it has files for {of} shards")).within("--dir")),
        };
        missing.iter().map(index).collect()
    }

    pub fn recorded_scheme(&self) -> Result<Option<Scheme>> {
        let file = self.path.join(SCHEME);
        let scheme = match fs::read_to_string(&file) {
            Ok(name) => name.trim().parse().map(Some).map_err(Failure::from),
            Err(why) if why.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(why) => Err(Failure::input(why)),
        };
        scheme.map_err(|failure| failure.within(file.display()))
    }

    pub fn prepare(&self, scheme: Option<Scheme>) -> Result {
        self.write(CLAIM, &self.claim())?;
        if let Some(scheme) = scheme {
            self.write(SCHEME, &format!("{scheme}\n"))?;
        }
        if let Some((name, text)) = &self.board_file {
            self.write(name, text)?;
        }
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

fn if_begun<T>(read: crate::Result<T>) -> Result<Option<T>> {
    match read {
        Ok(saved) => Ok(Some(saved)),
        Err(error) if error.kind() == ErrorKind::Incomplete => Ok(None),
        Err(error) if error.kind() == ErrorKind::Input => Err(Failure::from(error)
            .and("move such files out of the folder, and this command counts them again")),
        Err(error) => Err(error.into()),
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
