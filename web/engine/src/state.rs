//! A game as `mazesim.d.ts` describes it.

use std::collections::BTreeMap;

use mazesim::game::replay::LiveGame;
use mazesim::{Direction, Event, EventKind, NpcRules, Tick};
use serde_json::{Value as Json, json};

/// How things stand.
pub fn of(game: &LiveGame) -> Json {
    let now = game.now();
    let chases =
        now.chases().map(|(chase, ahead)| json!({ "npc": chase.npc, "route": Vec::from_iter(ahead) }));
    json!({
        "t": now.t(),
        "readyAt": game.ready_at(),
        "player": now.player(),
        "hearts": now.hearts(),
        "invincible": now.fresh_hit().is_some() && now.result().is_none(),
        "hit": now.latest_hit().map(|hit| json!({ "t": hit.t, "hearts": hit.hearts, "npcs": hit.culprits })),
        "npcs": Vec::from_iter(now.npcs()),
        "routes": Vec::from_iter(chases),
        "mood": now.mood().map(|mood| json!({ "name": mood, "words": mood.words() })),
        "steps": now.steps(),
        "chases": now.spots(),
        "outcome": now.result().map(|result| result.outcome),
    })
}

/// Each NPC's kind and values. Its `patrol` is a place in `patrols`, since thousands may share a long one.
pub fn roster(game: &LiveGame) -> Json {
    let (now, mut places, mut patrols) = (game.now(), BTreeMap::new(), Vec::new());
    let mut npcs = Vec::new();
    for NpcRules { kind, sight, move_ms, chase_ms, leash, patrol, .. } in now.rules().npcs() {
        let place = patrol.as_ref().map(|patrol| {
            *places.entry(patrol.waypoints()).or_insert_with(|| {
                patrols.push(json!({ "waypoints": patrol.waypoints(), "cells": patrol.cells(now.board()) }));
                patrols.len() - 1
            })
        });
        npcs.push(json!({
            "kind": kind,
            "sight": sight,
            "moveMs": move_ms,
            "chaseMs": chase_ms,
            "leash": leash.filter(|_| patrol.is_none()),
            "patrol": place,
        }));
    }
    json!({ "npcs": npcs, "patrols": patrols })
}

/// Each step and bump so far, with the tick at which it took effect.
pub fn keys(game: &LiveGame) -> Vec<(Direction, Tick)> {
    let (mut keys, mut at) = (Vec::new(), game.now().board().start());
    game.tell(&mut |event: &Event| match event.kind {
        EventKind::Bump { direction } => keys.push((direction, event.t)),
        EventKind::Move { to } => {
            keys.extend(
                Direction::ALL.into_iter().find(|&way| at.beside(way) == to).map(|way| (way, event.t)),
            );
            at = to;
        }
        _ => {}
    });
    keys
}
