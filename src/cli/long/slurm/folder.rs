//! The folder of one count on a cluster.

use std::fs;
use std::io;
use std::path::{self, Path, PathBuf};

use crate::{ErrorKind, Scheme, Shard, Tally};

use crate::cli::failure::{Failure, Result};

pub const SHARD_SCRIPT: &str = "shard.sh";
pub const MERGE_SCRIPT: &str = "merge.sh";
const RESULT: &str = "result.txt";

/// It claims the folder for one count from the start, while the tasks have written nothing yet.
const CLAIM: &str = "count.txt";

/// It names the scheme of all shards. Release 0.1.0 did not write it.
const SCHEME: &str = "scheme.txt";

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
        checkpoint(&self.path, shard)
    }

    pub fn result(&self) -> PathBuf {
        self.path.join(RESULT)
    }

    /// The shards that have a file.
    pub fn begun(&self) -> impl Iterator<Item = usize> {
        (0..self.shards).filter(|&shard| is_begun(&self.checkpoint(shard)))
    }

    /// What the shards' files hold, or `None` if no task has written anything yet.
    pub fn tally(&self) -> Result<Option<Tally>> {
        match Tally::read(self.begun().map(|shard| self.checkpoint(shard))) {
            Ok(tally) => Ok(Some(tally)),
            Err(error) if error.kind() == ErrorKind::Incomplete => Ok(None),
            Err(error) if error.kind() == ErrorKind::Input => Err(Failure::from(error)
                .and("move such files out of the folder, and this command counts them again")),
            Err(error) => Err(error.into()),
        }
    }

    pub fn unfinished(&self, tally: Option<&Tally>) -> Result<Vec<usize>> {
        let Some(tally) = tally else { return Ok((0..self.shards).collect()) };
        let index = |shard: &Shard| match shard.of() {
            of if of == self.shards => Ok(shard.index()),
            of => Err(Failure::input(format_args!("it has files for {of} shards")).within("--dir")),
        };
        tally.missing_shards().iter().map(index).collect()
    }

    pub fn recorded_scheme(&self) -> Result<Option<Scheme>> {
        recorded_scheme(&self.path)
    }

    pub fn prepare(&self, scheme: Option<Scheme>) -> Result {
        self.write(CLAIM, &self.claim())?;
        if let Some(scheme) = scheme {
            self.write(SCHEME, &format!("{scheme}\n"))?;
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

/// The scheme that a task must begin `file` with, if that is a shard's place in such a folder.
///
/// Slurm keeps a queued task's arguments, and those that release 0.1.0 gave name no scheme. If the
/// program is replaced while they wait, they would otherwise cut the count in the new way, and
/// their files would not add up with the others.
pub fn scheme_for_task(shard: Shard, file: &Path) -> Result<Option<Scheme>> {
    let is_ours =
        |folder: &&Path| checkpoint(folder, shard.index()) == file && folder.join(CLAIM).is_file();
    let Some(folder) = file.parent().filter(is_ours).filter(|_| !is_begun(file)) else {
        return Ok(None);
    };
    let mut begun = (0..shard.of()).map(|index| checkpoint(folder, index)).filter(|f| is_begun(f));
    Ok(recorded_scheme(folder)?.or_else(|| begun.find_map(|f| Tally::read([f]).ok())?.scheme()))
}

fn checkpoint(folder: &Path, shard: usize) -> PathBuf {
    folder.join(format!("shard-{shard}.ckpt"))
}

fn is_begun(checkpoint: &Path) -> bool {
    checkpoint.metadata().is_ok_and(|file| file.len() > 0)
}

fn recorded_scheme(folder: &Path) -> Result<Option<Scheme>> {
    let file = folder.join(SCHEME);
    let scheme = match fs::read_to_string(&file) {
        Ok(name) => name.trim().parse().map(Some).map_err(Failure::from),
        Err(why) if why.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(why) => Err(Failure::input(why)),
    };
    scheme.map_err(|failure| failure.within(file.display()))
}

/// One spelling for the folder, before it is made and after, since the job name comes from it.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    let path = path::absolute(path)?;
    path.canonicalize().or_else(|why| match path.parent().zip(path.file_name()) {
        Some((parent, name)) => Ok(resolve(parent)?.join(name)),
        None => Err(why),
    })
}
