//! `mazesim check`

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use console::style;
use mazesim::formats::output::{OutputFile, has_ending};
use mazesim::present::outputs::Outputs;
use mazesim::regression::{Check, Options, Report};
use mazesim::{BotSpec, Error, Result, Settings};

use super::progress::Progress;
use super::{Status, notices};

/// Play pinned games and rule tests again, and report what differs
///
/// It exits with 1 if a game differs from its golden file or a rule test fails, and with 2 if a file is
/// damaged or there is nothing to check.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mazesim check classic.golden --set player.invincible_ms=300")]
pub struct Args {
    /// Golden files, scenarios with rule tests, or folders to search for both
    #[arg(required = true, value_name = "FILE")]
    paths: Vec<PathBuf>,
    /// Preview a change of a setting; may be repeated
    #[arg(long = "set", value_name = "KEY=VALUE")]
    overrides: Vec<String>,
    /// Accept the changes: write the golden files again, with any --set as part of them
    #[arg(long)]
    update: bool,
    /// Let a recorded exec:COMMAND bot play, in place of its recorded moves; may be repeated
    #[arg(short, long = "bot", value_name = "SPEC")]
    bots: Vec<String>,
    /// How many changed games of each file are explained in full
    #[arg(long, value_name = "N", default_value_t = Options::default().explained)]
    explain: usize,
    /// How many threads play [default: one for each core]
    #[arg(short = 'j', long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Write a JUnit XML report
    #[arg(long, value_name = "FILE", help_heading = "Output (- is standard output)")]
    junit: Option<PathBuf>,
    /// Write a Markdown report
    #[arg(long, value_name = "FILE", help_heading = "Output (- is standard output)")]
    markdown: Option<PathBuf>,
}

impl Args {
    pub fn execute(self) -> Result<Status> {
        self.check().inspect_err(|error| {
            super::stale::replace_junit("check", self.junit.as_deref(), error);
            super::stale::replace_markdown(self.markdown.as_deref(), error);
        })
    }

    fn check(&self) -> Result<Status> {
        let options = Options {
            overrides: Settings::parse(&self.overrides)?,
            bots: self.bots.iter().map(|spec| BotSpec::from_command_line(spec)).collect::<Result<_>>()?,
            explained: self.explain,
        };
        let check = Check::load(&self.paths, &options)?;
        check.scenarios().for_each(notices::watch);
        notices::say();
        notices::check_boards(&check.rule_sets(), &(0..1));
        let mut outputs = Outputs::protecting(check.inputs());
        let mut junit = open_report(&mut outputs, "--junit", self.junit.as_deref())?;
        let mut markdown = open_report(&mut outputs, "--markdown", self.markdown.as_deref())?;

        // An update plays the files that changed a second time, so its total is not known.
        let progress = Progress::of_games((!self.update).then(|| check.games()));
        let runner = progress.runner(self.threads)?;
        let report = if self.update { check.update(&runner) } else { check.run(&runner) }?;
        drop(progress);

        let written = junit.iter_mut().try_for_each(|file| file.put(report.junit()));
        let written =
            written.and_then(|()| markdown.iter_mut().try_for_each(|file| file.put(report.markdown())));
        match written.and_then(|()| OutputFile::commit_all(junit.into_iter().chain(markdown))) {
            // A reader that has left must not turn a failed check into a success.
            Err(error) if error.kind() == mazesim::ErrorKind::Io(std::io::ErrorKind::BrokenPipe) => {}
            written => written?,
        }
        outputs.say(coloured(&report))?;
        self.advice(&report).map_or(Ok(()), |advice| outputs.say(advice))?;
        Ok(if report.passed() { Status::Success } else { Status::Missed })
    }

    fn advice(&self, report: &Report) -> Option<&'static str> {
        match (self.update, self.overrides.is_empty()) {
            (true, false) if report.updated_files() > 0 => Some(
                "The golden files now carry the --set values as `set` lines, which hide their scenarios' own values.",
            ),
            (false, true) if report.changed_games() > 0 => {
                Some("If the change is meant, accept it with --update.")
            }
            _ => None,
        }
    }
}

/// In `check --junit *.toml`, the first file to check lands in the report's place.
fn open_report(outputs: &mut Outputs, flag: &'static str, path: Option<&Path>) -> Result<Option<OutputFile>> {
    if let Some(path) = path.filter(|path| path.is_file() && has_ending(path, "toml")) {
        let cause = format!("{flag} would overwrite {}, which is no report", path.display());
        return Err(Error::input(cause).help(format!("give {flag} a file of its own")));
    }
    outputs.open(flag, path)
}

/// The report, with each file's verdict in colour.
fn coloured(report: &Report) -> String {
    let paint = |line: &str| match line.split_once(' ') {
        Some((word @ ("ok" | "Success:"), rest)) => format!("{} {rest}", style(word).green()),
        Some((word @ ("FAILED" | "Failure:"), rest)) => format!("{} {rest}", style(word).red().bold()),
        Some((word @ "updated", rest)) => format!("{} {rest}", style(word).yellow()),
        _ => line.to_owned(),
    };
    report.to_string().lines().map(paint).collect::<Vec<_>>().join("\n")
}
