//! Bare numbers, which do not say what they mean. What a placement must be settles that.

// `table` holds the lines ahead, and a `cursor` walks through them in one `form`. `layouts` makes
// positions of what it passes, and `settle` tries every form to find the file's.
mod cursor;
mod form;
mod layouts;
mod settle;
mod table;
mod told;

pub(super) use cursor::{Reading, after_end};
pub(super) use settle::{advised, settle};
pub(super) use table::Table;
pub use told::Numbers;
pub(super) use told::holes;
