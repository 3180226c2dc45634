//! Which games to play: the arguments that every playing command shares.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use mazesim::analyses::Plan;
use mazesim::text::{grouped, whole_number};
use mazesim::{BotSpec, Error, Result, SEED_LIMIT, Scenario, Seed};

use super::notices;

#[derive(clap::Args)]
#[command(next_help_heading = "Which games")]
pub struct Selection {
    /// A scenario file, a bundled scenario's name, or a level file [default: classic]
    #[arg(help_heading = None::<&str>)]
    pub scenario: Option<PathBuf>,
    /// Take the difficulties from a spreadsheet: a row a difficulty, and a column a setting
    #[arg(long, value_name = "FILE.csv")]
    pub table: Option<PathBuf>,
    /// Play only this difficulty; may be repeated
    #[arg(short, long = "difficulty", value_name = "NAME")]
    pub difficulties: Vec<String>,
    /// Who plays: NAME, NAME:KEY=VALUE,..., script:FILE or exec:COMMAND; may be repeated
    #[arg(short, long = "bot", value_name = "SPEC")]
    pub bots: Vec<String>,
    /// Override a setting in every difficulty (see `mazesim list settings`); may be repeated
    #[arg(long = "set", value_name = "KEY=VALUE")]
    pub overrides: Vec<String>,
    /// How many games for each difficulty and bot
    #[arg(short = 'n', long, value_name = "N", value_parser = game_count)]
    pub games: Option<u64>,
    /// The first seed
    #[arg(long, value_name = "FIRST", default_value = "0", value_parser = seed)]
    pub seed: Seed,
    /// How many threads play [default: one for each core]
    #[arg(short = 'j', long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
    /// How long an exec: bot may take over one answer [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub bot_timeout: Option<Duration>,
    /// What the command is going to vary or change, as `KEY=VALUES`.
    #[arg(skip)]
    pub varied: Vec<String>,
}

fn seconds(text: &str) -> Result<Duration, String> {
    let time = text.trim().parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or_else(|| "it must be a number of seconds above 0".to_owned())
}

/// Reads an argument that may be any whole number.
pub fn count(text: &str) -> Result<u64, &'static str> {
    whole_number(text).ok_or("it must be a whole number")
}

fn game_count(text: &str) -> Result<u64, String> {
    let allowed = whole_number(text).filter(|games| (1..=SEED_LIMIT).contains(games));
    allowed.ok_or_else(|| format!("it must be a whole number from 1 to {}", grouped(SEED_LIMIT)))
}

fn seed(text: &str) -> Result<Seed, String> {
    let allowed = whole_number(text).filter(|&seed| seed < SEED_LIMIT);
    allowed.ok_or_else(|| format!("it must be a whole number below {}", grouped(SEED_LIMIT)))
}

impl Selection {
    /// Loads and checks everything, with a command's own default for the number of games.
    pub fn plan(&self, default_games: u64) -> Result<Plan> {
        self.draft_plan(default_games).inspect(|plan| notices::check_boards(&plan.rule_sets(), &plan.seeds))
    }

    /// The same without a look at its boards, for a command that goes on to change them.
    pub fn draft_plan(&self, default_games: u64) -> Result<Plan> {
        let seeds = self.seed..self.seed + self.games.unwrap_or(default_games);
        let mut plan = Plan::new(self.load(None, None)?, &self.difficulties, seeds)?;
        notices::say();
        for text in &self.bots {
            let bot = BotSpec::from_command_line(text)?;
            plan = plan.with_bot(self.bot_timeout.into_iter().try_fold(bot, BotSpec::with_timeout)?);
        }
        Ok(plan)
    }

    /// The scenario, or `other` in its place, with the table, then any further one, and the overrides.
    pub fn load(&self, other: Option<&Path>, further_table: Option<&Path>) -> Result<Scenario> {
        let scenario = Scenario::load(other.or(self.scenario.as_deref()).unwrap_or("classic".as_ref()))?;
        let mut tables = self.table.as_deref().into_iter().chain(further_table);
        tables
            .try_fold(scenario, Scenario::with_table)?
            .awaiting(&self.varied)
            .with_overrides(&self.overrides)
            .inspect(notices::watch)
    }

    /// For commands that play one game: the first difficulty unless one is named.
    pub fn one_game(&self, default_bot: &str) -> Result<Plan> {
        for (flag, count) in [
            ("--difficulty", self.difficulties.len() as u64),
            ("--bot", self.bots.len() as u64),
            ("--games", self.games.unwrap_or(1)),
        ] {
            if count > 1 {
                let cause = format!("this command plays one game, but {flag} asks for {count}");
                return Err(Error::input(cause).help("choose the game with --difficulty, --bot and --seed"));
            }
        }
        let mut plan = self.draft_plan(1)?.or_bots(&[default_bot])?;
        plan.difficulties.truncate(1);
        notices::check_boards(&plan.rule_sets(), &plan.seeds);
        Ok(plan)
    }
}
