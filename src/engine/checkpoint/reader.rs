//! Reads a file's header and records, and tells a torn end from damage.

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::header::{NAME, VERSION};
use super::lines::{FileLine, FileLines};
use super::record::is_begun;
use super::seal::{self, Seal};
use super::{Header, Record};
use crate::error::{Error, Result};
use crate::simd::Kernel;

/// Some other kind of file may be one endless line.
const MAX_FIRST_LINE: usize = 100;

const FOREIGN: &str = "this is not a queencount checkpoint";

pub(crate) struct Reader<'a> {
    path: PathBuf,
    lines: FileLines<'a>,
    seal: Seal,
    line: u64,
    /// Where the torn last line starts, once one is met.
    torn: Option<u64>,
    kernel: Option<Kernel>,
}

/// Where and how a file goes on.
pub(super) struct End {
    /// In the decoded text, without what is torn.
    pub offset: u64,
    pub mid_line: bool,
    pub seal: Seal,
}

impl<'a> Reader<'a> {
    pub fn open(path: &Path) -> Result<Self> {
        Self::new(File::open(path), path)
    }

    /// Its errors name `path`.
    pub fn new(file: std::io::Result<impl Read + 'a>, path: &Path) -> Result<Self> {
        let lines = file.map(FileLines::new).map_err(|why| unreadable(path, &why))?;
        let (path, seal) = (path.to_owned(), Seal::default());
        Ok(Self { path, lines, seal, line: 0, torn: None, kernel: None })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The number of the line that was read last.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The kernel of the run that wrote the last record.
    pub fn kernel(&self) -> Option<Kernel> {
        self.kernel
    }

    /// The format that the first line names. `None` if there is no line.
    pub(super) fn version(&mut self) -> Result<Option<u32>> {
        let Some(line) = self.next_line(MAX_FIRST_LINE)? else { return Ok(None) };
        for version in 1..=VERSION {
            let first = format!("{NAME} {version}");
            let sealed = self.seal.line(&first);
            if line.text.eq_ignore_ascii_case(sealed.trim_end()) {
                self.seal = self.seal.after(&first);
                return Ok(Some(version));
            }
        }
        let version = line.text.strip_prefix(NAME).and_then(|rest| rest.split(' ').nth(1));
        Err(self.error(match version {
            None if line.text.replace('\0', "").starts_with(NAME) => {
                "UTF-16 needs its byte order mark; save the file as UTF-8".to_owned()
            }
            None => FOREIGN.to_owned(),
            Some(known) if matches!(known.parse(), Ok(1..=VERSION)) => {
                "the line is damaged".to_owned()
            }
            Some(other) => format!("this release reads formats 1 to {VERSION}, not {other:?}"),
        }))
    }

    /// A file without a whole header is ours to start afresh only if it has no comment: a board of
    /// blocked squares looks like comments.
    pub(super) fn expect_no_comment(&self) -> Result<()> {
        if self.lines.last_comment.is_some() {
            return Err(Error::input(format!("{}: {FOREIGN}", self.path.display())));
        }
        Ok(())
    }

    /// The value of the next header line, which must be called `name`.
    pub(super) fn field<T>(
        &mut self,
        name: &str,
        parse: impl FnOnce(&str) -> Result<T>,
    ) -> Result<Option<T>> {
        let is_begun = |line: &str| name.starts_with(line) || line.starts_with(name);
        let Some(text) = self.sealed_text(is_begun, "")? else { return Ok(None) };
        self.seal = self.seal.after(&text);
        match text.split_once(' ').unwrap_or((&text, "")) {
            (found, value) if found == name => parse(value).map(Some).map_err(|e| self.error(e)),
            _ => Err(self.error(format!("expected `{name}`"))),
        }
    }

    pub fn record(&mut self, header: &Header) -> Result<Option<Record>> {
        let remedy = "; delete it, and a run will count it again, or start a remark with #";
        while let Some(text) = self.sealed_text(is_begun, remedy)? {
            if !text.starts_with("run ") {
                return Record::parse(&text, header).map(Some).map_err(|why| self.error(why));
            }
            self.kernel = text.split(' ').nth(2).and_then(|name| name.parse().ok());
        }
        Ok(None)
    }

    /// Call it after the last record.
    pub(super) fn end(&self) -> End {
        End {
            offset: self.torn.unwrap_or(self.lines.offset),
            mid_line: self.torn.is_none() && self.lines.mid_line(),
            seal: self.seal,
        }
    }

    /// The next line's text, if its checksum holds. `None` at the end, or at a torn last line:
    /// one that `is_begun` as a run would write it.
    fn sealed_text(
        &mut self,
        is_begun: impl Fn(&str) -> bool,
        remedy: &str,
    ) -> Result<Option<String>> {
        let Some(line) = self.line_after_stray_headers()? else { return Ok(None) };
        match seal::split(&line.text) {
            Some((text, checksum)) if self.seal.fits(text, checksum) => {
                return Ok(Some(text.to_owned()));
            }
            // An editor may have given a torn record a line end since.
            None if is_begun(&line.text)
                && (!line.ended
                    || line.text.starts_with("unit") && self.next_line(0)?.is_none())
                && self.lines.last_comment < Some(line.start) =>
            {
                self.torn = Some(line.start);
                return Ok(None);
            }
            _ => self.line = line.number,
        }
        Err(self.error(format!("the line is damaged, as its checksum shows{remedy}")))
    }

    /// Two runs that start a file at once, without locks, may each append a header. The first holds.
    /// Others are skipped, and at the end of the file they count as torn, to be cut off.
    fn line_after_stray_headers(&mut self) -> Result<Option<FileLine>> {
        // Where the first stray header starts, and the seal inside one.
        let (mut start, mut inside) = (None, None::<Seal>);
        while let Some(line) = self.next_line(usize::MAX)? {
            let seal = inside.or(line.text.starts_with(NAME).then(Seal::default));
            match seal.zip(seal::split(&line.text)) {
                Some((seal, (text, checksum))) if seal.fits(text, checksum) => {
                    start.get_or_insert(line.start);
                    inside = (!text.starts_with("shard ")).then(|| seal.after(text));
                }
                _ if inside.is_some() && !line.ended => break,
                _ => return Ok(Some(line)),
            }
        }
        self.torn = start.filter(|_| self.lines.last_comment < start).or(self.torn);
        Ok(None)
    }

    fn next_line(&mut self, limit: usize) -> Result<Option<FileLine>> {
        let line = self.lines.next(limit).map_err(|why| unreadable(&self.path, &why))?;
        Ok(line.inspect(|line| self.line = line.number))
    }

    fn error(&self, why: impl Display) -> Error {
        Error::input(format!("{}, line {}: {why}", self.path.display(), self.line))
    }
}

fn unreadable(path: &Path, why: &std::io::Error) -> Error {
    Error::input(format!("cannot read {}: {why}", path.display()))
}
