//! The command line that shows a game again.

use std::path::Path;
use std::time::Duration;

use super::Scenario;
use crate::game::rng::Seed;
use crate::game::rules::Settings;
use crate::text::shell_word;

/// How to watch the games of one difficulty and bot from a shell.
///
/// ```
/// use mazesim::{Scenario, Settings, formats::scenario::ReplayCommand};
///
/// let scenario = Scenario::load("classic")?.with_overrides(["npc.count=5"])?;
/// let command = ReplayCommand::new(&scenario, "hard", "script:my moves", &Settings::parse(["npc.sight=1"])?);
/// assert_eq!(
///     command.for_seed(7),
///     "mazesim replay classic --difficulty hard --bot 'script:my moves' --seed 7 \
///      --set npc.count=5 --set npc.sight=1"
/// );
/// # Ok::<(), mazesim::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct ReplayCommand {
    before_seed: String,
    after_seed: String,
}

impl ReplayCommand {
    /// Names the scenario with its table and overrides. `bot` is a spec, and `changes` go on top of the overrides.
    pub fn new(scenario: &Scenario, difficulty: &str, bot: &str, changes: &Settings) -> Self {
        let source = scenario.path().map_or_else(|| scenario.name().to_owned(), operand);
        let table = scenario.table_path().map(|path| option("--table", &operand(path))).unwrap_or_default();
        let game = option("--difficulty", difficulty) + &option("--bot", bot);
        let settings = scenario.overrides_for_replay(difficulty, changes);
        Self {
            before_seed: format!("mazesim replay {}{table}{game}", shell_word(&source)),
            after_seed: settings
                .iter()
                .map(|(key, value)| option("--set", &format!("{key}={value}")))
                .collect(),
        }
    }

    /// Gives an outside bot this long for each answer, if not the default.
    pub(crate) fn with_bot_timeout(mut self, timeout: Option<Duration>) -> Self {
        self.before_seed.extend(timeout.map(|time| option("--bot-timeout", &time.as_secs_f64().to_string())));
        self
    }

    /// The command for one reroll of a seed's layout.
    pub fn for_reroll(&self, seed: Seed, reroll: u64) -> String {
        format!("{} --seed {seed} --reroll {reroll}{}", self.before_seed, self.after_seed)
    }

    /// The command for one game.
    pub fn for_seed(&self, seed: Seed) -> String {
        format!("{} --seed {seed}{}", self.before_seed, self.after_seed)
    }
}

/// A path that cannot be taken for a flag.
fn operand(path: &Path) -> String {
    let path = path.to_string_lossy();
    format!("{}{path}", if path.starts_with('-') { "./" } else { "" })
}

fn option(flag: &str, value: &str) -> String {
    format!(" {flag}{}{}", if value.starts_with('-') { '=' } else { ' ' }, shell_word(value))
}
