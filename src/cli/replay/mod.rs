//! `mazesim replay`

mod account;
mod saved;
#[cfg(test)]
mod tests;
mod viewer;

use std::num::NonZeroU64;
use std::path::PathBuf;

use mazesim::analyses::Plan;
use mazesim::formats::output::OutputFile;
use mazesim::formats::trace::{self, TraceWriter};
use mazesim::game::replay::Recording;
use mazesim::present::html::replay_page;
use mazesim::present::outputs::Outputs;
use mazesim::text::{counted, printable, seconds};
use mazesim::{BotSpec, Detail, Difficulty, Error, GameResult, Result, Scenario, Seat, Seed};

use self::account::Account;
use self::viewer::{FASTEST, SLOWEST, Viewer};
use super::delivery::command_line;
use super::progress::spin;
use super::selection::{Selection, count};
use super::{Status, screen};

const PLAYING: &str = "playing the game";

/// Watch one game, or save it as a trace or a web page
///
/// In a terminal the game is animated: space pauses, left and right step, up and down change the speed.
/// Elsewhere it is printed as a board and a short account. The bot is astar unless one is named.
#[derive(clap::Args)]
#[command(mut_arg("scenario", |arg| {
    arg.help("A scenario file, a bundled scenario's name, a level file, or a saved trace (- is standard input) [default: classic]")
}))]
#[command(mut_arg("difficulties", |arg| arg.help("The difficulty [default: the scenario's first]")))]
#[command(mut_arg("bots", |arg| arg.help("Who plays: NAME, NAME:KEY=VALUE,..., script:FILE or exec:COMMAND")))]
#[command(mut_arg("seed", |arg| arg.value_name("SEED").help("The game's seed")))]
#[command(mut_arg("games", |arg| arg.hide(true)), mut_arg("threads", |arg| arg.hide(true)))]
#[command(after_help = "Example:\n  mazesim replay classic --difficulty hard --seed 42")]
pub struct Args {
    /// Play the seed's layout with other wanders and another player, as `seeds` does; 0 is the seed's own game
    #[arg(long, value_name = "K", default_value = "0", value_parser = count)]
    reroll: u64,
    /// Which game of a saved trace, from 1 [default: the first]
    #[arg(long, value_name = "N")]
    game: Option<NonZeroU64>,
    /// List the games of a saved trace
    #[arg(long, conflicts_with_all = ["game", "trace", "html"])]
    list: bool,
    /// Write every event as JSON Lines (- is standard output)
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Write a page that plays the game offline
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print the board and the account, even in a terminal
    #[arg(long)]
    text: bool,
    /// Begin the animation at this many times real time
    #[arg(long, value_name = "FACTOR", default_value = "1", value_parser = speed)]
    speed: f64,
    #[command(flatten)]
    selection: Selection,
}

fn speed(text: &str) -> Result<f64, String> {
    let allowed =
        text.trim_end_matches(['x', '×']).parse().ok().filter(|speed| (SLOWEST..=FASTEST).contains(speed));
    allowed.ok_or_else(|| format!("it must be a number from {SLOWEST} to {FASTEST}"))
}

/// Where a game comes from.
enum Source {
    Trace(PathBuf),
    Bot(Box<Plan>),
}

/// What is left to say once a game has been shown or written.
struct Closing {
    title: Vec<String>,
    result: GameResult,
    account: Option<String>,
    failure: Option<Error>,
}

impl Args {
    pub fn execute(self) -> Result<Status> {
        let source = self.source()?;
        let mut outputs = Outputs::protecting(match &source {
            Source::Trace(path) => Vec::from_iter((path != "-").then(|| path.clone())),
            Source::Bot(plan) => plan.inputs(),
        });
        let trace = outputs.open("--trace", self.trace.as_deref())?;
        let html = outputs.open("--html", self.html.as_deref())?;
        let Closing { title, result, account, failure } = match &source {
            Source::Trace(path) if self.list => return saved::list(path, &outputs).map(|()| Status::Success),
            Source::Bot(plan) if !self.needs_recording() => {
                spin(PLAYING, || stream(plan, self.reroll, trace))?
            }
            _ => self.record(&source, trace, html)?,
        };
        outputs.say(format_args!("{}: {}", printable(&title.join(", ")), summary(result)))?;
        account.iter().try_for_each(|account| outputs.say(format_args!("\n{account}")))?;
        failure.map_or(Ok(Status::Success), Err)
    }

