//! A seed's layout, taken out of its game so that it can be kept or edited.

use std::sync::Arc;

use super::{EVERYWHERE, Game, NpcView, Tick};
use crate::error::Result;
use crate::game::board::{Board, Cell, Level, Post};
use crate::game::rng::Seed;
use crate::game::rules::{Key, KindKey, NpcRules, Rules, Settings, Value};

/// A board, its spawns and their periods: what stays the same from one reroll to the next.
#[derive(Clone, Debug)]
pub struct Layout {
    /// The board.
    pub board: Arc<Board>,
    /// The NPCs, in index order.
    pub npcs: Vec<LayoutNpc>,
}

/// One NPC of a [`Layout`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LayoutNpc {
    /// Its spawn cell.
    pub at: Cell,
    /// The time between its thoughts.
    pub period_ms: Tick,
    /// Whose wander draws it gets. It keeps them when it is moved, or when another NPC is taken away.
    pub stream: u16,
    /// Its kind and values. Only one that has a kind can differ from the others.
    pub rules: NpcRules,
}

impl Layout {
    /// The layout that these rules give this seed.
    pub fn of(rules: &Arc<Rules>, seed: Seed) -> Result<Self> {
        let mut game = Game::unstarted(rules.clone());
        game.set_up(seed)?;
        let board = game.board().clone();
        let npc = |npc: NpcView| {
            let stream = rules.level().map_or(npc.index(), |level| level.stream_of(npc.index()));
            LayoutNpc { at: npc.at(), period_ms: npc.period_ms(), stream, rules: npc.rules().clone() }
        };
        Ok(Self { board, npcs: game.view(Some(EVERYWHERE)).npcs().map(npc).collect() })
    }

    /// `rules`, but with this layout for every seed. Unless it was edited, its own seed and each reroll of that
    /// seed play the same game as before.
    pub fn rules(&self, rules: &Rules) -> Result<Arc<Rules>> {
        self.rules_with(rules, true)
    }

    /// As [`rules`](Self::rules), but each seed draws periods of its own.
    pub fn rules_with_drawn_periods(&self, rules: &Rules) -> Result<Arc<Rules>> {
        self.rules_with(rules, false)
    }

    fn rules_with(&self, rules: &Rules, keeps_periods: bool) -> Result<Arc<Rules>> {
        let mut settings = rules.settings().clone();
        for key in Settings::keys_of([rules.settings()]) {
            let is_placing = matches!(key, Key::OfKind(_, KindKey::At | KindKey::Sign))
                || matches!(key.ordinary(), Key::NpcCount | Key::Periods);
            // A patrol that nobody walks may no longer fit the board.
            let follows = |npc: &LayoutNpc| {
                npc.rules.kind == key.kind() && npc.rules.own_settings(rules.settings()).get(key).is_none()
            };
            let is_unwalked =
                matches!(key, Key::OfKind(_, KindKey::Patrol)) && !self.npcs.iter().any(follows);
            if is_placing || is_unwalked || key.name().starts_with("board.") {
                settings.remove(key);
            }
        }
        settings.put(Key::BoardKind, Value::Word("file"));
        let (mut spawns, mut periods, mut posts) = (Vec::new(), Vec::new(), Vec::new());
        for npc in &self.npcs {
            let Some(kind) = npc.rules.kind else {
                spawns.push(npc.at);
                periods.extend(keeps_periods.then_some(npc.period_ms));
                continue;
            };
            let mut own = npc.rules.own_settings(&settings);
            if keeps_periods {
                own.put(kind.key(KindKey::Periods), Value::Numbers(vec![npc.period_ms]));
            }
            posts.push(Post { at: npc.at, kind, own });
        }
        settings.put(Key::Periods, Value::Numbers(periods));
        let streams = self.npcs.iter().map(|npc| npc.stream).collect();
        let level = Level::in_order(self.board.clone(), spawns, posts, streams);
        Rules::new(&settings, Some(Arc::new(level))).map(Arc::new)
    }

    /// The layout as a level file holds it: each kind's NPCs are in reading order, and draw by their new indexes.
    /// Single games differ, but no chance does.
    #[must_use]
    pub fn in_reading_order(mut self) -> Self {
        self.npcs.sort_by_key(|npc| (npc.rules.kind, npc.at));
        self.npcs.iter_mut().zip(0..).for_each(|(npc, index)| npc.stream = index);
        self
    }
}
