//! Which keys move where none is named, and what it takes to move those of a kind of NPC.

use std::sync::Arc;

use super::Tuner;
use crate::analysis::sorting::distinct;
use crate::error::Result;
use crate::formats::scenario::{Difficulty, Scenario};
use crate::game::rules::{Key, KindKey, NpcKind, Rules, Settings};

/// Those of the chase game's own difficulty table.
const USUAL: [Key; 4] = [Key::NpcCount, Key::MoveMs, Key::ChaseMs, Key::Sight];
/// The search spreads its first rows evenly over at most this many keys.
const MOST: usize = 12;

/// The keys that move where none is named. If no difficulty of the `table` has ordinary NPCs, they are those that
/// reach the kinds' NPCs, so that tuning adds no NPCs that the designer never had.
pub(super) fn default_keys(scenario: &Scenario, table: &[Arc<Rules>]) -> Vec<Key> {
    let is_free = |key: &Key| scenario.overrides().get(*key).is_none();
    let mut keys = Vec::new();
    for rules in table.iter().filter(|rules| rules.has_kinds()) {
        let (stated, posts) = (rules.stated_settings(), rules.posts());
        for kind in rules.kinds() {
            let members = || (0..rules.npc_total()).filter(|&index| rules.npc(index).kind == Some(kind));
            let has_drawn_cells = members().count() > posts.iter().filter(|post| post.kind == kind).count();
            keys.extend(has_drawn_cells.then(|| kind.key(KindKey::Count)));
            let has_drawn_periods = members().any(|index| rules.fixed_period(index).is_none());
            let parts = [KindKey::ChaseMs, KindKey::Sight]
                .into_iter()
                .chain(has_drawn_periods.then_some(KindKey::MoveMs));
            let heeded = parts.map(|part| kind.key(part)).filter(|&key| !rules.overrules(key));
            keys.extend(heeded.map(|key| if stated.get(key).is_some() { key } else { key.ordinary() }));
        }
    }
    keys.retain(is_free);
    if keys.is_empty() || table.iter().any(|rules| rules.npc_count > 0) {
        return USUAL.into_iter().filter(is_free).collect();
    }
    distinct(keys).into_iter().take(MOST).collect()
}

impl Tuner {
    /// A difficulty's settings, with each kind declared whose key may move, as it is in every row that is tried.
    pub(super) fn settings_of(&self, row: &Difficulty) -> Settings {
        let mut declared = Settings::default();
        self.varied_kinds().into_iter().for_each(|kind| declared.declare(kind));
        declared.with(&self.scenario.settings(row))
    }

    /// The rules of a difficulty's [settings](Self::settings_of).
    pub(super) fn rules_of(&self, row: &Difficulty) -> Result<Arc<Rules>> {
        self.scenario.resolve(&self.settings_of(row))
    }

    fn varied_kinds(&self) -> Vec<NpcKind> {
        distinct(self.keys.iter().filter_map(|key| key.kind()))
    }

    /// Refuses a kind that can never have NPCs, and notes each named key that no NPC would follow.
    pub(super) fn check_keys(&self) -> Result<()> {
        let rows = self.targets.iter().map(|&(place, _)| self.rules_of(&self.scenario.difficulties()[place]));
        let table = rows.collect::<Result<Vec<_>>>()?;
        for kind in self.varied_kinds() {
            let mut counts = self.options.vary.iter().filter(|bounds| bounds.key == kind.key(KindKey::Count));
            let checks = table.iter().map(|rules| self.scenario.check_kind(kind, rules));
            if !counts.any(|bounds| bounds.reaches_above_zero()) {
                checks.reduce(Result::or).transpose()?;
            }
        }
        let may_add_npcs = self.keys.iter().any(|key| key.ordinary() == Key::NpcCount);
        let is_overruled = |key: &&Key| !may_add_npcs && table.iter().all(|rules| rules.overrules(**key));
        self.keys.iter().filter(is_overruled).for_each(|&key| self.scenario.note_overruled(key));
        Ok(())
    }
}
