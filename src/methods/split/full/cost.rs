//! The full split's time and memory, and the tiles that are quickest within a limit.

use super::FullSplit;
use crate::job::Cost;
use crate::methods::split::cost::{self, BATCH_BYTES, SETUP, SideCost, WORKER_BYTES, WRITE};
use crate::methods::split::cut::FullUnit;
use crate::methods::split::form::Form;
use crate::methods::split::loops::CELLS;

/// How a worker divides its memory. The parts are fixed, since what the heap frees may never
/// return to the system for the tables to take.
#[derive(Clone, Copy)]
pub(super) struct Rooms {
    pub tables: usize,
    /// For packed sides that are kept from step to step.
    pub kept: usize,
    pub joiner: usize,
}

impl Rooms {
    const SHARES: [f64; 3] = [0.44, 0.28, 0.26];

    pub fn new(job: &FullSplit, memory: u64) -> Self {
        let memory = memory.saturating_sub(WORKER_BYTES as u64) as f64;
        let [tables, kept, joiner] = Self::SHARES.map(|share| (share * memory) as usize);
        // Lookups are not on the heap, so they cannot use the room that blocks have left there.
        let has_lookups = job.cut.boards[0].directions() == 1;
        Self { tables, kept: if has_lookups { kept / 2 } else { kept }, joiner }
    }
}

/// How a run of units fits into a worker's [`Rooms`].
#[derive(Clone, Copy)]
pub(super) struct Layout {
    /// Into how many parts the sets of even columns are divided, and those of odd columns.
    pub tiles: [usize; 2],
    /// For light and dark: the bytes to leave room for in a cell, and how many steps are joined at
    /// once, or 0 for each in its turn.
    pub digits: [usize; 2],
    pub ahead: [usize; 2],
}

pub(super) fn cost(job: &FullSplit) -> Cost {
    let (mut nanoseconds, mut bytes, rooms) = (0.0, 0.0_f64, Rooms::new(job, u64::MAX));
    for units in job.cut.runs() {
        let run = RunCost::new(job, units[0]);
        nanoseconds += run.nanoseconds(units, run.whole(), rooms);
        let colours = run.colours.iter().map(|colour| {
            let batch =
                (run.pool * colour.packed.placements()).min(job.tuning.largest_batch as f64);
            colour.kept_bytes(1.0) + batch * BATCH_BYTES as f64 / 3.0
        });
        bytes = bytes.max(run.table_bytes(run.whole()) + colours.sum::<f64>());
    }
    Cost {
        seconds: nanoseconds / 1e9,
        shared_bytes: size_of_val(&job.cut.units[..]) as u64,
        thread_bytes: bytes as u64 + WORKER_BYTES as u64,
    }
}

/// With less than this, a thread would gain less than it costs the others.
pub(super) fn least_thread_bytes(job: &FullSplit) -> u64 {
    let wanted = cost(job).thread_bytes;
    (wanted / 100).clamp(wanted.min(4 << 20), 256 << 20)
}

/// For some units, in ascending order.
pub(super) fn seconds(job: &FullSplit, units: &[usize], memory: u64) -> f64 {
    let (units, rooms) = (units.iter().map(|&unit| job.cut.units[unit]), Rooms::new(job, memory));
    let nanoseconds = |units: &[FullUnit]| {
        let run = RunCost::new(job, units[0]);
        run.nanoseconds(units, run.layout(rooms), rooms)
    };
    Vec::from_iter(units).chunk_by(FullUnit::is_in_run_of).map(nanoseconds).sum::<f64>() / 1e9
}

/// The sizes of the tables and sides in one run of units.
pub(super) struct RunCost {
    colours: [ColourCost; 2],
    /// The sets of even columns and of odd columns.
    classes: [f64; 2],
    /// The rotations of the even rows.
    pool: f64,
    /// The steps of a walk for each set of odd rows, and how many of those most units have.
    steps: f64,
    odd_rows: f64,
}

