//! `mazesim compare`

use std::path::PathBuf;

use mazesim::analyses::Comparison;
use mazesim::{Error, Result};

use super::delivery::{OUTPUT, ReportArgs};
use super::selection::Selection;
use super::stopping::StopArgs;
use super::{Status, notices};

/// Play two scenarios, or one with and without changes, on the same seeds
///
/// It gives each difference with its 95% interval, the seeds that flipped, and a verdict. Difficulties are
/// matched by name. --set and --table apply to both sides. By default
/// the bot in the scenario's tuned_for, or else `people`, plays 10,000 games.
#[derive(clap::Args)]
#[command(mut_arg("scenario", |arg| arg.value_name("A").index(1)))]
#[command(mut_arg("summary", |arg| arg.help("Write a CSV row for each side of each difficulty and bot")))]
#[command(after_help = "Examples:\n  mazesim compare classic browser\n  \
    mazesim compare classic --change npc.sight=3 --flips flips.csv")]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    /// The scenario to compare it with [default: A again]
    #[arg(index = 2, value_name = "B", help_heading = None::<&str>)]
    second: Option<PathBuf>,
    /// Change a setting on side B only; may be repeated
    #[arg(long = "change", value_name = "KEY=VALUE", help_heading = "Side B")]
    changes: Vec<String>,
    /// Take the difficulties of side B from a spreadsheet
    #[arg(long, value_name = "FILE.csv", help_heading = "Side B")]
    change_table: Option<PathBuf>,
    /// Write a CSV row for each seed that only one side won
    #[arg(long, value_name = "FILE", help_heading = OUTPUT)]
    flips: Option<PathBuf>,
    #[command(flatten)]
    stop: StopArgs,
    #[command(flatten)]
    report: ReportArgs,
}

impl Args {
    pub fn execute(mut self) -> Result<Status> {
        if self.second.is_none() && self.changes.is_empty() && self.change_table.is_none() {
            return Err(Error::input("there is nothing to compare with")
                .help("name a second scenario, or give --change KEY=VALUE or --change-table FILE.csv"));
        }
        let second = self.selection.load(self.second.as_deref(), self.change_table.as_deref())?;
        let second = second.with_overrides(&self.changes)?;
        self.selection.varied = match self.second {
            Some(_) => self.changes,
            None => second.given_keys().into_iter().map(str::to_owned).collect(),
        };
        let plan = self.stop.plan(&self.selection, Comparison::GAMES)?;
        let delivery = self.report.open([plan.inputs(), second.files()].concat())?;
        let mut delivery = delivery.with_rows("--flips", self.flips.as_deref())?;
        let comparison =
            delivery.play(self.selection.threads, |context| Comparison::play(plan, second, context))?;
        let mut second = comparison.plans[1].rule_sets();
        second.iter_mut().for_each(|(name, _)| name.push_str(" of side B"));
        notices::check_boards(&second, &comparison.plans[1].seeds);
        delivery.finish(&comparison)
    }
}
