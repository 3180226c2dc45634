//! The names of kinds of NPC.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Mutex;

use serde::{Serialize, Serializer};

use super::{Key, KindKey};
use crate::error::{Error, Result};

/// A kind of NPC, known by its name in lower case. Kinds are ordered by name, as their NPCs are.
///
/// ```
/// use mazesim::{KindKey, NpcKind};
///
/// assert_eq!(NpcKind::named("Guard")?.key(KindKey::Sight), "npc.kind.guard.sight".parse()?);
/// # Ok::<(), mazesim::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NpcKind(&'static Names);

#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Names {
    kind: String,
    /// In the order of [`KindKey::ALL`].
    keys: Vec<String>,
}

impl NpcKind {
    /// What stands before a kind's name in its settings.
    pub const PREFIX: &str = "npc.kind.";
    const LONGEST_NAME: usize = 40;

    /// The kind with this name, in any letter case.
    pub fn named(name: &str) -> Result<Self> {
        let name = name.trim().to_lowercase();
        let is_plain = name.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-'));
        if !is_plain || !(1..=Self::LONGEST_NAME).contains(&name.chars().count()) {
            let shown: String = name.chars().take(80).collect();
            return Err(Error::input(format!("a kind of NPC cannot be named `{shown}`"))
                .help(format!("use up to {} letters, digits, _ and -", Self::LONGEST_NAME)));
        }
        Ok(Self::interned(name))
    }

    /// The `NAME` of the manual.
    pub(super) fn any() -> Self {
        Self::interned("NAME".to_owned())
    }

    /// Each name is kept once and for good, so that a [`Key`] stays small and can be copied.
    fn interned(kind: String) -> Self {
        static KNOWN: Mutex<BTreeMap<String, NpcKind>> = Mutex::new(BTreeMap::new());
        *KNOWN.lock().expect("nothing here panics").entry(kind).or_insert_with_key(|kind| {
            let keys = KindKey::ALL.iter().map(|key| format!("{}{kind}.{}", Self::PREFIX, key.name()));
            Self(Box::leak(Box::new(Names { kind: kind.clone(), keys: keys.collect() })))
        })
    }

    /// Its name.
    pub fn name(self) -> &'static str {
        &self.0.kind
    }

    /// One of its settings.
    pub fn key(self, key: KindKey) -> Key {
        Key::OfKind(self, key)
    }

    /// All its settings.
    pub fn keys(self) -> impl Iterator<Item = Key> {
        KindKey::ALL.iter().map(move |&key| self.key(key))
    }

    pub(super) fn name_of(self, key: KindKey) -> &'static str {
        &self.0.keys[key as usize]
    }
}

impl fmt::Display for NpcKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for NpcKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.name(), f)
    }
}

impl Serialize for NpcKind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}
