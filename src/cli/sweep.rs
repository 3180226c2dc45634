//! `mazesim sweep`

use mazesim::Result;
use mazesim::analyses::{Axis, Sweep};

use super::delivery::GamesArgs;
use super::{Status, notices};

/// Play a grid of settings on shared seeds
///
/// It draws a curve for one key and a shaded grid for two. By default
/// the bot in the scenario's tuned_for, or else `people`, plays 2,000 games at
/// each point. The CSV files get a column for each varied key.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  \
    mazesim sweep classic -d normal --vary npc.count=10..40:5 --vary npc.sight=1,2,3 --summary grid.csv")]
pub struct Args {
    /// A setting or bot.PARAMETER with its values, LOW..HIGH[:STEP] or A,B,C; may be repeated
    #[arg(long, value_name = "KEY=VALUES", required = true)]
    vary: Vec<String>,
    #[command(flatten)]
    games: GamesArgs,
}

impl Args {
    pub fn execute(mut self) -> Result<Status> {
        self.games.selection.varied.clone_from(&self.vary);
        let axes: Vec<Axis> = self.vary.iter().map(|text| text.parse()).collect::<Result<_>>()?;
        let plan = self.games.selection.draft_plan(Sweep::GAMES)?;
        let mut delivery =
            self.games.open(axes.iter().flat_map(Axis::files).chain(plan.inputs()).collect())?;
        let sweep =
            delivery.play(self.games.selection.threads, |context| Sweep::play(plan, axes, context))?;
        notices::say_rejections(&sweep.rejections);
        delivery.finish(&sweep)
    }
}
