//! Scenarios: settings with a table of difficulties, from a file or bundled, turned into validated rules.

mod bundled;
mod export;
mod rate;
mod replay_command;
mod rewrite;
mod table;
pub(crate) mod toml;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

pub use replay_command::ReplayCommand;

use crate::error::{Error, Result};
use crate::formats::level;
use crate::game::board::Level;
use crate::game::rules::{Key, Rules, Settings, Value};
use crate::text::{self, MIB};

/// The name of a difficulty's target, in every kind of file.
const TARGET: &str = "target_win_rate";
/// The heading above the difficulties' names in a table.
const NAME_COLUMN: &str = "difficulty";

/// One row of a difficulty table.
#[derive(Clone, Debug, PartialEq)]
pub struct Difficulty {
    /// Its name.
    pub name: String,
    /// The win rate that its designer wants, as a fraction.
    pub target_win_rate: Option<f64>,
    /// What it changes in the scenario.
    pub settings: Settings,
}

impl Difficulty {
    /// The name of the one difficulty of a scenario that lists none.
    const DEFAULT: &str = "default";

    /// A difficulty that changes nothing.
    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), target_win_rate: None, settings: Settings::default() }
    }

    /// Whether this is its name, in any letter case.
    pub fn is_named(&self, name: &str) -> bool {
        self.name.to_lowercase() == name.to_lowercase()
    }
}

/// The levels read so far, each with the settings that chose it.
type Levels = Vec<([Option<Value>; level::KEYS.len()], Arc<Level>)>;

/// Settings in three layers: the scenario's own, a difficulty's, and overrides.
///
/// ```
/// let scenario = mazesim::Scenario::from_toml("mine", "npc.sight = 3\n[difficulty.easy]\nnpc.count = 8")?;
/// let rules = scenario.with_overrides(["player.hearts=5"])?.first_rules()?;
/// assert_eq!((rules.sight, rules.npc_count, rules.hearts), (3, 8, 5));
/// # Ok::<(), mazesim::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scenario {
    name: String,
    path: Option<PathBuf>,
    table_path: Option<PathBuf>,
    text: String,
    base: Settings,
    difficulties: Vec<Difficulty>,
    overrides: Settings,
    levels: Arc<Mutex<Levels>>,
}

impl Scenario {
    const MAX_BYTES: u64 = 16 * MIB;
    /// A scenario has at most this many difficulties.
    pub const MAX_DIFFICULTIES: usize = 1000;

    /// Loads a bundled scenario by name, a TOML file, or a level file.
    pub fn load(source: impl AsRef<Path>) -> Result<Self> {
        let path = source.as_ref();
        let given = path.to_string_lossy();
        let mut built_in = bundled::ALL.iter().chain(bundled::SUITES);
        if let Some((name, text)) = built_in.find(|(name, _)| name.eq_ignore_ascii_case(&given)) {
            return Self::from_toml(name, text);
        }
        if path.extension().is_none() && path.components().count() <= 1 && !path.exists() {
            return Err(Error::unknown("scenario", &given, Self::bundled_names()));
        }
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let mut scenario = if path.extension().is_none_or(|extension| extension.eq_ignore_ascii_case("toml"))
        {
            Self::parse(&name, &text::read(path, Self::MAX_BYTES)?, Some(path))?
        } else {
            let mut scenario = Self::from_toml(&name, "")?;
            scenario.base.set(Key::File, &given, None)?;
            scenario
        };
        scenario.path = Some(path.to_owned());
        Ok(scenario)
    }

    /// Reads a scenario from TOML text. Level files are looked for in the working directory.
    pub fn from_toml(name: &str, text: &str) -> Result<Self> {
        Self::parse(name, text, None)
    }

    fn parse(name: &str, text: &str, path: Option<&Path>) -> Result<Self> {
        let (base, mut difficulties) = toml::read(text, path.unwrap_or(Path::new(name)))?;
        if difficulties.is_empty() {
            difficulties.push(Difficulty::new(Difficulty::DEFAULT));
        }
        let (path, table_path, overrides, levels) = Default::default();
        let (name, text) = (name.to_owned(), text.to_owned());
        Ok(Self { name, path, table_path, text, base, difficulties, overrides, levels })
    }

