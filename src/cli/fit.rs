//! `mazesim fit`

use std::num::NonZeroUsize;
use std::path::PathBuf;

use mazesim::Result;
use mazesim::analyses::{Evidence, Fit};
use mazesim::formats::output::OutputFile;
use mazesim::text::shell_word;

use super::delivery::{OUTPUT, ReportArgs};
use super::their_scenario::TheirScenario;
use super::{Status, notices};

/// Fit the bot `people` to your players' games
///
/// It reads traces, key logs (player,trial,board,t_ms,key) and results (difficulty,games,wins or
/// player,difficulty,outcome). Then `--bot people:file=FILE.toml` plays like those players in every command.
#[derive(clap::Args)]
#[command(mut_arg("summary", |arg| arg.help("Write a CSV row for each difficulty and each person")))]
#[command(mut_arg("html", |arg| arg.help("Write the report as one offline page")))]
#[command(mut_arg("scenario", |arg| arg.help("The scenario that was played, for files that hold only results")))]
#[command(after_help = "Examples:\n  mazesim fit ada.jsonl ben.jsonl --out friends.toml\n  \
    mazesim fit results.csv --scenario game.toml --out friends.toml")]
pub struct Args {
    /// Traces, key logs or results, in any mix (- is standard input)
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    scenario: TheirScenario,
    /// How many threads play [default: one for each core]
    #[arg(short = 'j', long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Write the fitted population
    #[arg(short, long, value_name = "FILE.toml", help_heading = OUTPUT)]
    out: Option<PathBuf>,
    #[command(flatten)]
    report: ReportArgs,
}

impl Args {
    pub fn execute(self) -> Result<Status> {
        let scenario = self.scenario.load()?;
        // The games come first, because a key log names further files that no output may overwrite.
        let evidence =
            Evidence::read(&self.files, scenario.as_ref(), &mazesim::Runner::new(Some(NonZeroUsize::MIN))?)?;
        notices::check_boards(&evidence.rule_sets(), &(0..1));
        let mut delivery = self.report.open(evidence.files.clone())?;
        let out = delivery.outputs.open("--out", self.out.as_deref())?;
        let fit = delivery.play(self.threads, |context| Fit::play(evidence, context))?;
        if let Some(mut file) = out {
            file.put(fit.toml())?;
            delivery.files.push(file);
        }
        delivery.remarks.extend(match &self.out {
            Some(path) if OutputFile::is_stdout(path) => None,
            Some(path) => Some(format!(
                "Play or tune for them with --bot {}.",
                shell_word(&format!("people:file={}", path.display()))
            )),
            None => Some("Keep the population with --out FILE.toml.".to_owned()),
        });
        delivery.finish(&fit)
    }
}
