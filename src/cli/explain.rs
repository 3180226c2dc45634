//! `mazesim explain`

use std::path::{Path, PathBuf};

use mazesim::analyses::{ExplainOptions, Explanation, TraceReview};
use mazesim::analysis::explain::REACTION_MS;
use mazesim::formats::trace::is_trace;
use mazesim::present::results::explain::MendedFile;
use mazesim::{Difficulty, Error, Result, Tick};

use super::Status;
use super::delivery::{OUTPUT, ReportArgs};
use super::given_seed::SeedIsGiven;
use super::selection::Selection;

/// Say why a level is hard and what mends it, or whether a trace's hits could have been avoided
///
/// Of a level, or of a scenario's --seed: where hearts are lost, what each NPC costs, the routes, and the share
/// of hits that nobody could have seen coming. If no edits reach --target, the exit status is 1 and no level is
/// written. Of a trace: each hit's NPC, the last chance to avoid it, and whether it could be known by then.
#[derive(clap::Args)]
#[command(mut_arg("scenario", |arg| arg.help("A level, a scenario, or a trace (.jsonl, or - for standard input) [default: classic]")))]
#[command(mut_arg("difficulties", |arg| arg.help("The difficulty to explain [default: the first]")))]
#[command(mut_arg("bots", |arg| arg.help("Who plays [default: the scenario's tuned_for, or else people]")))]
#[command(mut_arg("games", |arg| arg.help("The games behind each win rate [default: 4,000, or fewer of long ones]")))]
#[command(mut_arg("seed", |arg| arg.value_name("N").hide_default_value(true)
    .help("Explain this seed's layout [default: 0, but a level that marks its NPCs is played as `run` does]")))]
#[command(mut_arg("summary", |arg| arg.help("Write a CSV row for each NPC or, of a trace, for each hit")))]
#[command(after_help = "Examples:\n  \
    mazesim explain classic -d normal --seed 7 --target 65% --out mended.toml --html why.html\n  \
    mazesim explain game.jsonl --reaction-ms 250")]
pub struct Args {
    /// Find the fewest edits that bring the win rate within 3 points of this, given as 0.65 or 65%
    #[arg(long, value_name = "RATE", value_parser = rate)]
    target: Option<f64>,
    /// The reaction time for which hits are judged
    #[arg(long, value_name = "MS", default_value_t = REACTION_MS)]
    reaction_ms: Tick,
    #[command(flatten)]
    seed_is_given: SeedIsGiven,
    #[command(flatten)]
    selection: Selection,
    /// Write the level with the best edits, as a scenario
    #[arg(short, long, value_name = "FILE.toml", requires = "target", help_heading = OUTPUT)]
    out: Option<PathBuf>,
    #[command(flatten)]
    report: ReportArgs,
}

fn rate(text: &str) -> Result<f64, &'static str> {
    Difficulty::parse_rate(text).map_err(|_| "it must be a fraction such as 0.65, or 65%")
}

impl Args {
    pub fn execute(self) -> Result<Status> {
        if let Some(path) = self.selection.scenario.as_deref().filter(|path| is_trace(path)) {
            return self.review(path);
        }
        let plan = self.selection.plan(1)?;
        let mut options = ExplainOptions::default();
        (options.seed, options.games) =
            (self.seed_is_given.0.then_some(self.selection.seed), self.selection.games);
        (options.target, options.reaction_ms) = (self.target, self.reaction_ms);
        let mut delivery = self.report.open(plan.inputs())?;
        let out = MendedFile::open(&mut delivery.outputs, self.out.as_deref())?;
        let explanation =
            delivery.play(self.selection.threads, |context| Explanation::play(plan, &options, context))?;
        (delivery.files, delivery.remarks) = out.fill(&explanation)?;
        delivery.finish(&explanation)
    }

    fn review(&self, path: &Path) -> Result<Status> {
        let Selection { table, difficulties, bots, overrides, games, threads, .. } = &self.selection;
        let flags = [
            ("--target", self.target.is_some()),
            ("--table", table.is_some()),
            ("--difficulty", !difficulties.is_empty()),
            ("--bot", !bots.is_empty()),
            ("--set", !overrides.is_empty()),
            ("--games", games.is_some()),
            ("--seed", self.seed_is_given.0),
        ];
        if let Some((flag, _)) = flags.iter().find(|(_, is_given)| *is_given) {
            return Err(Error::input(format!(
                "{flag} does not apply to a trace, whose games are played already"
            ))
            .help("leave it out, or explain a scenario"));
        }
        let mut delivery = self.report.open(Vec::from_iter((path != "-").then(|| path.to_owned())))?;
        let review = delivery.play(*threads, |context| TraceReview::play(path, self.reaction_ms, context))?;
        delivery.finish(&review)
    }
}
