//! `mazesim tune`

use std::path::PathBuf;

use mazesim::Result;
use mazesim::analyses::{Plan, Tune, TuneOptions};
use mazesim::analysis::balance::Tuner;
use mazesim::present::results::tune::TableFiles;

use super::delivery::{OUTPUT, ReportArgs};
use super::selection::Selection;
use super::stopping::points;
use super::{Status, notices};

/// Find the difficulty table nearest to yours that meets the target win rates
///
/// A target is met only if, on seeds that the search never saw, the whole interval lies within the tolerance.
/// If one is missed, the exit status is 1 and no table is written. The default bot is the one in the
/// scenario's tuned_for, or else `people`; without either, --check plays `average`.
#[derive(clap::Args)]
#[command(mut_arg("games", |arg| arg.help("Confirm with at least this many games [default: as many as it takes]")))]
#[command(mut_arg("difficulties", |arg| arg.help("Tune only this difficulty; may be repeated")))]
#[command(mut_arg("summary", |arg| arg.help("Write a CSV row for each difficulty")))]
#[command(after_help = "Example:\n  \
    mazesim tune standard --target easy=85% --target hard=0.3 --vary npc.count --vary npc.move_ms=200..900:10 \\\n    \
    --out tuned.toml")]
pub struct Args {
    /// A difficulty's win rate, as 0.65 or 65%; may be repeated [default: its target_win_rate]
    #[arg(long = "target", value_name = "NAME=RATE")]
    targets: Vec<String>,
    /// A setting that may move: KEY=LOW..HIGH[:STEP], KEY=A,B,C, or KEY alone for its usual bounds; may be
    /// repeated [default: npc.count, npc.move_ms, npc.chase_ms and npc.sight, or the kinds' if all NPCs have one]
    #[arg(long, value_name = "KEY[=VALUES]")]
    vary: Vec<String>,
    /// How far from its target a win rate may be, in points [default: 1, or 3 for a pack]
    #[arg(long, value_name = "POINTS", value_parser = points)]
    tolerance: Option<f64>,
    /// Allow a harder difficulty to be gentler than an easier one in a varied key
    #[arg(long)]
    unordered: bool,
    /// Change nothing, and exit with 1 if the present table is off target
    #[arg(long, conflicts_with_all = ["out", "export_browser"])]
    check: bool,
    #[command(flatten)]
    selection: Selection,
    /// Write the scenario with its comments (.toml), the table (.csv), or every setting (.json); may be repeated
    #[arg(short, long, value_name = "FILE", help_heading = OUTPUT)]
    out: Vec<PathBuf>,
    /// Write the table as JSON for the browser game: its three fields, and `npcCount`; only under its rules
    #[arg(long, value_name = "FILE", help_heading = OUTPUT)]
    export_browser: Option<PathBuf>,
    #[command(flatten)]
    report: ReportArgs,
}

impl Args {
    pub fn execute(mut self) -> Result<Status> {
        self.selection.varied.clone_from(&self.vary);
        let plan = self.selection.draft_plan(Tune::GAMES)?;
        let mut options = TuneOptions::default();
        options.targets = self.targets;
        options.vary = self.vary.iter().map(|text| text.parse()).collect::<Result<_>>()?;
        options.tolerance = self.tolerance.unwrap_or(plan.scenario.usual_tolerance());
        (options.unordered, options.check) = (self.unordered, self.check);
        if self.export_browser.is_some() {
            plan.scenario.check_fits_browser(&Tuner::new(&plan, &options)?.keys())?;
        }
        let mut delivery = self.report.open(plan.inputs())?;
        let tables = TableFiles::open(&mut delivery.outputs, &self.out, self.export_browser.as_deref())?;
        let mut tune =
            delivery.play(self.selection.threads, |context| Tune::play(plan, &options, context))?;
        let seeds = self.selection.seed..self.selection.seed + 1;
        if let Ok(tuned) = Plan::new(tune.tuning.scenario.clone(), &self.selection.difficulties, seeds) {
            notices::check_boards(&tuned.rule_sets(), &tuned.seeds);
        }
        delivery.files = tables.fill(&mut tune)?;
        delivery.finish(&tune)
    }
}
