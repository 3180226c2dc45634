//! Reads a scenario's TOML, keeping each setting's line for messages.

use std::path::Path;

use toml_edit::{Document, Item, TableLike, Value};

use super::tuned_for::{TUNED_FOR, TunedFor};
use super::{Difficulty, Scenario, TARGET};
use crate::error::{Error, Place, Result};
use crate::game::rules::{Domain, Key, KindKey, NpcKind, Settings};

/// The table of rule tests. Only `check` reads it.
pub(crate) const TESTS: &str = "test";
const TABLES: [&str; 4] = ["board", "player", "npc", "rules"];

/// Checks the syntax.
pub(crate) fn parse<'t>(text: &'t str, path: &Path) -> Result<Document<&'t str>> {
    Document::parse(text).map_err(|error| {
        let place = Place::at_offset(path.display(), text, error.span().map_or(0, |span| span.start));
        let help = "a scenario is TOML: write lines such as npc.count = 20 or rules.contact = \"touch\"";
        Error::input(error.message()).at(place).help(help)
    })
}

/// The scenario's own settings, its difficulties, and the bot that they were tuned for.
pub(super) fn read(text: &str, path: &Path) -> Result<(Settings, Vec<Difficulty>, Option<TunedFor>)> {
    let (document, reader) = (parse(text, path)?, Reader::new(text, path));
    let (mut base, mut difficulties, mut tuned_for) = (Settings::default(), Vec::new(), None);
    for (name, item, place) in reader.entries(document.as_table()) {
        match name.to_lowercase().as_str() {
            "difficulty" => reader.difficulties(item, &place, &mut difficulties)?,
            TESTS => {}
            TUNED_FOR if tuned_for.is_some() => return Err(given_twice(TUNED_FOR, place)),
            TUNED_FOR => {
                tuned_for =
                    Some(TunedFor::read(item.as_str(), path.parent().unwrap_or(Path::new("")), place)?)
            }
            TARGET => {
                let help = "move it under a heading such as [difficulty.normal]";
                return Err(Error::input(format!("`{TARGET}` belongs to a difficulty")).at(place).help(help));
            }
            _ => reader.settings(name, item, place, &mut base)?,
        }
    }
    Ok((base, difficulties, tuned_for))
}

/// Walks the tables of one file.
pub(crate) struct Reader<'a> {
    path: &'a Path,
    line_ends: Vec<usize>,
}

impl<'a> Reader<'a> {
    pub fn new(text: &str, path: &'a Path) -> Self {
        Self { path, line_ends: text.match_indices('\n').map(|(offset, _)| offset).collect() }
    }

