//! What goes to standard output.

mod chart;
mod counts;
mod placements;
pub mod scale;
mod sheet;
mod stream;
pub mod svg;

pub use counts::*;
pub use placements::*;
pub use sheet::Selection;
pub use stream::Stream;
