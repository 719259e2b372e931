//! A checkpoint named in an argument.

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};
use same_file::Handle;

/// Refuses a checkpoint that the command's own output would overwrite.
pub fn checkpoint_file() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| {
        // Opening anything but a plain file, such as a pipe, could block.
        let file = path.is_file().then(|| Handle::from_path(&path).ok()).flatten();
        let mut outputs = [Handle::stdout(), Handle::stderr()].into_iter().flatten();
        match file.is_some_and(|file| outputs.any(|output| output == file)) {
            true => Err("the output goes to this checkpoint too; send it to another file"),
            false => Ok(path),
        }
    })
}
