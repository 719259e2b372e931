//! What goes to standard output.

mod chart;
mod counts;
pub mod json;
mod placements;
mod scale;
mod stream;

pub use crate::draw::Shown;
pub use counts::{Answer, Format, FormatArgs, Printer, conditions};
pub use placements::{PlacementFormatArgs, PlacementPrinter};
pub use stream::Stream;
