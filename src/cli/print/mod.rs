//! What goes to standard output.

mod chart;
mod counts;
mod placements;
pub mod scale;
mod sheet;
mod stream;
pub mod svg;

pub use counts::{
    Answer, Format, FormatArgs, Printer, conditions, write_conditions, write_size_and_k,
};
pub use placements::{PlacementFormatArgs, PlacementPrinter};
pub use sheet::Shown;
pub use stream::Stream;
