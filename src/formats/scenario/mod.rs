//! Scenarios: settings with a table of difficulties, from a file or bundled, turned into validated rules.

mod bundled;
mod export;
mod kinds;
mod layout_file;
mod looks;
mod pack;
mod rate;
mod replay_command;
mod rewrite;
mod table;
pub(crate) mod toml;
mod tuned_for;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};

pub use layout_file::LayoutFile;
pub use pack::PACK_INDEX;
pub use replay_command::ReplayCommand;

use crate::error::{Error, Place, Result};
use crate::formats::level::{self, Reading};
use crate::game::board::Level;
use crate::game::rules::{Key, NpcKind, Rules, Settings, Value};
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

/// A level that has been read, with the settings that chose it.
#[derive(Debug)]
struct KnownLevel {
    choice: Vec<(Key, Value)>,
    /// Which enemies of a map have kinds depends on these.
    kinds: BTreeSet<NpcKind>,
    level: Arc<Level>,
    reading: Reading,
}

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
    /// The files of a pack's boards.
    boards: Vec<PathBuf>,
    text: String,
    base: Settings,
    difficulties: Vec<Difficulty>,
    tuned_for: Option<tuned_for::TunedFor>,
    overrides: Settings,
    levels: Arc<Mutex<Vec<KnownLevel>>>,
    table_notices: Vec<String>,
    /// The kinds that its difficulties name. A sweep asks for them at every point.
    kinds_of_rows: OnceLock<BTreeSet<NpcKind>>,
    /// The kinds whose settings a command is going to vary.
    awaited_kinds: BTreeSet<NpcKind>,
    kind_notices: Arc<Mutex<BTreeSet<String>>>,
}

impl Scenario {
    const MAX_BYTES: u64 = 16 * MIB;
    /// A scenario has at most this many difficulties.
    pub const MAX_DIFFICULTIES: usize = 1000;

    /// Loads a bundled scenario by name, a TOML file, a level file, or a pack of boards.
    pub fn load(source: impl AsRef<Path>) -> Result<Self> {
        Self::load_path(source.as_ref())
    }

    fn load_path(path: &Path) -> Result<Self> {
        let given = path.to_string_lossy();
        let mut built_in = bundled::ALL.iter().chain(bundled::SUITES);
        if let Some((name, text)) = built_in.find(|(name, _)| name.eq_ignore_ascii_case(&given)) {
            return Self::from_toml(name, text);
        }
        if let Some(index) = pack::index_of(path) {
            return Self::load_pack(&index);
        }
        if path.extension().is_none() && path.components().count() <= 1 && !path.exists() {
            return Err(Error::unknown("scenario", &given, Self::bundled_names()));
        }
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let on_level = |key, text: &str, place| {
            let mut scenario = Self::from_toml(&name, "")?;
            scenario.base.set(key, text, place).map(|()| scenario)
        };
        let is_level = match path.extension() {
            Some(ending) => !ending.eq_ignore_ascii_case("toml"),
            None => looks::like_a_level(&encoding_rs::UTF_8.decode(&level::head(path, looks::ENOUGH)).0),
        };
        let mut scenario = if is_level {
            on_level(Key::File, &given, None)?
        } else {
            let text = text::read(path, Self::MAX_BYTES)?;
            // A pipe cannot be looked into beforehand, nor read again.
            if path.extension().is_none() && !path.is_file() && looks::like_a_level(&text) {
                on_level(Key::Grid, &text, Some(Place::new(&given)))?
            } else {
                Self::parse(&name, &text, Some(path))?
            }
        };
        scenario.path = Some(path.to_owned());
        Ok(scenario)
    }

    /// Reads a scenario from TOML text. Level files are looked for in the working directory.
    pub fn from_toml(name: &str, text: &str) -> Result<Self> {
        Self::parse(name, text, None)
    }

