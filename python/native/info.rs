//! A vector environment's `info`: for each key an array, and under `_key` a mask of the games that have it.

use mazesim::{GameResult, Outcome, Seed};
use numpy::{Element, PyArray1};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;

/// The games that began or ended in one call, each with its environment's index.
#[derive(Default)]
pub struct Info {
    seeds: Vec<(usize, Seed)>,
    results: Vec<(usize, GameResult)>,
}

impl Info {
    pub fn began(&mut self, index: usize, seed: Seed) {
        self.seeds.push((index, seed));
    }

    pub fn ended(&mut self, index: usize, seed: Seed, result: GameResult) {
        self.seeds.push((index, seed));
        self.results.push((index, result));
    }

    /// Marks the games among `count` that ended in a certain way.
    pub fn mask<'py>(
        &self,
        py: Python<'py>,
        count: usize,
        includes: impl Fn(Outcome) -> bool,
    ) -> Bound<'py, PyArray1<bool>> {
        scatter(py, count, &self.results, |result| includes(result.outcome))
    }

    /// It is empty unless a game began or ended.
    pub fn to_dict<'py>(&self, py: Python<'py>, count: usize) -> PyResult<Bound<'py, PyDict>> {
        let info = PyDict::new(py);
        macro_rules! put {
            ($key:expr, $values:expr, $mask:expr) => {
                info.set_item(intern!(py, $key), $values)?;
                info.set_item(intern!(py, concat!("_", $key)), $mask)?;
            };
        }
        if !self.seeds.is_empty() {
            let seeds = scatter(py, count, &self.seeds, |&seed| seed as i64);
            put!("seed", seeds, scatter(py, count, &self.seeds, |_| true));
        }
        if !self.results.is_empty() {
            let ended = self.mask(py, count, |_| true);
            macro_rules! put_figures {
                ($($figure:ident),*) => {$(
                    let values = scatter(py, count, &self.results, |result| result.$figure as i64);
                    put!(stringify!($figure), values, &ended);
                )*};
            }
            put!("is_success", self.mask(py, count, |outcome| outcome == Outcome::Win), &ended);
            put_figures!(time_ms, steps, hearts, chases, bumps, dead_ends);
        }
        Ok(info)
    }
}

/// An array of `count` zeros, but for a value at each entry's index.
fn scatter<'py, Entry, T: Element + Default + Clone>(
    py: Python<'py>,
    count: usize,
    entries: &[(usize, Entry)],
    value: impl Fn(&Entry) -> T,
) -> Bound<'py, PyArray1<T>> {
    let mut values = vec![T::default(); count];
    entries.iter().for_each(|(index, entry)| values[*index] = value(entry));
    PyArray1::from_vec(py, values)
}
