//! What goes to standard output.

mod counts;

pub use counts::{Answer, FormatArgs, Printer};
