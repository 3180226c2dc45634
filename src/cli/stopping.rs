//! The arguments with which `compare` and `bench` stop early.

use mazesim::analyses::{Plan, StopRule};
use mazesim::{Difficulty, Result};

use super::selection::Selection;

#[derive(clap::Args)]
#[command(next_help_heading = "Which games")]
pub struct StopArgs {
    /// Stop as soon as the verdict is settled; --games is then the cap, by default 20 times the usual number
    #[arg(long)]
    stop_when_sure: bool,
    /// With --stop-when-sure, the difference in wins that is too small to matter
    #[arg(long, value_name = "POINTS", default_value = "1", value_parser = points, requires = "stop_when_sure")]
    margin: f64,
}

impl StopArgs {
    /// The selection's plan, with a command's usual number of games.
    pub fn plan(&self, selection: &Selection, usual_games: u64) -> Result<Plan> {
        let rule = self.stop_when_sure.then(|| StopRule::new(self.margin)).transpose()?;
        let mut plan = selection.plan(if rule.is_some() { 20 * usual_games } else { usual_games })?;
        plan.stop_rule = rule;
        Ok(plan)
    }
}

/// Reads points of win rate as a fraction.
pub fn points(text: &str) -> Result<f64, String> {
    let percent = format!("{}%", text.trim().trim_end_matches('%'));
    Difficulty::parse_rate(&percent).map_err(|_| "it must be a number of points, such as 1 or 0.5".to_owned())
}
