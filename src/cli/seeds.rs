//! `mazesim seeds`

use std::path::PathBuf;

use mazesim::analyses::{Pick, Seeds, SeedsOptions};
use mazesim::present::results::seeds::PackFolder;
use mazesim::{Difficulty, Result};

use super::Status;
use super::delivery::{OUTPUT, ReportArgs};
use super::selection::{Selection, count};

const PACK: &str = "A pack of boards";

/// Rate each seed's layout by playing it many times, and pick boards for a campaign
///
/// A layout is a seed's board, spawns and periods. A reroll plays it again with other wanders and another player.
/// The bot is the one that the scenario was tuned for, or else people.
#[derive(clap::Args)]
#[command(mut_arg("games", |arg| arg.help("How many layouts to rate [default: 1000, or 30 for each board to pick]")))]
#[command(
    after_help = "Example:\n  mazesim seeds standard -d normal --pick 30 --from 90% --to 30% --out pack"
)]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    /// How many games on each layout [default: 200, or 100 with --pick]
    #[arg(long, value_name = "N", value_parser = count, help_heading = "Which games")]
    rerolls: Option<u64>,
    /// Pick this many boards, with evenly spaced win rates
    #[arg(long, value_name = "N", value_parser = count, requires_all = ["from", "to"], help_heading = PACK)]
    pick: Option<u64>,
    /// The first board's win rate, as 90% or 0.9
    #[arg(long, value_name = "RATE", requires = "pick", help_heading = PACK)]
    from: Option<String>,
    /// The last board's win rate
    #[arg(long, value_name = "RATE", requires = "pick", help_heading = PACK)]
    to: Option<String>,
    /// Write each board as a scenario with the trace of a win, and pack.csv and pack.json
    #[arg(long, value_name = "FOLDER", requires = "pick", help_heading = PACK)]
    out: Option<PathBuf>,
    /// Write a CSV row for each layout, with its win rate and its features
    #[arg(long, value_name = "FILE", help_heading = OUTPUT)]
    csv: Option<PathBuf>,
    #[command(flatten)]
    report: ReportArgs,
}

impl Args {
    pub fn execute(self) -> Result<Status> {
        let mut options = SeedsOptions::default();
        options.rerolls = self.rerolls;
        if let (Some(boards), Some(from), Some(to)) = (self.pick, &self.from, &self.to) {
            options.pick =
                Some(Pick::new(boards, Difficulty::parse_rate(from)?, Difficulty::parse_rate(to)?)?);
        }
        let plan = self.selection.plan(options.usual_layouts())?.or_usual_bot()?;
        let folder = self.out.as_deref().map(PackFolder::create).transpose()?;
        let mut delivery = self.report.open(plan.inputs())?;
        let mut rows = delivery.outputs.open("--csv", self.csv.as_deref())?;
        let pack =
            folder.as_ref().zip(options.pick).map(|(folder, pick)| folder.open(&pick, &mut delivery.outputs));
        let pack = pack.transpose()?;
        let seeds = delivery.play(self.selection.threads, |context| Seeds::play(plan, &options, context))?;
        rows.iter_mut().try_for_each(|file| seeds.write_layouts(file))?;
        if let Some(pack) = pack {
            (delivery.files, delivery.remarks) = pack.fill(&seeds)?;
        }
        delivery.files.extend(rows);
        delivery.finish(&seeds)
    }
}
