//! `mazesim.fit`, which reads games and so has no plan.

use std::path::PathBuf;

use mazesim::analyses::{Context, Evidence, Fit};
use mazesim::present::outputs::Outputs;
use pyo3::prelude::*;

use crate::analyses::{Findings, findings, finish};
use crate::error::Result;
use crate::scenario::Scenario;
use crate::selection::with_runner;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct FitRequest<'py> {
    files: Vec<PathBuf>,
    scenario: Option<Bound<'py, Scenario>>,
    threads: Option<Bound<'py, PyAny>>,
    out: Option<PathBuf>,
    html: Option<PathBuf>,
}

#[pyfunction]
pub fn fit(py: Python, request: FitRequest) -> Result<Findings> {
    let FitRequest { files, scenario, threads, out, html } = request;
    let scenario = scenario.as_ref().map(Bound::get);
    let found = with_runner(py, threads.as_ref(), |runner| {
        let evidence = Evidence::read(&files, scenario.map(|scenario| &scenario.0), &runner)?;
        let mut outputs = Outputs::protecting(evidence.files.clone());
        let (mut out, page) = (outputs.open("out", out.as_deref())?, outputs.open("html", html.as_deref())?);
        let fit = Fit::play(evidence, &mut Context::new(runner))?;
        out.iter_mut().try_for_each(|file| file.put(fit.toml()))?;
        finish(&fit, Vec::from_iter(out), page)
    })?;
    scenario.iter().try_for_each(|scenario| scenario.warn(py))?;
    findings(py, found)
}
