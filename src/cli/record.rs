//! `mazesim record`

use std::path::PathBuf;

use mazesim::Result;
use mazesim::present::outputs::Outputs;
use mazesim::regression::Recording;
use mazesim::text::{counted, printable};

use super::Status;
use super::progress::Progress;
use super::selection::Selection;

const GAMES: u64 = 100;

/// Pin games in a golden file, for `check` to play again
///
/// By default it pins 100 games of the bot astar for each difficulty. It does not replace a golden file that
/// says something else: that is for `check --update`.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mazesim record classic --games 1000 --out classic.golden")]
pub struct Args {
    /// The golden file (- is standard output) [default: the scenario's name, with .golden]
    #[arg(short, long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    selection: Selection,
}

impl Args {
    pub fn execute(self) -> Result<Status> {
        let plan = self.selection.plan(GAMES)?.or_bots(&["astar"])?;
        let path = self.out.unwrap_or_else(|| format!("{}.golden", plan.scenario.name()).into());
        let (mut outputs, heading) = (Outputs::protecting(plan.inputs()), plan.heading());
        let file = outputs.open_any("--out", &path)?;
        let difficulties = plan.chosen();
        let recording =
            Recording { scenario: plan.scenario, difficulties, bots: plan.bots, seeds: plan.seeds };
        let progress = Progress::of_games(Some(recording.games()));
        recording.save(file, &progress.runner(self.selection.threads)?)?;
        drop(progress);

        let (games, path) = (counted(recording.games(), "game"), path.to_string_lossy());
        outputs.say(format_args!("{heading}: {games} pinned in {}", printable(&path)))?;
        for bot in recording.bots.iter().filter(|bot| bot.kind().is_none() && bot.script_path().is_none()) {
            let bot = printable(bot.label());
            outputs
                .say(format_args!("`check` will play the recorded moves of {bot}, unless --bot names it."))?;
        }
        Ok(Status::Success)
    }
}
