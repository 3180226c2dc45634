//! `mazesim playtest`

use std::path::PathBuf;

use mazesim::present::html::Playtest;
use mazesim::present::outputs::Outputs;
use mazesim::text::{counted, grouped, printable};
use mazesim::{Error, Result};

use super::selection::Selection;
use super::{Status, remark};

/// Write a web page on which people play, and save their games for `fit`
///
/// The page is one file that works offline, so you can mail it or put it on any static host.
#[derive(clap::Args)]
#[command(mut_arg("difficulties", |arg| arg.help("Offer only this difficulty; may be repeated")))]
#[command(mut_arg("games", |arg| arg.help("How many games each tester is led through [default: 15, or each board of a pack]")))]
#[command(mut_arg("bots", |arg| arg.hide(true)), mut_arg("bot_timeout", |arg| arg.hide(true)))]
#[command(mut_arg("seed", |arg| arg.hide(true)), mut_arg("threads", |arg| arg.hide(true)))]
#[command(after_help = "Example:\n  mazesim playtest standard --out playtest.html")]
pub struct Args {
    /// The page to write (- is standard output)
    #[arg(long, alias = "html", value_name = "FILE.html")]
    out: PathBuf,
    /// Don't draw the NPCs' sight, routes and patrols, if your own game doesn't show them
    #[arg(long)]
    no_hints: bool,
    #[command(flatten)]
    selection: Selection,
}

impl Args {
    pub fn execute(self) -> Result<Status> {
        if !self.selection.bots.is_empty() {
            return Err(Error::input("`playtest` takes no --bot: people are the players")
                .help("watch a bot with `mazesim replay --bot SPEC --html FILE`"));
        }
        if self.selection.seed != 0 {
            return Err(Error::input("`playtest` takes no --seed: each tester gets other seeds")
                .help(format!("to open one seed, add #seed={} to the page's address", self.selection.seed)));
        }
        let plan = self.selection.plan(15)?;
        let (scenario, difficulties) = (&plan.scenario, &plan.difficulties);
        let each_once = scenario.is_pack() && self.selection.games.is_none();
        let games = if each_once { difficulties.len() as u64 } else { plan.games() };
        let mut outputs = Outputs::protecting(plan.inputs());
        let mut file = outputs.open("--out", Some(&self.out))?.expect("a path was given");
        let page = Playtest { scenario, difficulties, games, hints: !self.no_hints }.page()?;
        file.put(&page)?;
        file.commit()?;
        if !outputs.takes_stdout() {
            remark(format_args!(
                "Wrote {} ({} kB), with {} for each tester. Give the files that they send back to `mazesim fit`.",
                printable(&self.out.to_string_lossy()),
                grouped(page.len() as u64 / 1000),
                counted(games, "game"),
            ));
        }
        Ok(Status::Success)
    }
}
