//! Which games to play: a scenario, and a stretch of seeds.

use std::ffi::CString;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use mazesim::analysis::plan::checked_seeds;
use mazesim::{Key, Rules, SEED_LIMIT, Seed, Settings};
use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;

use crate::error::{Result, whole_number};

/// A scenario with the user's overrides, and the notices that it has warned of.
#[pyclass(frozen, module = "mazesim._native")]
pub struct Scenario(pub mazesim::Scenario, Mutex<Vec<String>>);

#[pymethods]
impl Scenario {
    #[new]
    fn new(
        py: Python,
        source: PathBuf,
        tables: Vec<PathBuf>,
        overrides: Vec<String>,
        varied: Vec<String>,
    ) -> Result<Self> {
        let load = || tables.iter().try_fold(mazesim::Scenario::load(source)?, mazesim::Scenario::with_table);
        Ok(Self(py.detach(load)?.awaiting(varied).with_overrides(overrides)?, Mutex::default()))
    }

    #[getter]
    fn name(&self) -> &str {
        self.0.name()
    }

    #[getter]
    fn given_keys(&self) -> Vec<&'static str> {
        self.0.given_keys()
    }
}

impl Scenario {
    /// Warns once of each thing that was passed over or assumed in its table, and in the levels read so far.
    pub fn warn(&self, py: Python) -> PyResult<()> {
        let mut notices = self.0.notices();
        // The lock is given up first, since a warning runs the user's code.
        let mut said = self.1.lock().expect("no holder panics");
        notices.retain(|notice| !said.contains(notice));
        said.extend_from_slice(&notices);
        drop(said);
        let category = py.get_type::<PyUserWarning>();
        notices.into_iter().try_for_each(|notice| PyErr::warn(py, &category, &CString::new(notice)?, 1))
    }

    /// The rules of a difficulty, or of the first, with the time limit lowered to allow at most `actions`.
    pub fn rules(&self, difficulty: Option<&str>, actions: Option<u64>) -> mazesim::Result<Arc<Rules>> {
        let difficulty = difficulty.map_or(Ok(&self.0.difficulties()[0]), |name| self.0.difficulty(name))?;
        let rules = self.0.rules(difficulty)?;
        let Some(actions) = actions else { return Ok(rules) };
        let last_tick = rules.time_limit_ms.min((actions + 1).saturating_mul(rules.step_ms) - 1);
        let limit = Settings::parse([format!("{}={last_tick}", Key::TimeLimitMs)])?;
        self.0.resolve(&self.0.settings(difficulty).with(&limit))
    }
}

/// The names of the scenarios that are built in.
#[pyfunction]
pub fn bundled_scenarios() -> Vec<&'static str> {
    mazesim::Scenario::bundled_names().collect()
}

/// `count` seeds from `first` on.
pub fn seeds(first: &Bound<PyAny>, count: u64) -> Result<Range<Seed>> {
    let first = whole_number("seed", first, 0, SEED_LIMIT - 1)?;
    Ok(checked_seeds(first..first + count)?)
}
