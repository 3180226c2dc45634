//! What a person expects of an NPC.
//!
//! No screen shows `npc.sight` or `npc.chase_ms`, so of an ordinary NPC they always expect the same. A kind has a look of its
//! own, and they are taken to have learnt its ways.

use crate::game::board::CostMap;
use crate::game::engine::Tick;
use crate::game::rules::NpcRules;

const USUAL_SIGHT: u16 = 2;
const USUAL_CHASE_MS: Tick = 200;

/// They expect a chase from it when it is this near.
pub(super) fn too_near(npc: &NpcRules) -> u16 {
    1 + if npc.kind.is_some() { npc.sight } else { USUAL_SIGHT }
}

/// How far they suppose that its chase has got.
#[inline(always)]
pub(super) fn chase_steps(npc: &NpcRules) -> u64 {
    if npc.kind.is_some() { (2 * USUAL_CHASE_MS).div_ceil(npc.chase_ms).min(4) } else { 2 }
}

/// Its weight on their map. That grows with its sight and its speed, from an eighth of the usual one's to four times.
pub(super) fn weight(npc: &NpcRules) -> u16 {
    if npc.kind.is_none() {
        return CostMap::ONE_NPC;
    }
    let usual = u64::from(CostMap::ONE_NPC);
    let weight =
        usual * u64::from(npc.sight + 1) * USUAL_CHASE_MS / (u64::from(USUAL_SIGHT + 1) * npc.chase_ms);
    weight.clamp(usual / 8, 4 * usual) as u16
}
