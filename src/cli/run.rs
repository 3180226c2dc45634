//! `mazesim run`

use mazesim::stats::Tally;
use mazesim::{Outcome, Result};

use super::Status;
use super::games::CsvArgs;
use super::outputs::Outputs;
use super::selection::{Group, Selection};
use super::table::{Table, interval, percent, seconds};

const QUICK_BOTS: &[&str] = &["astar", "wall-left"];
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
}

impl Args {
    pub fn execute(self) -> Result<Status> {
        let plan = self.selection.plan(QUICK_BOTS, GAMES)?;
        let mut outputs = Outputs::sparing(plan.inputs());
        let mut files = self.csv.open(&mut outputs)?;
        let groups = plan.groups();
        let played = files.play(&groups, self.selection.threads)?;
        files.finish(&groups, &played, None)?;
        let table = win_rates(&groups, &played.tallies);
        outputs.say(format_args!("{}\n\n{table}\n\n{}", plan.heading(), played.speed()))?;
        Ok(played.status)
    }
}

/// The table of results. Timeouts and errors get a column only if there are any.
fn win_rates(groups: &[Group], tallies: &[Tally]) -> Table {
    let occurs = |outcome: &Outcome| tallies.iter().any(|tally| tally.count(*outcome) > 0);
    let rare: Vec<Outcome> = [Outcome::Timeout, Outcome::Error].into_iter().filter(occurs).collect();
    let headings = ["difficulty", "bot", "wins", "95% interval", "hearts", "steps", "chases", "median win"];
    let mut table = Table::new(
        2,
        headings.map(String::from).into_iter().chain(rare.iter().map(|rare| format!("{rare}s"))),
    );
    for (group, tally) in groups.iter().zip(tallies).filter(|(_, tally)| tally.games() > 0) {
        let cells = [
            group.labels.difficulty.clone(),
            group.job.bot.title(),
            percent(tally.win_rate().value),
            interval(tally.win_rate()),
            format!("{:.2}", tally.mean_hearts()),
            format!("{:.1}", tally.mean_steps()),
            format!("{:.1}", tally.mean_chases()),
            tally.median_win_ms().map_or("–".to_owned(), seconds),
        ];
        let share = |outcome: &Outcome| percent(tally.count(*outcome) as f64 / tally.games() as f64);
        table.row(cells.into_iter().chain(rare.iter().map(share)));
    }
    table
}
