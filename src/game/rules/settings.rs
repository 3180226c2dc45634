//! Settings as given: some keys with values, each of which is valid by itself.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Serialize, Serializer};

use super::{Key, KindKey, NpcKind, Value};
use crate::error::{Error, Place, Result};

/// Some settings, each remembering where it was given.
///
/// ```
/// use mazesim::{Key, Settings, Value};
///
/// let settings = Settings::parse(["npc.count=20", "rules.contact=touch"])?;
/// assert_eq!(settings.get(Key::NpcCount), Some(&Value::Number(20)));
/// assert!(Settings::parse(["player.hearts=0"]).is_err());
/// # Ok::<(), mazesim::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Settings(BTreeMap<Key, (Value, Option<Place>)>);

impl Settings {
    /// Reads `KEY=VALUE` assignments. A later one replaces an earlier one.
    pub fn parse(assignments: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self> {
        let mut settings = Self::default();
        for assignment in assignments {
            let assignment = assignment.as_ref();
            let (key, value) = assignment.split_once('=').ok_or_else(|| {
                Error::input(format!("`{assignment}` has no value"))
                    .help("write KEY=VALUE, as in npc.count=20")
            })?;
            settings.set(key.parse()?, value, None)?;
        }
        Ok(settings)
    }

    /// Sets a key from the text of a value, given at `place`.
    pub fn set(&mut self, key: Key, text: &str, place: Option<Place>) -> Result<()> {
        let value = key.parse(text).map_err(|error| error.at(place.clone()))?;
        self.0.insert(key, (value, place));
        Ok(())
    }

    /// Sets a value that is known to suit its key.
    pub(crate) fn put(&mut self, key: Key, value: Value) {
        self.0.insert(key, (value, None));
    }

    /// As [`put`](Self::put), for a value that a file gives.
    pub(crate) fn put_at(&mut self, key: Key, value: Value, place: Place) {
        self.0.insert(key, (value, Some(place)));
    }

    /// Names a kind, by a setting that changes nothing.
    pub(crate) fn declare(&mut self, kind: NpcKind) {
        self.put(kind.key(KindKey::Periods), Value::Numbers(Vec::new()));
    }

    /// Takes a key out.
    pub fn remove(&mut self, key: Key) {
        self.0.remove(&key);
    }

    /// A key's value, if it is given.
    pub fn get(&self, key: Key) -> Option<&Value> {
        self.0.get(&key).map(|(value, _)| value)
    }

    /// Where a key was given, if that was in a file.
    pub fn place(&self, key: Key) -> Option<Place> {
        self.0.get(&key)?.1.clone()
    }

    /// The given keys and their values, in the manual's order.
    pub fn iter(&self) -> impl Iterator<Item = (Key, &Value)> {
        self.0.iter().map(|(&key, (value, _))| (key, value))
    }

    /// The keys that any of these settings give, in the manual's order.
    pub fn keys_of<'a>(all: impl IntoIterator<Item = &'a Self>) -> BTreeSet<Key> {
        all.into_iter().flat_map(|settings| settings.0.keys().copied()).collect()
    }

    /// The kinds of NPC that have a setting here.
    pub fn kinds(&self) -> BTreeSet<NpcKind> {
        self.0.keys().filter_map(|key| key.kind()).collect()
    }

    /// Whether no key is given.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// These settings with `overrides` on top. A level that they name replaces the board below it.
    #[must_use]
    pub fn with(&self, overrides: &Self) -> Self {
        let mut merged = self.clone();
        if overrides.get(Key::File).or(overrides.get(Key::Grid)).is_some() {
            merged.remove(Key::File);
            merged.remove(Key::Grid);
            merged.put(Key::BoardKind, Value::Word("file"));
        }
        merged.0.extend(overrides.0.clone());
        merged
    }
}

/// A key's value. It panics if that is not given.
impl std::ops::Index<Key> for Settings {
    type Output = Value;

    fn index(&self, key: Key) -> &Value {
        &self.0[&key].0
    }
}

/// Settings are equal if their values are, wherever they were given.
impl PartialEq for Settings {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

/// A map from dotted names to values.
impl Serialize for Settings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter().map(|(key, value)| (key.name(), value)))
    }
}
