//! Catches settings of kinds that would change nothing, and so are likely slips.

use std::collections::BTreeSet;
use std::sync::MutexGuard;

use super::Scenario;
use crate::error::{Error, Result};
use crate::game::rules::{Key, KindKey, NpcKind, Rules, Settings};

/// The settings that give a kind its NPCs.
const PLACING: [KindKey; 3] = [KindKey::Count, KindKey::At, KindKey::Sign];

impl Scenario {
    /// Lets overrides name a kind that has no NPCs yet, if one of these `KEY=VALUES`, which a command is going to
    /// vary or change, may give it some.
    #[must_use]
    pub fn awaiting(mut self, varied: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        for assignment in varied {
            if let Some(Ok(Key::OfKind(kind, key))) = assignment.as_ref().split('=').next().map(str::parse) {
                self.awaited_kinds.extend(PLACING.contains(&key).then_some(kind));
            }
        }
        self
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

    /// `overrides` without the kinds for which a command would refuse them. Those have no NPCs, so the game stays.
    pub(crate) fn without_idle_kinds(&self, difficulty: &str, mut overrides: Settings) -> Settings {
        let kinds = overrides.kinds();
        let difficulty = self.difficulty(difficulty).ok().filter(|_| !kinds.is_empty());
        if let Some(Ok(rules)) = difficulty.map(|row| self.resolve(&self.settings(row).with(&overrides))) {
            let idle = kinds.into_iter().filter(|&kind| self.check_kind(kind, &rules).is_err());
            idle.flat_map(NpcKind::keys).for_each(|key| overrides.remove(key));
        }
        overrides
    }
}
