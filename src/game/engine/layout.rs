//! A seed's layout, taken out of its game so that it can be kept or edited.

use std::sync::Arc;

use super::{EVERYWHERE, Game, NpcView, Tick};
use crate::error::Result;
use crate::game::board::{Board, Cell, Level};
use crate::game::rng::Seed;
use crate::game::rules::{Key, Rules};

/// A board, its spawns and their periods: what stays the same from one reroll to the next.
#[derive(Clone, Debug)]
pub struct Layout {
    /// The board.
    pub board: Arc<Board>,
    /// The NPCs, in index order.
    pub npcs: Vec<LayoutNpc>,
}

/// One NPC of a [`Layout`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LayoutNpc {
    /// Its spawn cell.
    pub at: Cell,
    /// The time between its thoughts.
    pub period_ms: Tick,
    /// Whose wander draws it gets. It keeps them when it is moved, or when another NPC is taken away.
    pub stream: u16,
}

impl Layout {
    /// The layout that these rules give this seed.
    pub fn of(rules: &Arc<Rules>, seed: Seed) -> Result<Self> {
        let mut game = Game::unstarted(rules.clone());
        game.set_up(seed)?;
        let board = game.board().clone();
        let npc = |npc: NpcView| {
            let stream = rules.level().map_or(npc.index(), |level| level.stream_of(npc.index()));
            LayoutNpc { at: npc.at(), period_ms: npc.period_ms(), stream }
        };
        Ok(Self { board, npcs: game.view(Some(EVERYWHERE)).npcs().map(npc).collect() })
    }

    /// `rules`, but with this layout for every seed. Unless it was edited, its own seed and each reroll of that
    /// seed play the same game as before.
    pub fn rules(&self, rules: &Rules) -> Result<Arc<Rules>> {
        let level = Level::in_order(self.board.clone(), self.npcs.iter().map(|npc| (npc.at, npc.stream)));
        let periods: Vec<Tick> = self.npcs.iter().map(|npc| npc.period_ms).collect();
        rules.on_level(level, self.npcs.len(), &periods)
    }

    /// The layout as a level file holds it: the NPCs are in reading order, and draw by their new indexes. Single
    /// games differ, but no chance does.
    #[must_use]
    pub fn in_reading_order(mut self) -> Self {
        self.npcs.sort_by_key(|npc| npc.at);
        self.npcs.iter_mut().zip(0..).for_each(|(npc, index)| npc.stream = index);
        self
    }
}

impl Rules {
    /// These rules on a level that no file holds, with this many NPCs, of which the first have these `periods`.
    pub(crate) fn on_level(&self, level: Level, npc_count: usize, periods: &[Tick]) -> Result<Arc<Self>> {
        let mut settings = self.settings().clone();
        for &key in Key::ALL.iter().filter(|key| key.name().starts_with("board.")) {
            settings.remove(key);
        }
        settings.set(Key::BoardKind, "file", None)?;
        settings.set(Key::NpcCount, &npc_count.to_string(), None)?;
        settings.set(Key::Periods, &format!("{periods:?}"), None)?;
        Self::new(&settings, Some(Arc::new(level))).map(Arc::new)
    }
}
