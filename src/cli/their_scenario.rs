//! The scenario under which somebody else's games were played, for `fit` and `verify`.

use std::path::PathBuf;

use mazesim::{Result, Scenario};

use super::notices;

#[derive(clap::Args)]
pub struct TheirScenario {
    /// The scenario that was played
    #[arg(long)]
    scenario: Option<PathBuf>,
    /// Take that scenario's difficulties from a spreadsheet
    #[arg(long, value_name = "FILE.csv", requires = "scenario")]
    table: Option<PathBuf>,
    /// Override a setting of that scenario; may be repeated
    #[arg(long = "set", value_name = "KEY=VALUE", requires = "scenario")]
    overrides: Vec<String>,
}

impl TheirScenario {
    pub fn load(&self) -> Result<Option<Scenario>> {
        let Some(path) = &self.scenario else { return Ok(None) };
        let scenario = self.table.iter().try_fold(Scenario::load(path)?, Scenario::with_table)?;
        scenario.with_overrides(&self.overrides).inspect(notices::watch).map(Some)
    }
}
