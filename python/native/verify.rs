//! `mazesim.verify`, which reads traces and so has no plan.

use std::path::PathBuf;

use mazesim::analyses::{Context, Traces, Verification};
use mazesim::present::outputs::Outputs;
use pyo3::prelude::*;

use crate::analyses::{Findings, findings, finish};
use crate::error::Result;
use crate::scenario::Scenario;
use crate::selection::with_runner;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct VerifyRequest<'py> {
    paths: Vec<PathBuf>,
    scenario: Option<Bound<'py, Scenario>>,
    threads: Option<Bound<'py, PyAny>>,
    html: Option<PathBuf>,
    junit: Option<PathBuf>,
}

#[pyfunction]
pub fn verify(py: Python, request: VerifyRequest) -> Result<Findings> {
    let VerifyRequest { paths, scenario, threads, html, junit } = request;
    let traces = Traces::find(&paths, scenario.as_ref().map(|scenario| scenario.get().0.clone()))?;
    let mut outputs = Outputs::protecting(traces.inputs());
    let (page, mut junit) =
        (outputs.open("html", html.as_deref())?, outputs.open("junit", junit.as_deref())?);
    let found = with_runner(py, threads.as_ref(), |runner| {
        let result = Verification::play(&traces, &mut Context::new(runner))?;
        junit.iter_mut().try_for_each(|file| file.put(result.junit()))?;
        finish(&result, Vec::from_iter(junit), page)
    })?;
    scenario.iter().try_for_each(|scenario| scenario.get().warn(py))?;
    findings(py, found)
}
