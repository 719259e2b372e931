//! What goes to standard output.

mod chart;
mod counts;
mod placements;
mod scale;
mod sheet;
mod stream;
mod svg;

pub use counts::{Answer, Format, FormatArgs, Printer};
pub use placements::{write_columns, write_grid};
pub use sheet::Sheet;
pub use stream::Stream;
