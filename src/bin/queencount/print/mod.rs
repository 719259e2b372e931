//! What goes to standard output.

mod counts;
mod stream;

pub use counts::{Answer, FormatArgs, Printer};
pub use stream::Stream;
