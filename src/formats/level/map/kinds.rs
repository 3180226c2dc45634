//! Which kind a map's enemy is. A kind applies only once it is asked for, so that a map keeps its game until then.

use std::collections::{BTreeMap, BTreeSet};

use super::model::{Layer, Object, Property};
use super::names::{self, letters};
use crate::formats::level::reading::{listed, quoted, times};
use crate::game::rules::{Key, KindKey, NpcKind, Settings, Value};

pub(super) struct Kinds {
    /// By their [`letters`], so that the class `Big Guard` is the kind `big-guard`.
    declared: BTreeMap<String, NpcKind>,
    /// `board.npc_kinds`, if it is given.
    wants_all: Option<bool>,
    /// The kinds that do not apply: how many enemies each has, and the values that those have of their own.
    unapplied: BTreeMap<String, (u64, BTreeSet<KindKey>)>,
}

impl Kinds {
    pub fn of(settings: &Settings) -> Self {
        let declared = settings.kinds().into_iter().map(|kind| (letters(kind.name()), kind)).collect();
        let wants_all = settings.get(Key::LevelKinds).map(|value| *value == Value::Flag(true));
        Self { declared, wants_all, unapplied: BTreeMap::new() }
    }

    /// The declared kind that a class or a name stands for. `Guard 2` and `Guards` stand for `guard`.
    pub fn declared(&self, name: &str) -> Option<NpcKind> {
        let name = letters(&name_of_kind(name));
        let stem = name.trim_end_matches(char::is_numeric);
        [&*name, stem, stem.strip_suffix('s').unwrap_or(stem)]
            .iter()
            .find_map(|&name| self.declared.get(name))
            .copied()
    }

    pub fn wants_all(&self) -> bool {
        self.wants_all == Some(true)
    }

    /// Whether `board.npc_kinds` is left unsaid.
    pub fn is_undecided(&self) -> bool {
        self.wants_all.is_none()
    }

    /// Declares the kind of this name, if all are wanted.
    pub fn offer(&mut self, name: &str) {
        if let (true, Ok(kind)) = (self.wants_all(), NpcKind::named(&name_of_kind(unnumbered(name)))) {
            self.declared.entry(letters(kind.name())).or_insert(kind);
        }
    }

    /// Notes that some enemies play as ordinary ones, or not at all, though the map says more of them.
    pub fn pass_over(&mut self, name: &str, count: u64, own: BTreeSet<KindKey>) {
        if !own.is_empty() || !names::is_any_enemy(name) {
            let (all, keys) = self.unapplied.entry(name_of_kind(unnumbered(name))).or_default();
            *all += count;
            keys.extend(own);
        }
    }

    pub fn notice(&self) -> Option<String> {
        let first = self.unapplied.keys().next().filter(|_| self.is_undecided())?;
        let kinds = self.unapplied.iter().map(|(name, (count, keys))| {
            let kind = if *count == 1 { quoted(name) } else { times(&quoted(name), *count) };
            let keys = Vec::from_iter(keys.iter().map(|key| key.own_name())).join(", ");
            if keys.is_empty() { kind } else { format!("{kind} ({keys})") }
        });
        Some(format!(
            "passed over the kinds of enemy {}; declare one, as in [npc.kind.{first}], or set board.npc_kinds=true for all",
            listed(kinds)
        ))
    }
}

/// The nearest that a kind can be named.
fn name_of_kind(name: &str) -> String {
    let words =
        name.split(|sign: char| !sign.is_alphanumeric() && sign != '-').filter(|word| !word.is_empty());
    let name = Vec::from_iter(words).join("_").to_lowercase();
    name.chars().filter(|&sign| sign.is_alphanumeric() || "_-".contains(sign)).take(40).collect()
}

/// A name without the number at its end, unless that is all of it.
fn unnumbered(name: &str) -> &str {
    Some(name.trim_end_matches(|sign: char| !sign.is_alphabetic()))
        .filter(|stem| !stem.is_empty())
        .unwrap_or(name)
}

/// That a line is a `patrol`, or a point a `waypoint`, does not say whose.
fn tells_kind(name: &str, object: &Object) -> bool {
    !(letters(name).is_empty() || names::is_waypoint(name) || object.is_line() && names::is_way(name))
}

/// An object's classes, the most telling first.
pub(super) fn classes(object: &Object) -> Vec<&str> {
    let tile_class = object.tile.as_ref().map_or("", |tile| &tile.class);
    let all = object.all_properties().filter_map(Property::kind).chain([&object.class, tile_class]);
    all.filter(|class| tells_kind(class, object)).collect()
}

/// What may stand in for a class: its name without a number, and the word that makes it an enemy.
pub(super) fn other_names(object: &Object, layer: &Layer) -> Vec<String> {
    let name = object.name.trim_end_matches(|sign: char| !sign.is_alphabetic());
    let name = Some(name.to_owned()).filter(|name| tells_kind(name, object));
    let word = [&object.name, &object.class, layer.name()].into_iter().find_map(names::enemy_word);
    name.into_iter().chain([word.unwrap_or_else(|| "enemy".to_owned())]).collect()
}
