//! Whole numbers in arguments.

use crate::ErrorKind;

use crate::cli::failure::{Failure, Result};

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// A number that is too large is out of reach, which is not the same as mistyped.
pub fn number(text: &str) -> Result<u64> {
    if !is_number(text) {
        return Err(Failure::input(format_args!("{text:?} is not a whole number from 0 up")));
    }
    text.parse().map_err(|_| {
        Failure::new(ErrorKind::OutOfReach, format_args!("{text} is over the limit of 10^18"))
    })
}
