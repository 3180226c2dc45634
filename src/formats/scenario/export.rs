//! A scenario's difficulty table for other programs: spreadsheets, scripts and the browser game.

use std::path::{Path, PathBuf};

use serde_json::{Map, json};

use super::tuned_for::TUNED_FOR;
use super::{Difficulty, NAME_COLUMN, Scenario, TARGET};
use crate::error::{Error, Result};
use crate::formats::output::csv;
use crate::formats::relative_path::relative_path;
use crate::game::rules::{Key, Settings, Value};

/// The settings that are exported for the browser game. The names are its own, apart from `npcCount`.
const BROWSER_FIELDS: [(Key, &str); 4] = [
    (Key::NpcCount, "npcCount"),
    (Key::MoveMs, "animalMoveSpeed"),
    (Key::ChaseMs, "animalChase"),
    (Key::Sight, "around"),
];

impl Scenario {
    /// The table as CSV for a file in `folder`, which [`with_table`](Self::with_table) reads back.
    pub fn to_csv(&self, folder: &Path) -> String {
        let rows: Vec<_> = self.difficulties.iter().map(|row| row.settings.with(&self.overrides)).collect();
        let keys = Settings::keys_of(&rows);
        let header = csv::line([NAME_COLUMN, TARGET].into_iter().chain(keys.iter().map(|key| key.name())));
        self.difficulties.iter().zip(&rows).fold(header, |file, (difficulty, row)| {
            let target = difficulty.target_win_rate.map(|rate| rate.to_string()).unwrap_or_default();
            let cell = |&key| row.get(key).map(|value| seen_from(folder, key, value).to_string());
            let cells = keys.iter().map(|key| cell(key).unwrap_or_default());
            file + &csv::line([difficulty.name.clone(), target].into_iter().chain(cells))
        })
    }

    /// Each difficulty as JSON, with every setting that applies to it.
    pub fn to_json(&self) -> Result<String> {
        let row = |difficulty: &Difficulty| {
            let rules = self.rules(difficulty)?;
            Ok(json!({
                "name": difficulty.name,
                TARGET: difficulty.target_win_rate,
                "settings": rules.settings(),
            }))
        };
        let difficulties = self.difficulties.iter().map(row).collect::<Result<Vec<_>>>()?;
        Ok(format!(
            "{:#}\n",
            json!({ "format": 1, "scenario": self.name, TUNED_FOR: self.tuned_for(), "difficulties": difficulties })
        ))
    }

    /// The table as JSON for the browser game. Rules that are not that game's are refused.
    pub fn to_browser_json(&self) -> Result<String> {
        self.check_fits_browser(&[])?;
        let mut table = Map::new();
        for difficulty in &self.difficulties {
            let rules = self.rules(difficulty)?;
            let fields =
                BROWSER_FIELDS.map(|(key, name)| (name.to_owned(), json!(rules.settings().get(key))));
            table.insert(difficulty.name.clone(), Map::from_iter(fields).into());
        }
        Ok(format!("{:#}\n", json!(table)))
    }

    /// Refuses unless the browser game would play as this scenario does, whatever becomes of the `varied` keys.
    pub fn check_fits_browser(&self, varied: &[Key]) -> Result<()> {
        let is_field = |key: Key| BROWSER_FIELDS.iter().any(|&(field, _)| field == key);
        if let Some(key) = varied.iter().find(|&&key| !is_field(key)) {
            let fields = BROWSER_FIELDS.map(|(key, _)| key.name()).join(", ");
            return Err(Error::input(format!("the browser game's table has no field for `{key}`"))
                .help(format!("vary only {fields}")));
        }
        let browser = Self::load("browser")?.first_rules()?;
        // These two describe who plays and for how long, and are no part of that game.
        let is_fixed =
            |&(key, _): &(Key, &Value)| !is_field(key) && ![Key::StepMs, Key::TimeLimitMs].contains(&key);
        for difficulty in &self.difficulties {
            let rules = self.rules(difficulty)?;
            let differs = |&(key, ours): &(Key, &Value)| Some(ours) != browser.settings().get(key);
            let differences = rules.settings().iter().filter(is_fixed).filter(differs);
            let differences =
                Vec::from_iter(differences.map(|(key, ours)| format!("{key}={ours}"))).join(", ");
            if !differences.is_empty() {
                let cause = format!(
                    "the same numbers play very differently in the browser game, which does not have the \
                     rules of `{}`: {differences}",
                    difficulty.name
                );
                return Err(Error::input(cause).help("to export its fields, tune the scenario `browser`"));
            }
        }
        Ok(())
    }
}

/// A value as a file in `folder` must give it: the path of a level is relative to that file.
pub(super) fn seen_from(folder: &Path, key: Key, value: &Value) -> Value {
    match value {
        Value::Text(path) if key == Key::File => {
            Value::Text(path_seen_from(folder, Path::new(path)).display().to_string())
        }
        _ => value.clone(),
    }
}

/// A path from the working directory as one from `folder`. An absolute one stays, as does one that leads nowhere.
pub(super) fn path_seen_from(folder: &Path, path: &Path) -> PathBuf {
    let relative = || Some(relative_path(&folder.join(".").canonicalize().ok()?, &path.canonicalize().ok()?));
    path.is_relative().then(relative).flatten().unwrap_or_else(|| path.to_owned())
}
