//! `mazesim list`

use clap::ValueEnum;
use mazesim::bots::BUILT_IN;
use mazesim::text::grouped;
use mazesim::{Key, Result, Scenario};

use super::Status;
use super::outputs::Outputs;
use super::table::Table;

/// List the bundled scenarios, the bots and the settings
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mazesim list settings")]
pub struct Args {
    /// What to list [default: all three]
    #[arg(ignore_case = true)]
    topic: Option<Topic>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Topic {
    Scenarios,
    Bots,
    Settings,
}

impl Args {
    pub fn execute(self) -> Result<Status> {
        let chosen =
            Topic::value_variants().iter().filter(|&&topic| self.topic.is_none_or(|only| only == topic));
        let tables = chosen.map(|topic| match topic {
            Topic::Scenarios => scenarios().map(|table| table.to_string()),
            Topic::Bots => Ok(bots().to_string()),
            Topic::Settings => Ok(settings().to_string()),
        });
        Outputs::sparing([]).say(tables.collect::<Result<Vec<_>>>()?.join("\n\n"))?;
        Ok(Status::Success)
    }
}

fn scenarios() -> Result<Table> {
    let mut table = Table::new(3, ["scenario", "difficulties", "what it is"]);
    for name in Scenario::bundled_names() {
        let scenario = Scenario::load(name)?;
        let difficulties: Vec<&str> =
            scenario.difficulties().iter().map(|difficulty| &*difficulty.name).collect();
        table.row([name, &difficulties.join(", "), scenario.description()]);
    }
    Ok(table)
}

fn bots() -> Table {
    let mut table = Table::new(2, ["bot", "how it plays"]);
    for kind in BUILT_IN {
        table.row([kind.name, kind.about]);
        for parameter in kind.parameters {
            let about = format!("{} ({} to {})", parameter.about, parameter.low, grouped(parameter.high));
            table.row([format!("  {}={}", parameter.name, parameter.default), about]);
        }
    }
    table.row(["script:FILE", "plays the file's moves, then waits"]);
    table.row(["exec:COMMAND", "asks an outside program, in JSON Lines"]);
    table
}

fn settings() -> Table {
    let mut table = Table::new(4, ["setting", "default", "values", "meaning"]);
    for key in Key::ALL {
        table.row([key.name(), key.default_text(), &key.domain().to_string(), key.meaning()]);
    }
    table
}
