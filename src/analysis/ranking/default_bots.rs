//! The bots that `bench` plays when none is named.

use crate::game::bots::BUILT_IN;
use crate::game::rules::{BoardKind, Rules};

/// The names of the built-in bots that are worth ranking under these rules.
pub fn suitable_bots(rules: &[&Rules]) -> Vec<&'static str> {
    let has_npcs = rules.iter().any(|rules| rules.npc_total() > 0);
    let has_walls = rules.iter().any(|rules| rules.board_kind != BoardKind::Obstacles);
    let suits = |name: &&str| match *name {
        // `idle` never wins, and `human` plays as its three presets. `solver` is there to prove seeds winnable.
        "idle" | "human" | "solver" => false,
        "wall-left" | "wall-right" => has_walls,
        // With nothing to dodge, these all run the shortest route.
        "evader" | "lookahead" | "oracle" => has_npcs,
        _ => true,
    };
    BUILT_IN.iter().map(|kind| kind.name).filter(suits).collect()
}