    pub fn entries<'t>(&self, table: &'t dyn TableLike) -> impl Iterator<Item = (&'t str, &'t Item, Place)> {
        table.iter().map(|(name, item)| {
            let offset = table.key(name).and_then(|key| key.span()).map_or(0, |span| span.start);
            let line = self.line_ends.partition_point(|&end| end < offset) + 1;
            (name, item, Place::new(self.path.display()).line(line))
        })
    }

    /// Adds to `difficulties`: to TOML, `[Difficulty.a]` and `[difficulty.b]` are in two tables.
    fn difficulties(&self, item: &Item, place: &Place, difficulties: &mut Vec<Difficulty>) -> Result<()> {
        let refuse = |cause: String, place: &Place| {
            Error::input(cause)
                .at(place.clone())
                .help("give each difficulty its own heading, as in [difficulty.easy]")
        };
        let table =
            item.as_table_like().ok_or_else(|| refuse("`difficulty` is not a table".to_owned(), place))?;
        if difficulties.len() + table.len() > Scenario::MAX_DIFFICULTIES {
            let cause = format!("there are more than {} difficulties", Scenario::MAX_DIFFICULTIES);
            return Err(Error::input(cause)
                .at(place.clone())
                .help("use `mazesim sweep` for a grid of settings"));
        }
        for (name, item, place) in self.entries(table) {
            let row = item
                .as_table_like()
                .ok_or_else(|| refuse(format!("`{name}` is not a difficulty"), &place))?;
            if name.trim().is_empty() {
                return Err(refuse("this difficulty has no name".to_owned(), &place));
            }
            if difficulties.iter().any(|earlier| earlier.is_named(name)) {
                return Err(refuse(format!("two difficulties are named `{name}`"), &place));
            }
            difficulties.push(self.difficulty(name, row)?);
        }
        Ok(())
    }

    fn difficulty(&self, name: &str, row: &dyn TableLike) -> Result<Difficulty> {
        let mut difficulty = Difficulty::new(name);
        for (name, item, place) in self.entries(row) {
            if name.eq_ignore_ascii_case(TARGET) {
                if difficulty.target_win_rate.is_some() {
                    return Err(given_twice(TARGET, place));
                }
                let rate = Difficulty::parse_rate(&item.as_value().map(as_text).unwrap_or_default());
                difficulty.target_win_rate = Some(rate.map_err(|error| error.at(place))?);
            } else if name.to_lowercase().starts_with("target") {
                return Err(Error::unknown("setting", name, [TARGET]).at(place));
            } else {
                self.settings(name, item, place, &mut difficulty.settings)?;
            }
        }
        Ok(difficulty)
    }

    /// Takes in one setting, or a table of them. `name` is dotted as far as it is known.
    pub fn settings(&self, name: &str, item: &Item, place: Place, settings: &mut Settings) -> Result<()> {
        if let Some(table) = item.as_table_like() {
            if !TABLES.contains(&name.to_lowercase().as_str()) && !name.contains('.') {
                return Err(
                    Error::unknown("table", name, TABLES.into_iter().chain(["difficulty", TESTS])).at(place)
                );
            }
            if let Some(kind) = name.to_lowercase().strip_prefix(NpcKind::PREFIX).filter(|_| table.is_empty())
            {
                // A heading alone declares a kind.
                settings.declare(NpcKind::named(kind).map_err(|error| error.at(place))?);
                return Ok(());
            }
            let mut entries = self.entries(table);
            return entries.try_for_each(|(inner, item, at)| {
                self.settings(&format!("{name}.{inner}"), item, at, settings)
            });
        }
        if name.to_lowercase().rsplit('.').next() == Some(TUNED_FOR) {
            let help = "move it to the top of the file, above every heading";
            return Err(Error::input(format!("`{TUNED_FOR}` belongs to the whole scenario"))
                .at(place)
                .help(help));
        }
        let key: Key = name.parse().map_err(|error: Error| error.at(place.clone()))?;
        if settings.get(key).is_some() {
            return Err(given_twice(key.name(), place));
        }
        // Signs and levels may be numbers, and signs a list.
        let is_signs = Key::SIGNS.contains(&key) || matches!(key, Key::OfKind(_, KindKey::Sign));
        if is_signs && let Some(signs) = item.as_array() {
            let spelled = |sign| if as_text(sign) == "," { "comma".to_owned() } else { as_text(sign) };
            return settings.set(key, &signs.iter().map(spelled).collect::<Vec<_>>().join(","), Some(place));
        }
        let is_number = item.is_integer() && (key == Key::Level || is_signs);
        if key.domain() == Domain::Text && !item.is_str() && !is_number {
            let help = "put it in quotes, or between lines of ''' if it has several rows";
            return Err(Error::input(format!("`{key}` must be text")).at(place).help(help));
        }
        let mut text = item.as_value().map(as_text).unwrap_or_default();
        if key == Key::File && !text.is_empty() {
            text = self.path.parent().unwrap_or(Path::new("")).join(text).display().to_string();
        }
        if key == Key::Grid && !self.begins_on_next_line(item) {
            // Its rows are not the file's lines, so messages count them within the value.
            return settings.set(key, &text, Some(Place::new(format!("{place}, {key}"))));
        }
        settings.set(key, &text, Some(place))
    }

    /// Whether a value is a string whose line ends after its three opening quotes.
    fn begins_on_next_line(&self, item: &Item) -> bool {
        let span = item.span().unwrap_or_default();
        let line_end = self.line_ends.get(self.line_ends.partition_point(|&end| end < span.start));
        line_end.is_some_and(|&end| end < span.end && end <= span.start + "\"\"\"\r".len())
    }
}

fn given_twice(name: &str, place: Place) -> Error {
    Error::input(format!("`{name}` is given twice")).at(place).help("keep one of them")
}

/// A value as it would be typed after `--set KEY=`, so that both go through one parser.
pub(crate) fn as_text(value: &Value) -> String {
    match value {
        // A drawing is the same whichever line ends its file was checked out with.
        Value::String(text) => text.value().replace("\r\n", "\n"),
        Value::Integer(number) => number.value().to_string(),
        Value::Float(number) => number.value().to_string(),
        Value::Boolean(flag) => flag.value().to_string(),
        Value::Array(items) => format!("[{}]", items.iter().map(as_text).collect::<Vec<_>>().join(", ")),
        Value::Datetime(_) | Value::InlineTable(_) => value.type_name().to_owned(),
    }
}
