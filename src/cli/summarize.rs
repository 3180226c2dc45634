//! `mazesim summarize`

use std::path::PathBuf;

use mazesim::Result;
use mazesim::analysis::shards::Summary;

use super::delivery::ReportArgs;
use super::{Status, remark};

/// Sum up per-game CSV files, such as the shards of one run
///
/// The summary is exactly that of one machine playing all the games. Files made with other settings are refused
/// and named, as are shards that are missing, doubled or cut short.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mazesim summarize shards/*.csv --summary summary.csv")]
pub struct Args {
    /// Files written by --csv, in any order (- is standard input)
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Write a CSV row for each difficulty and bot (- is standard output)
    #[arg(long, value_name = "FILE")]
    summary: Option<PathBuf>,
    /// Print the ranking of `bench` in place of the table of `run`
    #[arg(long)]
    rank: bool,
}

impl Args {
    pub fn execute(self) -> Result<Status> {
        let inputs = self.files.iter().filter(|&file| file != "-").cloned().collect();
        let delivery = ReportArgs { summary: self.summary, html: None }.open(inputs)?;
        let summary = Summary::read(&self.files, self.rank)?;
        let status = delivery.finish(&summary)?;
        if !summary.has_same_seeds() {
            remark("note: the groups have different seeds, as in a file that is filtered or cut short");
        }
        if summary.has_unchecked_settings {
            remark(
                "note: not all of these files record their settings, so make sure that those were the same",
            );
        }
        summary.check_errors().map(|()| status)
    }
}
