//! `mazesim play`

mod keyboard;
mod menu;
mod round;
mod session;
#[cfg(test)]
mod tests;
mod traces;

use std::path::PathBuf;

use mazesim::present::outputs::Outputs;
use mazesim::{Error, Result};

use self::session::Session;
use super::selection::Selection;
use super::{Status, interrupt, screen};

/// Play the game yourself, in the terminal
///
/// Reach G with the arrow keys or WASD. Space pauses, m chooses another difficulty or seed, and q quits.
#[derive(clap::Args)]
#[command(mut_arg("difficulties", |arg| arg.help("The difficulty to begin with [default: the scenario's first]")))]
#[command(mut_arg("seed", |arg| arg.value_name("SEED").help("The seed to begin with")))]
#[command(mut_arg("bots", |arg| arg.hide(true)), mut_arg("bot_timeout", |arg| arg.hide(true)))]
#[command(mut_arg("games", |arg| arg.hide(true)), mut_arg("threads", |arg| arg.hide(true)))]
#[command(after_help = "Example:\n  mazesim play classic --difficulty normal --seed 42 --save moves.txt")]
pub struct Args {
    /// On leaving, write the moves of your last game as a script for `replay --bot script:FILE`
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// On leaving, add every game that you moved in to this file of traces, for `replay`, `fit` and `verify`
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Your name in those traces
    #[arg(long, value_name = "NAME", requires = "trace")]
    player: Option<String>,
    #[command(flatten)]
    selection: Selection,
}

impl Args {
    pub fn execute(self) -> Result<Status> {
        if !self.selection.bots.is_empty() {
            return Err(Error::input("`play` takes no --bot: you are the player")
                .help("watch a bot with `mazesim replay --bot SPEC`"));
        }
        let plan = self.selection.one_game("idle")?;
        let mut outputs = Outputs::protecting(plan.inputs());
        let file = outputs.open("--save", self.save.as_deref())?;
        let trace = outputs.open("--trace", self.trace.as_deref())?;
        trace.iter().try_for_each(|file| traces::check_earlier_games(file.path()))?;
        if !screen::is_available() {
            return Err(Error::input("`play` needs a terminal for both its input and its output").help(
                "run it without a pipe or redirection; `mazesim replay --bot script:FILE` needs none",
            ));
        }
        let mut session =
            Session::new(&plan.scenario, &plan.difficulties[0].0, plan.seeds.start, PathBuf::new())?;
        // The moves are worth keeping even if the screen was interrupted or has failed.
        let _listener = interrupt::Listener::new();
        let shown = screen::show(&mut session);
        let (rounds, mut saved) = session.finish();
        let round = rounds.last().expect("a session has a round");
        if let Some(file) = trace {
            saved.push(traces::add(file, &rounds, self.player.as_deref())?);
        }
        if let Some(mut file) = file {
            let path = file.path().to_owned();
            file.put(round.script_file(&path))?;
            file.commit()?;
            saved.push(round.saved_note(&path));
        }
        [round.summary()].iter().chain(&saved).try_for_each(|line| outputs.say(line))?;
        shown.map(|()| Status::Success)
    }
}
