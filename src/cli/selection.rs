//! Which games to play: the arguments that every playing command shares.

use std::num::NonZeroUsize;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use mazesim::formats::output::csv::Labels;
use mazesim::text::{grouped, printable, whole_number};
use mazesim::{BotSpec, Difficulty, Error, Job, Result, Rules, SEED_LIMIT, Scenario, Seed};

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
}

fn seconds(text: &str) -> Result<Duration, String> {
    let time = text.trim().parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or_else(|| "it must be a number of seconds above 0".to_owned())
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
    /// Loads and checks everything, with a command's own defaults for the bots and the number of games.
    pub fn plan(&self, default_bots: &[&str], default_games: u64) -> Result<Plan> {
        self.plan_for(self.load()?, default_bots, default_games)
    }

    /// The scenario as it is named, without the table and the overrides.
    pub fn load(&self) -> Result<Scenario> {
        Scenario::load(self.scenario.as_deref().unwrap_or("classic".as_ref()))
    }

    /// As [`plan`](Self::plan), for a scenario that is already loaded.
    pub fn plan_for(&self, scenario: Scenario, default_bots: &[&str], default_games: u64) -> Result<Plan> {
        let scenario = self.table.iter().try_fold(scenario, Scenario::with_table)?;
        self.choose_from(scenario.with_overrides(&self.overrides)?, default_bots, default_games)
    }

    /// As [`plan_for`](Self::plan_for), for a scenario that has its table and overrides already.
    pub fn choose_from(&self, scenario: Scenario, default_bots: &[&str], default_games: u64) -> Result<Plan> {
        let named =
            self.difficulties.iter().map(|name| scenario.difficulty(name)).collect::<Result<Vec<_>>>()?;
        let chosen = scenario.difficulties().iter().filter(|known| named.is_empty() || named.contains(known));
        let difficulties = chosen.map(|difficulty| Ok((difficulty.clone(), scenario.rules(difficulty)?)));
        let difficulties = difficulties.collect::<Result<_>>()?;
        Ok(Plan { difficulties, bots: self.bots(default_bots)?, seeds: self.seeds(default_games)?, scenario })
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
        let mut plan = self.plan(&[default_bot], 1)?;
        plan.difficulties.truncate(1);
        Ok(plan)
    }

    fn bots(&self, defaults: &[&str]) -> Result<Vec<BotSpec>> {
        let given: Vec<&str> = self.bots.iter().map(String::as_str).collect();
        let mut bots: Vec<BotSpec> = Vec::new();
        for text in if given.is_empty() { defaults } else { &given } {
            let mut bot = BotSpec::from_command_line(text)?;
            if let Some(timeout) = self.bot_timeout {
                bot = bot.with_timeout(timeout)?;
            }
            if bots.iter().all(|earlier| earlier.label() != bot.label()) {
                bots.push(bot);
            }
        }
        Ok(bots)
    }

    fn seeds(&self, default_games: u64) -> Result<Range<Seed>> {
        let seeds = self.seed..self.seed + self.games.unwrap_or(default_games);
        if seeds.end > SEED_LIMIT {
            let cause = format!("the last seed would be {}", grouped(seeds.end - 1));
            let help = format!("lower --seed or --games: seeds stay below {}", grouped(SEED_LIMIT));
            return Err(Error::input(cause).help(help));
        }
        Ok(seeds)
    }
}

/// A selection, loaded and checked.
pub struct Plan {
    pub scenario: Scenario,
    /// The chosen difficulties, in the scenario's order.
    pub difficulties: Vec<(Difficulty, Arc<Rules>)>,
    pub bots: Vec<BotSpec>,
    pub seeds: Range<Seed>,
}

/// The games behind one row of a summary.
#[derive(Clone)]
pub struct Group {
    pub labels: Labels,
    pub job: Job,
}

impl Plan {
    /// The chosen difficulties without their rules.
    pub fn chosen(&self) -> Vec<Difficulty> {
        self.difficulties.iter().map(|(difficulty, _)| difficulty.clone()).collect()
    }

    /// A group for each difficulty and bot, in the order of their rows.
    pub fn groups(&self) -> Vec<Group> {
        let group = |(difficulty, rules): &(Difficulty, Arc<Rules>), bot: &BotSpec| Group {
            labels: Labels {
                scenario: self.scenario.name().to_owned(),
                difficulty: difficulty.name.clone(),
                bot: bot.label().to_owned(),
                more: Vec::new(),
            },
            job: Job::new(rules.clone(), bot.clone(), self.seeds.clone()),
        };
        self.difficulties.iter().flat_map(|row| self.bots.iter().map(move |bot| group(row, bot))).collect()
    }

    /// The files that were read, which no output may overwrite.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let scripts = self.bots.iter().filter_map(|bot| bot.script_path().map(PathBuf::from));
        scripts.chain(self.scenario.files()).collect()
    }

    /// The scenario, its overrides and the seeds, in a line.
    pub fn heading(&self) -> String {
        format!("{}, {}", self.title(), self.seeds_in_words())
    }

    /// The scenario, its table and its overrides.
    pub fn title(&self) -> String {
        let table = self.scenario.table_path().map(|path| format!(" with {}", path.display()));
        let overrides = self.scenario.overrides().iter().map(|(key, value)| format!(" {key}={value}"));
        let changes: String = table.into_iter().chain(overrides).collect();
        printable(&format!("{}{changes}", self.scenario.name())).into_owned()
    }

    pub fn seeds_in_words(&self) -> String {
        match self.seeds.end - self.seeds.start {
            1 => format!("seed {}", self.seeds.start),
            _ => format!("seeds {} to {}", self.seeds.start, self.seeds.end - 1),
        }
    }
}