    fn parse(name: &str, text: &str, path: Option<&Path>) -> Result<Self> {
        let (base, mut difficulties, tuned_for) = toml::read(text, path.unwrap_or(Path::new(name)))?;
        if difficulties.is_empty() {
            difficulties.push(Difficulty::new(Difficulty::DEFAULT));
        }
        let (path, boards, table_path, overrides, levels, table_notices) = Default::default();
        let (name, text) = (name.to_owned(), text.to_owned());
        Ok(Self {
            name,
            path,
            boards,
            table_path,
            text,
            base,
            difficulties,
            tuned_for,
            overrides,
            levels,
            table_notices,
            kinds_of_rows: OnceLock::new(),
            awaited_kinds: BTreeSet::new(),
            kind_notices: Arc::default(),
        })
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
        let (difficulties, table_notices) = table::read(&text::read(path, Self::MAX_BYTES)?, path, &self)?;
        Ok(Self {
            difficulties,
            table_notices,
            table_path: Some(path.to_owned()),
            kinds_of_rows: OnceLock::new(),
            ..self
        })
    }

    /// Replaces the difficulty of the same name, or adds one.
    #[must_use]
    pub fn with_difficulty(mut self, difficulty: Difficulty) -> Self {
        match self.difficulties.iter_mut().find(|known| known.is_named(&difficulty.name)) {
            Some(known) => *known = difficulty,
            None => self.difficulties.push(difficulty),
        }
        self.kinds_of_rows.take();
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
        let given = self.given(difficulty);
        given.with(&Self::declarations(&given, self.declared_kinds()))
    }

    fn given(&self, difficulty: &Difficulty) -> Settings {
        Settings::default().with(&self.base).with(&difficulty.settings).with(&self.overrides)
    }

    /// A difficulty's rules.
    pub fn rules(&self, difficulty: &Difficulty) -> Result<Arc<Rules>> {
        let rules = self.resolve(&self.settings(difficulty))?;
        self.check_kinds(&self.given(difficulty), &rules).map(|()| rules)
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
        // Telling a picture may open the file, so it is asked only where a size is given.
        let is_picture = || level::names_picture(settings);
        let chosen = settings.iter().filter(|&(key, _)| {
            key.describes_level()
                || matches!(key, Key::Start | Key::Goal)
                || matches!(key, Key::Width | Key::Height) && is_picture()
        });
        let choice: Vec<_> = chosen.map(|(key, value)| (key, value.clone())).collect();
        let (kinds, mut levels) = (settings.kinds(), self.known_levels());
        if let Some(known) = levels.iter().find(|known| known.choice == choice && known.kinds == kinds) {
            return Ok(known.level.clone());
        }
        let (level, reading) = level::load(settings)?;
        let level = Arc::new(level);
        levels.push(KnownLevel { choice, kinds, level: level.clone(), reading });
        Ok(level)
    }

    fn known_levels(&self) -> MutexGuard<'_, Vec<KnownLevel>> {
        self.levels.lock().expect("reading a level does not panic")
    }

    /// How the level of some of its rules was read.
    pub fn reading(&self, rules: &Rules) -> Option<Reading> {
        let level = rules.level()?;
        self.known_levels()
            .iter()
            .find(|known| Arc::ptr_eq(&known.level, level))
            .map(|known| known.reading.clone())
    }

    /// What was passed over or assumed in its table, and in the levels of the rules made so far: a line each,
    /// without repeats. The library prints none of them.
    pub fn notices(&self) -> Vec<String> {
        let mut notices = self.table_notices.clone();
        for known in self.known_levels().iter() {
            let file = known.choice.iter().find(|(key, _)| *key == Key::File);
            let file = file.map_or_else(|| self.name.clone(), |(_, path)| path.to_string());
            for notice in
                known.reading.notices().iter().map(|notice| format!("{}: {notice}", text::printable(&file)))
            {
                if !notices.contains(&notice) {
                    notices.push(notice);
                }
            }
        }
        notices.extend(self.kind_notices().iter().cloned());
        notices
    }

    /// The files that it reads: its own, its table, the levels that it names, and that of the bot in `tuned_for`.
    pub fn files(&self) -> Vec<PathBuf> {
        let layers = self.difficulties.iter().map(|difficulty| &difficulty.settings);
        let levels = layers.chain([&self.base, &self.overrides]).filter_map(|layer| layer.get(Key::File));
        levels
            .map(|path| path.to_string().into())
            .chain(self.path.clone())
            .chain(self.table_path.clone())
            .chain(self.boards.clone())
            .chain(self.tuned_for_file())
            .collect()
    }
}