    fn source(&self) -> Result<Source> {
        let Selection { scenario, table, difficulties, bots, overrides, games, seed, .. } = &self.selection;
        let Some(path) = scenario.as_deref().filter(|path| trace::is_trace(path)) else {
            if self.game.is_some() || self.list {
                return Err(Error::input("--game and --list are for a saved trace, and none is named")
                    .help("name a file that ends in .jsonl, or choose a bot's game with --seed"));
            }
            return Ok(Source::Bot(self.selection.one_game("astar")?.into()));
        };
        let choices = [
            ("--table", table.is_some()),
            ("--difficulty", !difficulties.is_empty()),
            ("--bot", !bots.is_empty()),
            ("--set", !overrides.is_empty()),
            ("--games", games.is_some_and(|games| games > 1)),
            ("--seed", *seed != 0),
            ("--reroll", self.reroll != 0),
        ];
        match choices.into_iter().find(|&(_, is_given)| is_given) {
            None => Ok(Source::Trace(path.to_owned())),
            Some((flag, _)) => {
                Err(Error::input(format!("{flag} cannot change the saved game {}", path.display()))
                    .help(format!("leave {flag} out: --game N chooses among saved games")))
            }
        }
    }

    fn writes_files(&self) -> bool {
        self.trace.is_some() || self.html.is_some()
    }

    fn animates(&self) -> bool {
        !self.text && !self.writes_files() && screen::is_available()
    }

    fn needs_recording(&self) -> bool {
        self.animates() || self.html.is_some() || (self.text && self.trace.is_some())
    }

    /// Holds the whole game in memory, as seeking in it needs.
    fn record(
        &self,
        source: &Source,
        mut trace: Option<OutputFile>,
        mut html: Option<OutputFile>,
    ) -> Result<Closing> {
        let (recording, title) = match source {
            Source::Trace(path) => saved::open(path, self.game)?,
            Source::Bot(plan) => {
                let (difficulty, rules) = &plan.difficulties[0];
                let recording = spin(PLAYING, || {
                    Recording::watch_reroll(rules, &plan.bots[0], plan.seeds.start, self.reroll)
                })?;
                (recording.at_difficulty(&difficulty.name), title_of_plan(plan, self.reroll))
            }
        };
        if let Some(file) = &mut trace {
            file.write_with(|out| trace::write(&recording, out))?;
        }
        if let Some(file) = &mut html {
            file.put(replay_page(&recording, &title, &command_line())?)?;
        }
        OutputFile::commit_all(trace.into_iter().chain(html))?;
        let result = recording.result();
        let mut account = None;
        if self.animates() {
            screen::show(&mut Viewer::new(&recording, title.clone(), self.speed))?;
        } else if self.text || !self.writes_files() {
            account = Some(Account::of(&recording).text(recording.rules(), recording.board(), result));
        }
        Ok(Closing { title, result, account, failure: recording.failure().cloned() })
    }
}

/// Writes the trace, or else gathers the account, as the game goes. So the game may be of any length.
fn stream(plan: &Plan, reroll: u64, trace: Option<OutputFile>) -> Result<Closing> {
    let ((difficulty, rules), seed) = (&plan.difficulties[0], plan.seeds.start);
    let mut seat = Seat::new(rules.clone(), &plan.bots[0]);
    seat.hold_layout(Some(seed));
    let (result, account) = match trace {
        Some(mut file) => {
            let result = file.write_with(|out| {
                let mut trace =
                    TraceWriter::new(out, seed).rerolled(reroll).at_difficulty(Some(&difficulty.name));
                let result = seat.watch(reroll, Detail::Everything, &mut trace);
                trace.finish().map(|()| result)
            })??;
            file.commit()?;
            (result, None)
        }
        None => {
            let mut account = Account::default();
            let result = seat.watch(reroll, Detail::Player, &mut account)?;
            (result, Some(account.text(rules, seat.game().board(), result)))
        }
    };
    Ok(Closing { title: title_of_plan(plan, reroll), result, account, failure: seat.failure().cloned() })
}

fn title_of_plan(plan: &Plan, reroll: u64) -> Vec<String> {
    let mut parts = title(&plan.scenario, &plan.difficulties[0].0, plan.seeds.start, Some(&plan.bots[0]));
    if reroll > 0 {
        parts[1] += &format!(", reroll {reroll}");
    }
    parts
}

/// Which game it is, in parts, the most telling first.
pub(super) fn title(
    scenario: &Scenario,
    difficulty: &Difficulty,
    seed: Seed,
    bot: Option<&BotSpec>,
) -> Vec<String> {
    let game =
        [scenario.name().to_owned(), format!("seed {seed}"), format!("difficulty {}", difficulty.name)];
    let table = scenario.table_path().map(|path| format!("table {}", path.display()));
    let overrides = scenario.overrides().iter().map(|(key, value)| format!("{key}={value}"));
    game.into_iter()
        .chain(bot.map(|bot| format!("bot {}", bot.title())))
        .chain(table)
        .chain(overrides)
        .collect()
}

/// A game's result in a line.
pub(super) fn summary(result: GameResult) -> String {
    format!(
        "{} at {}, with {}, {} and {} left",
        result.outcome,
        seconds(result.time_ms),
        counted(result.steps, "step"),
        counted(result.chases, "chase"),
        counted(result.hearts.into(), "heart"),
    )
}
