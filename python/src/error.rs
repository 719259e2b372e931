//! The library's errors as the package's exceptions.

use pyo3::{PyErr, PyResult, import_exception};
use queencount::ErrorKind;

import_exception!(queencount, IncompleteError);
import_exception!(queencount, InputError);
import_exception!(queencount, MismatchError);
import_exception!(queencount, OutOfReachError);
import_exception!(queencount, OutOfTimeError);
import_exception!(queencount, WriteError);

pub fn exception(error: queencount::Error) -> PyErr {
    let message = error.to_string();
    match error.kind() {
        ErrorKind::Incomplete => IncompleteError::new_err(message),
        ErrorKind::Mismatch => MismatchError::new_err(message),
        ErrorKind::OutOfReach => OutOfReachError::new_err(message),
        ErrorKind::Write => WriteError::new_err(message),
        _ => InputError::new_err(message),
    }
}

pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for queencount::Result<T> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(exception)
    }
}
