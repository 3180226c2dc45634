//! `mazesim run`

use mazesim::Result;

use super::Status;
use super::games::{CsvArgs, tables};
use super::html::{self, HtmlArgs};
use super::outputs::Outputs;
use super::selection::Selection;

const QUICK_BOTS: &[&str] = &["astar", "wall-left", "average"];
const GAMES: u64 = 10_000;

/// Play games, and print the win rates by difficulty and bot
///
/// By default it plays 10,000 games for each difficulty with each of a few quick bots.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  mazesim run classic --bot astar --set npc.sight=3 --games 100000 --csv games.csv"
)]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    csv: CsvArgs,
    #[command(flatten)]
    html: HtmlArgs,
}

impl Args {
    pub fn execute(self) -> Result<Status> {
        let plan = self.selection.plan(QUICK_BOTS, GAMES)?;
        let mut outputs = Outputs::sparing(plan.inputs());
        let mut page = self.html.open(&mut outputs)?;
        let mut files = self.csv.open(&mut outputs)?.keeping_studies(page.is_some());
        let groups = plan.groups();
        let played = files.play(&groups, self.selection.threads)?;
        page.iter_mut().try_for_each(|file| html::games::report(file, &plan, &played, None))?;
        files.finish(&groups, &played, page)?;
        let table = tables::win_rates(groups.iter().map(|group| &group.labels).zip(&played.tallies));
        outputs.say(format_args!("{}\n\n{table}\n\n{}", plan.heading(), played.speed()))?;
        Ok(played.status)
    }
}
