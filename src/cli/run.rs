//! `mazesim run`

use std::path::PathBuf;

use mazesim::Result;
use mazesim::analyses::Run;

use super::Status;
use super::delivery::{GamesArgs, OUTPUT};

/// Play games, and print the win rates by difficulty and bot
///
/// By default it plays 10,000 games for each difficulty with each of a few quick bots, and `people`.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  mazesim run classic --bot astar --set npc.sight=3 --games 100000 --csv games.csv"
)]
pub struct Args {
    #[command(flatten)]
    games: GamesArgs,
    /// Write a CSV row for each hit: the game, the tick, the cell and the NPC
    #[arg(long, value_name = "FILE", help_heading = OUTPUT)]
    hits: Option<PathBuf>,
}

impl Args {
    pub fn execute(self) -> Result<Status> {
        let plan = self.games.selection.plan(Run::GAMES)?;
        let mut delivery = self.games.open(plan.inputs())?.with_hit_rows(self.hits.as_deref())?;
        let run = delivery.play(self.games.selection.threads, |context| Run::play(plan, context))?;
        delivery.finish(&run)
    }
}
