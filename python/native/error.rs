//! The library's errors as ordinary Python exceptions, with the command line's text.

use std::io;

use mazesim::{Domain, ErrorKind};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

pub type Result<T> = std::result::Result<T, Exception>;

/// Lets `?` take both the library's errors and Python's.
pub struct Exception(PyErr);

impl From<mazesim::Error> for Exception {
    fn from(error: mazesim::Error) -> Self {
        Self(match error.kind() {
            ErrorKind::Io(kind) => io::Error::new(kind, error.to_string()).into(),
            _ => PyValueError::new_err(error.to_string()),
        })
    }
}

impl From<PyErr> for Exception {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Exception> for PyErr {
    fn from(exception: Exception) -> Self {
        exception.0
    }
}

/// Reads the argument `name` as the command line would, so that a value of any type or size gets one message.
pub fn whole_number(name: &str, value: &Bound<PyAny>, low: u64, high: u64) -> Result<u64> {
    let value = Domain::Number(low, high).read(name, value.str()?.to_str()?)?;
    Ok(value.as_number().expect("the domain admits only numbers"))
}
