//! One loop of a walk. It adds multiples of one basis vector, so some coordinates move, each at its
//! own speed. The others were fixed by the outer loops, and their bounding box is `standing`.

use std::array;
use std::ops::Range;

/// How many steps [`InnerLoop::spreads`] takes at once: two of the narrowest vector registers.
pub(super) const LANES: usize = 16;

/// The least and the greatest coordinate along one axis, from the origin.
#[derive(Clone, Copy, Default)]
pub(super) struct Span {
    pub low: i64,
    pub high: i64,
}

impl Span {
    pub fn spread(self) -> i64 {
        self.high - self.low
    }

    pub fn including(self, coordinate: i64) -> Self {
        Self { low: self.low.min(coordinate), high: self.high.max(coordinate) }
    }
}

/// A bounding box: the span of the rows, and that of the columns.
pub(super) type Extent = [Span; 2];

/// A coordinate that changes with the loop's multiple.
#[derive(Clone, Copy)]
pub(super) struct Mover {
    pub start: i64,
    speed: i64,
    /// The speed times 0, 1, 2 and so on: its offset in each lane of a vector.
    ramp: [i16; LANES],
}

impl Mover {
    pub fn new(speed: i64) -> Self {
        Self { start: 0, speed, ramp: array::from_fn(|steps| (speed * steps as i64) as i16) }
    }

    fn at(self, multiple: i64) -> i64 {
        self.start + self.speed * multiple
    }

    /// The multiples at which the coordinate and `span` together fit within `side`.
    fn range(self, span: Span, side: i64) -> Range<i64> {
        let (below, above) = (self.start - span.high + side - 1, span.low + side - 1 - self.start);
        let (back, ahead) = if self.speed > 0 { (below, above) } else { (above, below) };
        // Nearly all coordinates move by one or two, and division is slow.
        let steps = |room: i64| match self.speed.abs() {
            speed @ ..=2 => room >> (speed - 1),
            speed => room.div_euclid(speed),
        };
        -steps(back)..steps(ahead) + 1
    }
}

pub(super) struct InnerLoop {
    /// The rows that move, and the columns that move. There is at least one mover in all.
    pub movers: [Vec<Mover>; 2],
    sides: [i64; 2],
    standing: Extent,
    multiples: Range<i64>,
}

impl InnerLoop {
    pub fn new(sides: [i64; 2]) -> Self {
        Self { movers: Default::default(), sides, standing: Extent::default(), multiples: 0..0 }
    }

    /// Finds the multiples, from `least` on, at which each mover fits the board beside `standing`.
    pub fn begin(&mut self, standing: Extent, least: i64) {
        let (mut first, mut end) = (least, i64::MAX);
        for ((movers, span), side) in self.movers.iter().zip(standing).zip(self.sides) {
            for range in movers.iter().map(|mover| mover.range(span, side)) {
                (first, end) = (first.max(range.start), end.min(range.end));
            }
        }
        (self.standing, self.multiples) = (standing, first..end);
    }

    /// Outside these, no laying fits. Within them, two movers may still be too far apart.
    pub fn multiples(&self) -> Range<i64> {
        self.multiples.clone()
    }

    /// Each multiple at which the laying fits, with its box.
    pub fn layings(&self) -> impl Iterator<Item = (i64, Extent)> {
        self.multiples().filter_map(|multiple| {
            let span = |axis: usize| {
                let coordinates = self.movers[axis].iter().map(|mover| mover.at(multiple));
                coordinates.fold(self.standing[axis], Span::including)
            };
            let [rows, cols] = [span(0), span(1)];
            let fits = rows.spread() < self.sides[0] && cols.spread() < self.sides[1];
            fits.then_some((multiple, [rows, cols]))
        })
    }

    /// The box's spread along an axis at each step from `first`, one of the multiples, on.
    /// For small boards only: coordinates must fit 16 bits with room to spare.
    #[inline(always)]
    pub fn spreads(&self, axis: usize, first: i64) -> [i16; LANES] {
        let Span { low, high } = self.standing[axis];
        let (mut low, mut high) = ([low as i16; LANES], [high as i16; LANES]);
        for mover in &self.movers[axis] {
            let start = mover.at(first) as i16;
            for (lane, moved) in mover.ramp.iter().map(|way| start + way).enumerate() {
                (low[lane], high[lane]) = (low[lane].min(moved), high[lane].max(moved));
            }
        }
        array::from_fn(|lane| high[lane] - low[lane])
    }
}
