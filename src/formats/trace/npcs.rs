//! The NPCs of a `start` line.

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::error::Result;
use crate::game::board::{Board, Cell, Post};
use crate::game::engine::Tick;
use crate::game::replay::Spawn;
use crate::game::rules::{KindKey, NpcKind, NpcRules, Rules, Settings};

/// One NPC. An ordinary one has only the first two fields.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct TracedNpc {
    pub at: Cell,
    pub period_ms: Tick,
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sight: Option<Json>,
    #[serde(skip_serializing_if = "Option::is_none")]
    chase_ms: Option<Json>,
    #[serde(skip_serializing_if = "Option::is_none")]
    leash: Option<Json>,
    #[serde(skip_serializing_if = "Option::is_none")]
    patrol: Option<Vec<Cell>>,
}

impl TracedNpc {
    /// Each of a game's NPCs.
    pub fn all(spawns: &[Spawn], rules: &Rules) -> Vec<Self> {
        let traced = |(index, &Spawn { at, period_ms }): (usize, &Spawn)| {
            let own = rules.npc(index);
            own.kind.map_or(Self { at, period_ms, ..Self::default() }, |kind| Self {
                at,
                period_ms,
                kind: Some(kind.to_string()),
                sight: Some(own.sight.into()),
                chase_ms: Some(own.chase_ms.into()),
                leash: Some(own.leash.map_or("none".into(), Json::from)),
                patrol: own.patrol.as_ref().map(|patrol| patrol.waypoints().to_vec()),
            })
        };
        spawns.iter().enumerate().map(traced).collect()
    }

    /// Its cell and values, if it is of a kind.
    pub(super) fn post(&self) -> Result<Option<Post>> {
        let Some(name) = &self.kind else { return Ok(None) };
        let (kind, mut own) = (NpcKind::named(name)?, Settings::default());
        let patrol = Some(serde_json::json!(self.patrol.as_deref().unwrap_or_default()));
        let values = [&self.sight, &self.chase_ms, &self.leash, &patrol];
        for (key, value) in
            [KindKey::Sight, KindKey::ChaseMs, KindKey::Leash, KindKey::Patrol].into_iter().zip(values)
        {
            value.as_ref().map_or(Ok(()), |value| own.set(kind.key(key), &value.to_string(), None))?;
        }
        Ok(Some(Post { at: self.at, kind, own }))
    }

    /// How it behaves: as its line says, and else as the settings say of its kind.
    pub(super) fn rules(&self, rules: &Rules, board: &Board) -> Result<NpcRules> {
        let ordinary = rules.ordinary_npc().clone();
        let Some(Post { kind, own, .. }) = self.post()? else { return Ok(ordinary) };
        let npc = NpcRules { kind: Some(kind), ..ordinary }
            .with(rules.settings(), None)?
            .with(&own, Some(board))?;
        npc.check_way_to_patrol(board, Some(self.at)).map(|()| npc)
    }
}
