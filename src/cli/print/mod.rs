//! What goes to standard output.

mod chart;
mod counts;
mod placements;
mod scale;
mod stream;

pub use crate::draw::Shown;
pub use counts::{
    Answer, Format, FormatArgs, Printer, conditions, write_conditions, write_size_and_k,
};
pub use placements::{PlacementFormatArgs, PlacementPrinter};
pub use stream::Stream;