struct ColourCost {
    /// For one set of rows.
    packed: SideCost,
    listed: SideCost,
    form: Form,
    survival: f64,
    /// The share of the tables that do not slide.
    joined: f64,
    /// As many cells are copies, but pieces have shorter keys and save only about half of that.
    not_copied: f64,
    /// The sets of even rows in all the sides that it packs.
    row_sets: f64,
}

impl ColourCost {
    /// Whether it gains by joining many steps at once: to pack less often, or to read less memory.
    fn joins_ahead(&self, is_kept: bool) -> bool {
        !is_kept || self.form.is_lookup()
    }

    fn kept_bytes(&self, tiles: f64) -> f64 {
        self.packed.apart(self.row_sets / tiles).packed_bytes(self.form)
    }
}

impl RunCost {
    pub fn new(job: &FullSplit, unit: FullUnit) -> Self {
        let (cut, shape) = (&job.cut, &job.cut.shapes[unit.shape]);
        let (classes, slides) = (shape.column_counts(unit.necklaces[0]), cut.symmetries.slides());
        let pool = shape.rows[0][unit.necklaces[0]].sets as f64;
        let colours = [0, 1].map(|corner| {
            let queens = [corner, corner ^ 3].map(|corner| shape.queens[corner]);
            let [packed, listed] = job.sides(shape, corner, classes);
            let has_first = [0, 1].map(|i| queens[i] as f64 / shape.row_lens[i].max(1) as f64);
            let either = 1.0 - (1.0 - has_first[0]) * (1.0 - has_first[1]);
            let joined = match (job.plain.is_some(), slides) {
                (false, _) => 1.0,
                (true, false) => either,
                (true, true) => has_first[0],
            };
            let has_copies = job.tuning.has_copies(packed, listed);
            let (board, not_copied) =
                (&cut.boards[corner], if has_copies { joined.sqrt() } else { 1.0 });
            ColourCost {
                packed,
                listed,
                form: job.form(shape, corner, classes),
                survival: board.survival(queens),
                joined,
                not_copied,
                row_sets: pool * (1.0 + if job.plain.is_some() { has_first[0] } else { 0.0 }),
            }
        });
        Self {
            colours,
            classes: classes.map(|classes| classes as f64),
            pool,
            steps: if slides { 2.0 } else { 1.0 },
            odd_rows: shape.row_lens[1].max(1) as f64,
        }
    }

    /// For ample memory.
    fn whole(&self) -> Layout {
        let digits = self.colours.each_ref().map(|c| cost::digits(c.listed, c.packed, c.survival));
        let steps = (self.steps * self.odd_rows) as usize;
        let ahead = self.colours.each_ref().map(|c| if c.joins_ahead(true) { steps } else { 0 });
        Layout { tiles: [1, 1], digits, ahead }
    }

    /// The quickest that fits; or if none does, the smallest.
    pub fn layout(&self, rooms: Rooms) -> Layout {
        let (whole, room) = (self.whole(), rooms.tables as f64);
        if self.table_bytes(whole) <= room && self.are_kept(whole.tiles, rooms) == [true; 2] {
            return whole;
        }
        let counts = |classes: f64| {
            let next = move |&n: &usize| ((n as f64) < classes).then_some(n + 1 + n / 4);
            std::iter::successors(Some(1), next)
        };
        let all =
            counts(self.classes[0]).flat_map(|x| counts(self.classes[1]).map(move |y| [x, y]));
        let with_steps_ahead = |tiles: [usize; 2]| {
            let is_kept = self.are_kept(tiles, rooms);
            let layout = |steps| Layout {
                tiles,
                ahead: [0, 1].map(|i| steps * usize::from(self.colours[i].joins_ahead(is_kept[i]))),
                ..whole
            };
            let [one, two] = [1, 2].map(|steps| self.table_bytes(layout(steps)));
            let steps = (1.0 + (room - one) / (two - one)).min(self.steps * self.odd_rows) as usize;
            layout(if steps > 1 { steps } else { 0 })
        };
        let unit = FullUnit { shape: 0, necklaces: [0; 2], choices: self.pool * self.odd_rows };
        let fitting = all.map(with_steps_ahead).filter(|&layout| self.table_bytes(layout) <= room);
        let timed = fitting.map(|layout| (self.nanoseconds(&[unit], layout, rooms), layout));
        let smallest = Layout {
            tiles: self.classes.map(|classes| (classes as usize).max(1)),
            ahead: [0, 0],
            ..whole
        };
        timed.min_by(|x, y| x.0.total_cmp(&y.0)).map_or(smallest, |(_, layout)| layout)
    }

