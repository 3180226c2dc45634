//! `mazesim replay`

use std::path::PathBuf;

use mazesim::output::TraceWriter;
use mazesim::text::{counted, printable};
use mazesim::{Detail, Result, Seat};

use super::Status;
use super::outputs::Outputs;
use super::selection::Selection;
use super::table::seconds;

/// Play one game again
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mazesim replay classic --difficulty hard --seed 42 --trace game.jsonl")]
pub struct Args {
    /// Write every event as JSON Lines (- is standard output)
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    #[command(flatten)]
    selection: Selection,
}

impl Args {
    pub fn execute(self) -> Result<Status> {
        let plan = self.selection.one_game("astar")?;
        let ((difficulty, rules), bot, seed) = (&plan.difficulties[0], &plan.bots[0], plan.seeds.start);
        let mut outputs = Outputs::sparing(plan.inputs());
        let mut seat = Seat::new(rules.clone(), bot);
        let result = match outputs.open("--trace", self.trace.as_deref())? {
            None => seat.play(seed)?,
            Some(mut file) => {
                let result = file.write_with(|out| {
                    let mut trace = TraceWriter::new(out, seed);
                    let result = seat.watch(seed, Detail::Everything, &mut trace);
                    trace.finish().map(|()| result)
                })??;
                file.commit()?;
                result
            }
        };
        outputs.say(format_args!(
            "{}, difficulty {}, bot {}: {} at {}, with {}, {} and {} left",
            plan.heading(),
            printable(&difficulty.name),
            printable(&bot.title()),
            result.outcome,
            seconds(result.time_ms),
            counted(result.steps, "step"),
            counted(result.chases, "chase"),
            counted(result.hearts.into(), "heart"),
        ))?;
        Ok(Status::Success)
    }
}