    /// The names of the scenarios that are built in.
    pub fn bundled_names() -> impl Iterator<Item = &'static str> {
        bundled::ALL.iter().map(|&(name, _)| name)
    }

    /// Overrides settings in every difficulty, with `KEY=VALUE` assignments.
    pub fn with_overrides(self, assignments: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self> {
        Ok(self.with_settings(&Settings::parse(assignments)?))
    }

    /// Overrides settings in every difficulty.
    #[must_use]
    pub fn with_settings(self, overrides: &Settings) -> Self {
        Self { overrides: self.overrides.with(overrides), ..self }
    }

    /// Takes the difficulties from a CSV file: a row a difficulty, and a column a key. A row that is named
    /// like one of the scenario's own keeps whatever the file leaves out.
    pub fn with_table(self, path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let difficulties = table::read(&text::read(path, Self::MAX_BYTES)?, path, &self)?;
        Ok(Self { difficulties, table_path: Some(path.to_owned()), ..self })
    }

    /// Replaces the difficulty of the same name, or adds one.
    #[must_use]
    pub fn with_difficulty(mut self, difficulty: Difficulty) -> Self {
        match self.difficulties.iter_mut().find(|known| known.is_named(&difficulty.name)) {
            Some(known) => *known = difficulty,
            None => self.difficulties.push(difficulty),
        }
        self
    }

    /// The CSV file that its difficulties came from, if any.
    pub fn table_path(&self) -> Option<&Path> {
        self.table_path.as_deref()
    }

    /// The bundled name, or the file's name without its ending.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The file that it was loaded from, unless it is bundled.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Its TOML, with comments and without overrides. It is empty for a level file.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The first line of its opening comment.
    pub fn description(&self) -> &str {
        self.text.lines().next().and_then(|line| line.strip_prefix('#')).unwrap_or("").trim()
    }

    /// What overrides its settings.
    pub fn overrides(&self) -> &Settings {
        &self.overrides
    }

    /// Its difficulties, in the file's order. There is at least one.
    pub fn difficulties(&self) -> &[Difficulty] {
        &self.difficulties
    }

    /// A difficulty by name, in any letter case.
    pub fn difficulty(&self, name: &str) -> Result<&Difficulty> {
        let known = self.difficulties.iter().find(|known| known.is_named(name));
        known.ok_or_else(|| {
            Error::unknown("difficulty", name, self.difficulties.iter().map(|known| &*known.name))
        })
    }

    /// The three layers for one difficulty, merged. Defaults are not filled in.
    pub fn settings(&self, difficulty: &Difficulty) -> Settings {
        Settings::default().with(&self.base).with(&difficulty.settings).with(&self.overrides)
    }

    /// A difficulty's rules.
    pub fn rules(&self, difficulty: &Difficulty) -> Result<Arc<Rules>> {
        self.resolve(&self.settings(difficulty))
    }

    /// The first difficulty's rules.
    pub fn first_rules(&self) -> Result<Arc<Rules>> {
        self.rules(&self.difficulties[0])
    }

    /// The rules of exactly these settings. Each level is read once, however many rules name it.
    pub fn resolve(&self, settings: &Settings) -> Result<Arc<Rules>> {
        let on_level = settings.get(Key::BoardKind) == Some(&Value::Word("file"));
        let level = on_level.then(|| self.level(settings)).transpose()?;
        Rules::new(settings, level).map(Arc::new)
    }

    fn level(&self, settings: &Settings) -> Result<Arc<Level>> {
        let choice = level::KEYS.map(|key| settings.get(key).cloned());
        let mut levels = self.levels.lock().expect("reading a level does not panic");
        if let Some((_, level)) = levels.iter().find(|(known, _)| *known == choice) {
            return Ok(level.clone());
        }
        let level = Arc::new(level::load(settings)?);
        levels.push((choice, level.clone()));
        Ok(level)
    }

    /// The files that it reads: its own, its table, and the levels that it names.
    pub fn files(&self) -> Vec<PathBuf> {
        let layers = self.difficulties.iter().map(|difficulty| &difficulty.settings);
        let levels = layers.chain([&self.base, &self.overrides]).filter_map(|layer| layer.get(Key::File));
        levels
            .map(|path| path.to_string().into())
            .chain(self.path.clone())
            .chain(self.table_path.clone())
            .collect()
    }
}
