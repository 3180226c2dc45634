//! `mazesim summarize`

use std::path::PathBuf;

use mazesim::analysis::shards::{GroupSummary, Summary};
use mazesim::formats::output::csv;
use mazesim::text::{counted, printable};
use mazesim::{Error, ErrorKind, Outcome, Result};

use super::games::tables;
use super::outputs::Outputs;
use super::{Status, remark};

const MOST_ROWS_SHOWN: usize = 200;

/// Sum up per-game CSV files, such as the shards of one run
///
/// The summary is exactly that of one machine playing all the games. Shards that are missing, doubled, cut short
/// or made with other settings are refused, and named.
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
        let mut outputs = Outputs::sparing(self.files.iter().filter(|&file| file != "-").cloned());
        let file = outputs.open("--summary", self.summary.as_deref())?;
        let summary = Summary::read(&self.files, self.rank)?;
        let groups = &summary.groups;
        let results = if self.rank { ranking(&summary)? } else { table(groups) };
        if let Some(mut file) = file {
            file.put(csv::summary(groups.iter().map(|group| (&group.labels, &group.tally))))?;
            file.commit()?;
        }
        let games = counted(groups.iter().map(|group| group.tally.games()).sum(), "game");
        let mut scenarios: Vec<_> = groups.iter().map(|group| printable(&group.labels.scenario)).collect();
        scenarios.dedup();
        let heading = if let [scenario] = &scenarios[..] { format!("{scenario}, ") } else { String::new() };
        let files = counted(self.files.len() as u64, "file");
        outputs.say(format_args!("{heading}{games} from {files}\n\n{results}"))?;
        if !summary.has_same_seeds() {
            remark("note: the groups have different seeds, as in a file that is filtered or cut short");
        }
        check_errors(&summary).map(|()| Status::Success)
    }
}

fn table(groups: &[GroupSummary]) -> String {
    let table =
        tables::win_rates(groups.iter().take(MOST_ROWS_SHOWN).map(|group| (&group.labels, &group.tally)));
    let is_all = groups.len() <= MOST_ROWS_SHOWN && groups.iter().all(|group| group.tally.games() > 0);
    format!("{table}{}", if is_all { "" } else { "\n\nNot every row is shown: --summary FILE has them all." })
}

fn ranking(summary: &Summary) -> Result<String> {
    let mut labels = summary.groups.iter().map(|group| &group.labels);
    let scenario = &summary.groups[0].labels.scenario;
    if !summary.has_same_seeds()
        || labels.any(|labels| labels.scenario != *scenario || !labels.more.is_empty())
    {
        return Err(Error::input(
            "--rank needs one scenario, no varied keys, and the same seeds for every bot",
        )
        .help("give the whole files of one `bench` or `run`, or leave out --rank"));
    }
    let scores = summary.groups.iter().filter_map(|group| Some((&group.labels, group.score.as_ref()?)));
    Ok(tables::ranking(&tables::rank(scores)))
}

/// Error games fail this command, as they fail the run on one machine.
fn check_errors(summary: &Summary) -> Result<()> {
    let errors: u64 = summary.groups.iter().map(|group| group.tally.count(Outcome::Error)).sum();
    if errors == 0 {
        return Ok(());
    }
    let again = summary.rerun_for_errors.as_deref().unwrap_or("run again");
    let cause = format!("an outside bot failed in {}", counted(errors, "game"));
    Err(Error::new(ErrorKind::Bot, cause).help(format!("mend the bot, and {again}")))
}
