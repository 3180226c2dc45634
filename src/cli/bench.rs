//! `mazesim bench`

use mazesim::Result;
use mazesim::analyses::Bench;

use super::Status;
use super::delivery::GamesArgs;
use super::stopping::StopArgs;

/// Rank bots on the same seeds, and test whether each really beats the next
///
/// By default it plays the bundled suite, with 500 games for each of its difficulties and each built-in bot that
/// suits.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mazesim bench --bot evader --bot expert --bot 'exec:python3 bot.py'")]
#[command(mut_arg("scenario", |scenario| {
    scenario.help("A scenario file, a bundled scenario's name, or a level file [default: the suite]")
}))]
pub struct Args {
    #[command(flatten)]
    games: GamesArgs,
    /// Play seeds that the system draws, and show them only at the end; a contest needs this
    #[arg(long, help_heading = "Which games", conflicts_with_all = ["seed", "shard", "csv"])]
    secret_seeds: bool,
    #[command(flatten)]
    stop: StopArgs,
}

impl Args {
    pub fn execute(mut self) -> Result<Status> {
        self.games.selection.scenario.get_or_insert_with(|| Bench::SUITE.into());
        let plan = self.stop.plan(&self.games.selection, Bench::GAMES)?;
        let mut delivery = self.games.open(plan.inputs())?;
        let play = if self.secret_seeds { Bench::play_secret_seeds } else { Bench::play };
        let bench = delivery.play(self.games.selection.threads, |context| play(plan, context))?;
        delivery.finish(&bench)
    }
}
