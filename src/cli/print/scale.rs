//! A chart's axes: whole numbers across, powers of ten upwards.

use std::io::{self, Write};

use crate::Count;

pub const WIDTH: u64 = 760;
pub const HEIGHT: u64 = 460;
const LEFT: f64 = 80.;
const RIGHT: f64 = 690.;
const TOP: f64 = 56.;
/// The height of a count of 1.
const ONE: f64 = 380.;
/// A log scale has no place for 0, so zeros sit on a shelf below it.
pub const ZERO: f64 = 404.;

/// More than a logarithm can be off by. It keeps a power of ten in its own decade.
const ROUNDING: f64 = 1e-9;

pub struct Scale {
    first: u64,
    last: u64,
    /// The power of ten at the top.
    decades: u64,
}

impl Scale {
    pub fn around<'a>(points: impl Iterator<Item = (u64, &'a Count)>) -> Self {
        points.fold(Self { first: u64::MAX, last: 0, decades: 1 }, |scale, (x, count)| Self {
            first: scale.first.min(x),
            last: scale.last.max(x),
            decades: scale
                .decades
                .max(log10(count).map_or(0, |log| (log - ROUNDING).ceil() as u64)),
        })
    }

    pub fn x(&self, x: u64) -> f64 {
        LEFT + (RIGHT - LEFT) * (x - self.first) as f64 / (self.last - self.first).max(1) as f64
    }

    pub fn y(&self, count: &Count) -> f64 {
        log10(count).map_or(ZERO, |log| self.y_of_log(log))
    }

    fn y_of_log(&self, log: f64) -> f64 {
        ONE - (ONE - TOP) * log / self.decades as f64
    }

    pub fn draw_axes(&self, out: &mut impl Write, across: &str) -> io::Result<()> {
        let level = |y: f64, label: &str| {
            let x = LEFT - 10.;
            format!(
                r##"<path d="M{LEFT} {y:.1}H{RIGHT}" stroke="#ddd"/>
<text x="{x}" y="{y:.1}" dy="4" text-anchor="end">{label}</text>"##
            )
        };
        writeln!(out, "{}", level(ZERO, "0"))?;
        for power in ticks(0, self.decades, 16) {
            let label = match power {
                0..=3 => 10u32.pow(power as u32).to_string(),
                _ => format!(r#"10<tspan dy="-5" font-size="9">{power}</tspan>"#),
            };
            writeln!(out, "{}", level(self.y_of_log(power as f64), &label))?;
        }
        writeln!(out, r#"<g text-anchor="middle">"#)?;
        let room = 72 / (self.last.to_string().len() as u64 + 1);
        for tick in ticks(self.first, self.last, room) {
            let x = self.x(tick);
            writeln!(out, r##"<path d="M{x:.1} {ZERO}v6" stroke="#888"/>"##)?;
            writeln!(out, r#"<text x="{x:.1}" y="{}">{tick}</text>"#, ZERO + 21.)?;
        }
        let (centre, middle) = ((LEFT + RIGHT) / 2., (TOP + ZERO) / 2.);
        writeln!(out, r#"<text x="{centre}" y="{}">{across}</text>"#, ZERO + 43.)?;
        let upright = format!("translate(26 {middle}) rotate(-90)");
        writeln!(out, r#"<text transform="{upright}">placements (log scale)</text></g>"#)
    }
}

/// Round numbers from `first` to `last`, with at most `room` steps between them.
fn ticks(first: u64, last: u64, room: u64) -> impl Iterator<Item = u64> {
    let mut steps = (0..=18).flat_map(|zeros| [1, 2, 5].map(|digit| digit * 10u64.pow(zeros)));
    let step = steps.find(|step| (last - first) / step <= room).unwrap_or(u64::MAX);
    (first.div_ceil(step)..=last / step).map(move |index| index * step)
}

/// `None` for 0.
fn log10(count: &Count) -> Option<f64> {
    Some(count.ln() / std::f64::consts::LN_10).filter(|log| log.is_finite())
}
