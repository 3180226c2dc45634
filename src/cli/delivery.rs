//! What every analysis command does around its games: open the files, show progress, write and print.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use mazesim::Result;
use mazesim::analysis::context::{Completion, Context, Notice};
use mazesim::analysis::shards::Shard;
use mazesim::formats::output::{Awaited, OutputFile};
use mazesim::present::outputs::Outputs;
use mazesim::present::{Present, terminal};
use mazesim::text::{printable, shell_word};

use super::interrupt::Listener;
use super::progress::{self, Progress};
use super::selection::Selection;
use super::{Status, remark, report};

/// The heading of the help on output files.
pub const OUTPUT: &str = "Output (- is standard output)";

/// The files that every analysis can write.
#[derive(clap::Args)]
#[command(next_help_heading = OUTPUT)]
pub struct ReportArgs {
    /// Write a CSV row for each difficulty and bot
    #[arg(long, value_name = "FILE")]
    pub summary: Option<PathBuf>,
    /// Write a report as one offline page, with charts and games to watch
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
}

/// The arguments of an analysis that can write a row for each game, and be split over machines.
#[derive(clap::Args)]
pub struct GamesArgs {
    #[command(flatten)]
    pub selection: Selection,
    /// Play only share I of N, from 1; `summarize` joins the shares' --csv files
    #[arg(long, value_name = "I/N", help_heading = "Which games", conflicts_with = "html")]
    shard: Option<Shard>,
    /// Write a CSV row for each game
    #[arg(long, value_name = "FILE", help_heading = OUTPUT)]
    csv: Option<PathBuf>,
    #[command(flatten)]
    report: ReportArgs,
}

impl GamesArgs {
    pub fn open(&self, inputs: Vec<PathBuf>) -> Result<Delivery> {
        if self.shard.is_some() && self.csv.is_none() {
            remark("note: `summarize` joins shards by their --csv files, and this one writes none");
        }
        let delivery = self.report.open(inputs)?.with_rows("--csv", self.csv.as_deref())?;
        Ok(Delivery { shard: self.shard, ..delivery })
    }
}

impl ReportArgs {
    /// Opens the files before any game, so that a wrong path fails at once. None may be among the `inputs`.
    pub fn open(&self, inputs: Vec<PathBuf>) -> Result<Delivery> {
        let mut outputs = Outputs::protecting(inputs);
        let summary = outputs.open("--summary", self.summary.as_deref())?;
        let page = outputs.open("--html", self.html.as_deref())?;
        Ok(Delivery {
            outputs,
            summary,
            page,
            rows: None,
            hit_rows: None,
            shard: None,
            files: Vec::new(),
            remarks: Vec::new(),
        })
    }
}

/// The open files of a command. They replace older ones together, when it finishes.
pub struct Delivery {
    pub outputs: Outputs,
    /// The command's own files, once they are filled.
    pub files: Vec<OutputFile>,
    /// What the terminal says about those.
    pub remarks: Vec<String>,
    summary: Option<OutputFile>,
    page: Option<OutputFile>,
    rows: Option<OutputFile>,
    hit_rows: Option<OutputFile>,
    shard: Option<Shard>,
}

impl Delivery {
    /// Opens the file to which the analysis writes rows as it plays.
    pub fn with_rows(mut self, flag: &'static str, path: Option<&Path>) -> Result<Self> {
        self.rows = self.outputs.open(flag, path)?;
        Ok(self)
    }

    /// Opens the file to which a run writes its hits.
    pub fn with_hit_rows(mut self, path: Option<&Path>) -> Result<Self> {
        self.hit_rows = self.outputs.open("--hits", path)?;
        Ok(self)
    }

    /// Runs an analysis under a progress bar. Ctrl-C asks it to stop.
    pub fn play<T>(
        &mut self,
        threads: Option<NonZeroUsize>,
        analysis: impl FnOnce(&mut Context) -> Result<T>,
    ) -> Result<T> {
        let (_listener, progress) = (Listener::new(), Progress::of_games(None));
        let mut context = Context::new(progress.runner(threads)?);
        (context.closeups, context.shard, context.rows) = (self.page.is_some(), self.shard, self.rows.take());
        (context.hit_rows, context.notify) = (self.hit_rows.take(), show);
        let result = analysis(&mut context);
        (self.rows, self.hit_rows) = (context.rows, context.hit_rows);
        result
    }

    /// Writes the files and prints the result.
    pub fn finish(mut self, result: &dyn Present) -> Result<Status> {
        // The games are played, so a closed pipe must not hide a miss or a failure behind the status 0.
        let _status = Awaited::begin();
        let mut document = result.document();
        let completion = document.completion;
        document.warnings.iter().for_each(|warning| remark(printable(warning)));
        let mut page = self.page.filter(|_| completion != Completion::Interrupted);
        page.iter_mut().try_for_each(|file| file.put(document.html(&command_line())))?;
        self.summary.iter_mut().try_for_each(|file| file.put(result.csv()))?;

        // Unfinished or worthless results go beside the older files, and not in their place.
        let files =
            self.rows.into_iter().chain(self.hit_rows).chain(self.summary).chain(page).chain(self.files);
        let (set_aside, whole): (Vec<_>, Vec<_>) = files.partition(|file| {
            completion == Completion::Interrupted
                || (completion == Completion::BotNeverWorked && file.path().is_file())
        });
        OutputFile::commit_all(whole)?;
        for file in set_aside {
            if let Some(partial) = file.keep_partial()? {
                remark(format_args!("What was finished is in {}.", printable(&partial.to_string_lossy())));
            }
        }
        document.remarks.extend(self.remarks);
        self.outputs.say(document.text(terminal::width()))?;
        Ok(match completion {
            Completion::Done => Status::Success,
            Completion::Missed => Status::Missed,
            Completion::BotFailed | Completion::BotNeverWorked => Status::Failed,
            Completion::Interrupted => Status::Interrupted,
        })
    }
}

fn show(notice: Notice) {
    match notice {
        Notice::Playing(games) => progress::count_games(games),
        Notice::BotFailed(failure) => {
            progress::clear();
            report(&failure);
        }
    }
}

/// The command that is running. It leaves out the number of threads, which changes no result.
pub fn command_line() -> String {
    let mut given = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    let mut words = vec!["mazesim".to_owned()];
    while let Some(word) = given.next() {
        if word == "-j" || word == "--threads" {
            given.next();
        } else if !word.starts_with("-j") && !word.starts_with("--threads=") {
            words.push(shell_word(&word).into_owned());
        }
    }
    words.join(" ")
}
