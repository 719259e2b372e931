//! Notes on what a reader assumed. They are held until something has been read, so that a file
//! which is not understood gets its error alone.

use super::lines::Line;

/// A solver may print a title above each of a million solutions.
const MAX_TITLES: u64 = 10;

#[derive(Default)]
pub(super) struct Notes {
    all: Vec<String>,
    told: usize,
    pub titles: u64,
}

impl Notes {
    /// Adds a note, unless it is there already.
    pub fn add(&mut self, note: impl AsRef<str>) {
        if !self.all.iter().any(|earlier| earlier == note.as_ref()) {
            self.all.push(note.as_ref().to_owned());
        }
    }

    pub fn title(&mut self, line: &Line) {
        self.titles += 1;
        if self.titles <= MAX_TITLES {
            self.add(format!("line {} is taken as a title and skipped", line.number));
        }
    }

    /// Owns up to the titles that got no note of their own.
    pub fn finish(&mut self) {
        if self.titles > MAX_TITLES {
            self.add(format!("in all, {} lines are taken as titles and skipped", self.titles));
        }
    }

    /// Passes on the notes that are new since the last call.
    pub fn tell(&mut self, note: &mut impl FnMut(&str)) {
        self.all[self.told..].iter().for_each(|text| note(text));
        self.told = self.all.len();
    }
}

/// Watches for one position that stray blank lines cut up: into single rows, or strips of a square.
#[derive(Default)]
pub(super) struct Strips {
    count: u64,
    rows: u64,
    /// The least and the greatest width of those with more than one row.
    widths: Option<(u64, u64)>,
    /// The height and the width of the last strips together, while they are less than a square.
    run: (u64, u64),
    /// Whether some made a square together, and whether one was a square alone.
    has_cut_square: bool,
    has_whole_square: bool,
}

impl Strips {
    pub fn see(&mut self, rows: u64, cols: u64) {
        self.count += 1;
        self.rows += rows;
        let height = rows + if cols == self.run.1 { self.run.0 } else { 0 };
        self.has_cut_square |= rows < cols && height == cols;
        self.has_whole_square |= rows == cols && rows > 1;
        self.run = (if height < cols { height } else { 0 }, cols);
        if rows > 1 {
            let (least, most) = self.widths.unwrap_or((cols, cols));
            self.widths = Some((least.min(cols), most.max(cols)));
        }
    }

    pub fn note(&self, notes: &mut Notes) {
        let is_one = self.widths.is_none_or(|widths| widths == (self.rows, self.rows));
        if (self.count > 1 && is_one) || (self.has_cut_square && self.has_whole_square) {
            notes.add(format!(
                "this is read as {} boards, since a blank line ends a grid",
                self.count
            ));
        }
    }
}
