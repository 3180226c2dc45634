//! Which kinds a scenario declares, and the settings of kinds that would change nothing and so are likely slips.

use std::collections::BTreeSet;
use std::sync::MutexGuard;

use super::Scenario;
use crate::error::{Error, Result};
use crate::game::rules::{Key, KindKey, NpcKind, Rules, Settings};

/// The settings that give a kind its NPCs.
const PLACING: [KindKey; 3] = [KindKey::Count, KindKey::At, KindKey::Sign];

impl Scenario {
    /// Declares the kinds of these `KEY=VALUES`, which a command is going to vary or change. Overrides may then describe
    /// one that has no NPCs yet, and a map's enemies are of that kind before the change too.
    #[must_use]
    pub fn awaiting(mut self, varied: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let kind_of = |assignment: &str| assignment.split('=').next()?.parse::<Key>().ok()?.kind();
        self.awaited_kinds.extend(varied.into_iter().filter_map(|assignment| kind_of(assignment.as_ref())));
        self
    }

    /// The names of the settings that its files and overrides give.
    pub fn given_keys(&self) -> Vec<&'static str> {
        Settings::keys_of(self.layers().chain([&self.overrides])).into_iter().map(Key::name).collect()
    }

    /// What `settings` need so that their map has those of the `kinds` that they do not name. Without this, naming a kind
    /// in one difficulty, or on one side of a comparison, would also turn lines into patrols there alone.
    pub(super) fn declarations(settings: &Settings, kinds: impl Iterator<Item = NpcKind>) -> Settings {
        let mut declarations = Settings::default();
        if settings.get(Key::File).is_some() {
            let named = settings.kinds();
            kinds.filter(|kind| !named.contains(kind)).for_each(|kind| declarations.declare(kind));
        }
        declarations
    }

    /// The kinds that any of its difficulties name, and those that it awaits.
    pub(super) fn declared_kinds(&self) -> impl Iterator<Item = NpcKind> {
        let of_rows = || self.difficulties.iter().flat_map(|row| row.settings.kinds()).collect();
        self.kinds_of_rows.get_or_init(of_rows).union(&self.awaited_kinds).copied()
    }

    /// Checks the kinds in one difficulty's merged `settings` against its rules.
    pub(super) fn check_kinds(&self, settings: &Settings, rules: &Rules) -> Result<()> {
        for &kind in settings.kinds().difference(&self.awaited_kinds) {
            if self.overrides.kinds().contains(&kind) {
                self.check_kind(kind, rules)?;
            }
            let mut layers = self.layers().chain([settings]);
            let is_placed = layers.any(|layer| PLACING.iter().any(|&key| layer.get(kind.key(key)).is_some()));
            if !is_placed && !rules.kinds().contains(&kind) {
                let or_cells = if rules.level().is_some() { ", `at` or `sign`" } else { "" };
                let notice =
                    format!("the kind `{kind}` has no NPCs; check its name, or give it a `count`{or_cells}");
                self.kind_notices().insert(notice);
            }
        }
        // Most scenarios list all of `npc`, so there only an override shows what the user hopes to change.
        let keys = settings.iter().map(|(key, _)| key);
        let keys = keys.filter(|&key| key.kind().is_some() || self.overrides.get(key).is_some());
        keys.filter(|&key| rules.overrules(key)).for_each(|key| self.note_overruled(key));
        Ok(())
    }

    /// Refuses a kind that has no NPCs in these rules, and that none of its files names: that is likely a slip.
    pub(crate) fn check_kind(&self, kind: NpcKind, rules: &Rules) -> Result<()> {
        let mut known = BTreeSet::from_iter(rules.kinds());
        if known.contains(&kind) {
            return Ok(());
        }
        known.extend(self.layers().flat_map(Settings::kinds));
        known.extend(rules.level().iter().flat_map(|level| level.posts()).map(|post| post.kind));
        if known.contains(&kind) {
            return Ok(());
        }
        let names = Vec::from_iter(known.iter().map(|kind| kind.name())).join(", ");
        let or_known = if known.is_empty() { String::new() } else { format!("its kinds are {names}; ") };
        Err(Error::input(format!("the scenario has no kind of NPC named `{kind}`"))
            .help(format!("{or_known}to add this one, set {} above 0", kind.key(KindKey::Count))))
    }

    /// Adds the notice that rules [overrule](Rules::overrules) a setting.
    pub(crate) fn note_overruled(&self, key: Key) {
        let name = key.name().rsplit('.').next().unwrap_or_default();
        let cause = match key.kind() {
            Some(kind) => format!("the level gives every NPC of `{kind}` its own {name}"),
            None => format!("every NPC has its own {name}, or its kind's"),
        };
        self.kind_notices().insert(format!("{key} changes nothing, since {cause}"));
    }

    pub(super) fn kind_notices(&self) -> MutexGuard<'_, BTreeSet<String>> {
        self.kind_notices.lock().expect("no holder panics")
    }

    /// The settings in its files.
    fn layers(&self) -> impl Iterator<Item = &Settings> {
        self.difficulties.iter().map(|difficulty| &difficulty.settings).chain([&self.base])
    }

    /// The overrides that give another command the same game: with the kinds that it awaits, but without those for which
    /// it would be refused. These have no NPCs.
    pub(super) fn overrides_for_replay(&self, difficulty: &str, changes: &Settings) -> Settings {
        let overrides = self.overrides.with(changes);
        let Ok(row) = self.difficulty(difficulty) else { return overrides };
        let awaited = self.awaited_kinds.iter().copied();
        let mut overrides = overrides.with(&Self::declarations(&self.given(row).with(changes), awaited));
        let kinds = overrides.kinds();
        if !kinds.is_empty()
            && let Ok(rules) = self.resolve(&self.settings(row).with(&overrides))
        {
            let idle = kinds.into_iter().filter(|&kind| self.check_kind(kind, &rules).is_err());
            idle.flat_map(NpcKind::keys).for_each(|key| overrides.remove(key));
        }
        overrides
    }
}
