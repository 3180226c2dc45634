//! The native half of the Python package: it turns games into arrays, and holds no rules of its own.

mod action;
mod analyses;
mod batch;
mod camera;
mod episode;
mod error;
mod explain;
mod fit;
mod info;
mod observations;
mod player;
mod render;
mod reward;
mod run;
mod scenario;
mod selection;
mod verify;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::analyses::{bench, compare, seeds, sweep, tune};
    #[pymodule_export]
    use crate::batch::Batch;
    #[pymodule_export]
    use crate::explain::{explain, explain_trace, hits};
    #[pymodule_export]
    use crate::fit::fit;
    #[pymodule_export]
    use crate::run::{figure_names, outcome_names, run};
    #[pymodule_export]
    use crate::scenario::{Scenario, bundled_scenarios};
    #[pymodule_export]
    use crate::verify::verify;

    #[pymodule_init]
    fn init(_module: &pyo3::Bound<pyo3::types::PyModule>) -> pyo3::PyResult<()> {
        Ok(mazesim::analysis::instruction_set::follow_environment().map_err(crate::error::Exception::from)?)
    }
}