    /// Whether each colour's packed sides have room. Light packs first.
    fn are_kept(&self, tiles: [usize; 2], rooms: Rooms) -> [bool; 2] {
        let [light, dark] = [0, 1].map(|i| self.colours[i].kept_bytes(tiles[i] as f64));
        [light, light + dark].map(|bytes| bytes <= rooms.kept as f64)
    }

    /// The vectors in one digit of a tile's table, with a row for each class of this parity.
    fn vectors(&self, tiles: [usize; 2], parity: usize) -> f64 {
        let [rows, cols] = [parity, 1 - parity].map(|i| (self.classes[i] / tiles[i] as f64).ceil());
        rows * (cols / CELLS as f64).ceil()
    }

    /// A pool of slots for each colour, and the tables to join in.
    fn table_bytes(&self, Layout { tiles, digits, ahead }: Layout) -> f64 {
        let (mut vectors, mut in_turn) = (0.0, 0.0_f64);
        for (i, digits) in digits.into_iter().enumerate() {
            let joined = digits as f64 * self.vectors(tiles, i);
            vectors += digits as f64 * self.vectors(tiles, 0) + ahead[i] as f64 * joined;
            in_turn = in_turn.max(if ahead[i] == 0 { joined } else { 0.0 });
        }
        (vectors + in_turn) * self.pool * CELLS as f64
    }

    /// For some units of the run, counted one after another.
    fn nanoseconds(
        &self,
        units: &[FullUnit],
        Layout { tiles, ahead, .. }: Layout,
        rooms: Rooms,
    ) -> f64 {
        let listings = units.iter().map(|unit| unit.choices).sum::<f64>() / self.pool;
        let (units, most) = (units.len() as f64, (rooms.joiner / BATCH_BYTES) as f64 + 1.0);
        let mut total = 0.0;
        for (i, (colour, is_kept)) in
            self.colours.iter().zip(self.are_kept(tiles, rooms)).enumerate()
        {
            let [own, other] = [i, 1 - i].map(|parity| tiles[parity] as f64);
            let (packed, listed) =
                (colour.packed.apart(1.0 / own), colour.listed.apart(1.0 / other));
            let (side, joins) = (packed.apart(self.pool), listings * self.steps * colour.joined);
            // A side that is too long is found again for each part, among all the placements that
            // keep off that part's diagonals.
            let parts = if is_kept { 1.0 } else { (side.placements() / most).max(1.0) };
            let batches = (listed.placements() / most / parts.sqrt()).ceil().max(1.0);
            let is_listed_once = ahead[i] == 0 && listed.placements() <= most;
            total +=
                listed.listing() * if is_listed_once { listings } else { joins * parts.sqrt() };

            // With copies, the side is packed in about three pieces.
            let pieces = if colour.not_copied < 1.0 { 3.0 } else { 1.0 };
            let listed = listed.apart(colour.not_copied / batches);
            let form = if is_kept { colour.form } else { colour.form.in_blocks() };
            let join = cost::join(listed, side.apart(1.0 / pieces), form, colour.survival);
            let tables = self.pool * (self.vectors(tiles, i) * 6.0 * WRITE + 10.0 * SETUP);
            total += joins * (batches * pieces * join + tables);

            let packing =
                colour.row_sets * (packed.packing(form) + packed.listing() * (parts.sqrt() - 1.0));
            total += packing
                * match (is_kept, ahead[i]) {
                    (true, _) if tiles == [1, 1] => 1.0,
                    (true, _) => units,
                    (false, 0) => joins / self.steps,
                    (false, ahead) => units * (joins / units / ahead as f64).ceil(),
                };
        }
        total * (tiles[0] * tiles[1]) as f64
    }
}
