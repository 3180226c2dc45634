//! A game as `mazesim.d.ts` describes it.

use mazesim::game::replay::LiveGame;
use mazesim::{Direction, Event, EventKind, Tick};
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
