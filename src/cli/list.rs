//! `mazesim list`

use clap::ValueEnum;
use mazesim::Result;
use mazesim::present::outputs::Outputs;
use mazesim::present::results::list;
use mazesim::present::terminal;

use super::Status;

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
                Topic::Scenarios => list::scenarios()?,
                Topic::Bots => list::bots(),
                Topic::Settings => list::settings(),
            };
            Ok(table.text(Some(terminal::width().unwrap_or(WIDTH).min(WIDTH))))
        });
        Outputs::protecting([]).say(tables.collect::<Result<Vec<_>>>()?.join("\n\n"))?;
        Ok(Status::Success)
    }
}
