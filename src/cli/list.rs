//! `mazesim list`

use std::collections::HashSet;

use clap::ValueEnum;
use mazesim::bots::{BUILT_IN, Parameter};
use mazesim::text::grouped;
use mazesim::{Key, Result, Scenario};

use super::Status;
use super::outputs::Outputs;
use super::table::Table;

/// Prose is hard to read in longer lines.
const WIDTH: usize = 100;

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
        let tables = chosen.map(|topic| {
            let table = match topic {
                Topic::Scenarios => scenarios()?,
                Topic::Bots => bots(),
                Topic::Settings => settings(),
            };
            Ok(table.at_most(WIDTH).to_string())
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
    let mut explained = HashSet::new();
    for kind in BUILT_IN {
        table.row([kind.name, kind.about]);
        let (new, known): (Vec<&Parameter>, Vec<_>) =
            kind.parameters.iter().partition(|parameter| explained.insert((parameter.name, parameter.about)));
        let assignment = |parameter: &Parameter| format!("{}={}", parameter.name, parameter.default);
        for parameter in new {
            let (low, high) = (parameter.low, grouped(parameter.high));
            table.row(["", &format!("  {}: {} ({low} to {high})", assignment(parameter), parameter.about)]);
        }
        if !known.is_empty() {
            table
                .row(["", &format!("  {}", known.into_iter().map(assignment).collect::<Vec<_>>().join(","))]);
        }
    }
    table.row(["script:FILE", "plays the file's moves, then waits"]);
    table.row(["exec:COMMAND", "asks an outside program, in JSON Lines"]);
    table
}

fn settings() -> Table {
    let mut table = Table::new(2, ["setting", "meaning, values and default"]);
    for key in Key::ALL {
        table.row([key.name(), key.meaning()]);
        let default = match key.default_text() {
            "" => String::new(),
            text => format!("; default: {text}"),
        };
        table.row(["", &format!("  {}{default}", key.domain())]);
    }
    table
}
