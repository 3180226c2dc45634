//! Who the NPCs are: the ordinary ones, then each kind's. This is the one place that says how an NPC behaves.

use std::sync::Arc;

use super::{Key, NpcKind, Settings, Values};
use crate::game::board::{Cell, Patrol};

/// How one NPC behaves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NpcRules {
    /// Its kind, unless it is ordinary.
    pub kind: Option<NpcKind>,
    /// Sets its think period, if that is drawn.
    pub move_ms: u64,
    /// The time between the steps of its chases.
    pub chase_ms: u64,
    /// How far it sees.
    pub sight: u16,
    /// How far from home it wanders. A patrol ignores this.
    pub leash: Option<u16>,
    /// What it walks in place of wandering.
    pub patrol: Option<Arc<Patrol>>,
}

/// An NPC of a kind.
#[derive(Clone, Debug)]
pub(crate) struct Member {
    pub rules: Arc<NpcRules>,
    /// Its spawn cell and its period, unless they are drawn.
    pub cell: Option<Cell>,
    pub period: Option<u64>,
}

#[derive(Clone, Debug)]
pub(super) struct Roster {
    pub ordinary: NpcRules,
    /// The index of the first of the `members`.
    pub first_member: usize,
    pub members: Vec<Member>,
    /// Every kind's own cells, also those that it has no NPC for. None is ever drawn.
    pub set_aside: Vec<Cell>,
    /// The kinds' settings that were filled in from `npc`.
    pub inherited: Vec<Key>,
}

impl Roster {
    pub fn without_kinds(values: &Values) -> Self {
        let Values { move_ms, chase_ms, sight, leash, .. } = *values;
        Self {
            ordinary: NpcRules { kind: None, move_ms, chase_ms, sight, leash, patrol: None },
            first_member: values.npc_count as usize,
            members: Vec::new(),
            set_aside: Vec::new(),
            inherited: Vec::new(),
        }
    }

    #[inline(always)]
    fn member(&self, index: usize) -> Option<&Member> {
        self.members.get(index.wrapping_sub(self.first_member))
    }
}

impl super::Rules {
    /// The number of NPCs: `npc.count`, and those of all kinds.
    #[inline(always)]
    pub fn npc_total(&self) -> usize {
        self.roster.first_member + self.roster.members.len()
    }

    /// How the NPC with this index behaves.
    #[inline(always)]
    pub fn npc(&self, index: impl Into<usize>) -> &NpcRules {
        self.roster.member(index.into()).map_or(&self.roster.ordinary, |member| &member.rules)
    }

    /// How an NPC without a kind behaves.
    pub fn ordinary_npc(&self) -> &NpcRules {
        &self.roster.ordinary
    }

    /// How each NPC behaves, in index order.
    pub fn npcs(&self) -> impl ExactSizeIterator<Item = &NpcRules> + Clone {
        (0..self.npc_total()).map(|index| self.npc(index))
    }

    /// The kinds that have NPCs, in order.
    pub fn kinds(&self) -> Vec<NpcKind> {
        let mut kinds: Vec<_> = self.roster.members.iter().filter_map(|member| member.rules.kind).collect();
        kinds.sort_unstable();
        kinds.dedup();
        kinds
    }

    /// Whether any NPC is of a kind.
    #[inline(always)]
    pub fn has_kinds(&self) -> bool {
        !self.roster.members.is_empty()
    }

    /// How far the NPC with the best eyes sees.
    pub fn widest_sight(&self) -> u16 {
        let ordinary = (self.roster.first_member > 0 || !self.has_kinds()).then_some(self.sight);
        self.roster.members.iter().map(|member| member.rules.sight).chain(ordinary).max().unwrap_or(0)
    }

    /// No drawn period is shorter.
    pub(crate) const BASE_PERIOD: u64 = 100;

    /// The NPC's think period, if it is not drawn.
    #[inline(always)]
    pub fn fixed_period(&self, index: usize) -> Option<u64> {
        self.roster.member(index).map_or_else(|| self.periods.get(index).copied(), |member| member.period)
    }

    /// The NPC's think period, or the mean of what that is drawn from.
    pub(crate) fn mean_period(&self, index: usize) -> u64 {
        self.fixed_period(index).unwrap_or(Self::BASE_PERIOD + self.npc(index).move_ms)
    }

    /// The NPC's spawn cell, if it is not drawn.
    pub fn fixed_spawn(&self, index: usize) -> Option<Cell> {
        let marked = || self.level.as_ref()?.spawns().get(index).copied();
        self.roster.member(index).map_or_else(marked, |member| member.cell)
    }

    /// The kinds' own cells, where no other NPC spawns.
    pub(crate) fn cells_of_kinds(&self) -> &[Cell] {
        &self.roster.set_aside
    }

    /// These rules with NPCs that behave as given, whatever the settings say, as a trace's do. The kinds keep
    /// only their `stated` settings, since the defaults of the others need not be true of these NPCs.
    pub(crate) fn with_npcs(mut self, npcs: impl Iterator<Item = NpcRules>, stated: &Settings) -> Self {
        self.settings.kinds().into_iter().flat_map(NpcKind::keys).for_each(|key| self.settings.remove(key));
        for (key, value) in stated.iter().filter(|(key, _)| key.kind().is_some()) {
            self.settings.put(key, value.clone());
        }
        let member = |(index, rules)| Member {
            rules: Arc::new(rules),
            cell: self.fixed_spawn(index),
            period: self.fixed_period(index),
        };
        (self.roster.members, self.roster.first_member) = (npcs.enumerate().map(member).collect(), 0);
        self
    }
}
