//! The library's analyses, with their tables as Python's values.

use std::path::PathBuf;

use mazesim::analyses::{
    Axis, Bench, Comparison, Context, Pick, Plan, Present, Seeds, SeedsOptions, StopRule, Sweep, Tune,
    TuneOptions,
};
use mazesim::analysis::context::Completion;
use mazesim::analysis::plan::checked_seeds;
use mazesim::formats::output::OutputFile;
use mazesim::present::outputs::Outputs;
use mazesim::present::results::seeds::PackFolder;
use mazesim::present::results::tune::TableFiles;
use mazesim::present::{Cell, Table};
use mazesim::{Difficulty, Error};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::error::{Result, whole_number};
use crate::scenario::Scenario;
use crate::selection::Selection;

/// What every analysis is given.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Request<'py> {
    selection: Selection<'py>,
    html: Option<PathBuf>,
}

/// A table's headings and rows, the answer, and the remarks.
pub type Findings = (Vec<String>, Vec<Vec<Py<PyAny>>>, String, Vec<String>);
/// A result, and the files that it filled.
pub type Played = mazesim::Result<(Box<dyn Present>, Vec<OutputFile>)>;

impl Request<'_> {
    /// Plays an analysis and writes its files, none of which may be an input of the plan or among `inputs`.
    pub fn deliver(
        &self,
        py: Python,
        inputs: Vec<PathBuf>,
        analysis: impl FnOnce(Plan, &mut Context, &mut Outputs) -> Played + Send,
    ) -> Result<Findings> {
        let plan = self.selection.plan()?;
        let mut outputs = Outputs::protecting([inputs, plan.inputs()].concat());
        let page = outputs.open("html", self.html.as_deref())?;
        let found = self.selection.with_runner(|runner| {
            let mut context = Context::new(runner);
            context.closeups = page.is_some();
            let (result, files) = analysis(plan, &mut context, &mut outputs)?;
            finish(&*result, files, page)
        })?;
        findings(py, found)
    }
}

/// A result's table, answer and remarks.
pub type Found = (Table, String, Vec<String>);

/// Fills the page, and puts it and the other files in place.
pub fn finish(
    result: &dyn Present,
    files: Vec<OutputFile>,
    mut page: Option<OutputFile>,
) -> mazesim::Result<Found> {
    let document = result.document();
    if document.completion == Completion::Interrupted {
        return Err(Error::interrupted());
    }
    page.iter_mut().try_for_each(|file| file.put(document.html("")))?;
    OutputFile::commit_all(files.into_iter().chain(page))?;
    Ok((
        result.data(),
        document.answer,
        [document.remarks, document.warnings, document.advice.concat()].concat(),
    ))
}

pub fn findings(py: Python, (table, answer, remarks): Found) -> Result<Findings> {
    let rows = table.rows().map(|row| row.iter().map(|cell| value(py, cell)).collect());
    let rows = rows.collect::<PyResult<_>>()?;
    Ok((table.headings, rows, answer, remarks))
}

fn value(py: Python, cell: &Cell) -> PyResult<Py<PyAny>> {
    match cell {
        Cell::Count(count) => count.into_py_any(py),
        Cell::Number(number, _) => number.into_py_any(py),
        Cell::Status(is_good, _) => is_good.into_py_any(py),
        Cell::Value(text) if let Ok(number) = text.parse::<u64>() => number.into_py_any(py),
        Cell::Missing => Ok(py.None()),
        words => words.to_string().into_py_any(py),
    }
}

#[pyfunction]
pub fn sweep(py: Python, request: Request, vary: Vec<String>) -> Result<Findings> {
    let axes = vary.iter().map(|text| text.parse()).collect::<mazesim::Result<Vec<Axis>>>()?;
    request.deliver(py, axes.iter().flat_map(Axis::files).collect(), |plan, context, _| {
        Ok((Box::new(Sweep::play(plan, axes, context)?), Vec::new()))
    })
}

#[pyfunction]
pub fn compare(py: Python, request: Request, second: &Scenario, margin: Option<f64>) -> Result<Findings> {
    let found = request.deliver(py, second.0.files(), |mut plan, context, _| {
        plan.stop_rule = margin.map(StopRule::new).transpose()?;
        Ok((Box::new(Comparison::play(plan, second.0.clone(), context)?), Vec::new()))
    })?;
    second.warn(py)?;
    Ok(found)
}

#[pyfunction]
pub fn bench(py: Python, request: Request, margin: Option<f64>) -> Result<Findings> {
    request.deliver(py, Vec::new(), |mut plan, context, _| {
        plan.stop_rule = margin.map(StopRule::new).transpose()?;
        Ok((Box::new(Bench::play(plan, context)?), Vec::new()))
    })
}

/// The arguments that only `mazesim.tune` has.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct TuneRequest {
    targets: Vec<String>,
    vary: Vec<String>,
    tolerance: Option<f64>,
    unordered: bool,
    check: bool,
    out: Vec<PathBuf>,
}

#[pyfunction]
pub fn tune(py: Python, request: Request, own: TuneRequest) -> Result<Findings> {
    let mut options = TuneOptions::default();
    options.targets = own.targets;
    (options.unordered, options.check) = (own.unordered, own.check);
    options.vary = own.vary.iter().map(|text| text.parse()).collect::<mazesim::Result<_>>()?;
    request.deliver(py, Vec::new(), |plan, context, outputs| {
        options.tolerance = own.tolerance.unwrap_or(plan.scenario.usual_tolerance());
        let tables = TableFiles::open(outputs, &own.out, None)?;
        let mut tune = Tune::play(plan, &options, context)?;
        let files = tables.fill(&mut tune)?;
        Ok((Box::new(tune), files))
    })
}

/// The arguments that only `mazesim.seeds` has.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct SeedsRequest<'py> {
    usual_games: bool,
    rerolls: Option<Bound<'py, PyAny>>,
    pick: Option<(Bound<'py, PyAny>, String, String)>,
    out: Option<PathBuf>,
}

#[pyfunction]
pub fn seeds(py: Python, request: Request, own: SeedsRequest) -> Result<Findings> {
    let mut options = SeedsOptions::default();
    options.rerolls =
        own.rerolls.map(|count| whole_number("rerolls", &count, 2, Seeds::MAX_REROLLS)).transpose()?;
    if let Some((boards, from, to)) = &own.pick {
        let boards = whole_number("pick", boards, 1, Pick::MAX_BOARDS as u64)?;
        options.pick = Some(Pick::new(boards, Difficulty::parse_rate(from)?, Difficulty::parse_rate(to)?)?);
    }
    let (folder, usual_games) = (own.out.as_deref().map(PackFolder::create).transpose()?, own.usual_games);
    request.deliver(py, Vec::new(), |mut plan, context, outputs| {
        if usual_games {
            plan.seeds = checked_seeds(plan.seeds.start..plan.seeds.start + options.usual_layouts())?;
        }
        let pack = folder
            .as_ref()
            .zip(options.pick)
            .map(|(folder, pick)| folder.open(&pick, outputs))
            .transpose()?;
        let seeds = Seeds::play(plan, &options, context)?;
        let (files, _) = pack.map(|pack| pack.fill(&seeds)).transpose()?.unwrap_or_default();
        Ok((Box::new(seeds), files))
    })
}
