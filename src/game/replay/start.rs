//! A game before its first tick.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Tracker;
use crate::game::board::{Board, Cell};
use crate::game::engine::{Tick, View};
use crate::game::rng::Seed;
use crate::game::rules::Rules;

/// Which game it is, and its layout: what the first line of a trace says.
#[derive(Clone, Debug)]
pub struct GameStart {
    /// The seed. A game that another program played need not follow from it.
    pub seed: Seed,
    /// Which reroll of the seed's layout it is. The seed's own game is 0.
    pub reroll: u64,
    /// The difficulty's name.
    pub difficulty: Option<String>,
    /// The name of the person who played.
    pub player: Option<String>,
    /// The rules.
    pub rules: Arc<Rules>,
    /// The board.
    pub board: Arc<Board>,
    /// The NPCs, in index order.
    pub spawns: Vec<Spawn>,
}

impl GameStart {
    /// A tracker that is ready for the game's first event.
    pub fn tracker(&self) -> Tracker {
        let npcs = self.spawns.iter().map(|spawn| spawn.at).collect();
        Tracker { player: self.board.start(), hearts: self.rules.hearts, npcs }
    }
}

/// An NPC before the first tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spawn {
    /// Its cell.
    pub at: Cell,
    /// The time between its thoughts.
    pub period_ms: Tick,
}

impl Spawn {
    pub(crate) fn all(view: &View) -> Vec<Self> {
        view.npcs().map(|npc| Self { at: npc.at(), period_ms: npc.period_ms() }).collect()
    }
}
