//! `mazesim verify`

use std::num::NonZeroUsize;
use std::path::PathBuf;

use mazesim::analyses::{Traces, Verification};
use mazesim::formats::trace::is_trace;
use mazesim::{Error, Result};

use super::delivery::{OUTPUT, ReportArgs};
use super::their_scenario::TheirScenario;
use super::{Status, stale};

/// Check that traces from another program keep the rules
///
/// The layout, the keys and the wanders come from each trace, and all else from the engine. It exits with 1 if a
/// game breaks a rule, and with 2 if a file is damaged or there is nothing to verify.
#[derive(clap::Args)]
#[command(mut_arg("summary", |arg| arg.help("Write a CSV row for each game")))]
#[command(mut_arg("html", |arg| arg.help("Write the report as one offline page")))]
#[command(mut_arg("scenario", |arg| arg.help("Also require each game to have the settings of its difficulty in this scenario")))]
#[command(after_help = "Example:\n  mazesim verify traces/ --scenario classic --junit verify.xml")]
pub struct Args {
    /// Trace files, or folders to search for them (- is standard input)
    #[arg(required = true, value_name = "FILE")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    scenario: TheirScenario,
    /// How many files are read at once [default: one for each core]
    #[arg(short = 'j', long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Write a JUnit XML report
    #[arg(long, value_name = "FILE", help_heading = OUTPUT)]
    junit: Option<PathBuf>,
    #[command(flatten)]
    report: ReportArgs,
}

impl Args {
    pub fn execute(self) -> Result<Status> {
        self.verify().inspect_err(|error| stale::replace_junit("verify", self.junit.as_deref(), error))
    }

    fn verify(&self) -> Result<Status> {
        self.protect_traces()?;
        let traces = Traces::find(&self.paths, self.scenario.load()?)?;
        let mut delivery = self.report.open(traces.inputs())?;
        let mut junit = delivery.outputs.open("--junit", self.junit.as_deref())?;
        let result = delivery.play(self.threads, |context| Verification::play(&traces, context))?;
        junit.iter_mut().try_for_each(|file| file.put(result.junit()))?;
        delivery.files.extend(junit);
        delivery.finish(&result)
    }

    /// In `verify --junit *.jsonl`, the first trace lands in the report's place.
    fn protect_traces(&self) -> Result<()> {
        let outputs =
            [("--junit", &self.junit), ("--summary", &self.report.summary), ("--html", &self.report.html)];
        for (flag, path) in outputs {
            if let Some(trace) = path.as_ref().filter(|path| path.is_file() && is_trace(path)) {
                let cause = format!("{flag} would overwrite {}, which is a trace", trace.display());
                return Err(Error::input(cause).help(format!("give {flag} a file of its own")));
            }
        }
        Ok(())
    }
}
