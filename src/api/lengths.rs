//! Thin boards of many lengths at once.

use std::fmt;
use std::ops::{ControlFlow, RangeInclusive};

use num_bigint::BigInt;

use super::Counter;
use crate::count::Counts;
use crate::engine::{Control, Progress, Run, check_time};
use crate::error::{Error, Result};
use crate::job::{Job, Task, Unfit, Units};
use crate::methods::Method;
use crate::methods::strip::{ByLength, MAX_ROWS, Strip, settled_length, too_wide};
use crate::problem::{Area, Board, Square};
use crate::simd::Kernel;

/// A plan to count on a thin board of every length in a range, by one run of the
/// [strip](Method::Strip) method. It costs about what the longest board does alone.
///
/// ```
/// use queencount::{Board, Counter};
///
/// let lengths = Counter::new().plan_lengths(&Board::new(4, 4)?, &Board::new(4, 7)?, 4)?;
/// let each = lengths.run()?;
/// let full: Vec<_> = each.map(|counts| counts.get(4).unwrap().to_string()).collect();
/// assert_eq!(full, ["2", "12", "46", "140"]);
/// # Ok::<(), queencount::Error>(())
/// ```
pub struct Lengths {
    lengths: RangeInclusive<u64>,
    strip: Strip,
    /// For each of the first lengths, its place in the strip's results. An area leaves
    /// out the columns at its ends that have no free square, so lengths can share a place.
    places: Vec<usize>,
    /// The least k that has any placement.
    least_queens: usize,
    most_queens: usize,
    control: Control,
    kernel: Kernel,
    threads: usize,
}

impl Counter {
    /// Plans to count every k up to `most_queens`, on each board from `shortest` to `longest`.
    ///
    /// The two must differ in one side at most. Their blocked squares and placed queens must be
    /// the same, when counted from the top left corner or from the bottom left one. It takes only
    /// queens, on boards with edges.
    ///
    /// # Errors
    ///
    /// Those of [`Counter::plan`], and [`Input`](crate::ErrorKind::Input) if the boards differ in
    /// another way, or if this counter is set to another method.
    pub fn plan_lengths(
        &self,
        shortest: &Board,
        longest: &Board,
        most_queens: u64,
    ) -> Result<Lengths> {
        let wanted = [self.choice.method, self.choice.scheme.map(|scheme| scheme.method())];
        if let Some(other) = wanted.into_iter().flatten().find(|&method| method != Method::Strip) {
            return Err(Error::input(format!("{other} cannot count many lengths at once")));
        }
        let unfit = |Unfit(why)| Error::out_of_reach(format!("strip {why}"));
        if shortest.rules().resized(longest.rules().sides()) != *longest.rules() {
            return Err(Error::input("the two boards differ in their piece, surface or regions"));
        } else if !shortest.rules().is_classic() {
            return Err(unfit(Unfit(format!("does not take {}", shortest.rules()))));
        }
        let (laid, lengths) = Laid::range(shortest, longest)?;
        if laid.rows > MAX_ROWS {
            return Err(unfit(too_wide()));
        }
        // The placed queens' diagonals end within `rows` columns of the shortest board. All columns
        // after that are alike, so a few more settle every length.
        let (first, most_queens) = (*lengths.start(), most_queens.min(laid.rows));
        let enough = laid.rows + settled_length(laid.rows, most_queens) + most_queens;
        let last = (first + enough).min(*lengths.end());
        let board = laid.board(last)?;

        let area = Area::of(&board)?;
        let (left, cols) = (area.on_board(Square::new(0, 0)).col(), area.cols());
        let in_area = |length: u64| length.saturating_sub(left).min(cols);
        let placed = if board.attack().is_some() { u64::MAX } else { board.placed().len() as u64 };
        let task = Task { area, ks: 0..=most_queens.saturating_sub(placed) };
        let strip = Strip::on_first_columns(&task, in_area(first)..=in_area(last));
        let strip = strip.map_err(unfit)?;

        check_time(Method::Strip, strip.cost().seconds)?;
        Ok(Lengths {
            lengths,
            places: (first..=last).map(|n| (in_area(n) - in_area(first)) as usize).collect(),
            least_queens: placed.min(most_queens + 1) as usize,
            most_queens: most_queens as usize,
            control: self.control,
            kernel: self.usable_kernel()?,
            threads: self.control.threads(Method::Strip, strip.cost(), strip.max_threads())?,
            strip,
        })
    }
}

