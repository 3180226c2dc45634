//! Arrays of numbers from 0 to 4, as actions.

use mazesim::{Action, Error};
use numpy::prelude::*;
use numpy::{PyArray1, PyUntypedArray};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::error::Result;

const HELP: &str = "actions are 0 up, 1 right, 2 down, 3 left and 4 wait";

/// Reads exactly `count` actions. They are copied, since the array may change while the games step.
pub fn read(given: &Bound<PyAny>, count: usize) -> Result<Vec<Action>> {
    let array = match given.cast::<PyArray1<i64>>() {
        Ok(array) if array.len() == count && array.is_aligned() && array.is_contiguous() => array.clone(),
        _ => converted(given, count)?,
    };
    let array = array.try_readonly().map_err(PyErr::from)?;
    let numbers = array.as_slice().expect("it is aligned and contiguous");
    let mut wrong = None;
    let action = |&number: &i64| {
        let known = usize::try_from(number).ok().and_then(|index| Action::ALL.get(index));
        known.copied().unwrap_or_else(|| {
            wrong.get_or_insert(number);
            Action::Wait
        })
    };
    let actions = numbers.iter().map(action).collect();
    wrong.map_or(Ok(actions), |wrong| {
        Err(Error::input(format!("an action cannot be `{wrong}`")).help(HELP).into())
    })
}

/// Takes lists, tensors and other integer types. Fractions and booleans are refused, never rounded.
fn converted<'py>(given: &Bound<'py, PyAny>, count: usize) -> Result<Bound<'py, PyArray1<i64>>> {
    let array = given.py().import("numpy")?.call_method1("asarray", (given,))?;
    let array = array.cast_into::<PyUntypedArray>().map_err(PyErr::from)?;
    if array.shape() != [count] {
        let cause = format!("the actions have the shape {}, not ({count},)", array.getattr("shape")?);
        return Err(Error::input(cause).help("give one action for each game").into());
    }
    if !matches!(array.dtype().kind(), b'i' | b'u') {
        let error = Error::input(format!("an action cannot be of type {}", array.dtype())).help(HELP);
        return Err(PyTypeError::new_err(error.to_string()).into());
    }
    Ok(array.call_method1("astype", ("int64",))?.cast_into().map_err(PyErr::from)?)
}