impl Lengths {
    /// The estimated CPU time of all threads together, in seconds.
    pub fn seconds(&self) -> f64 {
        self.strip.cost().seconds
    }

    /// The number of threads.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// Counts, as [`Lengths::run_with`] does when nothing stops it.
    ///
    /// # Errors
    ///
    /// Those of [`Lengths::run_with`].
    pub fn run(&self) -> Result<Box<dyn Iterator<Item = Counts> + Send>> {
        self.run_with(|_| ControlFlow::Continue(()))
    }

    /// Counts, with `watch` as for [`Plan::run_with`](crate::Plan::run_with).
    ///
    /// It gives each length in turn, with a count for every k from 0 up to the most that were asked
    /// for, or to the fixed side if that is less. Each is worked out when it is taken.
    ///
    /// # Errors
    ///
    /// [`Incomplete`](crate::ErrorKind::Incomplete) if `watch` broke, and
    /// [`OutOfReach`](crate::ErrorKind::OutOfReach) if the system refuses the memory.
    pub fn run_with(
        &self,
        mut watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Box<dyn Iterator<Item = Counts> + Send>> {
        let Self { control, kernel, threads, .. } = *self;
        let run = Run { units: &self.strip, control, kernel, threads };
        let subtotals = run.sum(&mut watch)?;
        let by_place: Vec<_> = subtotals.chunks(self.strip.counts_per_length()).collect();
        let by_k = |&place: &usize| {
            let zeros = std::iter::repeat_n(&BigInt::ZERO, self.least_queens);
            zeros.chain(by_place[place]).take(self.most_queens + 1).cloned().collect()
        };
        let first_length = *self.lengths.start();
        let table = ByLength { first_length, counts: self.places.iter().map(by_k).collect() };
        let natural = |count: BigInt| count.try_into().expect("a count is not negative");
        let counts = move |length| Counts::new(0, table.counts(length).into_iter().map(natural));
        Ok(Box::new(self.lengths.clone().map(counts)))
    }
}

impl fmt::Debug for Lengths {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lengths").field("lengths", &self.lengths).finish_non_exhaustive()
    }
}

/// What the boards of a range have in common, turned so that they grow to the right.
#[derive(PartialEq)]
struct Laid {
    rows: u64,
    blocked: Vec<Square>,
    placed: Vec<Square>,
}

/// The edge at which a range of boards grows.
#[derive(Clone, Copy)]
enum Edge {
    Right,
    Bottom,
    Top,
}

impl Laid {
    /// The board, and its lengths.
    fn range(shortest: &Board, longest: &Board) -> Result<(Self, RangeInclusive<u64>)> {
        let growing_at = |edge| {
            let [(one, first), (other, last)] = [shortest, longest].map(|b| Self::new(b, edge));
            (one == other && first <= last).then_some((one, first..=last))
        };
        let fitting = [Edge::Right, Edge::Bottom, Edge::Top].into_iter().filter_map(growing_at);
        let thinnest = fitting.min_by_key(|(laid, _)| laid.rows);
        thinnest.ok_or_else(|| Error::input("the longest board is not the shortest one extended"))
    }

    /// The board, and its length.
    fn new(board: &Board, edge: Edge) -> (Self, u64) {
        let turn = |square: Square| match edge {
            Edge::Right => square,
            Edge::Bottom => Square::new(square.col(), square.row()),
            Edge::Top => Square::new(square.col(), board.rows() - 1 - square.row()),
        };
        let (rows, length) = match edge {
            Edge::Right => (board.rows(), board.cols()),
            Edge::Bottom | Edge::Top => (board.cols(), board.rows()),
        };
        let (blocked, placed) = (board.blocked().map(turn), board.placed().map(turn));
        (Self { rows, blocked: blocked.collect(), placed: placed.collect() }, length)
    }

    fn board(&self, length: u64) -> Result<Board> {
        let mut board = Board::new(self.rows, length)?;
        self.blocked.iter().try_for_each(|&square| board.block(square))?;
        self.placed.iter().try_for_each(|&square| board.place(square))?;
        Ok(board)
    }
}
